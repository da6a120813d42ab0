"""The plain Python values that trees and rows are made of."""

import sys
from collections.abc import Iterable
from datetime import date, time
from decimal import Decimal
from fractions import Fraction
from math import inf, nextafter
from numbers import Integral, Real
from os import PathLike
from typing import Any, Literal, TypeAlias

from puretree.core.errors import KindError, PureTreeError
from puretree.core.instants import INSTANT_KINDS, Instant, InstantKind, plain

Value: TypeAlias = str | int | float | bool
Label: TypeAlias = Value
Cell: TypeAlias = Value | Instant | None
Feature: TypeAlias = str | int
StrPath: TypeAlias = str | PathLike[str]
Kind: TypeAlias = Literal["number", "text", "boolean", "ordered"] | InstantKind

_PLAIN: dict[type, Kind] = {int: "number", float: "number", str: "text", bool: "boolean"}
KINDS: dict[type, Kind] = {**_PLAIN, **INSTANT_KINDS}

# Known by name, so that pandas and numpy need not be imported.
_NULL_TYPES = {"NoneType", "NAType", "NaTType", "MaskedConstant"}


def as_cell(value: Any) -> Cell:
    """Return `value` as plain text, a number, a boolean or an instant; None if it is any null.

    >>> as_cell(float("nan")), as_cell(Decimal("2.5"))
    (None, 2.5)
    """
    if type(value) in _PLAIN:
        return value if value == value else None
    if type(value).__name__ in _NULL_TYPES:
        return None
    if isinstance(value, str):
        return str.__str__(value)
    if type(value).__name__ == "Interval":  # a bin of pandas, which a frame holds as a level
        return str(value)
    code = getattr(getattr(value, "dtype", None), "kind", "")
    if code == "b" and value.shape == ():
        return bool(value)
    if code == "M" and value.shape == ():
        return as_cell((value if value.dtype == "M8[D]" else value.astype("M8[us]")).item())
    if isinstance(value, date | time):
        return plain(value)
    if isinstance(value, Integral) and code != "m":
        return int(value)
    if isinstance(value, Decimal) and value.is_snan():
        raise KindError("a signalling NaN is no number. Write a missing cell as None.")
    if isinstance(value, Real | Decimal) and code != "m":
        number = float(value)
        whole = not isinstance(value, float) and code != "f" and number.is_integer()
        return int(value) if whole else as_cell(number)  # type: ignore[arg-type]
    raise KindError(
        f"expected text, a number, a boolean or a date, not the {type(value).__name__} {value!r}."
    )


def as_value(value: Any) -> Value:
    """Return a label or a level as a plain value."""
    if type(value) in _PLAIN and value == value:
        return value  # type: ignore[no-any-return]
    cell = as_cell(value)
    if cell is None:
        raise PureTreeError(f"a label or a level can't be missing, but one is {value!r}.")
    if isinstance(cell, date | time):
        raise KindError(f"a label or a level can't be a date or a time, but one is {cell}.")
    return cell


def as_feature(name: Any) -> Feature:
    """Return a column's name or zero-based position as a plain str or int."""
    if type(name) is str or (type(name) is int and name >= 0):
        return name
    if isinstance(name, str):
        return str.__str__(name)
    if isinstance(name, Integral) and not isinstance(name, bool) and int(name) >= 0:
        return int(name)
    raise KindError(f"a feature is a name or a zero-based position, not {name!r}.")


def as_features(names: Any) -> list[Feature]:
    """Return an option that names one column, or lists several."""
    several = isinstance(names, Iterable) and not isinstance(names, str)
    return list(map(as_feature, names if several else [names]))


def as_fraction(number: Any, name: str) -> Fraction:
    """Return a finite, non-negative option as the exact number that was typed: 0.1 is a tenth."""
    if isinstance(number, bool) or not isinstance(number, Real | Decimal):
        raise KindError(f"{name} must be a number, not {number!r}.")
    if (isinstance(number, Decimal) and number.is_nan()) or not 0 <= float(number) < float("inf"):
        raise PureTreeError(f"{name} must be a finite number, 0 or more, not {number}.")
    return Fraction(str(number))


def whole_if_can(number: Any) -> Any:
    """Return an exact number as an int if it is whole, which is quicker to add and to read."""
    return number.numerator if type(number) is Fraction and number.denominator == 1 else number


def float_at_most(number: float) -> float:
    """Return the greatest float that is at most a finite number, such as a large integer."""
    nearest = float(max(-sys.float_info.max, min(number, sys.float_info.max)))
    return nearest if nearest <= number else nextafter(nearest, -inf)


def in_order(values: Iterable[Value]) -> list[Value]:
    """Sort labels or levels, which must not mix text with numbers."""
    listed: list[Any] = list(values)
    try:
        return sorted(listed)
    except TypeError:
        one_of_each = {type(value): value for value in listed}.values()
        raise KindError(
            f"labels and levels must be of one type, but these mix {list(one_of_each)}."
        ) from None
