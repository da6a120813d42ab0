"""Making nodes from parts that are already known to be right.

A bushy tree has a node for every few rows, and the constructors would be a third of the time that
it takes to grow. Here each node is filled in as a draft, and frozen by becoming its real class.
"""

from typing import Any

from puretree.core.counts import Counts, Weights
from puretree.core.questions import AtMost, Question, Threshold, as_threshold
from puretree.core.summary import Moments
from puretree.core.tree import Leaf, Split, Tree
from puretree.core.values import Feature, Label


def _draft(frozen: type) -> Any:
    """Return a class with the same fields, which start empty and can be set."""
    plain = {name: getattr(object, name) for name in ("__init__", "__setattr__", "__delattr__")}
    return type(frozen.__name__, (frozen,), {"__slots__": (), **plain})


_AtMost, _Split, _Leaf, _Moments = map(_draft, (AtMost, Split, Leaf, Moments))


def at_most(feature: Feature, threshold: Threshold, missing: bool) -> AtMost:
    """Return ``AtMost(feature, threshold, missing=missing)``."""
    made = _AtMost()
    made.feature, made.threshold, made.missing = feature, as_threshold(threshold), missing
    made.__class__ = AtMost
    return made  # type: ignore[no-any-return]


def split(question: Question, yes: Tree, no: Tree) -> Split:
    """Return ``Split(question, yes, no)``."""
    made = _Split()
    made.question, made.yes, made.no = question, yes, no
    made.__class__ = Split
    return made  # type: ignore[no-any-return]


def leaf(label: Label, counts: Counts, weights: Weights | None, moments: Moments | None) -> Leaf:
    """Return ``Leaf(label, counts, weights=weights, moments=moments)``."""
    made = _Leaf()
    made.label, made.counts, made.weights = label, counts, weights
    made.moments, made.empty = moments, False
    made.__class__ = Leaf
    return made  # type: ignore[no-any-return]


def alike(rows: Any, number: float) -> Moments:
    """Return ``Moments(rows, number, 0)``."""
    made = _Moments()
    made.rows, made.mean, made.scatter = rows, number, 0
    made.__class__ = Moments
    return made  # type: ignore[no-any-return]
