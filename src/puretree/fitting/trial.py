"""Growing trees on the rounds of a study, and scoring them on the rows that were held out."""

from collections.abc import Iterable
from fractions import Fraction
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from attrs import evolve, frozen

from puretree.core.counts import Weights
from puretree.core.criteria import Criterion
from puretree.core.frozen_map import FrozenMap
from puretree.core.stopping import Limits
from puretree.core.summary import NO_ROWS, Moments, Summary, baseline_loss
from puretree.core.tree import Leaf, Split, Tree, leaf_of
from puretree.core.walk import fold, leaves
from puretree.data.cells import Array
from puretree.data.dataset import Dataset, summaries
from puretree.engine.arrange import arrange, only
from puretree.engine.kernels.columns import Columns
from puretree.engine.workspace import Progress, Workspace
from puretree.fitting.evidence import CrossValidation
from puretree.fitting.folds import Round
from puretree.fitting.goals import Labelled
from puretree.fitting.sizing import Grown
from puretree.fitting.study import Study
from puretree.growing.grow import unfold
from puretree.scoring.measures import auc
from puretree.scoring.route import reach

_LARGEST_CASE = 10  # rows. Those of a much larger group, such as a hospital, are hardly all alike.


@frozen(slots=False)
class Trial:
    """A study's rows, sorted once, and how every tree is to be grown from them."""

    study: Study
    criterion: Criterion
    class_weights: Weights | None
    limits: Limits

    @cached_property
    def _columns(self) -> Columns:
        return arrange(self.study.rows, self.limits.max_depth, trees=len(self.study.rounds) + 1)

    @cached_property
    def whole(self) -> Summary:
        """The summary of all the rows."""
        return self.summary(np.ones(len(self.study.rows), bool))

    @cached_property
    def labelled(self) -> Labelled:
        """The labels and the weights, in the floats that sizing uses."""
        return Labelled(self.study.rows, self.whole, self.class_weights)

    @cached_property
    def noise(self) -> float:
        """The weight of one independent observation. Heavy rows and large cases leave fewer."""
        own = self.labelled.factors()
        weights, cases = self.labelled.weights * own, self.study.cases
        if cases is None:  # each row stands for many, which are independent
            return float(np.sort(weights * own).sum() / np.sort(weights).sum())
        order = np.argsort(weights)  # so that the order of the rows can't round the sums otherwise
        by_case = np.bincount(np.unique(cases, return_inverse=True)[1][order], weights[order])
        alone = (weights[order] ** 2).sum()
        return float(min((by_case**2).sum(), _LARGEST_CASE * alone) / by_case.sum())

    def summary(self, mask: Array) -> Summary:
        """Return the summary of some of the rows."""
        return summaries(self.study.rows, mask.view(np.int8), self.class_weights)[1]

    def grown(self, mask: Array | None, progress: Progress | None, **rules: Any) -> Tree:
        """Return the tree for some of the rows, or for all."""
        columns = self._columns
        if mask is None:
            # Growing reorders the columns, and a copy would double the memory.
            del self.__dict__["_columns"]
        space = Workspace(
            self.study.rows,
            columns if mask is None else only(columns, mask),
            self.criterion,
            self.class_weights,
            min_leaf=self.limits.min_leaf,
            progress=progress,
            **rules,
        )
        return unfold(space, self.criterion, self.limits)

    def arrived(self, tree: Tree, turn: Round | None) -> Grown:
        """Return a tree with the rows of a round, or with all the rows, at its leaves."""
        tips, reached = reach(tree, self.study.rows)
        count = len(tips)
        if turn is not None:
            reached = reached + count * (~turn.train * (2 - turn.test))  # train, test and neither
        tallies = self.labelled.tallies(reached, 3 * count)
        weights = self.labelled.weights_at(reached, count)
        return Grown(tree, tallies[:count], tallies[count : 2 * count], weights)

    def recounted(self, tree: Tree, turn: Round | None) -> Tree:
        """Return a student's tree with the counts and the answers of a round's real rows."""
        rows = self.study.rows if turn is None else self.study.rows[turn.train]
        arriving = iter(self.at_leaves(tree, rows))
        complete = {column.name for column in rows.schema.columns if not column.gaps}

        def joined(split: Split, yes: Tree, no: Tree) -> Tree:
            question = split.question
            if question.feature in complete:  # as in `grow`, a gap would join the larger side
                question = evolve(question, missing=yes.summary.rows > no.summary.rows)
            return Split(question, yes, no)

        def counted(_: Leaf) -> Tree:
            return leaf_of(next(arriving))

        return fold(tree, counted, joined)

    def at_leaves(self, tree: Tree, rows: Dataset) -> list[Summary]:
        """Return the summary of the rows that reach each leaf."""
        tips, reached = reach(tree, rows)
        found = summaries(rows, reached, self.class_weights)
        return [found.get(place, NO_ROWS) for place in range(len(tips))]

    def held_out(self, tree: Tree, turn: Round) -> "HeldOut":
        """Send the rows that a round tests on down its tree."""
        seen = self.at_leaves(tree, self.study.rows[turn.test])
        return HeldOut(self.summary(turn.test), list(zip(leaves(tree), seen, strict=True)))

    def tested(self, study: Study) -> list[Summary]:
        """Return the summary of the rows that each of a study's rounds tests on."""
        return [self.summary(test) for _, test in study.rounds]

    def scale(self, study: Study) -> "Scale":
        """Return what turns the loss over a study's rounds into a score."""
        tested = self.tested(study)
        mass = sum(each.mass for each in tested)
        if study.time is None:
            return Scale(mass, baseline_loss(self.whole), isinstance(self.whole, Moments))
        answers = (self.summary(train).answer for train, _ in study.rounds)
        loss = sum(each.loss(answer) for each, answer in zip(tested, answers, strict=True))
        return Scale(mass, Fraction(loss) / mass, isinstance(self.whole, Moments))

    def evidence(
        self, tree: Tree, loss: Any, later: tuple[Study, Any] | None = None, **more: Any
    ) -> CrossValidation:
        """Return a tree with the evidence for it: the `loss` over the rounds, or None.

        `later` is a study of later rows, with the loss over its rounds.
        """
        study = self.study
        if later:
            ahead = self.scale(later[0])
            more |= {"later": ahead.score(later[1]), "later_baseline": ahead.baseline}
        scale = self.scale(study if study.rounds else study._replace(time=None))
        return CrossValidation(
            tree=tree,
            score=None if loss is None else scale.score(loss),
            baseline=scale.baseline,
            baseline_loss=scale.baseline_loss,
            left_out=FrozenMap(study.left_out),
            group=study.group,
            time=study.time,
            copies=study.copies,
            **more,
        )


class HeldOut(NamedTuple):
    """The `rows` that a round tests on, and each leaf of its tree with those that `arrived`."""

    rows: Any
    arrived: list[tuple[Leaf, Summary]]


def mean_auc(rounds: Iterable[HeldOut]) -> float | None:
    """Return the mean AUC of the rounds that have one."""
    areas = [auc(arrived, rows.counts, None) for rows, arrived in rounds]
    known = [area for area in areas if area is not None]
    return sum(known) / len(known) if known else None


@frozen
class Scale:
    """The `mass` of the tested rows, and the mean loss there of always giving one answer."""

    mass: Any
    baseline_loss: Fraction
    numeric: bool

    @property
    def baseline(self) -> float:
        """The score of always giving one answer."""
        return 0.0 if self.numeric else float(1 - self.baseline_loss)

    def score(self, loss: Any) -> float:
        """Return the accuracy or the R2 that a total loss comes to."""
        mean = Fraction(loss) / Fraction(self.mass)
        return float(1 - mean / (self.baseline_loss or 1 if self.numeric else 1))
