"""The threshold between two neighbouring values."""

import sys
from fractions import Fraction
from math import floor, inf, log10, nextafter, remainder

from puretree.core.errors import DataError
from puretree.core.instants import INSTANT_KINDS, Instant, from_ticks, ticks

_DIGITS = 15  # the decimal digits that a float always gets right
_TENS = tuple(float(10**power) for power in range(23))  # those that a float holds exactly
_SECOND = 10**6  # microseconds
_ROUND_STEPS = (86_400 * _SECOND, 3_600 * _SECOND, 60 * _SECOND, _SECOND, 1000, 1)


def midpoint(low: float, high: float) -> float:
    """Return the finite number halfway between two others, free of float noise.

    Law: ``low <= midpoint(low, high) < high``.

    >>> (39.1 + 39.2) / 2, midpoint(39.1, 39.2)
    (39.150000000000006, 39.15)
    >>> midpoint(2**60, 2**60 + 2)
    1152921504606846977
    """
    scale = high if high > -low else -low
    if scale == inf:
        return _beside_infinity(low, high)
    if scale < 1e14:
        half = (low + high) / 2
        tidy = half if (2 * half).is_integer() else _round(half, _DIGITS - 1 - floor(log10(scale)))
        if low < tidy < high:
            return tidy
    else:
        exact = (_as_typed(low) + _as_typed(high)) / 2
        # Among large integers, a float would be coarser than the values themselves.
        whole = 2**52 <= abs(exact) < 2**64 or (int in (type(low), type(high)) and scale >= 2**64)
        half = floor(exact) if whole else float(exact)
    return half if low <= half < high else low


def midway(low: Instant, high: Instant) -> Instant:
    """Return the instant halfway between two others, rounded down to a step that they both have.

    >>> from datetime import date, time
    >>> print(midway(date(2024, 2, 27), date(2024, 3, 1)), midway(time(9), time(9, 15)))
    2024-02-28 09:07:00
    """
    kind, first, last = INSTANT_KINDS[type(low)], ticks(low), ticks(high)
    step = 1 if kind == "date" else next(s for s in _ROUND_STEPS if first % s == last % s == 0)
    return from_ticks((first + last) // 2 // step * step, kind)


def _round(number: float, places: int) -> float:
    """Return ``round(number, places)``, by a quicker way where that is sure to be the same."""
    if places < len(_TENS):
        scaled = number * _TENS[places]  # which is out by at most a sixteenth
        if -0.43 < (excess := remainder(scaled, 1.0)) < 0.43:
            return (scaled - excess) / _TENS[places]
    return round(number, places)


def _as_typed(number: float) -> Fraction:
    return Fraction(str(number) if isinstance(number, float) else number)


def _beside_infinity(low: float, high: float) -> float:
    if low != -inf:
        return low
    if high == inf:
        return 0
    if high == -sys.float_info.max:
        raise DataError(f"no finite threshold lies between {low} and {high}.")
    return high - 1 if high - 1 < high else nextafter(high, -inf)
