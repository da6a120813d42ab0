"""A progress bar on standard error, for long work at a terminal."""

import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_DELAY = 0.5  # seconds of work before the bar appears
_PAUSE = 0.1  # seconds between redrawings
_WIDTH = 30


@contextmanager
def progress_bar(title: str) -> Iterator[Callable[[float], None] | None]:
    """Yield a function to call with the share done. The bar is wiped when the block ends."""
    if sys.stderr is None or not sys.stderr.isatty():
        yield None
        return
    due, shown = time.monotonic() + _DELAY, ""
    # A line that wraps can't be drawn over. The title and the percentage need room too.
    width = max(min(_WIDTH, _columns() - len(title) - 9), 0)

    def show(share: float) -> None:
        nonlocal due, shown
        if time.monotonic() >= due:
            due = time.monotonic() + _PAUSE
            shown = f"{title} [{'#' * round(share * width):<{width}}] {share:4.0%}"
            print(f"\r{shown}", end="", file=sys.stderr, flush=True)

    try:
        yield show
    finally:
        if shown:
            print(f"\r{' ' * len(shown)}\r", end="", file=sys.stderr, flush=True)


def _columns() -> int:
    """Return the width of standard error's terminal. `shutil` would ask standard output's."""
    try:
        return os.get_terminal_size(sys.stderr.fileno()).columns or 80
    except OSError:
        return 80
