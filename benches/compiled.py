"""Times `mazegrade grade` on correct C programs, beside a shell loop that only compiles and runs them.

Usage: python benches/compiled.py target/wheel/mazegrade

Both use the same compiler, flags, cases and cores. Exits 1 if the target is missed.
"""

from __future__ import annotations

import json
import os
import re
import sys
import tempfile
from pathlib import Path

from grading import ROOT, ROUNDS, WORKERS, Cost, measure, median, table

SAMPLE = ROOT / "tests" / "samples" / "marked-grid" / "ok_c_files"
CLASS = 100
MOST_TIMES = 1.5


def write_class() -> None:
    """No two files are alike, so no build is shared."""
    for number in range(CLASS):
        folder = Path("class", f"student{number:03}")
        folder.mkdir(parents=True)
        for source in SAMPLE.iterdir():
            (folder / source.name).write_bytes(source.read_bytes() + b"\n/* %d */\n" % number)


def write_loop(binary: Path) -> None:
    measure([binary, "fixtures", "--rubric", "marked-grid", "--out", "mazes"])
    mazes = sorted(Path("mazes").glob("B*[0-9].txt"))
    for maze in mazes:
        maze.write_text(maze.read_text(encoding="utf-8").rstrip("\n"), encoding="utf-8")
    rubric = (ROOT / "rubrics" / "marked-grid" / "rubric.toml").read_text(encoding="utf-8")
    orders = re.findall(r'size = \[(\d+), (\d+)\], tests = "(perfect|may-loop)"', rubric)
    if not (mazes and orders):
        raise SystemExit("a part has no cases for the loop")
    lines = ["set -e", 'out=built/$(basename "$1")', 'mkdir -p "$out"']
    lines += [f'gcc -g -o "$out/{name}" "$1/{name}.c" -lm' for name in ("generator", "solver")]
    lines += [f'"$out/generator" {cols} {rows} {kind.replace("may-loop", "")}' for rows, cols, kind in orders]
    lines += [f'"$out/solver" {maze}' for maze in mazes]
    Path("one.sh").write_text("\n".join(lines) + "\n", encoding="utf-8")


def grade(binary: Path, out: str) -> Cost:
    flags = ["--rubric", "marked-grid", "--out", out, "--python", sys.executable, "--jobs", WORKERS]
    cost = measure([binary, "grade", "class", *flags])
    marks = [it["score"] for it in json.loads(Path(out, "results.json").read_bytes())["submissions"]]
    if marks != [100] * CLASS:
        raise SystemExit("mazegrade took marks from a correct submission")
    return cost


def main() -> int:
    binary = Path(sys.argv[1]).resolve()
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        write_class()
        write_loop(binary)
        loop: list[object] = ["sh", "-c", f"ls -d class/* | xargs -n 1 -P {WORKERS} sh one.sh"]
        # They take turns, so that a change in the machine's pace falls on both.
        rounds = [(grade(binary, f"marks{number}"), measure(loop)) for number in range(ROUNDS)]
        os.chdir(ROOT)
    ours, theirs = (median([each[side] for each in rounds]) for side in (0, 1))
    named = (("mazegrade", ours), ("shell loop", theirs))
    table([f"{CLASS} in C", "wall", "CPU"], *([name, f"{it.wall:.2f} s", f"{it.cpu:.1f} s"] for name, it in named))
    ratios = ", ".join(f"{one.wall / other.wall:.2f}" for one, other in rounds)
    print(f"{ours.wall / theirs.wall:.2f} times as long (rounds: {ratios}); the target is at most {MOST_TIMES}")
    return int(ours.wall > MOST_TIMES * theirs.wall)


if __name__ == "__main__":
    sys.exit(main())
