"""Carves a maze from the seed, and writes it with a shortest path."""

import random
import sys
from collections import deque
from typing import Dict, List, Tuple

Cell = Tuple[int, int]
Walls = List[List[int]]

# Each way's step, its wall, and the wall that faces it.
WAYS = {"N": (0, -1, 1, 4), "E": (1, 0, 2, 8), "S": (0, 1, 4, 1), "W": (-1, 0, 8, 2)}


def read_settings() -> Dict[str, str]:
    with open(sys.argv[1]) as file:
        return {key: value for key, _, value in (line.strip().partition("=") for line in file)}


def cell(text: str) -> Cell:
    x, y = text.split(",")
    return int(x), int(y)


def knock(walls: Walls, x: int, y: int, way: str) -> Cell:
    right, down, own, facing = WAYS[way]
    walls[y][x] &= ~own
    walls[y + down][x + right] &= ~facing
    return x + right, y + down


def carve(settings: Dict[str, str]) -> Walls:
    width, height, draws = int(settings["WIDTH"]), int(settings["HEIGHT"]), random.Random(int(settings["SEED"]))
    walls = [[15] * width for _ in range(height)]
    trail = [(0, 0)]
    while trail:
        x, y = trail[-1]
        ahead = {way: (x + right, y + down) for way, (right, down, _, _) in WAYS.items()}
        fresh = [way for way, (a, b) in ahead.items() if 0 <= a < width and 0 <= b < height and walls[b][a] == 15]
        if fresh:
            trail.append(knock(walls, x, y, draws.choice(fresh)))
        else:
            trail.pop()
    for _ in range(0 if settings["PERFECT"] == "True" else width * height // 6):
        knock(walls, draws.randrange(width - 1), draws.randrange(height - 1), draws.choice("ES"))
    return walls


def solve(walls: Walls, settings: Dict[str, str], depth_first: bool = False) -> str:
    paths = {cell(settings["ENTRY"]): ""}
    waiting = deque(paths)
    while waiting:
        x, y = waiting.pop() if depth_first else waiting.popleft()
        for way, (right, down, own, _) in WAYS.items():
            if not walls[y][x] & own and (x + right, y + down) not in paths:
                paths[x + right, y + down] = paths[x, y] + way
                waiting.append((x + right, y + down))
    return paths.get(cell(settings["EXIT"]), "")


def write(settings: Dict[str, str], walls: Walls, path: str) -> None:
    rows = ["".join(f"{bits:X}" for bits in row) for row in walls]
    with open(settings["OUTPUT_FILE"], "w") as file:
        file.write("\n".join([*rows, "", settings["ENTRY"], settings["EXIT"], path, ""]))


if __name__ == "__main__":
    asked = read_settings()
    maze = carve(asked)
    write(asked, maze, solve(maze, asked))
