"""Drives the report pages in Chromium.

Usage: python3 tests/browser/pages.py PATH_TO_MAZEGRADE

Needs the playwright package, and chromium on PATH.
"""

from __future__ import annotations

import json
import re
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from typing import Any

from playwright.sync_api import Page, expect, sync_playwright

ROOT = Path(__file__).resolve().parents[2]
SAMPLE_CLASS = ROOT / "fixtures" / "class"
# Breaks out of each context that a page has, then runs a script and asks for a file.
MARKUP = "\"'></title></pre></script></style><script>window.ran=1</script><img src=x onerror=window.ran=1>"
MARKUP_NAME = "<img src=x onerror=window.ran=1>"
MARKUP_PROGRAM = f"""# {MARKUP}
def mazeGen(rows, cols):
    return {MARKUP!r}
def traverseMaze(maze):
    print({MARKUP!r})
    raise ValueError({MARKUP!r})
"""


def mazegrade(*arguments: object) -> None:
    subprocess.run([BINARY, *map(str, arguments)], check=True, stdout=subprocess.DEVNULL)


def with_markup(value: Any, key: str = "") -> Any:
    """The results with markup added to every string that is free text."""
    if isinstance(value, dict):
        is_picture = key == "picture"
        return {
            name: item if is_picture and name != "maze" else with_markup(item, name) for name, item in value.items()
        }
    if isinstance(value, list):
        return [with_markup(item, key) for item in value]
    return value + MARKUP if isinstance(value, str) else value


