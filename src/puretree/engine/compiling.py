"""Deciding whether a kernel runs as plain Python or compiled.

Loading numba takes about half a second, which a course-sized job never earns back. So kernels
run as they are written until the job ahead, or the time that they have used, shows that compiling
pays. The results are the same either way.

A kernel allocates nothing and uses only flat arrays. Compiled, it then needs no reference counts;
plain, it can run on memoryviews, whose items are Python's own fast numbers.
"""

import threading
import time
import types
import zlib
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from pickle import UnpicklingError
from typing import Any, TypeAlias, TypeVar

import numpy as np

Buffer: TypeAlias = Any
"""A one-dimensional numpy array, or a memoryview of one."""

F = TypeVar("F", bound=Callable[..., Any])
R = TypeVar("R")

_OPTIONS = {"_nrt": False, "error_model": "numpy"}  # no reference counts, no checks on division
_STEP = 2e-7  # seconds that plain Python takes for one simple step
_patience = 1.0  # seconds of plain Python that are left
_unregistered: list[Callable[..., Any]] = []
_compiled: dict[Callable[..., Any], Any] = {}
_lock = threading.Lock()


def inline(function: F) -> F:
    """Mark a function that a kernel calls."""
    _unregistered.append(function)
    return function


def expect(steps: float) -> None:
    """Announce work that is about to start, so that it is compiled from the start if that pays."""
    global _patience
    if steps * _STEP > _patience:
        _patience = 0


def bind(function: Callable[..., R], *arrays: Any) -> Callable[..., R]:
    """Return a kernel with its first arguments filled in. The rest must be ints.

    The first are ints, contiguous arrays or named tuples of them, of the same types at every call.
    A compiled kernel is called directly, since checking the types takes longer than a small node.
    """
    if _patience <= 0:
        return partial(_compile(function, arrays), *arrays)
    views = [_viewed(each) for each in arrays]

    def call(*numbers: int) -> R:
        global _patience
        if _patience <= 0:
            return _compile(function, arrays)(*arrays, *numbers)
        started = time.thread_time()
        result = function(*views, *numbers)
        _patience -= time.thread_time() - started
        return result

    return call


def _viewed(arrays: Any) -> Any:
    if isinstance(arrays, tuple):
        return type(arrays)(*map(_viewed, arrays))
    if isinstance(arrays, np.ndarray):  # a view can't be indexed if its format names a byte order
        return arrays.data.cast("B").cast(arrays.dtype.char)
    return arrays


def _compile(function: Callable[..., R], arrays: tuple[Any, ...]) -> Callable[..., R]:
    def once() -> None:
        with _lock:
            _compiled[function] = _compiled.get(function) or _jit(function, arrays)

    if function not in _compiled:
        # Python would drop a Ctrl-C that landed in one of the compiler's callbacks from C, and
        # signals reach only the main thread.
        aside = ThreadPoolExecutor(1)
        job = aside.submit(once)
        aside.shutdown(wait=False)
        job.result()
    return _compiled[function][0]  # type: ignore[no-any-return]


def _jit(function: Any, arrays: tuple[Any, ...]) -> Any:
    import numba.extending

    if numba.config.DISABLE_JIT:  # set by those who debug or measure their own numba code
        return lambda *arguments: function(*map(_viewed, arguments)), None
    while _unregistered:
        numba.extending.register_jitable(forceinline=True, **_OPTIONS)(_unregistered.pop())
    # numba only notices changes to the kernel's own file, so the others go into its cached name.
    sources = b"".join(path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py")))
    named = types.FunctionType(function.__code__, function.__globals__)
    named.__qualname__ = f"{function.__name__}_{zlib.crc32(sources):x}"
    numbers = [numba.int64] * (function.__code__.co_argcount - len(arrays))
    signature = (*map(numba.typeof, arrays), *numbers)
    jit = partial(numba.njit, named, nogil=True, **_OPTIONS)
    try:
        dispatcher = jit(cache=True)
        try:
            dispatcher.compile(signature)
        except (EOFError, UnpicklingError):
            dispatcher.recompile()  # which empties the damaged cache
            dispatcher.compile(signature)
    except Exception:  # the cache can't be used; any other fault comes up again without it
        dispatcher = jit()
    return dispatcher.compile(signature), dispatcher  # the code lives as long as its dispatcher
