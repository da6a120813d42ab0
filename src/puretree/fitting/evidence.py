"""A learned tree, with the evidence for it."""

from collections.abc import Mapping
from fractions import Fraction
from typing import final

from attrs import field, frozen

from puretree.core.summary import Moments, root
from puretree.core.tree import Tree
from puretree.core.values import Feature
from puretree.data.model import GoalName, Reason


@final
@frozen
class Candidate:
    """The size of the tree pruned at `alpha`, and the score of that alpha on held-out rows."""

    alpha: float
    leaves: int
    score: float

    @property
    def accuracy(self) -> float:
        """The score of a tree of classes."""
        return self.score


@final
@frozen(kw_only=True)
class CrossValidation:
    """A tree, with an estimate of how it does on unseen rows.

    `score` is the accuracy, or R2 for a numeric label, and is None if there were too few rows to
    tell. `baseline` is the score of always giving one answer. Both count each row at its weight.
    `later` and `later_baseline` are the same on later rows, for a tree that asks about a date.
    `auc`, and likewise `later_auc`, is estimated for a tree that was sized for probabilities, or
    whose limits leave it hardly more accurate than the baseline.

    `left_out` names the columns that were no features, each with the reason. The rows of one
    `group` were held out together, and so were the `copies` with the rows that they repeat. With a
    `time` column, only later rows were held out.

    `alpha` is the price of a leaf that was chosen among the `candidates`, for the `goal`. It is
    None if limits set the size. `taught` says that the questions were learned from a teacher.
    """

    tree: Tree = field(repr=False)
    score: float | None
    baseline: float
    later: float | None = None
    later_baseline: float | None = None
    auc: float | None = None
    later_auc: float | None = None
    alpha: float | None = None
    goal: GoalName | None = None
    taught: bool = False
    candidates: tuple[Candidate, ...] = field(default=(), repr=False)
    left_out: Mapping[Feature, Reason]
    group: Feature | None = None
    time: Feature | None = None
    copies: int = 0
    _baseline_loss: Fraction = field(repr=False)

    @property
    def ignored(self) -> tuple[Feature, ...]:
        """The columns that were left out."""
        return tuple(self.left_out)

    @property
    def accuracy(self) -> float | None:
        """The score of a tree of classes."""
        return None if self._numeric else self.score

    @property
    def r2(self) -> float | None:
        """The score of a tree of numbers: the share of the mean's squared error that it saves."""
        return self.score if self._numeric else None

    @property
    def rmse(self) -> float | None:
        """The typical error of a tree of numbers: the root of its mean squared error."""
        return None if self.r2 is None else root(self._baseline_loss * Fraction(1 - self.r2))

    @property
    def baseline_rmse(self) -> float | None:
        """The typical error of always answering the mean."""
        return root(self._baseline_loss) if self._numeric else None

    @property
    def _numeric(self) -> bool:
        return isinstance(self.tree.summary, Moments)
