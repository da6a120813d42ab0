"""Trying a tree on labelled rows."""

from fractions import Fraction
from typing import Any

import numpy as np

from puretree.core.positive import positive_label
from puretree.core.summary import NO_ROWS, Moments, Summary, Votes, baseline_loss, root
from puretree.core.tree import Leaf, Tree, summary_of
from puretree.core.values import Label
from puretree.core.walk import leaves
from puretree.data.cells import Array
from puretree.data.dataset import Dataset, Examples, as_dataset, labels_of, weights_of, with_weight
from puretree.data.model import Model
from puretree.data.schema import Schema
from puretree.scoring import measures
from puretree.scoring.evaluation import Evaluation, Tryout
from puretree.scoring.route import reach
from puretree.scoring.score import rows_for, summed


def evaluate(
    tree: Tree | Model, examples: Examples, *, positive: Label | None = None
) -> Evaluation:
    """Return how well a tree or a model does on the examples, and how each of its leaves does.

    `positive` is the label whose risk matters, by default the rarer of two in training. Each row
    counts at its weight.

    Law: the measures equal those of scikit-learn, and the order of the rows never matters.
    Cost: O(nodes * labels + rows * depth).

    >>> from puretree import AtMost, Split, dataset
    >>> tree = Split(AtMost("debt", 5), Leaf("ok", {"ok": 9}), Leaf("ok", {"ok": 2, "bad": 1}))
    >>> found = evaluate(tree, dataset({"debt": [1, 2, 8, 9]}, ["ok", "ok", "ok", "bad"]))
    >>> found.accuracy, found.baseline, round(found.auc, 2), found.leaves[0].lift
    (0.75, 0.75, 0.83, 2.0)
    """
    tree, schema = _parts(tree)
    rows = _in_task(tree, examples)
    found, reached = reach(tree, rows)
    arrived = summed(found, reached, rows)
    whole = sum((seen for _, seen in arrived), NO_ROWS)
    tryout = Tryout(tree, schema, arrived, whole, grain=_grain(rows))
    numeric = isinstance(whole, Moments)
    return _measured(tryout, positive, _absolute_error(found, reached, rows) if numeric else None)


def evaluate_training(model: Tree | Model, positive: Label | None = None) -> Evaluation:
    """Return what a tree's own counts say of it. They don't give its absolute error."""
    tree, schema = _parts(model)
    arrived = [(leaf, _plain(leaf.summary)) for leaf in leaves(tree)]
    return _measured(Tryout(tree, schema, arrived, _plain(summary_of(tree))), positive, None)


def _plain(summary: Summary) -> Summary:
    """Return some rows without class weights, which steer a tree and are no part of its score."""
    return Votes(summary.counts) if isinstance(summary, Votes) else summary


def _in_task(tree: Tree, examples: Examples) -> Dataset:
    """Return the rows in the tree's task. Bare numbers at its leaves leave that to the rows."""
    if all(type(leaf.label) in (int, float) and not leaf.summary for leaf in leaves(tree)):
        return with_weight(as_dataset(examples))
    return rows_for(tree, examples)


def _parts(model: Tree | Model) -> tuple[Tree, Schema | None]:
    if isinstance(model, Model):
        return model.tree, None if model.implied else model.schema
    return model, None


def _measured(tryout: Tryout, positive: Label | None, mae: float | None) -> Evaluation:
    arrived, whole = tryout.arrived, tryout.whole
    positive = positive_label(tryout.tree, positive)
    loss, baseline = measures.total_loss(arrived), baseline_loss(whole)
    score = measures.score_of(loss, whole)
    figures: dict[str, Any]
    if isinstance(whole, Moments):
        rmse = root(Fraction(loss) / Fraction(whole.mass))
        figures = {"r2": score, "rmse": rmse, "mae": mae, "baseline_rmse": root(baseline)}
        return Evaluation(tryout=tryout, task="regression", rows=whole.rows, **figures)
    figures = {"accuracy": score, "baseline": float(1 - baseline), "positive": positive}
    if tryout.tree.counts:
        figures["auc"] = measures.auc(arrived, whole.counts, positive)
        figures["brier"] = measures.brier(arrived, whole.counts, positive)
    return Evaluation(tryout=tryout, task="classification", rows=whole.rows, **figures)


def _absolute_error(found: list[Leaf], reached: Array, rows: Dataset) -> float:
    errors = np.abs(labels_of(rows).data - np.array([leaf.label for leaf in found])[reached])
    weights = weights_of(rows)
    errors *= weights.units / weights.units.sum() if weights else 1 / len(rows)
    return _sum(errors)


def _grain(rows: Dataset) -> Fraction:
    """Return what one row's worth of evidence weighs.

    Whole weights count rows. Others, as in a survey, tell as much as Kish's effective sample size.
    """
    weights = weights_of(rows)
    if weights is None or isinstance(weights.unit, int):
        return Fraction(1)
    units = weights.units.astype(float)
    return Fraction(_sum(units**2) / units.sum()) * weights.unit


def _sum(values: Array) -> float:
    return float(np.sort(values).sum())  # sorted, so that the order of the rows can't matter
