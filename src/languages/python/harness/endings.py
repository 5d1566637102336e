"""Describes how a piece of the student's code ended, in terms of the student's own lines."""

from __future__ import annotations

import re
import sys
from types import CodeType
from typing import TYPE_CHECKING, Iterator, Mapping

from .keyboard import NoMoreInput
from .source import Source
from .steps import Stop

if TYPE_CHECKING:
    from .protocol import Cause, Line, Termination

RAISES = re.compile(r"(^|:)\s*(raise|assert)\b")
HARNESS = "<_mazegrade."
# These do what the student's line asked for, so their errors are that line's.
PROXIES = ("environment", "console", "watch", "imports", "maze_file", "staff", "typed")
INDEXING = ("read", "__getitem__", "__setitem__", "__delitem__", "__contains__")


def describe(error: BaseException, sources: Mapping[str, Source]) -> Termination:
    if isinstance(error, SystemExit) and isinstance(error.__context__, ModuleNotFoundError):
        # The program noticed the missing library itself, and gave up.
        error = error.__context__
    trail = list(frames_of(error))
    frames = [(code.co_filename, line) for code, line in trail if code.co_filename in sources]
    if isinstance(error, Stop):
        return {"kind": error.args[0], "at": loop_around(frames, sources)}
    if isinstance(error, MemoryError):
        return {"kind": "memory"}
    at: Line | None = {"file": frames[-1][0], "line": frames[-1][1]} if frames else None
    if isinstance(error, SystemExit):
        return {"kind": "unanswered" if isinstance(error, NoMoreInput) else "exited", "at": at}
    if is_ours(error, [code for code, _ in trail], sources):
        return trouble(error)
    line = "".join(sources[at["file"]].lines[at["line"] - 1 : at["line"]]) if at else None
    return {
        "kind": "raised",
        "at": at,
        "error": type(error).__name__[:80],
        "message": message_of(error),
        "cause": cause_of(error, line),
        "module": missing_module(error),
    }


def exit_code_of(error: BaseException) -> int | None:
    """None unless the program ended itself."""
    if not isinstance(error, SystemExit) or isinstance(error, NoMoreInput):
        return None
    return error.code % 256 if isinstance(error.code, int) else int(error.code is not None)


def trouble(error: BaseException) -> Termination:
    return {"kind": "trouble", "message": f"{type(error).__name__[:80]}: {message_of(error)}"}


def frames_of(error: BaseException) -> Iterator[tuple[CodeType, int]]:
    traceback = error.__traceback__
    while traceback:
        yield traceback.tb_frame.f_code, traceback.tb_lineno or 1
        traceback = traceback.tb_next


def message_of(error: BaseException) -> str:
    try:
        return str(error)[:300]
    except Exception:
        return ""


def is_ours(error: BaseException, trail: list[CodeType], sources: Mapping[str, Source]) -> bool:
    """Whether the harness's own work failed, or a stand-in for a library fell short."""
    last = max((index for index, code in enumerate(trail) if code.co_filename in sources), default=None)
    if last is None:
        return not any(code.co_name == "invoke" for code in trail)
    if isinstance(error, RecursionError):
        return False
    return "Inert" in message_of(error).replace("'", " ").split() or any(
        code.co_filename.startswith(HARNESS)
        and code.co_filename[len(HARNESS) : -1] not in PROXIES
        and code.co_name not in INDEXING
        for code in trail[last + 1 :]
    )


def cause_of(error: BaseException, line: str | None) -> Cause:
    if line is None:
        return "call"
    if isinstance(error, ImportError):
        return "import"
    if isinstance(error, (OSError, EOFError)):
        chain = (error, error.__context__)
        return "refused" if any(isinstance(each, PermissionError) and each.errno for each in chain) else "environment"
    if RAISES.search(line):
        return "deliberate"
    return "refused" if message_of(error) == "can't start new thread" else "bug"


def missing_module(error: BaseException) -> str | None:
    if not isinstance(error, ModuleNotFoundError) or not isinstance(error.name, str):
        return None
    top = error.name.partition(".")[0]
    return None if top in sys.modules else top[:100]


def loop_around(frames: list[tuple[str, int]], sources: Mapping[str, Source]) -> Line | None:
    """The loop is what is at fault, and unlike the current line it does not depend on when we looked."""
    for file, line in reversed(frames):
        for first, last in sources[file].loops:
            if first <= line <= last:
                return {"file": file, "line": first}
    return None
