"""Grades the sample class, and a class of Python programs for each built-in, outside the checkout. Prints the marks.

Usage: installed.py [--python PATH] -- COMMAND...

COMMAND starts an installed mazegrade. The output is the same on every system, so compare it with Linux's.
"""

import argparse
import json
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
SAMPLES = ROOT / "tests/samples"
BUILT_IN = sorted(rubric.parent.name for rubric in ROOT.glob("rubrics/*/wrong"))


def is_python(work):
    files = list(work.rglob("*")) if work.is_dir() else [work]
    return not any(file.suffix in (".c", ".cpp", ".cc", ".java") for file in files)


def gather(name, folder):
    """The right solutions among the samples, and the assignment's own wrong ones, with the files that they import."""
    home = ROOT / "rubrics" / name
    folder.mkdir()
    for work in filter(is_python, (SAMPLES / name).glob("ok_*")):
        (shutil.copytree if work.is_dir() else shutil.copy)(work, folder / work.name)
    rubric = (home / "rubric.toml").read_text(encoding="utf-8")
    marked = re.findall(r'(?m)^(?:file = "|\[programs\.)(\w+)', rubric)
    for wrong in (home / "wrong").glob("*.py"):
        work = folder / wrong.stem
        work.mkdir()
        for module in home.glob("*.py"):
            shutil.copy(module, work)
        if (home / "model").is_dir():
            shutil.copytree(home / "model", work / "model")
        # Under the name that the rubric looks for, or the model beside it would be marked.
        stem = max(marked, key=wrong.stem.startswith, default=wrong.stem)
        shutil.copy(wrong, work / f"{stem}.py")


def marks(options, folder, name, rubric):
    """Where the sandbox is whole, --no-sandbox would turn it off."""

    def run(*words):
        command = [*options.command, *words, *(["--python", options.python] if options.python else [])]
        done = subprocess.run(command, cwd=folder, stdin=subprocess.DEVNULL, capture_output=True)
        assert done.returncode == 0, (command, done.stderr.decode(errors="replace"))
        return done.stdout

    flags = ["--no-sandbox"] if b"MISSING" in run("doctor") else []
    run("grade", name, "--rubric", rubric, "--out", f"{name}-marks", *flags)
    graded = json.loads((folder / f"{name}-marks/results.json").read_bytes())["submissions"]
    assert len(graded) == len(list((folder / name).iterdir())), f"{name}: a submission is missing from the results"
    scores = [it["score"] for it in graded]
    assert min(scores) < max(scores) == 100, f"{name}: the marks have no spread: {scores}"
    return [" ".join([name, it["id"], *(str(part["score"]) for part in it["parts"])]) for it in graded]


def main(options):
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        shutil.copytree(ROOT / "fixtures/class", folder / "sample")
        lines = marks(options, folder, "sample", "prg469")
        for name in BUILT_IN:
            gather(name, folder / name)
            lines += marks(options, folder, name, name)
    print(*lines, sep="\n")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("--python")
    parser.add_argument("command", nargs="+")
    main(parser.parse_args())
