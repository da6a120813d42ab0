"""The cost of a split, as an exact integer. The split of least cost has the highest gain.

The cost is the sum of n * log2(n) over the two sides, less that sum over each label on each side.
The table's logarithms are sums of the rounded logarithms of prime factors. They are exactly
additive, so gains that are mathematically equal get equal costs, in any order of summation.
"""

from math import log2
from typing import NamedTuple

from puretree.engine.compiling import Buffer, inline
from puretree.engine.kernels.entries import ROW_MASK

NO_SPLIT = 2**63 - 1


class Scales(NamedTuple):
    """The rows of one node, as a split is tried by moving them to its first side."""

    table: Buffer  # n * log2(n), in units
    present: Buffer  # the labels that the node has, in order
    total: Buffer  # by label: its rows at the node
    moved: Buffer  # by label: its rows on the first side


class Node(NamedTuple):
    size: int
    classes: int  # how much of `present` is in use
    min_leaf: int


def unit_for(rows: int) -> int:
    """Return the integer that stands for one bit: the finest with which no cost overflows."""
    return 1 << min(46, 61 - (rows * rows.bit_length()).bit_length())


def fill_table(table: Buffer, unit: int) -> None:
    """Fill a table of zeros with n * log2(n), by a sieve."""
    for n in range(2, len(table)):
        if table[n] == 0:  # no smaller prime divides n
            log = round(log2(n) * unit)
            power = n
            while power < len(table):
                for multiple in range(power, len(table), power):
                    table[multiple] += log
                power *= n
        table[n] *= n


@inline
def n_log_n(scales: Scales, n: int) -> int:
    # The mask changes no n. It spares compiled code the test for a negative index.
    return scales.table[n & ROW_MASK]  # type: ignore[no-any-return]


@inline
def reset(scales: Scales, node: Node) -> int:
    """Empty the first side. Return the labels' part of the cost, which `move` then updates."""
    by_label = 0
    for label in scales.present[: node.classes]:
        scales.moved[label] = 0
        by_label += n_log_n(scales, scales.total[label])
    return by_label


@inline
def move(scales: Scales, label: int, rows: int) -> int:
    """Move rows to the first side, or back if negative. Return the change in the labels' part."""
    before = scales.moved[label]
    stayed = scales.total[label] - before
    scales.moved[label] = before + rows
    first = n_log_n(scales, before + rows) - n_log_n(scales, before)
    return first + n_log_n(scales, stayed - rows) - n_log_n(scales, stayed)


@inline
def cost(scales: Scales, node: Node, moved: int, by_label: int) -> int:
    """Return the cost of the split that has `moved` rows on its first side."""
    if min(moved, node.size - moved) < node.min_leaf:
        return NO_SPLIT
    return n_log_n(scales, moved) + n_log_n(scales, node.size - moved) - by_label
