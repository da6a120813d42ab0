"""A mapping that can't be changed, and so can be hashed."""

from collections.abc import Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Any, NoReturn, TypeVar

K = TypeVar("K")
V = TypeVar("V")

if TYPE_CHECKING:  # a checker sees only the methods that read, so it refuses the others

    class _Base(Mapping[K, V]):
        def __init__(self, items: Mapping[K, V] | Iterable[tuple[K, V]] = (), /) -> None: ...
        def __getitem__(self, key: K, /) -> V: ...
        def __iter__(self) -> Iterator[K]: ...
        def __reversed__(self) -> Iterator[K]: ...
        def __len__(self) -> int: ...
else:
    _Base = dict


class FrozenMap(_Base[K, V]):
    """A dict without the methods that change it, so that look-ups keep a dict's speed."""

    __slots__ = ()

    def __hash__(self) -> int:
        return hash(frozenset(self.items()))

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (dict(self),)

    def _refuse(self, *args: Any, **kwargs: Any) -> NoReturn:
        raise TypeError("this mapping can't be changed; dict(...) makes a copy that can.")

    if not TYPE_CHECKING:
        __setitem__ = __delitem__ = __ior__ = _refuse
        clear = pop = popitem = setdefault = update = _refuse
