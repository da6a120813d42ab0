"""Deciding whether a kernel runs as plain Python or compiled.

Loading numba takes about half a second, which a course-sized job never earns back. So kernels
run as they are written until the job ahead, or the time that they have used, shows that compiling
pays. The results are the same either way.

A kernel allocates nothing and uses only flat arrays. Compiled, it then needs no reference counts;
plain, it can run on memoryviews, whose items are Python's own fast numbers.
"""

import sys
import threading
import time
import types
import zlib
from collections.abc import Callable
from concurrent.futures import wait
from functools import cache, partial
from inspect import isfunction, signature
from pathlib import Path
from pickle import UnpicklingError
from typing import Any, TypeAlias, TypeVar

import numpy as np

from puretree.core.threads import in_thread

Buffer: TypeAlias = Any
"""A one-dimensional numpy array, or a memoryview of one."""

F = TypeVar("F", bound=Callable[..., Any])
C = TypeVar("C", bound=type)
R = TypeVar("R")

_OPTIONS = {"_nrt": False, "error_model": "numpy"}  # no reference counts, no checks on division
_SOURCES = "engine/**/*.py", "core/limits.py", "core/criteria.py"  # all that kernels are made of
_STEP = 2e-7  # seconds that plain Python takes for one simple step
_LOADING = 1.5  # seconds, which is more than a kernel takes to load from the cache
_patience = 1.0  # seconds of plain Python that are left
_unregistered: list[Callable[..., Any]] = []
_classes: list[type] = []
_overloaded: set[str] = set()
_compiled: dict[Any, Any] = {}  # by kernel and the types of its arguments
_lock = threading.Lock()


def inline(function: F) -> F:
    """Mark a function that a kernel calls."""
    _unregistered.append(function)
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


def bind(function: Callable[..., R], *arrays: Any) -> Callable[..., R]:
    """Return a kernel with its first arguments filled in. The rest must be ints.

    The first are numbers, contiguous arrays or named tuples of them. Their types are looked at only
    here, since checking them at each call would take longer than a small node does.
    """
    if _patience <= 0:
        return partial(_compile(function, arrays), *arrays)
    views = [_viewed(each) for each in arrays]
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


def for_arrays_like(function: Callable[..., R], *arrays: Any) -> Callable[..., R]:
    """Return a kernel to call many times, with all its arguments of the types of these."""
    if _patience <= 0:
        return _compile(function, arrays)
    return lambda *others: bind(function, *others)()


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


def _register() -> None:
    """Tell numba of the functions and the methods that were marked."""
    import numba
    from numba import extending

    def overload(name: str, model: Callable[..., Any]) -> None:
        def choose(self: Any, *_: Any) -> Any:
            return vars(self.instance_class).get(name) if self.instance_class in _classes else None

        choose.__signature__ = signature(model)  # type: ignore[attr-defined]
        options = {"jit_options": {"forceinline": True, **_OPTIONS}, "strict": False}
        extending.overload_method(numba.types.BaseNamedTuple, name, **options)(choose)

    while _unregistered:
        extending.register_jitable(forceinline=True, **_OPTIONS)(_unregistered.pop())
    for name, method in (item for each in _classes for item in vars(each).items()):
        if isfunction(method) and not name.startswith("_") and name not in _overloaded:
            _overloaded.add(name)
            overload(name, method)


def _jit(function: Any, arrays: tuple[Any, ...]) -> Any:
    import numba

    if numba.config.DISABLE_JIT:  # set by those who debug or measure their own numba code
        return lambda *arguments: function(*map(_viewed, arguments)), None
    _register()
    # numba only notices changes to the kernel's own file, so the others go into its cached name.
    # The types do too, or two processes that compile at once could mix up their cached files.
    package = Path(__file__).parent.parent
    paths = (path for part in _SOURCES for path in sorted(package.glob(part)))
    sources = b"".join(path.read_bytes() for path in paths) + repr(_types(arrays)).encode()
    named = types.FunctionType(function.__code__, function.__globals__)
    named.__qualname__ = f"{function.__name__}_{zlib.crc32(sources):x}"
    numbers = [numba.int64] * (function.__code__.co_argcount - len(arrays))
    takes = (*map(numba.typeof, arrays), *numbers)
    jit = partial(numba.njit, named, nogil=True, **_OPTIONS)
    try:
        dispatcher = jit(cache=True)
        try:
            dispatcher.compile(takes)
        except (EOFError, UnpicklingError):
            dispatcher.recompile()  # which empties the damaged cache
            dispatcher.compile(takes)
    except Exception:  # the cache can't be used; any other fault comes up again without it
        dispatcher = jit()
    return dispatcher.compile(takes), dispatcher  # the code lives as long as its dispatcher
