"""The arguments of a call, and the ways of calling a function that is a class or a method."""

from __future__ import annotations

import contextlib
import sys
from typing import TYPE_CHECKING, Any, Literal

if TYPE_CHECKING:
    from .protocol import Argument


def argument(given: Argument | Literal["previous"], previous: object) -> Any:
    if given == "previous":
        return previous
    if "lists" in given:
        return list(map(list, given["lists"]))
    if "pairs" in given:
        return list(map(tuple, given["pairs"]))
    return tuple(given["tuple"]) if "tuple" in given else given["value"]


def call_every_method(instance: object) -> Any:
    """As its own program would: each public method that needs nothing, in order. The last result counts."""
    results = [None]
    for name, method in vars(type(instance)).items():
        method = getattr(method, "__wrapped__", method)
        code = getattr(method, "__code__", None)
        if code and not name.startswith("_") and code.co_argcount - len(method.__defaults__ or ()) == 1:
            results.append(getattr(instance, name)())
    return next((result for result in reversed(results) if not isinstance(result, (type(None), bool))), None)


def call_method(owner: Any, name: str, arguments: list[Any]) -> Any:
    """Gives the arguments to the method or to the constructor, whichever will take them.

    A constructor that asks for a size, when the arguments are not one, gets the size that answers prompts.
    """
    import re
    from inspect import signature

    def accepts(function: Any, given: list[Any]) -> bool:
        try:
            signature(function).bind(*given)
        except TypeError:
            return False
        return True

    size = [int(side) for side in sys.argv[1:] if str(side).isdigit()]
    names = list(signature(owner.__init__).parameters)[1:3]
    sides = [each for each in names if re.search(r"(?i)^[whrc]$|width|height|rows|col(umn)?s", each)]
    if len(sides) == 2 and accepts(owner, size) and arguments and not isinstance(arguments[0], int):
        instance = owner.__new__(owner)
        # It may go on to make a maze, and a failure there is another part's business.
        with contextlib.suppress(Exception):
            instance.__init__(*size)
    else:
        given = next((each for each in (arguments, []) if accepts(owner, each)), None)
        instance = owner.__new__(owner) if given is None else owner(*given)
    method = getattr(instance, name)
    return method(*arguments) if accepts(method, arguments) else method()
