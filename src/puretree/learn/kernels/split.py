"""Finding a node's best split, and parting its rows.

A column with many values is sorted once, into a line of entries in which each node owns a stretch.
A column with few values is counted afresh at each node. Both are scored by the same code.
"""

from math import log2
from typing import NamedTuple

from puretree.learn.kernels.cost import NO_SPLIT, Node, Scales, n_log_n, reset
from puretree.learn.kernels.entries import entry, label_of, rank_of, row_of
from puretree.learn.kernels.level_sets import EVERY_SET_UP_TO, Levels, best_set, index_levels
from puretree.learn.kernels.runner import Buffer, inline, kernel
from puretree.learn.kernels.thresholds import FIRST, NONE_SEEN, best_threshold

MIXED = -1  # in place of a label, for rows that have several
SORTED, TEXT = 1, 2  # the flags of a column


class Columns(NamedTuple):
    """The features. Line 0 has all ranks 0, and so lists the rows in the order of their labels."""

    flags: Buffer  # by column
    places: Buffer  # by column: its line if sorted, or else its place in a row of `ranks`
    gaps: Buffer  # by column: the rank of a missing cell
    lines: Buffer  # one line after another
    ranks: Buffer  # the counted columns, row by row
    bins: Buffer  # by counted column: its first bin in one label's histogram; then their number


class Scratch(NamedTuple):
    histogram: Buffer  # by label and bin; all zero between nodes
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
    classes, commonest = _count_labels(scales, rows)
    if len(rows) - commonest <= tolerated:
        return -1, 0, 0, 0, 0, 0, 0
    _fill_histogram(columns, scratch, rows)
    node = Node(len(rows), classes, min_leaf)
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
def _count_labels(scales: Scales, rows: Buffer) -> tuple[int, int]:
    """Count a stretch of line 0. Return its number of labels, and the most rows of any."""
    classes, commonest, run_start = 0, 0, 0
    for at in range(1, len(rows) + 1):
        label = label_of(rows[at - 1])
        if at == len(rows) or label_of(rows[at]) != label:
            scales.present[classes], scales.total[label] = label, at - run_start
            classes, commonest, run_start = classes + 1, max(commonest, at - run_start), at
    return classes, commonest


@kernel
def _fill_histogram(columns: Columns, scratch: Scratch, rows: Buffer) -> None:
    bins, width = columns.bins, len(columns.bins) - 1
    for item in rows[: len(rows) if width else 0]:
        histogram = scratch.histogram[label_of(item) * bins[width] :]
        ranks = columns.ranks[row_of(item) * width : (row_of(item) + 1) * width]
        for place in range(width):
            histogram[bins[place] + ranks[place]] += 1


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
        flags, place, gap = columns.flags[column], columns.places[column], columns.gaps[column]
        if flags & SORTED:
            line = columns.lines[_stretch(scratch, place, start, start + node.size)]
        else:
            line = levels.tallies[
                : _tally_bins(columns, scales, scratch, node, place, levels.tallies)
            ]
        if not _varies(line):
            continue
        if flags & TEXT:
            tallies = _tally_runs(line, levels.tallies) if flags & SORTED else len(line)
            count = index_levels(levels, tallies)
            # The bits that it takes to name one of the 2**(count - 1) - 1 sets.
            fee = int(charge * (count - 1 + log2(1 - 0.5 ** (count - 1))))
            bar = min(least, unsplit) if fee and count > EVERY_SET_UP_TO else least
            here, ahead = best_set(scales, node, levels, count, bar - fee)
            if ahead:
                least, choice = here + fee, Choice(column, ahead, count, NONE_SEEN)
            continue
        if flags & SORTED:  # two calls, so that each is compiled for its own case
            here, at, missing = best_threshold(scales, node, line, gap, False)
        else:
            here, at, missing = best_threshold(scales, node, line, gap, True)
        if here < least:
            least, choice = here, Choice(column, line[at - 1], line[at], missing)
    return choice


@inline
def _tally_bins(
    columns: Columns, scales: Scales, scratch: Scratch, node: Node, place: int, out: Buffer
) -> int:
    """Empty one column's bins into tallies, and return how many there are."""
    first, per_label = columns.bins[place], columns.bins[len(columns.bins) - 1]
    count = 0
    for rank in range(columns.bins[place + 1] - first):
        for label in scales.present[: node.classes]:
            at = label * per_label + first + rank
            rows = scratch.histogram[at]
            scratch.histogram[at] = 0
            out[count] = entry(rank, label, rows)
            count += rows > 0
    return count


@inline
def _tally_runs(line: Buffer, out: Buffer) -> int:
    """Tally the runs of one rank and label in a line, and return how many there are."""
    count = 0
    for item in line:
        empty = item - row_of(item)
        if count == 0 or out[count - 1] - row_of(out[count - 1]) != empty:
            out[count] = empty
            count += 1
        out[count - 1] += 1
    return count


@inline
def _mark(
    columns: Columns, levels: Levels, scratch: Scratch, choice: Choice, start: int, stop: int
) -> None:
    """Note for each row of the node whether it goes to the first side."""
    column, width = choice.column, len(columns.bins) - 1
    flags, place, gap = columns.flags[column], columns.places[column], columns.gaps[column]
    if flags & TEXT:
        for at in range(choice.high):
            scratch.level_first[levels.parted[at]] = at < choice.low
    for item in columns.lines[_stretch(scratch, place if flags & SORTED else 0, start, stop)]:
        row = row_of(item)
        rank = rank_of(item) if flags & SORTED else columns.ranks[row * width + place]
        if flags & TEXT:
            scratch.goes_first[row] = scratch.level_first[rank]
        elif rank == gap:
            scratch.goes_first[row] = choice.missing == FIRST
        else:
            scratch.goes_first[row] = rank <= rank_of(choice.low)


@kernel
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
