"""Picking a size from what held-out rows lost, and telling a real gain from chance."""

from math import sqrt
from typing import NamedTuple

import numpy as np

from puretree.data.cells import Array
from puretree.fitting.goals import LABELS, Goal
from puretree.fitting.sizing import Path

_SMOOTHING = 7  # alphas whose losses are averaged
# What doubling a tree's leaves must take off the root of its loss, where one leaf's is 1.
_PRICES = {"labels": 0.006, "probabilities": 0.003, None: 0.016}
_PRICE_WITHIN_A_LIMIT = 0.0005
_CHANCE = 1.5  # the chi-squared that chance often gives
_TINY = 1e-300


class Pick(NamedTuple):
    """An alpha's position, the held-out `loss` there, and a `cost` that counts the leaves too."""

    at: int
    loss: float
    cost: float
    doubt: float  # the standard error of that cost


class Chooser(NamedTuple):
    """Picks for a goal, where one independent observation weighs `noise`."""

    goal: Goal
    limited: bool
    noise: float

    def pick(self, paths: list[Path], mass: float, first: int, guided: bool) -> Pick:
        """Return the best alpha from the `first` on, given the path in each round of that `mass`.

        A teacher's rows are far more than the held-out ones, so where they `guided` the pruning,
        their loss has half the say on the size.
        """
        leaves, wrong, seen_wrong = np.array(paths)[:, :, first:].swapaxes(0, 1)
        losses, taught = seen_wrong.sum(axis=0), wrong.sum(axis=0)
        one_leaf = max(losses[-1], _TINY)
        shares = _smoothed(losses) / one_leaf
        price = _PRICE_WITHIN_A_LIMIT if self.limited else _PRICES[self.goal.name]
        size = price * np.log2(leaves).mean(axis=0)
        costs = blended = np.sqrt(shares) + size
        if guided:  # only its shape counts, since a teacher believes in itself
            taught = (taught - taught[costs.argmin()]) / max(taught[-1], _TINY)
            blend = (shares + shares[costs.argmin()] + taught) / 2
            blended = np.sqrt(np.maximum(blend, 0)) + size
        at = len(costs) - 1 - int(blended[::-1].argmin())  # of equals, the smallest tree
        mean = shares[at] * one_leaf / mass
        spread = max(0, 1 - mean) if self.goal is LABELS else mean
        return Pick(first + at, losses[at], costs[at], sqrt(self.noise * spread / one_leaf) / 2)

    def lead(self, one_leaf: float, loss: float, mass: float, differing: float) -> float:
        """Return how far a loss is below one leaf's, as a multiple of what chance often gives.

        For labels, only the rows that get a `differing` answer can tell the two apart.
        """
        if self.goal is LABELS:
            return (one_leaf - loss) / max(sqrt(differing * self.noise), _TINY)
        chi_squared = 1 / 2 if self.goal.name else one_leaf / mass  # the loss that 1 of it saves
        return (one_leaf - loss) / max(_CHANCE * self.noise * chi_squared, _TINY)


def _smoothed(losses: Array) -> Array:
    padded = np.pad(losses, _SMOOTHING // 2, "edge")
    return np.maximum(np.convolve(padded, np.ones(_SMOOTHING), "valid") / _SMOOTHING, 0)
