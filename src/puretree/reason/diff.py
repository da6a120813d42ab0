"""Where two trees disagree."""

from collections.abc import Iterator, Mapping
from operator import attrgetter, is_
from typing import final

from attrs import field, frozen

from puretree.core.frozen_map import FrozenMap
from puretree.core.pickling import Rebuilt
from puretree.core.tree import Leaf, Tree
from puretree.core.values import Cell, Feature, Label
from puretree.core.walk import kinds
from puretree.core.words import percent, spell, spell_measure
from puretree.reason.aim import share
from puretree.reason.condition import ANY
from puretree.reason.cursor import RegionCursor
from puretree.reason.domain import Domains, Schemas, as_schemas, domains, label_unit
from puretree.reason.gaps import Ruler
from puretree.reason.overlay import overlay
from puretree.reason.region import Region, spell_region
from puretree.reason.suggest import suggest


@final
@frozen(getstate_setstate=False)
class Difference(Rebuilt):
    """A region where the first tree predicts `a` and the second predicts `b`.

    Its rows are those that reach two `leaves`, given as positions in each tree's `leaves(tree)`.
    `gap` is how far apart two numbers are, or the two `probabilities` of the `label` that moves
    most. It is None if only labels were compared.
    """

    region: Region
    a: Label
    b: Label
    leaves: tuple[int, int]
    _domains: Domains = field(eq=False, repr=False)
    gap: float | None = None
    label: Label | None = None
    probabilities: tuple[float, float] | None = None
    _unit: str = field(default="", eq=False, repr=False)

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
        return f"{self._change()} for {spell_region(self.region, self._domains)}"

    def _change(self) -> str:
        labels = f"{spell(self.a)} -> {spell(self.b)}"
        if self.gap is None:
            return labels
        if self.probabilities is None:
            a, b = (spell_measure(float(each), self.gap, self._unit) for each in (self.a, self.b))
            sign = "+" if float(self.a) < float(self.b) else "-"
            return f"{a} -> {b} ({sign}{spell_measure(self.gap, unit=self._unit)})"
        a, b = map(percent, self.probabilities)
        if a == b:
            a, b = (spell_measure(100 * p, 100 * self.gap) + "%" for p in self.probabilities)
        return f"P({spell(self.label)}) {a} -> {b}" + (f" ({labels})" if self.a != self.b else "")


def diff(
    a: Tree, b: Tree, *, tolerance: float | None = None, schema: Schemas = None
) -> Iterator[Difference]:
    """Yield the regions where two trees predict differently: one for each pair of leaves.

    Labels are compared lazily. Numbers, and given a `tolerance` probabilities, differ where they
    are further apart than that, and the largest gap comes first. `schema`, or a pair of them,
    gives the examples real levels and whole numbers.

    Law: a row is in exactly one region if the trees disagree on it, and otherwise in none.
    Cost: O(nodes of a * nodes of b) at worst, and O(nodes) if they ask the same questions.

    >>> from puretree import AtMost, Split
    >>> old, new = (Split(AtMost("age", t), Leaf("child"), Leaf("adult")) for t in (17, 20))
    >>> [change] = diff(old, new)
    >>> print(change, change.example)
    adult -> child for 17 < age <= 20 {'age': 20}
    """
    schemas = as_schemas(schema)
    ruler = Ruler(a, b, tolerance, label_unit(schemas))
    found = differences(a, b, ruler, domains([a, b], schemas))
    if ruler.measure == "labels":
        return found
    return iter(sorted(found, key=attrgetter("gap"), reverse=True))


def equivalent(a: Tree, b: Tree) -> bool:
    """Return whether two trees predict the same for every row, whatever their shapes and counts.

    Cost: that of `diff`, up to the first difference.

    >>> from puretree import AtMost, Split
    >>> equivalent(Split(AtMost("age", 17), Leaf("yes"), Leaf("yes")), Leaf("yes"))
    True
    """
    kinds(a, b)  # refuses a feature that is asked about in two ways
    return all(x.label == y.label for x, y, _ in overlay(a, b, RegionCursor(), skip=is_))


def differences(a: Tree, b: Tree, ruler: Ruler, known: Domains) -> Iterator[Difference]:
    """Yield, lazily and in the order of the leaves, each pair that the ruler tells apart."""
    cursor = RegionCursor()
    for left, right, positions in overlay(a, b, cursor, skip=is_):
        size, label = ruler.gap(left, right)
        if size > ruler.tolerance:
            gap = None if ruler.measure == "labels" else size
            facts = left.label, right.label, positions, known, gap, label
            yield Difference(cursor.region(), *facts, _shares(left, right, label), ruler.unit)


def widest(a: Tree, b: Tree, ruler: Ruler, known: Domains) -> Difference | None:
    """Return the first of the differences with the largest gap, if there are any."""
    return max(differences(a, b, ruler, known), key=attrgetter("gap"), default=None)


def _shares(a: Leaf, b: Leaf, label: Label | None) -> tuple[float, float] | None:
    return None if label is None else (share(a, [label]), share(b, [label]))
