"""Times `mazegrade grade` and `check` beside gradescope-utils and pytest, and on large classes.

Usage: python benches/grading.py target/wheel/mazegrade [correct] [mixed] [scale] [check] [search]

Every tool runs on the interpreter that runs this script, with one worker for each core. Exits 1 if a target is missed.
"""

from __future__ import annotations

import json
import os
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
import venv
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Callable, NamedTuple

ROOT = Path(__file__).resolve().parent.parent
PEERS = ROOT / "benches" / "peers"
COHORT = ROOT / "tests" / "samples" / "cohort"
PACKAGES = ["gradescope-utils==0.5.0", "pytest>=8"]
# The correct samples to which the peers also give full marks.
CORRECT = ["ok_handout_method", "ok_handout_denominator", "ok_recursive", "ok_strict_minimum", "ok_unguarded"]
CORRECT_CLASS = 300
SEARCH_CLASS = 300
ROUNDS = 5
# A round's ratio varies widely, and the median lies close to this target.
CORRECT_ROUNDS = 15
CHECKS = 21
SEARCH = "def traverseMaze(maze):\n"
HOARD = "    kept = []\n    while True:\n        kept.append([0] * 100_000)\n"
WORKERS = len(os.sched_getaffinity(0))


class Cost(NamedTuple):
    wall: float
    cpu: float
    # Of the largest single process.
    megabytes: float


def measure(command: list[object], environment: dict[str, str] | None = None, codes: tuple[int, ...] = (0,)) -> Cost:
    words, quiet = [str(word) for word in command], subprocess.DEVNULL
    start = time.perf_counter()
    with subprocess.Popen(words, env=environment, stdin=quiet, stdout=quiet, stderr=subprocess.PIPE) as process:
        complaints = process.stderr.read() if process.stderr else b""
        _, status, usage = os.wait4(process.pid, 0)
    if not os.WIFEXITED(status) or os.WEXITSTATUS(status) not in codes:
        raise SystemExit(f"{words[:2]} failed: {complaints.decode(errors='replace')}")
    return Cost(time.perf_counter() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024 / 1e6)


