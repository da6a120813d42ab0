"""Summing up the labels of groups of rows, exactly."""

from fractions import Fraction
from typing import Any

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
        return dict(_moments(groups, values, weights))
    classes = len(labels.values)
    pairs, sizes = _totals(groups.astype(np.int64) * classes + values, weights)
    found: dict[int, dict[Label, float]] = {}
    for pair, size in zip(pairs, sizes, strict=True):
        found.setdefault(pair // classes, {})[labels.values[pair % classes]] = size
    return {group: Votes(Counts(counts), class_weights) for group, counts in found.items()}


def _totals(keys: Array, weights: RowWeights | None) -> tuple[list[int], list[Any]]:
    """Return the different keys in order, and the weight of the rows that have each."""
    dense = keys.max(initial=0) <= 4 * len(keys) + 1000
    names, codes = (None, keys) if dense else np.unique(keys, return_inverse=True)
    # The units sum to less than 2**53, so floats add them exactly.
    sums = np.bincount(codes, None if weights is None else weights.units)
    present = sums.nonzero()[0]
    sizes = sums[present].astype(np.int64).tolist()
    return (
        (present if names is None else names[present]).tolist(),
        sizes if weights is None else list(map(weights.worth, sizes)),
    )


def _moments(groups: Array, values: Array, weights: RowWeights | None) -> list[tuple[int, Moments]]:
    """Sum in Python's own integers, which is exact for floats of any size."""
    if not len(groups):
        return []
    order = np.argsort(groups, kind="stable")
    names, starts, sizes = np.unique(groups[order], return_index=True, return_counts=True)
    numbers, unit = _as_integers(values[order])
    weighed, worth = numbers, 1 if weights is None else weights.unit
    if weights is not None:
        units = weights.units[order]
        weighed, sizes = numbers * units.astype(object), np.add.reduceat(units, starts)
    totals, squares = (np.add.reduceat(each, starts) for each in (weighed, weighed * numbers))
    over, under = unit.as_integer_ratio()

    def moments(size: int, total: int, square: int) -> Moments:
        mean = Fraction(total * over, size * under)
        scatter = Fraction((square * size - total**2) * over**2, size * under**2)
        return Moments(*map(whole_if_can, (size * worth, mean, scatter * worth)))

    return list(zip(names.tolist(), map(moments, sizes.tolist(), totals, squares), strict=True))


def _as_integers(values: Array) -> tuple[Array, Fraction]:
    """Return floats as whole multiples of one unit, and that unit."""
    if (np.abs(values) < 2**_FLOAT_BITS).all() and (np.floor(values) == values).all():
        return values.astype(np.int64).astype(object), Fraction(1)
    fractions, exponents = np.frexp(values)
    least = int(exponents.min())
    digits = np.ldexp(fractions, _FLOAT_BITS).astype(np.int64).astype(object)
    return digits << (exponents - least).astype(object), Fraction(2) ** (least - _FLOAT_BITS)
