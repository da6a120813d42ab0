"""One column of cells, in one of two read-only layouts."""

from collections.abc import Sequence
from datetime import date
from typing import Any, TypeAlias, final

import numpy as np
from attrs import field, frozen
from numpy.typing import NDArray

from puretree.core.errors import DataError, KindError
from puretree.core.instants import Instant, from_ticks, ticks
from puretree.core.values import KINDS, Cell, Feature, Kind, Value, as_cell, in_order
from puretree.data.schema import Column

Array: TypeAlias = NDArray[Any]

EXACT = 2**53  # a float holds every whole number up to here
_NARROW = 120  # whole numbers that span less than this are stored in a byte each
_GLANCE = 16  # cells to look at before a test of the whole column is worth it


def _locked(array: Array) -> Array:
    array.flags.writeable = False
    return array


@final
@frozen(eq=False, getstate_setstate=False)
class Floats:
    """Numbers as float64, with NaN for a missing cell. Dates and times are held as their ticks."""

    data: Array = field(converter=_locked)
    kind: Kind = "number"

    def __reduce__(self) -> tuple[Any, ...]:
        return Floats, (self.data, self.kind)


@final
@frozen(eq=False, getstate_setstate=False)
class Coded:
    """Signed positions in the sorted `values`, with -1 for a missing cell.

    It holds text, booleans, labels, small whole numbers, and numbers too large for a float. Some
    of the values may occur in no row. Those of an ordered column go from the lowest level up.
    """

    data: Array = field(converter=_locked)
    values: tuple[Value, ...]
    kind: Kind

    def __reduce__(self) -> tuple[Any, ...]:
        return Coded, (self.data, self.values, self.kind)


Cells: TypeAlias = Floats | Coded


def narrow_codes(codes: Array | Sequence[int], count: int) -> Array:
    """Return codes from -1 to below `count` in as few bytes as hold them."""
    return np.asarray(codes, np.min_scalar_type(-count - 1))


def coded(codes: Array, values: Sequence[Cell], kind: Kind) -> Coded:
    """Return the column ``values[code]``. The values may repeat, be None and come in any order."""
    found: set[Any] = {value for value in values if value is not None}
    levels = in_order({False, True} if kind == "boolean" else found)
    position = {level: index for index, level in enumerate(levels)}
    recode = [position.get(value, -1) for value in values]  # type: ignore[arg-type]
    return Coded(narrow_codes([*recode, -1], len(levels)).take(codes), tuple(levels), kind)


def ordered(cells: Cells, levels: Sequence[Value]) -> Coded:
    """Return a column as ordered `levels`, which go from the lowest up and hold every cell."""
    position = {level: index for index, level in enumerate(levels)}
    if len(position) < len(levels):
        raise DataError(f"its order repeats a level: {list(levels)[:20]}.")
    _, firsts, codes = np.unique(cells.data, return_index=True, return_inverse=True)
    held = to_list(select(cells, firsts))
    if others := [cell for cell in held if cell is not None and cell not in position]:
        raise DataError(f"it holds {others[0]!r}, which its order lacks: {list(levels)[:20]}.")
    recode = [position.get(cell, -1) for cell in held]  # type: ignore[arg-type]
    return Coded(narrow_codes(recode, len(levels)).take(codes), tuple(levels), "ordered")


def from_datetimes(stamps: Array) -> Floats:
    """Return the column for an array of datetime64: dates if all are at midnight."""
    days = stamps.astype("M8[D]")
    known = ~np.isnat(stamps)
    if ((days < np.datetime64(date.min)) | (days > np.datetime64(date.max))).any():
        raise DataError("a date lies outside the years 1 to 9999.")
    dates = (days == stamps)[known].all()
    counts = (days if dates else stamps.astype("M8[us]")).astype(np.int64)
    return Floats(np.where(known, counts, np.nan), "date" if dates else "timestamp")


