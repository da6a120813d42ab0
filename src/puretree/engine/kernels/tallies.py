"""Counting a node's rows by label, and by the values of its columns."""

from typing import NamedTuple

from puretree.engine.compiling import Buffer, inline
from puretree.engine.kernels.cost import Node, Scales
from puretree.engine.kernels.entries import entry, label_of, row_of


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


@inline
def fill_histogram(counted: Counted, scales: Scales, node: Node, rows: Buffer, out: Buffer) -> None:
    """Count rows that are in label order. `out` gets the bins of each present label in turn."""
    width, binary = len(counted.bins) - 1, counted.binary
    later_bins, per_label, start = counted.bins[binary:], counted.bins[width], 0
    for index in range(node.classes if width else 0):
        counts = out[index * per_label : (index + 1) * per_label]
        for at in range(len(counts)):
            counts[at] = 0
        stop = start + scales.total[scales.present[index]]
        for item in rows[start:stop]:
            ranks = counted.ranks[row_of(item) * width : (row_of(item) + 1) * width]
            for place in range(binary):  # a plain sum, of which the processor does many at once
                counts[place] += ranks[place]
            ranks = ranks[binary:]
            for place in range(len(ranks)):
                counts[later_bins[place] + ranks[place]] += 1
        start = stop


@inline
def tally_bins(
    counted: Counted, histogram: Buffer, scales: Scales, node: Node, place: int, out: Buffer
) -> int:
    """Turn one column's bins into tallies, and return how many there are."""
    first, per_label = counted.bins[place], counted.bins[len(counted.bins) - 1]
    is_binary = place < counted.binary
    rank, index, count, left = 0, 0, 0, node.size
    while left:
        label = scales.present[index]
        rows = histogram[index * per_label + first + (0 if is_binary else rank)]
        if is_binary and rank == 0:
            rows = scales.total[label] - rows
        out[count] = entry(rank, label, rows)  # kept only if it has rows
        count, left, index = count + (rows > 0), left - rows, index + 1
        if index == node.classes:
            rank, index = rank + 1, 0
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
