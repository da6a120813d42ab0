"""Training rows per label, and the vote that they take."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any, TypeAlias

from puretree.core.errors import KindError, PureTreeError
from puretree.core.frozen_map import FrozenMap
from puretree.core.values import Label, as_cell, as_fraction, as_value, in_order

Weights: TypeAlias = Mapping[Label, Fraction]


class Counts(FrozenMap[Label, float]):
    """Rows per label, in label order. A label with no rows is left out, and counts as 0."""

    __slots__ = ()

    def __missing__(self, label: Label) -> int:
        return 0

    @property
    def total(self) -> float:
        """The number of rows."""
        return sum(self.values())


NO_COUNTS = Counts()


def as_counts(counts: Mapping[Any, float] | None) -> Counts:
    """Check counts and put them in order. They are whole unless the rows were weighted."""
    if counts is None:
        return NO_COUNTS
    if isinstance(counts, Counts):
        return counts
    if not isinstance(counts, Mapping):
        raise KindError(f"counts must map each label to its number of rows, not {counts!r}.")
    rows = {as_value(label): _as_count(count) for label, count in counts.items()}
    return Counts({label: rows[label] for label in in_order(rows) if rows[label]})


def _as_count(count: float) -> float:
    number: Any = count if isinstance(count, Fraction) else as_cell(count)
    if type(number) not in (int, float, Fraction) or not 0 <= number < 2**63:
        raise PureTreeError(f"a count must be a number from 0 to 2**63, not {count!r}.")
    return int(number) if number == int(number) else number


class _CheckedWeights(FrozenMap[Label, Fraction]):
    __slots__ = ()


def as_weights(weights: Mapping[Any, float | Fraction] | None) -> Weights | None:
    """Check class weights and make them exact. A label that is not listed weighs 1."""
    if weights is None or isinstance(weights, _CheckedWeights):
        return weights
    if not isinstance(weights, Mapping):
        raise KindError(f"class weights must map labels to numbers, not {weights!r}.")
    exact = {as_value(label): as_fraction(w, "a class weight") for label, w in weights.items()}
    kept = {label: exact[label] for label in in_order(exact) if exact[label] != 1}
    return _CheckedWeights(kept) or None


def add(a: Counts, b: Counts) -> Counts:
    """Return the counts of two groups of rows together."""
    if not (a and b):
        return a or b
    total = dict(a)
    for label, count in b.items():
        total[label] = total.get(label, 0) + count
    if len(total) == len(a):
        return Counts(total)
    return Counts({label: total[label] for label in in_order(total)})


def weighed(counts: Counts, weights: Weights | None) -> Mapping[Label, Any]:
    """Return each label's count times its weight."""
    if weights is None:
        return counts
    return {label: weights.get(label, 1) * count for label, count in counts.items()}


def vote(counts: Counts, weights: Weights | None = None) -> Label:
    """Return the label with the most (weighted) rows. A tie goes to the label that sorts last.

    >>> vote(as_counts({"a": 2, "b": 2, "c": 1}))
    'b'
    """
    return max(reversed(counts), key=weighed(counts, weights).__getitem__)
