"""The best threshold in a column of numbers."""

from puretree.engine.compiling import Buffer, inline
from puretree.engine.kernels.cost import Node, Scales, cost, move, n_log_n, reset
from puretree.engine.kernels.entries import label_of, rank_of, row_of

# Where a split sends the missing cells of its column.
SECOND, FIRST, NONE_SEEN = 0, 1, 2

_BLOCK = 32  # rows that a sweep tries to pass over at once
_ROUNDING = 256  # more than the table's rounding can add to a cost, for each row of the node


@inline
def best_threshold(
    scales: Scales, node: Node, line: Buffer, gap: int, tallied: bool, to_beat: int
) -> tuple[int, int, int]:
    """Return the least cost, how much of `line` goes first, and where missing cells go.

    `line` holds the node's entries or tallies in order, and `gap` is the rank of a missing cell.
    If no threshold costs less than `to_beat`, none of the line goes first.
    """
    known = len(line)
    while rank_of(line[known - 1]) == gap:
        known -= 1
    least, at = _sweep(scales, node, line, line[:0], tallied, to_beat)
    if known == len(line):
        return least, at, NONE_SEEN
    # A tie with the first sweep counts too, since it may be at a lower threshold.
    other, other_at = _sweep(scales, node, line[:known], line[known:], tallied, least + (at > 0))
    if other_at and (other < least or other_at < at):
        return other, other_at, FIRST
    return least, at, SECOND


@inline
def _sweep(
    scales: Scales, node: Node, line: Buffer, head_start: Buffer, tallied: bool, least: int
) -> tuple[int, int]:
    """Move `head_start` and then `line` across, trying each place between two values."""
    moved, by_label, best = 0, reset(scales, node), 0
    for item in head_start:
        rows = row_of(item) if tallied else 1
        by_label += move(scales, label_of(item), rows)
        moved += rows
    for start in range(0, len(line) - 1, _BLOCK):
        block = line[start : start + _BLOCK + 1]  # with the entry that follows it
        if not tallied and node.classes == 2 and len(block) > _BLOCK:
            a, b = scales.present[0], scales.present[1]
            of_a = 0
            for at in range(_BLOCK):
                of_a += label_of(block[at]) == a
            one_value = rank_of(block[0]) == rank_of(block[_BLOCK])
            if one_value or _floor(scales, node, of_a, _BLOCK - of_a) > least:
                by_label += move(scales, a, of_a) + move(scales, b, _BLOCK - of_a)
                moved += _BLOCK
                continue
        for at in range(len(block) - 1):
            item = block[at]
            rows = row_of(item) if tallied else 1
            by_label += move(scales, label_of(item), rows)
            moved += rows
            here = cost(scales, node, moved, by_label)
            if here < least and rank_of(item) != rank_of(block[at + 1]):
                least, best = here, start + at + 1
    return least, best


@inline
def _floor(scales: Scales, node: Node, of_a: int, of_b: int) -> int:
    """Return a cost that no split falls below as so many rows of two labels move, in any order.

    Cost is concave in the rows moved, so it is least where each label has moved all or none.
    """
    a, b = scales.present[0], scales.present[1]
    least = _cost_after(scales, a, b, 0, 0)
    least = min(least, _cost_after(scales, a, b, of_a, 0), _cost_after(scales, a, b, 0, of_b))
    return min(least, _cost_after(scales, a, b, of_a, of_b)) - _ROUNDING * node.size


@inline
def _cost_after(scales: Scales, a: int, b: int, of_a: int, of_b: int) -> int:
    first_a, first_b = scales.moved[a] + of_a, scales.moved[b] + of_b
    second_a, second_b = scales.total[a] - first_a, scales.total[b] - first_b
    first = n_log_n(scales, first_a + first_b) - n_log_n(scales, first_a) - n_log_n(scales, first_b)
    second = n_log_n(scales, second_a) + n_log_n(scales, second_b)
    return first + n_log_n(scales, second_a + second_b) - second
