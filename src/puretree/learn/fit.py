"""Choosing a tree's size by cross-validation."""

import os
from collections.abc import Sequence
from functools import partial
from math import floor, log2, sqrt
from typing import final

import numpy as np
from attrs import field, frozen

from puretree.core.counts import Weights, weighed
from puretree.core.errors import DataError, note
from puretree.core.limits import at_least
from puretree.core.tree import Tree
from puretree.core.values import Feature
from puretree.data.cells import Array
from puretree.data.dataset import (
    Dataset,
    Examples,
    as_dataset,
    columns_of,
    labels_of,
    looks_continuous,
)
from puretree.learn.class_weights import ClassWeight, class_weights
from puretree.learn.folds import assign_folds
from puretree.learn.grow import Progress, prepare, unfold
from puretree.learn.identifiers import identifiers, without
from puretree.learn.layout import only
from puretree.learn.parallel import run_all
from puretree.learn.prune import mistakes
from puretree.learn.prune_cost import Link, prune_cost, weakest_links
from puretree.learn.score import arrivals
from puretree.learn.splitter import Splitter

FEWEST_ROWS = 30
_FOLDS = 10
_PER_DOUBLING = 4  # alphas
_SMOOTHING = 9  # alphas whose errors are averaged
_TOLERANCE = 0.7  # standard errors that a smaller tree may be worse by
_LEAST_ALPHA = 0.25
_ROWS_PER_ALPHA = 8192  # a large table's first search starts at an alpha of rows / this
_CELLS_PER_THREAD = 250_000


@final
@frozen
class Candidate:
    """The size of the tree pruned at `alpha`, and the accuracy of that alpha on held-out rows."""

    alpha: float
    leaves: int
    accuracy: float


@final
@frozen
class CrossValidation:
    """The tree that `fit` returns, with the evidence for its size.

    `accuracy` estimates the tree's on unseen rows, and is None if there were too few to tell.
    `baseline` is that of always answering the commonest label. With class weights, both count each
    row at its weight. `ignored` names the columns that were left out as identifiers.
    """

    tree: Tree = field(repr=False)
    accuracy: float | None
    baseline: float
    alpha: float | None
    candidates: tuple[Candidate, ...] = field(repr=False)
    ignored: tuple[Feature, ...]


def fit(
    examples: Examples,
    *,
    class_weight: ClassWeight = None,
    threads: int | None = None,
    progress: Progress | None = None,
) -> Tree:
    """Return a tree as small as it can be without losing accuracy on unseen rows.

    `class_weight` is "balanced" or a mapping from labels, and steers votes and pruning. `threads`
    limits the folds that grow at once. Fewer than 30 rows get their full tree and a `Note`.

    Law: neither the order of the rows nor the number of threads matters.
    Cost: eleven times that of `grow`, at most.

    >>> from puretree import dataset
    >>> fit(dataset({"age": range(40)}, ["child"] * 18 + ["adult"] * 22)).question.threshold
    17.5
    """
    found = cross_validate(examples, class_weight=class_weight, threads=threads, progress=progress)
    return found.tree


