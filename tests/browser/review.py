"""Marks a class in Chromium, through `mazegrade review`.

Usage: python3 tests/browser/review.py PATH_TO_MAZEGRADE

Needs the playwright package, and chromium on PATH.
"""

from __future__ import annotations

import csv
import io
import re
import socket

from classroom import COURSE, MARKUP, RUBRIC, SAMPLES, Classroom, main
from playwright.sync_api import expect


class Review(Classroom):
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
        self.press(first, "m 2", then="failed")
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
        self.press(second, "5 b")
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
        expect(tab.locator("#alerts")).to_contain_text("Markers disagree on Student Two")
        tab.get_by_label("Keep 7").click()
        self.assert_shows(tab, "s2", "100")
        expect(tab.locator("#alerts")).to_be_empty()

    def test_a_comment_that_was_reworded_in_two_ways_is_settled_on_the_page(self) -> None:
        self.write("adjustments/ta2.toml", '[[adjust]]\nstudent = "s1"\ncomment = "Old"\n')
        for marker, cost in (("ta3", 3), ("ta4", 4)):
            rewording = f'[[bank]]\ncomment = "By {marker}"\nchange = -{cost}\nwas = {{ comment = "Old" }}\n'
            self.write(f"adjustments/{marker}.toml", rewording)
        page = self.open(self.serve("ta1")[1])
        page.get_by_role("button", name="Keep “By ta4”").click()
        expect(page.locator("#summary")).to_have_text("1 mark will move: 0 up, 1 down.")
        self.press(page, "Enter")
        self.assert_shows(page, "s1", "96")
        expect(page.locator("#alerts")).to_be_empty()

    def test_what_cannot_be_saved_never_looks_saved(self) -> None:
        with socket.create_server(("127.0.0.1", 0)) as busy:
            port = busy.getsockname()[1]
            page = self.open(self.serve("ta1", "--port", str(port))[1])
        expect(page.locator("#alerts")).to_contain_text(f"Port {port} is in use")
        self.press(page, "1 5", then="failed")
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
        expect(page.locator("#list .flagged")).to_have_count(4)
        self.press(page, "n")
        expect(page.locator("#fix .added")).to_have_text(f"+ searches += 1  # {MARKUP}")
        self.press(page, "o")
        self.assert_shows(page, "s2", "99.5")
        expect(page.locator("#decided .flags")).to_have_count(0)
        self.press(page, "g")
        expect(page.locator("#group .edit")).to_have_count(2)
        self.press(page, "o")
        expect(page.locator("#summary")).to_have_text("2 marks will move: 2 up, 0 down.")
        self.press(page, "Enter")
        expect(page.locator("#list .number", has_text="99.5")).to_have_count(3)
        self.assertIsNone(page.evaluate("window.ran"))

    def test_an_edit_is_marked_before_it_is_saved_and_offered_to_others(self) -> None:
        for student in ("s1", "s5"):
            self.write(f"class/{student}.py", self.read("class/s6.py").replace("randrange(", "randrage(", 1))
        (self.folder / "class/s1.ipynb").unlink()
        page = self.open(self.serve("ta1")[1])
        self.press(page, "x")
        page.get_by_role("button", name="Rename randrage to randrange").click()
        expect(page.locator("#outcome .total b")).to_have_text("100")
        self.assertNotIn("replace", self.read("adjustments/ta1.toml"))
        self.fill(page, "2", "A misspelt name")
        self.assert_shows(page, "s1", "98")
        expect(page.locator("#edited .added")).to_contain_text("randrange(")
        page.get_by_role("button", name="Preview").click()
        expect(page.locator(".moves tr")).to_have_text([re.compile(r"s5.*→ 98")])
        self.press(page, "Enter")
        expect(page.locator("#list .number", has_text="98")).to_have_count(2)

    def test_quick_hands_give_nothing_that_was_not_meant(self) -> None:
        _, address = self.serve("ta1")
        page, other = self.open(address), self.open(address)
        other.get_by_label("Names, out of 10").click()
        self.press(page, "8 3 2")
        expect(other.get_by_label("Names, out of 10")).to_have_value("8")
        self.assert_shows(page, "s1", "111")

        self.press(page, "n 1 5 n", then="failed")
        expect(page.locator("#alerts")).to_contain_text("Not saved: Names 15 for Student Two")
        page.get_by_role("button", name="Dismiss").click()
        page.get_by_label("Names, out of 10").fill("7")
        page.get_by_label("Header 4").click()
        self.assert_shows(page, "s3", "11")

        self.press(page, "n ?")
        page.get_by_label("Go to the next student as soon as").check()
        self.press(page, "Escape 8 4 . 5")
        self.assert_shows(page, "s4", "105.5")
        self.press(page, "n 9")
        page.get_by_label("Header 3").dblclick(delay=100)
        self.assert_shows(page, "s6", "100")
        expect(page.get_by_label("Header, out of 5")).to_have_value("")

        self.press(page, "j c")
        self.fill(page, "Long", "1")
        expect(page.locator("#quick")).to_contain_text("Long")
        self.press(page, "j Shift+Digit1 Shift+Digit1")
        self.assert_shows(page, "s6", "98")
        page.get_by_label("Remove: Line").first.dblclick(delay=100)
        self.assert_shows(page, "s6", "99")

        self.press(page, "a")
        self.fill(page, "+500", "Well done")
        expect(page.locator("#dialog .complaint")).to_contain_text("That gives 500 marks")
        page.get_by_label("What").select_option("score:C")
        page.get_by_label("Value").fill("500")
        page.keyboard.press("Enter")
        expect(page.locator("#dialog .complaint")).to_contain_text("above the maximum")
        expect(page.get_by_label("Why")).to_have_value("Well done")
        page.get_by_label("What").select_option("change")
        page.get_by_label("Value").fill("2")
        self.press(page, "Enter")
        self.assert_shows(page, "s6", "97")

        self.press(page, "h")
        expect(page.locator("#undo")).to_have_attribute("title", re.compile(r"for Student \d$"))
        self.press(page, "h b")
        page.reload()
        expect(page.locator("#bank")).to_be_visible()

    def test_a_search_finds_the_absent_and_leaves_nobody_open(self) -> None:
        self.write("roster.csv", self.read("roster.csv") + "Student Seven,7,s7,Lab 10,\n")
        page = self.open(self.serve("ta1")[1])
        self.press(page, "/")
        page.keyboard.type("seven\n")
        expect(page.locator("#absent")).to_contain_text("Student Seven")
        expect(page.locator("#sheet")).to_be_hidden()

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
    main(__doc__)
