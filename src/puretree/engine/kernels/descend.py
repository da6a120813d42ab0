"""Sending many rows down a flattened tree."""

from typing import NamedTuple

from puretree.engine.compiling import Buffer, inline

_NOT_NEGATIVE = 2**63 - 1  # a mask that spares compiled code the test for a negative index
_STRIDE = 5  # levels that rows go down before those that have arrived are set aside


class FlatTree(NamedTuple):
    """The nodes by number: the root is 0, the leaves come last, and a leaf leads to itself."""

    splits: int
    columns: Buffer
    thresholds: Buffer  # NaN, which nothing is at most, for the other questions
    missing: Buffer
    children: Buffer  # two to a node: no, then yes
    starts: Buffer  # by node: where its levels start; then their number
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
        while count:
            if len(tree.levels):  # two calls, so that each is compiled for its own case
                _descend(tree, cells, rows, nodes[:count], (row_step, column_step), True)
            else:
                _descend(tree, cells, rows, nodes[:count], (row_step, column_step), False)
            kept = 0
            for at in range(count):
                row, node = rows[at], nodes[at]
                reached[row] = node - tree.splits  # which is right once the node is a leaf
                rows[kept], nodes[kept] = row, node
                kept += node < tree.splits
            count = kept


@inline
def _descend(
    tree: FlatTree, cells: Buffer, rows: Buffer, nodes: Buffer, steps: tuple[int, int], levels: bool
) -> None:
    for _ in range(_STRIDE):
        for at in range(len(nodes)):
            node = nodes[at]
            cell = cells[(rows[at] * steps[0] + tree.columns[node] * steps[1]) & _NOT_NEGATIVE]
            yes = cell <= tree.thresholds[node]
            if cell != cell:
                yes = tree.missing[node]
            elif levels:
                yes |= _holds(tree.levels[tree.starts[node] : tree.starts[node + 1]], cell)
            nodes[at] = tree.children[2 * node + yes]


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
