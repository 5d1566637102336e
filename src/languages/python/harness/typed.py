"""Standard input for a whole program: what the rubric says is typed, and nothing guessed."""

from __future__ import annotations

import io
import sys

from .keyboard import NoMoreInput

# A program may read until the input ends. One that keeps asking after that is showing a menu.
MOST_READS_PAST_THE_END = 3


class Typed(io.TextIOWrapper):
    def __init__(self, text: str) -> None:
        super().__init__(io.BytesIO(text.encode()), "utf-8")
        self.past_the_end = 0

    def counted(self, text: str) -> str:
        self.past_the_end += not text
        if self.past_the_end > MOST_READS_PAST_THE_END:
            raise NoMoreInput
        return text

    def readline(self, size: int = -1) -> str:  # type: ignore[override]
        return self.counted(super().readline(size))

    def read(self, size: int | None = -1) -> str:
        return self.counted(super().read(size))

    def input(self, prompt: object = "") -> str:
        # At a terminal, what is typed ends the prompt's line.
        sys.stdout.write(f"{prompt}\n" if prompt else "")
        line = self.readline()
        if not line:
            raise EOFError("EOF when reading a line")
        return line.rstrip("\n")
