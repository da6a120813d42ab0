"""Making nodes from parts that are already known to be right.

A bushy tree has a node for every few rows, and the constructors' checks would be a fifth of the
time that it takes to grow.
"""

from typing import Any

from puretree.core.counts import Counts, Weights
from puretree.core.questions import AtMost, Question, Threshold, as_threshold
from puretree.core.summary import Moments
from puretree.core.tree import Leaf, Split, Tree
from puretree.core.values import Feature, Label


def _setters(cls: Any) -> list[Any]:
    return [getattr(cls, each.name).__set__ for each in cls.__attrs_attrs__]


_new = object.__new__
_feature, _threshold, _missing = _setters(AtMost)
_question, _yes, _no = _setters(Split)
_label, _counts, _weights, _moments, _empty = _setters(Leaf)


def at_most(feature: Feature, threshold: Threshold, missing: bool) -> AtMost:
    """Return ``AtMost(feature, threshold, missing=missing)``."""
    made = _new(AtMost)
    _feature(made, feature)
    _threshold(made, as_threshold(threshold))
    _missing(made, missing)
    return made


def split(question: Question, yes: Tree, no: Tree) -> Split:
    """Return ``Split(question, yes, no)``."""
    made = _new(Split)
    _question(made, question)
    _yes(made, yes)
    _no(made, no)
    return made


def leaf(label: Label, counts: Counts, weights: Weights | None, moments: Moments | None) -> Leaf:
    """Return ``Leaf(label, counts, weights=weights, moments=moments)``."""
    made = _new(Leaf)
    _label(made, label)
    _counts(made, counts)
    _weights(made, weights)
    _moments(made, moments)
    _empty(made, False)
    return made
