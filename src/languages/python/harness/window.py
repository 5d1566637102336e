"""The person at the window: they watch while the program gets anywhere, then press a key, then close it."""

from __future__ import annotations

import re
import sys
from collections import deque
from typing import Any, Callable, Mapping

from .progress import stack
from .source import Source
from .steps import FIRST_LOOK, Meter

# A wait lasts this many frames with no progress, and long enough for the meter to have looked for some.
WAIT_FRAMES = 120
WAIT_STEPS = 2 * FIRST_LOOK
# After these, a loop is left to stall like any other.
MOST_WAITS = 8
# By then a key has been pressed and the window closed.
WAITS_BEFORE_KILLING = 3
MILLISECONDS_A_FRAME = 50


class Window:
    current: Window

    def __init__(self, meter: Meter, sources: Mapping[str, Source]) -> None:
        self.meter, self.sources = meter, sources
        self.text = "".join(source.text for source in sources.values())
        self.tested_for = set(re.findall(r"(?:has|get)attr\(\w+, *.(\w+)", self.text))
        self.timers: deque[tuple[Callable[..., object], tuple[Any, ...]]] = deque()
        self.waits = self.answered = self.frames = self.milliseconds = 0
        self.advanced_at = self.waiting_since = 0

    def frame(self) -> bool:
        """Notes that the program looked at its window or redrew it. True when that ends a wait."""
        meter = self.meter
        if meter.advanced_at != self.advanced_at or meter.steps < self.waiting_since:
            self.advanced_at, self.waiting_since, self.frames = meter.advanced_at, meter.steps, 0
        if self.waits >= MOST_WAITS:
            return False
        meter.excuse()
        self.frames += 1
        if self.frames < WAIT_FRAMES or meter.steps - self.waiting_since < WAIT_STEPS:
            return False
        self.waits += 1
        self.waiting_since, self.frames = meter.steps, 0
        return True

    def is_pressed(self) -> bool:
        """The answer to any question about the window. It changes after each wait, so a loop on either answer ends."""
        self.frame()
        return self.waits % 2 == 1

    def action(self) -> str | None:
        self.frame()
        if self.answered == self.waits:
            return None
        self.answered += 1
        return "key" if self.answered % 2 else "close"

    def redraw(self) -> None:
        if self.frame() and self.waits >= WAITS_BEFORE_KILLING and self.is_in_loop_with_no_exit():
            raise SystemExit

    def is_in_loop_with_no_exit(self) -> bool:
        """Such a loop only keeps the picture on the screen."""
        for frame in stack(sys._getframe()):
            source = self.sources.get(frame.f_code.co_filename)
            for first, last in reversed(source.loops) if source else ():
                if source and first <= frame.f_lineno <= last:
                    text = "\n".join(source.lines[first - 1 : last])
                    return bool(re.match(r"\s*while\W+(True|1)\W*:", text)) and not re.search(r"break|return", text)
        return False

    def run_timers(self) -> None:
        while self.timers and not self.frame() and self.waits < MOST_WAITS:
            callback, arguments = self.timers.popleft()
            callback(*arguments)
        self.timers.clear()

    def ticks(self) -> int:
        self.milliseconds += MILLISECONDS_A_FRAME
        return self.milliseconds
