"""A great many different texts, such as identifiers, without a Python string for each."""

from collections.abc import Iterator, Sequence
from operator import eq
from typing import Any, final

_BATCH = 1 << 14


@final
class Packed(Sequence[str]):
    """An Arrow array of strings that acts as the tuple of them, in a fifth of the room."""

    def __init__(self, array: Any) -> None:
        self._array = array

    def __len__(self) -> int:
        return len(self._array)

    def __getitem__(self, at: Any) -> Any:
        found = self._array[at]
        return tuple(found.to_pylist()) if isinstance(at, slice) else found.as_py()

    def __iter__(self) -> Iterator[str]:
        for start in range(0, len(self), _BATCH):
            yield from self[start : start + _BATCH]

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Packed | tuple):
            return NotImplemented
        return len(self) == len(other) and all(map(eq, self, other))

    def __hash__(self) -> int:
        return hash(tuple(self))

    def __reduce__(self) -> tuple[Any, ...]:
        return tuple, (tuple(self),)

    def __repr__(self) -> str:
        return repr(tuple(self))
