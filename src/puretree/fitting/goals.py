"""What a tree is sized for, as summaries in plain floats that add quickly.

Like the exact ones, each has an answer and the loss of any answer, and sizing uses nothing else.
"""

from collections.abc import Callable
from fractions import Fraction
from typing import Any, Literal, NamedTuple, TypeAlias, get_args

from puretree.core.counts import Counts, add, weighed
from puretree.core.errors import PureTreeError
from puretree.core.summary import Moments, Summary, baseline_loss

GoalName: TypeAlias = Literal["labels", "probabilities"]
Quick: TypeAlias = Any
"""One of the three summaries below."""


class Labels:
    """Votes, whose loss is the mistakes."""

    __slots__ = ("votes",)

    def __init__(self, votes: Counts) -> None:
        self.votes = votes

    def __add__(self, other: "Labels") -> "Labels":
        return type(self)(add(self.votes, other.votes))

    def answer(self) -> Any:
        return max(reversed(self.votes), key=self.votes.__getitem__, default=None)

    def loss(self, answer: Any) -> float:
        return sum(self.votes.values()) - self.votes[answer]


class Chances(Labels):
    """Votes, whose loss is half the Brier score: at most the mistakes, as a leaf of their own."""

    __slots__ = ()

    def answer(self) -> Any:
        mass = sum(self.votes.values()) or 1
        return {label: count / mass for label, count in self.votes.items()}

    def loss(self, answer: Any) -> float:
        squares = (1 + sum(share * share for share in answer.values())) / 2
        return sum(count * (squares - answer.get(y, 0)) for y, count in self.votes.items())


class Numbers(NamedTuple):
    """Moments, whose loss is the squared error."""

    mass: float = 0
    mean: float = 0
    scatter: float = 0

    def __add__(self, other: "Numbers") -> "Numbers":  # type: ignore[override]
        mass, gap = self.mass + other.mass, other.mean - self.mean
        shift = gap * other.mass / (mass or 1)
        scatter = self.scatter + other.scatter + gap * shift * self.mass
        return Numbers(mass, self.mean + shift, scatter)

    def answer(self) -> float:
        return self.mean

    def loss(self, answer: float) -> float:
        return self.scatter + self.mass * (self.mean - answer) ** 2


class Goal(NamedTuple):
    """How to sum up rows for sizing. A loss of 1 there is a true loss of `unit`."""

    quick: Callable[[Summary], Quick]
    unit: Any = 1


def as_goal(name: str | None, whole: Summary) -> GoalName | None:
    """Check the `goal` option, for the rows that `whole` sums up."""
    if name is not None and name not in get_args(GoalName):
        raise PureTreeError(f"goal must be 'labels' or 'probabilities', not {name!r}.")
    if name is not None and isinstance(whole, Moments):
        raise PureTreeError("a goal is for classes, and these labels are numbers.")
    return name  # type: ignore[return-value]


def goal_for(name: GoalName | None, whole: Summary) -> Goal:
    """Return the goal of that name, or that of a numeric label, whose variance is then 1."""
    if not isinstance(whole, Moments):
        return Goal(_votes(Chances if name == "probabilities" else Labels))
    centre, spread = whole.answer, whole.spread or 1.0
    variance = baseline_loss(whole) or 1
    over, under = variance.denominator, variance.numerator

    def quick(summary: Any) -> Numbers:
        if not summary:
            return Numbers()
        scatter = summary.scatter.numerator * over / (summary.scatter.denominator * under)
        return Numbers(float(summary.rows), summary.answer / spread - centre / spread, scatter)

    return Goal(quick, Fraction(variance))


def _votes(form: type[Labels]) -> Callable[[Summary], Labels]:
    def quick(summary: Any) -> Labels:
        counts = summary.counts
        if summary.weights or Fraction in map(type, counts.values()):
            counts = Counts({y: float(n) for y, n in weighed(counts, summary.weights).items()})
        return form(counts)

    return quick
