"""Records which squares of the maze each place in the code touches, and in what order."""

from __future__ import annotations

import builtins
from sys import _getframe
from typing import TYPE_CHECKING, Any, Callable

if TYPE_CHECKING:
    from .protocol import Line

MOST_TOUCHES = 60_000
MOST_SITES = 3_000
# A place that comes back to one square so often, while nothing new is touched, is going round in circles.
ROUNDS = 256
# How the square was named. Only a grid's own indexes are certain to be (row, column).
GRID, PAIR = False, True
# A student's grid may have a newline on each row, an empty last row or a border.
SLACK = 2
# With a side this short, a pair or a list of moves is nearly the grid's size, so only the very size will do.
SHORT_SIDE = 6
PLAIN = (str, int, bool, float, type(None))


class NarrowRow(str):
    """Python shares its strings of one character, so such rows could not be told apart."""


class Recorder:
    def __init__(self, rows: int, cols: int, on_circling: Callable[[], None]) -> None:
        self.rows, self.cols, self.on_circling = rows, cols, on_circling
        self.furthest = min(max(rows, cols), 2**15 - 1)
        self.is_small = min(rows, cols) <= SHORT_SIDE
        # Keyed by id(), and holding the object so that the id is never reused.
        # A line is a row or a column: its number, whether it is a column, and the width of any border.
        self.lines: dict[int, tuple[int, bool, int, object]] = {}
        self.cells: dict[int, tuple[int, int, object]] = {}
        self.clear()
        vars(builtins).update(
            _mg_index=lambda site, of: Indexed(self, site, of),
            _mg_read=self.read,
            _mg_from_end=self.from_end,
            _mg_key=self.key,
            _mg_object=self.cell,
        )

    def clear(self) -> None:
        self.touches: dict[tuple[int, bool, int, int, bool], int] = {}
        self.sites: dict[int, Line] = {}
        # How many touches there were when each last completed its `ROUNDS`.
        self.known_then: dict[object, int] = {}

    def listed(self) -> list[tuple[int, bool, int, int, bool, int]]:
        return [(*touch, times) for touch, times in self.touches.items()]

    def touch(self, site: int, how: bool, row: int, col: int, written: bool, depth: int) -> None:
        # One helper may serve both a scan and the walk, so its callers tell the uses apart.
        caller = _getframe(depth + 1)
        outer = caller.f_back
        site = hash((site, caller.f_lasti, outer.f_lasti if outer else 0)) & 0xFFFFFF
        touch = (site, how, row, col, written)
        times = self.touches.get(touch)
        if times:
            self.touches[touch] = times + 1
            if not times % ROUNDS:
                if self.known_then.get(touch) == len(self.touches):
                    self.on_circling()
                self.known_then[touch] = len(self.touches)
            return
        if len(self.touches) >= MOST_TOUCHES or abs(row) > self.furthest or abs(col) > self.furthest:
            return
        if site not in self.sites:
            if len(self.sites) >= MOST_SITES:
                return
            frame = _getframe(depth)
            self.sites[site] = {"file": frame.f_code.co_filename, "line": frame.f_lineno or 1}
        self.touches[touch] = 1

    def from_end(self, value: Any) -> Any:
        """What `grid[-1]` gave. That is the last row by intent, whatever index reached it before."""
        line = self.lines.get(id(value))
        if line and line[0] < 0:
            self.lines[id(value)] = (line[0] + (self.cols if line[1] else self.rows) + 2 * line[2], *line[1:])
        return value

    def key(self, site: int, key: Any, written: bool = False, depth: int = 2) -> Any:
        if isinstance(key, (tuple, list)) and len(key) == 2 and type(key[0]) is type(key[1]) is int:
            self.touch(site, PAIR, key[0], key[1], written, depth)
        elif type(key) is complex and abs(key) < self.rows + self.cols:
            self.touch(site, PAIR, int(key.real), int(key.imag), written, depth)
        return key

    def cell(self, site: int, value: Any) -> Any:
        known = self.cells.get(id(value))
        if known:
            self.touch(site, GRID, known[0], known[1], False, 2)
        return value

    def read(self, site: int, of: Any, index: Any) -> Any:
        """Most of a recorded run is spent here, so the two halves of `grid[row][col]` take the shortest way."""
        value = of[index]
        if type(of) is list and type(index) is int:
            line = self.lines.get(id(of))
            if line:
                if type(value) in PLAIN and not (line[1] or line[2]):
                    self.touch(site, GRID, line[0], index, False, 2)
                    return value
            elif type(value) is list and len(of) == self.rows and len(value) == self.cols and type(value[0]) in PLAIN:
                self.lines[id(value)] = (index, False, 0, value)
                return value
            elif self.cols == 1 and type(value) is str and len(of) == self.rows:
                value = NarrowRow(value)
        self.index(site, of, index, value, False)
        return value

    def index(self, site: int, of: Any, index: Any, value: Any, written: bool) -> None:
        if type(index) is slice and type(index.start) is int and index.stop == index.start + 1:
            index = index.start
        if type(index) is not int:
            self.key(site, index, written, 4)
            return
        line = self.lines.get(id(of))
        if line:
            row, col = (index, line[0]) if line[1] else (line[0], index)
            if line[2] and 0 in (row, col):
                # The student's own border, which is not a negative index.
                return
            self.touch(site, GRID, row - line[2], col - line[2], written, 3)
            if not isinstance(value, PLAIN):
                self.cells[id(value)] = (row - line[2], col - line[2], value)
            return
        size, width = length(of), length(value)
        if self.is_grid(size - self.rows, width - self.cols):
            self.lines[id(value)] = (index, False, size - self.rows == width - self.cols == 2, value)
            if type(of) is type(value) is list and not isinstance(value[0], PLAIN) and id(value[0]) not in self.cells:
                self.note_cells(of)
        elif (size, width) == (self.cols, self.rows):
            self.lines[id(value)] = (index, True, 0, value)
        elif self.is_flat(of, size, value):
            with_newlines = self.rows * self.cols < size <= self.rows * (self.cols + 1)
            self.touch(site, GRID, *divmod(index, self.cols + with_newlines), written, 3)

    def is_grid(self, more_rows: int, more_cols: int) -> bool:
        if self.is_small:
            return (more_rows, more_cols) in ((0, 0), (SLACK, SLACK))
        return abs(more_rows) <= SLACK and abs(more_cols) <= SLACK

    def is_flat(self, of: Any, size: int, value: Any) -> bool:
        squares = self.rows * self.cols
        if self.is_small:
            sizes = (squares, squares + self.rows - 1, squares + self.rows)
            return size in sizes and not isinstance(of, tuple) and isinstance(value, PLAIN)
        return size >= squares // 3

    def note_cells(self, grid: list[Any]) -> None:
        """Squares that are objects may link to each other, and be walked with no index at all."""
        for row, line in enumerate(grid):
            for col, cell in enumerate(line if type(line) is list else ()):
                self.cells[id(cell)] = (row, col, cell)


def length(value: Any) -> int:
    try:
        return len(value)
    except TypeError:
        return -SLACK - 1


class Indexed:
    """Stands in for a container during one indexing or membership test."""

    __slots__ = ("of", "recorder", "site")

    def __init__(self, recorder: Recorder, site: int, of: Any) -> None:
        self.recorder, self.site, self.of = recorder, site, of

    def __getitem__(self, index: Any) -> Any:
        value = self.of[index]
        self.recorder.index(self.site, self.of, index, value, False)
        return value

    def __setitem__(self, index: Any, value: Any) -> None:
        self.of[index] = value
        self.recorder.index(self.site, self.of, index, value, True)

    def __delitem__(self, index: Any) -> None:
        del self.of[index]

    def __contains__(self, item: Any) -> bool:
        if type(item) is not int or isinstance(self.of, (set, frozenset, dict)):
            self.recorder.index(self.site, self.of, item, None, False)
        return item in self.of
