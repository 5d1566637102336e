"""Hands the student a maze that reports each square whose neighbours are asked for."""

from __future__ import annotations

from typing import Any

import maze


def drive(student: Any, lines: list[str]) -> Any:
    class Maze(maze.Maze):
        def neighbors(self, row: int, col: int) -> tuple[tuple[int, int], ...]:
            student.visit(row, col)
            return super().neighbors(row, col)

    return student.function(Maze(lines))
