"""The staff's own Python: the modules that go with an assignment, and the driver that calls the student's code."""

from __future__ import annotations

import operator
import sys
from types import CodeType, ModuleType
from typing import TYPE_CHECKING, Any, Callable, Container

if TYPE_CHECKING:
    from .protocol import Line, StaffModule
    from .steps import Meter

# Begins the file name of each of the staff's frames, which are never shown as a student's.
PREFIX = "<staff>"
DRIVER_MODULE = "_driver"
MOST_VISITS = 20_000
# Stops a search that goes round before its copies of the path fill the memory, but not before a recursion overflows.
MOST_IDLE_VISITS = 2_500
LONGEST_MAZE = 100_000
FURTHEST = 10_000


class Staff:
    def __init__(self, modules: list[StaffModule]) -> None:
        self.modules = {module["name"][: -len(".py")]: module for module in modules}
        self.compiled: dict[str, CodeType] = {}

    def execute(self, source: StaffModule, module: ModuleType) -> None:
        """Its steps are not counted, so that a student does not pay for them."""
        text = source["text"]
        if text not in self.compiled:
            self.compiled[text] = compile(text, PREFIX + source["name"], "exec", dont_inherit=True)
        exec(self.compiled[text], vars(module))


class Student:
    """What a driver is given: the student's code, and a way to report where it goes."""

    def __init__(self, function: Callable[..., Any], module: ModuleType, driver: Driver) -> None:
        self.function, self.module = function, module
        self.visit, self.show_maze = driver.visit, driver.show_maze

    def __deepcopy__(self, _: object) -> Student:
        """A copy of the driver's object reports to the same place as the original."""
        return self


class Driver:
    def __init__(self, staff: Staff, source: StaffModule, meter: Meter, forget_squares: Callable[[], None]) -> None:
        self.staff, self.source, self.meter, self.forget_squares = staff, source, meter, forget_squares
        self.own_maze: str | None = None
        self.visits: list[tuple[int, int]] = []
        self.visited: set[tuple[int, int]] = set()
        self.idle_visits = 0

    def __deepcopy__(self, _: object) -> Driver:
        """The driver's object may hold `visit` itself, and a method is copied together with its owner."""
        return self

    def drive(self, function: Callable[..., Any], home: ModuleType, arguments: list[Any]) -> Any:
        self.visits.clear()
        self.visited.clear()
        self.idle_visits = 0
        module = sys.modules[DRIVER_MODULE] = ModuleType(DRIVER_MODULE)
        self.staff.execute(self.source, module)
        return module.drive(Student(function, home, self), *arguments)

    def show_maze(self, drawing: str) -> None:
        """What the code did while it made its maze is no part of its search."""
        self.own_maze = str(drawing)[:LONGEST_MAZE]
        self.visits.clear()
        self.visited.clear()
        self.forget_squares()

    def visit(self, row: int, col: int) -> None:
        square = (operator.index(row), operator.index(col))
        if len(self.visits) < MOST_VISITS and abs(row) < FURTHEST and abs(col) < FURTHEST:
            self.visits.append(square)
        self.idle_visits += 1
        if square not in self.visited and len(self.visited) < self.meter.squares:
            self.visited.add(square)
            self.meter.advanced_at, self.idle_visits = self.meter.steps, 0
        elif self.idle_visits > MOST_IDLE_VISITS and not self.meter.budget["patient"]:
            self.meter.stop_at_next_step("stalled")


def staff_line(error: BaseException, sources: Container[str]) -> Line | None:
    """The staff's line that an exception came from, unless it came from deeper in, from one of `sources`."""
    places = []
    traceback = error.__traceback__
    while traceback:
        places.append((traceback.tb_frame.f_code.co_filename, traceback.tb_lineno))
        traceback = traceback.tb_next
    if isinstance(error, SyntaxError) and isinstance(error.lineno, int):
        places.append((str(error.filename), error.lineno))
    file, line = next(
        (place for place in reversed(places) if place[0].startswith(PREFIX) or place[0] in sources), ("", 0)
    )
    return {"file": file[len(PREFIX) :], "line": max(line or 1, 1)} if file.startswith(PREFIX) else None
