"""Has the student's class make a maze, and gives back each cell's walls."""

from __future__ import annotations

from typing import Any

from staff_cells import SIDES, build, rows_of


def drive(student: Any, rows: int, cols: int) -> list[list[int]]:
    cells = rows_of(build(student.function, rows, cols), rows)
    return [[sum(bit for side, bit in SIDES.items() if getattr(cell, side)) for cell in row] for row in cells]
