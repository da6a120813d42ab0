"""Sending many rows down a flattened tree."""

from typing import NamedTuple

from puretree.engine.compiling import Buffer, inline
from puretree.engine.prefetch import prefetch

_STRIDE = 5  # levels that rows go down before those that have arrived are set aside
_FETCHED = 4  # cells of the next batch, at each step of this one


class FlatTree(NamedTuple):
    """The nodes by number. The root is 0, and a leaf always answers no, which leads to itself."""

    columns: Buffer
    thresholds: Buffer  # NaN, which nothing is at most, for the other questions
    missing: Buffer
    no: Buffer  # the child for yes is the next node
    leaves: Buffer  # a leaf's position among the leaves, and -1 for a split
    starts: Buffer  # where each node's levels start; then their number
    levels: Buffer  # each node's in order


def route(
    tree: FlatTree,
    cells: Buffer,
    reached: Buffer,
    rows: Buffer,
    nodes: Buffer,
    row_step: int,
    column_step: int,
) -> None:
    """Fill `reached` with each row's leaf. `rows` and `nodes` are scratch for one batch.

    A batch of rows goes down a level at a time. One row's steps would wait for each other, but
    the processor overlaps those of different rows.
    """
    for first in range(0, len(reached), len(rows)):
        count = min(len(rows), len(reached) - first)
        for at in range(count):
            rows[at], nodes[at] = first + at, 0
        fetched, far = (first + count) * row_step, (first + 2 * count) * row_step
        while count:
            for _ in range(_STRIDE):
                for at in range(count):
                    fetched = min(fetched + _FETCHED, far)
                    prefetch(cells, fetched)
                    node = nodes[at]
                    cell = cells[rows[at] * row_step + tree.columns[node] * column_step]
                    nodes[at] = tree.no[node] + _answer(tree, node, cell)
            kept = 0
            for at in range(count):
                row, node = rows[at], nodes[at]
                reached[row] = leaf = tree.leaves[node]
                rows[kept], nodes[kept] = row, node
                kept += leaf < 0
            count = kept


@inline
def _answer(tree: FlatTree, node: int, cell: float) -> bool:
    yes: bool = cell <= tree.thresholds[node]
    if cell != cell:
        yes = tree.missing[node]
    elif len(tree.levels):
        yes |= _holds(tree.levels[tree.starts[node] : tree.starts[node + 1]], cell)
    return yes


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
