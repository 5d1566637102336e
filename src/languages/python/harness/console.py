"""The screen that a run prints to, kept to a bounded size."""

from __future__ import annotations

import io
import sys
from typing import Any, Callable

from .steps import Meter

HEAD_BYTES = 24_000
TAIL_BYTES = 40_000
# Printing counts as work, or a loop that redraws the maze in one call would seem cheap.
BYTES_PER_STEP = 8


class Overheard(io.TextIOWrapper):
    """Tells a listener of each write as it is made, while the line that made it is still running."""

    listener: Callable[[str], None]

    def write(self, text: str) -> int:
        written = super().write(text)
        self.listener(text)
        return written


class Screen(io.RawIOBase):
    """Standard output and standard error together, as a terminal shows them."""

    def __init__(self, meter: Meter, listener: Callable[[str], None] | None) -> None:
        self.listener = listener
        self.meter = meter
        self.streams: list[Any] = []
        self.listening = True
        self.clear()
        self.stream = self.open()
        self.take_over()

    def take_over(self) -> None:
        stream = self.stream
        vars(sys).update(stdout=stream, stderr=stream, __stdout__=stream, __stderr__=stream)

    def open(self) -> io.TextIOWrapper:
        if not self.listener:
            return io.TextIOWrapper(io.BufferedWriter(self), "utf-8", "replace", "\n")
        stream = Overheard(io.BufferedWriter(self), "utf-8", "replace", "\n")
        stream.listener = self.listener
        return stream

    def attach(self) -> None:
        """Points the standard streams here again, whatever the student's set-up did with them."""
        if self.streams or sys.stdout is not self.stream:
            self.flush_streams()
            # Kept alive: a wrapper that is collected closes the buffer under it.
            self.streams.append(sys.stdout)
        try:
            self.stream.flush()
        except ValueError:
            self.stream = self.open()
        self.take_over()

    def flush_streams(self) -> None:
        for stream in (self.stream, *self.streams, sys.stdout):
            try:
                stream.flush()
            except Exception:
                pass

    def clear(self) -> None:
        self.head, self.tail = bytearray(), bytearray()
        self.total = 0

    def writable(self) -> bool:
        return True

    def close(self) -> None:
        """A program may close its output; the next stream must still work."""

    def write(self, data: Any) -> int:
        size = len(data)
        room = max(HEAD_BYTES - len(self.head), 0)
        self.head += data[:room]
        self.tail += data[max(room, size - TAIL_BYTES) :]
        del self.tail[:-TAIL_BYTES]
        self.total += size
        if self.listening and not self.meter.stopped:
            self.meter.steps += size // BYTES_PER_STEP
            if self.total > self.meter.budget["output_bytes"]:
                self.meter.stop("output")
        return size

    def text(self) -> str:
        self.listening = False
        self.flush_streams()
        self.listening = True
        cut = b"\n[...]\n" if self.total > len(self.head) + len(self.tail) else b""
        return (self.head + cut + self.tail).decode("utf-8", "replace")

    def recent(self) -> str:
        self.flush_streams()
        return (self.head[-600:] + self.tail[-600:])[-600:].decode("utf-8", "replace")
