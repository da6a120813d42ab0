"""What grows a tree for `fit` to prune, and the plain way to: greedily, on the real rows."""

from fractions import Fraction
from typing import NamedTuple, Protocol

from puretree.engine.workspace import Progress
from puretree.fitting.folds import Round
from puretree.fitting.goals import NUMBERS, Goal
from puretree.fitting.sizing import Grown
from puretree.fitting.trial import Trial

# The least that a split of numbers or of made-up rows may save, as a share of all the rows.
FINEST = 1 / 50_000


class Learner(Protocol):
    @property
    def credit(self) -> int:
        """The standard errors by which it may trail another learner, and still be chosen."""

    def lowest(self, goal: Goal) -> float:
        """Return the lowest alpha that is worth trying."""

    def grown(self, goal: Goal, alpha: float, turn: Round | None, report: Progress | None) -> Grown:
        """Return the tree for a round, or for all the rows, as far as it could pay at `alpha`."""


class Greedy(NamedTuple):
    """Grows as `grow` does. If `wary`, a set of levels must pay for the bits that name it."""

    trial: Trial
    wary: bool

    @property
    def credit(self) -> int:
        return 0 if self.wary else -1  # long lists of levels are hard to read

    def lowest(self, goal: Goal) -> float:
        return float(self.trial.whole.mass) * FINEST * (goal is NUMBERS)

    def grown(self, goal: Goal, alpha: float, turn: Round | None, report: Progress | None) -> Grown:
        trial, alpha = self.trial, alpha / goal.steepest
        # No split of a node that loses so little can save more than alpha.
        rules = {
            "tolerated": Fraction(alpha) * trial.labelled.unit,
            "row": trial.study.row * self.wary,
        }
        return trial.arrived(trial.grown(turn and turn.train, report, **rules), turn)
