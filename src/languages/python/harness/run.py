"""One run: a fresh namespace, the student's top-level code, then the calls asked for."""

from __future__ import annotations

import _thread
import builtins
import contextlib
import gc
import os
import sys
from opcode import opmap
from types import CodeType, GeneratorType, ModuleType
from typing import TYPE_CHECKING, Any

from . import environment
from .calling import argument, call_every_method, call_method
from .console import Screen
from .endings import describe, exit_code_of
from .imports import Importer, package_of
from .keyboard import Keyboard
from .locate import Locator
from .rewrite import RecordSquares
from .source import Source, finish
from .staff import Driver, Staff, staff_line
from .steps import Meter, Stop
from .values import encode, large_variables
from .watch import Watcher

if TYPE_CHECKING:
    from ast import NodeTransformer

    from .lost import LostNames
    from .maze_file import MazeFile
    from .protocol import Function, Json, Line, Observation, Opening, Request, Termination, TestResult
    from .python_2 import Meaning
    from .squares import Recorder
    from .typed import Typed
    from .work import Searches

# Twice Python's usual limit, since a watched function takes two frames a call.
RECURSION_LIMIT = 2100
MOST_TROUBLES = 10


class Program:
    """The submission's files, and what every run of them starts from."""

    def __init__(self, opening: Opening, floors: bool = False) -> None:
        self.opening, self.staff = opening, Staff(opening["staff"])
        self.sources = {}
        self.python_2_files: set[str] = set()
        for path in opening["sources"]:
            with open(path, encoding="utf-8", errors="replace") as file:
                self.sources[path] = Source(path, self.translated(path, file.read()), floors)
        self.imports = {name for source in self.sources.values() for name in source.imports}
        self.has_faults = any(source.faults for source in self.sources.values())
        self.recording = RecordSquares()
        self.folder = os.getcwd()
        self.builtins = dict(vars(builtins))
        self.search_path, self.finders = list(sys.path), list(sys.meta_path)

    def translated(self, path: str, text: str) -> str:
        if self.opening["reads_python_2"]:
            from .python_2 import translate

            modules = {os.path.basename(each)[: -len(".py")] for each in self.opening["sources"]}
            text, is_python_2 = translate(text, modules, path in self.python_2_files)
            if is_python_2:
                self.python_2_files.add(path)
        return text

    def restore(self) -> None:
        vars(builtins).update(self.builtins)
        sys.path[:], sys.meta_path[:] = self.search_path, self.finders
        sys.setrecursionlimit(RECURSION_LIMIT)
        os.chdir(self.folder)


