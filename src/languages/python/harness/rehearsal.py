"""Runs a program of our own before any fork, so that what Python does on first use is not done again in each child."""

from __future__ import annotations

import builtins
import sys
from typing import TYPE_CHECKING, Any, Callable

from .run import Program, Run
from .source import Source

if TYPE_CHECKING:
    from .protocol import Request

FILE = "rehearsal.py"
TEXT = """
import copy
import random

def mark(grid):
    grid = copy.deepcopy(grid)
    for row in grid:
        if row[0] != "#":
            row[random.randint(0, 1)] = "x"
    print(len(grid))
    return grid

if __name__ == "__main__":
    marked = mark([])
    print(marked)
"""
# Python 3.11 specialises a function's code after eight calls.
LOADS = ("program", "setup") * 5


def rehearse(as_sent: Callable[[object], Any]) -> None:
    program = Program({"sources": [], "staff": [], "prelude": "", "reads_python_2": False})
    function = Source(FILE, TEXT).functions[0]
    request: Request = {
        "file": FILE,
        "budget": {"steps": 10_000, "idle_steps": 10_000, "patient": False, "cpu_seconds": 9, "output_bytes": 100},
        "maze_name": "",
        "seed": 0,
        "rows": 2,
        "cols": 2,
        "sizes": [],
        "argv": [],
        "maze_file": None,
        "load": "setup",
        "functions": ["mark"],
        "substitutes": {},
        "focus": None,
        "stand_in": None,
        "calls": [{"function": function, "arguments": [{"lists": ["  ", "##"]}], "keep_arguments": False}],
        "driver": None,
        "record": False,
        "locate": False,
        "measure": False,
        "check_memory": False,
        "dialect": None,
        "launch": None,
        "trial": None,
        "suite": None,
    }
    before = [(namespace, dict(namespace)) for namespace in (vars(builtins), vars(sys), sys.modules)]
    for load in LOADS:
        program.sources[FILE] = Source(FILE, TEXT)
        seen = as_sent(Run(program, as_sent({**request, "load": load})).observe())
        assert seen["ending"] == {"kind": "returned"}, seen
    for namespace, contents in before:
        namespace.update(contents)
    for name in vars(builtins).keys() - program.builtins.keys():
        delattr(builtins, name)
