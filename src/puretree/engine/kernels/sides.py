"""A node's rows on the two sides of a split, as they are moved across one after another."""

from typing import Any, NamedTuple, TypeAlias

from puretree.engine.compiling import Buffer, inline
from puretree.engine.kernels.amounts import Amounts
from puretree.engine.kernels.entries import label_of, row_of

NO_SPLIT = 2**62  # a cost that every real one is below

Criterion: TypeAlias = Any
"""One of the classes in `criteria`."""

Sides: TypeAlias = tuple[int, int, int, int]
"""The weight and the amount on the first side, and the sum of each side's labels' terms."""

Found: TypeAlias = tuple[int, int, int]
"""A split's cost, how many entries or levels go first (0 if none was found), and their weight."""


class SideCounts(NamedTuple):
    """The labels of one node. A numeric label counts as one class."""

    present: Buffer  # the labels that the node has, in order
    ends: Buffer  # for each of those: where its rows end
    total: Amounts  # by label: its rows at the node
    moved: Buffer  # by label: its amount on the first side


class Node(NamedTuple):
    """What a criterion knows of a node before it tries any split."""

    classes: int  # how much of `present` is in use
    weight: int
    amount: int
    loss: float  # of its best answer
    scale: float  # the criterion's own
    slack: int  # costs this close are tied
    blur: int  # more than rounding can add to a cost


@inline
def count_labels(counts: SideCounts, rows: Buffer, amounts: Amounts) -> tuple[int, int, int]:
    """Count rows that are in label order. Return how many labels, weight and amount they have."""
    classes, weight, amount, own_weight, own_amount = 0, 0, 0, 0, 0
    for at in range(len(rows)):
        label = label_of(rows[at])
        more_weight, more_amount = amounts.of(row_of(rows[at]))
        own_weight, own_amount = own_weight + more_weight, own_amount + more_amount
        if at + 1 == len(rows) or label_of(rows[at + 1]) != label:
            counts.present[classes], counts.ends[classes] = label, at + 1
            counts.total.put(label, own_weight, own_amount)
            classes, weight, amount = classes + 1, weight + own_weight, amount + own_amount
            own_weight, own_amount = 0, 0
    return classes, weight, amount


@inline
def unsplit(criterion: Criterion, counts: SideCounts, node: Node) -> Sides:
    """Put all of the node's rows on the second side."""
    terms = 0
    for label in counts.present[: node.classes]:
        counts.moved[label] = 0
        terms += criterion.term(node, counts.total.of(label)[1])
    return 0, 0, 0, terms


@inline
def cost_below(
    criterion: Criterion, counts: SideCounts, node: Node, sides: Sides, min_leaf: int, bar: int
) -> int:
    """Return the cost of a split if it is allowed and may be below `bar`, and otherwise `bar`."""
    cost = criterion.cost(node, sides)
    if cost < bar + node.blur and min_leaf <= sides[0] <= node.weight - min_leaf:
        return criterion.exactly(counts, node, sides, cost)  # type: ignore[no-any-return]
    return bar
