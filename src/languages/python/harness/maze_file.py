"""Puts the case's maze wherever the program looks for a maze file."""

from __future__ import annotations

import builtins
import contextlib
import io
import os
from typing import Any

MAZE_SUFFIXES = ("", ".txt", ".text", ".dat", ".in", ".maze", ".maz", ".mz", ".map")
LARGEST_SAMPLE = 1 << 16


class MazeFile:
    def __init__(self, name: str, maze: str) -> None:
        self.path, self.maze = os.path.abspath(name), maze
        self.was_handed_in = os.path.exists(name)
        self.real_open, self.real_exists, self.real_isfile = io.open, os.path.exists, os.path.isfile
        # The other name that the program reads it by. Any further file that is missing really is.
        self.alias: str | None = None
        self.written: set[str] = set()
        self.write()
        vars(builtins)["open"] = vars(io)["open"] = self.open
        vars(os.path).update(exists=self.exists, isfile=self.isfile)

    def write(self) -> None:
        self.written.clear()
        with self.real_open(self.path, "w", encoding="utf-8") as file:
            file.write(self.maze)

    def close(self) -> None:
        vars(builtins)["open"] = vars(io)["open"] = self.real_open
        vars(os.path).update(exists=self.real_exists, isfile=self.real_isfile)
        if not self.was_handed_in:
            # A folder that is left as it was laid spares the next run a new process.
            with contextlib.suppress(OSError):
                os.remove(self.path)

    def open(self, file: Any, mode: str = "r", *more: Any, **options: Any) -> Any:
        if isinstance(file, (str, os.PathLike)):
            path = os.path.abspath(file)
            if "r" not in mode:
                self.written.add(path)
            elif path not in self.written and (path == self.path or self.is_meant(path)):
                self.alias = self.alias or path
                file = self.path
        return self.real_open(file, mode, *more, **options)

    def is_meant(self, path: str) -> bool:
        """Whether it is a file that stayed on the student's own machine, or a sample maze that they handed in."""
        if os.path.splitext(path)[1].lower() not in MAZE_SUFFIXES:
            return False
        if not self.real_exists(path):
            return self.alias in (None, path)
        try:
            with self.real_open(path, encoding="utf-8") as file:
                sample = file.read(LARGEST_SAMPLE)
        except (OSError, ValueError):
            return False
        return sample.count("\n") > 1 and len(set(sample) - {"\n"}) > 1 and set(sample) <= set(self.maze + " \n")

    def exists(self, path: Any) -> bool:
        self.supply(path)
        return self.real_exists(path)

    def isfile(self, path: Any) -> bool:
        self.supply(path)
        return self.real_isfile(path)

    def supply(self, path: Any) -> None:
        """For a program that looks before it opens. The file is really made, as the program may mean to delete it."""
        if self.written or not isinstance(path, (str, os.PathLike)) or self.real_exists(path):
            return
        if os.path.splitext(path)[1] and self.is_meant(os.path.abspath(path)):
            self.written.add(os.path.abspath(path))
            with contextlib.suppress(OSError), self.real_open(path, "w", encoding="utf-8") as file:
                file.write(self.maze)
