"""What a tree is sized for: labels, probabilities or numbers.

Sizing adds up far more nodes than any tree that is kept, so it uses summaries in plain floats.
They add, and a goal gives their answer and the loss of any answer. Sizing uses nothing else.
"""

from collections.abc import Callable
from fractions import Fraction
from functools import partial
from math import log
from typing import Any, NamedTuple, TypeAlias, get_args

import numpy as np

from puretree.core.counts import Weights
from puretree.core.errors import PureTreeError
from puretree.core.summary import Moments, Summary, baseline_loss
from puretree.data.cells import Array
from puretree.data.crosstab import sums_by
from puretree.data.dataset import Dataset, labels_of, weights_of
from puretree.data.model import GoalName


class Shares(dict[int, float]):
    """The weight of each class that has any, by its position."""

    __slots__ = ()

    def __add__(self, other: "Shares") -> "Shares":
        total = Shares(self)
        for label, weight in other.items():
            total[label] = total.get(label, 0) + weight
        return total


class Numbers(NamedTuple):
    """The moments of a numeric label, measured in standard deviations from the whole mean."""

    mass: float
    total: float
    squares: float

    def __add__(self, other: "Numbers") -> "Numbers":  # type: ignore[override]
        return Numbers(self[0] + other[0], self[1] + other[1], self[2] + other[2])


Tally: TypeAlias = Any
"""`Shares` or `Numbers`."""


class Goal(NamedTuple):
    """The best answer for some rows, and the loss of any answer."""

    name: GoalName | None
    answer: Callable[[Tally], Any]
    loss: Callable[[Tally, Any], float]
    steepest: float = 1  # the most that one mistake, or one unit of squared error, can lose


def _likeliest(rows: Shares) -> int | None:
    return max(zip(rows.values(), rows, strict=True), default=(0, None))[1]


def _mistakes(rows: Shares, label: int) -> float:
    return sum(rows.values()) - rows.get(label, 0)


def _surprises(usual: Shares, row: float, rows: Shares) -> Callable[[int], float]:
    """Return the log loss of each class, as if one more `row` had the `usual` shares."""
    mass, of_usual = sum(rows.values()) + row, row / sum(usual.values())
    return lambda label: log(mass / (rows.get(label, 0) + usual[label] * of_usual))


def _log_loss(rows: Shares, surprise: Callable[[int], float]) -> float:
    return sum([weight * surprise(label) for label, weight in rows.items() if weight])


def _mean(rows: Numbers) -> float:
    return rows.total / (rows.mass or 1)


def _squared_error(rows: Numbers, answer: float) -> float:
    return rows.squares + answer * (answer * rows.mass - 2 * rows.total)


LABELS = Goal("labels", _likeliest, _mistakes)
NUMBERS = Goal(None, _mean, _squared_error)


def probabilities(usual: Shares, row: float) -> Goal:
    """Return the goal of log loss, to which 1% against 4% matters as 20% against 50% does."""
    steepest = 1 + log(1 + sum(usual.values()) / row)
    return Goal("probabilities", partial(_surprises, usual, row), _log_loss, steepest)


def differing_from(rows: Shares) -> Goal:
    """Return the goal whose loss is the rows that get another label than these rows' likeliest."""
    usual = _likeliest(rows)
    return LABELS._replace(loss=lambda seen, label: sum(seen.values()) * (label != usual))


def as_goal(name: str | None, whole: Summary) -> GoalName | None:
    """Check the `goal` option, for the rows that `whole` sums up."""
    if name is not None and name not in get_args(GoalName):
        raise PureTreeError(f"goal must be 'labels' or 'probabilities', not {name!r}.")
    if name is not None and isinstance(whole, Moments):
        raise PureTreeError("a goal is for classes, and these labels are numbers.")
    return name  # type: ignore[return-value]


class Labelled:
    """A table's labels and weights as floats. A loss of 1 in them is a true loss of `unit`."""

    def __init__(self, rows: Dataset, whole: Summary, class_weights: Weights | None) -> None:
        labels, weights, self.unit = labels_of(rows).data, weights_of(rows), Fraction(1)
        self._classes = len(rows.schema.labels)
        factors = [(class_weights or {}).get(label, 1) for label in rows.schema.labels]
        self.class_weights = np.array(factors or [1], float)
        self.weights = weights.units * float(weights.unit) if weights else np.ones(len(rows))
        if isinstance(whole, Moments):
            self.unit, spread = baseline_loss(whole) or self.unit, whole.spread or 1.0
            labels = labels / spread - whole.answer / spread
        self._labels = labels
        # Floats are added in this order, so that the order of the rows can't round them otherwise.
        exact = self._classes and not weights
        self._order = slice(None) if exact else np.lexsort((self.weights, labels))

    def goal(self, name: GoalName | None, row: float) -> Goal:
        """Return the goal of that name, by default labels, or else that of a numeric label."""
        if name != "probabilities":
            return LABELS if self._classes else NUMBERS
        [usual] = self.tallies(np.zeros(len(self._labels), int), 1)
        return probabilities(usual, row)

    def targets(self, at: Array) -> Array:
        """Return for some rows a line of zeros and ones for each class, or one line of numbers."""
        labels = self._labels[at]
        return (
            np.equal.outer(np.arange(self._classes), labels) * 1.0
            if self._classes
            else labels[None]
        )

    def factors(self) -> Array:
        """Return each row's class weight."""
        return self.class_weights[self._labels] if self._classes else np.ones(len(self._labels))

    def weights_at(self, groups: Array, count: int) -> list[float]:
        """Return the weight of each of the first so many groups, without class weights."""
        sums = np.bincount(groups[self._order], self.weights[self._order], count)
        return sums[:count].tolist()  # type: ignore[no-any-return]

    def tallies(self, groups: Array, count: int) -> list[Tally]:
        """Return the tally of each of so many groups, given each row's."""
        groups, labels, weights = (
            each[self._order] for each in (groups, self._labels, self.weights)
        )
        if not self._classes:
            return soft_tallies(groups, count, labels[None], weights)
        pairs, sums = sums_by(groups * self._classes + labels, weights)
        group, label = np.divmod(pairs, self._classes)
        found = [Shares() for _ in range(count)]
        weighed = sums * self.class_weights[label]
        for at, key, weight in zip(group.tolist(), label.tolist(), weighed.tolist(), strict=True):
            found[at][key] = weight
        return found


def soft_tallies(groups: Array, count: int, answers: Array, weights: Array) -> list[Tally]:
    """Return each group's tally for one line of numbers, or for probabilities and class weights."""
    if len(answers) == 1:
        weights = np.broadcast_to(weights, len(groups))
        sums = (np.bincount(groups, weights * answers[0] ** power, count) for power in range(3))
        return list(map(Numbers, *(each.tolist() for each in sums)))
    votes = np.array([np.bincount(groups, line, count) for line in answers]).T * weights
    return [Shares(enumerate(each)) for each in votes.tolist()]
