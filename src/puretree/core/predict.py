"""What a tree says about one row."""

from collections.abc import Mapping
from typing import Any, TypeAlias

from puretree.core.counts import add, weighed
from puretree.core.errors import DataError, KindError
from puretree.core.questions import AtMost, answer
from puretree.core.tree import Leaf, Split, Tree, as_tree, counts_of, odds
from puretree.core.values import Feature, Label

Row: TypeAlias = Any
"""A mapping by feature, a sequence, an `Example`, or one row of an array or a pandas frame."""


def cells_of(row: Row) -> Any:
    """Return a row as a mapping, a list or a tuple."""
    if type(row) in (dict, list, tuple):
        return row
    if getattr(row, "ndim", None) == 1:
        return row.to_dict() if hasattr(row, "to_dict") else row.tolist()
    if hasattr(row, "_asdict"):
        return {**dict(enumerate(row)), **row._asdict()}
    cells = getattr(row, "features", row)
    if isinstance(cells, Mapping | list | tuple):
        return cells
    raise KindError(f"a row is a mapping or a sequence of cells, not {type(row).__name__}.")


def absent(feature: Feature) -> DataError:
    """Return the error for a column that the tree asks about and the data lacks."""
    return DataError(
        f"the tree asks about column {feature!r}, which the data does not have. "
        "A missing cell is written as None."
    )


def leaf_for(tree: Tree, row: Row) -> Leaf:
    """Return the leaf that `row` reaches."""
    cells = cells_of(row)
    while type(tree) is Split:
        question = tree.question
        try:
            cell = cells[question.feature]
        except (LookupError, TypeError):
            raise absent(question.feature) from None
        if type(cell) is float and type(question) is AtMost and cell == cell:
            try:
                tree = tree.yes if cell <= question.threshold else tree.no  # the usual case, inline
                continue
            except TypeError:  # the threshold is a date, as `answer` will explain
                pass
        tree = tree.yes if answer(question, cell) else tree.no  # type: ignore[union-attr]
    return as_tree(tree)  # type: ignore[return-value]


def predict(tree: Tree, row: Row) -> Label:
    """Return the label for one row.

    Cost: O(depth); only the cells on the row's path are read.

    >>> predict(Split(AtMost("age", 17), Leaf("child"), Leaf("adult")), {"age": 30})
    'adult'
    """
    return leaf_for(tree, row).label


def probabilities(tree: Tree, row: Row) -> dict[Label, float]:
    """Return every label's share of the training rows in the row's leaf, in label order.

    Cost: O(depth + labels).

    >>> probabilities(Leaf("a", {"a": 3, "b": 1}), {})
    {'a': 0.75, 'b': 0.25}
    """
    labels, leaf = counts_of(tree), leaf_for(tree, row)
    counts = odds(leaf)
    total = counts.total
    if leaf.empty:
        labels = add(labels, counts)  # perhaps no row had its label
    return {label: float(counts[label] / total) for label in labels}


def ranking(tree: Tree, row: Row) -> tuple[Label, ...]:
    """Return every label, likeliest first: the leaf's own, then the rest by their votes there.

    Law: ``ranking(tree, row)[0] == predict(tree, row)``.
    Cost: O(depth + labels log labels).

    >>> ranking(Leaf("b", {"a": 1, "b": 5, "c": 2}), {})
    ('b', 'c', 'a')
    """
    leaf = leaf_for(tree, row)
    votes = weighed(leaf.counts, leaf.weights)
    others = [label for label in reversed(counts_of(tree)) if label != leaf.label]
    return leaf.label, *sorted(others, key=lambda label: -votes.get(label, 0))
