"""A small class, a server for it, and pages in Chromium."""

from __future__ import annotations

import json
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from typing import Any

from playwright.sync_api import Page, expect, sync_playwright

SAMPLES = Path(__file__).resolve().parents[1] / "samples" / "prg469"
MARKUP = "\"'></p></textarea><script>window.ran=1</script><img src=x onerror=window.ran=1>"
COURSE = ["class", "--rubric", "rubric.toml", "--roster", "roster.csv", "--python", sys.executable]
RUBRIC = """format = 1
extends = "prg469"

[parts.style]
id = "D"
title = "Style"
by_hand = true
marks = { names = 10, header = 5 }
"""
ROSTER = """Student,ID,SIS Login ID,Section,Maze (7)
Points Possible,,,,115
Łucja O’Sample,1,s1,Lab A,
Student Two,2,s2,Lab A,
Student Three,3,s3,Lab A,
Student Four,4,s4,Lab B,
Student Five,5,s5,Lab B,
Student Six,6,s6,Lab B,17
"""


class Classroom(unittest.TestCase):
    """s1, s5 and s6 earn 100. s2 and s4 earn 93, of which `coordinates` cost 6. s3 is empty, and flagged."""

    binary: Path

    @classmethod
    def setUpClass(cls) -> None:
        playwright = sync_playwright().start()
        cls.addClassCleanup(playwright.stop)
        cls.browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        expect.set_options(timeout=30_000)

    def setUp(self) -> None:
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)
        right, slip = ((SAMPLES / f"{name}.py").read_text() for name in ("ok_set_mask", "slip_reports_start"))
        cells = [("markdown", f"# By Łucja\n{MARKUP}"), ("code", f"# Lucja OSample\n{right}")]
        notebook = json.dumps({"cells": [{"cell_type": kind, "source": text} for kind, text in cells]})
        files = {"s1.ipynb": notebook, "s2.py": slip, "s3.py": "", "s4.py": slip, "s5.py": right, "s6.py": right}
        for name, text in files.items():
            self.write(f"class/{name}", text)
        self.write("rubric.toml", RUBRIC)
        self.write("roster.csv", ROSTER)

    def write(self, name: str, text: str) -> None:
        (self.folder / name).parent.mkdir(exist_ok=True)
        (self.folder / name).write_text(text, encoding="utf-8")

    def read(self, name: str) -> str:
        return (self.folder / name).read_text(encoding="utf-8")

    def mazegrade(self, *arguments: str) -> str:
        run = subprocess.run([self.binary, *arguments], cwd=self.folder, capture_output=True, encoding="utf-8")
        self.assertEqual(run.returncode, 0, run.stderr)
        return run.stdout

    def serve(self, marker: str, *more: str, finds_fixes: bool = False) -> tuple[subprocess.Popen[str], str]:
        command = [self.binary, "review", *COURSE, "--marker", marker, "--no-open", *more]
        command += [] if finds_fixes else ["--no-fixes"]
        server = subprocess.Popen(
            command, cwd=self.folder, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
        )
        self.addCleanup(server.communicate)
        self.addCleanup(server.kill)
        return server, server.stdout.readline().strip()

    def open(self, address: str, **options: Any) -> Page:
        """A page that fails the test if a script fails, the policy is broken, or it asks anything of another host."""
        page = self.browser.new_page(**options)
        faults: list[str] = []
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("console", lambda said: said.text.startswith("Failed to load resource") or faults.append(said.text))
        page.on("request", lambda request: request.url.startswith(address) or faults.append(request.url))
        self.addCleanup(lambda: self.assertEqual(faults, []))
        self.addCleanup(page.close)
        page.goto(address)
        expect(page.locator("#head h1")).to_be_visible()
        return page

    def press(self, page: Page, keys: str, then: str = "saved") -> None:
        for key in keys.split():
            page.keyboard.press(key)
        self.wait_until_idle(page)
        expect(page.locator("#status")).to_have_class(then)

    def wait_until_idle(self, page: Page) -> None:
        """Waits until every key has had its effect, every decision is answered, and no student is loading."""
        expect(page.locator("[aria-busy=true]")).to_have_count(0)

    def fill(self, page: Page, first: str, second: str) -> None:
        """Types in the box that has the focus and in the next, and sends the form."""
        page.keyboard.type(first)
        page.keyboard.press("Tab")
        page.keyboard.type(second + "\n")

    def assert_shows(self, page: Page, student: str, mark: str | None = None) -> None:
        expect(page.locator("#head h1")).to_contain_text(f"({student})")
        self.wait_until_idle(page)
        if mark is not None:
            expect(page.locator("#head .total b")).to_have_text(mark)

    def choose(self, page: Page, share: str, first: str) -> None:
        page.select_option("#share", label=share)
        self.assert_shows(page, first)

    def outputs(self) -> dict[str, bytes]:
        paths = (self.folder / "marks").rglob("*.*")
        return {str(path): path.read_bytes() for path in paths if ".mazegrade" not in path.parts}


def main(usage: str) -> None:
    if len(sys.argv) < 2:
        sys.exit(usage)
    Classroom.binary = Path(sys.argv.pop(1)).resolve()
    unittest.main()
