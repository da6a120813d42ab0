"""Finding the best split of a node's rows. It moves none of them."""

from math import log2
from typing import NamedTuple

from puretree.engine.compiling import inline
from puretree.engine.kernels.amounts import Amounts
from puretree.engine.kernels.columns import MANY, SKIPPED, SORTED, TEXT, Columns, stretch, varies
from puretree.engine.kernels.level_sets import Levels, best_set, index_levels
from puretree.engine.kernels.sides import NO_SPLIT, Criterion, Node, SideCounts, cost_below, unsplit
from puretree.engine.kernels.tallies import (
    Tallies,
    bins_per_label,
    fill_histogram,
    tally_bins,
    tally_runs,
)
from puretree.engine.kernels.thresholds import NONE_SEEN, best_threshold

NO_COLUMN = -1


class Rules(NamedTuple):
    """What a split must do, beside costing least."""

    min_leaf: int  # the weight that each side needs
    tolerated: float  # a node that loses no more than this as a leaf is not split
    row: float  # the weight of one row if sets of levels pay for their names, and otherwise 0


def best_split(
    columns: Columns,
    criterion: Criterion,
    amounts: Amounts,
    counts: SideCounts,
    tallies: Tallies,
    levels: Levels | None,
    rules: Rules,
    start: int,
    stop: int,
) -> tuple[int, int, int, int, int]:
    """Return the fields of a `Cut`: the split of least cost, and of tied ones, the first.

    A table with no text has no `levels`, and then the code for text is never compiled.
    """
    rows = columns.lines[stretch(columns, 0, start, stop)]
    node = criterion.open(counts, rows, amounts)
    best, bar = (NO_COLUMN, 0, 0, 0, 0), NO_SPLIT
    if node.loss <= rules.tolerated:
        return best
    fill_histogram(columns.counted, counts, node, rows, amounts, tallies.histogram)
    sides = unsplit(criterion, counts, node)
    whole = criterion.exactly(counts, node, sides, criterion.cost(node, sides))
    bit = criterion.bit(node, whole) / node.weight * rules.row
    for column in range(len(columns.flags)):
        if bar <= 0:  # both sides are pure, which nothing beats
            break
        flags, place, gap = columns.flags[column], columns.places[column], columns.gaps[column]
        if flags & SKIPPED:
            continue
        if flags & SORTED:
            line = columns.lines[stretch(columns, place, start, stop)]
        elif place < columns.counted.binary and (
            _only_split(criterion, counts, node, columns, place, tallies.histogram, bar) >= bar
        ):
            continue
        else:
            line = tallies.line[: tally_bins(columns.counted, counts, node, place, tallies)]
        if not varies(line):
            continue
        if levels is not None and flags & TEXT:
            count = index_levels(
                levels, tally_runs(line, amounts, tallies) if flags & SORTED else len(line)
            )
            fee = _fee(bit, count, flags)
            limit = min(bar, whole) if fee and flags & MANY else bar
            cost, ahead, weight = best_set(
                criterion, counts, node, levels, count, rules.min_leaf, limit - fee
            )
            if ahead:
                best, bar = (column, ahead, count, NONE_SEEN, weight), cost + fee - node.slack
            continue
        if flags & SORTED:  # two calls, so that each is compiled for its own form of amounts
            (cost, ahead, weight), missing = best_threshold(
                criterion, counts, node, line, amounts, gap, rules.min_leaf, bar
            )
        else:
            (cost, ahead, weight), missing = best_threshold(
                criterion, counts, node, line, tallies.amounts, gap, rules.min_leaf, bar
            )
        if ahead:
            best, bar = (column, line[ahead - 1], line[ahead], missing, weight), cost - node.slack
    return best


@inline
def _only_split(
    criterion: Criterion,
    counts: SideCounts,
    node: Node,
    columns: Columns,
    place: int,
    histogram: Amounts,
    bar: int,
) -> int:
    """Return the cost of parting a column of two values. It spares most of them their tallies."""
    sides = unsplit(criterion, counts, node)
    for index in range(node.classes):
        weight, amount = histogram.of(index * bins_per_label(columns.counted) + place)
        sides = criterion.move(counts, node, sides, counts.present[index], weight, amount)
    return cost_below(criterion, counts, node, sides, 0, bar)


@inline
def _fee(bit: float, levels: int, flags: int) -> int:
    """Return the cost of the bits that it takes to name one of the sets of so many levels."""
    if not bit:
        return 0
    # Levels of one row each gain up to a bit each by chance, and so can never pay two.
    bits = 2.0 * (levels - 1) if flags & MANY else log2((1 << (levels - 1)) - 1)
    return int(min(bit * bits, NO_SPLIT / 2))
