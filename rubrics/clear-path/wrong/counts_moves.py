# A search that counts moves, and not squares.
# marks: 65 to 80
# says: off-by-one
from __future__ import annotations

WALL = 1  # rubric: maze.wall


def around(grid: list[list[int]], row: int, col: int) -> set[tuple[int, int]]:
    near = [(row + down, col + right) for down in (-1, 0, 1) for right in (-1, 0, 1)]
    return {(r, c) for r, c in near if 0 <= r < len(grid) and 0 <= c < len(grid) and grid[r][c] != WALL}


class Solution:
    def shortestPathBinaryMatrix(self, grid: list[list[int]]) -> int:  # rubric: parts.path.function
        level = {(0, 0)} if grid[0][0] != WALL else set()
        reached, squares = set(level), 0
        while level:
            if (len(grid) - 1, len(grid) - 1) in level:
                return squares
            level = {square for row, col in sorted(level) for square in around(grid, row, col)} - reached
            reached |= level
            squares += 1
        return -1
