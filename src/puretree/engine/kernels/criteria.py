"""The criteria, as the few operations that a sweep needs. The split of least cost gains most.

    open      count a node's rows, and return its `Node`
    term      what so much of one label adds to a side
    move      the sides after some rows of one label cross to the first (or back, if negative)
    cost      the impurity that the two sides still hold, as a whole number, to within a blur
    exactly   that cost without the blur
    skip      the sides after a block of rows, if no split among them can win
    bit       the cost that is worth one bit of information on each of the node's rows
    key       what a text column's levels are lined up by

Everything that is added up is a whole number, so no cost depends on the order of the rows.
"""

from functools import cache
from math import inf, log, log2
from typing import NamedTuple

import numpy as np

from puretree.core.criteria import MEAN_STEPS, TIE
from puretree.engine.compiling import Buffer, C, inline, methods
from puretree.engine.kernels.amounts import Amounts
from puretree.engine.kernels.blocks import skip_numbers, skip_two_labels
from puretree.engine.kernels.entries import row_of
from puretree.engine.kernels.sides import Criterion, Node, SideCounts, Sides, count_labels

_WHOLE = 2.0**56  # the cost of an impurity of 1, where costs are worked out in floats
_SLACK = int(_WHOLE * TIE)
_ROOM = 2.0**61  # that a sum of whole numbers may take up
_TABLE_BLUR = 256  # more than the table's rounding can add to a cost, for each row of the node
_STEPS, _WITHIN_STEP = 2**14, 2**16  # of the curve of entropy
_CHI_SQUARED = 2 * log(2)  # that is worth one bit


class _OnClasses:
    """What the criteria for classes share. A named tuple can't inherit, so `_on_classes` copies."""

    skip = skip_two_labels

    def open(self: Criterion, counts: SideCounts, rows: Buffer, amounts: Amounts) -> Node:
        classes, weight, amount = count_labels(counts, rows, amounts)
        most = 0
        for label in counts.present[:classes]:
            most = max(most, counts.total.of(label)[1])
        slack, blur = self.tolerances(classes, amount)
        return Node(classes, weight, amount, float(amount - most), 1 / max(amount, 1), slack, blur)

    def tolerances(self, classes: int, amount: int) -> tuple[int, int]:
        return _SLACK, _SLACK

    def exactly(self, counts: SideCounts, node: Node, sides: Sides, cost: int) -> int:
        return cost

    def move(
        self: Criterion,
        counts: SideCounts,
        node: Node,
        sides: Sides,
        label: int,
        weight: int,
        amount: int,
    ) -> Sides:
        before = counts.moved[label]
        stayed = counts.total.of(label)[1] - before
        counts.moved[label] = before + amount
        first = self.term(node, before + amount) - self.term(node, before)
        second = self.term(node, stayed - amount) - self.term(node, stayed)
        return sides[0] + weight, sides[1] + amount, sides[2] + first, sides[3] + second

    def cost(self: Criterion, node: Node, sides: Sides) -> int:
        """Entropy's: the terms of the two sides, less those of their labels."""
        _, amount, first, second = sides
        return self.term(node, amount) + self.term(node, node.amount - amount) - first - second  # type: ignore[no-any-return]

    def key(self, node: Node, weight: int, hit_weight: int, hit_amount: int) -> float:
        return hit_weight / weight


def _on_classes(criterion: C) -> C:
    for name in "open", "tolerances", "move", "cost", "exactly", "skip", "key":
        setattr(criterion, name, vars(criterion).get(name) or getattr(_OnClasses, name))
    return methods(criterion)


def _on_numbers(criterion: C) -> C:
    criterion.skip = skip_numbers  # type: ignore[attr-defined]
    return methods(criterion)


@_on_classes
class TabledEntropy(NamedTuple):
    """Entropy, for amounts that are small enough to look ``n * log2(n)`` up.

    The table's logarithms are sums of the rounded logarithms of prime factors. They are exactly
    additive, so gains that are mathematically equal get equal costs.
    """

    table: Buffer
    unit: int  # the cost of one bit

    def term(self, node: Node, amount: int) -> int:
        return self.table[amount]  # type: ignore[no-any-return]

    def bit(self, node: Node, unsplit: int) -> float:
        return float(self.unit * node.amount)

    def tolerances(self, classes: int, amount: int) -> tuple[int, int]:
        return 0, _TABLE_BLUR * amount


