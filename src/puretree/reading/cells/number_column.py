"""A column of numbers, gathered block by block."""

import re
from collections.abc import Sequence
from math import inf, nan

import numpy as np

from puretree.core.errors import DataError, Option
from puretree.core.hints import brief, some
from puretree.core.values import Feature
from puretree.data.cells import EXACT, Array, Cells, from_numbers, from_values, to_list
from puretree.data.schema import Spelling
from puretree.reading.cells.codes import FEW, are_padded, is_code, names_codes
from puretree.reading.cells.conventions import Conventions
from puretree.reading.cells.pile import Pile
from puretree.reading.names import clean
from puretree.reading.numbers import CURRENCIES, INFINITY, PLAIN, measure, same_unit
from puretree.reading.sources.strips import Strip

_BETWEEN_DIGITS = re.compile(r"(?<=\d)[.,'’\s](?=\d)")  # noqa: RUF001


class NumberReader:
    """A column for as long as it holds only numbers in one unit, and missing cells.

    `trained` is the unit that it had in training, "" for none. Unless its kind is `settled`, it
    may yet be text, and then 007 is no number if the column is named like a code.
    """

    def __init__(
        self,
        name: Feature,
        conventions: Conventions,
        trained: str | None = None,
        *,
        settled: bool = True,
    ) -> None:
        self._name, self._conventions, self._trained = name, conventions, trained
        self._settled = settled
        self._pile = Pile()
        self._large: dict[int, float] = {}  # by row: the whole numbers that a float would round
        self._units, self._missing = {trained} if trained else set[str](), set[str]()
        self._padding, self._grouping, self._plain = set[str](), set[str](), True
        self._zero_padded = 0  # cells

    @property
    def unit(self) -> str:
        return max(self._units, default="")

    @property
    def spelling(self) -> Spelling:
        return Spelling(
            missing=sorted(self._missing),
            padding="".join(sorted(self._padding)),
            unit=self.unit,
            plain=self._plain and len(self._units - {""}) < 2,
            grouping="".join(sorted(self._grouping)),
        )

    def add(self, strip: Strip, lines: Array) -> None:
        mark, sentinels = self._conventions.mark, self._conventions.sentinels
        if not len(self._pile) and None in map(self._value, first := strip.first(1)):
            raise self.stray(first).at(line=int(lines[0]))
        bare = self.unit in ("", *CURRENCIES)
        values = strip.numbers(mark) if bare else np.full(len(strip), inf)
        # A whole number this large may have lost digits, and a sentinel's spelling is wanted.
        unsure = np.abs(values) >= EXACT if values.dtype == float else np.zeros(len(values), bool)
        if sentinels:
            unsure |= np.isin(values, sentinels)
        if "" not in self._units and (np.abs(values[~unsure]) > 0).any():
            self._units.add("")
        if len(rows := np.flatnonzero(unsure)):
            values = values.astype(float)
            values[rows] = self._one_by_one(strip, rows, lines)
        self._plain = self._plain and not (mark == "," and strip.holds(","))
        self._padding.update(strip.padding)
        self._pile.add(_narrowed(values))

    def _one_by_one(self, strip: Strip, rows: Array, lines: Array) -> Array:
        """Return the numbers of the rows that are not plain, reading each different cell once."""
        codes, different = strip.take(rows).distinct()
        cells, exact = different.cells(), list[float]()
        for at, cell in enumerate(cells):
            if (value := self._value(cell)) is None:
                raise self.stray([cell]).at(line=int(lines[rows[np.argmax(codes == at)]]))
            exact.append(value)
        values: Array = np.array([*exact, nan], float)[codes]
        self._zero_padded += int(np.array([*map(is_code, cells), False])[codes].sum())
        for at in np.flatnonzero(np.abs(values) >= EXACT).tolist():
            self._large[len(self._pile) + int(rows[at])] = exact[codes[at]]
        return values

    def _value(self, spelled: str) -> float | None:
        """Return a cell's number, NaN if it is missing, or None if it does not belong here."""
        cell, mark = clean(spelled), self._conventions.mark
        found = None if (is_gap := self._conventions.is_gap(cell)) else measure(cell, mark)
        if is_gap or (found and found[0] in self._conventions.sentinels):
            self._missing.add(cell)
            return nan
        is_text = is_code(cell) and not self._settled and names_codes(self._name)
        if is_text or not found or not self._fits(*found):
            return None
        size = cell.replace(found[1], "").strip()
        if not (PLAIN.fullmatch(size) or INFINITY.fullmatch(size)):
            self._plain = False
        self._grouping.update(each for each in _BETWEEN_DIGITS.findall(size) if each != mark)
        return found[0]

    def _fits(self, value: float, unit: str) -> bool:
        """Return whether a number has the column's unit, which it may be the first to show."""
        if not unit and not value:
            return True
        if self._trained:
            # A bare 7 may be 7% or 700%. A workbook or a Parquet file holds 7% as 0.07.
            share = self._conventions.typed and abs(value) <= 1
            return same_unit(unit, self._trained) if unit else self._trained != "%" or share
        if self._trained is not None and unit not in ("", "%", *CURRENCIES):
            return False
        for other in self._units:
            only_one = not (unit and other) and unit + other in CURRENCIES  # which may be left off
            if not (same_unit(unit, other) or only_one):
                return False
        self._units.add(unit)
        return True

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

    def are_codes(self, cells: Cells) -> bool:
        """Return whether the numbers that were drained look like codes, such as 01 to 05."""
        return are_padded(self._zero_padded, len(cells.data)) and len(np.unique(cells.data)) <= FEW

    def stray(self, cells: Sequence[str]) -> DataError:
        """Return the error for cells that do not belong here."""
        cell, mark = cells[0], self._conventions.mark
        remedy: tuple[str | Option, ...]
        if (found := measure(cell, mark)) and self._trained is not None:
            had = f"had the unit {brief(self.unit)}" if self.unit else "had no unit"
            fault = f"they {had}, and {brief(cell)} has {'another' if found[1] else 'none'}"
            remedy = ("Write it as the other numbers are written",)
        elif found:
            fault = f"{brief(cell)} has another unit than they do"
            remedy = ("Write them all in one unit",)
        elif measure(cell, ".") or measure(cell, ","):
            fault = f"{brief(cell)} does not have the file's decimal mark {mark!r}"
            remedy = ("Correct it, or pass ", Option("decimal"), " with the right mark")
        else:
            return not_among("numbers", self._name, cells, settled=self._settled)
        other = () if self._settled else _as_text(self._name)
        return DataError(
            f"column {brief(self._name)} holds numbers, but {fault}.", (*remedy, *other, ".")
        )


def not_among(things: str, name: Feature, cells: Sequence[str], *, settled: bool) -> DataError:
    """Return the error for words among numbers or dates. Its line is that of the first."""
    first, *more = cells
    others = f", and others are {some(more, 9)}" if more else ""
    option = Option("missing", list(cells[:10]) if more else first)
    reason = f' if {"they mean" if more else "it means"} "unknown"'
    other = (", or delete the row if it is not data",) if settled else _as_text(name)
    return DataError(
        f"column {brief(name)} holds {things}, but this cell is {brief(first)}{others}.",
        ("Pass ", option, reason, *other, "."),
    )


def _as_text(name: Feature) -> tuple[str | Option, ...]:
    return ", or ", Option("text", name), " to read the column as text"


def _narrowed(values: Array) -> Array:
    """Return floats in fewer bytes if that loses nothing, so that short cells take little room."""
    if values.dtype == np.int8:
        return values
    values = values + 0.0  # which has no negative zero
    if any(value % 0.25 > 0 for value in values[:4].tolist()):
        return values
    with np.errstate(all="ignore"):
        for kind in (np.int8, np.float32):
            narrow = values.astype(kind)
            if ((narrow == values) | (narrow != narrow)).all():
                return narrow
    return values
