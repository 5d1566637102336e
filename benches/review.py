"""Measures how long `review` takes to save a decision and show the next student, in a large class.

Usage: python3 benches/review.py PATH_TO_MAZEGRADE [--students N] [--python PATH]

The class is nearly finished, so the marker's file is as long as it gets. Exits with 1 if the goal is missed.
Needs the playwright package, and chromium on PATH.
"""

from __future__ import annotations

import argparse
import json
import shutil
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import Page, expect, sync_playwright

SAMPLES = Path(__file__).resolve().parents[1] / "tests" / "samples" / "prg469"
GOAL_MS = 100
TIMED = 50
# A marker reads between students. This is long enough for the results to be written in the background now and then.
READING_MS = 400
RUBRIC = """format = 1
extends = "prg469"

[parts.style]
id = "D"
title = "Style"
by_hand = true
marks = { names = 10, header = 5 }
"""
# From the last hand mark's key, with `n` straight after it, to the frame that shows both the save and the next student.
TIME_ONE = """() => new Promise((resolve) => {
  const [heading, status] = [() => document.querySelector("#head h1").textContent, document.getElementById("status")];
  const [before, start] = [heading(), performance.now()];
  for (const key of ["4", "n"]) document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
  const watcher = new MutationObserver(() => {
    if (status.className !== "saved" || heading() === before) return;
    watcher.disconnect();
    requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - start)));
  });
  watcher.observe(document.body, { subtree: true, childList: true, attributes: true });
})"""


def make_course(folder: Path, students: int) -> None:
    programs = [path.read_bytes() for path in sorted(SAMPLES.glob("*.py")) if "loops" not in path.name]
    (folder / "class").mkdir()
    (folder / "adjustments").mkdir()
    roster, decisions = ["id,name,section"], ["format = 1\n"]
    for at in range(students):
        student = f"s{at:04}"
        (folder / "class" / f"{student}.py").write_bytes(programs[at % len(programs)])
        roster.append(f"{student},Student {at:04},{at % 8 + 1}")
        if at > TIMED:
            opening = f'[[adjust]]\nstudent = "{student}"\nby = "ta1"\n'
            decisions += [f'{opening}part = "D"\ncriterion = "{name}"\nscore = 4\n' for name in ("names", "header")]
            decisions.append(f'{opening}comment = "Comment {at % 20} of the bank."\nline = 3\nchange = -1\n')
    (folder / "roster.csv").write_text("\n".join(roster), encoding="utf-8")
    (folder / "rubric.toml").write_text(RUBRIC, encoding="utf-8")
    (folder / "adjustments" / "ta1.toml").write_text("\n".join(decisions), encoding="utf-8")


def time_students(page: Page) -> list[float]:
    times = []
    page.select_option("#show", "unfinished")
    for at in range(TIMED):
        expect(page.locator("#head h1")).to_contain_text(f"s{at:04}", timeout=60_000)
        page.keyboard.press("8")
        expect(page.locator("#status.saved")).to_contain_text(f"Names 8 for Student {at:04}", timeout=60_000)
        page.wait_for_timeout(READING_MS)
        times.append(page.evaluate(TIME_ONE))
    return sorted(times)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", type=Path)
    parser.add_argument("--students", type=int, default=1000)
    parser.add_argument("--python", default=sys.executable)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        folder = Path(scratch)
        make_course(folder, options.students)
        command = [
            options.binary.resolve(),
            "review",
            "--no-fixes",
            "class",
            "--rubric",
            "rubric.toml",
            "--roster",
            "roster.csv",
        ]
        command += ["--marker", "ta1", "--no-open", "--python", options.python]
        with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as server:
            try:
                assert server.stdout is not None
                address = server.stdout.readline().strip()
                browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
                page = browser.new_page(viewport={"width": 1440, "height": 900})
                page.goto(address)
                times = time_students(page)
            finally:
                server.terminate()
        marked = json.loads((folder / "marks" / "results.json").read_text(encoding="utf-8"))["submissions"]
        assert all(student["parts"][3]["score"] == 12 for student in marked[:TIMED]), "a decision was lost"
    median, slow = statistics.median(times), times[int(0.95 * TIMED) - 1]
    print(f"Saving a decision and showing the next of {options.students} students, {TIMED} times:")
    print(f"median {median:.0f} ms, 95th percentile {slow:.0f} ms, slowest {times[-1]:.0f} ms (goal: {GOAL_MS} ms)")
    return int(median >= GOAL_MS)


if __name__ == "__main__":
    sys.exit(main())
