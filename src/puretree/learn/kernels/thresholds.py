"""The best threshold in a column of numbers."""

from puretree.learn.kernels.cost import NO_SPLIT, Node, Scales, cost, move, reset
from puretree.learn.kernels.entries import label_of, rank_of, row_of
from puretree.learn.kernels.runner import Buffer, inline

# Where a split sends the missing cells of its column.
SECOND, FIRST, NONE_SEEN = 0, 1, 2


@inline
def best_threshold(
    scales: Scales, node: Node, line: Buffer, gap: int, tallied: bool
) -> tuple[int, int, int]:
    """Return the least cost, how much of `line` goes first, and where missing cells go.

    `line` holds the node's entries or tallies in order, and `gap` is the rank of a missing cell.
    """
    known = len(line)
    while known and rank_of(line[known - 1]) == gap:
        known -= 1
    least, at = _sweep(scales, node, line, line[:0], tallied)
    if known == len(line):
        return least, at, NONE_SEEN
    other, other_at = _sweep(scales, node, line[:known], line[known:], tallied)
    if other < least or (other == least and other_at < at):
        return other, other_at, FIRST
    return least, at, SECOND


@inline
def _sweep(
    scales: Scales, node: Node, line: Buffer, head_start: Buffer, tallied: bool
) -> tuple[int, int]:
    """Move `head_start` and then `line` across, trying each place between two values."""
    moved, by_label = 0, reset(scales, node)
    for item in head_start:
        rows = row_of(item) if tallied else 1
        by_label += move(scales, label_of(item), rows)
        moved += rows
    least, best = NO_SPLIT, 0
    for at in range(1, len(line)):
        item = line[at - 1]
        rows = row_of(item) if tallied else 1
        by_label += move(scales, label_of(item), rows)
        moved += rows
        if rank_of(item) != rank_of(line[at]):
            here = cost(scales, node, moved, by_label)
            if here < least:
                least, best = here, at
    return least, best
