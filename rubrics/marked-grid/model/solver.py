"""Marks a shortest path between the corners."""

import sys
from collections import deque

OPEN = "*"  # rubric: maze.open
MARK = "o"  # rubric: parts.solve.mark
NO_PATH = "no solution found"  # rubric: parts.solve.no_path


def read() -> "list[list[str]]":
    with open(sys.argv[1]) as file:
        return [list(line) for line in file.read().splitlines()]


def search(grid: "list[list[str]]") -> "dict[tuple[int, int], tuple[int, int]]":
    """Each square that can be reached, with the one before it."""
    came_from = {(0, 0): (0, 0)} if grid[0][0] == OPEN else {}
    queue = deque(came_from)
    while queue:
        row, col = queue.popleft()
        for r, c in ((row, col + 1), (row + 1, col), (row, col - 1), (row - 1, col)):
            if 0 <= r < len(grid) and 0 <= c < len(grid[0]) and grid[r][c] == OPEN and (r, c) not in came_from:
                came_from[r, c] = (row, col)
                queue.append((r, c))
    return came_from


def solve(grid: "list[list[str]]") -> "list[tuple[int, int]]":
    came_from, path = search(grid), [(len(grid) - 1, len(grid[0]) - 1)]
    if path[0] not in came_from:
        return []
    while path[-1] != (0, 0):
        path.append(came_from[path[-1]])
    return path[::-1]


def show(grid: "list[list[str]]", path: "list[tuple[int, int]]") -> None:
    for row, col in path:
        grid[row][col] = MARK
    print("\n".join("".join(row) for row in grid) if path else NO_PATH)


if __name__ == "__main__":
    maze = read()
    show(maze, solve(maze))
