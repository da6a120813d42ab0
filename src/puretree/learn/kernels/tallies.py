"""Counting a node's rows by label, and by the values of its columns."""

from typing import NamedTuple

from puretree.learn.kernels.cost import Node, Scales
from puretree.learn.kernels.entries import entry, label_of, row_of
from puretree.learn.kernels.runner import Buffer, inline, kernel


class Counted(NamedTuple):
    """The columns with few values. Those that hold only ranks 0 and 1 come first."""

    ranks: Buffer  # row by row
    bins: Buffer  # by column: its first bin in one label's histogram; then the number of bins
    binary: int  # how many come first. Each has just one bin, for rank 1.


@inline
def count_labels(scales: Scales, rows: Buffer) -> tuple[int, int]:
    """Count rows that are in label order. Return the number of labels, and the most rows of any."""
    classes, commonest, run_start = 0, 0, 0
    for at in range(1, len(rows) + 1):
        label = label_of(rows[at - 1])
        if at == len(rows) or label_of(rows[at]) != label:
            scales.present[classes], scales.total[label] = label, at - run_start
            classes, commonest, run_start = classes + 1, max(commonest, at - run_start), at
    return classes, commonest


@kernel
def fill_histogram(counted: Counted, histogram: Buffer, rows: Buffer) -> None:
    """Count rows into a histogram of zeros, which has each label's bins in turn."""
    width, binary = len(counted.bins) - 1, counted.binary
    later_bins = counted.bins[binary:]
    for item in rows[: len(rows) if width else 0]:
        counts = histogram[label_of(item) * counted.bins[width] :]
        ranks = counted.ranks[row_of(item) * width : (row_of(item) + 1) * width]
        for place in range(binary):  # a plain sum, of which the processor does many at once
            counts[place] += ranks[place]
        ranks = ranks[binary:]
        for place in range(len(ranks)):
            counts[later_bins[place] + ranks[place]] += 1


@inline
def tally_bins(
    counted: Counted, histogram: Buffer, scales: Scales, node: Node, place: int, out: Buffer
) -> int:
    """Empty one column's bins into tallies, and return how many there are."""
    first, per_label = counted.bins[place], counted.bins[len(counted.bins) - 1]
    rank, count, left = 0, 0, node.size
    if place < counted.binary:
        for label in scales.present[: node.classes]:
            rows = scales.total[label] - histogram[label * per_label + first]
            out[count] = entry(0, label, rows)
            count, left = count + (rows > 0), left - rows
        rank, first = 1, first - 1
    while left:
        for label in scales.present[: node.classes]:
            at = label * per_label + first + rank
            rows, histogram[at] = histogram[at], 0
            out[count] = entry(rank, label, rows)  # kept only if it has rows
            count, left = count + (rows > 0), left - rows
        rank += 1
    return count


@inline
def tally_runs(line: Buffer, out: Buffer) -> int:
    """Tally the runs of one rank and label in a line, and return how many there are."""
    count = 0
    for item in line:
        empty = item - row_of(item)
        if count == 0 or out[count - 1] - row_of(out[count - 1]) != empty:
            out[count] = empty
            count += 1
        out[count - 1] += 1
    return count
