"""A student's file, parsed once and compiled one top-level statement at a time."""

from __future__ import annotations
import __future__

import ast
import re
from types import CodeType
from typing import TYPE_CHECKING, Any, Coroutine, Iterator, NamedTuple

from .rewrite import FUNCTIONS, TOP_LEVEL_AWAIT, UNREADABLE, blocks, count_steps, mark_returns

if TYPE_CHECKING:
    from .protocol import Fault, Function, Line, Scope

DEFINITIONS = (*FUNCTIONS, ast.ClassDef)
IMPORTS = (ast.Import, ast.ImportFrom)
MOST_FUNCTIONS = 200
MOST_PARAMETERS = 16
# Paths that the working folder stands for: it is the temporary folder, and holds what lay beside the program's.
JUST_OUTSIDE = r"""(["'])(?:/tmp(?=(?:/[^/"'\n]*)?\1)|\.\.(?=/\w))"""


class Statement(NamedTuple):
    code: CodeType
    # Under `if __name__ == "__main__":`.
    guarded: bool
    # Runs none of the student's own logic.
    inert: bool


class Source:
    def __init__(self, path: str, text: str, floors: bool = False) -> None:
        self.path, self.floors = path, floors
        self.lines = text.split("\n")
        self.faults: list[Fault] = []
        self.dropped_names: dict[str, Line] = {}
        # By whether they record squares. Both kinds mark their returns, so that a site has one number.
        self.traced: dict[type, list[Statement]] = {}
        if "/tmp" in text or "../" in text:
            text = re.sub(JUST_OUTSIDE, r"\1.", text)
        try:
            self.read(text)
        except UNREADABLE:
            from .repair import fault, repair

            text, self.faults, self.dropped_names = repair(path, text)
            try:
                self.read(text)
            except UNREADABLE as error:
                self.faults.append(fault(path, self.lines, error, 0, "syntax"))
                self.read("")

    def read(self, text: str) -> None:
        self.text = text
        self.functions: list[Function] = []
        self.classes: list[Function] = []
        self.imports: set[str] = set()
        self.plain_classes: set[str] = set()
        self.loops: list[tuple[int, int]] = []
        self.flags = 0
        tree = self.parse()
        self.survey(tree.body, "module", None)
        self.keep(self.compile(tree.body))

    def keep(self, statements: list[Statement]) -> None:
        self.plain = statements
        own = {function["owner"] or function["name"] for function in self.functions if function["scope"] != "alias"}
        # The last top-level statement that names one of the file's own functions.
        self.last_use = max(
            (at for at, each in enumerate(self.plain) if own.intersection(each.code.co_names)), default=0
        )

    def parse(self) -> ast.Module:
        tree = ast.parse(self.text, self.path)
        if self.floors:
            from .python_2 import FloorDivisions

            FloorDivisions(self.path).visit(tree)
        return tree

    def statements(self, recorder: ast.NodeTransformer | None, locate: bool) -> list[Statement]:
        if not (recorder or locate):
            return self.plain
        if type(recorder) not in self.traced:
            self.traced[type(recorder)] = self.compile(self.traced_body(recorder))
        return self.traced[type(recorder)]

    def traced_body(self, recorder: ast.NodeTransformer | None) -> list[ast.stmt]:
        tree = self.parse()
        if recorder:
            recorder.visit(tree)
        mark_returns(tree.body)
        return tree.body

    def buried_definitions(self, recorder: ast.NodeTransformer | None) -> list[Statement]:
        """Definitions inside top-level blocks, which the set-up may not have got as far as."""
        return self.compile(list(definitions_in(self.traced_body(recorder))))

    def compile(self, body: list[ast.stmt]) -> list[Statement]:
        count_steps(body)
        compiled = []
        for node, guarded in flatten(body, False):
            code = compile(ast.Module([node], []), self.path, "exec", self.flags | TOP_LEVEL_AWAIT, dont_inherit=True)
            constant = isinstance(node, ast.Assign) and isinstance(node.value, (ast.Constant, ast.List, ast.Tuple))
            compiled.append(Statement(code, guarded, constant or isinstance(node, DEFINITIONS + IMPORTS)))
        return compiled

    def survey(self, body: list[ast.stmt], scope: Scope, owner: str | None) -> None:
        """Lists the functions, the other names that they go by, the imports and the `while` loops."""
        for node in body:
            inner_scope, inner_owner = scope, owner
            if isinstance(node, FUNCTIONS):
                self.add_function(node, node.name, node.name, scope, owner, node.args)
                inner_scope, inner_owner = "nested", None
                if owner and names_in_annotations(node, owner):
                    # Python 3.14 puts off annotations unasked, so there a method may name its own class.
                    self.flags = __future__.annotations.compiler_flag
            elif isinstance(node, ast.ClassDef):
                if scope == "module":
                    self.add_function(node, node.name, node.name, scope, None, None)
                inner_scope, inner_owner = "method", node.name
                if not (
                    node.bases or node.decorator_list or "__init__" in (getattr(it, "name", "") for it in node.body)
                ):
                    self.plain_classes.add(node.name)
            elif isinstance(node, ast.While):
                self.loops.append((node.lineno, node.end_lineno or node.lineno))
            elif isinstance(node, ast.Import):
                self.imports.update(alias.name.partition(".")[0] for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                self.imports.add((node.module or "").partition(".")[0])
                for alias in node.names:
                    if node.module == "__future__" and alias.name == "annotations":
                        self.flags = __future__.annotations.compiler_flag
                    elif alias.asname:
                        self.add_function(node, alias.asname, alias.name, "alias", None, None)
            elif scope == "module" and isinstance(node, ast.Assign) and isinstance(node.targets[0], ast.Name):
                name, value = node.targets[0].id, node.value
                if isinstance(value, ast.Lambda):
                    self.add_function(node, name, name, scope, None, value.args)
                elif isinstance(value, (ast.Name, ast.Attribute)):
                    self.add_function(
                        node, name, value.id if isinstance(value, ast.Name) else value.attr, "alias", None, None
                    )
            for block in blocks(node):
                self.survey(block, inner_scope, inner_owner)

    def add_function(
        self, node: ast.stmt, name: str, defined_as: str, scope: Scope, owner: str | None, takes: ast.arguments | None
    ) -> None:
        listed = self.classes if isinstance(node, ast.ClassDef) else self.functions
        if len(listed) == MOST_FUNCTIONS:
            return
        fewest, most = 0, None
        parameters = [each.arg[:100] for each in takes.posonlyargs + takes.args] if takes else []
        is_static = any(getattr(each, "id", "") == "staticmethod" for each in getattr(node, "decorator_list", ()))
        if owner and not is_static:
            del parameters[:1]
        # Where a class has a constructor, that may take the arguments in the method's place.
        if takes and (not owner or owner in self.plain_classes):
            fewest, most = max(len(parameters) - len(takes.defaults), 0), None if takes.vararg else len(parameters)
        listed.append(
            {
                "name": name[:100],
                "defined_as": defined_as[:100],
                "scope": scope,
                "owner": owner,
                "parameters": parameters[:MOST_PARAMETERS],
                "fewest": fewest,
                "most": most,
                "at": {"file": self.path, "line": node.lineno},
            }
        )


def finish(pending: Coroutine[Any, Any, None] | None) -> None:
    """Takes what `eval` gave for a statement. One that awaits has not run yet."""
    if pending is not None:
        from .event_loop import run

        run(pending)


def names_in_annotations(function: ast.FunctionDef | ast.AsyncFunctionDef, name: str) -> bool:
    annotations = [function.returns, *(each.annotation for each in function.args.args)]
    return any(getattr(node, "id", None) == name for each in annotations if each for node in ast.walk(each))


def is_guard(node: ast.If) -> bool:
    test = node.test
    if not isinstance(test, ast.Compare) or not isinstance(test.ops[0], ast.Eq):
        return False
    sides = {getattr(side, "id", None) or getattr(side, "value", None) for side in (test.left, *test.comparators)}
    return sides == {"__name__", "__main__"} and not node.orelse


def flatten(body: list[ast.stmt], guarded: bool) -> Iterator[tuple[ast.stmt, bool]]:
    """Splits as finely as possible, so that one failure takes little else with it."""
    for node in body:
        if isinstance(node, ast.If) and is_guard(node):
            yield from flatten(node.body, True)
        elif isinstance(node, ast.Import):
            yield from ((ast.copy_location(ast.Import([alias]), node), guarded) for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and len(node.names) > 1:
            parts = (ast.ImportFrom(node.module, [alias], node.level) for alias in node.names)
            yield from ((ast.copy_location(part, node), guarded) for part in parts)
        else:
            yield node, guarded


def definitions_in(body: list[ast.stmt]) -> Iterator[ast.stmt]:
    for node in body:
        if isinstance(node, DEFINITIONS):
            yield node
        else:
            for block in blocks(node):
                yield from definitions_in(block)
