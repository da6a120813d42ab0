"""The best threshold in a column of numbers."""

from puretree.engine.compiling import Buffer, inline
from puretree.engine.kernels.amounts import Amounts
from puretree.engine.kernels.blocks import LARGEST_BLOCK, SMALLEST_BLOCK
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
    """Move `line` across to the first side, trying each place between two values.

    Blocks grow while they can be passed over, and shrink near the places that may win.
    """
    best, start, size = (bar, 0, 0), 0, SMALLEST_BLOCK
    while start < len(line) - 1:
        block = line[start : start + size + 1]  # with the entry that follows it
        if node.classes <= 2 and len(block) > SMALLEST_BLOCK:
            before, sides = sides[0], criterion.skip(counts, node, block, amounts, sides, bar)
            if sides[0] > before:
                start, size = start + size, min(2 * size, LARGEST_BLOCK)
                continue
            if size > SMALLEST_BLOCK:
                size = max(SMALLEST_BLOCK, size // 4)
                continue
        for at in range(len(block) - 1):
            item = block[at]
            weight, amount = amounts.of(row_of(item))
            sides = criterion.move(counts, node, sides, label_of(item), weight, amount)
            cost = cost_below(criterion, counts, node, sides, min_leaf, bar)
            if cost < bar and rank_of(item) != rank_of(block[at + 1]):
                best, bar = (cost, start + at + 1, sides[0]), cost - node.slack
        start += size
    return best
