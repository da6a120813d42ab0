"""Counting a node's rows by the values of its columns."""

from typing import NamedTuple

from puretree.engine.compiling import Buffer, inline
from puretree.engine.kernels.amounts import Amounts
from puretree.engine.kernels.entries import entry, label_of, rank_of, row_of
from puretree.engine.kernels.sides import Node, SideCounts
from puretree.engine.prefetch import prefetch

_CACHED = 2**20  # cells that stay near the processor
_AHEAD = 8  # rows that go by while another is fetched from memory


class Counted(NamedTuple):
    """The columns with few values. Those that hold only ranks 0 and 1 come first."""

    ranks: Buffer  # row by row
    bins: Buffer  # by column: its first bin in one label's histogram; then the number of bins
    binary: int  # how many come first. Each has just one bin, for rank 1.


class Tallies(NamedTuple):
    """One column at one node, with all the rows of a rank and a label as one entry."""

    line: Buffer
    amounts: Amounts  # by the entry's own number
    histogram: Amounts  # of every counted column, by present label and bin


@inline
def bins_per_label(counted: Counted) -> int:
    return counted.bins[len(counted.bins) - 1]  # type: ignore[no-any-return]


@inline
def fill_histogram(
    counted: Counted, counts: SideCounts, node: Node, rows: Buffer, amounts: Amounts, out: Amounts
) -> None:
    """Count rows that are in label order. `out` gets the bins of each present label in turn."""
    width, binary = len(counted.bins) - 1, counted.binary
    later_bins, per_label, start = counted.bins[binary:], bins_per_label(counted), 0
    large = len(counted.ranks) > _CACHED
    for index in range(node.classes if width else 0):
        bins = out.onward(index * per_label)
        for at in range(per_label):
            bins.put(at, 0, 0)
        for at in range(start, counts.ends[index]):
            if large:
                soon = row_of(rows[min(at + _AHEAD, len(rows) - 1)]) * width
                for cell in 0, width // 2, width - 1:
                    prefetch(counted.ranks, soon + cell)
            row = row_of(rows[at])
            weight, amount = amounts.of(row)
            ranks = counted.ranks[row * width : (row + 1) * width]
            bins.add_each(ranks[:binary], weight, amount)
            ranks = ranks[binary:]
            for place in range(len(ranks)):
                bins.add(later_bins[place] + ranks[place], weight, amount)
        start = counts.ends[index]


@inline
def tally_bins(counted: Counted, counts: SideCounts, node: Node, place: int, out: Tallies) -> int:
    """Turn one column's bins into tallies, and return how many there are."""
    first, per_label = counted.bins[place], bins_per_label(counted)
    is_binary = place < counted.binary
    rank, index, count, left = 0, 0, 0, node.weight
    while left:
        label = counts.present[index]
        weight, amount = out.histogram.of(index * per_label + first + (0 if is_binary else rank))
        if is_binary and rank == 0:
            all_weight, all_amount = counts.total.of(label)
            weight, amount = all_weight - weight, all_amount - amount
        out.line[count] = entry(rank, label, count)  # kept only if it has rows
        out.amounts.put(count, weight, amount)
        count, left, index = count + (weight > 0), left - weight, index + 1
        if index == node.classes:
            rank, index = rank + 1, 0
    return count


@inline
def tally_runs(line: Buffer, amounts: Amounts, out: Tallies) -> int:
    """Tally the runs of one rank and label in a line, and return how many there are."""
    count, run = 0, -1
    for item in line:
        if item - row_of(item) != run:
            run = item - row_of(item)
            out.line[count] = entry(rank_of(item), label_of(item), count)
            out.amounts.put(count, 0, 0)
            count += 1
        weight, amount = amounts.of(row_of(item))
        out.amounts.add(count - 1, weight, amount)
    return count
