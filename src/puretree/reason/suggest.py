"""Choosing a value that meets a condition and that a person would write."""

from collections.abc import Iterator
from datetime import date, datetime, time
from decimal import Decimal
from fractions import Fraction
from itertools import chain, count
from math import floor, inf, nextafter
from typing import Any

from puretree.core.instants import INSTANT_KINDS, Instant, from_ticks, ticks
from puretree.core.values import Cell, Kind, Value
from puretree.reason.condition import Condition
from puretree.reason.domain import LEVELLED, Domain
from puretree.reason.neighbours import EXACT, after

_DIGITS = 6  # significant digits in a tidy number, unless its interval is narrower
_FLOAT_DIGITS = 18  # more than a float can tell apart
_TIDY_STEPS = (60_000_000, 1_000_000, 1000)  # a minute, a second and a millisecond, in ticks
_ANY: dict[Kind, Cell] = {
    "number": 0,
    "date": date(2000, 1, 1),
    "time": time(12),
    "timestamp": datetime(2000, 1, 1),
}


def suggest(condition: Condition, domain: Domain, near: Cell = None) -> Cell:
    """Return a cell that meets `condition`: if possible a usual one, and one close to `near`."""
    if condition.only_missing:
        return None
    if domain.kind in LEVELLED:
        return _level(condition, domain, near)
    if not condition.bounds:
        if not domain.thresholds:
            return _ANY[domain.kind]
        first = domain.thresholds[0]
        return first if isinstance(first, Instant) else floor(first)
    upwards = condition.high == inf or (
        near is not None and near not in Condition(low=condition.low)
    )
    if domain.kind != "number":
        return tidy_instant(condition, upwards)
    cell = near if isinstance(near, int | float) else None
    edge = condition.low if upwards else condition.high
    return tidy_number(condition, upwards, _places(edge, cell, domain))


def _level(condition: Condition, domain: Domain, near: Cell) -> Value:
    if allowed := [rank for rank, level in enumerate(domain.scale) if level in condition]:
        start = domain.scale.index(near) if near in domain.scale else 0
        return domain.scale[min(allowed, key=lambda rank: abs(rank - start))]
    if condition.levels:
        return min(condition.levels)
    if domain.kind == "boolean":
        return False
    numbered = domain.levels and not isinstance(domain.levels[0], str)
    levels: Iterator[Value] = chain(domain.levels, count() if numbered else made_up_levels())
    return next(level for level in levels if level not in condition.excluded)


def made_up_levels() -> Iterator[str]:
    """Yield names for a level that nobody has named."""
    return chain(["other"], (f"other {n}" for n in count(2)))


def tidy_instant(condition: Condition, upwards: bool) -> Instant:
    """Return the day, or if possible the whole minute, just inside one end of an interval."""
    edge: Any = condition.low if upwards else condition.high
    kind = INSTANT_KINDS[type(edge)]
    for step in () if kind == "date" else _TIDY_STEPS:
        tidy = from_ticks((ticks(edge) // step + upwards) * step, kind)
        if tidy in condition:
            return tidy
    return after(edge) if upwards else edge  # type: ignore[no-any-return]


def tidy_number(condition: Condition, upwards: bool, places: int) -> float:
    """Return the number just inside one end of an interval, with `places` decimals if possible."""
    high: float = condition.high
    edge: float = condition.low if upwards else high
    if isinstance(edge, float) and abs(edge) >= EXACT:
        if not upwards:
            return high
        if (above := nextafter(edge, inf)) <= high and above != inf:
            return above
        return int(edge) + 1
    exact = Fraction(str(edge)) if isinstance(edge, float) else Fraction(edge)
    for digits in range(places, _decimals(edge) + _FLOAT_DIGITS):
        tidy = Fraction(floor(exact * 10**digits) + upwards, 10**digits)
        number = int(tidy) if tidy.denominator == 1 or abs(tidy) >= EXACT else float(tidy)
        if number in condition:
            return number
    return high


def fewest_places(domain: Domain) -> int:
    """Return the decimal places up to the first digit in a column of shares, such as 0.07."""
    largest = max(map(abs, [*domain.thresholds[:1], *domain.thresholds[-1:]]), default=0)
    return max(0, -_decimal(largest).adjusted()) if domain.declared and not domain.whole else 0


def _places(edge: float, cell: float | None, domain: Domain) -> int:
    """Return the decimal places that the data seems to have."""
    places = _decimals(edge)
    if domain.whole or (type(cell) is int and not domain.declared and places <= 1):
        return 0
    if places and _decimal(edge).as_tuple().digits[-1] == 5:
        places -= 1  # a threshold is a midpoint, so this place is one more than the data has
    places = max(places, _decimals(cell or 0), int(domain.declared))
    return max(0, min(places, _DIGITS - 1 - _decimal(edge).adjusted()))


def _decimal(number: float) -> Decimal:
    return Decimal(repr(number) if isinstance(number, float) else number)


def _decimals(number: float) -> int:
    if isinstance(number, int) or number.is_integer() or abs(number) == inf:
        return 0
    return -int(_decimal(number).as_tuple().exponent)
