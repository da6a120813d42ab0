"""Growing trees on the rounds of a study, and scoring them on the rows that were held out."""

from fractions import Fraction
from functools import cached_property
from typing import Any

import numpy as np
from attrs import frozen

from puretree.core.counts import Weights
from puretree.core.criteria import Criterion
from puretree.core.frozen_map import FrozenMap
from puretree.core.stopping import Limits
from puretree.core.summary import NO_ROWS, Moments, Summary, baseline_loss
from puretree.core.tree import Tree
from puretree.data.cells import Array
from puretree.data.dataset import Dataset, summaries
from puretree.engine.arrange import arrange, only
from puretree.engine.kernels.columns import Columns
from puretree.engine.workspace import Progress, Workspace
from puretree.fitting.evidence import CrossValidation
from puretree.fitting.study import Study
from puretree.growing.grow import unfold
from puretree.scoring.route import reach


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

    def summary(self, mask: Array) -> Summary:
        """Return the summary of some of the rows."""
        return summaries(self.study.rows, mask.view(np.int8), self.class_weights)[1]

    def grown(self, mask: Array | None, progress: Progress | None, **rules: Any) -> Tree:
        """Return the tree for some of the rows, or for all."""
        columns = self._columns
        if mask is None:
            del self.__dict__[
                "_columns"
            ]  # growing reorders them, and a copy would double the memory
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

    def at_leaves(self, tree: Tree, rows: Dataset) -> list[Summary]:
        """Return the summary of the rows that reach each leaf."""
        leaves, reached = reach(tree, rows)
        found = summaries(rows, reached, self.class_weights)
        return [found.get(place, NO_ROWS) for place in range(len(leaves))]

    def scale(self, study: Study) -> "Scale":
        """Return what turns the loss over a study's rounds into a score."""
        tested = [self.summary(test) for _, test in study.rounds]
        mass = sum(each.mass for each in tested)
        if study.time is None:
            return Scale(mass, baseline_loss(self.whole), isinstance(self.whole, Moments))
        answers = (self.summary(train).answer for train, _ in study.rounds)
        loss = sum(each.loss(answer) for each, answer in zip(tested, answers, strict=True))
        return Scale(mass, Fraction(loss) / mass, isinstance(self.whole, Moments))

    def evidence(self, tree: Tree, loss: Any, **more: Any) -> CrossValidation:
        """Return a tree with the evidence for it: the `loss` over the rounds, or None."""
        study = self.study
        scale = self.scale(study if study.rounds else study._replace(time=None))
        return CrossValidation(
            tree=tree,
            score=None if loss is None else scale.score(loss),
            baseline=0.0 if scale.numeric else float(1 - scale.baseline_loss),
            baseline_loss=scale.baseline_loss,
            left_out=FrozenMap(study.left_out),
            group=study.group,
            time=study.time,
            copies=study.copies,
            **more,
        )


@frozen
class Scale:
    """The `mass` of the tested rows, and the mean loss there of always giving one answer."""

    mass: Any
    baseline_loss: Fraction
    numeric: bool

    def score(self, loss: Any) -> float:
        """Return the accuracy or the R2 that a total loss comes to."""
        mean = Fraction(loss) / Fraction(self.mass)
        return float(1 - mean / (self.baseline_loss or 1 if self.numeric else 1))
