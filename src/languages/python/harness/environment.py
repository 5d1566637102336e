"""What a program finds around it, made harmless and repeatable: clocks, seeds, the terminal and file modes."""

from __future__ import annotations

import builtins
import contextlib
import functools
import os
import random
import re
import sys
import time
from typing import TYPE_CHECKING, Any, Callable

from .keyboard import COLS, ROWS

if TYPE_CHECKING:
    from .protocol import Request

SCREEN_COMMAND = r"\W*(cls|clear|pause|color|title|mode|tput|stty)\b"
USER = "student"
FILE_DETAILS = ("chmod", "fchmod", "utime", "listxattr")
EPOCH = 1_600_000_000


class World:
    """What the patched functions know of the current run."""

    now = 0.0
    seed = 0
    entropy: random.Random | None = None
    request: Request


def entropy() -> random.Random:
    """Made on demand, since seeding is slow and most runs never ask."""
    World.entropy = World.entropy or random.Random(~World.seed)
    return World.entropy


def begin(request: Request, imports: set[str]) -> None:
    World.request = request
    World.now = EPOCH + request["seed"] % 1_000_000
    World.seed, World.entropy = request["seed"], None
    random.seed(request["seed"])
    rows, cols = request["rows"], request["cols"]
    os.environ["QUERY_STRING"] = f"rows={rows}&cols={cols}&columns={cols}&height={rows}&width={cols}"
    for name in sorted(imports & set(ON_IMPORT)):
        with contextlib.suppress(ImportError):
            ON_IMPORT.pop(name)(__import__(name))
    if "logging" in sys.modules:
        forget_loggers(sys.modules["logging"])
    if "numpy" in imports:
        with contextlib.suppress(ImportError):
            __import__("numpy.random").random.seed(request["seed"] % 2**32)


def forget_loggers(logging: Any) -> None:
    """Handlers from an earlier run would write to that run's screen."""
    logging.root.handlers.clear()
    logging.root.manager.loggerDict.clear()
    logging.root.setLevel(logging.WARNING)
    logging.disable(logging.NOTSET)


def clock() -> float:
    World.now += 0.001
    return World.now


def sleep(seconds: float) -> None:
    World.now += seconds


def urandom(size: int) -> bytes:
    return bytes(entropy().getrandbits(8) for _ in range(size))


def leave(code: object = None) -> None:
    raise SystemExit(code)


def if_allowed(folder: str, change: Callable[..., object], path: Any, *more: Any, **options: Any) -> object:
    """The sandbox cannot tell whose file's mode or times are meant, so it refuses all. Copying a file sets them."""
    try:
        return change(path, *more, **options)
    except PermissionError:
        if isinstance(path, int) or os.path.join(os.path.abspath(os.fsdecode(path)), "").startswith(folder):
            return [] if change.__name__ == "listxattr" else None
        raise


def install() -> None:
    """Once for the process, before any student's code."""
    seed, system = random.Random.seed, os.system

    def seed_repeatably(self: random.Random, a: Any = None, version: int = 2) -> None:
        seed(self, entropy().getrandbits(64) if a is None else a, version)

    random.Random.seed = seed_repeatably  # type: ignore[method-assign]
    vars(random).update(seed=vars(random)["_inst"].seed, _urandom=urandom)
    vars(time).update(sleep=sleep, time=clock, perf_counter=clock, process_time=clock)
    vars(time).update(time_ns=lambda: int(clock() * 1e9), perf_counter_ns=lambda: int(clock() * 1e9))
    localtime, strftime = time.localtime, time.strftime
    vars(time).update(
        localtime=lambda at=None: localtime(clock() if at is None else at),
        strftime=lambda layout, at=None: strftime(layout, at or localtime(clock())),
        ctime=lambda at=None: time.asctime(localtime(clock() if at is None else at)),
    )
    vars(os).update(
        urandom=urandom,
        _exit=leave,
        getlogin=lambda: USER,
        system=lambda command: 0 if re.match(SCREEN_COMMAND, str(command)) else system(command),
        get_terminal_size=lambda *_: os.terminal_size((200, 100)),
    )
    os.environ.update(USER=USER, USERNAME=USER)
    for name in vars(os).keys() & FILE_DETAILS:
        vars(os)[name] = functools.partial(if_allowed, os.path.join(os.getcwd(), ""), vars(os)[name])


def patch_subprocess(subprocess: Any) -> None:
    def skipping_screen_commands(original: Callable[..., Any], result: object) -> Callable[..., Any]:
        return lambda args, *more, **options: (
            result if re.match(SCREEN_COMMAND, str(args)) else original(args, *more, **options)
        )

    subprocess.call = skipping_screen_commands(subprocess.call, 0)
    subprocess.run = skipping_screen_commands(subprocess.run, subprocess.CompletedProcess([], 0))


def patch_datetime(datetime: Any) -> None:
    class Frozen(datetime.datetime):  # type: ignore[misc]
        @classmethod
        def now(cls, tz: Any = None) -> Any:
            return cls.fromtimestamp(clock(), tz)

    datetime.datetime = Frozen


def patch_getpass(getpass: Any) -> None:
    getpass.getpass = lambda prompt="Password: ", stream=None: builtins.input(prompt)


def patch_argparse(argparse: Any) -> None:
    parse = argparse.ArgumentParser.parse_known_args

    def parse_sizes(parser: Any, args: Any = None, namespace: Any = None) -> Any:
        """Gives the size in whatever form this parser asks for it."""
        if World.request["launch"] or (args is not None and args != sys.argv[1:]):
            return parse(parser, args, namespace)
        unnamed = list(World.request["sizes"])
        fitted = []
        for action in parser._actions:
            name = action.dest.replace("_", " ").lower()
            sides = ((World.request["rows"], ROWS), (World.request["cols"], COLS))
            named = [str(side) for side, words in sides if re.search(words, name)]
            if World.request["maze_file"] and re.search(r"file|path|input|^maze$", name) and "out" not in name:
                named = [World.request["maze_name"]]
            if action.nargs == 2 or (action.nargs in ("*", "+") and not action.option_strings):
                fitted += action.option_strings[:1] + World.request["sizes"]
            elif action.nargs != 0 and unnamed and (named or action.required):
                fitted += [*action.option_strings[:1], (named or unnamed)[0]]
                del unnamed[0]
        return parse(parser, fitted, namespace)

    argparse.ArgumentParser.parse_known_args = parse_sizes


# Patched only for a submission that uses them, as each takes milliseconds to import.
ON_IMPORT: dict[str, Callable[[Any], None]] = {
    "argparse": patch_argparse,
    "datetime": patch_datetime,
    "getpass": patch_getpass,
    "subprocess": patch_subprocess,
}
