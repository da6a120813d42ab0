"""Trying each learner on the rounds of a study for one goal, and applying the winner."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property, partial
from typing import NamedTuple

import numpy as np

from puretree.core.tree import Leaf, Tree
from puretree.data.model import GoalName
from puretree.fitting.choosing import Chooser, Pick
from puretree.fitting.evidence import Candidate, CrossValidation
from puretree.fitting.folds import Round
from puretree.fitting.goals import LABELS, Shares, differing_from
from puretree.fitting.learners import Learner
from puretree.fitting.meter import Meter
from puretree.fitting.sizing import Grown, Path, sizer_for
from puretree.fitting.study import Study
from puretree.fitting.trial import Trial, mean_auc

SURE = 2  # the lead over one leaf that chance seldom gives

_LARGE = 5000  # rows from which one round shows which alphas are too low
_MARGIN = 6  # alphas below the first round's pick that the others still try
_LARGEST = Fraction(10**308)  # alpha that a float can report
_HOPELESS = 3  # standard errors behind another learner, on the first round


class Attempt(NamedTuple):
    """A learner's trees on the rounds, as far as they could pay from the `first` alpha on."""

    learner: Learner
    first: int
    trees: list[Grown]
    paths: list[Path]
    pick: Pick

    @property
    def standing(self) -> float:
        """Lower is better."""
        return self.pick.cost - self.pick.doubt * self.learner.credit


class Contest:
    """The learners' attempts for one goal, with at `most` so many leaves."""

    def __init__(
        self,
        trial: Trial,
        most: int | None,
        learners: Sequence[Learner],
        meter: Meter,
        name: GoalName | None,
    ) -> None:
        self._trial, self._meter, study = trial, meter, trial.study
        self.goal = goal = trial.labelled.goal(name, study.row)
        mass = float(trial.whole.mass)
        self._sizer = sizer_for(goal, mass, study.row, most, float(trial.limits.min_leaf))
        self._chooser = Chooser(goal, most is not None, trial.noise)
        self._masses = [float(each.mass) for each in trial.tested(study)]
        attempts, least = [], np.inf
        for learner in learners:
            first = int(self._sizer.alphas.searchsorted(learner.lowest(goal)))
            opening = self._tried(learner, first, study.rounds[:1], [], [])
            least = min(least, opening.pick.cost)
            if opening.pick.cost - _HOPELESS * opening.pick.doubt > least:
                continue
            if mass >= _LARGE * study.row:
                first = max(first, opening.pick.at - _MARGIN)
            attempts.append(
                self._tried(learner, first, study.rounds[1:], opening.trees, opening.paths)
            )
            if attempts[-1].pick.loss == 0:
                break
        self._winner = min(attempts, key=lambda attempt: attempt.standing)

    def _grown(self, learner: Learner, first: int, turns: Sequence[Round | None]) -> list[Grown]:
        alpha = self._sizer.alphas[first]
        return [learner.grown(self.goal, alpha, t, self._meter.for_next_tree()) for t in turns]

    def _tried(
        self,
        learner: Learner,
        first: int,
        turns: list[Round],
        trees: list[Grown],
        paths: list[Path],
    ) -> Attempt:
        """Return an attempt on some more rounds, after those that gave these trees and paths."""
        more = self._grown(learner, first, turns)
        trees, paths = [*trees, *more], [*paths, *map(self._sizer.path, more)]
        mass, guided = sum(self._masses[: len(trees)]), trees[0].guide is not None
        return Attempt(learner, first, trees, paths, self._chooser.pick(paths, mass, first, guided))

    @cached_property
    def lead(self) -> float:
        """How far the winner is ahead of one leaf, as a multiple of what chance often gives."""
        _, _, trees, paths, pick = self._winner
        one_leaf, mass = sum(path.seen_wrong[-1] for path in paths), sum(self._masses)
        lead = partial(self._chooser.lead, one_leaf, pick.loss, mass)
        if lead(mass) > SURE or self.goal is not LABELS:
            return lead(mass)
        judges = (differing_from(sum(each.real, Shares())) for each in trees)
        return lead(sum(path.seen_wrong[pick.at] for path in map(self._sizer.path, trees, judges)))

    def applied(self, real: bool) -> CrossValidation:
        """Return the winner's tree for all the rows, or one leaf if its lead is not `real`."""
        trial, sizer, (learner, first, trees, paths, pick) = self._trial, self._sizer, self._winner
        at = pick.at if real else len(sizer.alphas) - 1
        [final] = self._grown(learner, first, [None])
        tree = self._pruned(final, at, None)

        # The score of a tree of classes is always an accuracy.
        judge = LABELS if self.goal.name == "probabilities" else None
        paths = [sizer.path(each, judge) for each in trees] if judge else paths
        losses = [self._true(loss) for loss in np.sum([path.seen_wrong for path in paths], axis=0)]
        alphas = [float(min(self._true(alpha), _LARGEST)) for alpha in sizer.alphas]
        sizes, scale = sizer.path(final).leaves.astype(int).tolist(), trial.scale(trial.study)
        later, later_auc = None, None
        if dated := trial.study.on_later_rows(tree):
            ahead = self._grown(learner, first, dated.rounds)
            lost = sum(sizer.path(each, judge).seen_wrong[at] for each in ahead)
            later, later_auc = (dated, self._true(lost)), self._auc(at, ahead, dated)
        return trial.evidence(
            tree,
            losses[at],
            later=later,
            auc=self._auc(at, trees, trial.study),
            later_auc=later_auc,
            alpha=alphas[at],
            goal=self.goal.name,
            taught=final.guide is not None and not isinstance(tree, Leaf),
            candidates=tuple(map(Candidate, alphas, sizes, map(scale.score, losses)))[first:],
        )

    def _true(self, loss: float) -> Fraction:
        """Return a loss in the label's own units."""
        return Fraction(max(0.0, float(loss))) * self._trial.labelled.unit

    def _pruned(self, grown: Grown, at: int, turn: Round | None) -> Tree:
        tree = self._sizer.pruned(grown, at)
        return tree if grown.guide is None else self._trial.recounted(tree, turn)

    def _auc(self, at: int, trees: list[Grown], study: Study) -> float | None:
        """Return the mean AUC of a study's trees, if they were sized for probabilities."""
        if self.goal.name != "probabilities":
            return None
        rounds = zip(trees, study.rounds, strict=True)
        return mean_auc(self._trial.held_out(self._pruned(g, at, turn), turn) for g, turn in rounds)
