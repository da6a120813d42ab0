"""Deciding whether a kernel runs as plain Python or compiled.

Loading compiled kernels takes a fifth of a second, and the first compiling takes several, which a
course-sized job never earns back. So kernels run as they are written until the job ahead, or the
time that they have used, shows that compiling pays. The results are the same either way.

A kernel allocates nothing, uses only flat arrays, and never counts from their end. Compiled, it
sees them as `spans`. Plain, it sees memoryviews, whose items are Python's own fast numbers.
"""

import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import wait
from functools import cache, partial
from math import inf
from pathlib import Path
from typing import Any, TypeAlias, TypeVar

import numpy as np

from puretree.engine.threads import in_thread

Buffer: TypeAlias = Any
"""A one-dimensional numpy array, or a memoryview of one."""

F = TypeVar("F", bound=Callable[..., Any])
C = TypeVar("C", bound=type)
R = TypeVar("R")

_STEP = 2e-7  # seconds that plain Python takes for one simple step
_TINY = 300  # cells
_LOADING = 1.0  # seconds, which is more than a kernel takes to load from the cache
_CACHED = any(Path(__file__).parent.glob("kernels/__pycache__/best.*.nbi"))  # the usual place
_patience = 0.25 if _CACHED else 1.0  # seconds of plain Python that are left
_functions: list[Callable[..., Any]] = []
_classes: list[type] = []
_compiled: dict[Any, Any] = {}  # by kernel and the types of its arguments
_lock = threading.Lock()


def inline(function: F) -> F:
    """Mark a function that a kernel calls."""
    _functions.append(function)
    return function


def methods(named_tuple: C) -> C:
    """Mark a named tuple whose methods a kernel calls. It is compiled anew for each such class."""
    _classes.append(named_tuple)
    return named_tuple


def expect(steps: float) -> None:
    """Announce work that is about to start, so that it is compiled from the start if that pays."""
    global _patience
    if steps * _STEP > _patience:
        _patience = 0


def bind(function: Callable[..., R], *arrays: Any, cells: float = inf) -> Callable[..., R]:
    """Return a kernel with its first arguments filled in. The rest must be ints.

    The first are numbers, contiguous arrays or named tuples of them. Their types are looked at only
    here, since checking them at each call would take longer than a small node does. `cells` says
    how many of a table's the whole job reads.
    """
    if ready := _ready(function, arrays, cells):
        return partial(ready, *arrays)
    views = [_viewed(each) for each in arrays]
    if cells <= _TINY:
        return partial(function, *views)
    compiled = None

    def call(*numbers: int) -> R:
        global _patience
        nonlocal compiled
        if _patience <= 0:
            compiled = compiled or _compile(function, arrays)
            return compiled(*arrays, *numbers)
        started = time.thread_time()
        result = function(*views, *numbers)
        _patience -= time.thread_time() - started
        return result

    return call


def for_arrays_like(
    function: Callable[..., R], *arrays: Any, cells: float = inf
) -> Callable[..., R]:
    """Return a kernel to call many times, with all its arguments of the types of these."""
    return _ready(function, arrays, cells) or (lambda *all_: bind(function, *all_, cells=cells)())


def _ready(function: Callable[..., R], arrays: Any, cells: float) -> Callable[..., R] | None:
    """Return the compiled kernel, if it is time for that.

    A tiny job never waits for one. Property tests run thousands, each against a deadline.
    """
    if _patience > 0 or (cells <= _TINY and (function, _types(arrays)) not in _compiled):
        return None
    return _compile(function, arrays)


def _viewed(arrays: Any) -> Any:
    if isinstance(arrays, tuple):
        return type(arrays)(*map(_viewed, arrays))
    if isinstance(arrays, np.ndarray):  # a view can't be indexed if its format names a byte order
        return arrays.data.cast("B").cast(arrays.dtype.char)
    return arrays


def _types(arrays: Any) -> Any:
    """Return all that decides which machine code suits some arguments."""
    if not isinstance(arrays, tuple):
        return type(arrays)
    return type(arrays), *[
        each.dtype if type(each) is np.ndarray else _types(each) for each in arrays
    ]


def _compile(function: Callable[..., R], arrays: tuple[Any, ...]) -> Callable[..., R]:
    key = function, _types(arrays)
    if (found := _compiled.get(key)) is None:
        # Python would drop a Ctrl-C that landed in one of the compiler's callbacks from C, and
        # signals reach only the main thread.
        job = in_thread(partial(_compile_once, key, arrays))
        if wait([job], _LOADING).not_done:
            _explain_the_wait()
        found = job.result()
    return found[0]  # type: ignore[no-any-return]


@cache
def _explain_the_wait() -> None:
    """Say once why nothing seems to happen, if someone is watching."""
    if sys.stderr is not None and sys.stderr.isatty():
        message = "puretree is compiling its inner loops. It keeps them, so later runs won't wait."
        print(f"\r{message}", file=sys.stderr, flush=True)


def _compile_once(key: Any, arrays: tuple[Any, ...]) -> Any:
    with _lock:
        _compiled[key] = _compiled.get(key) or _jit(key[0], arrays)
        return _compiled[key]


def _jit(function: Any, arrays: tuple[Any, ...]) -> Any:
    import numba

    from puretree.engine import machine_code

    if numba.config.DISABLE_JIT:  # set by those who debug or measure their own numba code
        return lambda *arguments: function(*map(_viewed, arguments)), None
    machine_code.register(_functions, _classes)
    return machine_code.jit(function, arrays)
