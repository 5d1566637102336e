"""Puts the case's walls into the student's maze, and reports each cell that its solver marks as visited."""

from __future__ import annotations

from typing import Any

from staff_cells import SIDES, build, rows_of


def drive(student: Any, walls: list[list[int]]) -> Any:
    maze = build(student.function, len(walls), len(walls[0]))
    cells = rows_of(maze, len(walls))
    places = {id(cell): (row, col) for row, line in enumerate(cells) for col, cell in enumerate(line)}

    def note(cell: Any, name: str, value: object) -> None:
        if name.endswith("visited") and value:
            student.visit(*places[id(cell)])
        object.__setattr__(cell, name, value)

    for line, bits_of_line in zip(cells, walls):
        for cell, bits in zip(line, bits_of_line):
            for side, bit in SIDES.items():
                setattr(cell, side, bool(bits & bit))
            # Some solve their own maze as soon as it is made.
            vars(cell).update({name: False for name in vars(cell) if name.endswith("visited")})
    cell_class: Any = type(cells[0][0])
    cell_class.__setattr__ = note
    return maze.solve()
