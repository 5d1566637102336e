"""Keeps the whole definitions of a file that Python cannot read."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, NamedTuple

from .rewrite import TOP_LEVEL_AWAIT, UNREADABLE

if TYPE_CHECKING:
    from .protocol import Fault, FaultKind, Line

MOST_TRIES = 1500
MOST_FAULTS = 20
# What comes with code that is pasted from a web page or a handout.
ODD_SPACES = "[\u00a0\u2000-\u200a\u202f\u205f\u3000]"
INVISIBLE = "[\u200b\u2060\ufeff]"
CONTINUES = r"\s|#|[)\]}]|(else|elif|except|finally)\b|$"


class Repaired(NamedTuple):
    text: str
    faults: list[Fault]
    # The names that the blanked statements may have defined, and the line at fault for each.
    dropped_names: dict[str, Line]


def repair(path: str, text: str) -> Repaired:
    """Blanks each unreadable top-level statement."""
    text = re.sub(INVISIBLE, "", re.sub(ODD_SPACES, " ", text))
    whole = error_in(path, text)
    if not whole:
        return Repaired(text, [], {})
    if isinstance(whole, IndentationError) and "\t" in text:
        for width in (8, 4):
            if not error_in(path, text.expandtabs(width)):
                return Repaired(text.expandtabs(width), [fault(path, text.split("\n"), whole, 0, "tabs")], {})
    lines = text.split("\n")
    starts = [n for n, line in enumerate(lines) if n == 0 or not (re.match(CONTINUES, line) or lines[n - 1][:1] == "@")]
    starts.append(len(lines))
    kept = [""] * len(lines)
    faults = []
    dropped: dict[str, Line] = {}
    tries = chunk = 0
    while chunk < len(starts) - 1 and tries < MOST_TRIES:
        first = starts[chunk]
        piece = "\n".join(lines[first : starts[chunk + 1]])
        error = error_in(path, piece)
        tries += 1
        last = chunk + 1
        # A long string or list may have lines that start at the margin.
        if error and (
            re.search(r"'''|\"\"\"|\\$", piece) or sum(map(piece.count, "([{")) > sum(map(piece.count, ")]}"))
        ):
            for end in range(chunk + 2, min(len(starts), chunk + 120)):
                tries += 1
                if not error_in(path, "\n".join(lines[first : starts[end]])):
                    error, last = None, end
                    break
        if error:
            faults.append(fault(path, lines, error, first, "syntax"))
            faults[-1]["loses"] = re.findall(r"(?m)^\s*(?:def|class)\s+(\w+)", piece)[:MOST_FAULTS]
            for name in names_defined(piece):
                dropped.setdefault(name, faults[-1]["at"])
        else:
            kept[first : starts[last]] = lines[first : starts[last]]
        chunk = last
    repaired = "\n".join(kept)
    if not faults:
        faults.append(fault(path, lines, whole, 0, "syntax"))
    return Repaired("" if error_in(path, repaired) else repaired, faults[:MOST_FAULTS], dropped)


def names_defined(piece: str) -> list[str]:
    """A guess, as it cannot be parsed. Only a definition is sure to keep its other names to itself."""
    definition = re.match(r"(?:@.*\n)*(?:async\s+)?(?:def|class)\s+(\w+)", piece)
    if definition:
        piece = " ".join([definition[1], *re.findall(r"\bglobal\b(.*)", piece)])
    return re.findall(r"(?m)\w+|\*(?=\s*$)", piece)


def error_in(path: str, text: str) -> BaseException | None:
    try:
        compile(text + "\n", f"<{path}>", "exec", TOP_LEVEL_AWAIT, dont_inherit=True)
    except UNREADABLE as error:
        return error
    return None


def fault(path: str, lines: list[str], error: BaseException, offset: int, kind: FaultKind) -> Fault:
    line = min(offset + (getattr(error, "lineno", None) or 1), len(lines))
    message = re.sub(r"line (\d+)", lambda found: f"line {int(found[1]) + offset}", getattr(error, "msg", str(error)))
    from .python_2 import has_old_syntax

    if kind == "syntax" and has_old_syntax(lines[line - 1]):
        kind = "python2"
    return {
        "kind": kind,
        "message": message[:300] or "too deeply nested",
        "at": {"file": path, "line": line},
        "loses": [],
    }
