"""Summing up the labels of groups of rows, exactly."""

from collections.abc import Sequence
from itertools import combinations_with_replacement
from operator import itemgetter

import numpy as np

from puretree.core.counts import Counts, Weights
from puretree.core.summary import Moments, Summary, Votes, quotient
from puretree.core.values import Label
from puretree.data.cells import Array, Cells, Coded
from puretree.data.weights import RowWeights

_FLOAT_BITS = 53
_SUM_BITS = 62  # that an int64 has room for
_FEW = 250  # rows, which Python sums before numpy has got going
_BLOCK = 1 << 15  # rows to sum at a time, so that they stay in the processor's cache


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
        return dict(ExactLabels(values, weights).by_group(groups))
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
    names, codes = _numbered(keys)
    sums = np.bincount(codes, amounts)
    present = sums.nonzero()[0]
    return names[present], sums[present]


def _numbered(keys: Array) -> tuple[Array, Array]:
    """Return a short, sorted list that has all the keys, and each one's position in it."""
    if (most := int(keys.max(initial=0))) <= 4 * len(keys) + 1000:
        return np.arange(most + 1), keys
    return np.unique(keys, return_inverse=True)


class ExactLabels:
    """Numeric labels, summed as whole numbers, which is exact for floats of any size.

    Each label is ``digits << shift`` steps, and the step is the same for all.
    """

    def __init__(self, labels: Array, weights: RowWeights | None) -> None:
        self._digits, self._shifts, self._steps_in_one = _as_integers(labels)
        self._units = weights.units if weights else None
        self._unit = weights.unit.as_integer_ratio() if weights else (1, 1)

    def moments(self, rows: Array) -> Moments:
        """Return the moments of the rows at some positions."""
        digits, shifts, units = self._digits, self._shifts, self._units
        if len(rows) > _FEW:
            own = digits.take(rows), shifts.take(rows), None if units is None else units.take(rows)
            [(_, *sums)] = _power_sums(np.zeros(len(rows), np.int8), *own)
            return self._from_sums(*sums)
        size = total = squares = 0
        for row in rows.tolist():
            number = digits.item(row) << shifts.item(row)
            weight = 1 if units is None else units.item(row)
            size += weight
            total += weight * number
            squares += weight * number * number
        return self._from_sums(size, total, squares)

    def by_group(self, groups: Array) -> dict[int, Moments]:
        """Return the moments of each group, given each row's group number."""
        found = _power_sums(groups, self._digits, self._shifts, self._units)
        return {group: self._from_sums(*sums) for group, *sums in found}

    def _from_sums(self, size: int, total: int, squares: int) -> Moments:
        (over, under), steps = self._unit, self._steps_in_one
        return Moments(
            quotient(size * over, under),
            quotient(total, size * steps),
            quotient((squares * size - total * total) * over, size * steps * steps * under),
        )


def _as_integers(labels: Array) -> tuple[Array, Array, int]:
    """Return digits, shifts and a divisor, such that a label is ``(digits << shift) / divisor``."""
    if (np.floor(labels) == labels).all() and (np.abs(labels) < 2**_FLOAT_BITS).all():
        return labels.astype(np.int64), np.zeros(len(labels), np.int16), 1
    fractions, exponents = np.frexp(labels)
    least = min(int(exponents.min()), _FLOAT_BITS)
    fractions *= 2.0**_FLOAT_BITS
    shifts = np.subtract(exponents, least, dtype=np.int16)
    return fractions.astype(np.int64), shifts, 2 ** (_FLOAT_BITS - least)


def _power_sums(
    groups: Array, digits: Array, shifts: Array, units: Array | None
) -> list[tuple[int, int, int, int]]:
    """Return each group, with its weight and the sums of ``digits << shift`` and of its square.

    numpy's integers would overflow. So the rows of one group and one shift are summed together,
    as in long multiplication: in pieces of a few bits, which Python's integers then put in place.
    """
    span = int(shifts.max(initial=0)) + 1
    keys = np.multiply(groups, span, dtype=np.int64)
    keys += shifts
    names, codes = _numbered(keys)
    width = (_SUM_BITS - int(len(digits) if units is None else units.sum()).bit_length()) // 2
    bits = int(max(digits.max(initial=1), -digits.min(initial=0))).bit_length()
    places = range(0, bits, width)
    pairs = list(combinations_with_replacement(places, 2))
    sums = np.zeros((1 + len(places) + len(pairs), len(names)), np.int64)
    for start in range(0, len(digits), _BLOCK):
        rows = slice(start, start + _BLOCK)
        pieces = {at: digits[rows] >> at for at in places}
        for at in places[:-1]:  # the highest piece keeps the sign
            pieces[at] &= 2**width - 1
        weight = 1 if units is None else units[rows]
        weighed = pieces if units is None else {at: pieces[at] * weight for at in places}
        terms = weight, *weighed.values(), *(weighed[a] * pieces[b] for a, b in pairs)
        for so_far, term in zip(sums, terms, strict=True):
            np.add.at(so_far, codes[rows], term)

    present = sums[0].nonzero()[0]
    group, shift = np.divmod(names[present], span)
    exact, shift = sums[:, present].astype(object), shift.astype(object)
    totals = np.array([1 << at for at in places], object) @ exact[1 : 1 + len(places)]
    worth = [(1 if a == b else 2) << a + b for a, b in pairs]
    squares = np.array(worth, object) @ exact[1 + len(places) :]
    firsts = np.flatnonzero(np.diff(group, prepend=-1))
    by_shift = exact[0], totals << shift, squares << 2 * shift
    by_group = (np.add.reduceat(each, firsts).tolist() for each in by_shift)
    return list(zip(group[firsts].tolist(), *by_group, strict=True))
