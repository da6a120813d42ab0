"""The label whose risk matters: the one that measures, tables and pictures are about."""

import re
from typing import Any, NamedTuple

from puretree.core import walk
from puretree.core.errors import Option, PureTreeError
from puretree.core.hints import hint
from puretree.core.tree import Tree
from puretree.core.values import Feature, Label
from puretree.core.words import percent, spell, spell_name

# A label column's name that says what a 1 in it means, as "Survived" does and "target" does not.
_TELLING = re.compile(r"(?!(class|label|target|outcome)$)[^\W\d]\w+", re.IGNORECASE)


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


class Risk(NamedTuple):
    """The positive `label`, and the `words` that follow its share."""

    label: Label
    words: str

    def at(self, node: Tree) -> str:
        """Return the label's share of a node's training rows, as in ``3.5% yes``."""
        return f"{percent(node.counts[self.label] / node.counts.total)} {self.words}"


def risk_of(tree: Tree, target: Feature | None, given: Any = None) -> Risk | None:
    """Return how to speak of the positive label, if there is one, in the column `target`.

    A label of 1 or True goes by its column's name, as in ``38% Survived``.
    """
    if (label := positive_label(tree, given)) is None:
        return None
    if label in (1, "1") and target is not None and _TELLING.fullmatch(name := spell_name(target)):
        return Risk(label, name)
    words = spell(label)
    return Risk(label, words if words[0].isalpha() else f"are {words}")
