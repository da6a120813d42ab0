"""What a tree says about many rows, and how often it is right."""

from typing import Any

import numpy as np

from puretree.core.counts import Weights
from puretree.core.errors import DataError
from puretree.core.summary import NO_ROWS, Summary
from puretree.core.tree import Leaf, Tree, counts_of
from puretree.core.values import Label, in_order
from puretree.core.walk import task_of
from puretree.data.cells import Array
from puretree.data.dataset import Dataset, Examples, as_dataset, summaries
from puretree.scoring.route import reach


def predict_all(tree: Tree, table: Any) -> tuple[Label, ...]:
    """Return the label for each row of a dataset, frame, array, dict of columns or list of rows.

    Law: each is what `predict` gives for that row. Every column that the tree asks about must be
    there, and no other is read.
    Cost: O(nodes + rows * depth).

    >>> from puretree import AtMost, Split
    >>> predict_all(Split(AtMost("age", 17), Leaf("child"), Leaf("adult")), {"age": [4, 40]})
    ('child', 'adult')
    """
    leaves, reached = reach(tree, table)
    return tuple(np.array([leaf.label for leaf in leaves], object).take(reached).tolist())


def probabilities_all(tree: Tree, table: Any) -> tuple[tuple[Label, ...], Array]:
    """Return the labels in order, and an array with each row's `probabilities` for them.

    Cost: O(nodes + rows * (depth + labels)).

    >>> probabilities_all(Leaf("a", {"a": 3, "b": 1}), [{}])
    (('a', 'b'), array([[0.75, 0.25]]))
    """
    places = {label: place for place, label in enumerate(counts_of(tree))}
    leaves, reached = reach(tree, table)
    used = np.bincount(reached) > 0
    shares = np.zeros((np.count_nonzero(used), len(places)))
    for row, index in enumerate(np.flatnonzero(used).tolist()):
        counts = leaves[index].counts
        total = counts.total
        for label, count in counts.items():
            shares[row, places[label]] = count / total
    return tuple(places), shares.take((used.cumsum() - 1).take(reached), axis=0)


def accuracy(tree: Tree, examples: Examples) -> float:
    """Return the share of the examples whose label the tree predicts.

    Cost: O(nodes + rows * depth).

    >>> from puretree import Example
    >>> accuracy(Leaf("a"), [Example((), "a"), Example((), "b")])
    0.5
    """
    rows = rows_for(tree, examples)
    mass = rows.counts.total
    return float((mass - sum(seen.loss(leaf.label) for leaf, seen in arrivals(tree, rows))) / mass)


def confusion(tree: Tree, examples: Examples) -> dict[Label, dict[Label, int]]:
    """Return ``table[actual][predicted]``, over every label that is either, in order.

    Cost: O(nodes + rows * depth + labels**2).

    >>> from puretree import Example
    >>> confusion(Leaf("a"), [Example((), "a"), Example((), "b")])
    {'a': {'a': 1, 'b': 0}, 'b': {'a': 1, 'b': 0}}
    """
    rows = rows_for(tree, examples)
    reached: Any = [(leaf.label, seen) for leaf, seen in arrivals(tree, rows) if seen]
    labels = in_order({*rows.counts, *(predicted for predicted, _ in reached)})
    table = {actual: dict.fromkeys(labels, 0) for actual in labels}
    for predicted, seen in reached:
        for actual, count in seen.counts.items():
            table[actual][predicted] += count
    return table


def rows_for(tree: Tree, examples: Examples) -> Dataset:
    """Return examples to score a tree on, with classes or numbers for labels as the tree has."""
    return as_dataset(examples, task_of(tree))


def arrivals(
    tree: Tree, rows: Dataset, class_weights: Weights | None = None
) -> list[tuple[Leaf, Summary]]:
    """Return each leaf in order, with the summary of the rows that reach it."""
    leaves, reached = reach(tree, rows)
    if rows.schema.task == "classification":
        _check_labels(leaves, rows)
    found = summaries(rows, reached, class_weights)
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
