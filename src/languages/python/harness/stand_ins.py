"""Builds the module that a program gets when it imports a drawing or colouring library."""

from __future__ import annotations

import builtins
import re
import sys
from types import ModuleType
from typing import Mapping

from . import inert
from .source import Source
from .steps import Meter
from .window import Window


def fill(module: ModuleType, meter: Meter, sources: Mapping[str, Source], is_for_colour: bool) -> None:
    if not hasattr(Window, "current") or Window.current.meter is not meter:
        Window.current = Window(meter, sources)
    library, last = module.__name__.partition(".")[0], module.__name__.rpartition(".")[2]

    def member(name: str) -> object:
        if name == "__all__":
            importer = sys._getframe(1)
            source = sources.get(importer.f_code.co_filename)
            return starred(library, source.text if source else "", importer.f_globals)
        if name == "__version__":
            return "0"
        if is_for_colour and not name.startswith("__"):
            from . import colours

            found = colours.member(library, name)
        else:
            found = inert.member(last, name)
        vars(module)[name] = found
        return found

    vars(module)["__getattr__"] = member
    if library == "turtle":
        from . import turtles

        vars(module).update(turtles.contents())


def starred(library: str, text: str, defined: Mapping[str, object]) -> list[str]:
    """What `import *` gives: the words of the program that could be the library's, and are not already something."""
    words = set(re.findall(r"(?<![.\w])[A-Za-z]\w*", text)) - set(defined) - set(vars(builtins))
    if library == "turtle":
        from .turtles import FUNCTIONS
    elif library == "tkinter":
        FUNCTIONS = frozenset(["mainloop"])
    else:
        return sorted(words)
    # Knowing these two, we need not hide a misspelt name.
    return sorted(word for word in words if word[0].isupper() or word in FUNCTIONS)
