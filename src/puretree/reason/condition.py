"""What a region allows one feature to be."""

from collections.abc import Collection, Sequence
from datetime import date, datetime, time
from math import inf
from typing import Any, TypeAlias, final

from attrs import evolve, field, frozen

from puretree.core import words
from puretree.core.errors import KindError
from puretree.core.instants import Instant, like
from puretree.core.pickling import Rebuilt
from puretree.core.questions import Threshold
from puretree.core.values import KINDS, Feature, Kind, Value, as_cell
from puretree.reason.neighbours import before

Span: TypeAlias = tuple[Threshold, Threshold]
"""The cells with ``low < x <= high``. An infinite end is no limit, for dates too."""


@final
@frozen(repr=False, getstate_setstate=False)
class Condition(Rebuilt):
    """Cells with ``low < x <= high`` that are among the `levels`, if any, and not `excluded`.

    `includes_low` and `includes_high` say whether a bound is itself allowed. `missing` says whether
    the cell may be missing; with an empty set of `levels`, it must be. The defaults allow every
    cell, the infinities included.

    >>> 45 in Condition(low=30, high=45), None in Condition(low=30, high=45, missing=False)
    (True, False)
    """

    low: Threshold = -inf
    high: Threshold = inf
    levels: frozenset[Value] | None = None
    excluded: frozenset[Value] = frozenset()
    missing: bool = True
    includes_low: bool = field(default=False, kw_only=True)
    includes_high: bool = field(default=True, kw_only=True)

    @property
    def only_missing(self) -> bool:
        """Whether no value is allowed."""
        return self.levels is not None and not self.levels

    @property
    def bounds(self) -> list[Threshold]:
        """Those of `low` and `high` that set a limit."""
        return [bound for bound in (self.low, self.high) if bound not in (-inf, inf)]

    def __contains__(self, value: Any) -> bool:
        cell = as_cell(value)
        if cell is None:
            return self.missing
        if cell in self.excluded or (self.levels is not None and cell not in self.levels):
            return False
        low, high = self.low, self.high
        return (low == -inf or _order(cell, low) in (1, 0 if self.includes_low else 1)) and (
            high == inf or _order(cell, high) in (-1, 0 if self.includes_high else -1)
        )

    def __and__(self, other: "Condition") -> "Condition":
        """Return the condition that allows what both do."""
        pair = self, other
        if len({KINDS[type(as_cell(bound))] for each in pair for bound in each.bounds}) > 1:
            given = words.listing(words.spell(bound) for each in pair for bound in each.bounds)
            raise KindError(f"the bounds on a feature must be of one kind, but they are {given}.")
        lower = (each for each in pair if each.low != -inf)
        upper = (each for each in pair if each.high != inf)
        floor = max(lower, key=lambda each: (each.low, not each.includes_low), default=ANY)
        ceiling = min(upper, key=lambda each: (each.high, each.includes_high), default=ANY)
        both = Condition(
            floor.low,
            ceiling.high,
            excluded=self.excluded | other.excluded,
            missing=self.missing and other.missing,
            includes_low=floor.includes_low,
            includes_high=ceiling.includes_high,
        )
        if not (listed := [each.levels for each in pair if each.levels is not None]):
            return both
        kept = frozenset(level for level in frozenset.intersection(*listed) if level in both)
        return Condition(levels=kept, missing=both.missing)

    def __repr__(self) -> str:
        loose = ", includes_low=True" if self.includes_low else ""
        strict = "" if self.includes_high else ", includes_high=False"
        return (
            f"Condition(low={self.low!r}, high={self.high!r}, levels={self.levels!r}, "
            f"excluded={self.excluded!r}, missing={self.missing!r}{loose}{strict})"
        )


ANY = Condition()


def _order(cell: Any, bound: Threshold) -> int | None:
    """Return -1, 0 or 1 for a cell below, on or above a bound; None if it is of another kind."""
    if isinstance(bound, Instant):
        cell = like(bound, cell) if isinstance(cell, Instant) else None
    elif not isinstance(cell, int | float):
        cell = None
    return None if cell is None else int(cell > bound) - int(cell < bound)


def span(condition: Condition, kind: Kind) -> Span | None:
    """Return a condition's bounds as a tree on that kind of column would ask them.

    It is None if they end before the very first date or time.

    >>> span(Condition(low=date(2024, 3, 1), includes_low=True), "date")
    (datetime.date(2024, 2, 29), inf)
    """
    low, high = condition.low, condition.high
    if condition.includes_low and low != -inf:
        low = before(low)
    if not condition.includes_high and high != inf and (high := before(high)) is None:
        return None
    return -inf if low is None else _in_kind(low, kind), _in_kind(high, kind)


def _in_kind(bound: Threshold, kind: Kind) -> Threshold:
    if kind == "timestamp" and type(bound) is date:
        return datetime.combine(bound, time.max)
    return bound.date() if kind == "date" and isinstance(bound, datetime) else bound


def phrase(
    feature: Feature,
    condition: Condition,
    known: Collection[Value] = (),
    scale: Sequence[Value] = (),
    unit: str = "",
) -> str:
    """Return a condition in words. "All but these" names the other `known` levels if fewer.

    >>> phrase("age", Condition(low=30, high=45))
    '30 < age <= 45 or missing'
    """
    low, high = condition.low, condition.high
    if condition.excluded and condition.bounds:
        bounded = phrase(feature, evolve(condition, excluded=frozenset(), missing=False), unit=unit)
        return f"{bounded} but {phrase(feature, evolve(condition, low=-inf, high=inf))}"
    return words.condition(
        feature,
        low=None if low == -inf else (">=" if condition.includes_low else ">", low),
        high=None if high == inf else ("<=" if condition.includes_high else "<", high),
        levels=condition.levels,
        excluded=condition.excluded,
        missing=condition.missing,
        known=known,
        scale=scale,
        unit=unit,
    )
