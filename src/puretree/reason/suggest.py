"""Choosing a value that meets a condition and that a person would write."""

from collections.abc import Iterator
from decimal import Decimal
from fractions import Fraction
from itertools import chain, count
from math import floor, inf, nextafter

from puretree.core.values import Cell, Value
from puretree.reason.condition import Condition
from puretree.reason.domain import Domain

_DIGITS = 6  # significant digits in a tidy number, unless its interval is narrower
_FLOAT_DIGITS = 18  # more than a float can tell apart
_EXACT = 2**53  # from here on, floats lie further apart than whole numbers


def suggest(condition: Condition, domain: Domain, near: Cell = None) -> Cell:
    """Return a cell that meets `condition`: if possible a usual one, and one close to `near`."""
    if condition.only_missing:
        return None
    if condition.levels:
        return min(condition.levels)
    if condition.bounded:
        return _number(condition, domain, near)
    if domain.kind == "number":
        return floor(domain.thresholds[0]) if domain.thresholds else 0
    if domain.kind == "boolean":
        return False
    numbered = domain.levels and not isinstance(domain.levels[0], str)
    made_up = count() if numbered else chain(["other"], (f"other {n}" for n in count(2)))
    levels: Iterator[Value] = chain(domain.levels, made_up)
    return next(level for level in levels if level not in condition.excluded)


def _number(condition: Condition, domain: Domain, near: Cell) -> float:
    """Return the tidy number just inside the end of the interval that faces `near`."""
    low, high = condition.low, condition.high
    cell = near if isinstance(near, int | float) else None
    upwards = high == inf or (cell is not None and condition.starts_above(cell))
    edge = low if upwards else high
    if isinstance(edge, float) and abs(edge) >= _EXACT:
        if not upwards:
            return high
        if (above := nextafter(edge, inf)) <= high and above != inf:
            return above
        return int(edge) + 1
    exact = Fraction(str(edge)) if isinstance(edge, float) else Fraction(edge)
    for places in range(_places(edge, cell, domain), _decimals(edge) + _FLOAT_DIGITS):
        tidy = Fraction(floor(exact * 10**places) + upwards, 10**places)
        number = int(tidy) if tidy.denominator == 1 or abs(tidy) >= _EXACT else float(tidy)
        if number in condition:
            return number
    return high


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
