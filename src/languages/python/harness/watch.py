"""Stands between the student's program and the functions that are being marked."""

from __future__ import annotations

import contextlib
import functools
from typing import TYPE_CHECKING, Any, Callable

from .steps import Stop
from .values import encode

if TYPE_CHECKING:
    from .protocol import Request, SeenCall

# Each is encoded, which a program that calls one in a tight loop should not pay for.
MOST_CALLS_SPIED = 60


class Watcher:
    """Every rewritten `def` passes through `hook`."""

    def __init__(self, request: Request, before_focus: Callable[[], None]) -> None:
        self.names = set(request["functions"])
        self.substitutes = request["substitutes"] or {}
        self.focus = request["focus"]
        self.before_focus = before_focus
        self.spying = request["load"] == "program"
        # While set, the program's own run is cut off at its first call of a watched function.
        self.barred = not self.spying
        self.was_barred = False
        self.defined: dict[str, Any] = {}
        self.last_calls: dict[str, SeenCall] = {}
        self.spied = 0
        # Whether the last call of the function in focus has yet to return.
        self.failed = False
        self.depth = dict.fromkeys(self.names, 0)
        self.deepest = 0

    def hook(self, function: Any) -> Any:
        name = function.__name__
        if name not in self.names:
            return function

        def watched(*args: Any, **options: Any) -> Any:
            if self.barred:
                self.was_barred = True
                raise Stop("barred")
            outermost = self.depth[name] == 0
            self.depth[name] += 1
            self.deepest = max(self.deepest, self.depth[name])
            try:
                if self.spying and outermost:
                    return self.spy(name, function, args, options)
                return function(*args, **options)
            finally:
                self.depth[name] -= 1

        self.defined[name] = functools.update_wrapper(watched, function)
        return watched

    def spy(self, name: str, function: Any, args: tuple[Any, ...], options: dict[str, Any]) -> Any:
        call: SeenCall = {"function": name, "arguments": [], "value": None}
        self.spied += 1
        keep = self.spied <= MOST_CALLS_SPIED
        if keep:
            call["arguments"] = [encode(argument) for argument in (*args, *options.values())[:4]]
            self.last_calls[name] = call
        if name in self.substitutes:
            # Still called, for the globals that it sets; its failure is another part's business.
            with contextlib.suppress(Exception):
                function(*args, **options)
            given = self.substitutes[name]
            value = [row[:] for row in given] if isinstance(given, list) else given
        else:
            in_focus = self.focus in (None, name)
            self.failed |= in_focus
            value = function(*args, **options)
            self.failed &= not in_focus
        if keep:
            call["value"] = encode(value)
        if name != self.focus and not (self.focus and self.depth.get(self.focus)) or name in self.substitutes:
            self.before_focus()
        return value
