"""Walking down two trees at once."""

from collections.abc import Callable, Iterator
from typing import TypeAlias, cast

from puretree.core.tree import Leaf, Split, Tree
from puretree.core.walk import leaves_on_yes_side
from puretree.reason.cursor import RegionCursor

_Place: TypeAlias = tuple[Tree, int]  # a subtree, and the position of its first leaf


def overlay(
    a: Tree, b: Tree, cursor: RegionCursor, skip: Callable[[Tree, Tree], bool]
) -> Iterator[tuple[Leaf, Leaf, tuple[int, int]]]:
    """Yield each pair of leaves that some row reaches, and their positions.

    The cursor moves along, so at each pair it holds that pair's rows. Two subtrees for which `skip`
    is true are left out, with all their pairs.
    """
    on_yes_side = leaves_on_yes_side(a) | leaves_on_yes_side(b)

    def advance(node: Tree, first: int) -> _Place:
        while isinstance(node, Split) and (yes := cursor.settled(node.question)) is not None:
            node, first = (node.yes, first) if yes else (node.no, first + on_yes_side[id(node)])
        return node, first

    def sides(split: Split, first: int) -> Iterator[_Place]:
        for yes, subtree in cursor.ways(split):
            yield advance(subtree, first if yes else first + on_yes_side[id(split)])

    def divide(left: _Place, right: _Place) -> Iterator[tuple[_Place, _Place]]:
        """Part the rows by the first of the two that is a split."""
        if isinstance(split := left[0], Split):
            return ((side, advance(*right)) for side in sides(split, left[1]))
        return ((left, side) for side in sides(cast(Split, right[0]), right[1]))

    pending = [iter([(advance(a, 0), advance(b, 0))])]
    while pending:
        places = next(pending[-1], None)
        if places is None:
            pending.pop()
            continue
        (left, i), (right, j) = places
        if skip(left, right):
            continue
        if isinstance(left, Leaf) and isinstance(right, Leaf):
            yield left, right, (i, j)
        else:
            pending.append(divide(*places))