class Run:
    def __init__(self, program: Program, request: Request) -> None:
        self.program, self.request = program, request
        environment.begin(request, program.imports)
        self.maze_file: MazeFile | None = None
        if request["maze_file"]:
            from . import maze_file

            self.maze_file = maze_file.MazeFile(request["maze_name"], request["maze_file"])
        self.meter = Meter(request, program.sources)
        self.locator = Locator(program.sources, request)
        self.screen = Screen(self.meter, self.locator.writing if request["locate"] else None)
        self.recorder: Recorder | None = None
        if request["record"]:
            from . import squares

            self.recorder = squares.Recorder(request["rows"], request["cols"], self.meter.cut_short)
        self.rewriter: NodeTransformer | None = program.recording if self.recorder else None
        self.searches: Searches | None = None
        if request["measure"]:
            from . import work

            self.rewriter, self.searches = work.CountSearches(), work.Searches()
        forget_squares = self.recorder.clear if self.recorder else lambda: None
        self.watcher = Watcher(request, forget_squares)
        self.importer = Importer(program.sources, program.staff, request["file"], self.meter, self.load)
        self.driver = (
            Driver(program.staff, request["driver"], self.meter, forget_squares) if request["driver"] else None
        )
        self.lost_names: LostNames | None = None
        self.troubles: list[Termination] = []
        self.values: list[Json] = []
        self.arguments: list[Json] = []
        self.refused = False
        self.returned_at: Line | None = None
        launch, leave = request["launch"], environment.leave
        keyboard: Keyboard | Typed
        if launch:
            from . import typed

            keyboard = typed.Typed(launch["input"])
        else:
            keyboard = Keyboard(self.screen, request)
        vars(sys).update(stdin=keyboard, argv=[request["file"], *(launch["arguments"] if launch else request["argv"])])
        vars(builtins).update(input=keyboard.input, quit=leave, exit=leave, _mg_watch=self.watcher.hook)
        sys.meta_path.insert(0, self.importer)
        if program.python_2_files:
            from .python_2 import order_objects

            order_objects(program.sources)
        self.meaning: Meaning | None = None
        if request["dialect"]:
            from . import python_2

            self.meaning = python_2.Meaning()

    def observe(self) -> Observation:
        main = sys.modules["__main__"] = ModuleType("__main__")
        ending: Termination = {"kind": "returned"}
        staff_at = None
        exit_code: int | None = 0
        tests: list[TestResult] = []
        try:
            with self.meter:
                if self.request["suite"]:
                    from .suite import run_tests

                    tests = run_tests(self, self.request["suite"])
                else:
                    self.load(self.program.sources[self.request["file"]], main)
                    self.put_stand_in(main)
                    self.make_calls(main)
                    self.wait_for_threads()
        except BaseException as error:
            if isinstance(error, SystemExit) and isinstance(error.code, str) and self.request["launch"]:
                # Python itself prints this as the program ends.
                with contextlib.suppress(BaseException):
                    print(error.code, file=sys.stderr)
            self.screen.listening = False
            ending, staff_at = self.explain(error), staff_line(error, self.program.sources)
            exit_code = exit_code_of(error)
        if self.meaning:
            self.meaning.end()
        if self.watcher.spying and not self.watcher.failed:
            self.returned_at = self.locator.returned_at
        if self.maze_file:
            self.maze_file.close()
        self.program.restore()
        if {"kind": "memory"} in (ending, *self.troubles):
            # What it left in its globals would starve this reply, and the next run.
            for module in self.modules(main):
                vars(module).clear()
            gc.collect()
        self.importer.forget()
        seen: Observation = {"ending": ending, "output": self.screen.text(), "values": self.values}
        seen["deepest"], seen["advanced_at"] = self.watcher.deepest, self.meter.advanced_at
        seen["exit_code"], seen["threads"] = exit_code, _thread._count()
        if tests:
            seen["tests"] = tests
        if self.searches:
            seen["measured"] = self.searches.with_steps(self.meter.exact_steps())
        if self.arguments:
            seen["arguments"] = self.arguments
        if self.troubles:
            seen["troubles"], seen["refused"] = self.troubles[:MOST_TROUBLES], self.refused
        if self.watcher.spying:
            seen["calls"], seen["variables"] = list(self.watcher.last_calls.values()), large_variables(vars(main))
        if self.recorder:
            seen["touches"], seen["sites"] = self.recorder.listed(), self.recorder.sites
        if self.driver:
            seen["visits"], seen["own_maze"] = self.driver.visits, self.driver.own_maze
        if staff_at:
            seen["staff_at"] = staff_at
        if self.meaning:
            seen["divided_at"] = self.meaning.divided_at
        if self.request["locate"]:
            seen["returned_at"], seen["printed"] = self.returned_at, list(self.locator.printed)
        # It refers back to this run, which can now be freed at once for the next to reuse its memory.
        del self.importer
        return seen

    def lost(self) -> LostNames:
        from .lost import LostNames

        self.lost_names = self.lost_names or LostNames(self.program.sources)
        return self.lost_names

    def explain(self, error: BaseException) -> Termination:
        ending = describe(error, self.program.sources)
        if ending["kind"] == "missing":
            return self.lost().causes.get(error.args[1], ending)
        # A sound program misses names too, once its own run has been cut short, and should not wait on this.
        is_in_doubt = self.lost_names or self.program.has_faults or not self.program.imports <= {"", *sys.modules}
        is_about_a_name = isinstance(error, (NameError, AttributeError, ImportError))
        return self.lost().explain(ending) if is_in_doubt and is_about_a_name else ending

    def load(self, source: Source, module: ModuleType) -> None:
        """Runs top-level statements one by one, going on past those that fail where that is fair."""
        module.__file__ = source.path
        # As `python -m` would, so that relative imports work.
        module.__package__ = module.__package__ or package_of(source.path)
        prelude = self.program.opening["prelude"]
        if prelude:
            self.program.staff.execute({"name": "prelude", "text": prelude, "replaces": True}, module)
        # A driver imports the student's code, so a demonstration under a guard is not part of its set-up.
        is_main = module.__name__ == "__main__" and not self.driver
        only_inert = self.request["load"] == "definitions"
        # What the program's own run would have set. That a later line misses one of these says nothing.
        unset: set[str] = set()
        for index, statement in enumerate(source.statements(self.rewriter, self.request["locate"])):
            if (statement.guarded and not is_main) or (only_inert and not statement.inert):
                continue
            is_after_its_run = self.watcher.was_barred and index > source.last_use
            if is_after_its_run and not statement.inert and not assigns(statement.code):
                continue
            shadowed = tools_named(statement.code.co_names, module) if is_after_its_run else {}
            try:
                finish(eval(statement.code, vars(module)))
                for name, tool in shadowed.items():
                    if is_data(vars(module).get(name)):
                        vars(module)[name] = tool
            except BaseException as error:
                is_barred = isinstance(error, Stop) and error.args[0] == "barred"
                if is_barred or (isinstance(error, NameError) and getattr(error, "name", None) in unset):
                    unset.update(statement.code.co_names)
                    if is_barred:
                        self.meter.restart()
                    continue
                trouble = self.explain(error)
                is_import = isinstance(error, ImportError)
                is_outside = is_import or isinstance(error, (OSError, EOFError))
                if not (self.watcher.barred or is_outside) or (self.request["launch"] and not is_import):
                    raise
                if statement.inert or trouble["kind"] == "unreadable" or trouble.get("cause") in ("import", "refused"):
                    self.lost().note(error, trouble, statement.code)
                if trouble["kind"] in ("cpu", "slow"):
                    raise Stop("slow_setup") from None
                if isinstance(error, Stop):
                    self.meter.restart()
                elif not self.watcher.was_barred:
                    self.refused |= trouble["kind"] in ("exited", "unanswered") or trouble.get("cause") == "deliberate"
                if trouble not in self.troubles:
                    self.troubles.append(trouble)

    def modules(self, main: ModuleType) -> list[ModuleType]:
        return [main] + [sys.modules[helper] for helper in self.importer.helpers if helper in sys.modules]

    def put_stand_in(self, main: ModuleType) -> None:
        stand_in = self.request["stand_in"]
        if stand_in:
            for module in self.modules(main):
                exec(stand_in, vars(module))

    def make_calls(self, main: ModuleType) -> None:
        value = None
        if self.maze_file and self.request["calls"]:
            # The program's set-up may have saved a maze of its own there.
            self.maze_file.write()
        for call in self.request["calls"]:
            self.watcher.barred = False
            arguments = [argument(given, value) for given in call["arguments"]]
            self.meter.restart()
            self.clear_screen()
            self.returned_at = self.locator.returned_at = None
            if self.recorder:
                self.recorder.clear()
            if self.searches:
                self.searches.items.clear()
            try:
                value = self.invoke(main, call["function"], arguments)
                if isinstance(value, GeneratorType):
                    value = list(value)
                self.returned_at = self.locator.returned_at
            finally:
                if call["keep_arguments"]:
                    self.arguments = [encode(each) for each in arguments]
            self.values.append(encode(value))

    def clear_screen(self) -> None:
        self.screen.attach()
        self.screen.clear()
        self.locator.printed.clear()

    def invoke(self, main: ModuleType, function: Function, arguments: list[Any]) -> Any:
        name = function["owner"] or function["name"]
        homes = [home for home in self.modules(main) if getattr(home, "__file__", None) == function["at"]["file"]]
        found = next((vars(home)[name] for home in homes if callable(vars(home).get(name))), None)
        found = found or (None if function["owner"] else self.watcher.defined.get(function["defined_as"]))
        home = homes[0] if homes else ModuleType("helper")
        if found is None:
            source = self.program.sources[function["at"]["file"]]
            if not homes:
                self.watcher.barred = True
                self.load(source, home)
                self.watcher.barred = False
                self.clear_screen()
            for statement in source.buried_definitions(self.rewriter):
                if statement.code.co_names[-1] not in vars(home):
                    with contextlib.suppress(Exception):
                        exec(statement.code, vars(home))
            found = vars(home).get(name)
        if not callable(found):
            raise Stop("missing", name)

        def called(*given: Any) -> Any:
            if function["scope"] == "class":
                return call_every_method(found(*given))
            return call_method(found, function["name"], list(given)) if function["owner"] else found(*given)

        return self.driver.drive(called, home, arguments) if self.driver else called(*arguments)

    def wait_for_threads(self) -> None:
        threading = sys.modules.get("threading")
        for thread in threading.enumerate() if threading else ():
            if threading and thread is not threading.current_thread() and not thread.daemon:
                thread.join()


def assigns(code: CodeType) -> bool:
    """After a program's run, a statement that sets no name only tidies up, as by closing a file."""
    return any(
        opmap[name] in code.co_code[::2] for name in ("STORE_NAME", "STORE_GLOBAL", "STORE_SUBSCR", "STORE_ATTR")
    )


def tools_named(names: tuple[str, ...], module: ModuleType) -> dict[str, object]:
    """The functions and modules behind these names, which a program may reuse for data once its run is over."""
    found = {name: vars(module).get(name, vars(builtins).get(name)) for name in names}
    return {name: tool for name, tool in found.items() if callable(tool) or isinstance(tool, ModuleType)}


def is_data(value: object) -> bool:
    return isinstance(value, (int, float, str, list, tuple, dict, set))
