"""Marks a class in Chromium, through `mazegrade review`.

Usage: python3 tests/browser/review.py PATH_TO_MAZEGRADE

Needs the playwright package, and chromium on PATH.
"""

from __future__ import annotations

import csv
import io
import json
import re
import shutil
import socket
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


class Review(unittest.TestCase):
    """s1, s5 and s6 earn 100. s2 and s4 earn 93, of which `coordinates` cost 6. s3 is empty, and flagged."""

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
        run = subprocess.run([BINARY, *arguments], cwd=self.folder, capture_output=True, encoding="utf-8")
        self.assertEqual(run.returncode, 0, run.stderr)
        return run.stdout

    def serve(self, marker: str, *more: str, finds_fixes: bool = False) -> tuple[subprocess.Popen[str], str]:
        command = [BINARY, "review", *COURSE, "--marker", marker, "--no-open", *more]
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
        expect(page.locator("#status")).to_have_class(then)

    def assert_shows(self, page: Page, student: str, mark: str | None = None) -> None:
        expect(page.locator("#head h1")).to_contain_text(f"({student})")
        expect(page.locator("#sheet")).to_have_attribute("aria-busy", "false")
        if mark is not None:
            expect(page.locator("#head .total b")).to_have_text(mark)

    def choose(self, page: Page, share: str, first: str) -> None:
        page.select_option("#share", label=share)
        self.assert_shows(page, first)

    def outputs(self) -> dict[str, bytes]:
        paths = (self.folder / "marks").rglob("*.*")
        return {str(path): path.read_bytes() for path in paths if ".mazegrade" not in path.parts}

    def test_two_markers_finish_a_class_through_a_kill_and_a_restart(self) -> None:
        own_words = "# My own notes stay.\nformat = 1  # as do these\n"
        self.write("adjustments/ta1.toml", own_words)
        first_server, address = self.serve("ta1")
        second_server, second_address = self.serve("ta2")
        first, second = self.open(address), self.open(second_address)
        self.choose(first, "Lab A", "s1")
        self.choose(second, "Lab B", "s4")

        self.press(first, "1 0 4 n")
        self.assert_shows(first, "s2")
        self.press(first, "7 . 5 3 l 4 Enter c")
        first.keyboard.type("Name this after what it counts.")
        self.press(first, "Tab 1 Enter")
        self.assert_shows(first, "s2", "102.5")
        expect(first.locator('#code li[value="4"] .remark')).to_contain_text("Name this after what it counts.")

        first_server.kill()
        first_server.wait()
        self.press(first, "2", then="failed")
        expect(first.locator("#alerts")).to_contain_text("The server has stopped")
        expect(first.locator("#alerts")).to_contain_text("Not saved: Names 2 for Student Two")
        expect(first.get_by_label("Names, out of 10")).to_have_value("7.5")
        first_server, address = self.serve("ta1")
        first = self.open(address)
        self.choose(first, "Lab A", "s3")
        self.press(first, "0 0 r Enter n")
        expect(first.locator("#empty h1")).to_have_text("This queue is done")

        # The other marker takes that comment from the bank, and then edits it for both who have it.
        expect(second.locator("#quick")).to_contain_text("Name this after what it counts.")
        self.press(second, "6 f j j Shift+Digit1 n")
        self.assert_shows(second, "s5")
        self.press(second, "9 2 u")
        expect(second.get_by_label("Header, out of 5")).to_have_value("")
        self.press(second, "m 5 b")
        second.get_by_role("button", name="Edit").press("Enter")
        second.keyboard.press("Control+a")
        second.keyboard.type("Say what this counts.")
        self.press(second, "Tab 2 Enter")
        expect(second.locator(".moves tr")).to_have_text(
            [re.compile(r"s2.*102.5 → 101.5"), re.compile(r"s4.*103 → 102")]
        )
        self.press(second, "Enter g")
        expect(second.locator("#group h1")).to_have_text("The coordinates are wrong")
        self.press(second, "w")
        second.keyboard.type("The handout was unclear")
        self.press(second, "Enter")
        expect(second.locator("#summary")).to_have_text("2 marks will move: 2 up, 0 down.")
        self.assertNotIn("waive", self.read("adjustments/ta2.toml"))
        self.press(second, "Enter")

        # Straight after the last decision, with both servers still up. s6 is unfinished, so it is left out.
        self.mazegrade("publish", "marks")
        upload = self.mazegrade("export", "marks", "--to", "canvas", "--roster", "roster.csv")
        marks = [row[4] for row in csv.reader(io.StringIO(upload))][2:]
        self.assertEqual(marks, ["114", "107.5", "0", "108", "114"])
        self.assertTrue(self.read("adjustments/ta1.toml").startswith(own_words))
        self.assertNotIn("Say what", self.read("adjustments/ta1.toml"))
        self.assertIn("line 4: Say what this counts.", self.read("marks/feedback/s2.txt"))

        for server in (first_server, second_server):
            server.terminate()
            self.assertEqual(server.wait(), 0)
        left = self.outputs()
        self.assertIn("No mark has changed", self.mazegrade("grade", *COURSE))
        self.assertEqual(self.outputs(), left)

    def test_a_change_made_meanwhile_is_never_overwritten(self) -> None:
        _, address = self.serve("ta1")
        tab, stale = self.open(address), self.open(address)
        # As if it had not yet asked for news.
        stale.route("**/class?*", lambda route: route.abort())
        self.press(tab, "8 3")
        self.press(stale, "5", then="failed")
        expect(stale.locator("#alerts")).to_contain_text("changed meanwhile, in another tab or file, and is now 8")

        edited = self.read("adjustments/ta1.toml").replace("score = 3", "score = 2  # too kind before")
        self.write("adjustments/ta1.toml", edited)
        self.press(tab, "u", then="failed")
        self.assertEqual(self.read("adjustments/ta1.toml"), edited)
        self.assert_shows(tab, "s1", "110")
        tab.get_by_role("button", name="Dismiss").click()

        theirs = '[[adjust]]\nstudent = "s2"\npart = "D"\ncriterion = "names"\nscore = 6\n'
        self.write("adjustments/ta2.toml", theirs)
        self.press(tab, "n")
        self.assert_shows(tab, "s2", "99")
        tab.get_by_label("Names 9").click()
        expect(tab.locator("#alerts")).to_contain_text("ta2 gave 6, in adjustments/ta2.toml, line 1")
        tab.get_by_role("button", name="Overrule ta2").click()
        self.assert_shows(tab, "s2", "102")
        self.assertEqual(self.read("adjustments/ta2.toml"), theirs)

        self.write("adjustments/ta3.toml", theirs.replace("6", "7"))
        expect(tab.locator("#alerts")).to_contain_text(re.compile("ta3.toml, line 1.*ta1.toml, line .*disagree"))
        (self.folder / "adjustments/ta3.toml").unlink()
        expect(tab.locator("#alerts")).to_be_empty()

    def test_what_cannot_be_saved_never_looks_saved(self) -> None:
        with socket.create_server(("127.0.0.1", 0)) as busy:
            port = busy.getsockname()[1]
            page = self.open(self.serve("ta1", "--port", str(port))[1])
        expect(page.locator("#alerts")).to_contain_text(f"Port {port} is in use")
        self.press(page, "1 5")
        expect(page.locator("#hand .complaint")).to_have_text("Names takes 0 to 10, so 15 was not given.")

        own = self.folder / "adjustments/ta1.toml"
        own.chmod(0o444)
        self.press(page, "8", then="failed")
        expect(page.locator("#alerts")).to_contain_text(re.compile("Not saved: Names 8 .*ta1.toml: it is read-only"))
        expect(page.get_by_label("Names, out of 10")).to_have_value("")
        own.chmod(0o644)
        page.get_by_role("button", name="Try again").click()
        self.assert_shows(page, "s1", "108")

    def test_shares_cover_the_class_once_and_names_can_be_hidden(self) -> None:
        pages = [self.open(self.serve(marker, "--markers", "ta2,ta1")[1]) for marker in ("ta1", "ta2")]
        shares = [page.locator("#list .who").all_inner_texts() for page in pages]
        self.assertEqual(([len(share) for share in shares], len({*shares[0], *shares[1]})), ([3, 3], 6))

        page = pages[0]
        self.press(page, "/")
        page.keyboard.type("osample, lucja")
        self.press(page, "Enter")
        self.assert_shows(page, "s1")
        expect(page.locator("#code .prose h4")).to_have_text("By Łucja")
        expect(page.locator("#code .keyword").first).to_have_text("import")
        self.press(page, "h")
        expect(page.locator("#head h1")).to_have_text(re.compile(r"^Student \d$"))
        self.assertNotRegex(page.locator("main#students").inner_html(), r"ucja|Sample|\bs1\b|Student Two")

    def test_one_criterion_at_a_time_a_comment_for_a_group_and_an_override(self) -> None:
        page = self.open(self.serve("ta1")[1])
        self.press(page, "?")
        page.get_by_label("Go to the next student as soon as").check()
        self.press(page, "Escape")
        page.select_option("#show", label="Needs: Header")
        self.press(page, "5 4 3")
        self.assert_shows(page, "s4", "93")

        self.press(page, "w")
        page.get_by_label("Include Student Two").uncheck()
        self.press(page, "w")
        page.keyboard.type("Agreed")
        self.press(page, "Enter")
        expect(page.locator(".moves tr")).to_have_text([re.compile(r"s4.*93 → 99")])
        self.press(page, "Enter")
        page.get_by_role("button", name="Take back").click()
        expect(page.locator("#summary")).to_have_text("1 mark will move: 0 up, 1 down.")
        self.press(page, "Enter")
        page.get_by_label("Include Student Two").check()
        self.press(page, "c")
        page.keyboard.type("This is the start.")
        self.press(page, "Tab 1 Enter")
        expect(page.locator("#summary")).to_have_text("2 marks will move: 0 up, 2 down.")
        self.press(page, "Enter Enter")
        self.assert_shows(page, "s2", "96")
        expect(page.locator("#code .marked .remark")).to_contain_text("This is the start.")

        self.press(page, "a")
        page.get_by_label("What").select_option("score:C")
        page.get_by_label("Value").fill("57,5")
        page.get_by_label("Why").fill("Nearly")
        self.press(page, "Enter")
        self.assert_shows(page, "s2", "100.5")
        page.get_by_label("Remove: Line").click()
        self.assert_shows(page, "s2", "101.5")

    def test_one_key_limits_what_a_slip_costs_a_student_or_a_group(self) -> None:
        right = (SAMPLES.parent / "cohort" / "ok_handout_method.py").read_text()
        for student in ("s2", "s4", "s5"):
            self.write(f"class/{student}.py", right.replace("searches += 1", f"searches -= 1  # {MARKUP}"))
        self.write("rubric.toml", RUBRIC + "[fixes]\ncosts_at_most = 0.5\nneeds_grant = true\n")
        page = self.open(self.serve("ta1", finds_fixes=True)[1])
        self.press(page, "n")
        expect(page.locator("#fix .added")).to_have_text(f"+ searches += 1  # {MARKUP}")
        self.press(page, "o")
        self.assert_shows(page, "s2", "99.5")
        expect(page.locator("#decided .flags")).to_have_count(0)
        self.press(page, "g")
        expect(page.locator("#group .edit")).to_have_count(3)
        self.press(page, "o")
        expect(page.locator("#summary")).to_have_text("2 marks will move: 2 up, 0 down.")
        self.press(page, "Enter")
        expect(page.locator("#group .tag", has_text="raised to 99.5")).to_have_count(3)
        self.assertIsNone(page.evaluate("window.ran"))

    def test_comments_stay_text_and_the_screen_fits_a_phone(self) -> None:
        page = self.open(self.serve("ta1")[1], viewport={"width": 360, "height": 700}, color_scheme="dark")
        self.press(page, "j c")
        page.keyboard.insert_text(MARKUP)
        self.press(page, "Enter")
        self.press(page, "b")
        for place in ("#code .prose", "#code .remark", "#decided", "#quick", "#items", "#status"):
            expect(page.locator(place)).to_contain_text(MARKUP)
        for view, pane in (("s", "sheet"), ("g", "group"), ("b", "bank")):
            self.press(page, view)
            expect(page.locator(f"#{pane}")).to_be_visible()
            widest = f"Math.max(document.documentElement.scrollWidth, document.getElementById('{pane}').scrollWidth)"
            self.assertLessEqual(page.evaluate(widest), 360, pane)
        self.assertEqual(page.evaluate("[window.ran, document.images.length]"), [None, 0])


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    BINARY = Path(sys.argv.pop(1)).resolve()
    unittest.main()
