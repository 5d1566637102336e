"""Runs the program with one line changed, or notes which of its lines run."""

from __future__ import annotations

import ast
import copy
import sys
from types import FrameType
from typing import TYPE_CHECKING, Any

from .rewrite import UNREADABLE
from .run import Program, Run
from .source import Source, Statement

if TYPE_CHECKING:
    from .protocol import LineEdit, Observation, Request, Trial


def edited_lines(lines: list[str], edit: LineEdit, first: int = 0) -> list[str]:
    """`lines` are those of the file from index `first` on."""
    at = edit["line"] - 1 - first
    return lines[:at] + ([] if edit["text"] is None else [edit["text"]]) + lines[at + edit["removes"] :]


def as_written(source: Source) -> list[str]:
    with open(source.path, encoding="utf-8", errors="replace") as file:
        return file.read().split("\n")


class Pieces:
    """A sound file cut between its top-level statements, so that an edit compiles only the piece that it is in."""

    def __init__(self, source: Source, program: Program) -> None:
        self.source, self.program, self.lines = source, program, source.text.split("\n")
        self.written = as_written(source) if program.opening["reads_python_2"] else self.lines
        self.starts: list[int] = [0]
        self.compiled: list[list[Statement]] = [[]]
        end = 0
        for node in source.parse().body:
            first = min(each.lineno for each in (node, *getattr(node, "decorator_list", ()))) - 1
            if first >= end > 0:
                self.starts.append(first)
                self.compiled.append([])
            end = node.end_lineno or node.lineno
            self.compiled[-1] += source.compile([node])
        self.starts.append(len(self.lines))

    def with_edit(self, edit: LineEdit) -> Source:
        # A piece's first line may join the piece before it.
        touched = [at for at in range(len(self.compiled)) if self.starts[at] <= edit["line"] - 1 <= self.starts[at + 1]]
        text = edit["text"] or ""
        if edit["removes"] and not text[:1].isspace():
            touched = touched[-1:]
        first, after = touched[0], touched[-1] + 1
        start, end, path = self.starts[first], self.starts[after], self.source.path
        piece = self.program.translated(path, "\n".join(edited_lines(self.written[start:end], edit, start)))
        fresh = self.source.compile(ast.parse("\n" * start + piece, path).body)
        edited = copy.copy(self.source)
        edited.text, edited.traced = "\n".join([*self.lines[:start], piece, *self.lines[end:]]), {}
        edited.keep([each for part in (*self.compiled[:first], fresh, *self.compiled[after:]) for each in part])
        return edited


class Trials:
    def __init__(self, program: Program) -> None:
        self.program = program
        self.pieces: dict[str, Pieces] = {}
        self.last: tuple[LineEdit | None, Program | None] = (None, program)

    def observe(self, request: Request, trial: Trial) -> Observation:
        edit = trial["edit"]
        if edit != self.last[0]:
            self.last = (edit, self.with_edit(edit) if edit else self.program)
        program = self.last[1]
        if not program:
            return {"ending": {"kind": "unreadable"}, "output": ""}
        lines: dict[str, set[int]] = {path: set() for path in program.sources if trial["covers"]}

        def note(frame: FrameType, *_: object) -> Any:
            ran = lines.get(frame.f_code.co_filename)
            if ran is None:
                return None
            ran.add(frame.f_lineno or 0)
            return note

        run = Run(program, request)
        sys.settrace(note if lines else None)
        try:
            seen = run.observe()
        finally:
            sys.settrace(None)
        seen["tried"] = {
            "steps": run.meter.steps,
            "lines": {path: sorted(ran) for path, ran in lines.items()},
            "faults": len(program.sources[edit["file"]].faults) if edit else 0,
        }
        return seen

    def with_edit(self, edit: LineEdit) -> Program | None:
        """None if the edit makes the file less readable."""
        path, program = edit["file"], copy.copy(self.program)
        source = program.sources[path]
        if source.faults:
            edited = Source(path, program.translated(path, "\n".join(edited_lines(as_written(source), edit))))
        else:
            self.pieces[path] = self.pieces.get(path) or Pieces(source, program)
            try:
                edited = self.pieces[path].with_edit(edit)
            except UNREADABLE:
                return None
        program.sources = {**program.sources, path: edited}
        return program if len(edited.faults) <= len(source.faults) else None
