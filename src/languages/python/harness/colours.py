"""Stand-ins for the libraries that dress text up. The text comes through as it was."""

from __future__ import annotations

import builtins
import re
from typing import Any, Iterable, Iterator

from .inert import Inert, Widget

MARKUP = r"(?<!\\)\[[a-z#/@][^\[\]]*\]"
# In these, a call such as `fg("red")` gives a code. In the others, one such as `red("text")` gives its text.
CALLS_GIVE_CODES = ("colorama", "colored", "sty")


class Code(str):
    """A colour code, or any way of reaching one. It is empty."""

    def __getattr__(self, name: str) -> Code:
        if name.startswith("__"):
            raise AttributeError(name)
        return self

    def __call__(self, *_: Any, **__: Any) -> str:
        return self

    def __enter__(self) -> Code:
        return self

    def __exit__(self, *_: object) -> None:
        pass


class Brush(Code):
    def __call__(self, text: object = None, *_: Any, **__: Any) -> str:
        return self if text is None else str(text)


def show(text: object = "", *_: Any, end: str = "\n", file: Any = None, **__: Any) -> None:
    builtins.print(text, end=end, file=file)


def unmarked(item: object) -> str:
    return re.sub(MARKUP, "", item).replace("\\[", "[") if isinstance(item, str) else str(item)


def show_unmarked(*items: object, sep: str = " ", end: str = "\n", markup: bool = True, **_: Any) -> None:
    builtins.print(*map(unmarked if markup else str, items), sep=sep, end=end)


def ask(prompt: object = "", *_: Any, **__: Any) -> str:
    return builtins.input(unmarked(prompt))


class Console(Widget):
    print = log = out = rule = staticmethod(show_unmarked)
    input = ask = staticmethod(ask)


class NumberPrompt(Widget):
    ask = staticmethod(lambda *more, **options: int(ask(*more, **options)))


class Text(Widget):
    def __init__(self, text: object = "", *_: Any, **__: Any) -> None:
        self.plain = str(text)

    def append(self, text: object, *_: Any, **__: Any) -> Text:
        self.plain += str(text)
        return self

    def __add__(self, text: object) -> Text:
        return Text(self).append(text)

    def __str__(self) -> str:
        return self.plain


class Panel(Text):
    """Also a table, whose rows become lines."""

    def __init__(self, content: object = "", *_: Any, **__: Any) -> None:
        self.plain = unmarked(content)

    @classmethod
    def fit(cls, *more: Any, **options: Any) -> Panel:
        return cls(*more, **options)

    grid = fit

    def add_row(self, *cells: object, **_: Any) -> None:
        self.plain += "\n" * bool(self.plain) + " ".join(map(unmarked, cells))


class Bar(Widget):
    write = staticmethod(show)

    def __init__(self, iterable: Iterable[object] = (), *_: Any, **__: Any) -> None:
        self.items = iterable

    def __iter__(self) -> Iterator[object]:
        return iter(self.items)

    def __enter__(self) -> Bar:
        return self

    def __exit__(self, *_: object) -> None:
        pass

    def update(self, *_: Any) -> None:
        pass


KNOWN: dict[str, dict[str, object]] = {
    "colored": {"stylize": Brush(), "cprint": show},
    "termcolor": {"cprint": show},
    "pyfiglet": {"print_figlet": show},
    "tqdm": {"tqdm": Bar, "trange": lambda *bounds, **_: Bar(range(*bounds))},
    "rich": {
        **dict.fromkeys(("print", "pprint"), show_unmarked),
        **dict.fromkeys(("Console", "get_console", "Prompt"), Console),
        **dict.fromkeys(("Panel", "Table", "Markdown"), Panel),
        "IntPrompt": NumberPrompt,
        "Text": Text,
        "track": Bar,
        "escape": lambda text: text.replace("[", "\\["),
    },
}


def member(library: str, name: str) -> object:
    if name in KNOWN.get(library, ()):
        return KNOWN[library][name]
    if library in ("rich", "tqdm"):
        return Inert()
    return Code() if library in CALLS_GIVE_CODES else Brush()
