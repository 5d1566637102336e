"""Builds the problem that each search is given, and reports every state that the search expands."""

from __future__ import annotations

from typing import Any, Iterable, Tuple

ACTIONS = {"up": "North", "down": "South", "left": "West", "right": "East"}  # rubric: parts.dfs.letters
ILLEGAL_COST = 999_999
State = Tuple[int, int]
# The next state, the action that leads there, and its cost.
Move = Tuple[State, str, int]


class Problem:
    """A state is (x, y), and North is y + 1."""

    def __init__(self, start: State, goals: list[State], visit: Any, successors: Any, cost_of: Any) -> None:
        # It holds functions and no table, so a search cannot read the maze from it without being seen.
        self._goals, self._visit, self._successors, self._cost_of = goals, visit, successors, cost_of
        self.startState, self.goal = start, goals[0]
        # Some solutions print or read these.
        self._expanded = 0
        self._visited: dict[State, bool] = {}
        self._visitedlist: list[State] = []

    def getStartState(self) -> State:
        return self.startState

    def isGoalState(self, state: State) -> bool:
        if state in self._goals:
            self._visit(state)
        return state in self._goals

    def getSuccessors(self, state: State) -> list[Move]:
        moves: list[Move] = self._successors(state)
        self._expanded += 1
        if (state[0], state[1]) not in self._visited:
            self._visited[state[0], state[1]] = True
            self._visitedlist.append(state)
        return moves

    def getCostOfActions(self, actions: Iterable[str] | None) -> int:
        return ILLEGAL_COST if actions is None else int(self._cost_of(actions))


def drive(student: Any, exits: Any, start: State, goals: list[State], estimates: Any = None) -> Any:
    def state_at(row: int, col: int) -> State:
        return col, len(exits) - 1 - row

    def square_of(state: State) -> tuple[int, int]:
        is_pair = isinstance(state, (tuple, list)) and len(state) == 2 and all(isinstance(it, int) for it in state)
        if not (is_pair and 0 <= state[1] < len(exits) and 0 <= state[0] < len(exits[0])):
            raise ValueError(f"{state!r} is not a state of this problem")
        return len(exits) - 1 - state[1], state[0]

    def moves_from(state: State) -> list[Move]:
        row, col = square_of(state)
        return [(state_at(*to), ACTIONS[way], cost) for way, *to, cost in exits[row][col]]

    def visit(state: State) -> None:
        student.visit(*square_of(state))

    def successors(state: State) -> list[Move]:
        visit(state)
        return moves_from(state)

    def cost_of(actions: Iterable[str]) -> int:
        state, total = state_at(*start), 0
        for action in actions:
            move = next((move for move in moves_from(state) if move[1] == action), None)
            if move is None:
                return ILLEGAL_COST
            state, total = move[0], total + move[2]
        return total

    def heuristic(state: State, problem: object = None) -> Any:
        row, col = square_of(state)
        return estimates[row][col]

    searched = Problem(state_at(*start), [state_at(*goal) for goal in goals], visit, successors, cost_of)
    return student.function(searched) if estimates is None else student.function(searched, heuristic)
