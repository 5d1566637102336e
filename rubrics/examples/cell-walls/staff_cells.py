"""What both drivers need to know of a student's cells."""

from __future__ import annotations

from typing import Any

SIDES = {"has_top_wall": 1, "has_right_wall": 2, "has_bottom_wall": 4, "has_left_wall": 8}


class Window:
    """Takes any call and draws nothing. Many solutions work only when they are given a window."""

    def __getattr__(self, name: str) -> Window:
        return self

    def __call__(self, *arguments: object, **options: object) -> Window:
        return self


def build(maze_class: Any, rows: int, cols: int) -> Any:
    try:
        return maze_class(0, 0, rows, cols, 10, 10, Window())
    except TypeError as with_window:
        # Some solutions refuse any window that is not of their own class, but work without one.
        try:
            return maze_class(0, 0, rows, cols, 10, 10, None)
        except AttributeError:
            # This one needs its window, so the first error is its mistake.
            raise with_window from None


def rows_of(maze: Any, rows: int) -> list[list[Any]]:
    """The handout keeps a list of columns, and leaves its name open. No case is square, so rows can be told too."""
    tables = [it for it in vars(maze).values() if isinstance(it, list) and it and isinstance(it[0], list)]
    cells = next((table for table in tables if table[0] and hasattr(table[0][0], "has_top_wall")), None)
    if cells is None:
        raise AttributeError("the maze holds no list of lists of cells with has_top_wall")
    return cells if len(cells) == rows != len(cells[0]) else [list(row) for row in zip(*cells)]
