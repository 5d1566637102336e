"""Adds the step counter, the function hooks and the square recorder to a syntax tree."""

from __future__ import annotations

import ast
from typing import Any

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
UNREADABLE = (SyntaxError, ValueError, RecursionError, MemoryError, OverflowError)
# A notebook may `await` outside any function.
TOP_LEVEL_AWAIT = ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
LOOPS = (ast.For, ast.AsyncFor, ast.While)
COMPOUND = {kind for kind in ast.stmt.__subclasses__() if {"body", "cases"} & set(kind._fields)}
LOAD = ast.Load()
KEYED_METHODS = ("get", "add", "discard", "remove", "setdefault")


def place(node: Any) -> dict[str, Any]:
    line = node.lineno
    return {"lineno": line, "end_lineno": line, "col_offset": 0, "end_col_offset": 0}


def blocks(node: ast.AST) -> list[list[ast.stmt]]:
    """The lists of statements directly inside a statement."""
    if type(node) not in COMPOUND:
        return []
    if isinstance(node, (ast.If, ast.For, ast.While)):
        return [node.body, node.orelse]
    clauses = [*getattr(node, "handlers", ()), *getattr(node, "cases", ())]
    own = [getattr(node, field, []) for field in ("body", "orelse", "finalbody")]
    return own + [clause.body for clause in clauses]


def count_steps(statements: list[ast.stmt]) -> None:
    """Visits statements only: expressions are most of a tree, and the CPU limit covers them."""
    for node in statements:
        inner = blocks(node)
        if not inner:
            continue
        for block in inner:
            count_steps(block)
        at = place(node)
        if isinstance(node, FUNCTIONS):
            node.decorator_list.append(ast.Name("_mg_watch", LOAD, **at))
            node.body.insert(ast.get_docstring(node, clean=False) is not None, tick(at))
        elif isinstance(node, LOOPS):
            node.body.insert(0, tick(at))
        elif isinstance(node, ast.Try) and node.handlers:
            stop = ast.Name("_mg_stop", LOAD, **at)
            node.handlers.insert(0, ast.ExceptHandler(stop, None, [ast.Raise(None, None, **at)], **at))


def call(name: str, arguments: list[ast.expr], at: dict[str, Any]) -> ast.Call:
    return ast.Call(ast.Name(name, LOAD, **at), arguments, [], **at)


def tick(at: dict[str, Any]) -> ast.stmt:
    return ast.Expr(ast.BoolOp(ast.Or(), [call("_mg_tick", [], at), call("_mg_check", [], at)], **at), **at)


def mark_returns(statements: list[ast.stmt]) -> None:
    """Routes every way out of a function, but an exception, past `_mg_return`."""

    def mark(line: int | None, value: ast.expr | None, at: dict[str, Any]) -> ast.Call:
        return call("_mg_return", [ast.Constant(line, None, **at), value or ast.Constant(None, None, **at)], at)

    for index, node in reversed(list(enumerate(statements))):
        for block in blocks(node):
            mark_returns(block)
        at = place(node)
        if isinstance(node, FUNCTIONS):
            node.body.append(ast.Expr(mark(None, None, at), **at))
        elif isinstance(node, ast.Return) and node.value:
            node.value = mark(node.lineno, node.value, at)
        elif isinstance(node, ast.Return):
            statements.insert(index, ast.Expr(mark(node.lineno, None, at), **at))


def is_negative_literal(node: ast.AST) -> bool:
    return isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.USub) and isinstance(node.operand, ast.Constant)


class RecordSquares(ast.NodeTransformer):
    """Routes indexing, membership tests and keyed look-ups past the recorder, numbering each place."""

    def __init__(self) -> None:
        self.sites = 0

    def through(self, hook: str, node: ast.expr, *more: ast.expr) -> ast.Call:
        self.sites += 1
        at = place(node)
        return call(hook, [ast.Constant(self.sites, None, **at), node, *more], at)

    def visit_Subscript(self, node: ast.Subscript) -> ast.AST:
        self.generic_visit(node)
        # Python 3.8 wraps an index in a node of its own.
        index = vars(node.slice)["value"] if type(node.slice).__name__ == "Index" else node.slice
        has_slices = any(type(each).__name__ in ("Slice", "ExtSlice") for each in (index, *vars(index).get("elts", ())))
        if any(map(is_negative_literal, (index, *vars(index).get("elts", ())))):
            return call("_mg_from_end", [node], place(node)) if isinstance(node.ctx, ast.Load) else node
        if isinstance(node.ctx, ast.Load) and not has_slices:
            return self.through("_mg_read", node.value, index)
        node.value = self.through("_mg_index", node.value)
        return node

    def visit_Compare(self, node: ast.Compare) -> ast.AST:
        self.generic_visit(node)
        is_test = len(node.ops) == 1 and isinstance(node.ops[0], (ast.In, ast.NotIn))
        if is_test and not isinstance(node.comparators[0], ast.Constant):
            node.comparators[0] = self.through("_mg_index", node.comparators[0])
        return node

    def visit_Call(self, node: ast.Call) -> ast.AST:
        self.generic_visit(node)
        keyed = isinstance(node.func, ast.Attribute) and node.func.attr in KEYED_METHODS
        if keyed and node.args and not isinstance(node.args[0], ast.Starred):
            node.args[0] = self.through("_mg_key", node.args[0])
        return node

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        self.generic_visit(node)
        node.value = self.through("_mg_object", node.value)
        return node

    def visit_pattern(self, node: ast.AST) -> ast.AST:
        """A `case` pattern may hold dotted names but no calls."""
        return node

    visit_MatchValue = visit_MatchClass = visit_MatchMapping = visit_pattern
