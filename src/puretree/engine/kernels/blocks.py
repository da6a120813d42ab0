"""Passing over a block of a column in which no split can win.

Cost is concave in what has moved. A block's splits all lie in one box, so none costs less than the
box's cheapest corner. Each function takes a block with the entry that follows it, and returns the
sides after it if no split there costs less than `bar`, or else the sides as they were.
"""

from puretree.engine.compiling import Buffer, inline
from puretree.engine.kernels.amounts import Amounts
from puretree.engine.kernels.entries import label_of, rank_of, row_of
from puretree.engine.kernels.sides import Criterion, Node, SideCounts, Sides

SMALLEST_BLOCK, LARGEST_BLOCK = 16, 256  # entries


def skip_numbers(
    self: Criterion,
    counts: SideCounts,
    node: Node,
    block: Buffer,
    amounts: Amounts,
    sides: Sides,
    bar: int,
) -> Sides:
    """For a numeric label, the box spans the weight that has moved, and the sum of its labels."""
    weight, amount = sides[:2]
    least, low, high = weight + 1, amount, amount
    for at in range(len(block) - 1):
        more_weight, more_amount = amounts.of(row_of(block[at]))
        weight, amount = weight + more_weight, amount + more_amount
        low, high = min(low, amount), max(high, amount)
    early = min(self.cost(node, (least, low, 0, 0)), self.cost(node, (least, high, 0, 0)))
    late = min(self.cost(node, (weight, low, 0, 0)), self.cost(node, (weight, high, 0, 0)))
    return (weight, amount, 0, 0) if min(early, late) - node.blur > bar else sides


def skip_two_labels(
    self: Criterion,
    counts: SideCounts,
    node: Node,
    block: Buffer,
    amounts: Amounts,
    sides: Sides,
    bar: int,
) -> Sides:
    """For two labels, the box spans how much of each has moved."""
    a, b = counts.present[0], counts.present[1]
    weight, amount, of_a = 0, 0, 0
    for at in range(len(block) - 1):
        more_weight, more_amount = amounts.of(row_of(block[at]))
        weight, amount = weight + more_weight, amount + more_amount
        of_a += more_amount * (label_of(block[at]) == a)
    one_value = rank_of(block[0]) == rank_of(block[len(block) - 1])
    if one_value or _floor(self, counts, node, of_a, amount - of_a) > bar:
        sides = self.move(counts, node, sides, a, weight, of_a)
        sides = self.move(counts, node, sides, b, 0, amount - of_a)
    return sides


@inline
def _floor(criterion: Criterion, counts: SideCounts, node: Node, of_a: int, of_b: int) -> int:
    """Return a cost that no split falls below as so much of two labels moves, in any order."""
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
