"""The import system's finder and loader, for the student's own modules and for the stand-ins."""

from __future__ import annotations

import functools
import re
import sys
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType
from typing import Callable, Mapping

from .source import Source
from .staff import Staff
from .steps import Meter

# The package of files that lie in no folder, for their relative imports.
TOP = "_submission"
NOT_IN_A_NAME = re.compile(r"\W")
# Stood in for whether or not they are installed, so that a mark never depends on the machine.
DRAWING = frozenset(
    """turtle tkinter customtkinter ttkbootstrap graphics pygame pgzrun pgzero pyglet arcade pyxel ursina vpython
    matplotlib mpl_toolkits pylab seaborn plotly PIL cv2 imageio curses PyQt5 PyQt6 PySide2 PySide6 wx kivy
    PySimpleGUI easygui IPython ipywidgets winsound playsound mlx""".split()
)
COLOURING = frozenset(
    """colorama termcolor colored sty crayons simple_chalk yachalk simple_colors colorful blessed blessings rich
    tqdm pyfiglet""".split()
)


def dotted(path: str) -> str:
    """A file's or folder's name as a module. A folder's own name may hold anything."""
    return ".".join(NOT_IN_A_NAME.sub("_", step) for step in (path[:-3] if path.endswith(".py") else path).split("/"))


@functools.lru_cache(maxsize=None)
def package_of(path: str) -> str:
    return dotted(path.rpartition("/")[0]) or TOP


class Importer:
    def __init__(
        self,
        sources: Mapping[str, Source],
        staff: Staff,
        entry: str,
        meter: Meter,
        load: Callable[[Source, ModuleType], None],
    ) -> None:
        self.sources, self.staff, self.entry, self.meter, self.load = sources, staff, entry, meter, load
        self.helpers: list[str] = []
        self.stand_ins: list[str] = []
        # Other names that the entry goes by, since an upload may have renamed it.
        self.aliases: list[str] = []

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        if name in self.aliases:
            return self.spec(name, self.entry, False)
        top = name.partition(".")[0]
        wanted = name[len(TOP) :] if top == TOP else f".{name}"
        names = {f".{dotted(path)}": path for path in self.sources if path != self.entry or not is_library(name)}
        beside = self.entry.rpartition("/")[0]
        # By its last name, since a student's own copy may have lain in a package.
        is_own_package = top == TOP or any(f".{top}." in known for known in names)
        supplied = self.staff.modules.get(name.rpartition(".")[2] if is_own_package else name)
        if supplied and supplied["replaces"]:
            return self.spec(name, "staff", False)
        for ending in (wanted, f"{wanted}.__init__") if wanted else (".__init__",):
            matches = [path for known, path in names.items() if known == ending or (wanted and known.endswith(ending))]
            matches = [path for path in matches if not self.is_hidden_by_package(path, name)]
            if matches:
                path = min(matches, key=lambda each: (each.rpartition("/")[0] != beside, len(each)))
                return self.spec(name, path, ending != wanted)
        if supplied:
            return self.spec(name, "staff", False)
        if any(f"{wanted}." in known for known in names):
            return self.spec(name, None, True)
        is_stood_in = (top in DRAWING or top in COLOURING) and top not in self.helpers
        return self.spec(name, "stand-in", True) if is_stood_in else None

    def is_hidden_by_package(self, path: str, name: str) -> bool:
        """A package may hold a module of its own name. Only to a program inside it does the name mean that module."""
        folder = path.rpartition("/")[0]
        if not f"/{path}".endswith(f"/{name}/{name}.py") or folder == self.entry.rpartition("/")[0]:
            return False
        uses = re.compile(rf"(from|import) +{re.escape(name)}\.")
        return f"{folder}/__init__.py" in self.sources or any(
            uses.search(source.text) for source in self.sources.values()
        )

    def spec(self, name: str, origin: str | None, is_package: bool) -> ModuleSpec:
        return ModuleSpec(name, self, origin=origin, is_package=is_package)  # type: ignore[arg-type]

    def create_module(self, _: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        origin = module.__spec__.origin if module.__spec__ else None
        if origin == "stand-in":
            from . import stand_ins

            self.stand_ins.append(module.__name__)
            stand_ins.fill(module, self.meter, self.sources, module.__name__.partition(".")[0] in COLOURING)
            return
        if origin == "staff":
            self.stand_ins.append(module.__name__)
            self.staff.execute(self.staff.modules[module.__name__.rpartition(".")[2]], module)
            return
        self.helpers.append(module.__name__)
        if origin:
            self.load(self.sources[origin], module)

    def forget(self) -> None:
        for name in self.helpers + self.stand_ins:
            sys.modules.pop(name, None)


def is_library(name: str) -> bool:
    """A program named after a library, such as queue.py, means the library when it imports that name."""
    if "." in name or name == TOP:
        return False
    return name in DRAWING | COLOURING or name in sys.builtin_module_names or PathFinder.find_spec(name) is not None
