"""Searching for a step up in one feature at which a tree's answer falls."""

from bisect import bisect_right
from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import Any, TypeAlias

from puretree.core.frozen_map import FrozenMap
from puretree.core.questions import AtMost, OneOf, Question
from puretree.core.tree import Leaf, Tree
from puretree.core.values import Feature
from puretree.core.walk import fold
from puretree.reason.overlay import overlay
from puretree.reason.scope import Scope, Witness
from puretree.reason.simplify import answered

Merit: TypeAlias = Callable[[Leaf], Any]
"""The number that must not fall: a leaf's answer, or its probability for a label."""


def falls(
    tree: Tree, feature: Feature, merit: Merit, rows: Scope
) -> Iterator[tuple[Witness, Witness]]:
    """Yield pairs of rows, one step apart in `feature`, of which the higher has less `merit`.

    A merit that falls at all falls at some one step. The two rows of that step take one path down
    to the split that parts them, so it is enough to compare the two sides of each such split.
    """
    cursor, domain = rows.cursor(), rows.domains[feature]
    values = [value for value in rows.values(feature) if not domain.unseen(value)]
    for node in cursor.reached(tree):
        if isinstance(node, Leaf) or node.question.feature != feature:
            continue
        for step in _parted(node.question, values):
            if all(value in cursor.condition(feature) for value in step):
                low, high = (answered(node, {feature: value}) for value in step)
                for _ in overlay(low, high, cursor, skip=_cannot_fall(low, high, merit)):
                    row = rows.row(cursor)
                    yield FrozenMap({**row, feature: step[0]}), FrozenMap({**row, feature: step[1]})


def _parted(question: Question, values: list[Any]) -> list[tuple[Any, Any]]:
    """Return the pairs of neighbouring values that answer a question differently."""
    if isinstance(question, AtMost):
        cut = bisect_right(values, question.threshold)
        return list(pairwise(values[max(cut - 1, 0) : cut + 1]))
    levels = question.values if isinstance(question, OneOf) else ()
    return [(low, high) for low, high in pairwise(values) if (low in levels) != (high in levels)]


def _cannot_fall(low: Tree, high: Tree, merit: Merit) -> Callable[[Tree, Tree], bool]:
    """Return the test that no leaf of one subtree has more merit than any leaf of the other."""
    most, least = _extremes(low, merit, max), _extremes(high, merit, min)
    return lambda left, right: most[id(left)] <= least[id(right)]


def _extremes(tree: Tree, merit: Merit, pick: Callable[[Any, Any], Any]) -> dict[int, Any]:
    found: dict[int, Any] = {}
    fold(
        tree,
        lambda leaf: found.setdefault(id(leaf), merit(leaf)),
        lambda split, yes, no: found.setdefault(id(split), pick(yes, no)),
    )
    return found
