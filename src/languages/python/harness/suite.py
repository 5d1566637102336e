"""Runs a course's own pytest or unittest tests on the student's modules, each test with steps of its own."""

from __future__ import annotations

import ast
import os
import sys
from importlib import import_module
from importlib.util import find_spec
from types import ModuleType
from typing import TYPE_CHECKING, Any, Callable, Iterator

from .endings import frames_of, message_of
from .steps import Stop

if TYPE_CHECKING:
    from typing import Protocol

    from .imports import Importer
    from .protocol import Suite, Termination, TestResult
    from .steps import Meter

    class Run(Protocol):
        """What a suite needs of the run that it is part of."""

        meter: Meter
        importer: Importer

        def clear_screen(self) -> None: ...
        def explain(self, error: BaseException) -> Termination: ...


FOLDER = ".mazegrade-suite"
MOST_FRAMES = 40
# A run has a limit on its time as a whole, so after about two seconds the other tests wait for the next.
ALARMS_IN_ONE_RUN = 8
PYTEST_OPTIONS = "-q --tb=no --capture=sys --noconftest -p no:cacheprovider -p no:faulthandler -p no:logging"


class Results:
    def __init__(self, run: Run, suite: Suite) -> None:
        self.run, self.suite = run, suite
        self.all: list[TestResult] = []
        self.alarms = 0

    def begin(self, name: str) -> bool:
        """Gives False if the test should wait for another run."""
        self.alarms += self.run.meter.alarms
        if self.all and self.alarms >= ALARMS_IN_ONE_RUN:
            return False
        self.run.meter.restart()
        self.run.meter.alarms = 0
        self.run.clear_screen()
        self.all.append({"name": name})
        return True

    def fail(self, error: BaseException) -> None:
        """A test is told only of its first failure."""
        result = self.all[-1]
        if "failure" in result:
            return
        kind, message = type(error).__name__, message_of(error)
        is_assertion = isinstance(error, AssertionError) or kind == "Failed"
        result["failure"] = message if message and is_assertion else f"{kind}: {message}".rstrip(": ")
        frames = [(code.co_filename, line) for code, line in frames_of(error)]
        own = [frame for frame in frames if frame[0] in self.run.importer.sources or FOLDER in frame[0]]
        result["frames"] = [{"file": file.rpartition(FOLDER)[2].lstrip("/\\"), "line": line} for file, line in own]
        result["frames"] = result["frames"][::-1][:MOST_FRAMES]
        if isinstance(error, (Stop, SystemExit, MemoryError)):
            result["ending"] = self.run.explain(error)
        self.run.meter.restart()

    def fail_all(self, error: BaseException) -> None:
        """The suite could not even be imported."""
        for name in self.suite["tests"] or [self.suite["file"]["name"]]:
            self.all.append({"name": name})
            self.fail(error)


def run_tests(run: Run, suite: Suite) -> list[TestResult]:
    # A student's own pytest.py or unittest.py must not be taken for the framework.
    sys.meta_path.remove(run.importer)
    framework = import_module(suite["framework"])
    sys.meta_path.insert(0, run.importer)
    path = os.path.join(os.getcwd(), FOLDER, suite["file"]["name"])
    results = Results(run, suite)
    try:
        import_students_modules(run, ast.parse(suite["file"]["text"], path))
        (with_pytest if suite["framework"] == "pytest" else with_unittest)(framework, path, results)
    except BaseException as error:
        results.fail_all(error)
    return results.all


def import_students_modules(run: Run, tree: ast.Module) -> None:
    """A module that nothing provides is the file handed in. A name that it lacks fails only where it is used."""
    for node in tree.body:
        if isinstance(node, ast.Import):
            modules, names = [alias.name for alias in node.names], []
        elif isinstance(node, ast.ImportFrom) and node.module:
            modules, names = [node.module], [alias.name for alias in node.names if alias.name != "*"]
        else:
            continue
        for name in (name for name in modules if "." not in name):
            if name not in sys.modules and not find_spec(name) and run.importer.entry in run.importer.sources:
                run.importer.aliases.append(name)
            module = import_module(name)
            if name in run.importer.helpers and not hasattr(module, "__path__"):
                vars(module).update({each: missing(run, each) for each in names if not hasattr(module, each)})


def missing(run: Run, name: str) -> Callable[..., None]:
    faults = [fault for source in run.importer.sources.values() for fault in source.faults if name in fault["loses"]]
    why = f", as Python cannot read line {faults[0]['at']['line']}" if faults else ""

    def fail(*_: object, **__: object) -> None:
        raise NameError(f"the code does not define {name}{why}")

    return fail


def with_pytest(pytest: Any, path: str, results: Results) -> None:
    wanted = results.suite["tests"]

    class Plugin:
        def pytest_exception_interact(self, call: Any, report: Any) -> None:
            if report.when == "collect":
                error = call.excinfo.value
                results.fail_all(error.__cause__ or error)

        def pytest_collection_modifyitems(self, items: list[Any]) -> None:
            named = {item.nodeid.partition("::")[2]: item for item in items}
            if not wanted:
                results.all += [{"name": name} for name in named]
            items[:] = [named[name] for name in wanted if name in named]

        def pytest_runtest_protocol(self, item: Any) -> bool | None:
            return None if results.begin(item.nodeid.partition("::")[2]) else True

        @pytest.hookimpl(hookwrapper=True)  # type: ignore[untyped-decorator]
        def pytest_runtest_makereport(self, call: Any) -> Iterator[None]:
            outcome: Any = yield
            report = outcome.get_result()
            if report.skipped:
                results.all[-1]["was_skipped"] = True
            elif report.failed:
                results.fail(call.excinfo.value if call.excinfo else AssertionError(str(report.longrepr)))

    os.mkdir(FOLDER)
    settings = os.path.join(os.path.dirname(path), "pytest.ini")
    for name, text in ((path, results.suite["file"]["text"]), (settings, "[pytest]\n")):
        with open(name, "w", encoding="utf-8") as file:
            file.write(text)
    os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
    temporary = os.path.join(os.path.dirname(path), "tmp")
    pytest.main(
        [*PYTEST_OPTIONS.split(), "--import-mode=importlib", "--basetemp", temporary, "-c", settings, path], [Plugin()]
    )


def with_unittest(unittest: Any, path: str, results: Results) -> None:
    class Listener(unittest.TestResult):  # type: ignore[misc]
        def addError(self, _: object, error: Any) -> None:
            results.fail(error[1])

        addFailure = addError

        def addSubTest(self, test: object, _: object, error: Any) -> None:
            if error:
                self.addError(test, error)

        def addSkip(self, *_: object) -> None:
            results.all[-1]["was_skipped"] = True

    def each_test(suite: Any) -> Iterator[Any]:
        for test in suite:
            yield from each_test(test) if isinstance(test, unittest.TestSuite) else [test]

    module = ModuleType(os.path.basename(path)[: -len(".py")])
    module.__file__, sys.modules[module.__name__] = path, module
    exec(compile(results.suite["file"]["text"], path, "exec", dont_inherit=True), vars(module))
    tests = {test.id().partition(".")[2]: test for test in each_test(unittest.TestLoader().loadTestsFromModule(module))}
    if not results.suite["tests"]:
        results.all += [{"name": name} for name in tests]
    for name in results.suite["tests"]:
        if name in tests and results.begin(name):
            try:
                unittest.TestSuite([tests[name]]).run(Listener())
            except BaseException as error:
                results.fail(error)
