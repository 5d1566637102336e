"""Prints all that a program can see of `randint` and `deepcopy`. It is run in the harness and outside it."""

import copy
import random
import warnings
from typing import Any

warnings.simplefilter("ignore")
print(random.randint.__module__, vars(copy)["_deepcopy_dispatch"][list].__module__)

BOUNDS: Any = [(0, 0), (0, 1), (1, 6), (-5, 2), (0, 255), (0, 256), (1, 2**70), (True, 3), (2, 1), (1.0, 4), ("1", 2)]
for seed in range(5):
    random.seed(seed)
    for low, high in BOUNDS:
        try:
            print([random.randint(low, high) for _ in range(6)], random.randint(a=low, b=high))
        except (TypeError, ValueError) as error:
            print(repr(error))
    print(random.random())


class Row(list):  # type: ignore[type-arg]
    pass


row = ["#", 1, 2.5, None, True]
looped: Any = [row]
looped.append(looped)
ORIGINALS: Any = [[[], []], [row, row], [row, row[:]], looped, [Row(row), (row, row)], [{"a": row}, [[row], "x"]]]
grid = [row, row[:]]
ORIGINALS += [[grid, grid], [row, grid], [grid, row]]
for original in ORIGINALS:
    copied = copy.deepcopy(original)
    print(copied, type(copied[0]).__name__, copied[0] is original[0], copied[0] is copied[1], copied[1] is copied)
sharing: Any = [grid, grid[1], [row, []]]
first, second, third = copy.deepcopy(sharing)
print(first[1] is second, first[0] is third[0], first[0] is row)
