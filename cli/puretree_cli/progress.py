"""A progress bar on standard error, for long work at a terminal."""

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

    def show(share: float) -> None:
        nonlocal due, shown
        if time.monotonic() >= due:
            due = time.monotonic() + _PAUSE
            shown = f"{title} [{'#' * round(share * _WIDTH):<{_WIDTH}}] {share:4.0%}"
            print(f"\r{shown}", end="", file=sys.stderr, flush=True)

    try:
        yield show
    finally:
        if shown:
            print(f"\r{' ' * len(shown)}\r", end="", file=sys.stderr, flush=True)
