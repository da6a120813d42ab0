"""What a tree says about many rows, and how often it is right."""

from typing import Any

import numpy as np

from puretree.core.counts import Weights
from puretree.core.errors import DataError, KindError
from puretree.core.summary import NO_ROWS, Summary
from puretree.core.tree import Leaf, Tree, counts_of, odds, remembered
from puretree.core.values import Label, in_order
from puretree.core.walk import task_of
from puretree.data.cells import Array
from puretree.data.dataset import Dataset, Examples, as_dataset, summaries, with_weight
from puretree.scoring.flatten import flattened
from puretree.scoring.measures import matrix, pairs, score_of, total_loss
from puretree.scoring.route import reach


def predict_all(tree: Tree, table: Any) -> tuple[Label, ...]:
    """Return the label for each row of a dataset, frame, array, dict of columns or list of rows.

    Law: each is what `predict` gives for that row. Every column that the tree asks about must be
    there, and no other is read.
    Cost: O(rows * depth), and O(nodes) the first time for a tree.

    >>> from puretree import AtMost, Split
    >>> predict_all(Split(AtMost("age", 17), Leaf("child"), Leaf("adult")), {"age": [4, 40]})
    ('child', 'adult')
    """
    labels = _labels(tree).take(reach(tree, table)[1])
    return tuple(labels.tolist() if labels.dtype == object else labels.tobytes())


@remembered
def _labels(tree: Tree) -> Array:
    """Return each leaf's label: as a byte if all are small ints, since those unpack fastest."""
    labels = [leaf.label for leaf in flattened(tree).leaves]
    small = all(type(label) is int and 0 <= label < 256 for label in labels)
    return np.array(labels, np.uint8 if small else object)


def probabilities_all(tree: Tree, table: Any) -> tuple[tuple[Label, ...], Array]:
    """Return the labels in order, and an array with each row's `probabilities` for them.

    Cost: O(leaves + rows * (depth + labels)).

    >>> probabilities_all(Leaf("a", {"a": 3, "b": 1}), [{}])
    (('a', 'b'), array([[0.75, 0.25]]))
    """
    labels, at, places, shares = _shares(tree)
    leaves, reached = reach(tree, table)
    used = np.bincount(reached, minlength=len(leaves)) > 0
    rows, needed = used.cumsum() - 1, used.take(at)
    by_leaf = np.zeros((rows[-1] + 1, len(labels)))  # of those that are used, since all may be many
    by_leaf[rows.take(at[needed]), places[needed]] = shares[needed]
    return labels, by_leaf.take(rows.take(reached), axis=0)


@remembered
def _shares(tree: Tree) -> tuple[tuple[Label, ...], Array, Array, Array]:
    """Return the labels, and the leaf, the label's position and the size of each share above 0."""
    counted, leaves = counts_of(tree), flattened(tree).leaves
    labels = tuple(in_order({*counted, *(leaf.label for leaf in leaves if leaf.empty)}))
    place_of = {label: place for place, label in enumerate(labels)}
    found = [
        (at, place_of[label], float(count / total))
        for at, counts in enumerate(map(odds, leaves))
        for total in [counts.total]
        for label, count in counts.items()
    ]
    at, places, shares = map(np.array, zip(*found, strict=True))
    return labels, at, places, shares


def accuracy(tree: Tree, examples: Examples) -> float:
    """Return the share of the examples whose label the tree predicts, each at its weight.

    Cost: O(nodes + rows * depth).

    >>> from puretree import Example
    >>> accuracy(Leaf("a"), [Example((), "a"), Example((), "b")])
    0.5
    """
    return score(tree, _classes_for(tree, examples, "accuracy"))


def score(tree: Tree, examples: Examples) -> float:
    """Return the accuracy of a tree of classes, or the R2 of one that predicts numbers."""
    rows = rows_for(tree, examples)
    return score_of(total_loss(arrivals(tree, rows)), rows.summary)


def confusion(tree: Tree, examples: Examples) -> dict[Label, dict[Label, int]]:
    """Return ``table[actual][predicted]``, over every label that is either, in order.

    Each row counts at its weight.

    Cost: O(nodes + rows * depth + labels**2).

    >>> from puretree import Example
    >>> confusion(Leaf("a"), [Example((), "a"), Example((), "b")])
    {'a': {'a': 1, 'b': 0}, 'b': {'a': 1, 'b': 0}}
    """
    return matrix(pairs(arrivals(tree, _classes_for(tree, examples, "a confusion matrix"))))


def _classes_for(tree: Tree, examples: Examples, measure: str) -> Dataset:
    if task_of(tree) == "regression":
        raise KindError(
            f"{measure} is for classes, and this tree predicts numbers.",
            "evaluate gives its R2 and its errors.",
        )
    return rows_for(tree, examples)


def rows_for(tree: Tree, examples: Examples) -> Dataset:
    """Return examples to score a tree on, with classes or numbers for labels as the tree has."""
    return with_weight(as_dataset(examples, task_of(tree)))


def arrivals(
    tree: Tree, rows: Dataset, class_weights: Weights | None = None
) -> list[tuple[Leaf, Summary]]:
    """Return each leaf in order, with the summary of the rows that reach it."""
    return summed(*reach(tree, rows), rows, class_weights)


def summed(
    leaves: list[Leaf], reached: Array, rows: Dataset, class_weights: Weights | None = None
) -> list[tuple[Leaf, Summary]]:
    """Return the `arrivals` of rows whose leaves are already known."""
    if rows.schema.task == "classification":
        _check_labels(leaves, rows)
    narrow = reached.astype(np.min_scalar_type(len(leaves)))  # which sorts by its digits, quickly
    found = summaries(rows, narrow, class_weights)
    return [(leaf, found.get(index, NO_ROWS)) for index, leaf in enumerate(leaves)]


def _check_labels(leaves: list[Leaf], rows: Dataset) -> None:
    """Refuse labels that are plainly another set than the tree's, which would score as 0%."""
    given = rows.counts
    known: set[Label] = set()
    for leaf in leaves:
        known.update(leaf.counts, [leaf.label])
        if not known.isdisjoint(given):
            return
    same_type = isinstance(leaves[0].label, str) == isinstance(next(iter(given)), str)
    if not same_type or min(len(known), len(given)) > 1:
        raise DataError(
            f"the labels {list(given)[:5]} share nothing with the tree's, {in_order(known)[:5]}."
        )
