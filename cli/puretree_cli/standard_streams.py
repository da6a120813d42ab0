"""Standard output and standard error, which may be closed, full or unbuffered."""

import io
import sys
from contextlib import suppress


def say(line: str) -> None:
    """Print on standard error. If that is closed or full, the result and the exit code stand."""
    if sys.stderr is not None:
        with suppress(OSError):
            print(line, file=sys.stderr)


def buffer_output() -> None:
    """Make standard output write all that it is given, or fail.

    Under PYTHONUNBUFFERED it has no buffer, and silently drops what a write did not take.
    """
    if isinstance(stream := sys.stdout, io.TextIOWrapper):
        if isinstance(stream.buffer, io.RawIOBase):
            whole = io.BufferedWriter(stream.buffer)
            sys.stdout = stream = io.TextIOWrapper(whole, stream.encoding, line_buffering=True)
        stream.reconfigure(errors="backslashreplace")
