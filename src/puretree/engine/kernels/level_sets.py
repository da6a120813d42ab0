"""The best way to part the levels of a text column in two. Missing cells count as a level."""

from typing import NamedTuple

from puretree.engine.compiling import Buffer, inline
from puretree.engine.kernels.cost import NO_SPLIT, Node, Scales, cost, move, reset
from puretree.engine.kernels.entries import label_of, rank_of, row_of

EVERY_SET_UP_TO = 12  # levels at the node
MOST_ORDERS = 8  # with more levels, they are lined up by each of this many commonest labels


class Levels(NamedTuple):
    """One column's levels at one node, numbered in the order of their ranks."""

    tallies: Buffer
    starts: Buffer  # by level: where its tallies start
    sizes: Buffer  # by level: its rows
    hits: Buffer  # by level: its rows of the label that orders the line
    line: Buffer  # the levels, by their share of that label
    parted: Buffer  # the result: the ranks on the first side, then those on the second


@inline
def index_levels(levels: Levels, tallies: int) -> int:
    """Find the levels in the first so many tallies, and return how many there are."""
    count = 0
    for at in range(tallies):
        if at == 0 or rank_of(levels.tallies[at]) != rank_of(levels.tallies[at - 1]):
            levels.starts[count], levels.sizes[count] = at, 0
            count += 1
        levels.sizes[count - 1] += row_of(levels.tallies[at])
    levels.starts[count] = tallies
    return count


@inline
def best_set(
    scales: Scales, node: Node, levels: Levels, count: int, to_beat: int
) -> tuple[int, int]:
    """Return the least cost and the number of levels on the first side, and fill `parted`.

    If no set costs less than `to_beat`, that number is 0 and `parted` is left alone.
    """
    # With two labels, every best set is a cut of the line, unless min_leaf rules that cut out.
    every_set = count <= EVERY_SET_UP_TO and (node.classes > 2 or node.min_leaf > 1)
    orders = 1 if every_set or node.classes == 2 else min(node.classes, MOST_ORDERS)
    label, first = -1, 0
    for _ in range(orders):
        label = _next_commonest(scales, node, label)
        _line_up(levels, count, label)
        if every_set:
            least, ahead = _best_of_all(scales, node, levels, count)
        else:
            least, ahead = _best_cut(scales, node, levels, count)
        if least < to_beat:
            to_beat, first = least, ahead
            for at in range(count):
                levels.parted[at] = rank_of(levels.tallies[levels.starts[levels.line[at]]])
    return to_beat, first


@inline
def _next_commonest(scales: Scales, node: Node, last: int) -> int:
    """Return the label after `last`, going by most rows and then by order; -1 is the start."""
    total, best = scales.total, -1
    for label in scales.present[: node.classes]:
        later = last < 0 or (total[label], last) < (total[last], label)
        if later and (best < 0 or total[label] > total[best]):
            best = label
    return best


@inline
def _line_up(levels: Levels, count: int, label: int) -> None:
    """Order the levels by their share of `label`, and then by rank, with a Shell sort."""
    line, hits, sizes = levels.line, levels.hits, levels.sizes
    for level in range(count):
        line[level], hits[level] = level, 0
        for tally in levels.tallies[_tallies_of(levels, level)]:
            if label_of(tally) == label:
                hits[level] = row_of(tally)
    stride = count
    while stride > 1:
        stride = stride // 3 | 1
        for last in range(stride, count):
            at, level = last, line[last]
            while at >= stride:
                other = line[at - stride]
                if (hits[other] * sizes[level], other) < (hits[level] * sizes[other], level):
                    break
                line[at] = other
                at -= stride
            line[at] = level


@inline
def _tallies_of(levels: Levels, level: int) -> slice:
    return slice(levels.starts[level], levels.starts[level + 1])


@inline
def _move_level(scales: Scales, levels: Levels, level: int, direction: int) -> int:
    change = 0
    for tally in levels.tallies[_tallies_of(levels, level)]:
        change += move(scales, label_of(tally), direction * row_of(tally))
    return change


@inline
def _best_cut(scales: Scales, node: Node, levels: Levels, count: int) -> tuple[int, int]:
    """Try each cut of the line."""
    moved, by_label = 0, reset(scales, node)
    least, best = NO_SPLIT, 0
    for at in range(count - 1):
        by_label += _move_level(scales, levels, levels.line[at], 1)
        moved += levels.sizes[levels.line[at]]
        here = cost(scales, node, moved, by_label)
        if here < least:
            least, best = here, at + 1
    return least, best


@inline
def _best_of_all(scales: Scales, node: Node, levels: Levels, count: int) -> tuple[int, int]:
    """Try each set that holds the line's first level, and bring the best to the line's front.

    A set is a number with a bit for each level, and the first level has the highest bit.
    """
    line = levels.line
    moved, by_label = 0, reset(scales, node)
    least, best, previous = NO_SPLIT, 0, 0
    for chosen in range(1 << (count - 1), (1 << count) - 1):
        bit = 0
        while chosen >> bit != previous >> bit:
            level = line[count - 1 - bit]
            direction = (chosen >> bit & 1) - (previous >> bit & 1)
            by_label += _move_level(scales, levels, level, direction)
            moved += direction * levels.sizes[level]
            bit += 1
        previous = chosen
        here = cost(scales, node, moved, by_label)
        if here < least:
            least, best = here, chosen
    ahead = 0
    for at in range(count):
        if best >> (count - 1 - at) & 1:
            line[ahead], line[at] = line[at], line[ahead]
            ahead += 1
    return least, ahead
