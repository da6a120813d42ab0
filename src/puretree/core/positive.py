"""The label whose risk matters: the one that measures, tables and pictures are about."""

from typing import Any

from puretree.core import walk
from puretree.core.errors import Option, PureTreeError
from puretree.core.hints import hint
from puretree.core.tree import Tree
from puretree.core.values import Label


def positive_label(tree: Tree, given: Any = None) -> Label | None:
    """Check the `positive` option. By default it is the rarer of two labels, and None of more.

    Of two that are equally common, it is the one that sorts last.

    >>> from puretree import Leaf
    >>> positive_label(Leaf("paid", {"late": 1, "paid": 9}))
    'late'
    """
    if walk.task_of(tree) == "regression":
        if given is None:
            return None
        raise PureTreeError(
            (Option("positive"), " is for classes, and this tree predicts numbers.")
        )
    labels = walk.labels(tree)
    if given is None:
        return min(reversed(labels), key=tree.counts.__getitem__) if len(labels) == 2 else None
    if given not in labels:
        raise PureTreeError(f"the tree has no label {given!r}. {hint(given, labels, 'labels')}")
    return labels[labels.index(given)]
