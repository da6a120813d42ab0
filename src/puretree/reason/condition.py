"""What a region allows one feature to be."""

from collections.abc import Collection
from math import inf
from typing import Any, final

from attrs import frozen

from puretree.core.values import Feature, Value, as_cell
from puretree.core.words import spell, spell_levels, spell_name


@final
@frozen
class Condition:
    """Numbers with ``low < x <= high``, or only these `levels`, or all levels but the `excluded`.

    `missing` says whether the cell may be missing; with an empty set of `levels`, it must be. The
    defaults allow every cell, the infinities included.

    >>> 45 in Condition(low=30, high=45), None in Condition(low=30, high=45, missing=False)
    (True, False)
    """

    low: float = -inf
    high: float = inf
    levels: frozenset[Value] | None = None
    excluded: frozenset[Value] = frozenset()
    missing: bool = True

    @property
    def only_missing(self) -> bool:
        """Whether no value is allowed."""
        return self.levels is not None and not self.levels

    @property
    def bounded(self) -> bool:
        """Whether there is a limit on numbers."""
        return self.low != -inf or self.high != inf

    def starts_above(self, number: float) -> bool:
        """Return whether `number` is too low."""
        return self.low != -inf and number <= self.low

    def __contains__(self, value: Any) -> bool:
        cell = as_cell(value)
        if cell is None:
            return self.missing
        if self.levels is not None:
            return cell in self.levels
        if not self.bounded:
            return cell not in self.excluded
        return isinstance(cell, int | float) and not self.starts_above(cell) and cell <= self.high


ANY = Condition()


def phrase(feature: Feature, condition: Condition, known: Collection[Value] = ()) -> str:
    """Return a condition in words. "All but these" names the other `known` levels if fewer.

    >>> phrase("age", Condition(low=30, high=45))
    '30 < age <= 45 or missing'
    """
    name = spell_name(feature)
    if condition.only_missing:
        return f"{name} is missing"
    if condition.levels:
        words = f"{name} {_among(condition.levels)}"
    elif 0 < len(known) - len(condition.excluded) < len(condition.excluded):
        words = f"{name} {_among(set(known) - condition.excluded)} or unseen"
    elif condition.excluded:
        words = f"{name} {_among(condition.excluded, '!=', 'not in')}"
    elif condition.low != -inf and condition.high != inf:
        words = f"{condition.low} < {name} <= {condition.high}"
    elif condition.low != -inf:
        words = f"{name} > {condition.low}"
    elif condition.high != inf:
        words = f"{name} <= {condition.high}"
    else:
        words = f"{name} is not missing"
    return f"{words} or missing" if condition.missing else words


def _among(levels: Collection[Value], one: str = "=", many: str = "in") -> str:
    return f"{one} {spell(*levels)}" if len(levels) == 1 else f"{many} {spell_levels(levels)}"
