"""The conversation with the grader: one line of JSON in, one line out."""

from __future__ import annotations

import contextlib
import gc
import json
import os
import re
import sys
import warnings
from os import _exit
from typing import TYPE_CHECKING, BinaryIO

from . import environment, keyboard
from .endings import trouble
from .run import Program, Run

if TYPE_CHECKING:
    from .protocol import Failure, Message, Observation, Outline, Settings
    from .trial import Trials

PR_SET_PDEATHSIG, PR_SET_SECCOMP, SECCOMP_MODE_FILTER, SIGKILL = 1, 22, 2, 9
# More than is needed, so that it does not come from the pools that small objects share.
ROOM_FOR_DESCRIPTOR = 1024
ADDRESS = re.compile(r" at 0x[0-9a-fA-F]+")
WAYS_TO_ASK = "argv input stdin env cgi parse getopt click typer fire eval exec getpass dialog Prompt".split()
# Collecting less often saves a few percent, and the memory limit still holds.
GC_THRESHOLD = 20_000
ENCODER = json.JSONEncoder(ensure_ascii=False, check_circular=False, separators=(",", ":"))
DECODER = json.JSONDecoder()


def main(settings: Settings) -> None:
    reader, writer = os.dup(0), os.dup(1)
    nowhere = os.open(os.devnull, os.O_RDWR)
    for standard in (0, 1, 2):
        os.dup2(nowhere, standard)
    warnings.simplefilter("ignore")
    os.environ.pop("LD_LIBRARY_PATH", None)
    gc.set_threshold(GC_THRESHOLD)
    environment.install()
    if settings["child_filter"] is None:
        os.write(writer, b"ready\n")
        converse(open(reader, "rb"), open(writer, "wb"))
    else:
        os.close(writer)
        fork_on_request(reader, bytes(settings["child_filter"]))


def fork_on_request(control_descriptor: int, child_filter: bytes) -> None:
    """Stays warm and forks for each submission. No student's text ever enters this process."""
    if sys.platform != "linux":
        raise NotImplementedError
    import _socket
    import ctypes

    class Filter(ctypes.Structure):
        _fields_ = (("length", ctypes.c_ushort), ("code", ctypes.c_char_p))

    program = ctypes.pointer(Filter(len(child_filter) // 8, child_filter))
    prctl = ctypes.CDLL(None).prctl
    prctl.argtypes = (ctypes.c_int, ctypes.c_ulong, ctypes.c_void_p, ctypes.c_ulong, ctypes.c_ulong)
    control = _socket.socket(_socket.AF_UNIX, _socket.SOCK_STREAM, 0, control_descriptor)
    parent = os.getpid()
    prepare_for_class()
    os.write(control_descriptor, b"ready\n")
    while True:
        order = control.recvmsg(1, ROOM_FOR_DESCRIPTOR)
        if not order[1]:
            return
        channel = int.from_bytes(order[1][0][2], sys.byteorder)
        child = os.fork()
        if child == 0:
            try:
                control.close()
                os.setpgid(0, 0)
                prctl(PR_SET_PDEATHSIG, SIGKILL, None, 0, 0)
                confined = not child_filter or prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, program, 0, 0) == 0
                if confined and os.getppid() == parent:
                    converse(open(channel, "rb"), open(channel, "wb", closefd=False))
            finally:
                _exit(1)
        os.close(channel)
        os.write(control_descriptor, b"%d\n" % child)
        # Not reaped until the grader says so, so that the id it holds is never another process's.
        os.read(control_descriptor, 1)
        os.waitpid(child, 0)
        os.write(control_descriptor, b"0\n")
        # Newest first, which puts the free lists back as they were: each child must get the same addresses.
        del child, order


def prepare_for_class() -> None:
    """Loads once what many submissions need. Doing so later would move the addresses that they get."""
    from .rehearsal import rehearse

    for name in ("lost", "repair", "squares"):
        __import__(f"{__package__}.{name}")
    for pattern in keyboard.USUAL_PATTERNS:
        re.compile(pattern)
    rehearse(lambda message: DECODER.raw_decode(ENCODER.encode(message))[0])
    gc.freeze()


class Conversation:
    program: Program
    floored: Program | None = None
    trials: Trials | None = None

    def answer(self, message: Message) -> Observation | Outline | list[str]:
        if "run" in message and message["run"]["trial"]:
            from .trial import Trials

            self.trials = self.trials or Trials(self.program)
            return self.trials.observe(message["run"], message["run"]["trial"])
        if "run" in message and message["run"]["dialect"] == "division":
            self.floored = self.floored or Program(self.program.opening, floors=True)
            return Run(self.floored, message["run"]).observe()
        if "run" in message:
            return Run(self.program, message["run"]).observe()
        if "probe" in message:
            from .probe import probe

            return probe(**message["probe"])
        self.program = Program(message["open"])
        self.program.restore()
        sources = self.program.sources.values()
        outline: Outline = {
            "functions": [function for source in sources for function in source.functions][:1000],
            "classes": [each for source in sources for each in source.classes][:1000],
            "may_ask": any(word in source.text for source in sources for word in WAYS_TO_ASK),
            "faults": [fault for source in sources for fault in source.faults][:100],
        }
        return outline


def converse(reader: BinaryIO, writer: BinaryIO) -> None:
    folder = json.dumps(os.getcwd(), ensure_ascii=False)[1:-1]
    conversation = Conversation()
    with contextlib.suppress(BaseException):
        for line in reader:
            try:
                text = ENCODER.encode(conversation.answer(DECODER.raw_decode(line.decode())[0]))
            except Exception as error:
                failure: Failure = {"failed": {"kind": "memory"} if isinstance(error, MemoryError) else trouble(error)}
                text = ENCODER.encode(failure)
            # Addresses and the private folder's name differ from run to run; results must not.
            text = ADDRESS.sub("", text) if "0x" in text else text
            writer.write(text.replace(folder, ".").encode("utf-8", "replace") + b"\n")
            writer.flush()
    _exit(0)
