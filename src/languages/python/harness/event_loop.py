"""Runs a statement that awaits outside any function, as a notebook may.

The event loops of `asyncio` open a socket, which the sandbox refuses. This one has only tasks and timers.
"""

from __future__ import annotations

import asyncio
from typing import Any, Coroutine


class Clock:
    """Stands in for the selector. Waiting moves the time on at once, so an animation's pauses cost nothing."""

    def __init__(self) -> None:
        self.now = 0.0

    def select(self, timeout: float | None) -> list[object]:
        if timeout is None:
            raise RuntimeError("it awaits something that can never happen")
        self.now += timeout
        return []


class TimersOnly(asyncio.BaseEventLoop):
    def __init__(self) -> None:
        super().__init__()
        self._selector = Clock()

    def time(self) -> float:
        return self._selector.now

    def _process_events(self, events: list[object]) -> None:
        """There is no input or output, so there are no events."""

    def _write_to_self(self) -> None:
        """The loop never sleeps, so it needs no waking."""


def run(statement: Coroutine[Any, Any, None]) -> None:
    loop = TimersOnly()
    try:
        loop.run_until_complete(statement)
    finally:
        loop.close()
