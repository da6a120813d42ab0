"""A set of rows, given by one condition for each of some features."""

from collections.abc import Callable, Mapping
from typing import Any, NoReturn, TypeAlias, final

from attrs import evolve, frozen

from puretree.core.errors import KindError
from puretree.core.frozen_map import FrozenMap
from puretree.core.predict import Row, cells_of
from puretree.core.values import Feature
from puretree.reason.condition import ANY, Condition, phrase
from puretree.reason.domain import Domains
from puretree.reason.rows import cell_of

Conditions: TypeAlias = Mapping[Feature, Condition]


@final
@frozen(eq=False, repr=False, getstate_setstate=False, init=False)
class Region:
    """The rows that meet every one of its `conditions`. A feature without one may hold anything.

    >>> adults = Region({"age": Condition(low=17, missing=False)})
    >>> print(adults)
    age > 17
    >>> {"age": 30} in adults, {"age": None} in adults
    (True, False)
    """

    # A function stands in for conditions that are costly to list, until they are first read.
    _source: Conditions | Callable[[], Conditions]

    def __init__(self, conditions: Conditions | Callable[[], Conditions]) -> None:
        source = conditions if callable(conditions) else FrozenMap(conditions)
        object.__setattr__(self, "_source", source)

    @property
    def conditions(self) -> Conditions:
        """The condition on each feature, in the order in which the tree first asks about them."""
        source = self._source
        if callable(source):
            source = FrozenMap(source())
            object.__setattr__(self, "_source", source)
        return source

    def __contains__(self, row: Row) -> bool:
        cells = cells_of(row)
        return all(cell_of(cells, name) in allowed for name, allowed in self.conditions.items())

    def __and__(self, other: "Region") -> "Region":
        """Return the rows that are in both regions."""
        if not isinstance(other, Region):
            return NotImplemented
        mine, theirs = self.conditions, other.conditions
        return Region({n: mine.get(n, ANY) & theirs.get(n, ANY) for n in {**mine, **theirs}})

    def __or__(self, other: "Region") -> NoReturn:
        raise KindError(
            "a region can't be joined with |, since all of its conditions hold at once.",
            "Make one claim for each part, or use .isin(levels) or .or_missing().",
        )

    def __invert__(self) -> NoReturn:
        raise KindError(
            "a region can't be turned round with ~, since that would leave missing cells in doubt.",
            "Write the opposite comparison, or use .not_in(levels).",
        )

    def or_missing(self) -> "Region":
        """Return the region with each of its features allowed to be missing too."""
        return Region({name: evolve(c, missing=True) for name, c in self.conditions.items()})

    def __bool__(self) -> bool:
        # Python would drop half of ``18 <= age < 65``, and a proof would be of something else.
        raise KindError(
            "a region is neither true nor false.",
            "Join conditions with &, each in brackets: (age >= 18) & (age < 65).",
        )

    def __eq__(self, other: object) -> bool:
        return self.conditions == other.conditions if isinstance(other, Region) else NotImplemented

    def __hash__(self) -> int:
        return hash(self.conditions)

    def __reduce__(self) -> tuple[Any, ...]:
        return Region, (self.conditions,)

    def __repr__(self) -> str:
        return f"Region({self.conditions!r})"

    def __str__(self) -> str:
        return spell_region(self, {})


def spell_region(region: Region, domains: Domains) -> str:
    """Return a region in words, naming real levels where `domains` has them and that is shorter."""
    phrases = []
    for feature, condition in region.conditions.items():
        domain = domains.get(feature)
        if condition.only_missing and not condition.missing:
            return "no row"
        if domain and domain.declared:
            words = phrase(feature, condition, domain.levels, domain.scale, domain.unit)
        else:
            words = phrase(feature, condition)
        either = words.endswith((" or missing", " or unseen")) and len(region.conditions) > 1
        phrases.append(f"({words})" if either else words)
    return " and ".join(phrases) or "any row"
