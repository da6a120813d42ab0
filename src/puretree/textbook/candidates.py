"""Every question worth asking of some rows, in the order in which ties are won."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import compress, pairwise, product
from typing import Any

from puretree.core.criteria import MEAN_STEPS
from puretree.core.limits import EVERY_SET_UP_TO, MOST_ORDERS
from puretree.core.midpoint import midpoint, midway
from puretree.core.questions import AtMost, IsMissing, OneOf, Question
from puretree.core.summary import Moments
from puretree.core.values import Feature, Value
from puretree.textbook.rows import Problem, Rows, features, part, weight


def candidates(rows: Rows, problem: Problem) -> Iterator[Question]:
    """Yield the questions about each column in turn."""
    for feature in features(rows):
        cells: set[Any] = {row.features[feature] for row in rows}
        if feature not in problem.order and any(isinstance(cell, str | bool) for cell in cells):
            yield from _about_levels(rows, feature, problem)
            continue
        order = problem.order.get(feature)
        for low, high in pairwise(sorted(cells - {None}, key=order.index if order else None)):
            if None in cells:
                yield _cut(feature, low, high, order, missing=False)
                yield _cut(feature, low, high, order, missing=True)
            else:  # a missing cell, should one come, goes with the larger side
                yes, no = part(rows, _cut(feature, low, high, order, missing=False))
                yield _cut(feature, low, high, order, missing=weight(yes) > weight(no))
        yield IsMissing(feature)


def _cut(
    feature: Feature, low: Any, high: Any, order: Sequence[Value] | None, *, missing: bool
) -> Question:
    """Return the question that parts two neighbouring values halfway."""
    if order:
        last = (order.index(low) + order.index(high) - 1) // 2
        return OneOf(feature, order[: last + 1], missing=missing)
    between = midpoint if isinstance(low, int | float) else midway
    return AtMost(feature, between(low, high), missing=missing)


def _about_levels(rows: Rows, feature: Feature, problem: Problem) -> Iterator[Question]:
    """Yield ways to part a column's levels in two. Missing cells are one more level, the last."""
    cells: set[Any] = {row.features[feature] for row in rows}
    levels = sorted(cells - {None}) + [None] * (None in cells)
    having = {v: tuple(row for row in rows if row.features[feature] == v) for v in levels}

    def size(side: list[Any]) -> Any:
        return sum(weight(having[level]) for level in side), levels[0] not in side

    for first in _level_sets(_lines(rows, having, problem)):
        sides = first, [level for level in levels if level not in first]
        if [None] in sides:
            yield IsMissing(feature)
        else:  # yes is the smaller side, or else the one with the level that sorts first
            yes = min(sides, key=size)
            yield OneOf(feature, set(yes) - {None}, missing=None in yes)


def _lines(rows: Rows, having: dict[Any, Rows], problem: Problem) -> list[list[Any]]:
    """Line the levels up by their mean label, or by their share of each of the commonest labels."""
    whole = problem.summary(rows)
    at: dict[Any, Any] = {level: problem.summary(own) for level, own in having.items()}
    if isinstance(whole, Moments):
        labels = [Fraction(row.label) for row in rows]
        step = (max(labels) - min(labels)) / MEAN_STEPS
        return [sorted(at, key=lambda level: round((at[level].mean - whole.mean) / step))]
    commonest = sorted(whole.counts, key=lambda label: -whole.counts[label])
    return [
        sorted(at, key=lambda level: Fraction(at[level].counts[label], at[level].rows))
        for label in commonest[: 1 if len(commonest) == 2 else MOST_ORDERS]
    ]


def _level_sets(lines: list[list[Any]]) -> Iterator[list[Any]]:
    """Yield one side of every way to part a few levels, or else each cut of each line."""
    head, *rest = lines[0]
    if len(rest) < EVERY_SET_UP_TO:
        for kept in list(product((False, True), repeat=len(rest)))[:-1]:
            yield [head, *compress(rest, kept)]
    else:
        for line in lines:
            yield from (line[:cut] for cut in range(1, len(line)))
