"""Sends seeded keys, clicks and double clicks to `mazegrade review`, from two tabs of each of two markers.

Usage: python3 tests/browser/quick_hands.py PATH_TO_MAZEGRADE

Needs the playwright package, and chromium on PATH.
"""

from __future__ import annotations

import random
import re

import tomllib
from classroom import Classroom, main
from playwright.sync_api import Page

SEEDS = (1, 2)
STEPS = 250
KEYS = [*"0123456789", *"nnpmmf.", "Enter", "Backspace", "Escape"]
CLICKED = ".chips button, .criterion input, #list button, .step button, #alerts button"

# Before the page hears of a key or a click, this notes whom it shows and what their boxes hold.
WATCH = """() => {
  window.shown = [];
  window.said = [];
  const note = () => {
    const student = document.querySelector("#sheet:not([hidden]) h1")?.textContent;
    for (const row of document.querySelectorAll(".criterion")) {
      shown.push([student, row.querySelector("b").textContent.toLowerCase(), row.querySelector("input").value]);
    }
  };
  ["keydown", "mousedown"].forEach((kind) => addEventListener(kind, note, { capture: true }));
  // Keys that come while a student loads wait for their screen, and each acts on the boxes as the last one left them.
  new MutationObserver(note).observe(document.getElementById("foot"), { childList: true });
  const status = document.getElementById("status");
  new MutationObserver(() => said.push(status.value)).observe(status, { childList: true });
}"""


class QuickHands(Classroom):
    def test_no_score_is_given_unseen_and_none_is_lost(self) -> None:
        addresses = {marker: self.serve(marker)[1] for marker in ("ta1", "ta2")}
        tabs = [(marker, self.open(address)) for marker, address in addresses.items() for _ in range(2)]
        accepted = []
        for marker, page in tabs:
            page.select_option("#show", "all")
            page.evaluate(WATCH)
            page.on(
                "response",
                lambda response, tab=(marker, page): "/decide" in response.url and accepted.append((*tab, response)),
            )
        for _, page in tabs[::2]:
            page.evaluate("document.getElementById('onward').checked = true")
        for seed in SEEDS:
            chance = random.Random(seed)
            for _ in range(STEPS // 5):
                page = chance.choice(tabs)[1]
                for _ in range(5):
                    self.act(page, chance)
        for _, page in tabs:
            page.keyboard.press("Escape")
            self.wait_until_idle(page)

        # The decisions that were accepted, in the order in which the servers took them.
        accepted = [(marker, page, response) for marker, page, response in accepted if response.ok]
        accepted.sort(key=lambda one: one[2].json()["class"]["revision"])
        self.assertGreater(len(accepted), 30)
        wanted, sent = {}, set()
        for marker, page, response in accepted:
            decision = response.request.post_data_json["decision"]
            student, criterion = f"s{decision['student'] + 1}", decision["question"].split(":")[2]
            sent.add((marker, student, criterion, decision["answer"] or "unmarked"))
            if response.json()["undo"] is None:
                continue
            seen = {
                value
                for name, title, value in page.evaluate("shown")
                if name and f"({student})" in name and title == criterion
            }
            self.assertIn(decision["was"] or "", seen, decision)
            wanted[marker, student, criterion] = decision["answer"]
        self.assertEqual(self.stored(), {slot: float(score) for slot, score in wanted.items() if score})
        for marker, page in tabs:
            for words in page.evaluate("said"):
                if found := re.fullmatch(r"Saved: (\w+) (\S+) for .*\((s\d)\)", words):
                    self.assertIn((marker, found[3], found[1].lower(), found[2]), sent)
        self.mazegrade("grade", "class", "--rubric", "rubric.toml", "--roster", "roster.csv", "--out", "again")

    def act(self, page: Page, chance: random.Random) -> None:
        draw, key, place = chance.random(), chance.choice(KEYS), chance.random()
        if draw < 0.65:
            page.keyboard.press(key)
            return
        boxes = page.locator(CLICKED).evaluate_all("all => all.map(one => one.getBoundingClientRect().toJSON())")
        boxes = [box for box in boxes if box["width"]]
        box = boxes[int(place * len(boxes))]
        click = page.mouse.click if draw < 0.85 else page.mouse.dblclick
        click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)

    def stored(self) -> dict[tuple[str, str, str], float]:
        files = {marker: tomllib.loads(self.read(f"adjustments/{marker}.toml")) for marker in ("ta1", "ta2")}
        return {
            (marker, entry["student"], entry["criterion"]): entry["score"]
            for marker, file in files.items()
            for entry in file.get("adjust", [])
        }


if __name__ == "__main__":
    main(__doc__)
