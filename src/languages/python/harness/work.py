"""Counts the work that steps alone would miss: comprehensions, and the library's searches through a list."""

from __future__ import annotations

import ast
import builtins
import sys
from collections import Counter, deque
from typing import TYPE_CHECKING, Any

from .rewrite import call, place

if TYPE_CHECKING:
    from .protocol import Measured

SEQUENCES = (list, tuple, deque)
SEARCHING_METHODS = ("index", "count", "remove", "sort")
# These look at every item, even of a set.
SCANNING_FUNCTIONS = ("min", "max", "sorted")


class CountSearches(ast.NodeTransformer):
    def visit_Compare(self, node: ast.Compare) -> ast.AST:
        self.generic_visit(node)
        if len(node.ops) == 1 and isinstance(node.ops[0], (ast.In, ast.NotIn)):
            node.comparators[0] = call("_mg_searched", [node.comparators[0]], place(node))
        return node

    def visit_Call(self, node: ast.Call) -> ast.AST:
        self.generic_visit(node)
        has_one_argument = len(node.args) == 1 and not isinstance(node.args[0], ast.Starred)
        if isinstance(node.func, ast.Attribute) and node.func.attr in SEARCHING_METHODS:
            node.func.value = call("_mg_searched", [node.func.value], place(node))
        elif isinstance(node.func, ast.Name) and node.func.id in SCANNING_FUNCTIONS and has_one_argument:
            node.args[0] = call("_mg_scanned", [node.args[0]], place(node))
        return node

    def visit_comprehension(self, node: ast.comprehension) -> ast.AST:
        self.generic_visit(node)
        node.ifs.insert(0, call("_mg_item", [], place(node.iter)))
        return node


class Searches:
    """How many items each line has had looked at."""

    def __init__(self) -> None:
        self.items: Counter[tuple[str, int]] = Counter()
        vars(builtins).update(_mg_searched=self.searched, _mg_scanned=self.scanned, _mg_item=self.item)

    def add(self, count: int) -> None:
        frame = sys._getframe(2)
        self.items[frame.f_code.co_filename, frame.f_lineno] += count

    def searched(self, items: Any) -> Any:
        if isinstance(items, SEQUENCES):
            self.add(len(items))
        return items

    def scanned(self, items: Any) -> Any:
        if isinstance(items, (*SEQUENCES, set, dict)):
            self.add(len(items))
        return items

    def item(self) -> bool:
        self.add(1)
        return True

    def with_steps(self, steps: int) -> Measured:
        items = sum(self.items.values())
        if items <= steps:
            return {"steps": steps + items, "busiest": None}
        (file, line), _ = self.items.most_common(1)[0]
        return {"steps": steps + items, "busiest": {"file": file, "line": line}}
