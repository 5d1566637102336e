"""Answers prompts as a person trying the program out would."""

from __future__ import annotations

import io
import re
import sys
from types import FrameType
from typing import TYPE_CHECKING, Any, Iterator

from .console import Screen

if TYPE_CHECKING:
    from .protocol import Request

ROWS = r"\brows?\b|height|\btall\b|\bhigh\b|\blines\b"
COLS = r"\bcols?\b|column|width|\bwide\b"
PAUSE = r"press|\bhit\b|(enter|return|key)\W* (to|when)\b"
Y_OR_N = r"\by(es)?\s*(/|or|,)\s*no?\b"
YES_OR_NO = Y_OR_N + "|again|another|would you|do you want"
DECLINE = r"again|another|more|replay|repeat|restart|retry|new (maze|game)|continue|default|save|e-?mail"
MENU = r"choice|choose|option|select|menu|command|pick"
FILE_OR_NAME = r"file|\bname\b"
MENU_KEY = r"(?m)(?:^|\s)[\[(]?([0-9]|[a-z](?=[\])]))[\]).:-]+\s*[a-z]"
EXAMPLE_SIZE = r"\b(?:\d+|[chmnrw])( ?[,x] ?)(?:\d+|[chmnrw])\b"
WORD_OPTIONS = r"\b([a-z]+)(?: ?[/|] ?[a-z]+|, [a-z]+,? or [a-z]+)"
# With these, "press Enter" only says how to end the answer.
ASKS_FOR_VALUE = r"size|dimension|number|file|\bname\b|(and|then) (press|hit)|choice|option"
PRESS_KEY = r"\b(?:press|hit)\W+([0-9]|[b-z])\b"
LETTER = "[a-z]"
# Those that a plain prompt for a size is put to.
USUAL_PATTERNS = (ROWS, COLS, PAUSE, Y_OR_N, YES_OR_NO, MENU_KEY, EXAMPLE_SIZE, LETTER)
MOST_WRAPPED = 4
# A size refused this often will be refused for ever.
MOST_REPEATS = 6


class NoMoreInput(SystemExit):
    """Not an EOFError, which a loop that asks until it is satisfied would swallow."""


class BothSizes(str):
    """Splits in two at whatever separator the program expects."""

    def split(self, *_: Any, **__: Any) -> list[str]:
        return re.findall(r"\d+", self)

    def strip(self, *_: Any) -> BothSizes:
        return self

    def lower(self) -> BothSizes:
        return self


def is_pause(caller: FrameType) -> bool:
    """Whether the answer is thrown away, as when a program waits for Enter at every move."""
    from opcode import opmap

    # Zeros are the caches that follow a call.
    following = caller.f_code.co_code[caller.f_lasti + 2 : caller.f_lasti + 32 : 2].lstrip(b"\0")
    return following[:1] == bytes([opmap["POP_TOP"]])


def question_in(shown: str, prompt: str) -> str:
    """The last line with words in it or, if a question wraps over lines, the one that says what is wanted."""
    lines = [line[-200:] for line in reversed(shown.split("\n")) if re.search(LETTER, line)]
    if not lines or any(re.search(words, lines[0]) for words in (ROWS, COLS, YES_OR_NO, MENU, MENU_KEY, FILE_OR_NAME)):
        return "".join(lines[:1])
    for line in lines[1:MOST_WRAPPED]:
        if line not in prompt and line.rstrip().endswith((".", "!")):
            break
        if bool(re.search(ROWS, line)) != bool(re.search(COLS, line)) or (line in prompt and "file" in line):
            return line
        if re.search(ASKS_FOR_VALUE, line) and re.search(PAUSE, lines[0]):
            return f"{line} {lines[0]}"
    return lines[0]


class Keyboard(io.TextIOBase):
    def __init__(self, screen: Screen, request: Request) -> None:
        self.screen = screen
        self.rows, self.cols = str(request["rows"]), str(request["cols"])
        self.in_order = request["sizes"]
        self.asked: dict[str, int] = {}
        self.sizes_given = 0
        self.maze, self.maze_name = request["maze_file"], request["maze_name"]
        # The end of the screen when the last answer was given.
        self.answered = ""

    def input(self, prompt: object = "") -> str:
        return self.answer(str(prompt), sys._getframe(1))

    def answer(self, prompt: str, caller: FrameType) -> str:
        sys.stdout.write(prompt)
        shown = self.screen.recent().lower()
        sys.stdout.write("\n")
        fresh, self.answered = shown.partition(self.answered)[2] if self.answered else shown, shown[-80:]
        if is_pause(caller):
            return ""
        question = question_in(fresh, prompt.lower()) or question_in(shown.rstrip().rpartition("\n")[2], "")
        times = self.asked[question] = self.asked.get(question, 0) + 1
        rows, cols = re.search(ROWS, question), re.search(COLS, question)
        if re.search(Y_OR_N, question):
            rows = cols = None
        yes_or_no = re.search(YES_OR_NO, question)
        if not (rows or cols or yes_or_no or re.search(ASKS_FOR_VALUE, question)) and re.search(PAUSE, question):
            key = re.search(PRESS_KEY, question)
            return key[1] if key and not re.search(r"enter|return|quit|exit", question[: key.end() + 10]) else ""
        if times > MOST_REPEATS:
            raise NoMoreInput
        if yes_or_no and not (rows or cols):
            yes = not re.search(DECLINE, question) if times % 2 else bool(re.search("continue|quit|exit", question))
            return ("yes" if yes else "no") if re.search(r"\byes\b", question) else ("y" if yes else "n")
        options = list(dict.fromkeys(re.findall(MENU_KEY, shown)))
        if len(options) > 1 and not (rows or cols) and (re.search(MENU, question) or re.search(MENU_KEY, question)):
            return str(options[min(times, len(options)) - 1])
        example = re.search(EXAMPLE_SIZE, question)
        between = example[1] if example else "," if "comma" in question else " "
        if rows and cols:
            return BothSizes(between.join([self.rows, self.cols][:: 1 if rows.start() < cols.start() else -1]))
        if rows or cols:
            return self.rows if rows else self.cols
        if between != " ":
            return BothSizes(between.join(self.in_order))
        if re.search(FILE_OR_NAME, question):
            return self.maze_name if "file" in question else "Student"
        words = re.search(WORD_OPTIONS, question)
        if words:
            return words[1]
        self.sizes_given += 1
        return OneSize(self.in_order[(self.sizes_given - 1) % 2], self.in_order)

    def readline(self, size: int | None = -1) -> str:  # type: ignore[override]
        return self.answer("", sys._getframe(1)) + "\n"

    def __iter__(self) -> Iterator[str]:  # type: ignore[override]
        return iter(self.maze.splitlines(True)) if self.maze else self

    def read(self, size: int | None = -1) -> str:
        return self.maze or " ".join(self.in_order) + "\n"

    def close(self) -> None:
        pass


class OneSize(str):
    """The answer to a prompt that names nothing: one number, or both if the program splits it."""

    both: list[str]

    def __new__(cls, one: str, both: list[str]) -> OneSize:
        answer = super().__new__(cls, one)
        answer.both = both
        return answer

    def split(self, *_: Any, **__: Any) -> list[str]:
        return list(self.both)
