"""Measures how many one-line slips `--fixes` finds, where, and how quickly.

Usage: python benches/fixes.py target/release/mazegrade [--mutants N] [--seed N] [--jobs N] [--list]
       python benches/fixes.py target/release/mazegrade --classes [RUBRIC=FOLDER ...]

The first mutates the correct samples, and exits 1 if a target is missed. The second prints the fixes for whole
classes, by default those in tests/samples. Needs Python 3.9 or later.
"""

from __future__ import annotations

import argparse
import json
import os
import random
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
import warnings
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, NamedTuple

from mutants import Mutant, Mutator, is_as_meant

SAMPLES = Path(__file__).resolve().parent.parent / "tests" / "samples"
CLASSES = {
    "cohort": "prg469", "prg469": "prg469", "prg469-habits": "prg469", "recursive": "recursive",
    "recursive-habits": "recursive", "shortest-path": "shortest-path", "search-problem": "search-problem",
    "marked-grid": "marked-grid", "wall-bits": "wall-bits",
}  # fmt: skip
LEAST_FIXED, LEAST_ON_THE_LINE, MOST_SECONDS = 0.9, 0.8, 2.0
MOST_TRIES = 12


class Checked(NamedTuple):
    graded: dict[str, Any]
    wall: float
    cpu: float


class Program(NamedTuple):
    rubric: str
    path: Path


class Outcome(NamedTuple):
    program: Program
    file: str
    mutant: Mutant
    checked: Checked

    @property
    def fix(self) -> dict[str, Any] | None:
        fix: dict[str, Any] | None = self.checked.graded.get("fix")
        return fix

    @property
    def is_on_the_line(self) -> bool:
        return bool(self.fix and self.fix["line"] == self.mutant.line and self.fix["file"].endswith(self.file))


def check(binary: Path, rubric: str, work: Path) -> Checked:
    """The whole command is timed: starting, marking, the search and the proof."""
    with tempfile.TemporaryDirectory() as folder:
        showing = Path(folder, "rubric.toml")
        showing.write_text(f'format = 1\nextends = "{rubric}"\n[fixes]\nshow_edit = true\n', encoding="utf-8")
        command = [binary, "check", work, "--rubric", showing, "--python", sys.executable, "--fixes", "--format=json"]
        start = time.perf_counter()
        with subprocess.Popen([str(word) for word in command], stdout=subprocess.PIPE) as process:
            printed = process.stdout.read() if process.stdout else b""
            _, status, usage = os.wait4(process.pid, 0)
    if os.waitstatus_to_exitcode(status) not in (0, 1):
        raise SystemExit(f"{work} could not be checked")
    return Checked(json.loads(printed)["submissions"][0], time.perf_counter() - start, usage.ru_utime + usage.ru_stime)


def sources(path: Path) -> list[Path]:
    return sorted(path.rglob("*.py")) if path.is_dir() else [path] * (path.suffix == ".py")


def correct_programs(binary: Path) -> list[Program]:
    found = []
    for folder, rubric in CLASSES.items():
        for path in sorted((SAMPLES / folder).glob("ok_*")):
            graded = check(binary, rubric, path).graded if sources(path) else None
            if graded and graded["score"] == graded["max"]:
                if "fix" in graded:
                    raise SystemExit(f"{path} is correct, and got a fix")
                found.append(Program(rubric, path))
    return found


def mutants_of(program: Program) -> dict[str, list[tuple[Path, Mutant]]]:
    by_kind = defaultdict(list)
    for file in sources(program.path):
        try:
            mutator = Mutator(file.read_text(encoding="utf-8-sig"))
        except (SyntaxError, ValueError):
            continue
        for mutant in mutator.all():
            by_kind[mutant.kind].append((file, mutant))
    return by_kind


def one_failing(binary: Path, program: Program, seed: str) -> Outcome | None:
    """Draws a kind of slip and then a place for it, until the program loses marks."""
    chance, by_kind = random.Random(seed), mutants_of(program)
    for _ in range(MOST_TRIES * bool(by_kind)):
        drawn = by_kind[chance.choice(sorted(by_kind))]
        chance.shuffle(drawn)
        file, mutant = next(((file, it) for file, it in drawn if is_as_meant(it)), (None, None))
        if not (file and mutant):
            continue
        with tempfile.TemporaryDirectory() as folder:
            work = Path(folder, program.path.name)
            if program.path.is_dir():
                shutil.copytree(program.path, work)
            (work / file.relative_to(program.path)).write_text(mutant.text, encoding="utf-8")
            checked = check(binary, program.rubric, work)
        if checked.graded["score"] < checked.graded["max"]:
            return Outcome(program, file.name, mutant, checked)
    return None


