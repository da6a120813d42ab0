"""Where two trees disagree."""

from collections.abc import Iterator, Mapping
from typing import TypeAlias, final

from attrs import field, frozen

from puretree.core.frozen_map import FrozenMap
from puretree.core.tree import Split, Tree
from puretree.core.values import Cell, Feature, Label
from puretree.core.walk import fold
from puretree.core.words import spell
from puretree.reason.condition import ANY
from puretree.reason.cursor import RegionCursor
from puretree.reason.domain import Domains, Schemas, domains
from puretree.reason.region import Region, describe
from puretree.reason.suggest import suggest


@final
@frozen
class Difference:
    """A region where the first tree predicts `a` and the second predicts `b`.

    Its rows are those that reach two `leaves`, given as positions in each tree's `leaves(tree)`.
    """

    region: Region
    a: Label
    b: Label
    leaves: tuple[int, int]
    _domains: Domains = field(eq=False, repr=False)

    @property
    def example(self) -> Mapping[Feature, Cell]:
        """A row in the region, with a cell for every feature that either tree asks about."""
        conditions = self.region.conditions
        return FrozenMap(
            {
                feature: suggest(conditions.get(feature, ANY), domain)
                for feature, domain in self._domains.items()
            }
        )

    @property
    def unusual(self) -> tuple[Feature, ...]:
        """The features that must be missing here or, by the schema, unlike any training value."""
        conditions = self.region.conditions.items()
        return tuple(name for name, c in conditions if not self._domains[name].usual(c))

    def __str__(self) -> str:
        return f"{spell(self.a)} -> {spell(self.b)} for {describe(self.region, self._domains)}"


def diff(a: Tree, b: Tree, *, schema: Schemas = None) -> Iterator[Difference]:
    """Yield, lazily, the regions where two trees predict differently: one for each pair of leaves.

    `schema`, or a pair of them, gives the examples real levels and whole numbers.

    Law: a row is in exactly one region if the trees disagree on it, and otherwise in none.
    Cost: O(nodes of a * nodes of b) at worst, and O(nodes) if they ask the same questions.

    >>> from puretree import AtMost, Leaf
    >>> old, new = (Split(AtMost("age", t), Leaf("child"), Leaf("adult")) for t in (17, 20))
    >>> [change] = diff(old, new)
    >>> print(change, change.example)
    adult -> child for 17 < age <= 20 {'age': 20}
    """
    return _differences(a, b, domains([a, b], schema))


def equivalent(a: Tree, b: Tree) -> bool:
    """Return whether two trees predict the same for every row, whatever their shapes and counts.

    Cost: that of `diff`, up to the first difference.

    >>> from puretree import AtMost, Leaf
    >>> equivalent(Split(AtMost("age", 17), Leaf("yes"), Leaf("yes")), Leaf("yes"))
    True
    """
    return next(diff(a, b), None) is None


_Place: TypeAlias = tuple[Tree, int]  # a subtree, and the position of its first leaf


def _differences(a: Tree, b: Tree, known: Domains) -> Iterator[Difference]:
    """Walk down both trees at once, splitting the rows only where neither path has decided."""
    cursor = RegionCursor()
    on_yes_side = _leaves_on_yes_side(a) | _leaves_on_yes_side(b)

    def advance(node: Tree, first: int) -> _Place:
        while isinstance(node, Split) and (yes := cursor.settled(node.question)) is not None:
            node, first = (node.yes, first) if yes else (node.no, first + on_yes_side[id(node)])
        return node, first

    def divide(split: Split, left: _Place, right: _Place) -> Iterator[tuple[_Place, _Place]]:
        for _ in cursor.ways(split):
            yield advance(*left), advance(*right)

    pending = [iter([(advance(a, 0), advance(b, 0))])]
    while pending:
        places = next(pending[-1], None)
        if places is None:
            pending.pop()
            continue
        (left, i), (right, j) = places
        if left is right:
            continue
        if isinstance(left, Split):
            pending.append(divide(left, *places))
        elif isinstance(right, Split):
            pending.append(divide(right, *places))
        elif left.label != right.label:
            yield Difference(cursor.region(), left.label, right.label, (i, j), known)


def _leaves_on_yes_side(tree: Tree) -> dict[int, int]:
    found = {}

    def count(split: Split, yes: int, no: int) -> int:
        found[id(split)] = yes
        return yes + no

    fold(tree, lambda _: 1, count)
    return found
