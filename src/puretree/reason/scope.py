"""A region as a finite set of rows, which stand for all its others before one tree.

Two cells that lie between the same thresholds get the same answer to every question, and so do two
levels that no question names. One of each will do, and what holds for those holds for every row.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from math import inf
from typing import Any, TypeAlias

from attrs import evolve, frozen

from puretree.core.errors import DataError, KindError, note
from puretree.core.frozen_map import FrozenMap
from puretree.core.hints import brief
from puretree.core.tree import Tree
from puretree.core.values import KINDS, Cell, Feature, Kind
from puretree.core.walk import kinds
from puretree.data.model import FORMS
from puretree.data.schema import Schema, described
from puretree.reason.allowed import Allowed
from puretree.reason.condition import ANY, Condition, span
from puretree.reason.cursor import RegionCursor
from puretree.reason.domain import LEVELLED, Domain, Domains, domains
from puretree.reason.neighbours import after, before
from puretree.reason.region import Region, spell_region
from puretree.reason.slips import check_features, slips
from puretree.reason.suggest import (
    fewest_places,
    made_up_levels,
    suggest,
    tidy_instant,
    tidy_number,
)

Witness: TypeAlias = Mapping[Feature, Cell]
"""A row that stands for all those that no question tells from it."""


@frozen
class Scope:
    """Every row that is made of these `cells`. Values are in order, and None comes last."""

    cells: Mapping[Feature, Sequence[Any]]
    domains: Domains

    @property
    def empty(self) -> bool:
        return not all(self.cells.values())

    def values(self, feature: Feature) -> list[Any]:
        """Return a feature's cells, but for the missing one."""
        return [cell for cell in self.cells[feature] if cell is not None]

    def usual(self) -> "Scope":
        """Return the rows with no missing cell and no unseen level that they could do without."""
        cells = {
            name: [v for v in self.values(name) if not self.domains[name].unseen(v)] or held
            for name, held in self.cells.items()
        }
        return Scope(cells, self.domains)

    def cursor(self) -> RegionCursor:
        """Return a cursor that starts with just these rows."""
        return RegionCursor({name: self._allowed(name) for name in self.cells})

    def _allowed(self, feature: Feature) -> Allowed:
        values, missing = self.values(feature), None in self.cells[feature]
        if values and self.domains[feature].thresholds:
            return Allowed(missing, points=values)
        return Allowed(missing, only=True, listed=set(values))

    def row(self, cursor: RegionCursor) -> Witness:
        """Return one of the rows that are left where the cursor is."""
        return FrozenMap(
            (name, next(cell for cell in cells if cell in cursor.condition(name)))
            for name, cells in self.cells.items()
        )


def scope(
    tree: Tree, where: Region | None, schema: Schema | None, also: Sequence[Feature] = ()
) -> Scope:
    """Return the rows of `where`, with a cell for its features and for those listed in `also`.

    With a `schema`, a column of whole numbers holds nothing else.
    """
    if not isinstance(where, Region | None):
        raise KindError(
            f"where must be a Region, such as feature('age') < 18, not {type(where).__name__}."
        )
    region = Region({}) if where is None else where
    conditions = dict.fromkeys(also, ANY) | dict(region.conditions)
    asked = kinds(tree)
    typed = [name for name in conditions if name in region.conditions or name not in asked]
    check_features(dict.fromkeys(typed), asked, schema)
    guessed = {name: next(map(_kind, _named(c)), None) for name, c in conditions.items()}
    known = domains([tree], schema, guessed)
    for name, condition in region.conditions.items():
        _check(name, condition, known[name])
    in_schema = [column.name for column in described(schema) if column.name in conditions]
    names = dict.fromkeys([*in_schema, *conditions])
    rows = Scope({name: _cells(conditions[name], known[name]) for name in names}, known)
    if rows.empty:
        note(f"no row is in the region: {spell_region(region, known)}.")
    return rows


def _kind(value: object) -> Kind:
    return KINDS[type(value)]


def _named(condition: Condition) -> list[Any]:
    return [*condition.bounds, *(condition.levels or ()), *condition.excluded]


def _holds(domain: Domain) -> str:
    return FORMS[_kind(domain.levels[0]) if domain.levels else domain.kind]


def _check(feature: Feature, condition: Condition, domain: Domain) -> None:
    """Refuse a value of another kind than the column's, and a slip for one of its levels."""
    for value in _named(condition):
        if FORMS[_kind(value)] != _holds(domain):
            raise KindError(
                f"column {feature!r} holds {_holds(domain)}, but the region has {brief(value)}."
            )
    others = {value for value in _named(condition) if isinstance(value, str)} - set(domain.levels)
    for level, meant in slips(sorted(others), domain.levels):
        # Only a schema lists every level, so without one AA may be as real as the tree's AAA.
        if domain.declared or level.casefold() == meant.casefold():
            raise DataError(
                f"column {feature!r} has no known level {level!r}.", f"Did you mean {meant!r}?"
            )


def _cells(condition: Condition, domain: Domain) -> list[Any]:
    return [*_values(condition, domain), *[None] * condition.missing]


def _values(condition: Condition, domain: Domain) -> Iterator[Any]:
    """Yield, in order, an allowed value for each way of answering the tree's questions."""
    if condition.levels is not None:
        rank = {level: at for at, level in enumerate(domain.scale if domain.levels else ())}
        allowed: list[Any] = [v for v in condition.levels if v in condition and _fits(v, domain)]
        yield from sorted(allowed, key=lambda level: (rank.get(level, inf), level))
    elif domain.kind == "boolean":
        yield from (value for value in (False, True) if value in condition)
    elif domain.kind in LEVELLED:
        yield from (level for level in domain.levels if level in condition)
        yield from _unnamed_level(condition, domain)
    else:
        for gap in pairwise([-inf, *domain.thresholds, inf]):
            yield from _value_between(*gap, condition, domain)


def _fits(value: Any, domain: Domain) -> bool:
    if domain.kind == "boolean":
        return value in (False, True)
    return not domain.whole or value % 1 == 0


def _unnamed_level(condition: Condition, domain: Domain) -> list[Any]:
    named = condition.excluded.union(domain.levels)
    if _holds(domain) == "text":
        return [next(level for level in made_up_levels() if level not in named)]
    numbers = Domain("number", (), (), whole=False, declared=False)
    return _value_between(-inf, inf, evolve(condition, excluded=named), numbers)


def _value_between(low: Any, high: Any, condition: Condition, domain: Domain) -> list[Any]:
    """Return a list of one allowed value with ``low < value <= high``, or else an empty one."""
    if (own := span(condition, domain.kind)) is None:
        return []
    pending = [Condition(low, high) & Condition(*own)]
    for gap in pending:
        if (value := _tidiest(gap, domain)) is None:
            continue
        if value not in condition.excluded:
            return [value]
        pending += Condition(value, gap.high), Condition(gap.low, before(value))
    return []


def _tidiest(gap: Condition, domain: Domain) -> Cell:
    """Return a value with ``low < value <= high``, or None if the column can hold none."""
    if not gap.bounds:
        return suggest(gap, domain)
    upwards = gap.low != -inf
    if upwards and ((least := after(gap.low)) is None or least not in gap):
        return None
    if domain.kind != "number":
        return tidy_instant(gap, upwards)
    return tidy_number(gap, upwards, fewest_places(domain)) if domain.usual(gap) else None