def from_numbers(numbers: Array) -> Cells:
    """Return the column for an array of numbers or booleans, which it may keep and lock."""
    if numbers.dtype.kind == "b":
        if numbers.view(np.uint8).max(initial=0) > 1:  # any byte but 0 is true
            numbers = numbers != 0
        return Coded(numbers.view(np.int8), (False, True), "boolean")
    if len(numbers) and (numbers.dtype.kind != "f" or _all_whole(numbers)):
        low, high = np.fmin.reduce(numbers).item(), np.fmax.reduce(numbers).item()
        if high - low < _NARROW and max(-low, high) <= EXACT:
            # The subtraction may wrap around in a narrow type, and is still right in the end.
            codes = numbers - numbers.dtype.type(low)
            if numbers.dtype.kind == "f":
                codes = np.fmax(codes, -1, out=codes)
            return Coded(codes.astype(np.int8), tuple(range(int(low), int(high) + 1)), "number")
        if numbers.dtype.kind != "f" and max(-low, high) > EXACT:
            values, codes = np.unique(numbers, return_inverse=True)
            return Coded(codes, tuple(values.tolist()), "number")
    return Floats(np.ascontiguousarray(numbers, np.float64))


def _all_whole(numbers: Array) -> bool:
    """Return whether no cell has a fraction."""
    for number in numbers[:_GLANCE].tolist():
        if number % 1 > 0:
            return False
    return not (np.floor(numbers) < numbers).any()


def from_values(values: Sequence[Any]) -> Cells:
    """Return the column for Python values: all of one kind, or missing."""
    types = set(map(type, values)) - {type(None)}
    if not types <= {int, float, str, bool} or (float in types and not types <= {float, int}):
        values = list(map(as_cell, values))  # other libraries' scalars, and NaN among text
        types = set(map(type, values)) - {type(None)}
    kinds = {KINDS[each] for each in types} or {"number"}
    if kinds <= {"date", "timestamp"}:
        return from_datetimes(np.array(values, "M8[us]"))
    kind, *others = kinds
    if others:
        examples = {KINDS[type(value)]: value for value in values if value is not None}
        raise KindError(f"it mixes kinds of value, such as {list(examples.values())}.")
    if kind == "time":
        counts = [ticks(value) if isinstance(value, Instant) else None for value in values]
        return Floats(np.array(counts, np.float64), kind)
    if kind == "number" and (int not in types or _fit_in_floats(values)):
        return from_numbers(np.array(values, np.float64))
    position = {value: index for index, value in enumerate(dict.fromkeys(values))}
    codes = np.fromiter(map(position.__getitem__, values), np.intp, len(values))
    return coded(codes, list(map(as_cell, position)), kind)


def _fit_in_floats(numbers: Sequence[Any]) -> bool:
    try:
        return not (np.abs(np.array(numbers, np.float64)) >= EXACT).any()
    except OverflowError:
        return False


def select(cells: Cells, rows: Array | slice) -> Cells:
    """Return the cells of some rows: a slice, a boolean mask or positions."""
    if isinstance(cells, Floats):
        return Floats(cells.data[rows], cells.kind)
    return Coded(cells.data[rows], cells.values, cells.kind)


def gaps(cells: Cells) -> Array:
    """Return the mask of the missing cells."""
    return np.isnan(cells.data) if isinstance(cells, Floats) else cells.data < 0


def count_distinct(values: Array) -> int:
    """Return how many different values there are, in an array with no NaN."""
    ordered = np.sort(values)
    return len(ordered) and 1 + int(np.count_nonzero(ordered[1:] != ordered[:-1]))


def to_floats(cells: Cells) -> Array:
    """Return a column of numbers as floats, with NaN for a missing cell."""
    if isinstance(cells, Coded):
        return np.array([*cells.values, np.nan], float).take(cells.data)
    return cells.data


def to_list(cells: Cells) -> list[Cell]:
    """Return plain Python values, with None for a missing cell."""
    if isinstance(cells, Floats) and cells.kind != "number":
        return [from_ticks(n, cells.kind) if n == n else None for n in cells.data.tolist()]
    if isinstance(cells, Floats):
        return [number if number == number else None for number in cells.data.tolist()]
    values = cells.values
    return [values[code] if code >= 0 else None for code in cells.data.tolist()]


def describe(name: Feature, cells: Cells) -> Column:
    """Return the schema's entry for a column."""
    lacking = bool(gaps(cells).any())
    if isinstance(cells, Floats):
        whole = cells.kind == "number" and _all_whole(cells.data)
        return Column(name, cells.kind, whole=whole, gaps=lacking)
    if cells.kind == "number":
        whole = not any(value % 1 for value in cells.values)
        return Column(name, "number", whole=whole, binary=cells.values == (0, 1), gaps=lacking)
    return Column(name, cells.kind, cells.values, gaps=lacking)
