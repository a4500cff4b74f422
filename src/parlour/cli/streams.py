"""Standard streams that may be closed, full, or a pipe whose reader has left."""

import errno
import io
import os
import sys
from typing import Any, TextIO

_NEWLINE = None if os.name == "nt" else "\n"


class StreamFailed(Exception):
    """Standard input or output cannot be used. No handler of a file's errors catches this."""

    def __init__(self, attempt: str, error: OSError) -> None:
        cause = "it is closed" if error.errno == errno.EBADF else error.strerror
        super().__init__(f"Cannot {attempt}: {cause}.")
        self.reader_left = isinstance(error, BrokenPipeError)


class _Stream(io.FileIO):
    """Reports its first failure, unless it is standard error. Then it drops what is written."""

    _failed = False

    def readinto(self, buffer: Any) -> int | None:
        try:
            return super().readinto(buffer)
        except OSError as error:
            raise StreamFailed("read standard input", error) from None

    def write(self, data: Any) -> int:
        try:
            if not self._failed:
                return os.write(self.fileno(), data)
        except OSError as error:
            self._failed = True
            if self.fileno() == 1:
                raise StreamFailed("write to standard output", error) from None
        return len(data)


def prepare() -> None:
    """Make every failure of a standard stream a StreamFailed, and no character an error."""
    sys.stdin = _guarded(0, sys.stdin, sys.__stdin__)
    sys.stdout = _guarded(1, sys.stdout, sys.__stdout__)
    sys.stderr = _guarded(2, sys.stderr, sys.__stderr__)
    if sys.stdout.isatty() and not sys.stderr.isatty():
        sys.__stderr__ = sys.stdout  # type: ignore[misc, assignment]  # Textual draws there.


def _guarded(number: int, stream: TextIO | None, original: TextIO | None) -> TextIO:
    if stream is None:
        # Or the next file opened would take this number, and be printed into. Standard
        # input is then empty, standard output fails, and standard error goes nowhere.
        os.dup2(os.open(os.devnull, os.O_WRONLY if number == 2 else os.O_RDONLY), number)
        os.set_inheritable(number, True)
    elif stream is not original or stream.isatty():  # A Windows console is no plain file.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
        return stream
    elif number:
        stream.flush()
    raw = _Stream(number, "w" if number else "r", closefd=False)
    return io.TextIOWrapper(
        io.BufferedWriter(raw) if number else io.BufferedReader(raw),
        encoding=stream.encoding if stream else "utf-8",
        errors="replace",
        newline=_NEWLINE,
        line_buffering=number == 2 or getattr(stream, "write_through", False),
    )
