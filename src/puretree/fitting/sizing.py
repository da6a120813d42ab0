"""Pruning a tree at every price of a leaf, alpha, and what held-out rows lose at each."""

from collections.abc import Sequence
from itertools import repeat
from math import floor, log2
from typing import NamedTuple

import numpy as np

from puretree.core.tree import Leaf, Split, Tree
from puretree.core.walk import fold
from puretree.data.cells import Array
from puretree.fitting.goals import NUMBERS, Goal, Tally
from puretree.pruning.prune_cost import Losses, cheapest, weakest_links
from puretree.pruning.prune_size import best_by_size, follow

_PER_DOUBLING = 4  # alphas
_BARRED = 1000  # times the loss of all rows, for a leaf that may not be


class Grown(NamedTuple):
    """A tree that is yet to be pruned, and what reaches each of its leaves.

    The `real` rows give a node its answer. Pruning goes by that answer's loss on the `guide` rows,
    which are the real ones unless a teacher made them up.
    """

    tree: Tree
    real: Sequence[Tally]
    held_out: Sequence[Tally]
    weights: Sequence[float]  # of the real rows, without class weights
    guide: Sequence[Tally] | None = None


class Path(NamedTuple):
    """By alpha: the pruned tree's leaves, and its losses on the guide and the held-out rows."""

    leaves: Array
    wrong: Array
    seen_wrong: Array


class Sizer(NamedTuple):
    """Prunes trees for a goal at each of some rising alphas, within the limits on leaves."""

    goal: Goal
    alphas: Array
    max_leaves: int | None
    min_leaf: float

    def losses(self, grown: Grown, judge: Goal | None = None) -> list[Losses]:
        """Return each node's losses as a leaf. Another goal may `judge` the held-out rows."""
        found: list[Losses] = []
        (_, answer_of, loss_of, _), judge = self.goal, judge or self.goal
        barred = _BARRED * self.alphas[-1]
        parts = zip(
            grown.real, grown.held_out, grown.weights, grown.guide or repeat(None), strict=False
        )

        def noted(real: Tally, seen: Tally, weight: float, guide: Tally) -> Tally:
            answer = answer_of(real)
            wrong = loss_of(guide or real, answer)
            if guide and (weight == 0 or weight < self.min_leaf):
                wrong = barred
            found.append(
                (wrong, judge.loss(seen, answer if judge is self.goal else judge.answer(real)))
            )
            return real, seen, weight, guide

        def leaf(_: Leaf) -> Tally:
            return noted(*next(parts))

        def split(_: Split, yes: Tally, no: Tally) -> Tally:
            return noted(yes[0] + no[0], yes[1] + no[1], yes[2] + no[2], yes[3] and yes[3] + no[3])

        fold(grown.tree, leaf, split)
        return found

    def path(self, grown: Grown, judge: Goal | None = None) -> Path:
        """Return what becomes of a tree as each alpha prunes it."""
        losses = self.losses(grown, judge)
        if self.max_leaves:
            plans = best_by_size(grown.tree, losses, self.max_leaves)
            wrong, seen_wrong = np.array([plan[:2] for plan in plans], float).T
            at = self._cheapest(wrong)
            return Path(at + 1, wrong[at], seen_wrong[at])
        links = weakest_links(grown.tree, losses)
        kept = np.array([-link.saved / link.leaves for link in links]).searchsorted(-self.alphas)
        steps = [(link.leaves, -link.saved, -link.held_out_saved) for link in links]
        return Path(*np.cumsum([(1, *losses[-1]), *steps], axis=0, dtype=float)[kept].T)

    def pruned(self, grown: Grown, at: int) -> Tree:
        """Return the tree as the alpha at one position prunes it."""
        losses = self.losses(grown)
        if not self.max_leaves:
            return cheapest(grown.tree, losses, float(self.alphas[at]))
        plans = best_by_size(grown.tree, losses, self.max_leaves)
        return follow(grown.tree, plans[self._cheapest(np.array([p.wrong for p in plans]))[at]])

    def _cheapest(self, wrong: Array) -> Array:
        """Return the position of the cheapest size at each alpha, given the loss of each size."""
        return (wrong + np.outer(self.alphas, np.arange(len(wrong)))).argmin(axis=1)  # type: ignore[no-any-return]


def sizer_for(goal: Goal, mass: float, row: float, most: int | None, min_leaf: float) -> Sizer:
    """Return the sizer whose alphas run from a part of one row's loss to past all of theirs."""
    lowest = -8 if goal is NUMBERS else -3  # doublings
    steps = range(lowest * _PER_DOUBLING, floor(log2(2 * mass / row) * _PER_DOUBLING) + 1)
    alphas = [row * float(f"{2 ** (step / _PER_DOUBLING):.3g}") for step in steps]
    return Sizer(goal, np.array(alphas), most, min_leaf)
