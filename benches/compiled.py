"""Times `mazegrade grade` on correct compiled programs, beside a shell loop that only compiles and runs them.

Usage: python benches/compiled.py target/wheel/mazegrade [c] [cpp] [cpp20] [java] [proof]

Both use the same compiler, cases and cores. `proof` times `rubric check`. Exits 1 if a target is missed.
"""

from __future__ import annotations

import json
import os
import re
import shutil
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

from grading import ROOT, WORKERS, Cost, measure, median, table

SAMPLES = ROOT / "tests" / "samples" / "marked-grid"
CLASS = 60
ROUNDS = int(os.environ.get("MAZEGRADE_ROUNDS", "3"))
REGRADE_SECONDS = 0.5
PROOF_CPU_SECONDS = 10
REWEIGHED_SECONDS = 2


class Language(NamedTuple):
    sample: str
    # For the shell, where $1 is the student's folder. {name} is the program, and {Name} its class.
    build: str
    run: str
    times_as_fast: float


LANGUAGES = {
    "c": Language("ok_c_files", 'gcc -g -o "$out/{name}" "$1/{name}.c" -lm', '"$out/{name}"', 0.75),
    "cpp": Language("ok_cpp_files", 'g++ -g -o "$out/{name}" "$1/{name}.cpp"', '"$out/{name}"', 1.5),
    "cpp20": Language(
        "ok_cpp_classes",
        'ln -sf grid.hpp "$out/Grid.hpp"; cp "$1/grid.hpp" "$out"; '
        'g++ -g -std=gnu++2a -I"$out" -o "$out/{name}" "$1/{name}.cpp" "$1/grid.cpp"',
        '"$out/{name}"',
        1.5,
    ),
    "java": Language(
        "ok_java_packages",
        '[ -d "$out/maze" ] || javac -d "$out" $(find "$1" -name "*.java")',
        'java -cp "$out" maze.{Name}',
        3,
    ),
}


def write_class(language: Language) -> None:
    """No two files are alike, so no build is shared."""
    for number in range(CLASS):
        folder = Path("class", f"student{number:03}")
        shutil.copytree(SAMPLES / language.sample, folder)
        for source in folder.rglob("*.*"):
            source.write_bytes(source.read_bytes() + b"\n/* %d */\n" % number)


def write_loop(binary: Path, language: Language) -> None:
    measure([binary, "fixtures", "--rubric", "marked-grid", "--out", "mazes"])
    mazes = sorted(Path("mazes").glob("B*[0-9].txt"))
    for maze in mazes:
        maze.write_text(maze.read_text(encoding="utf-8").rstrip("\n"), encoding="utf-8")
    rubric = (ROOT / "rubrics" / "marked-grid" / "rubric.toml").read_text(encoding="utf-8")
    orders = re.findall(r'size = \[(\d+), (\d+)\], tests = "(perfect|may-loop)"', rubric)
    if not (mazes and orders):
        raise SystemExit("a part has no cases for the loop")
    generator, solver = (language.run.format(name=name, Name=name.title()) for name in ("generator", "solver"))
    lines = ["set -e", 'out=built/$(basename "$1")', 'rm -rf "$out"', 'mkdir -p "$out"']
    lines += [language.build.format(name=name) for name in ("generator", "solver")]
    lines += [f"{generator} {cols} {rows} {kind.replace('may-loop', '')}" for rows, cols, kind in orders]
    # One sample ends at a menu, where 2 quits.
    lines += [f"echo 2 | {solver} {maze}" for maze in mazes]
    Path("one.sh").write_text("\n".join(lines) + "\n", encoding="utf-8")


def with_cache(folder: str) -> dict[str, str]:
    return {**os.environ, "XDG_CACHE_HOME": str(Path(folder).resolve())}


def grade(binary: Path, out: str) -> Cost:
    """Each output folder has a cache of its own, so a first run starts from nothing."""
    Path("same_mazes.toml").write_text('extends = "marked-grid"\nchallenge = 0\n', encoding="utf-8")
    flags = ["--rubric", "same_mazes.toml", "--out", out, "--python", sys.executable, "--jobs", WORKERS]
    cost = measure([binary, "grade", "class", *flags], with_cache(f"{out}-cache"))
    marks = [it["score"] for it in json.loads(Path(out, "results.json").read_bytes())["submissions"]]
    if marks != [100] * CLASS:
        raise SystemExit("mazegrade took marks from a correct submission")
    return cost


def time_class(binary: Path, name: str) -> bool:
    language = LANGUAGES[name]
    write_class(language)
    write_loop(binary, language)
    loop: list[object] = ["sh", "-c", f"ls -d class/* | xargs -n 1 -P {WORKERS} sh one.sh"]
    # They take turns, so that a change in the machine's pace falls on both.
    rounds = [(grade(binary, f"marks{number}"), measure(loop)) for number in range(ROUNDS)]
    ours, theirs = (median([each[side] for each in rounds]) for side in (0, 1))
    again = grade(binary, "marks0")
    named = (("mazegrade", ours), ("shell loop", theirs), ("mazegrade again, with nothing changed", again))
    table([f"{CLASS} in {name}", "wall", "CPU"], *([who, f"{it.wall:.2f} s", f"{it.cpu:.1f} s"] for who, it in named))
    ratios = ", ".join(f"{other.wall / one.wall:.2f}" for one, other in rounds)
    print(f"{theirs.wall / ours.wall:.2f} times as fast (rounds: {ratios}); the target is {language.times_as_fast}\n")
    return theirs.wall >= language.times_as_fast * ours.wall and (name != "java" or again.wall < REGRADE_SECONDS)


def time_proofs(binary: Path) -> bool:
    """No mark is part of a build's key, so a second run takes as long as one with other weights."""
    rows, are_met = [], True
    for rubric in sorted(ROOT.glob("rubrics/**/rubric.toml")):
        if any(path.suffix in (".c", ".cpp", ".java") for path in rubric.parent.rglob("*")):
            name = rubric.parent.name
            command = [binary, "rubric", "check", rubric, "--python", sys.executable, "--jobs", WORKERS]
            first, again = (measure(command, with_cache(name)) for _ in range(2))
            rows.append([name, f"{first.wall:.1f} s", f"{first.cpu:.1f} s", f"{again.wall:.1f} s"])
            are_met &= first.cpu < PROOF_CPU_SECONDS and again.wall < REWEIGHED_SECONDS
    table(["rubric check", "wall", "CPU", "again"], *rows)
    return are_met


def main() -> int:
    binary, are_met = Path(sys.argv[1]).resolve(), True
    for name in sys.argv[2:] or [*LANGUAGES, "proof"]:
        with tempfile.TemporaryDirectory() as folder:
            os.chdir(folder)
            are_met &= time_proofs(binary) if name == "proof" else time_class(binary, name)
            os.chdir(ROOT)
    return int(not are_met)


if __name__ == "__main__":
    sys.exit(main())
