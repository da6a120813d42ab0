"""Choosing a tree's size by cross-validation."""

import os
from collections.abc import Sequence
from functools import partial
from math import floor, log2, sqrt
from typing import final

import numpy as np
from attrs import field, frozen

from puretree.core.class_weights import ClassWeight, class_weights
from puretree.core.counts import Weights, weighed
from puretree.core.errors import DataError, note
from puretree.core.limits import at_least
from puretree.core.summary import Votes
from puretree.core.tree import Tree
from puretree.core.values import Feature
from puretree.data.cells import Array
from puretree.data.dataset import (
    Dataset,
    Examples,
    as_dataset,
    columns_of,
)
from puretree.engine.arrange import only
from puretree.engine.sample import Splitter
from puretree.fitting.folds import assign_folds
from puretree.fitting.identifiers import identifiers, without
from puretree.fitting.pool import FoldPool
from puretree.growing.grow import Progress, prepare, unfold
from puretree.pruning.prune_cost import Link, prune_cost, weakest_links
from puretree.scoring.score import arrivals

FEWEST_ROWS = 30
_FOLDS = 10
_PER_DOUBLING = 4  # alphas
_SMOOTHING = 9  # alphas whose errors are averaged
_TOLERANCE = 0.7  # standard errors that a smaller tree may be worse by
_LOWEST_STEP = -8  # an alpha of 0.25
_LARGE = 5000  # rows from which one fold says enough about the lowest alphas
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
    if rows.schema.task == "regression":
        raise DataError(
            "the labels look like measurements (many different numbers), and a "
            "tree predicts classes. Group them, or make them text if each is a class."
        )
    weights = class_weights(class_weight, rows.summary)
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

    alphas, tree, errors = _try_alphas(rows, weights, threads, progress)
    links = weakest_links(tree)
    leaves = 1 + _sums(links, [link.leaves for link in links], alphas).astype(int)
    candidates = tuple(map(Candidate, alphas, leaves.tolist(), (1 - errors / len(rows)).tolist()))
    best = candidates[_near_best(errors, len(rows))[-1]]
    pruned = prune_cost(tree, best.alpha)
    return CrossValidation(pruned, best.accuracy, baseline, best.alpha, candidates, ignored)


def _try_alphas(
    rows: Dataset, weights: Weights | None, threads: int, progress: Progress | None
) -> tuple[list[float], Tree, Array]:
    """Return the alphas worth trying, a tree to prune at them, and the held-out errors of each."""
    steps = range(_LOWEST_STEP, floor(log2(len(rows)) * _PER_DOUBLING) + 1)
    alphas = [round(2 ** (step / _PER_DOUBLING), 2) for step in steps]
    columns, folds = prepare(rows, trees=_FOLDS + 1), assign_folds(rows, _FOLDS)

    def grown(keep: Array, lowest: float, report: Progress) -> Tree:
        # No split of a node with so few mistakes can save more than the lowest alpha.
        tolerated = int(lowest / max(1, max((weights or {}).values(), default=1)))
        kept = only(columns, keep)
        splitter = Splitter(rows, kept, charge_levels=True, tolerated=tolerated, weights=weights)
        return unfold(splitter, progress=report)

    def errors(fold: int, lowest: float, report: Progress) -> Array:
        tree, held_out = grown(folds != fold, lowest, report), rows[folds == fold]
        links = weakest_links(tree, [seen for _, seen in arrivals(tree, held_out, weights)])
        saved = _sums(links, [link.held_out_saved for link in links], alphas)
        return float(Votes(held_out.counts, weights).loss(tree.label)) - saved

    # Most of a large, noisy table's full tree is twigs that any useful alpha cuts. The first fold
    # shows which alphas are plainly too low, and the others don't grow what only those would keep.
    crew = FoldPool(_FOLDS + 1, threads, progress)
    [first] = crew.run([partial(errors, 0, 0)])
    start = _near_best(first, len(rows) // _FOLDS)[0] if len(rows) >= _LARGE else 0
    others = (partial(errors, fold, alphas[start]) for fold in range(1, _FOLDS))
    tree, *rest = crew.run([partial(grown, folds >= 0, alphas[start]), *others])
    return alphas[start:], tree, np.sum([first, *rest], axis=0)[start:]


def _sums(links: list[Link], amounts: list[float], alphas: Sequence[float]) -> Array:
    """Return, for each alpha, the total amount of the links that outlast it."""
    strengths = np.array([-link.saved / link.leaves for link in links], float)
    return np.cumsum([0, *amounts], dtype=float)[strengths.searchsorted(np.negative(alphas))]


def _near_best(errors: Array, rows: int) -> list[int]:
    """Return the positions of the alphas whose smoothed errors are about the least."""
    padded = np.pad(errors, _SMOOTHING // 2, "edge")
    smoothed = np.convolve(padded, np.ones(_SMOOTHING), "valid") / _SMOOTHING
    least = max(0.0, smoothed.min())
    bar = least + _TOLERANCE * sqrt(least * max(0, 1 - least / rows))
    return np.flatnonzero(smoothed <= bar + 1e-9).tolist()
