"""The model solution."""

from __future__ import annotations

from collections import deque


def in_bounds(rows: int, cols: int, row: int, col: int) -> bool:
    return 0 <= row < rows and 0 <= col < cols


class DisjointSets:
    def __init__(self, count: int) -> None:
        self.parents = list(range(count))

    def find(self, item: int) -> int:
        while self.parents[item] != item:
            item = self.parents[item]
        return item

    def union(self, one: int, other: int) -> None:
        self.parents[self.find(other)] = self.find(one)


def solve(grid: list[list[str]]) -> list[tuple[int, int]] | None:
    start = next((row, line.index("S")) for row, line in enumerate(grid) if "S" in line)
    paths, waiting = {start: [start]}, deque([start])
    while waiting:
        row, col = square = waiting.popleft()
        if grid[row][col] == "E":
            return paths[square]
        for near in ((row - 1, col), (row, col + 1), (row + 1, col), (row, col - 1)):
            if in_bounds(len(grid), len(grid[0]), *near) and grid[near[0]][near[1]] != "#" and near not in paths:
                paths[near] = [*paths[square], near]
                waiting.append(near)
    return None
