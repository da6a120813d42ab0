"""The three measures of how mixed some rows are, and of what a split gains."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any, Literal, TypeAlias, get_args

from puretree.core.counts import weighed
from puretree.core.errors import PureTreeError
from puretree.core.information import entropy, information_gain, informative
from puretree.core.summary import NO_ROWS, Moments, Summary, Task

Criterion: TypeAlias = Literal["entropy", "gini", "variance"]

TIE = Fraction(1, 2**40)
"""Gains that differ by less than this share of their node's impurity are tied.

The floats 0.1, 0.2 and 0.3 are not evenly spaced, and that must not choose a question.
"""

MEAN_STEPS = 2**32
"""Levels are lined up by their means to one step in so many of the labels' range, then by name."""


def criterion_for(task: Task, criterion: str) -> Criterion:
    """Check the `criterion` option. A numeric label is always split by variance."""
    if criterion not in get_args(Criterion):
        raise PureTreeError(f"the criteria are entropy, gini and variance, not {criterion!r}.")
    if task == "regression" and criterion == "gini":
        raise PureTreeError("the Gini criterion is for classes, and these labels are numbers.")
    return "variance" if task == "regression" else criterion  # type: ignore[return-value]


def impurity(criterion: Criterion, summary: Summary) -> Any:
    """Return the entropy in bits, the Gini index or the variance of some rows.

    >>> from puretree import Leaf
    >>> rows = Leaf("a", {"a": 3, "b": 3}).summary
    >>> impurity("entropy", rows), impurity("gini", rows)
    (1.0, Fraction(1, 2))
    """
    if isinstance(summary, Moments):
        return Fraction(summary.scatter) / Fraction(summary.rows)
    votes = weighed(summary.counts, summary.weights)
    if criterion == "entropy":
        return entropy(votes)
    mass = Fraction(summary.mass)
    return mass and 1 - sum((Fraction(each) / mass) ** 2 for each in votes.values())


def gain(criterion: Criterion, sides: Sequence[Summary]) -> Any:
    """Return how much lower the mean impurity of a split's sides is than that of all its rows.

    Law: never negative. Gains that are mathematically equal are equal.
    """
    if criterion == "entropy" and not isinstance(sides[0], Moments):
        return information_gain(map(_votes, sides))
    whole = sum(sides, NO_ROWS)
    left = sum(Fraction(side.mass) * impurity(criterion, side) for side in sides)
    return whole.mass and impurity(criterion, whole) - left / Fraction(whole.mass)


def gains_more(criterion: Criterion, sides: Sequence[Summary], least: Fraction) -> bool:
    """Return whether a split gains more than `least`."""
    if criterion != "entropy":
        return bool(gain(criterion, sides) > least)
    if least == 0:  # which needs no logarithms
        return informative(list(map(_votes, sides)))
    return bool(gain(criterion, sides) > float(least))


def _votes(summary: Any) -> Any:
    return weighed(summary.counts, summary.weights)