def median(costs: list[Cost]) -> Cost:
    return sorted(costs)[len(costs) // 2]


def table(*rows: list[str]) -> None:
    lines = [rows[0], ["---"] * len(rows[0]), *rows[1:]]
    print("".join(f"| {' | '.join(line)} |\n" for line in lines), flush=True)


class Bench:
    """Works in the current folder."""

    def __init__(self, binary: Path) -> None:
        self.binary = binary
        self.missed: list[str] = []
        self.folders = 0
        venv.create("venv", with_pip=True, symlinks=True)
        self.python = Path("venv/bin/python").absolute()
        pip = [str(self.python), "-m", "pip", "--quiet", "--disable-pip-version-check"]
        subprocess.check_call([*pip, "install", *PACKAGES])
        # Its start-up hook would slow the peers down.
        subprocess.check_call([*pip, "uninstall", "--yes", "setuptools"], stderr=subprocess.DEVNULL)
        shutil.copytree(PEERS, "peers")
        self.environment = {**os.environ, "CASES": "cases.json", "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
        self.environment.pop("PYTHONDONTWRITEBYTECODE", None)
        self.write_cases()

    def write_cases(self) -> None:
        """Gives the peers the very mazes that mazegrade marks on."""
        measure([self.binary, "fixtures", "--out", "mazes"])

        def texts(part: str, suffix: str) -> list[str]:
            mazes = sorted(Path("mazes").glob(f"{part}*[0-9].txt"))
            return [path.with_suffix(suffix).read_text(encoding="utf-8") for path in mazes]

        rubric = (ROOT / "rubrics" / "prg469" / "rubric.toml").read_text(encoding="utf-8")
        sizes = re.findall(r"size = \[(\d+), (\d+)\]", rubric.split("[parts.generate]")[1].split("[parts.")[0])
        searches = zip(texts("C", ".txt"), texts("C", ".expected.txt"))
        cases = {
            "generate": [{"rows": int(rows), "cols": int(cols)} for rows, cols in sizes],
            "matrix": [{"maze": maze} for maze in texts("B", ".txt")],
            "traverse": [{"maze": maze, "report": report} for maze, report in searches],
        }
        if not all(cases.values()):
            raise SystemExit("a part has no cases for the peers")
        Path("cases.json").write_text(json.dumps(cases), encoding="utf-8")

    def new_folder(self) -> Path:
        self.folders += 1
        Path(str(self.folders)).mkdir()
        return Path(str(self.folders))

    def class_of(self, samples: list[Path], size: int) -> Path:
        """No two files are alike."""
        folder = self.new_folder()
        for number in range(size):
            source = samples[number % len(samples)].read_bytes()
            (folder / f"student{number:05}.py").write_bytes(source + b"\n# %d\n" % number)
        return folder

    def require(self, met: bool, target: str) -> None:
        self.missed += [] if met else [target]

    def mazegrade(self, folder: Path, all_correct: bool, out: Path | None = None, rubric: str = "prg469") -> Cost:
        out = out or self.new_folder()
        flags = ["--rubric", rubric, "--out", out, "--python", self.python, "--jobs", WORKERS]
        cost = measure([self.binary, "grade", folder, *flags])
        rows = (out / "grades.csv").read_text(encoding="utf-8").splitlines()[1:]
        if all_correct and any(row.split(",")[2] != "100" for row in rows):
            raise SystemExit("mazegrade took marks from a correct submission")
        return cost

    def peer(self, folder: Path, command: Callable[[Path], list[object]], codes: tuple[int, ...]) -> Cost:
        def grade(file: Path) -> Cost:
            return measure(command(file), {**self.environment, "SUBMISSION": str(file)}, codes)

        start = time.perf_counter()
        with ThreadPoolExecutor(WORKERS) as pool:
            costs = list(pool.map(grade, sorted(folder.iterdir())))
        return Cost(time.perf_counter() - start, sum(cost.cpu for cost in costs), max(cost[2] for cost in costs))

    def gradescope(self, folder: Path, all_correct: bool) -> Cost:
        out = self.new_folder()
        cost = self.peer(folder, lambda file: [self.python, "peers/with_gradescope.py", out / file.stem], (0,))
        tests = (test for path in out.iterdir() for test in json.loads(path.read_bytes())["tests"])
        if all_correct and any(test["score"] != test["max_score"] for test in tests):
            raise SystemExit("gradescope-utils took marks from a correct submission")
        return cost

    def pytest(self, folder: Path, all_correct: bool) -> Cost:
        out = self.new_folder()
        command = [self.python, "-m", "pytest", "-q", "--tb=line", "-p", "no:cacheprovider", "peers/with_pytest.py"]
        codes = (0,) if all_correct else (0, 1)
        return self.peer(folder, lambda file: [*command, f"--junitxml={out / file.stem}"], codes)

    def compare(self, title: str, folder: Path, all_correct: bool, least: float) -> None:
        """The closest take turns, so that a change in the machine's pace falls on both."""
        turns = range(CORRECT_ROUNDS if all_correct else ROUNDS)
        rounds = [
            (
                self.mazegrade(folder, all_correct, rubric="peers/same_mazes.toml"),
                self.gradescope(folder, all_correct),
                self.mazegrade(folder, all_correct),
            )
            for _ in turns
        ]
        ours, theirs, with_defaults = (median(list(costs)) for costs in zip(*rounds))
        size = len(list(folder.iterdir()))
        rows = [
            [name, f"{wall:.2f} s", f"{1000 * cpu / size:.1f} ms", f"{megabytes:.0f} MB", f"{wall / ours.wall:.1f}"]
            for name, (wall, cpu, megabytes) in {
                "mazegrade, on the same mazes": ours,
                "mazegrade, with its challenge mazes": with_defaults,
                "gradescope-utils": theirs,
                "pytest": self.pytest(folder, all_correct),
            }.items()
        ]
        table([f"{size} {title}", "wall time", "CPU a submission", "largest process", "times as long"], *rows)
        print("gradescope-utils, round by round:", ", ".join(f"{b.wall / a.wall:.1f}" for a, b, _ in rounds), "\n")
        self.require(theirs.wall > with_defaults.wall, f"faster than gradescope-utils with the defaults, on {title}")
        self.require(theirs.wall >= least * ours.wall, f"{least} times gradescope-utils on {title}")

    def correct(self) -> None:
        folder = self.class_of([COHORT / f"{name}.py" for name in CORRECT], CORRECT_CLASS)
        self.compare("correct submissions", folder, True, 2.3)
        floor = subprocess.check_output([self.python, "peers/floor.py", *folder.iterdir()], env=self.environment)
        print(f"The floor, the students' code with no grader: {1000 * float(floor):.1f} ms a submission\n")

    def mixed(self) -> None:
        samples = sorted(COHORT.glob("*.py"))
        self.compare("mixed submissions", self.class_of(samples, len(samples)), False, 20)

    def scale(self) -> None:
        samples = sorted(COHORT.glob("*.py"))
        thousand, out = self.class_of(samples, 1_000), self.new_folder()
        small = self.mazegrade(thousand, False, out)
        shutil.copy(COHORT / f"{CORRECT[0]}.py", thousand / "student00000.py")
        again = self.mazegrade(thousand, False, out)
        large = self.mazegrade(self.class_of(samples, 10_000), False)
        # Timed on both sides of the long run, since the machine's pace drifts.
        small = Cost(*map(statistics.mean, zip(small, self.mazegrade(thousand, False))))
        runs = {"1,000": small, "1,000 again, one changed": again, "10,000": large}
        rows = [
            [name, f"{wall:.2f} s", f"{cpu:.1f} s", f"{megabytes:.0f} MB", f"{wall / small.wall:.3f}"]
            for name, (wall, cpu, megabytes) in runs.items()
        ]
        table(["mixed submissions", "wall time", "CPU time", "largest process", "times as long"], *rows)
        self.require(large.wall <= 11 * small.wall, "10,000 within 11 times 1,000")
        self.require(large.megabytes < 500, "under 500 MB")
        self.require(again.wall < small.wall / 10, "a regrade in a tenth of the time")

    def search(self) -> None:
        """Each labelled sample and each wrong solution in turn, so that more than half lose marks."""
        assignment, samples = ROOT / "rubrics" / "search-problem", ROOT / "tests" / "samples" / "search-problem"
        programs = [*sorted(samples.glob("*.py")), *sorted(assignment.glob("wrong/*.py"))]
        folder = self.class_of(programs, SEARCH_CLASS)
        for file in list(folder.iterdir()):
            home = folder / file.stem
            home.mkdir()
            for name in ("util.py", "game.py", "model.py"):
                shutil.copy(assignment / name, home)
            file.rename(home / "search.py")
        cost = median([self.mazegrade(folder, False, rubric="search-problem") for _ in range(ROUNDS)])
        row = [str(SEARCH_CLASS), f"{cost.wall:.2f} s", f"{cost.cpu:.1f} s", f"{cost.megabytes:.0f} MB"]
        table(["search problems", "wall time", "CPU time", "largest process"], row)
        self.require(cost.wall < 30, "300 search problems in 30 s")

    def check(self) -> None:
        correct = COHORT / f"{CORRECT[0]}.py"
        hoarder = Path("hoarder.py")
        hoarder.write_text(correct.read_text(encoding="utf-8").replace(SEARCH, SEARCH + HOARD), encoding="utf-8")
        files = {
            "correct": correct,
            "an endless loop": COHORT / "partial_loops_at_dead_end.py",
            "fills its memory": hoarder,
        }
        costs: dict[str, list[Cost]] = {name: [] for name in files}
        for _ in range(CHECKS):
            for name, file in files.items():
                code = int(file != correct)
                costs[name].append(measure([self.binary, "check", file, "--python", self.python], codes=(code,)))
        rows = []
        for name, each in costs.items():
            wall, cpu = sorted(cost.wall for cost in each), sorted(cost.cpu for cost in each)
            figures = (wall[CHECKS // 2], wall[0], wall[-1], cpu[CHECKS // 2], cpu[-1])
            rows.append([name, *(f"{1000 * seconds:.0f} ms" for seconds in figures)])
        table(["`check` on a file, from start to exit", "median", "least", "most", "median CPU", "most CPU"], *rows)
        self.require(median(costs["correct"]).wall < 0.25, "`check` in 0.25 s")
        self.require(max(costs["an endless loop"]).wall < 0.5, "an endless loop in 0.5 s, every time")


def main(binary: Path, chosen: list[str]) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        bench = Bench(binary)
        print(f"Python {sys.version.split()[0]}, {WORKERS} workers\n")
        for name in chosen:
            getattr(bench, name)()
    if bench.missed:
        raise SystemExit("Missed: " + "; ".join(bench.missed))


if __name__ == "__main__":
    SECTIONS = ["correct", "mixed", "scale", "check", "search"]
    if len(sys.argv) < 2 or not set(sys.argv[2:]) <= set(SECTIONS):
        raise SystemExit(__doc__)
    main(Path(sys.argv[1]).resolve(), sys.argv[2:] or SECTIONS)
