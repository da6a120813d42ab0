"""The best way to part the levels of a text column in two. Missing cells count as a level."""

from typing import NamedTuple

from puretree.core.limits import EVERY_SET_UP_TO, MOST_ORDERS
from puretree.engine.compiling import Buffer, inline
from puretree.engine.kernels.entries import label_of, rank_of
from puretree.engine.kernels.sides import (
    Criterion,
    Found,
    Node,
    SideCounts,
    Sides,
    cost_below,
    unsplit,
)
from puretree.engine.kernels.tallies import Tallies


class Levels(NamedTuple):
    """One column's levels at one node, numbered in the order of their ranks."""

    tallies: Tallies
    starts: Buffer  # by level: where its tallies start
    keys: Buffer  # by level: what orders the line
    line: Buffer  # the levels, in that order
    parted: Buffer  # the result: the ranks on the first side, then those on the second


@inline
def index_levels(levels: Levels, tallies: int) -> int:
    """Find the levels in the first so many tallies, and return how many there are."""
    line, count = levels.tallies.line, 0
    for at in range(tallies):
        if at == 0 or rank_of(line[at]) != rank_of(line[at - 1]):
            levels.starts[count] = at
            count += 1
    levels.starts[count] = tallies
    return count


@inline
def best_set(
    criterion: Criterion,
    counts: SideCounts,
    node: Node,
    levels: Levels,
    count: int,
    min_leaf: int,
    bar: int,
) -> Found:
    """Return the best set of levels that costs less than `bar`. If there is one, fill `parted`."""
    # With two labels or a number, every best set is a cut of the line, unless min_leaf forbids it.
    every_set = count <= EVERY_SET_UP_TO and (node.classes > 2 or min_leaf > 1)
    orders = 1 if every_set or node.classes == 2 else min(node.classes, MOST_ORDERS)
    label, best = -1, (bar, 0, 0)
    for _ in range(orders):
        label = _next_commonest(counts, node, label)
        _line_up(criterion, node, levels, count, label)
        if every_set:
            found = _best_of_all(criterion, counts, node, levels, count, min_leaf, bar)
        else:
            found = _best_cut(criterion, counts, node, levels, count, min_leaf, bar)
        if found[1]:
            best, bar = found, found[0] - node.slack
            for at in range(count):
                levels.parted[at] = rank_of(levels.tallies.line[levels.starts[levels.line[at]]])
    return best


@inline
def _next_commonest(counts: SideCounts, node: Node, last: int) -> int:
    """Return the label after `last`, going by most rows and then by order; -1 is the start."""
    best, most = -1, 0
    for label in counts.present[: node.classes]:
        rows = counts.total.of(label)[0]
        if rows > most and (last < 0 or (rows, last) < (counts.total.of(last)[0], label)):
            best, most = label, rows
    return best


@inline
def _line_up(criterion: Criterion, node: Node, levels: Levels, count: int, label: int) -> None:
    """Order the levels by their share of `label` or their mean, then by rank, with a Shell sort."""
    line, keys, tallies = levels.line, levels.keys, levels.tallies
    for level in range(count):
        size, hit_weight, hit_amount = 0, 0, 0
        for at in range(levels.starts[level], levels.starts[level + 1]):
            weight, amount = tallies.amounts.of(at)
            size += weight
            if label_of(tallies.line[at]) == label:
                hit_weight, hit_amount = weight, amount
        line[level], keys[level] = level, criterion.key(node, size, hit_weight, hit_amount)
    stride = count
    while stride > 1:
        stride = stride // 3 | 1
        for last in range(stride, count):
            at, level = last, line[last]
            while at >= stride:
                other = line[at - stride]
                if (keys[other], other) < (keys[level], level):
                    break
                line[at] = other
                at -= stride
            line[at] = level


@inline
def _move_level(
    criterion: Criterion,
    counts: SideCounts,
    node: Node,
    sides: Sides,
    levels: Levels,
    level: int,
    way: int,
) -> Sides:
    """Move a level to the first side if `way` is 1, and back if it is -1."""
    for at in range(levels.starts[level], levels.starts[level + 1]):
        label, (weight, amount) = label_of(levels.tallies.line[at]), levels.tallies.amounts.of(at)
        sides = criterion.move(counts, node, sides, label, way * weight, way * amount)
    return sides


@inline
def _best_cut(
    criterion: Criterion,
    counts: SideCounts,
    node: Node,
    levels: Levels,
    count: int,
    min_leaf: int,
    bar: int,
) -> Found:
    """Try each cut of the line."""
    sides, best = unsplit(criterion, counts, node), (bar, 0, 0)
    for at in range(count - 1):
        sides = _move_level(criterion, counts, node, sides, levels, levels.line[at], 1)
        cost = cost_below(criterion, counts, node, sides, min_leaf, bar)
        if cost < bar:
            best, bar = (cost, at + 1, sides[0]), cost - node.slack
    return best


@inline
def _best_of_all(
    criterion: Criterion,
    counts: SideCounts,
    node: Node,
    levels: Levels,
    count: int,
    min_leaf: int,
    bar: int,
) -> Found:
    """Try each set that holds the line's first level, and bring the best to the line's front.

    A set is a number with a bit for each level, and the first level has the highest bit.
    """
    line, sides = levels.line, unsplit(criterion, counts, node)
    least, weight, best, previous = bar, 0, 0, 0
    for chosen in range(1 << (count - 1), (1 << count) - 1):
        bit = 0
        while chosen >> bit != previous >> bit:
            way = (chosen >> bit & 1) - (previous >> bit & 1)
            sides = _move_level(criterion, counts, node, sides, levels, line[count - 1 - bit], way)
            bit += 1
        previous = chosen
        cost = cost_below(criterion, counts, node, sides, min_leaf, bar)
        if cost < bar:
            least, weight, best, bar = cost, sides[0], chosen, cost - node.slack
    ahead = 0
    for at in range(count):
        if best >> (count - 1 - at) & 1:
            line[ahead], line[at] = line[at], line[ahead]
            ahead += 1
    return least, ahead, weight
