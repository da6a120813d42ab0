"""The cells of one column, gathered block by block as numbers or as spellings."""

import shlex
from collections import defaultdict
from collections.abc import Collection, Iterable
from math import inf, nan

import numpy as np

from puretree.core.values import Feature
from puretree.data.cells import EXACT, Array, Cells, from_numbers, from_values, to_list
from puretree.reading.decimal_mark import Decimals
from puretree.reading.numbers import (
    ALWAYS_MISSING,
    MARKS,
    Mark,
    is_code,
    is_null,
    number,
    quantity,
    quick_numbers,
)
from puretree.reading.rows import LineError, brief, clean


class Conventions:
    """How one file spells missing cells and numbers."""

    def __init__(self, missing: Collection[str], decimals: Decimals) -> None:
        self.gaps, self.decimals = ALWAYS_MISSING.union(missing), decimals
        self._sentinels = {
            mark: [value for word in missing if (value := number(word, [mark])) is not None]
            for mark in MARKS
        }

    @property
    def sentinels(self) -> list[float]:
        """The numbers, such as -999, that stand for a missing cell however they are spelled."""
        return self._sentinels[self.decimals.mark or "."]

    def is_gap(self, cell: str) -> bool:
        """Return whether a cell is missing among numbers or booleans."""
        return cell in self.gaps or is_null(cell)


class Pile:
    """An array that grows in place, in the narrowest type that its parts have needed."""

    def __init__(self) -> None:
        self._bytes, self._type = bytearray(), np.dtype(np.int8)

    def __len__(self) -> int:
        return len(self._bytes) // self._type.itemsize

    def add(self, part: Array) -> None:
        if (wider := np.promote_types(self._type, part.dtype)) != self._type:
            self._bytes, self._type = bytearray(self.array().astype(wider).data), wider
        self._bytes += np.ascontiguousarray(part, self._type).data

    def array(self) -> Array:
        return np.frombuffer(self._bytes, self._type)


class Spellings:
    """A column as it was spelled: each different spelling once, and a code for each row."""

    def __init__(self) -> None:
        self._index: defaultdict[str, int] = defaultdict()
        self._index.default_factory = self._index.__len__
        self._codes = Pile()

    def add(self, cells: Iterable[str]) -> "Spellings":
        codes = np.fromiter(map(self._index.__getitem__, cells), np.int32)
        self._codes.add(codes.astype(np.min_scalar_type(-len(self._index) - 1)))
        return self

    def finish(self) -> tuple[Array, list[str]]:
        """Return the codes, and the spellings without their padding."""
        spellings = list(map(clean, self._index))
        self._index.clear()  # it refers to itself, so it would stay until a full collection
        return self._codes.array(), spellings


class Numbers:
    """A column for as long as it holds only numbers and missing cells.

    With `codes`, 007 is the number 7.
    """

    def __init__(self, conventions: Conventions, *, codes: bool = False) -> None:
        self._conventions, self._codes = conventions, codes
        self._pile = Pile()
        self._large: dict[int, float] = {}
        self._units: set[str] = set()

    def add(self, cells: list[str]) -> int | None:
        """Take the cells and return None, or return the position of one that is no number."""
        mark, sentinels = self._conventions.decimals.mark or ".", self._conventions.sentinels
        values = np.full(len(cells), inf) if "%" in self._units else quick_numbers(cells, mark)
        if sentinels:
            values[np.isin(values, sentinels) & (values != inf)] = nan
        rows = np.flatnonzero(values == inf)
        if "" not in self._units and (np.isfinite(values) & (values != 0)).any():
            self._units.add("")
        if len(rows):
            others = [cells[row] for row in rows.tolist()]
            exact = {}
            for cell in dict.fromkeys(others):
                if (value := self._value(clean(cell), mark)) is None:
                    return cells.index(cell)
                exact[cell] = value
            values[rows] = list(map(exact.__getitem__, others))
            for row in np.flatnonzero(np.abs(values) >= EXACT).tolist():
                self._large[len(self._pile) + row] = exact[cells[row]]
        self._pile.add(_narrowed(values))
        return None

    def _value(self, cell: str, mark: Mark) -> float | None:
        """Return a cell's number, NaN if it is missing, or None if it does not belong here."""
        if self._conventions.is_gap(cell):
            return nan
        found = quantity(cell, mark)
        if found is None or (is_code(cell) and not self._codes):
            return None
        value, unit = found
        if value in self._conventions.sentinels:
            return nan
        # A bare 5 is fine beside $5, but beside 5% it may be 5 or 0.05.
        self._units.update([unit] if value else [])
        return None if len(self._units - {""}) > 1 or self._units == {"", "%"} else value

    def drain(self) -> Cells:
        """Return the cells so far, and forget them."""
        numbers, large = self._pile.array(), self._large
        self._pile, self._large = Pile(), {}
        cells = from_numbers(
            numbers if numbers.dtype.kind == "i" else numbers.astype(float, copy=False)
        )
        if not any(isinstance(value, int) for value in large.values()):
            return cells
        return from_values([large.get(row, value) for row, value in enumerate(to_list(cells))])


def _narrowed(values: Array) -> Array:
    """Return floats in fewer bytes if that loses nothing, so that short cells take little room."""
    if any(value % 0.25 > 0 for value in values[:4].tolist()):
        return values
    with np.errstate(all="ignore"):
        for kind in (np.int8, np.float16, np.float32):
            narrow = values.astype(kind)
            if ((narrow == values) | (narrow != narrow)).all():
                return narrow
    return values


def stray(line: int, name: Feature, cell: str, decimals: Decimals, *, trained: bool) -> LineError:
    """Return the error for a cell that does not belong among the numbers of its column."""
    mark = decimals.mark or "."
    if number(cell, [mark]) is not None:
        fault = f"{brief(cell)} has another unit than they do"
        remedy = "Write them all in one unit"
    elif number(cell) is not None:
        fault = f"{brief(cell)} does not have the file's decimal mark {mark!r}"
        remedy = "Correct it, or pass --decimal with the right mark"
    else:
        fault = f"this cell is {brief(cell)}"
        remedy = f'Pass {option("missing", cell)} if it means "unknown"'
    other = "" if trained else f", or {option('text', name)} to read the column as text"
    if trained and number(cell) is None:
        other = ", or delete the row if it is not data"
    return LineError(line, f"column {brief(name)} holds numbers, but {fault}.\n{remedy}{other}.")


def option(flag: str, value: Feature) -> str:
    """Return an option with a name or a cell, as it is typed in a shell."""
    word = str(value)
    return f"--{flag} {shlex.quote(word) if word.isprintable() and len(word) < 80 else '...'}"
