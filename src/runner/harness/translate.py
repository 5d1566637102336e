"""Rewrites the commonest Python 2 as Python 3, line for line, for a course that accepts both."""

from __future__ import annotations

import builtins
import re
from typing import Any, Container

TEXT = (
    r"#.*|'{3}(?:\\[\s\S]|[^\\])*?'{3}|\"\"\"(?:\\[\s\S]|[^\\])*?\"\"\""
    r"|'(?:\\[\s\S]|[^\\'\n])*'|\"(?:\\[\s\S]|[^\\\"\n])*\""
)
# Stands for each string, with its number, while the code around it is rewritten.
HOLE = "\0"
STATEMENT = r"(?m)(?:^|(?<=[:;]))([ \t]*)"
ONLY_IN_PYTHON_2 = STATEMENT + r"(?:print[ \t]*(?:[\0>]|(?<=\s)[\w\[{-])|raise[ \t]+[\w.]+[ \t]*,|except[ \t]+[\w.]+,)"
SYNTAX = {
    r"(?m)^([ \t]*except[ \t]*(?:[\w.]+|\(.*\)))[ \t]*,[ \t]*(\w+[ \t]*:)": r"\1 as \2",
    r"(?m)\b(raise[ \t]+[\w.]+)[ \t]*,(.*[^\\\n,(])$": r"\1(\2)",
    r"\b(\d+)L\b": r"\1",
}
NAMES = {
    "xrange": "range",
    "raw_input": "input",
    ".has_key": ".__contains__",
    ".iteritems": ".items",
    ".iterkeys": ".keys",
    ".itervalues": ".values",
    "sys.maxint": "sys.maxsize",
}
ORDERS = ("__lt__", "__gt__")
MODULES = {"cStringIO": "io", "StringIO": "io", "cPickle": "pickle", "Queue": "queue"}


def translate(text: str, own_modules: set[str], is_python_2: bool = False) -> tuple[str, bool]:
    """Also says whether only Python 2 could read it. What cannot be rewritten is left for Python to refuse."""
    if HOLE in text:
        return text, False
    strings: list[str] = []

    def hide(found: re.Match[str]) -> str:
        if found[0].startswith("#"):
            return ""
        strings.append(found[0])
        return f"{HOLE}{len(strings) - 1}{HOLE}"

    code = original = re.sub(TEXT, hide, text)
    is_python_2 = is_python_2 or bool(re.search(ONLY_IN_PYTHON_2, code)) or "<>" in code
    if is_python_2:
        code = call_print(code.expandtabs(8).replace("<>", "!="))
        for old, new in SYNTAX.items():
            code = re.sub(old, new, code)
    for old, new in NAMES.items():
        if old in code and not re.search(rf"\bdef {old.lstrip('.')}\b", code):
            code = re.sub(rf"\b{re.escape(old)}\b" if old[0] != "." else rf"\{old}\b", new, code)
    for old, new in MODULES.items():
        if old in code and old not in own_modules:
            code = re.sub(rf"{STATEMENT}from {old}\b", rf"\1from {new}", code)
            imported = rf"{STATEMENT}(import (?:[\w.]+, *)*){old}\b"
            code = re.sub(imported + "(?= as )", rf"\1\2{new}", code)
            code = re.sub(imported, rf"\1\2{new} as {old}", code)
    if code != original:
        text = re.sub(rf"{HOLE}(\d+){HOLE}", lambda found: strings[int(found[1])], code)
    return text, is_python_2


def order_objects(files: Container[str]) -> None:
    """Python 2 put any two objects in some order, so a heap of (priority, node) pairs needed no tie-break."""
    build = vars(builtins)["__build_class__"]

    def is_less(one: Any, other: Any) -> bool:
        return hasattr(one, "__cmp__") and bool(one.__cmp__(other) < 0)

    def build_ordered(body: Any, *more: Any, **options: Any) -> Any:
        made = build(body, *more, **options)
        if body.__code__.co_filename in files and all(getattr(made, it) is getattr(object, it) for it in ORDERS):
            made.__lt__ = is_less
        return made

    vars(builtins)["__build_class__"] = build_ordered


def call_print(code: str) -> str:
    pieces, done = [], 0
    for found in re.finditer(STATEMENT + r"print\b", code):
        if found.start() >= done:
            end = end_of_statement(code, found.end())
            pieces += [code[done : found.end()], f"({arguments(code[found.end() : end].strip(' '))})"]
            done = end
    return "".join(pieces) + code[done:]


def arguments(printed: str) -> str:
    file = ""
    if printed.startswith(">>"):
        file, _, printed = printed[2:].partition(",")
    is_call = printed.startswith("(") and re.search(r"\b(end|sep|file)=", printed)
    listed = [
        printed[1:-1] if is_call else printed.rstrip(","),
        "end=' '" * printed.endswith(","),
        file and f"file={file}",
    ]
    return ", ".join(filter(None, listed))


def end_of_statement(code: str, start: int) -> int:
    depth = 0
    for found in re.compile(r"\\\n|[][(){};\n]").finditer(code, start):
        depth += (found[0] in "([{") - (found[0] in ")]}")
        if found[0] in (";", "\n") and depth <= 0:
            return found.start()
    return len(code)
