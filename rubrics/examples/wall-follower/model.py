"""Walks the maze with the right hand on the wall, and shows it after each move."""

from __future__ import annotations

MAZE = """
############
#...#......#
..#.#.####.#
###.#....#.#
#....###.#..
####.#.#.#.#
#..#.#.#.#.#
##.#.#.#.#.#
#........#.#
######.###.#
#......#...#
############
"""


def walk(maze: list[list[str]], hand: int) -> None:
    """`hand` is 1 for the right, and -1 for the left."""
    row, col, down, right = 2, 0, 0, 1
    while True:
        maze[row][col] = "X"
        print("\n".join(" ".join(line) for line in maze), end="\n\n")
        if col == len(maze[0]) - 1:
            return
        down, right = hand * right, -hand * down
        while col + right < 0 or maze[row + down][col + right] == "#":
            down, right = -hand * right, hand * down
        row, col = row + down, col + right


if __name__ == "__main__":
    walk([list(line) for line in MAZE.split()], 1)
