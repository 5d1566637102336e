"""Traces a missing name back to the failed import or the unreadable line that would have defined it."""

from __future__ import annotations

import ast
import re
import sys
from importlib.util import find_spec
from types import CodeType
from typing import TYPE_CHECKING, Iterator, Mapping

from .endings import frames_of
from .source import Source

if TYPE_CHECKING:
    from .protocol import Termination

# What `import *` would have defined.
ANY_NAME = "*"
MISSING_NAME = {
    "NameError": r"name '(\w+)' is not defined",
    "AttributeError": r"(?:module|type object) .* has no attribute '(\w+)'",
    "ImportError": r"cannot import name '(\w+)'",
}


class LostNames:
    def __init__(self, sources: Mapping[str, Source]) -> None:
        self.sources = sources
        self.causes: dict[str, Termination] = {}
        for source in sources.values():
            for name, at in source.dropped_names.items():
                self.causes.setdefault(name, {"kind": "unreadable", "at": at})

    def note(self, error: BaseException, ending: Termination, statement: CodeType) -> None:
        """Remembers what a top-level statement never got to define."""
        for code in {statement, *(code for code, _ in frames_of(error) if code.co_filename in self.sources)}:
            for name in globals_set_by(code):
                self.causes.setdefault(name, ending)

    def explain(self, ending: Termination) -> Termination:
        """The first cause of an ending, which is most often the ending itself."""
        at, error, message = ending.get("at"), ending.get("error", ""), ending.get("message", "")
        if not at or error not in MISSING_NAME:
            return ending
        source = self.sources[at["file"]]
        missing = re.match(MISSING_NAME[error], message)
        if missing:
            cause = self.causes.get(missing[1])
            if error == "NameError":
                cause = cause or caught_import(source, missing[1]) or self.causes.get(ANY_NAME)
            return cause or ending
        # The program caught the failure, and set the library's name to None.
        attribute = re.match(r"'NoneType' object has no attribute '(\w+)'", message)
        owner = attribute and re.search(rf"(\w+)\.{attribute[1]}\b", "".join(source.lines[at["line"] - 1 :][:1]))
        return (caught_import(source, owner[1]) if owner else None) or ending


def globals_set_by(code: CodeType) -> Iterator[str]:
    import dis  # Slow to import.

    for instruction in dis.get_instructions(code):
        if instruction.opname in ("STORE_NAME", "STORE_GLOBAL"):
            yield instruction.argval
        elif instruction.opname == "IMPORT_STAR" or instruction.argrepr == "INTRINSIC_IMPORT_STAR":
            yield ANY_NAME


def caught_import(source: Source, name: str) -> Termination | None:
    """The failure of an import that would have bound `name`, had its library been installed."""
    absent = {module for module in source.imports if module and module not in sys.modules and not find_spec(module)}
    for node in ast.walk(ast.parse(source.text)) if absent else ():
        if not isinstance(node, (ast.Import, ast.ImportFrom)) or vars(node).get("level"):
            continue
        for alias in node.names:
            module = (getattr(node, "module", None) or alias.name).partition(".")[0]
            binds = (alias.asname or alias.name.partition(".")[0]) in (name, ANY_NAME)
            if binds and module in absent:
                return {
                    "kind": "raised",
                    "at": {"file": source.path, "line": node.lineno},
                    "error": "ModuleNotFoundError",
                    "message": f"No module named '{module[:100]}'",
                    "cause": "import",
                    "module": module[:100],
                }
    return None
