"""Python 2: how to recognise it, rewrite it for a course that accepts it, and give code its old meaning."""

from __future__ import annotations

import ast
import builtins
import re
from typing import TYPE_CHECKING, Any, Container

from .rewrite import call, place

if TYPE_CHECKING:
    from .protocol import Line

RANGE = range
OLD_SYNTAX = r"""(^|:)\s*(print|exec)\s+[^\s(=]|^\s*except\b[^(]*,\s*\w+\s*:|<>|^\s*raise\s+\w+\s*,"""
TEXT = (
    r"#.*|'{3}(?:\\[\s\S]|[^\\])*?'{3}|\"\"\"(?:\\[\s\S]|[^\\])*?\"\"\""
    r"|'(?:\\[\s\S]|[^\\'\n])*'|\"(?:\\[\s\S]|[^\\\"\n])*\""
)
# Stands for each string, with its number, while the code around it is rewritten.
HOLE = "\0"
STATEMENT = r"(?m)(?:^|(?<=[:;]))([ \t]*)"
ONLY_IN_PYTHON_2 = STATEMENT + r"(?:print[ \t]*(?:[\0>]|(?<=\s)[\w\[{-])|raise[ \t]+[\w.]+[ \t]*,|except[ \t]+[\w.]+,)"
# Python 3 allows this only outside a function.
INNER_STAR_IMPORT = r"(?m)^([ \t]+)(from [\w.]+ import \*)"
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


def has_old_syntax(line: str) -> bool:
    return bool(re.search(OLD_SYNTAX, line[:300]))


class FloorDivisions(ast.NodeTransformer):
    def __init__(self, path: str) -> None:
        self.path = path

    def visit_BinOp(self, node: ast.BinOp) -> ast.AST:
        # A percentage is meant to have a fraction.
        if any(isinstance(each, ast.Constant) and each.value == 100 for each in ast.walk(node)):
            return node
        self.generic_visit(node)
        if not isinstance(node.op, ast.Div):
            return node
        at = place(node)
        where: list[ast.expr] = [ast.Constant(self.path, None, **at), ast.Constant(node.lineno, None, **at)]
        return call("_mg_divide", [node.left, node.right, *where], at)

    def visit_Call(self, node: ast.Call) -> ast.AST:
        is_rounded = getattr(node.func, "id", getattr(node.func, "attr", "")) in ("int", "round", "floor", "ceil")
        return node if is_rounded else self.generic_visit(node)

    def visit_pattern(self, node: ast.AST) -> ast.AST:
        return node

    visit_MatchValue = visit_pattern


class Meaning:
    """Lasts for one run."""

    def __init__(self) -> None:
        self.divided_at: Line | None = None
        self.names = {"xrange": RANGE, "raw_input": builtins.input, "unicode": str, "basestring": str, "long": int}
        vars(builtins).update(self.names, _mg_divide=self.divide, range=lambda *bounds: list(RANGE(*bounds)))

    def divide(self, left: Any, right: Any, file: str, line: int) -> Any:
        if not (isinstance(left, int) and isinstance(right, int)):
            return left / right
        self.divided_at = self.divided_at or {"file": file, "line": line}
        return left // right

    def end(self) -> None:
        builtins.range = RANGE  # type: ignore[misc]
        for name in self.names:
            vars(builtins).pop(name, None)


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
    code = re.sub(INNER_STAR_IMPORT, r"\1exec('\2', globals())", code)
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
        if body.__code__.co_filename in files and all(getattr(made, name) is getattr(object, name) for name in ORDERS):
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
