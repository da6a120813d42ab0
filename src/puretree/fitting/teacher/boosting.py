"""The teacher: gradient boosting, which adds up small trees that each mend the others' errors."""

from math import log2, sqrt
from typing import NamedTuple

import numpy as np

from puretree.data.cells import Array
from puretree.engine.binned import Binned, BinTree

_ROUNDS = 60
_RATE = 0.18
_COLUMNS = 0.5  # the share that each tree may ask about
_LEAST_LEAF = 4  # rows
_SHRINKAGE = 1.0  # rows that pull a leaf towards changing nothing


class Teacher(NamedTuple):
    """Scores that start at a `prior`, and to which each tree adds the values of one node."""

    prior: Array
    trees: list[tuple[BinTree, Array]]
    numeric: bool

    def answers(self, table: Binned, ranks: Array) -> Array:
        """Return a line of probabilities for each class, or one line of numbers."""
        scores = np.repeat(self.prior[:, None], len(ranks), axis=1)
        for tree, values in self.trees:
            scores += values.take(table.reached(tree, ranks), axis=1)
        said = self.said(scores)
        return said if self.numeric or len(said) > 1 else np.vstack([1 - said, said])

    def said(self, scores: Array) -> Array:
        """Return what scores mean. Two classes need only the log odds of the second."""
        if self.numeric:
            return scores
        if len(scores) == 1:
            return (1 + np.tanh(scores / 2)) / 2  # type: ignore[no-any-return]
        odds = np.exp(scores - scores.max(axis=0))
        return odds / odds.sum(axis=0)  # type: ignore[no-any-return]


def boost(table: Binned, targets: Array, weights: Array) -> Teacher:
    """Return the teacher for a line of zeros and ones for each class, or one line of numbers.

    A tree's questions are chosen for one class, and then its leaves mend the errors of all.
    """
    numeric, lines = len(targets) == 1, len(targets)
    prior = (targets * weights).sum(axis=1) / weights.sum()
    if not numeric:
        prior = np.log(np.maximum(prior, 1e-9))
    if lines == 2:
        targets, prior = targets[1:], prior[1:] - prior[0]
    teacher = Teacher(prior, [], numeric)
    scores = np.repeat(prior[:, None], len(weights), axis=1)
    depth = min(6, max(3, round(log2(len(weights) / 125))))
    for _ in range(round(_ROUNDS * sqrt(max(1, lines / 2)))):
        said = teacher.said(scores)
        errors = targets - said
        slopes = errors * weights
        curves = weights[None] if numeric else said * (1 - said) * weights
        line = 0
        if len(errors) > 1:
            lost = (errors * slopes).sum(axis=1).cumsum()
            line = lost.searchsorted(table.draw.random() * lost[-1])
        tree = table.tree(errors[line], _COLUMNS, depth, _LEAST_LEAF)
        reached = table.reached(tree, table.ranks)
        steps = [
            np.bincount(reached, slope, tree.size)
            / (np.bincount(reached, curve, tree.size) + _SHRINKAGE)
            for slope, curve in zip(slopes, curves, strict=True)
        ]
        teacher.trees.append((tree, values := _RATE * np.array(steps)))
        scores += values.take(reached, axis=1)
    return teacher
