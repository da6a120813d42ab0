"""What a node knows of its rows: votes for classes, or moments for a numeric label.

Summaries add, and each has a `mass`, an `answer` and the `loss` of any answer. Pruning,
cross-validation and importances use only that, so each is written once for both tasks.
"""

from collections.abc import Collection, Iterable
from fractions import Fraction
from math import isqrt
from operator import index
from typing import Any, Literal, TypeAlias, final

from attrs import frozen

from puretree.core.counts import NO_COUNTS, Counts, Weights, add, vote, weighed
from puretree.core.errors import PureTreeError
from puretree.core.values import Label, whole_if_can

Task: TypeAlias = Literal["classification", "regression"]

FEW_LABELS = 10  # so many different numbers are classes, whatever they are


@final
@frozen
class Votes:
    """The rows of each class. With class `weights`, a row counts at its label's weight.

    >>> votes = Votes(Counts({"a": 3})) + Votes(Counts({"a": 1, "b": 2}))
    >>> votes.mass, votes.answer, votes.loss("a")
    (6, 'a', 2)
    """

    counts: Counts = NO_COUNTS
    weights: Weights | None = None

    @property
    def rows(self) -> Any:
        """The number of rows, or the sum of their row weights."""
        return self.counts.total

    @property
    def mass(self) -> Any:
        """The rows, each at its class weight."""
        return sum(weighed(self.counts, self.weights).values())

    @property
    def answer(self) -> Label:
        """The label with the most votes. A tie goes to the one that sorts last."""
        return vote(self.counts, self.weights)

    def loss(self, answer: Label) -> Any:
        """Return the mass of the rows for which `answer` is wrong."""
        votes = weighed(self.counts, self.weights)
        return sum(votes.values()) - votes.get(answer, 0)

    def __add__(self, other: "Summary") -> "Summary":
        if isinstance(other, Votes):
            return Votes(add(self.counts, other.counts), self.weights or other.weights)
        return other + self

    def __bool__(self) -> bool:
        return bool(self.counts)


@final
@frozen
class Moments:
    """The number of rows, their `mean`, and their `scatter`: the sum of squares about that mean.

    All three are exact, as an int, a float or a `Fraction`, so no order of adding rounds anything.

    >>> moments = Moments(1, 2, 0) + Moments(3, 6, 0)
    >>> moments.mass, moments.answer, moments.loss(5)
    (4, 5.0, 12)
    """

    rows: Any
    mean: Any
    scatter: Any

    @classmethod
    def of(cls, labels: Iterable[tuple[Any, Any]]) -> "Moments":
        """Return the moments of some pairs of a label and its weight."""
        pairs = [(Fraction(label), weight) for label, weight in labels]
        rows = sum(weight for _, weight in pairs)
        mean = sum(weight * label for label, weight in pairs) / rows
        scatter = sum(weight * (label - mean) ** 2 for label, weight in pairs)
        return cls(*map(whole_if_can, (rows, mean, scatter)))

    @property
    def mass(self) -> Any:
        """The number of rows, or the sum of their weights."""
        return self.rows

    @property
    def answer(self) -> float:
        """The float nearest to the mean."""
        return float(self.mean)

    @property
    def spread(self) -> float:
        """The standard deviation of the labels."""
        scatter, rows, _ = _over_one(self.scatter, self.rows)
        return root(scatter, rows)

    def loss(self, answer: Any) -> Any:
        """Return the sum of the squared errors of `answer`."""
        mean, given, per_mean = _over_one(self.mean, answer)
        if mean == given:
            return self.scatter
        rows, per_rows = as_ratio(self.rows)
        scatter, per_scatter = as_ratio(self.scatter)
        bias, per_bias = rows * (mean - given) ** 2, per_rows * per_mean**2
        return quotient(scatter * per_bias + bias * per_scatter, per_scatter * per_bias)

    def __add__(self, other: "Summary") -> "Summary":
        if not other:
            return self
        if not isinstance(other, Moments):
            raise PureTreeError("a tree predicts classes or numbers, but this one mixes the two.")
        # Chan's update, on numerators and denominators: `Fraction` would reduce after every step.
        m, n, per_rows = _over_one(self.rows, other.rows)
        a, b, per_mean = _over_one(self.mean, other.mean)
        s, t, per_scatter = _over_one(self.scatter, other.scatter)
        between, per_between = (a - b) ** 2 * m * n, per_mean**2 * per_rows * (m + n)
        return Moments(
            quotient(m + n, per_rows),
            quotient(m * a + n * b, per_mean * (m + n)),
            quotient((s + t) * per_between + between * per_scatter, per_scatter * per_between),
        )


def as_ratio(number: Any) -> tuple[int, int]:
    """Return a number's numerator and denominator."""
    try:
        return number.as_integer_ratio()  # type: ignore[no-any-return]
    except AttributeError:  # numpy's integers lack it
        return index(number), 1


def _over_one(a: Any, b: Any) -> tuple[int, int, int]:
    """Return the numerators of two numbers over a common denominator, and that denominator."""
    (x, per_x), (y, per_y) = as_ratio(a), as_ratio(b)
    return (x, y, per_x) if per_x == per_y else (x * per_y, y * per_x, per_x * per_y)


def quotient(numerator: int, denominator: int) -> int | Fraction:
    """Return an exact quotient, as an int if it is whole."""
    whole, rest = divmod(numerator, denominator)
    return Fraction(numerator, denominator) if rest else whole


Summary: TypeAlias = Votes | Moments

NO_ROWS = Votes()
"""The summary of no rows, in either task. It is false, and adding it changes nothing."""


def baseline_loss(summary: Summary) -> Fraction:
    """Return the mean loss of the best single answer: the majority's error, or the variance."""
    return Fraction(summary.loss(summary.answer)) / Fraction(summary.mass)


def task_for(labels: Collection[Any], rows: int) -> Task:
    """Return "regression" if the different `labels` of so many rows look like measurements.

    They do if they are more than 10 numbers of which some have a fraction, or more than 20 that are
    not numbered as classes are: from -1, 0 or 1, with few gaps, and with at least 5 rows for each.
    """
    if (count := len(labels)) <= FEW_LABELS or isinstance(next(iter(labels)), str):
        return "classification"
    numbered = count <= rows / 5 and min(labels) in (-1, 0, 1) and max(labels) <= 1.25 * count
    measured = (count > 20 and not numbered) or any(label % 1 for label in labels)
    return "regression" if measured else "classification"


def root(number: Any, divisor: int = 1) -> float:
    """Return the square root of ``number / divisor``, even if no float can hold that ratio."""
    over, under = as_ratio(number)
    return isqrt(over * under * divisor << 128) / (under * divisor << 64)
