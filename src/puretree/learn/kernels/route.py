"""Sending many rows down a flattened tree."""

from typing import NamedTuple

from puretree.learn.kernels.runner import Buffer, inline


class FlatTree(NamedTuple):
    """The splits, with the root first. A child that is negative is leaf number ``-1 - child``."""

    columns: Buffer
    thresholds: Buffer  # NaN, which nothing is at most, for the other questions
    missing: Buffer
    children: Buffer  # two to a split: no, then yes
    starts: Buffer  # by split: where its levels start; then their number
    levels: Buffer  # each split's in order


def route(
    tree: FlatTree, cells: Buffer, reached: Buffer, active: Buffer, row_step: int, column_step: int
) -> None:
    """Take each row from the root, at which `reached` starts, to its leaf.

    A batch of rows goes down a level at a time. One row's steps would wait for each other, but
    the processor overlaps those of different rows.
    """
    has_levels = len(tree.levels) > 0
    for first in range(0, len(reached), len(active)):
        count = min(len(active), len(reached) - first)
        for at in range(count):
            active[at] = first + at
        while count:
            kept = 0
            for row in active[:count]:
                node = reached[row]
                cell = cells[row * row_step + tree.columns[node] * column_step]
                yes = cell <= tree.thresholds[node]
                if cell != cell:
                    yes = tree.missing[node]
                elif has_levels:
                    yes |= _holds(tree.levels[tree.starts[node] : tree.starts[node + 1]], cell)
                reached[row] = node = tree.children[2 * node + yes]
                active[kept] = row
                kept += node >= 0
            count = kept


@inline
def _holds(levels: Buffer, cell: float) -> bool:
    low, high = 0, len(levels)
    while low < high:
        middle = (low + high) // 2
        if levels[middle] < cell:
            low = middle + 1
        else:
            high = middle
    return low < len(levels) and levels[low] == cell