class Pages(unittest.TestCase):
    @classmethod
    def setUpClass(cls) -> None:
        chromium = shutil.which("chromium") or shutil.which("chromium-browser")
        if chromium is None:
            raise RuntimeError("chromium is not on PATH")
        scratch = tempfile.TemporaryDirectory()
        cls.addClassCleanup(scratch.cleanup)
        cls.scratch = Path(scratch.name)
        submissions = cls.scratch / "class"
        shutil.copytree(SAMPLE_CLASS, submissions)
        (submissions / f"{MARKUP_NAME}.py").write_text(MARKUP_PROGRAM, encoding="utf-8")
        cls.site = cls.scratch / "marks"
        mazegrade("grade", submissions, "--out", cls.site)
        cls.results = json.loads((cls.site / "results.json").read_text(encoding="utf-8"))
        cls.students = cls.results["submissions"]
        playwright = sync_playwright().start()
        cls.addClassCleanup(playwright.stop)
        cls.browser = playwright.chromium.launch(executable_path=chromium)

    def open(self, path: Path, **options: Any) -> Page:
        """A page that fails the test if it logs anything, or loads anything but the pages themselves."""
        page = self.browser.new_page(**options)
        faults: list[str] = []
        page.on("console", lambda message: faults.append(message.text))
        page.on("pageerror", lambda error: faults.append(str(error)))

        def check_request(request: Any) -> None:
            if not (request.is_navigation_request() and request.url.startswith("file:")):
                faults.append(request.url)

        page.on("request", check_request)
        self.addCleanup(lambda: self.assertEqual(faults, []))
        self.addCleanup(page.close)
        page.goto(path.as_uri())
        return page

    def redraw(self, name: str, results: Any) -> Path:
        site = self.scratch / name
        site.mkdir()
        (site / "results.json").write_text(json.dumps(results), encoding="utf-8")
        mazegrade("report", site)
        return site

    def walker(self) -> tuple[Path, Any]:
        """A page, and its failed test with the longest walk."""
        cases = [(s["id"], case) for s in self.students for part in s["parts"] for case in part["cases"]]
        pictured = [(name, case) for name, case in cases if case.get("picture", {}).get("wrong_at")]
        name, case = max(pictured, key=lambda pair: len(pair[1]["picture"]["walk"]))
        return self.site / "students" / f"{name}.html", case

    def test_the_table_sorts_by_mouse_and_keyboard(self) -> None:
        page = self.open(self.site / "index.html")
        marks = page.locator("#marks tbody td:nth-child(2)")
        scores = sorted(student["score"] for student in self.students)
        page.get_by_role("button", name="Mark").click()
        self.assertEqual([float(mark) for mark in marks.all_inner_texts()], scores)
        page.keyboard.press("Enter")
        self.assertEqual([float(mark) for mark in marks.all_inner_texts()], scores[::-1])

    def test_the_table_filters_and_leads_to_a_student(self) -> None:
        page = self.open(self.site / "index.html")
        names = page.locator("#marks tbody th")
        page.select_option("#filter", "review")
        expect(names).to_have_text([student["id"] for student in self.students if student["needs_review"]])
        page.select_option("#filter", page.locator("#filter optgroup option").first.get_attribute("value"))
        mistake = page.locator("#filter option:checked").inner_text().lower()
        made_it = [s for s in self.students if any(finding["title"].lower() == mistake for finding in s["findings"])]
        expect(names).to_have_text([student["id"] for student in made_it])
        student = made_it[-1]
        page.fill("#search", "no such student")
        expect(names).to_have_count(0)
        page.fill("#search", student["id"].upper())
        names.get_by_role("link", name=student["id"], exact=True).click()
        expect(page.locator("h1")).to_have_text(student["id"])
        expect(page.locator(".total b")).to_have_text(f"{student['score']:g}")

    def large_class(self, name: str, count: int) -> Path:
        names = ["Łucja O’Sample", "Søren Æsample", *(f"Student {at}" for at in range(2, count))]
        students = [
            dict(self.students[at % len(self.students)], id=f"s{at}", student={"name": name, "section": str(at % 3)})
            for at, name in enumerate(names)
        ]
        return self.redraw(name, dict(self.results, submissions=students)) / "index.html"

    def test_going_back_finds_the_table_as_it_was_left(self) -> None:
        page = self.open(self.large_class("back", 90))
        names = page.locator("#marks tbody th")
        page.get_by_role("button", name="Mark").dblclick()
        page.select_option("#filter", "short")
        page.select_option("#section", "1")
        page.fill("#search", "student")
        shown, link = names.all_inner_texts(), names.last.get_by_role("link")
        link.focus()
        top = page.evaluate("scrollY")
        self.assertTrue(5 < len(shown) < 30 and top > 500)
        link.press("Enter")
        expect(page.locator("h1")).to_have_text(shown[-1])
        page.go_back()
        expect(names).to_have_text(shown)
        expect(link).to_be_focused()
        expect(page.locator("[aria-sort=descending]")).to_have_text("Mark")
        self.assertEqual(page.evaluate("scrollY"), top)

    def test_names_are_found_as_they_are_typed_and_paper_says_what_is_shown(self) -> None:
        page = self.open(self.large_class("names", 5))
        for typed, found in [("o'sample", 0), ("OSample, Lucja", 0), ("Łucja O’S", 0), ("aesample,soren", 1)]:
            page.fill("#search", typed)
            expect(page.locator("#marks tbody th")).to_contain_text([f"(s{found})"])
            expect(page.locator("#count")).to_have_text("1 of 5")
        page.select_option("#section", "1")
        page.emulate_media(media="print")
        expect(page.locator("#students")).to_have_text("1 of 5 students: Section 1, “aesample,soren”")

    def test_a_phone_shows_every_part_and_every_mistake_as_they_count(self) -> None:
        results = json.loads(json.dumps(self.results))
        student = results["submissions"][0]
        student["parts"][2]["adjusted"] = 12.25
        student["adjustments"] = [{"what": "PART C set to 12.25", "reason": "reason", "change": 0}]
        page = self.open(self.redraw("phone", results) / "index.html", viewport={"width": 390, "height": 700})
        cells = page.locator("#marks tbody tr").first.locator("td")
        expect(cells.nth(3)).to_have_text("12.25*")
        self.assertLessEqual(max(cell.evaluate("it => it.getBoundingClientRect().right") for cell in cells.all()), 390)
        codes = {finding["code"] for student in self.students for finding in student["findings"]}
        self.assertEqual(set(page.locator(".mistakes code").all_inner_texts()), codes)
        self.assertTrue(page.locator("#mistakes + div").evaluate("it => it.scrollHeight <= it.clientHeight"))
        main_causes = page.locator(".mistakes td:nth-child(2)").all_inner_texts()
        self.assertEqual(sum(map(int, main_causes)), sum(bool(student["findings"]) for student in self.students))
        page.locator("#marks tbody a").first.click()
        expect(page.locator(".parts .row").nth(2)).to_contain_text("12.25 / 60")

    def test_a_walk_replays_move_by_move(self) -> None:
        path, case = self.walker()
        page = self.open(path)
        page.locator(f'a[href="#test-{case["id"]}"]').first.click()
        figure = page.locator(f"#test-{case['id']} figure")
        slider, head = figure.get_by_role("slider"), figure.locator(".head")
        walk = [square for square in case["picture"]["walk"].split() if square != "1,0"]
        expect(slider).to_have_value(str(len(walk)))
        slider.press("Home")
        for square in walk[:40]:
            figure.get_by_label("Next move").click()
            self.assertEqual(f"{head.get_attribute('cy')},{head.get_attribute('cx')}", square)

        page.clock.install()
        slider.press("End")
        whole = figure.locator("svg .walk").get_attribute("d")
        figure.get_by_role("button", name="Replay").click()
        page.clock.run_for(400)
        self.assertTrue(0 < int(slider.input_value()) < len(walk))
        self.assertLess(len(figure.locator("svg .walk").get_attribute("d")), len(whole))
        page.clock.run_for(20_000)
        expect(figure.locator("svg .walk")).to_have_attribute("d", whole)
        expect(figure.get_by_role("button", name="Replay")).to_be_visible()

    def test_a_replay_among_cells_has_as_many_moves_as_the_text_says(self) -> None:
        work, site = self.scratch / "cells" / "depth_first", self.scratch / "cells-marks"
        shutil.copytree(ROOT / "tests" / "samples" / "wall-bits" / "ok_python_package", work)
        for file in work.rglob("*.py"):
            file.write_text(file.read_text().replace("todo.pop(0)", "todo.pop()"))
        mazegrade("grade", work.parent, "--rubric", "wall-bits", "--out", site)
        finding = json.loads((site / "results.json").read_bytes())["submissions"][0]["findings"][0]
        moves = re.search(r"has (\d+) moves", finding["message"])[1]
        page = self.open(site / "students" / "depth_first.html")
        expect(page.locator(f"#test-{finding['cases'][0]} output")).to_have_text(f"Move {moves} of {moves}")

    def test_students_text_stays_text(self) -> None:
        page = self.open(self.site / "index.html")
        page.locator("#marks").get_by_role("link", name=MARKUP_NAME).click()
        expect(page.locator("h1")).to_have_text(MARKUP_NAME)
        expect(page.locator(".source")).to_contain_text(MARKUP)

        results = json.loads(json.dumps(self.results))
        results["absent"] = [{"id": "away", "student": {"name": "Away"}, "score": None}]
        for student in results["submissions"]:
            student.update(student={"name": "Name", "section": "1"}, notes=["note"])
            student.update(comments=[{"text": "text", "by": "by"}], reviewed=[{"reason": "reason", "flags": ["flag"]}])
            student.update(adjustments=[{"what": "what", "reason": "reason", "change": 0}])
        pages = [*self.site.rglob("*.html"), *self.redraw("markup", with_markup(results)).rglob("*.html")]
        self.assertEqual(len(pages), 2 * (len(self.students) + 1))
        for path in pages:
            page.goto(path.as_uri())
            self.assertEqual(page.evaluate("[window.ran, document.images.length]"), [None, 0], path.name)

    def test_shared_code_stays_text(self) -> None:
        copies = self.scratch / "copies"
        copies.mkdir()
        for name in (MARKUP_NAME, "copy"):
            (copies / f"{name}.py").write_text(MARKUP_PROGRAM, encoding="utf-8")
        mazegrade("similar", copies, "--page", self.scratch / "similar.html")
        page = self.open(self.scratch / "similar.html")
        expect(page.locator("summary")).to_contain_text(MARKUP_NAME)
        expect(page.locator("main")).to_contain_text("<script>window.ran=1</script>")
        self.assertEqual(page.evaluate("[window.ran, document.images.length]"), [None, 0])

    def test_pages_fit_a_phone(self) -> None:
        page = self.open(self.site / "index.html", viewport={"width": 360, "height": 700}, color_scheme="dark")
        for path in self.site.rglob("*.html"):
            page.goto(path.as_uri())
            page.evaluate("document.querySelectorAll('details').forEach(fold => fold.open = true)")
            self.assertLessEqual(page.evaluate("document.documentElement.scrollWidth"), 360, path.name)

    def test_printing_opens_every_fold(self) -> None:
        page = self.open(self.walker()[0])
        closed = "document.querySelectorAll('details:not([open])').length"
        page.evaluate(f"addEventListener('beforeprint', () => window.closedOnPaper = {closed})")
        page.pdf()
        self.assertEqual(page.evaluate("window.closedOnPaper"), 0)
        self.assertGreater(page.evaluate(closed), 0)

    def test_the_table_is_there_without_scripts(self) -> None:
        page = self.open(self.site / "index.html", java_script_enabled=False)
        expect(page.locator("#marks tbody tr:visible")).to_have_count(len(self.students))
        expect(page.locator("#search")).to_be_hidden()

    def test_a_large_class_is_paged_but_sorted_and_searched_whole(self) -> None:
        bare = [dict(it, sources=[], parts=[dict(part, cases=[]) for part in it["parts"]]) for it in self.students]
        students = [dict(bare[at % len(bare)], id=f"s{at:04}") for at in range(3000)]
        students[-1].update(student={"name": "Élève O'Un"})
        page = self.open(self.redraw("large", dict(self.results, submissions=students)) / "index.html")
        names = page.locator("#marks tbody th")
        expect(names).to_have_count(200)
        page.fill("#search", "eleve")
        expect(names).to_have_text(["Élève O'Un (s2999)"])
        page.locator("button.more").first.click()
        made_it = sum(map(int, page.locator("#mistakes + div td").all_inner_texts()[:2]))
        expect(page.locator("#count")).to_have_text(f"{made_it} of 3000")
        page.select_option("#filter", "")
        page.locator("#marks th button").first.click()
        expect(names.first).to_have_text("Élève O'Un (s2999)")
        page.click("#all")
        expect(names).to_have_count(3000)


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    BINARY = Path(sys.argv.pop(1)).resolve()
    unittest.main()
