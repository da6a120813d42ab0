"""Summing up the labels of groups of rows, exactly."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise
from operator import itemgetter, lshift, mul
from typing import cast

import numpy as np

from puretree.core.counts import Counts, Weights
from puretree.core.summary import Moments, Summary, Votes
from puretree.core.values import Label, whole_if_can
from puretree.data.cells import Array, Cells, Coded
from puretree.data.weights import RowWeights

_FLOAT_BITS = 53


def crosstab(
    groups: Array,
    labels: Cells,
    weights: RowWeights | None = None,
    class_weights: Weights | None = None,
) -> dict[int, Summary]:
    """Return the summary of each group that has any weight, given each row's group number.

    Coded labels are classes, and floats are numbers.

    >>> from puretree.data.cells import Floats
    >>> crosstab(np.array([7, 7]), Floats(np.array([1.0, 4.0])))
    {7: Moments(rows=2, mean=Fraction(5, 2), scatter=Fraction(9, 2))}
    """
    values = labels.data
    if weights is not None and not (kept := weights.units > 0).all():
        groups, values = groups[kept], values[kept]
        weights = weights._replace(units=weights.units[kept])
    if not isinstance(labels, Coded):
        return _moments(groups, ExactLabels(values, weights))
    classes = len(labels.values)
    # The units sum to less than 2**53, so floats add them exactly.
    pairs, sums = sums_by(
        groups.astype(np.int64) * classes + values, weights.units if weights else None
    )
    sizes = map(weights.worth if weights else int, sums.astype(np.int64).tolist())
    found: dict[int, dict[Label, float]] = {}
    for pair, size in zip(pairs.tolist(), sizes, strict=True):
        found.setdefault(pair // classes, {})[labels.values[pair % classes]] = size
    return {group: Votes(Counts(counts), class_weights) for group, counts in found.items()}


def counted(sums: Array, classes: Sequence[Label], weights: RowWeights | None) -> Counts:
    """Return the counts for each class's number of rows, or of units of weight."""
    if weights:
        return Counts({classes[c]: weights.worth(int(n)) for c, n in enumerate(sums.tolist()) if n})
    return Counts(filter(itemgetter(1), zip(classes, sums.tolist(), strict=False)))


def sums_by(keys: Array, amounts: Array | None) -> tuple[Array, Array]:
    """Return the different keys in order, and the amount of each: by default, its rows."""
    dense = keys.max(initial=0) <= 4 * len(keys) + 1000
    names, codes = (None, keys) if dense else np.unique(keys, return_inverse=True)
    sums = np.bincount(codes, amounts)
    present = sums.nonzero()[0]
    return present if names is None else names[present], sums[present]


def _moments(groups: Array, labels: "ExactLabels") -> dict[int, Summary]:
    order = np.argsort(groups, kind="stable")
    names, starts = np.unique(groups[order], return_index=True)
    bounds = pairwise([*starts.tolist(), len(groups)])
    return {
        name: labels.moments(order[start:stop])
        for name, (start, stop) in zip(names.tolist(), bounds, strict=True)
    }


class ExactLabels:
    """Numeric labels, summed in Python's own integers, which is exact for floats of any size."""

    def __init__(self, labels: Array, weights: RowWeights | None) -> None:
        self._digits, self._shifts, unit = _as_integers(labels)
        self._over, self._under = unit.as_integer_ratio()
        self._weights = weights

    def moments(self, rows: Array) -> Moments:
        """Return the moments of the rows at some positions."""
        numbers = self._digits.take(rows).tolist()
        if self._shifts is not None:
            numbers = list(map(lshift, numbers, self._shifts.take(rows).tolist()))
        weighed, size, unit = numbers, len(numbers), cast(int | Fraction, 1)
        if self._weights:
            units, unit = self._weights.units.take(rows).tolist(), self._weights.unit
            weighed, size = list(map(mul, numbers, units)), sum(units)
        total, squares = sum(weighed), sum(map(mul, weighed, numbers))
        mean = Fraction(total * self._over, size * self._under)
        scatter = Fraction(
            (squares * size - total**2) * self._over**2 * unit.numerator,
            size * self._under**2 * unit.denominator,
        )
        return Moments(whole_if_can(size * unit), whole_if_can(mean), whole_if_can(scatter))


def _as_integers(labels: Array) -> tuple[Array, Array | None, Fraction]:
    """Return digits, shifts and a unit, such that each label is ``(digits << shift) * unit``."""
    if (np.floor(labels) == labels).all() and (np.abs(labels) < 2**_FLOAT_BITS).all():
        return labels.astype(np.int64), None, Fraction(1)
    fractions, exponents = np.frexp(labels)
    least = int(exponents.min())
    digits = np.ldexp(fractions, _FLOAT_BITS).astype(np.int64)
    return digits, exponents - least, Fraction(2) ** (least - _FLOAT_BITS)
