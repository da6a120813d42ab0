"""A progress bar on standard error, for long work at a terminal."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

_DELAY = 0.5  # seconds of work before the bar appears
_LAYOUT = "{desc} {percentage:3.0f}%|{bar}|"


@contextmanager
def progress_bar(title: str) -> Iterator[Callable[[float], None] | None]:
    """Yield a function to call with the share done. The bar is wiped when the block ends."""
    if sys.stderr is None or not sys.stderr.isatty():
        yield None
        return
    due = time.monotonic() + _DELAY
    bars: list[Any] = []

    def show(share: float) -> None:
        if not bars and time.monotonic() >= due:
            from tqdm import tqdm  # which quick work never waits for

            bars.append(tqdm(desc=title, total=1, initial=share, bar_format=_LAYOUT, leave=False))
        for bar in bars:
            bar.update(share - bar.n)

    try:
        yield show
    finally:
        for bar in bars:
            bar.close()
