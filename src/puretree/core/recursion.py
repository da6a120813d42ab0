"""Recursion at any depth, for functions and for values.

Real trees get deep (n sorted keys give depth n), and raising Python's recursion limit only turns
the error into a crash.
"""

import gc
from collections.abc import Generator, Iterator
from contextlib import contextmanager
from operator import eq
from typing import Any, ClassVar, TypeAlias, TypeVar

T = TypeVar("T")

Recursion: TypeAlias = Generator[Any, T, T]
"""A recursive function that writes each call to itself as ``(yield f(...))``."""


def run(call: Recursion[T]) -> T:
    """Return the result of a `Recursion`, keeping its calls on the heap.

    >>> def total(n):
    ...     return 0 if n == 0 else n + (yield total(n - 1))
    >>> run(total(100_000))
    5000050000
    """
    callers: list[Recursion[T]] = []
    result: Any = None
    while True:
        try:
            callee = call.send(result)
        except StopIteration as finished:
            if not callers:
                return finished.value  # type: ignore[no-any-return]
            call, result = callers.pop(), finished.value
        else:
            callers.append(call)
            call, result = callee, None


@contextmanager
def no_collection() -> Iterator[None]:
    """Pause the search for cycles while many objects are made that will all be kept."""
    collecting = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if collecting:
            gc.enable()


class Branch:
    """The base of a node with three fields: its own content, then two subtrees.

    It derives ``==``, `hash`, `repr`, pickling and copying from one flat walk. A subclass is
    declared with ``@frozen(eq=False, repr=False)``, or attrs would replace them.
    """

    __slots__ = ()
    __match_args__: ClassVar[tuple[str, ...]]

    def _flat(self) -> Iterator[Any]:
        """Yield, in preorder, ``(content,)`` for each branch and each tip as it is."""
        content, first, second = self.__match_args__
        pending: list[Any] = [self]
        while pending:
            node = pending.pop()
            if isinstance(node, Branch):
                yield (getattr(node, content),)
                pending += getattr(node, second), getattr(node, first)
            else:
                yield node

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, type(self)):
            return NotImplemented
        # No whole tree's walk is a prefix of another's, so the lengths need no check.
        return self is other or all(map(eq, self._flat(), other._flat()))

    def __hash__(self) -> int:
        return hash(tuple(self._flat()))

    def __reduce__(self) -> tuple[Any, ...]:
        return _rebuild, (type(self), tuple(self._flat()))

    def __repr__(self) -> str:
        pieces: list[str] = []
        owed: list[int] = []  # how many subtrees each open bracket still waits for
        for item in self._flat():
            if isinstance(item, tuple):
                pieces.append(f"{type(self).__name__}({item[0]!r}, ")
                owed.append(2)
                continue
            pieces.append(repr(item))
            while owed and owed[-1] == 1:
                owed.pop()
                pieces.append(")")
            if owed:
                owed[-1] = 1
                pieces.append(", ")
        return "".join(pieces)


def _rebuild(branch: Any, flat: tuple[Any, ...]) -> Any:
    built: list[Any] = []
    for item in reversed(flat):
        built.append(branch(*item, built.pop(), built.pop()) if isinstance(item, tuple) else item)
    return built[0]
