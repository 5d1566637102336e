"""Notes which of the student's lines returned the answer, and which printed what."""

from __future__ import annotations

import builtins
import sys
from collections import deque
from typing import TYPE_CHECKING, Container

from .progress import stack
from .watch import Watcher

if TYPE_CHECKING:
    from .protocol import Line, Printed, Request

MOST_WRITES = 60
LONGEST_WRITE = 4_000


class Locator:
    def __init__(self, files: Container[str], request: Request) -> None:
        self.files = files
        self.whole_program = request["load"] == "program"
        self.focus = request["focus"]
        self.returned_at: Line | None = None
        self.printed: deque[Printed] = deque(maxlen=MOST_WRITES)
        vars(builtins)["_mg_return"] = self.returning if request["locate"] else lambda _, value: value

    def returning(self, line: int | None, value: object) -> object:
        """`line` is None where a function falls off its end."""
        frame = sys._getframe(1)
        if self.whole_program:
            is_watched = frame.f_back is not None and frame.f_back.f_code is Watcher.spy.__code__
            is_outermost = is_watched and self.focus in (None, frame.f_code.co_name)
        else:
            is_outermost = not any(each.f_code.co_filename in self.files for each in stack(frame.f_back))
        if is_outermost:
            self.returned_at = {"file": frame.f_code.co_filename, "line": line} if line else None
        return value

    def writing(self, text: str) -> None:
        frame = next((each for each in stack(sys._getframe()) if each.f_code.co_filename in self.files), None)
        if not frame or not text:
            return
        at: Line = {"file": frame.f_code.co_filename, "line": frame.f_lineno or 1}
        if not self.printed or self.printed[-1]["at"] != at:
            self.printed.append({"at": at, "text": ""})
        self.printed[-1]["text"] = (self.printed[-1]["text"] + text[-LONGEST_WRITE:])[-LONGEST_WRITE:]
