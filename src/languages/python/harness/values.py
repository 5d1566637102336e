"""Turns whatever a student's function gives back into bounded JSON."""

from __future__ import annotations

import itertools
from collections import deque
from math import inf
from types import FunctionType
from typing import Any

MOST_ITEMS = 25_000
MOST_CHARACTERS = 100_000
DEEPEST = 4
# What the grader counts for a JSON object, beyond its fields.
OBJECT_ITEMS = 18
SEQUENCES = (list, tuple, deque, range)


def encode(value: object) -> Any:
    """Tuples become lists and objects become their fields. What is too large is marked as huge."""
    items_left = MOST_ITEMS
    characters_left = MOST_CHARACTERS

    def spend(items: int, characters: int = 0) -> None:
        nonlocal items_left, characters_left
        items_left -= items
        characters_left -= characters
        if items_left < 0 or characters_left < 0:
            raise OverflowError

    def walk(item: Any, depth: int) -> Any:
        if item is None or isinstance(item, bool):
            return item
        if isinstance(item, str):
            spend(0, len(item))
            return str.__str__(item)
        if isinstance(item, (int, float)):
            if abs(item) < 2**53:
                return item
            spend(OBJECT_ITEMS)
            return {"<type>": str(float(item))} if item in (inf, -inf) or item != item else huge(item)
        if depth == DEEPEST or not isinstance(item, SEQUENCES):
            spend(OBJECT_ITEMS)
        if depth == DEEPEST:
            return opaque(item)
        if depth == 0 and is_printable(item):
            return walk(str(item), depth)
        if isinstance(item, SEQUENCES):
            spend(len(item))
            rows = joined_rows(item) if depth + 1 < DEEPEST else None
            if rows:
                area = sum(map(len, rows))
                spend(area, area)
                return {"<rows>": rows}
            squares = joined(item)
            if squares:
                spend(0, len(squares))
                return {"<squares>": squares}
            return [walk(each, depth + 1) for each in item]
        if isinstance(item, (set, frozenset)):
            spend(len(item))
            return {"<type>": "set", "<items>": [walk(each, depth + 1) for each in item]}
        if isinstance(item, dict):
            spend(len(item))
            return {str(key)[:40]: walk(each, depth + 1) for key, each in item.items()}
        if hasattr(item, "tolist"):
            return walk(item.tolist(), depth + 1)
        if hasattr(item, "__dict__") and not callable(item) and not isinstance(item, type(itertools)):
            return walk(vars(item), depth + 1)
        return opaque(item)

    try:
        return walk(value, 0)
    except OverflowError:
        return huge(value)
    except Exception:
        return opaque(value)


def is_printable(item: object) -> bool:
    """Whether it is of a student's class that says how to print it, as a report or a maze may be."""
    return (
        isinstance(type(item).__str__, FunctionType)
        and type(item).__module__ == "__main__"
        and not hasattr(item, "__getitem__")
    )


def joined(row: Any) -> str | None:
    """A row of single characters travels as one string, which is many times quicker."""
    try:
        squares = "".join(row)
    except TypeError:
        return None
    return squares if len(squares) == len(row) and all(row) else None


def joined_rows(grid: Any) -> list[str] | None:
    """The same for a whole list of such lists, with no step of ours for each row."""
    if not grid or type(grid[0]) is not list or set(map(type, grid)) != {list}:
        return None
    try:
        rows = list(map("".join, grid))
    except TypeError:
        return None
    is_plain = all(rows) and list(map(len, rows)) == list(map(len, grid)) and all(map(all, grid))
    return rows if is_plain else None


def opaque(value: object) -> dict[str, str]:
    return {"<type>": type(value).__name__[:40]}


def huge(value: object) -> dict[str, object]:
    return {**opaque(value), "<huge>": True}


def large_variables(namespace: dict[str, Any]) -> list[Any]:
    """The few variables big enough to be a maze, for a program that does not print its own."""
    large = (value for value in namespace.values() if isinstance(value, (str, list, tuple)) and len(value) >= 10)
    return [encode(value) for value in itertools.islice((v for v in large if "@" in str(v[:400])), 4)]
