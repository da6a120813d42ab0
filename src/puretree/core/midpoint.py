"""The threshold between two neighbouring values."""

import sys
from fractions import Fraction
from math import floor, inf, log10, nextafter

from puretree.core.errors import DataError

_DIGITS = 15  # the decimal digits that a float always gets right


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
        tidy = round(half, _DIGITS - 1 - floor(log10(scale))) if half % 0.5 else half
        if low < tidy < high:
            return tidy
    else:
        exact = (_as_typed(low) + _as_typed(high)) / 2
        # Among large integers, a float would be coarser than the values themselves.
        whole = 2**52 <= abs(exact) < 2**64 or (int in (type(low), type(high)) and scale >= 2**64)
        half = floor(exact) if whole else float(exact)
    return half if low <= half < high else low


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
