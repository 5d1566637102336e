"""Tells from a program's variables whether it is getting anywhere. Each sign of progress can occur only so often."""

from __future__ import annotations

from collections import deque
from itertools import chain, islice
from math import inf
from types import FrameType
from typing import Any, Container, Iterator

# A search may keep a state for each heading on each square.
STATES_PER_SQUARE = 8
# How much of the end of a list that has outgrown the maze is read at each look.
NEWEST_ITEMS = 1024
SIZED = (str, list, set, dict, deque, tuple, bytearray)


class Progress:
    def __init__(self, squares: int, files: Container[str]) -> None:
        self.squares, self.files = squares, files
        self.highest: dict[object, int] = {}
        self.contents: dict[object, set[int]] = {}
        self.items: dict[object, set[object]] = {}
        self.lowest: dict[object, tuple[int, float]] = {}
        # Whether the last look found new squares marked, as opposed to a count or a path that grew.
        self.marked = False

    def look(self, frame: FrameType | None, closely: bool) -> bool:
        """Looking closely reads whole tables, so it is kept for a run that would otherwise seem stalled."""
        advanced = self.marked = False
        for key, value in self.variables(frame):
            advanced |= self.is_new(key, value)
            if closely and (self.has_new_items(key, value) or self.is_relaxed(key, value)):
                self.marked = True
        return advanced or self.marked

    def variables(self, frame: FrameType | None) -> Iterator[tuple[object, Any]]:
        innermost = {
            each.f_code: each for each in reversed(list(stack(frame))) if each.f_code.co_filename in self.files
        }
        for code, each in innermost.items():
            module = each.f_globals.get("__name__")
            for scope, variables in ((code, each.f_locals), (code.co_filename, each.f_globals)):
                for name, value in list(variables.items()):
                    yield (scope, name), value
                    if type(value).__module__ == module:
                        for field, inner in list(getattr(value, "__dict__", {}).items()):
                            yield (scope, name, field), inner

    def is_new(self, key: object, value: Any) -> bool:
        """Whether a count or a collection has set a record, or a list holds something new."""
        if isinstance(value, SIZED):
            size = len(value)
        elif isinstance(value, int):
            size = value
        else:
            return False
        is_keyed = isinstance(value, (set, dict))
        if size > self.squares * (STATES_PER_SQUARE if is_keyed else 1):
            return False
        is_record = size > self.highest.get(key, -1)
        if is_record:
            self.highest[key] = size
            self.marked |= is_keyed
        return self.has_new_content(key, value) or is_record

    def has_new_content(self, key: object, value: Any) -> bool:
        if not isinstance(value, list) or not value:
            return False
        seen = self.contents.setdefault(key, set())
        if len(seen) > self.squares // 4:
            return False
        is_grid = isinstance(value[0], list)
        # A list of every path is far larger than the maze. Reading all of it would take longer than the search does,
        # and the time would be charged to the student.
        newest = value[-max(1, self.squares * STATES_PER_SQUARE // weight(value[-1])) :]
        try:
            content = hash((len(value), tuple(map(tuple, newest)) if is_grid else tuple(newest)))
        except TypeError:
            return False
        if content in seen:
            return False
        seen.add(content)
        self.marked |= is_grid
        return True

    def has_new_items(self, key: object, value: Any) -> bool:
        """A queue or a visited list outgrows the maze when it holds squares many times over."""
        if type(value) not in (list, deque) or len(value) <= self.squares:
            return False
        seen = self.items.setdefault(key, set())
        before = len(seen)
        if before > self.squares:
            return False
        newest = islice(reversed(value), NEWEST_ITEMS)
        seen.update(item for item in newest if type(item) is tuple and all(type(part) is int for part in item))
        return 0 < before < len(seen) <= self.squares

    def is_relaxed(self, key: object, value: Any) -> bool:
        """Whether a table of distances knows more of them than ever, or shorter ones."""
        if type(value).__name__ == "ndarray" and value.size <= self.squares * STATES_PER_SQUARE:
            value = value.tolist()
        if not isinstance(value, (list, dict)) or not value:
            return False
        cells = value.values() if isinstance(value, dict) else value
        flat = chain.from_iterable(cell if type(cell) is list else (cell,) for cell in cells)
        table = list(islice(flat, self.squares * STATES_PER_SQUARE + 1))
        if len(table) > self.squares * STATES_PER_SQUARE:
            return False
        known = [cell for cell in table if type(cell) in (int, float) and 0 <= cell < inf]
        standing = (len(table) - len(known), sum(min(cell, 2**53) for cell in known))
        before = self.lowest.setdefault(key, standing)
        self.lowest[key] = min(before, standing)
        return standing < before


def weight(item: object) -> int:
    """About how many values an item of a list holds, such as a row, a path, or a square beside its path."""
    if not isinstance(item, (list, tuple)):
        return 1
    return 1 + sum(len(part) if isinstance(part, (list, tuple)) else 1 for part in item)


def stack(frame: FrameType | None) -> Iterator[FrameType]:
    while frame:
        yield frame
        frame = frame.f_back