@_on_classes
class Entropy(NamedTuple):
    """Entropy, for amounts of any size.

    Logarithms are slow, so a sweep reads its terms off a coarse `curve`, and only the few splits
    that come close to the best are worked out in full.
    """

    curve: Buffer  # at each step of a share from 0 to 1: its term, and the slope from there on

    def term(self, node: Node, amount: int) -> int:
        place = int(amount * (node.scale * (_STEPS * _WITHIN_STEP)))
        at = 2 * (place // _WITHIN_STEP)
        return self.curve[at] + self.curve[at + 1] * (place % _WITHIN_STEP)  # type: ignore[no-any-return]

    def exactly(self, counts: SideCounts, node: Node, sides: Sides, cost: int) -> int:
        cost = _term(sides[1] * node.scale) + _term((node.amount - sides[1]) * node.scale)
        for label in counts.present[: node.classes]:
            moved, total = counts.moved[label], counts.total.of(label)[1]
            cost -= _term(moved * node.scale) + _term((total - moved) * node.scale)
        return cost

    def tolerances(self, classes: int, amount: int) -> tuple[int, int]:
        return _SLACK, 2 * (classes + 1) * int(_WHOLE / _STEPS)  # no term is a whole step out

    def bit(self, node: Node, unsplit: int) -> float:
        return _WHOLE


@_on_classes
class Gini(NamedTuple):
    """The chance that two rows of one side have different labels."""

    whole: float = _WHOLE

    def term(self, node: Node, amount: int) -> int:
        share = amount * node.scale
        return int(share * share * _ROOM)

    def cost(self, node: Node, sides: Sides) -> int:
        _, amount, first, second = sides
        one, other = float(max(amount, 1)), float(max(node.amount - amount, 1))
        alike = (first * other + second * one) / (one * other)
        return int(_WHOLE - alike * (node.amount * (_WHOLE / _ROOM)))

    def bit(self, node: Node, unsplit: int) -> float:
        return unsplit * _CHI_SQUARED / (node.classes - 1)


@_on_numbers
class Variance(NamedTuple):
    """The squared distance of a numeric label from the mean of its side."""

    labels: Buffer  # by row
    scale: float = 1.0  # that labels are multiplied by in a node's `loss`

    def open(self, counts: SideCounts, rows: Buffer, amounts: Amounts) -> Node:
        """Measure the labels against this node's own range, so that none is too large or small."""
        low = high = self.labels[row_of(rows[0])]
        weight = 0
        for item in rows:
            label = self.labels[row_of(item)]
            low, high = min(low, label), max(high, label)
            weight += amounts.of(row_of(item))[0]
        shrink = 0.5 if high - low == inf else 1.0  # only then, since it may round tiny labels
        low *= shrink
        span, fine = high * shrink - low, _ROOM / weight
        total = 0
        for item in rows:
            place = (self.labels[row_of(item)] * shrink - low) / span
            total += int(place * fine * amounts.of(row_of(item))[0])
        mean, squares = total / _ROOM, 0
        for item in rows:
            own = amounts.of(row_of(item))[0]
            distance = (self.labels[row_of(item)] * shrink - low) / span - mean
            amounts.put(row_of(item), own, int(distance * fine * own))
            squares += 1 + int(distance * distance * fine * own)  # rounded up: no cost is negative
        classes, weight, amount = count_labels(counts, rows, amounts)
        scaled = span * self.scale / shrink
        loss = squares / fine * scaled * scaled
        return Node(classes, weight, amount, loss, _WHOLE / (fine * squares), _SLACK, _SLACK)

    def term(self, node: Node, amount: int) -> int:
        return 0

    def move(
        self, counts: SideCounts, node: Node, sides: Sides, label: int, weight: int, amount: int
    ) -> Sides:
        return sides[0] + weight, sides[1] + amount, 0, 0

    def cost(self, node: Node, sides: Sides) -> int:
        one, other = float(max(sides[0], 1)), float(max(node.weight - sides[0], 1))
        first, second = float(sides[1]), float(node.amount - sides[1])
        explained = (first * first * other + second * second * one) / (one * other)
        return int(max(_WHOLE - explained * node.scale, 0.0))  # a block's corner may be far out

    def exactly(self, counts: SideCounts, node: Node, sides: Sides, cost: int) -> int:
        return cost

    def bit(self, node: Node, unsplit: int) -> float:
        return unsplit * _CHI_SQUARED

    def key(self, node: Node, weight: int, hit_weight: int, hit_amount: int) -> float:
        return float(round(hit_amount / weight * node.weight * (MEAN_STEPS / _ROOM)))


@inline
def _term(share: float) -> int:
    return int(share * log2(share) * _WHOLE) if share else 0


@cache
def entropy_curve() -> Buffer:
    """Return the `curve` of `Entropy`."""
    shares = np.arange(_STEPS + 2) / _STEPS
    terms = shares * np.log2(shares, where=shares > 0, out=np.zeros_like(shares)) * _WHOLE
    return np.column_stack([terms[:-1], np.diff(terms) / _WITHIN_STEP]).astype(np.int64).ravel()


def unit_for(amount: int) -> int:
    """Return the whole number that stands for one bit: the finest with which no cost overflows."""
    return 1 << min(46, 61 - (amount * amount.bit_length()).bit_length())


def fill_table(table: Buffer, unit: int) -> None:
    """Fill a table of zeros with ``n * log2(n)``, by a sieve."""
    for n in range(2, len(table)):
        if table[n] == 0:  # no smaller prime divides n
            logarithm = round(log2(n) * unit)
            power = n
            while power < len(table):
                for multiple in range(power, len(table), power):
                    table[multiple] += logarithm
                power *= n
        table[n] *= n
