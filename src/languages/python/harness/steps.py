"""Counts steps, and stops a run that has stalled while letting a slow one go on."""

from __future__ import annotations

import _signal  # type: ignore[import-not-found]  # `signal.signal` is slow to describe the handler that it replaces.
import builtins
import itertools
import signal
import sys
from types import FrameType
from typing import TYPE_CHECKING, Container

from .progress import Progress, stack

if TYPE_CHECKING:
    from .protocol import Request

BATCH = 256
# Ordinary runs end before the first look at their variables, and so pay nothing for it.
FIRST_LOOK = 2048
LOOK_EVERY = 1024
CLOSE_LOOK_AFTER = 3 * LOOK_EVERY
# What the recorded run is given, of a run in which no look but the first two found progress.
SHORT_BUDGET = FIRST_LOOK + 2 * LOOK_EVERY
ALARM_SECONDS = 0.25
IDLE_ALARMS = 3
# A search that queues a square many times takes ever longer over each new one, so patience grows with its work.
PATIENCE_PER_STEP = 3
MOST_EXTRA_PATIENCE = 1_000_000
TICKS = (True,) * (BATCH - 1) + (False,)


class Stop(BaseException):
    """Ends the student's code. Rewritten `except` clauses never catch it."""


class Meter:
    """Rewritten code runs `_mg_tick() or _mg_check()` at every loop and function entry."""

    def __init__(self, request: Request, files: Container[str]) -> None:
        self.files = files
        self.squares = request["rows"] * request["cols"]
        self.budget = request["budget"]
        self.alarms = 0
        self.first_look = self.budget["steps"] + BATCH + 1 if request["suite"] else FIRST_LOOK
        self.restart()

    def restart(self) -> None:
        self.steps = self.advanced_at = self.marked_at = self.excused_at = self.busy_at = self.idle_alarms = 0
        self.next_look = self.first_look
        self.progress = Progress(self.squares, self.files)
        # The clock has looks of its own, so that it has no say in a run that is stopped by its steps.
        self.timed_progress = Progress(self.squares, self.files)
        self.stopped: str | None = None
        tick = itertools.chain.from_iterable(itertools.repeat(TICKS)).__next__
        vars(builtins).update(_mg_tick=tick, _mg_check=self.check, _mg_stop=Stop)

    def exact_steps(self) -> int:
        """Uses up the rest of a batch to see how much of it was taken, so it is asked only once a run is over."""
        return self.steps + BATCH - 1 - sum(iter(vars(builtins)["_mg_tick"], False))

    def __enter__(self) -> Meter:
        if sys.platform != "win32":
            _signal.signal(signal.SIGPROF, self.alarm)
            signal.setitimer(signal.ITIMER_PROF, ALARM_SECONDS, ALARM_SECONDS)
        return self

    def __exit__(self, *_: object) -> None:
        if sys.platform != "win32":
            signal.setitimer(signal.ITIMER_PROF, 0)

    def stop(self, why: str) -> None:
        self.stop_at_next_step(why)
        raise Stop(why)

    def stop_at_next_step(self, why: str) -> None:
        self.stopped = why
        # From now on every tick checks, so a `finally` that swallows the stop gains nothing.
        vars(builtins)["_mg_tick"] = bool

    def cut_short(self) -> None:
        """Spares the rest of a recorded run that is known to get nowhere."""
        if self.budget["steps"] <= SHORT_BUDGET and not self.stopped:
            self.stop_at_next_step("steps")

    def check(self) -> None:
        if self.stopped:
            raise Stop(self.stopped)
        self.steps += BATCH
        if self.steps > self.budget["steps"]:
            self.stop("steps")
        if self.steps >= self.next_look:
            since_last = self.steps - (self.next_look - LOOK_EVERY)
            self.next_look = self.steps + LOOK_EVERY
            idle, allowed = self.steps - self.advanced_at, self.budget["idle_steps"]
            if self.budget["patient"]:
                allowed += min(PATIENCE_PER_STEP * self.marked_at, MOST_EXTRA_PATIENCE)
            # Once early, for a measure to compare with, and again before giving up.
            closely = idle > allowed or idle - since_last <= CLOSE_LOOK_AFTER < idle
            if self.progress.look(sys._getframe(), closely):
                self.advanced_at = self.steps
                self.marked_at = self.steps if self.progress.marked else self.marked_at
            elif min(idle, self.steps - self.excused_at) > allowed:
                self.stop("stalled")

    def excuse(self) -> None:
        """The program is waiting on its window, which is not stalling."""
        self.excused_at, self.idle_alarms = self.steps, 0

    def alarm(self, _: int, frame: FrameType | None) -> None:
        """Catches loops whose few steps each cost a lot, such as copying the maze every time round."""
        self.alarms += 1
        importing = any("importlib" in each.f_code.co_filename for each in stack(frame))
        busy = importing or self.budget["patient"] or self.timed_progress.look(frame, True)
        # A patient run is stopped by its steps alone, so that the clock has no say in when.
        if busy and not self.budget["patient"]:
            self.busy_at = self.steps
        self.idle_alarms = 0 if busy else self.idle_alarms + 1
        if self.idle_alarms >= IDLE_ALARMS or self.alarms * ALARM_SECONDS >= self.budget["cpu_seconds"]:
            self.advanced_at = max(self.advanced_at, self.busy_at)
            self.stop("slow" if self.idle_alarms >= IDLE_ALARMS else "cpu")
