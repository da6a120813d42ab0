"""The best threshold in a column of numbers."""

from puretree.engine.compiling import Buffer, inline
from puretree.engine.kernels.amounts import Amounts
from puretree.engine.kernels.entries import label_of, rank_of, row_of
from puretree.engine.kernels.sides import (
    Criterion,
    Found,
    Node,
    SideCounts,
    Sides,
    cost_below,
    unsplit,
)

# Where a split sends the missing cells of its column.
SECOND, FIRST, NONE_SEEN = 0, 1, 2

_BLOCK = 32  # rows that a sweep tries to pass over at once


@inline
def best_threshold(
    criterion: Criterion,
    counts: SideCounts,
    node: Node,
    line: Buffer,
    amounts: Amounts,
    gap: int,
    min_leaf: int,
    bar: int,
) -> tuple[Found, int]:
    """Return the best threshold that costs less than `bar`, and where it sends missing cells.

    `line` holds the node's entries or tallies in order, and `gap` is the rank of a missing cell.
    """
    known = len(line)
    while rank_of(line[known - 1]) == gap:
        known -= 1
    best, missing = (bar, 0, 0), NONE_SEEN if known == len(line) else SECOND
    for side in range(FIRST + 1 if missing == SECOND else 1):
        sides = unsplit(criterion, counts, node)
        if side == FIRST:
            for item in line[known:]:
                weight, amount = amounts.of(row_of(item))
                sides = criterion.move(counts, node, sides, label_of(item), weight, amount)
            line = line[:known]
        # A tie with the first sweep counts too, since it may be at a lower threshold.
        least, ahead, _ = best
        tying = least + node.slack + 1 if ahead else bar
        found = _sweep(criterion, counts, node, line, amounts, sides, min_leaf, tying)
        if found[1] and (not ahead or found[0] < least - node.slack or found[1] < ahead):
            best, missing = found, FIRST if side == FIRST else missing
    return best, missing


@inline
def _sweep(
    criterion: Criterion,
    counts: SideCounts,
    node: Node,
    line: Buffer,
    amounts: Amounts,
    sides: Sides,
    min_leaf: int,
    bar: int,
) -> Found:
    """Move `line` across to the first side, trying each place between two values."""
    best = bar, 0, 0
    for start in range(0, len(line) - 1, _BLOCK):
        block = line[start : start + _BLOCK + 1]  # with the entry that follows it
        if node.classes == 2 and len(block) > _BLOCK:
            a, b = counts.present[0], counts.present[1]
            weight, amount, of_a = 0, 0, 0
            for at in range(_BLOCK):
                more_weight, more_amount = amounts.of(row_of(block[at]))
                weight, amount = weight + more_weight, amount + more_amount
                of_a += more_amount * (label_of(block[at]) == a)
            one_value = rank_of(block[0]) == rank_of(block[_BLOCK])
            if one_value or _floor(criterion, counts, node, of_a, amount - of_a) > bar:
                sides = criterion.move(counts, node, sides, a, weight, of_a)
                sides = criterion.move(counts, node, sides, b, 0, amount - of_a)
                continue
        for at in range(len(block) - 1):
            item = block[at]
            weight, amount = amounts.of(row_of(item))
            sides = criterion.move(counts, node, sides, label_of(item), weight, amount)
            cost = cost_below(criterion, counts, node, sides, min_leaf, bar)
            if cost < bar and rank_of(item) != rank_of(block[at + 1]):
                best, bar = (cost, start + at + 1, sides[0]), cost - node.slack
    return best


@inline
def _floor(criterion: Criterion, counts: SideCounts, node: Node, of_a: int, of_b: int) -> int:
    """Return a cost that no split falls below as so much of two labels moves, in any order.

    Cost is concave in what has moved, so it is least where each label has moved all or none.
    """
    a, b = counts.present[0], counts.present[1]
    none_a, all_a = _terms(criterion, counts, node, a, 0), _terms(criterion, counts, node, a, of_a)
    none_b, all_b = _terms(criterion, counts, node, b, 0), _terms(criterion, counts, node, b, of_b)
    early = min(_cost(criterion, node, none_a, none_b), _cost(criterion, node, none_a, all_b))
    late = min(_cost(criterion, node, all_a, none_b), _cost(criterion, node, all_a, all_b))
    return min(early, late) - node.blur


@inline
def _terms(criterion: Criterion, counts: SideCounts, node: Node, label: int, more: int) -> Sides:
    """Return one label's part of the sides, were so much more of it to move."""
    moved = counts.moved[label] + more
    stayed = counts.total.of(label)[1] - moved
    return 0, moved, criterion.term(node, moved), criterion.term(node, stayed)


@inline
def _cost(criterion: Criterion, node: Node, a: Sides, b: Sides) -> int:
    return criterion.cost(node, (0, a[1] + b[1], a[2] + b[2], a[3] + b[3]))  # type: ignore[no-any-return]
