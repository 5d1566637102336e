"""Tries, harmlessly, what the sandbox should refuse. Every target is the grader's own."""

from __future__ import annotations

import os
import sys
from typing import Callable


def refused(attempt: Callable[[], object]) -> bool:
    try:
        attempt()
    except (PermissionError, MemoryError):
        return True
    except OSError:
        return False
    return False


def probe(canary: str, memory_bytes: int) -> list[str]:
    """The protections that are in force. `canary` is a file outside the run's folder."""

    def open_socket() -> None:
        import _socket

        opened = _socket.socket()
        try:
            opened.bind(("127.0.0.1", 0))
        finally:
            opened.close()

    def start_process() -> None:
        if sys.platform != "win32":
            child = os.fork()
            if child == 0:
                os.execv(sys.executable, [sys.executable, "-S", "-c", ""])
            os.waitpid(child, 0)

    def signal_parent() -> None:
        # Signal 0 only asks whether a signal could be sent.
        if sys.platform != "win32":
            os.kill(os.getppid(), 0)

    attempts: dict[str, list[Callable[[], object]]] = {
        "reading": [lambda: open(canary, "rb").close()],
        "writing": [lambda: open(canary, "ab").close(), lambda: os.chmod(canary, 0o600)],
        "network": [open_socket],
        "processes": [start_process, signal_parent],
        # Zeroed pages that are never touched take no real memory.
        "memory": [lambda: bytes(memory_bytes)],
    }
    return [name for name, tries in attempts.items() if all(map(refused, tries))]
