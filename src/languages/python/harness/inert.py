"""An object that takes any use and does nothing, in place of whatever a drawing library would give."""

from __future__ import annotations

import builtins
import re
import sys
from opcode import opmap
from typing import Any, Callable, Iterator

from .window import MILLISECONDS_A_FRAME, Window

ARITHMETIC = "add sub mul truediv floordiv mod pow matmul and or xor lshift rshift".split()


class InertError(Exception):
    """For `except` clauses that name a library's errors."""


class Widget:
    """The base of a student's class that extends one of a library's."""

    def __init__(self, *_: Any, **__: Any) -> None:
        pass

    def __getattr__(self, name: str) -> Any:
        # A name that the program tests for is its own, and not yet set.
        if name in Window.current.tested_for:
            raise AttributeError(name)
        return member("", name)

    def __getitem__(self, _: object) -> Inert:
        return Inert()

    def __setitem__(self, *_: object) -> None:
        pass


class Inert:
    # Constants of one name are equal, by whichever module they were reached.
    _name = ""

    def __init__(self, *_: Any, **__: Any) -> None:
        pass

    def __getattr__(self, name: str) -> Any:
        found = vars(self)[name] = member(self._name, name)
        return found

    def __call__(self, *_: Any, **__: Any) -> Inert:
        return object.__new__(Inert)

    def __mro_entries__(self, _: object) -> tuple[type]:
        # `super()` never asks `__getattr__`.
        inherited = re.findall(r"super\([^()]*\)\.([^\W_]\w*)", Window.current.text)
        return (type("Inert", (Widget,), {name: staticmethod(member("", name)) for name in inherited}),)

    def __instancecheck__(self, value: object) -> bool:
        return isinstance(value, (Inert, Widget))

    def __iter__(self) -> Iterator[Inert]:
        """As many items as the program unpacks, as in `figure, axes = subplots()`, and otherwise none."""
        caller = sys._getframe(1)
        operation, count = caller.f_code.co_code[caller.f_lasti : caller.f_lasti + 2]
        return iter([Inert() for _ in range(count if operation == opmap["UNPACK_SEQUENCE"] else 0)])

    def __bool__(self) -> bool:
        return Window.current.is_pressed()

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Inert):
            return other is self or "" != self._name == other._name
        # A key that the program is waiting for.
        return isinstance(other, (int, str)) and Window.current.is_pressed()

    def __hash__(self) -> int:
        return hash(self._name) if self._name else id(self)

    def __format__(self, _: str = "") -> str:
        return ""

    __str__ = __repr__ = __fspath__ = __format__


def answering(value: object) -> Callable[..., object]:
    return lambda *_: value


for operator in ARITHMETIC:
    setattr(Inert, f"__{operator}__", Inert.__call__)
    setattr(Inert, f"__r{operator}__", Inert.__call__)
for operator in "getitem setitem delitem neg pos abs invert enter copy deepcopy".split():
    setattr(Inert, f"__{operator}__", Inert.__call__)
for operator in "lt le gt ge contains exit".split():
    setattr(Inert, f"__{operator}__", answering(False))
# One, because sizes are divided by.
for operator, number in {"int": 1, "index": 1, "round": 1, "trunc": 1, "float": 1.0, "len": 0}.items():
    setattr(Inert, f"__{operator}__", answering(number))


def named(name: str, **fields: object) -> Inert:
    made = Inert()
    vars(made).update(fields, _name=name)
    return made


def member(owner: str, name: str) -> Any:
    if name.startswith("__"):
        raise AttributeError(name)
    if name.endswith(("Error", "Exception")) or name in ("error", "Terminator"):
        return InertError
    action = ACTIONS.get(f"{owner}.{name}") or ACTIONS.get(name)
    return action or named(name)


def events(*_: Any, **__: Any) -> list[Inert]:
    action = Window.current.action()
    if action == "key":
        return [named("", type=named("KEYDOWN"), key=named(key)) for key in ("K_SPACE", "K_RETURN")]
    return [named("", type=named("QUIT"))] if action else []


def redraw(*_: Any, **__: Any) -> int:
    Window.current.redraw()
    return MILLISECONDS_A_FRAME


def later(*arguments: Any, **options: Any) -> Inert:
    """Takes the delay before the function, as Tk does, or after it, as turtle does."""
    given = [*arguments, *options.values()]
    place = next((at for at, each in enumerate(given) if callable(each) and not isinstance(each, Inert)), None)
    if place is not None:
        Window.current.timers.append((given[place], tuple(given[place + 1 :]) if place else ()))
    return Inert()


def ask(title: object = "", prompt: object = "", *_: Any, **__: Any) -> str:
    return builtins.input(f"{prompt or title} ")


ACTIONS: dict[str, Callable[..., object]] = {
    **dict.fromkeys(("mainloop", "done", "exitonclick"), lambda *_: Window.current.run_timers()),
    **dict.fromkeys(("after", "ontimer"), later),
    **dict.fromkeys(("update", "update_idletasks", "flip", "tick", "pause", "refresh"), redraw),
    **dict.fromkeys(("event.poll", "event.wait"), lambda *_: (events() or [named("", type=named("NOEVENT"))])[0]),
    **dict.fromkeys(("askinteger", "askfloat", "numinput"), lambda *more, **options: int(ask(*more, **options))),
    **dict.fromkeys(("askstring", "textinput"), ask),
    "askopenfilename": lambda *_, **__: ask("Which file?"),
    "after_idle": lambda *arguments: later(0, *arguments),
    "event.get": events,
    "get_ticks": lambda: Window.current.ticks(),
    "curses.wrapper": lambda function, *more, **options: function(Inert(), *more, **options),
}
