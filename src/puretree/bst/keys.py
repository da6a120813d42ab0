"""What may be a key: any value that has one place in an order."""

from typing import Any, Protocol, TypeVar

from puretree.core.errors import KindError, PureTreeError


class Ordered(Protocol):
    def __lt__(self, other: Any, /) -> bool: ...


K = TypeVar("K", bound=Ordered)

# What `<` raises for mixed types, for arrays and for a Decimal NaN.
COMPARISON_ERRORS = (TypeError, ValueError, ArithmeticError)


def check_key(key: Ordered) -> None:
    """Refuse a key that could not be ordered even among keys of its own type."""
    try:
        if key == key and not key < key:
            return
    except COMPARISON_ERRORS:
        raise KindError(f"{key!r} can't be a key: it can't be compared with <.") from None
    raise PureTreeError(f"{key!r} can't be a key: it has no place in any order.")


def unordered(a: object, b: object) -> KindError:
    """Return the error for two keys of which neither is less than or equal to the other."""
    return KindError(
        f"the keys {a!r} and {b!r} can't be put in order. "
        "Of any two different keys in a tree, one must be less than the other."
    )


def less(a: K, b: K) -> bool:
    """Return ``a < b``, or explain that the two can't be compared."""
    try:
        return bool(a < b)
    except COMPARISON_ERRORS as error:
        raise unordered(a, b) from error
