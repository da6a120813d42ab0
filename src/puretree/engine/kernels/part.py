"""Parting a node's rows in two, within their stretch of every line."""

from typing import NamedTuple

from puretree.engine.compiling import Buffer, inline
from puretree.engine.kernels.columns import SORTED, TEXT, Columns, stretch, varies
from puretree.engine.kernels.entries import label_of, rank_of, row_of
from puretree.engine.kernels.thresholds import FIRST


class Scratch(NamedTuple):
    parted: Buffer  # for text: the ranks that go first, then those that go second
    level_first: Buffer  # by rank
    goes_first: Buffer  # by row
    spare: Buffer  # as long as a line


def part_rows(
    columns: Columns,
    numbers: Buffer,
    scratch: Scratch,
    start: int,
    stop: int,
    column: int,
    low: int,
    high: int,
    missing: int,
    last: bool,
) -> tuple[int, bool, bool]:
    """Part the rows by a `Cut`. Return where the second side starts, and whether each is pure.

    `numbers` are the labels of a regression. If this is the `last` split, only line 0 is parted.
    """
    width = len(columns.counted.bins) - 1
    flags, place, gap = columns.flags[column], columns.places[column], columns.gaps[column]
    if flags & TEXT:
        for at in range(high):
            scratch.level_first[scratch.parted[at]] = at < low
    for item in columns.lines[stretch(columns, place if flags & SORTED else 0, start, stop)]:
        row = row_of(item)
        rank = rank_of(item) if flags & SORTED else columns.counted.ranks[row * width + place]
        if flags & TEXT:
            scratch.goes_first[row] = scratch.level_first[rank]
        elif rank == gap:
            scratch.goes_first[row] = missing == FIRST
        else:
            scratch.goes_first[row] = rank <= rank_of(low)
    rows = columns.lines[stretch(columns, 0, start, stop)]
    middle = _part(rows, scratch)
    first, second = is_pure(rows[:middle], numbers), is_pure(rows[middle:], numbers)
    if not (last or (first and second)):
        for number in range(1, len(columns.lines) // columns.length):
            line = columns.lines[stretch(columns, number, start, stop)]
            if varies(line):  # a constant stretch is never read again
                _part(line, scratch)
    return start + middle, first, second


@inline
def is_pure(rows: Buffer, numbers: Buffer) -> bool:
    """Return whether a stretch of line 0 has just one class, or just one number for a label."""
    if len(numbers):
        for item in rows:
            if numbers[row_of(item)] != numbers[row_of(rows[0])]:
                return False
    return label_of(rows[0]) == label_of(rows[len(rows) - 1])  # type: ignore[no-any-return]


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