def row(label: str, outcomes: list[Outcome]) -> str:
    fixed = [it for it in outcomes if it.fix]
    on_the_line = sum(it.is_on_the_line for it in fixed)
    shares = [
        f"{part} ({part / max(whole, 1):.0%})"
        for part, whole in ((len(fixed), len(outcomes)), (on_the_line, len(fixed)))
    ]
    cpu, wall = (sorted(getattr(it.checked, clock) for it in outcomes) for clock in ("cpu", "wall"))
    times = [f"{seconds:.2f}" for seconds in (statistics.median(cpu), statistics.median(wall), cpu[-1])]
    return f"| {' | '.join([label, str(len(outcomes)), *shares, *times])} |"


def describe(graded: dict[str, Any]) -> str:
    fix = graded.get("fix")
    if not fix:
        return f"{graded['score']}, no fix"
    return f"{graded['score']} to {fix['score']}, line {fix['line']}\n    - {fix['before']}\n    + {fix['after']}"


def mutate(binary: Path, options: argparse.Namespace) -> bool:
    programs = [it for it in correct_programs(binary) if mutants_of(it)]
    print(f"{len(programs)} correct programs, none of which got a fix.", flush=True)
    random.Random(options.seed).shuffle(programs)
    with ThreadPoolExecutor(options.jobs) as pool:
        drawn = pool.map(
            lambda number: one_failing(binary, programs[number % len(programs)], f"{options.seed} {number}"),
            range(options.mutants),
        )
        outcomes = []
        for outcome in filter(None, drawn):
            outcomes.append(outcome)
            if len(outcomes) % 50 == 0:
                print(row("So far", outcomes), file=sys.stderr, flush=True)
    for it in outcomes if options.list else ():
        if not it.is_on_the_line or it.checked.cpu > 2 * MOST_SECONDS:
            print(f"{it.program.path.name}, {it.mutant.kind} at line {it.mutant.line}, {it.checked.cpu:.1f} s")
            print(f"    ! {(it.mutant.text.splitlines() + [''])[it.mutant.line - 1]}\n  {describe(it.checked.graded)}")
    print(
        "\n| | Mutants | Fixed | Of those, on the line | Median CPU s | Median wall s | Most CPU s |\n"
        + "| --- " * 7
        + "|"
    )
    for labels in ([it.program.rubric for it in outcomes], [it.mutant.kind for it in outcomes]):
        for label in sorted(set(labels)):
            print(row(label, [it for it, own in zip(outcomes, labels) if own == label]))
    print(row(f"All, of {len({it.program for it in outcomes})} programs", outcomes))
    fixed = [it for it in outcomes if it.fix]
    return (
        len(fixed) >= LEAST_FIXED * len(outcomes)
        and sum(it.is_on_the_line for it in fixed) >= LEAST_ON_THE_LINE * len(fixed)
        and statistics.median(it.checked.cpu for it in outcomes) < MOST_SECONDS
    )


def classes(binary: Path, options: argparse.Namespace) -> None:
    named = [each.split("=", 1) for each in options.classes]
    for rubric, folder in named or [[rubric, str(SAMPLES / name)] for name, rubric in CLASSES.items()]:
        works = [path for path in sorted(Path(folder).iterdir()) if sources(path)]
        with ThreadPoolExecutor(options.jobs) as pool:
            checked = list(pool.map(check, [binary] * len(works), [rubric] * len(works), works))
        wrong = [(work, it) for work, it in zip(works, checked) if it.graded["score"] < it.graded["max"]]
        for work, it in wrong:
            if "fix" in it.graded or options.list:
                print(f"  {work.name} ({it.cpu:.1f} s): {describe(it.graded)}")
        fixed, cpu = sum("fix" in it.graded for _, it in wrong), [it.cpu for _, it in wrong] or [0]
        times = f"median {statistics.median(cpu):.1f} s of CPU, most {max(cpu):.1f} s"
        print(f"{folder}: {fixed} fixed of {len(wrong)} that lost marks; {times}\n", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", type=lambda text: Path(text).resolve())
    parser.add_argument("--mutants", type=int, default=520)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--list", action="store_true", help="also show what was missed, or slow")
    parser.add_argument("--classes", nargs="*", metavar="RUBRIC=FOLDER")
    options = parser.parse_args()
    warnings.simplefilter("ignore", SyntaxWarning)
    if options.classes is not None:
        classes(options.binary, options)
    elif not mutate(options.binary, options):
        raise SystemExit("A target was missed.")


if __name__ == "__main__":
    main()
