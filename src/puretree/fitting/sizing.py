"""Choosing a tree's size: the price of a leaf, alpha, at which held-out rows lose least."""

from collections.abc import Sequence
from math import floor, log2, sqrt
from typing import NamedTuple

import numpy as np

from puretree.core.summary import Summary
from puretree.core.tree import Leaf, Split, Tree
from puretree.core.walk import fold
from puretree.data.cells import Array
from puretree.fitting.goals import Goal, Quick
from puretree.pruning.prune_cost import Losses, cheapest, weakest_links
from puretree.pruning.prune_size import best_by_size, follow

_PER_DOUBLING = 4  # alphas
_SMOOTHING = 9  # alphas whose losses are averaged
_TOLERANCE = 0.7  # standard errors that a smaller tree may be worse by


class Grown(NamedTuple):
    """A tree that is yet to be pruned, and the held-out rows that reach each of its leaves."""

    tree: Tree
    held_out: Sequence[Summary]


class Sizer(NamedTuple):
    """Prunes trees for a goal at each of some rising alphas, to at most so many leaves."""

    goal: Goal
    alphas: Array
    max_leaves: int | None

    def losses(self, grown: Grown, judge: Goal | None = None) -> list[Losses]:
        """Return each node's loss as a leaf, on its own rows and on the held-out ones.

        The second is by another goal, if one is the `judge`.
        """
        found: list[Losses] = []
        held_out, same = iter(grown.held_out), judge is None
        quick, judged = self.goal.quick, (judge or self.goal).quick

        def noted(own: Quick, answering: Quick, seen: Quick) -> tuple[Quick, Quick, Quick]:
            answer = own.answer()
            found.append((own.loss(answer), seen.loss(answer if same else answering.answer())))
            return own, answering, seen

        def leaf(node: Leaf) -> tuple[Quick, Quick, Quick]:
            own = quick(node.summary)
            return noted(own, own if same else judged(node.summary), judged(next(held_out)))

        def split(_: Split, yes: Quick, no: Quick) -> tuple[Quick, Quick, Quick]:
            own = yes[0] + no[0]
            return noted(own, own if same else yes[1] + no[1], yes[2] + no[2])

        fold(grown.tree, leaf, split)
        return found

    def curve(self, grown: Grown, judge: Goal | None = None) -> tuple[Array, Array]:
        """Return the leaves, and the held-out loss, of the tree as each alpha prunes it."""
        losses = self.losses(grown, judge)
        if self.max_leaves:
            plans = best_by_size(grown.tree, losses, self.max_leaves)
            sizes = self._sizes([plan.wrong for plan in plans])
            return sizes, np.array([plan.seen_wrong for plan in plans], float)[sizes - 1]
        links = weakest_links(grown.tree, losses)
        weakness = np.array([-link.saved / link.leaves for link in links], float)
        kept = weakness.searchsorted(-self.alphas)
        leaves = np.cumsum([1, *(link.leaves for link in links)])
        saved = np.cumsum([0, *(link.held_out_saved for link in links)], dtype=float)
        return leaves[kept], losses[-1][1] - saved[kept]

    def pruned(self, grown: Grown, at: int) -> Tree:
        """Return the tree as the alpha at one position prunes it."""
        losses = self.losses(grown)
        if not self.max_leaves:
            return cheapest(grown.tree, losses, float(self.alphas[at]))
        plans = best_by_size(grown.tree, losses, self.max_leaves)
        return follow(grown.tree, plans[self._sizes([plan.wrong for plan in plans])[at] - 1])

    def _sizes(self, wrong: list[float]) -> Array:
        """Return the cheapest number of leaves at each alpha, given the loss of each number."""
        costs = np.add(wrong, np.outer(self.alphas, np.arange(len(wrong))))
        return costs.argmin(axis=1) + 1  # type: ignore[no-any-return]


def alphas_for(lowest: float, rows: float, row: float) -> Array:
    """Return prices from the loss of a `lowest` share of a row to that of all the rows."""
    steps = range(floor(log2(lowest) * _PER_DOUBLING), floor(log2(rows) * _PER_DOUBLING) + 1)
    return np.array([row * float(f"{2 ** (step / _PER_DOUBLING):.3g}") for step in steps])


def near_best(losses: Array, rows: float, numeric: bool) -> list[int]:
    """Return the positions of the alphas whose smoothed losses on so many rows are least."""
    padded = np.pad(losses, _SMOOTHING // 2, "edge")
    smoothed = np.convolve(padded, np.ones(_SMOOTHING), "valid") / _SMOOTHING
    least = max(0.0, smoothed.min())
    error = least * sqrt(1 / rows) if numeric else sqrt(least * max(0, 1 - least / rows))
    return np.flatnonzero(smoothed <= least + _TOLERANCE * error + 1e-9).tolist()
