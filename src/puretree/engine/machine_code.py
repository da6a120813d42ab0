"""Compiling a kernel with numba, or loading it from the cache.

This leans on private parts of numba, each time to skip work that a kernel does not need.
"""

import zlib
from collections.abc import Callable, Iterable
from functools import partial
from inspect import isfunction, signature
from pathlib import Path
from types import FunctionType, SimpleNamespace
from typing import Any

import numba
import numpy as np
from numba import extending, types
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler

from puretree.core.recursion import no_collection
from puretree.engine.spans import Span

_SOURCES = "engine/**/*.py", "core/limits.py", "core/criteria.py"  # all that kernels are made of
# Kernels have no `with`, no closures and no array expressions.
_NEEDLESS = "with_lifting", "inline_closure_likes", "nopython_rewrites", "inline_overloads"
_known: set[Any] = set()  # the functions, and the names of methods, that numba has been told of


class _Code(JITCodeLibrary):  # type: ignore[misc]
    """The code of a kernel, which is optimised once, as a whole."""

    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout


class _InnerCode(_Code):
    """The code of a function that only kernels call. It is finished as a part of each."""

    codegen = SimpleNamespace(set_env=lambda *_: None)  # it is never run on its own

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True

    def get_pointer_to_function(self, name: str) -> int:
        return 0


class _KernelCompiler(Compiler):  # type: ignore[misc]
    def define_pipelines(self) -> Any:
        [pipeline] = super().define_pipelines()
        pipeline.passes = [each for each in pipeline.passes if each[0].name() not in _NEEDLESS]
        pipeline.finalize()
        return [pipeline]

    def compile_extra(self, function: Any) -> Any:
        code = _InnerCode if self.state.flags.forceinline else _Code
        self.state.library = code(self.state.targetctx.codegen(), function.__name__)
        self.state.library.enable_object_caching()
        return super().compile_extra(function)


_OPTIONS = {
    "_nrt": False,  # no reference counts
    "error_model": "numpy",  # no checks on division
    "no_cfunc_wrapper": True,
    "pipeline_class": _KernelCompiler,
}
_INNER = {"forceinline": True, **_OPTIONS}


def register(functions: Iterable[Callable[..., Any]], classes: list[type]) -> None:
    """Tell numba of the functions, and of the named tuples' methods, that kernels call."""

    def overload(name: str, model: Callable[..., Any]) -> None:
        def choose(self: Any, *_: Any) -> Any:
            return vars(self.instance_class).get(name) if self.instance_class in classes else None

        choose.__signature__ = signature(model)  # type: ignore[attr-defined]
        extending.overload_method(types.BaseNamedTuple, name, jit_options=_INNER, strict=False)(
            choose
        )

    for function in set(functions) - _known:
        _known.add(function)
        extending.register_jitable(**_INNER)(function)
    for name, method in (item for each in classes for item in vars(each).items()):
        if isfunction(method) and not name.startswith("_") and name not in _known:
            _known.add(name)
            overload(name, method)


def jit(function: Any, arrays: tuple[Any, ...]) -> tuple[Callable[..., Any], Any]:
    """Return a kernel for these first arguments and then ints, and what keeps its code alive."""
    numbers = [types.int64] * (function.__code__.co_argcount - len(arrays))
    takes = (*map(_type_of, arrays), *numbers)
    dispatcher_for = partial(numba.njit, _renamed(function, takes), nogil=True, **_OPTIONS)
    try:
        dispatcher = dispatcher_for(cache=True)
        try:
            # The public way first loads all that numba could compile, which takes far longer.
            if cached := dispatcher._cache._load_overload(takes, dispatcher.targetctx):
                return cached.entry_point, cached
        except Exception:  # unpickling damaged bytes can raise anything
            dispatcher.recompile()  # which empties the damaged cache
        return _compiled(dispatcher, takes)
    except Exception:  # the cache can't be used; any other fault comes up again without it
        return _compiled(dispatcher_for(), takes)


def _compiled(dispatcher: Any, takes: tuple[Any, ...]) -> tuple[Callable[..., Any], Any]:
    with no_collection():
        return dispatcher.compile(takes), dispatcher


# Python keeps its calls in small blocks, and asks the system for memory whenever a call crosses
# into the next. That is a sixth of the compiler's time. One large frame gets a block with room.
_compiled.__code__ = _compiled.__code__.replace(co_stacksize=2**16)


def _type_of(argument: Any) -> Any:
    if isinstance(argument, tuple):
        return types.BaseTuple.from_types(list(map(_type_of, argument)), type(argument))
    if isinstance(argument, np.ndarray):
        return Span(numba.from_dtype(argument.dtype))
    return numba.typeof(argument)


def _renamed(function: Any, takes: tuple[Any, ...]) -> Any:
    """Return a kernel under the name to cache it by.

    numba only notices changes to the kernel's own file, so the others go into the name. The types
    do too, or two processes that compile at once could mix up their cached files.
    """
    package = Path(__file__).parent.parent
    paths = (path for part in _SOURCES for path in sorted(package.glob(part)))
    sources = b"".join(path.read_bytes() for path in paths) + repr(takes).encode()
    named = FunctionType(function.__code__, function.__globals__)
    named.__qualname__ = f"{function.__name__}_{zlib.crc32(sources):x}"
    return named
