"""Records the whole results of every sample, so that a change that should move nothing can be shown to.

Usage: record.py PROGRAM OUT [--every-rubric] [--also FOLDER=RUBRIC]...

Record with the program before the change and after it, then compare the two folders with `diff -r`.
Each sample is marked under its own rubric. --every-rubric also marks it under all the others, which takes minutes.
"""

import argparse
import json
import shutil
import subprocess
import tempfile
from pathlib import Path

import tomllib

ROOT = Path(__file__).resolve().parent.parent
SAMPLES = ROOT / "tests/samples"
EXAMPLES = ROOT / "rubrics/examples"
BUILT_IN = sorted(wrong.parent.name for wrong in ROOT.glob("rubrics/*/wrong"))
RUBRICS = BUILT_IN + sorted(map(str, EXAMPLES.iterdir()))
# The rubric of each set of samples whose name does not begin with a built-in's.
OTHER_SETS = {"cohort": "prg469", "variant": str(EXAMPLES / "load-and-solve.toml")}
# The program that each set of mutants is made from, where its labels do not hold that themselves.
ORIGINALS = {"prg469-mutants": "cohort/ok_handout_method.py", "search-problem-mutants": "search-problem/ok_one_loop.py"}


def edited(text, label, places=1):
    for old, new in label.get("edits", []):
        text = text.replace(old.encode(), new.encode(), places)
    return text


def write_class(name, folder):
    """Writes a set of samples, with those that its labels describe as edits to another."""
    if (SAMPLES / name).is_dir():
        shutil.copytree(SAMPLES / name, folder)
    folder.mkdir(exist_ok=True)
    labels = tomllib.loads((SAMPLES / f"{name}.toml").read_text(encoding="utf-8"))
    for sample, label in labels.get("mutants", labels).items():
        if "program" in labels:
            (folder / f"{sample}.py").write_bytes(edited(labels["program"].encode(), label, places=-1))
        elif name in ORIGINALS:
            (folder / f"{sample}.py").write_bytes(edited((SAMPLES / ORIGINALS[name]).read_bytes(), label))
        elif "from" in label:
            shutil.copytree(folder / label["from"], folder / sample)
            for file in filter(Path.is_file, (folder / sample).rglob("*")):
                file.write_bytes(edited(file.read_bytes(), label))


def record(program, folder, rubric, out):
    """Writes a file for each submission, and one for the rest of the results."""
    out.mkdir(parents=True)
    with tempfile.TemporaryDirectory() as marks:
        done = subprocess.run([program, "grade", folder, "--rubric", rubric, "--out", marks], capture_output=True)
        if done.returncode:
            (out / "error.txt").write_bytes(done.stderr.replace(bytes(folder), b"CLASS"))
            return
        results = json.loads(Path(marks, "results.json").read_bytes())
    files = {graded["id"]: graded for graded in results.pop("submissions")}
    for name, contents in {**files, "_run": results}.items():
        (out / f"{name}.json").write_text(json.dumps(contents, indent=1), encoding="utf-8")


def main(options):
    with tempfile.TemporaryDirectory() as scratch:
        for name in sorted(labels.stem for labels in SAMPLES.glob("*.toml")):
            own = OTHER_SETS.get(name) or next((rubric for rubric in BUILT_IN if name.startswith(rubric)), None)
            if own is None:
                print(f"{name} is left out, since its test builds its own rubric")
                continue
            write_class(name, Path(scratch, name))
            for rubric in RUBRICS if options.every_rubric else [own]:
                record(options.program, Path(scratch, name), rubric, options.out / name / Path(rubric).stem)
    for number, also in enumerate(options.also):
        folder, rubric = also.split("=")
        record(options.program, Path(folder), rubric, options.out / f"also-{number}-{Path(folder).name}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("program")
    parser.add_argument("out", type=Path)
    parser.add_argument("--every-rubric", action="store_true")
    parser.add_argument("--also", action="append", default=[])
    main(parser.parse_args())
