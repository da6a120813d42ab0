"""Entropy and information gain, in bits.

Sums are taken with far more digits than a float has and are rounded once, so gains that are
mathematically equal are equal floats, and the laws hold with no tolerance.
"""

from collections.abc import Iterable, Mapping, Sequence
from decimal import Context
from fractions import Fraction
from functools import lru_cache
from math import lcm
from typing import Any, TypeAlias

from puretree.core.errors import KindError, PureTreeError
from puretree.core.values import as_fraction

ClassCounts: TypeAlias = Iterable[float] | Mapping[Any, float]


def entropy(counts: ClassCounts) -> float:
    """Return the entropy of class counts, given as numbers or as a mapping from labels.

    Law: ``0 <= entropy(counts) <= log2(classes)``.
    Cost: O(classes).

    >>> entropy([10, 10]), entropy([10, 0]), round(entropy({"yes": 9, "no": 3}), 6)
    (1.0, 0.0, 0.811278)
    """
    (row,) = _whole_rows([counts])
    return _bits(plus=[sum(row.values())], minus=row.values(), total=sum(row.values()))


def information_gain(parts: Iterable[ClassCounts]) -> float:
    """Return the entropy removed by a split, given the class counts of each branch.

    Law: never negative, and 0 exactly when every branch has the parent's proportions.
    Cost: O(branches * classes).

    >>> round(information_gain([(2, 2), (4, 2), (3, 1)]), 6)
    0.029223
    """
    rows = _whole_rows(parts)
    if not informative(rows):
        return 0.0
    sizes = [sum(row.values()) for row in rows]
    cells = [count for row in rows for count in row.values()]
    total = sum(sizes)
    return _bits(plus=[total, *cells], minus=[*sizes, *_by_class(rows).values()], total=total)


def informative(rows: Sequence[Mapping[Any, float]]) -> bool:
    """Return whether a split's gain is above zero, decided by cross-multiplying its counts."""
    classes = _by_class(rows)
    total = sum(classes.values())
    for row in rows:
        size = sum(row.values())
        if any(count * total != size * classes[label] for label, count in row.items()):
            return True
    return False


def _by_class(rows: Iterable[Mapping[Any, Any]]) -> dict[Any, int]:
    sums: dict[Any, int] = {}
    for row in rows:
        for label, count in row.items():
            sums[label] = sums.get(label, 0) + count
    return sums


def _whole_rows(parts: Iterable[ClassCounts]) -> list[dict[Any, int]]:
    """Return each branch as a mapping, with all counts scaled alike to whole numbers."""
    try:
        listed = [part if isinstance(part, Mapping) else list(part) for part in parts]
    except TypeError:
        raise KindError("counts must be a sequence of numbers, or a mapping to numbers.") from None
    if len({len(part) if isinstance(part, list) else None for part in listed}) > 1:
        raise PureTreeError("every branch must list the same classes, or all must be mappings.")
    rows: list[dict[Any, Any]] = [
        dict(enumerate(part) if isinstance(part, list) else part) for part in listed
    ]
    if all(type(count) is int and count >= 0 for row in rows for count in row.values()):
        return rows
    exact: list[dict[Any, Fraction]] = [
        {label: as_fraction(count, "a count") for label, count in row.items()} for row in rows
    ]
    scale = lcm(*(count.denominator for row in exact for count in row.values()))
    return [{label: int(count * scale) for label, count in row.items()} for row in exact]


def _bits(plus: Iterable[int], minus: Iterable[int], total: int) -> float:
    """Return the sum of n * log2(n) over `plus`, less that over `minus`, divided by `total`."""
    if total == 0:
        return 0.0
    # The least gain above zero is about total**-4, and it too must get a float's 17 digits.
    digits = 50 * (1 + total.bit_length() // 24)
    nats = sum(n * _log(n, digits) for n in plus if n) - sum(
        n * _log(n, digits) for n in minus if n
    )
    return nats / (total * _log(2, digits))


@lru_cache(maxsize=1 << 16)
def _log(n: int, digits: int) -> int:
    """Return the natural logarithm of `n`, times ``10**digits``."""
    context = Context(prec=digits + 4)
    return int(context.scaleb(context.ln(n), digits))