def cross_validate(
    examples: Examples,
    *,
    class_weight: ClassWeight = None,
    threads: int | None = None,
    progress: Progress | None = None,
) -> CrossValidation:
    """Return what `fit` does, with its estimated accuracy and the sizes that it chose among."""
    rows = as_dataset(examples)
    if looks_continuous(labels_of(rows)):
        raise DataError(
            f"the labels look like measurements ({len(rows.counts):,} different numbers), and a "
            "tree predicts classes. Group them, or make them text if each is a class."
        )
    weights = class_weights(class_weight, rows.counts)
    baseline = float(max(weighed(rows.counts, weights).values()) / len(rows))
    rows = without(rows, ignored := identifiers(rows))
    if threads is None:
        worthwhile = 1 + len(rows) * len(columns_of(rows)) // _CELLS_PER_THREAD
        threads = min(os.cpu_count() or 1, worthwhile, 4)  # each holds a copy of the table
    threads = at_least(1, "threads", threads)
    if len(rows) < FEWEST_ROWS:
        note(
            f"cross-validation needs {FEWEST_ROWS} rows and there are {len(rows)}, so this is the "
            "full tree, with no estimate of its accuracy."
        )
        tree = unfold(Splitter(rows, prepare(rows), weights=weights))
        return CrossValidation(tree, None, baseline, None, (), ignored)

    # Most of a large, noisy table's full tree is twigs that any useful alpha cuts. They are grown
    # only if the errors show that the best alpha could be that low.
    alphas = _alphas(len(rows) / _ROWS_PER_ALPHA, len(rows))
    tree, leaves, errors = _try_alphas(rows, weights, alphas, threads, progress)
    if alphas[0] > _LEAST_ALPHA and _smoothed(errors).argmin() < _PER_DOUBLING:
        alphas = _alphas(_LEAST_ALPHA, len(rows))
        tree, leaves, errors = _try_alphas(rows, weights, alphas, threads, progress)
    accuracies = (1 - errors / len(rows)).tolist()
    candidates = tuple(map(Candidate, alphas, leaves.tolist(), accuracies))
    best = candidates[_choose(errors, len(rows))]
    pruned = prune_cost(tree, best.alpha)
    return CrossValidation(pruned, best.accuracy, baseline, best.alpha, candidates, ignored)


def _alphas(lowest: float, highest: float) -> list[float]:
    """Return a geometric grid, starting afresh from the bottom if `lowest` is under one mistake."""
    start = floor(log2(lowest if lowest >= 1 else _LEAST_ALPHA) * _PER_DOUBLING)
    stop = floor(log2(highest) * _PER_DOUBLING) + 1
    return [round(2 ** (step / _PER_DOUBLING), 2) for step in range(start, stop)]


def _try_alphas(
    rows: Dataset,
    weights: Weights | None,
    alphas: Sequence[float],
    threads: int,
    progress: Progress | None,
) -> tuple[Tree, Array, Array]:
    """Return the unpruned tree, and for each alpha its leaves and the folds' held-out errors."""
    columns, folds = prepare(rows, trees=_FOLDS + 1), assign_folds(rows, _FOLDS)
    # No split of a node with so few mistakes can save more than the lowest alpha.
    tolerated = int(alphas[0] / max([1, *(weights or {}).values()]))

    def grown(keep: Array, report: Progress) -> Tree:
        kept = only(columns, keep)
        splitter = Splitter(rows, kept, charge_levels=True, tolerated=tolerated, weights=weights)
        return unfold(splitter, progress=report)

    def errors(fold: int, report: Progress) -> Array:
        tree, held_out = grown(folds != fold, report), rows[folds == fold]
        links = weakest_links(tree, [seen for _, seen in arrivals(tree, held_out)])
        saved = _sums(links, [link.held_out_saved for link in links], alphas)
        return float(mistakes(tree, held_out.counts)) - saved

    jobs = [partial(grown, folds >= 0), *(partial(errors, fold) for fold in range(_FOLDS))]
    tree, *by_fold = run_all(jobs, threads, progress)
    links = weakest_links(tree)
    leaves = 1 + _sums(links, [link.leaves for link in links], alphas).astype(int)
    return tree, leaves, np.sum(by_fold, axis=0)


def _sums(links: list[Link], amounts: list[float], alphas: Sequence[float]) -> Array:
    """Return, for each alpha, the total amount of the links that outlast it."""
    strengths = np.array([-link.saved / link.leaves for link in links], float)
    return np.cumsum([0, *amounts], dtype=float)[strengths.searchsorted(np.negative(alphas))]


def _smoothed(errors: Array) -> Array:
    padded = np.pad(errors, _SMOOTHING // 2, "edge")
    return np.convolve(padded, np.ones(_SMOOTHING), "valid") / _SMOOTHING


def _choose(errors: Array, rows: int) -> int:
    """Return the position of the largest alpha whose smoothed errors are about the least."""
    smoothed = _smoothed(errors)
    least = max(0.0, smoothed.min())
    bar = least + _TOLERANCE * sqrt(least * max(0, 1 - least / rows))
    return int(np.flatnonzero(smoothed <= bar + 1e-9)[-1])
