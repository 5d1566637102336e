"""Makes one slip in one line of a Python file. It shares the grader's list of slips, and none of its code."""

from __future__ import annotations

import ast
import re
from typing import Iterator, NamedTuple

OPERATORS = {"+": "-", "-": "+", "*": "+", "//": "/", "and": "or", "or": "and", "+=": "-=", "-=": "+=", "|": "&"}
COMPARISONS = {
    "<": ["<=", ">"], "<=": ["<"], ">": [">=", "<"], ">=": [">"], "==": ["!="], "!=": ["=="],
    "in": ["not in"], "not in": ["in"], "is": ["is not"], "is not": ["is"],
}  # fmt: skip
METHODS = [
    (r"\.pop\(0\)", ".pop()"), (r"\.pop\(\)", ".pop(0)"), (r"\.popleft\(", ".pop("), (r"\.append\(", ".extend("),
    (r"\.extend\(", ".append("), (r"\.add\(", ".append("), (r"\bmin\(", "max("), (r"\bmax\(", "min("),
    (r"\bany\(", "all("), (r"\.randrange\(", ".randint("), (r"\.randint\(", ".randrange("),
    (r"\.splitlines\(", ".split("), (r"\.Queue\(", ".Stack("), (r"\.Stack\(", ".Queue("), (r"\.items\(", ".keys("),
]  # fmt: skip
COPIES = [(r"\[:\]", ""), (r"\.copy\(\)", ""), (r"\b(?:copy\.deepcopy|list)\((\w+)\)", r"\1")]
SYNTAX = [(r":$", ""), (r"\)$", ""), (r"\]$", ""), (r"(?<=\s)==(?=\s)", "="), (r",(?= \w)", ""), (r"\"(?=[^\"]*$)", "")]
SIMPLE = (ast.Assign, ast.AugAssign, ast.Expr, ast.Return, ast.Break, ast.Continue)


class Mutant(NamedTuple):
    kind: str
    # Where the line that was changed, added or removed is, or would be, in `text`.
    line: int
    text: str


