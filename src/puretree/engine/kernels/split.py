"""Finding a node's best split, and parting its rows.

A column with many values is sorted once, into a line of entries in which each node owns a stretch.
A column with few values is counted afresh at each node. Both are scored by the same code.
"""

from math import log2
from typing import NamedTuple

from puretree.engine.compiling import Buffer, inline
from puretree.engine.kernels.cost import NO_SPLIT, Node, Scales, n_log_n, reset
from puretree.engine.kernels.entries import label_of, rank_of, row_of
from puretree.engine.kernels.level_sets import Levels, best_set, index_levels
from puretree.engine.kernels.tallies import (
    Counted,
    count_labels,
    fill_histogram,
    tally_bins,
    tally_runs,
)
from puretree.engine.kernels.thresholds import FIRST, NONE_SEEN, best_threshold

MIXED = -1  # in place of a label, for rows that have several
SORTED, TEXT, MANY = 1, 2, 4  # the flags of a column; MANY is text with many levels


class Columns(NamedTuple):
    """The features. Line 0 has all ranks 0, and so lists the rows in the order of their labels."""

    flags: Buffer  # by column
    places: Buffer  # by column: its line if sorted, or else its place among the counted
    gaps: Buffer  # by column: the rank of a missing cell
    lines: Buffer  # one line after another
    counted: Counted


class Scratch(NamedTuple):
    histogram: Buffer  # by present label and bin
    goes_first: Buffer  # by row
    level_first: Buffer  # by rank
    spare: Buffer  # as long as a line


class Choice(NamedTuple):
    column: int  # -1 if no split is allowed
    low: int  # numbers: the entry below the threshold; text: how many levels go first
    high: int  # numbers: the entry above it; text: how many levels there are
    missing: int


def split_rows(
    columns: Columns,
    scales: Scales,
    levels: Levels,
    scratch: Scratch,
    min_leaf: int,
    charge: int,
    tolerated: int,
    start: int,
    stop: int,
    final: bool,
) -> tuple[int, int, int, int, int, int, int]:
    """Part the rows from `start` to `stop` by their best split; `final` if they split no further.

    Return the `Choice`, where the second side starts, and the label of each side.
    """
    rows = columns.lines[_stretch(scratch, 0, start, stop)]
    classes, commonest = count_labels(scales, rows)
    if len(rows) - commonest <= tolerated:
        return -1, 0, 0, 0, 0, 0, 0
    node = Node(len(rows), classes, min_leaf)
    fill_histogram(columns.counted, scales, node, rows, scratch.histogram)
    choice = _choose(columns, scales, levels, scratch, node, charge, start)
    if choice.column < 0:
        return -1, 0, 0, 0, 0, 0, 0
    _mark(columns, levels, scratch, choice, start, stop)
    middle = _part(rows, scratch)
    first, second = sole_label(rows[:middle]), sole_label(rows[middle:])
    if not final and (first == MIXED or second == MIXED):
        for number in range(1, len(columns.lines) // len(scratch.spare)):
            line = columns.lines[_stretch(scratch, number, start, stop)]
            if _varies(line):  # a constant stretch is never read again
                _part(line, scratch)
    return choice.column, choice.low, choice.high, choice.missing, start + middle, first, second


@inline
def _stretch(scratch: Scratch, line: int, start: int, stop: int) -> slice:
    offset = line * len(scratch.spare)
    return slice(offset + start, offset + stop)


@inline
def _varies(line: Buffer) -> bool:
    return rank_of(line[0]) != rank_of(line[len(line) - 1])  # type: ignore[no-any-return]


@inline
def sole_label(rows: Buffer) -> int:
    """Return the label of a stretch of line 0, or MIXED."""
    first: int = label_of(rows[0])
    return first if first == label_of(rows[len(rows) - 1]) else MIXED


@inline
def _choose(
    columns: Columns,
    scales: Scales,
    levels: Levels,
    scratch: Scratch,
    node: Node,
    charge: int,
    start: int,
) -> Choice:
    """Return the split of least cost. Only a strictly lower cost displaces an earlier one."""
    least, choice = NO_SPLIT, Choice(-1, 0, 0, 0)
    unsplit = n_log_n(scales, node.size) - reset(scales, node)
    for column in range(len(columns.flags)):
        if least == 0:  # both sides are pure, which nothing beats
            break
        flags, place, gap = columns.flags[column], columns.places[column], columns.gaps[column]
        if flags & SORTED:
            line = columns.lines[_stretch(scratch, place, start, start + node.size)]
        else:
            found = tally_bins(
                columns.counted, scratch.histogram, scales, node, place, levels.tallies
            )
            line = levels.tallies[:found]
        if not _varies(line):
            continue
        if flags & TEXT:
            tallies = tally_runs(line, levels.tallies) if flags & SORTED else len(line)
            count = index_levels(levels, tallies)
            if charge and flags & MANY:
                # Levels of one row each gain up to a bit each by chance, and so can never pay this.
                fee, bar = charge * 2 * (count - 1), min(least, unsplit)
            else:  # the bits that it takes to name one of the sets
                fee, bar = int(charge * log2(2.0 ** (count - 1) - 1)) if charge else 0, least
            here, ahead = best_set(scales, node, levels, count, bar - fee)
            if ahead:
                least, choice = here + fee, Choice(column, ahead, count, NONE_SEEN)
            continue
        if flags & SORTED:  # two calls, so that each is compiled for its own case
            here, at, missing = best_threshold(scales, node, line, gap, False, least)
        else:
            here, at, missing = best_threshold(scales, node, line, gap, True, least)
        if at:
            least, choice = here, Choice(column, line[at - 1], line[at], missing)
    return choice


@inline
def _mark(
    columns: Columns, levels: Levels, scratch: Scratch, choice: Choice, start: int, stop: int
) -> None:
    """Note for each row of the node whether it goes to the first side."""
    column, width = choice.column, len(columns.counted.bins) - 1
    flags, place, gap = columns.flags[column], columns.places[column], columns.gaps[column]
    if flags & TEXT:
        for at in range(choice.high):
            scratch.level_first[levels.parted[at]] = at < choice.low
    for item in columns.lines[_stretch(scratch, place if flags & SORTED else 0, start, stop)]:
        row = row_of(item)
        rank = rank_of(item) if flags & SORTED else columns.counted.ranks[row * width + place]
        if flags & TEXT:
            scratch.goes_first[row] = scratch.level_first[rank]
        elif rank == gap:
            scratch.goes_first[row] = choice.missing == FIRST
        else:
            scratch.goes_first[row] = rank <= rank_of(choice.low)


@inline
def _part(line: Buffer, scratch: Scratch) -> int:
    """Bring the marked rows to the front, keeping both sides in order. Return how many they are."""
    ahead = 0
    for at in range(len(line)):
        # Write to both sides and advance one, since a branch here could not be predicted.
        item = line[at]
        line[ahead] = scratch.spare[at - ahead] = item
        ahead += scratch.goes_first[row_of(item)]
    behind = line[ahead:]
    for at in range(len(behind)):
        behind[at] = scratch.spare[at]
    return ahead