class Mutator:
    def __init__(self, text: str) -> None:
        self.lines, self.tree = text.split("\n"), ast.parse(text)

    def with_lines(self, kind: str, line: int, *new: str) -> Mutant:
        return Mutant(kind, line, "\n".join([*self.lines[: line - 1], *new, *self.lines[line:]]))

    def cut(self, line: int, start: int | None, end: int | None) -> str:
        return self.lines[line - 1].encode()[start:end].decode()

    def text(self, node: ast.expr) -> str:
        return self.cut(node.lineno, node.col_offset, node.end_col_offset)

    def put(self, kind: str, first: ast.expr, last: ast.expr, text: str) -> Iterator[Mutant]:
        line = first.lineno
        if line == last.end_lineno:
            new = self.cut(line, None, first.col_offset) + text + self.cut(line, last.end_col_offset, None)
            yield self.with_lines(kind, line, new)

    def between(self, left: ast.expr, right: ast.expr) -> str:
        return self.cut(left.lineno, left.end_col_offset, right.col_offset) if left.lineno == right.end_lineno else ""

    def resign(self, kind: str, left: ast.expr, right: ast.expr, table: dict[str, list[str]]) -> Iterator[Mutant]:
        gap = self.between(left, right)
        sign = gap.strip(" ()")
        for other in table.get(sign, ()):
            yield from self.put(kind, left, right, self.text(left) + gap.replace(sign, other) + self.text(right))

    def swap(self, left: ast.expr, right: ast.expr) -> Iterator[Mutant]:
        if self.between(left, right).strip() in (",", "]["):
            yield from self.put("swap", left, right, self.text(right) + self.between(left, right) + self.text(left))

    def in_expression(self, node: ast.AST) -> Iterator[Mutant]:
        operators = {sign: [other] for sign, other in OPERATORS.items()}
        if isinstance(node, ast.BinOp):
            yield from self.resign("operator", node.left, node.right, operators)
            if isinstance(node.op, (ast.Add, ast.Sub)) and self.between(node.left, node.right).strip() in ("+", "-"):
                if self.text(node.right) == "1":
                    yield from self.put("off by one", node, node, self.text(node.left))
        elif isinstance(node, ast.AugAssign):
            yield from self.resign("operator", node.target, node.value, operators)
        elif isinstance(node, ast.BoolOp):
            yield from self.resign("operator", node.values[0], node.values[1], operators)
        elif isinstance(node, ast.Compare):
            for left, right in zip([node.left, *node.comparators], node.comparators):
                yield from self.resign("comparison", left, right, COMPARISONS)
        elif isinstance(node, ast.Constant) and type(node.value) is int and self.text(node) == str(node.value):
            for other in (node.value + 1, node.value - 1):
                yield from self.put("off by one", node, node, str(other))
        elif isinstance(node, (ast.Call, ast.Tuple)):
            items = node.args if isinstance(node, ast.Call) else node.elts
            for left, right in zip(items, items[1:]):
                yield from self.swap(left, right)
        elif isinstance(node, ast.Subscript) and isinstance(node.value, ast.Subscript):
            yield from self.swap(node.value.slice, node.slice)
        elif isinstance(node, (ast.If, ast.While)):
            test = node.test
            is_negated = isinstance(test, ast.UnaryOp) and isinstance(test.op, ast.Not)
            yield from self.put("negation", test, test, self.text(test)[4:] if is_negated else f"not {self.text(test)}")

    def in_function(self, function: ast.FunctionDef) -> Iterator[Mutant]:
        names = [node for node in ast.walk(function) if isinstance(node, ast.Name)]
        own = {node.id for node in names if isinstance(node.ctx, ast.Store)} | {it.arg for it in function.args.args}
        for node in names:
            if node.id in own and isinstance(node.ctx, ast.Load) and self.text(node) == node.id:
                for other in sorted(own - {node.id, "self"}):
                    yield from self.put("name", node, node, other)
        short = [it for it in ast.walk(function) if isinstance(it, SIMPLE) and it.lineno == it.end_lineno]
        short = [it for it in short if not self.cut(it.lineno, None, it.col_offset).strip()]
        for statement in short:
            number, line = statement.lineno, self.lines[statement.lineno - 1]
            margin, step = line[: statement.col_offset], "\t" if line.startswith("\t") else "    "
            yield self.with_lines("indentation", number, step + line)
            yield self.with_lines("indentation", number, line[len(step) :])
            for stray in short:
                yield self.with_lines("stray line", number, margin + self.lines[stray.lineno - 1].strip(), line)
            if isinstance(statement, ast.Return) and statement.value:
                is_name = isinstance(statement.value, ast.Name) and statement is function.body[-1]
                yield self.with_lines("return", number, *([] if is_name else [line.replace("return ", "", 1)]))
        for shared in ast.walk(function):
            if isinstance(shared, (ast.Global, ast.Nonlocal)):
                yield self.with_lines("global", shared.lineno)

    def all(self) -> Iterator[Mutant]:
        for node in ast.walk(self.tree):
            yield from self.in_expression(node)
            if isinstance(node, ast.FunctionDef):
                yield from self.in_function(node)
        for number, line in enumerate(self.lines, 1):
            for kind, changes in (("method", METHODS), ("copy", COPIES), ("syntax", SYNTAX)):
                for pattern, replacement in changes:
                    new = re.sub(pattern, replacement, line, count=1)
                    if new != line:
                        yield self.with_lines(kind, number, new)


def is_as_meant(mutant: Mutant) -> bool:
    """Only a slip in syntax may leave the file unreadable."""
    try:
        compile(mutant.text, "mutant", "exec", dont_inherit=True)
    except SyntaxError:
        return mutant.kind == "syntax"
    return mutant.kind != "syntax"
