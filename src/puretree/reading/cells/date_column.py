"""A column of dates, times of day or timestamps."""

import re
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime
from itertools import chain

import numpy as np

from puretree.core.errors import DataError, Option
from puretree.core.hints import brief
from puretree.core.instants import from_ticks, plain, ticks
from puretree.core.values import Feature
from puretree.data.cells import Array, Floats, from_datetimes
from puretree.data.schema import Column, Spelling
from puretree.reading.cells.conventions import Conventions, OpenOrderError
from puretree.reading.cells.dates import (
    DAY,
    ORDERS,
    Half,
    clock,
    day_in_each_order,
    halves,
    order_of,
)
from puretree.reading.cells.number_column import not_among
from puretree.reading.cells.pile import Pile
from puretree.reading.numbers import ALWAYS_MISSING, number
from puretree.reading.sources.strips import Listed, Strip

_NAT = np.iinfo(np.int64).min
_YEAR = 365.25 * DAY
_NONE = Half(0, "")  # for the half that a cell does not have
_ISO = re.compile(r"(%Y-%m-%d[T ]?)?(%H:%M(:%S(\.%f)?)?)?(%z)?")


class Dates:
    """Different cells, read as dates in each order of day, month and year.

    A cell of no usual shape is read by `pattern`. `times` marks those that have no day.
    """

    def __init__(self, cells: Strip, conventions: Conventions, pattern: str | None) -> None:
        self._cells, self._patterns = cells, {order: Counter[str]() for order in ORDERS}
        self.gaps = cells.among(conventions.gaps | ALWAYS_MISSING)
        self.times = np.zeros(len(cells), bool)
        ready, self.zoned = cells.stamps()
        self._stamps = dict.fromkeys(ORDERS, np.where(self.gaps, _NAT, ready.view(np.int64)))
        # Year, day, month looks just like ISO 8601, so only the pattern may read it.
        unusual = bool(pattern and re.match("%Y.?%d", pattern))
        rows = np.flatnonzero(~self.gaps & (np.isnat(ready) | unusual))
        if len(rows):
            self._stamps = {order: stamps.copy() for order, stamps in self._stamps.items()}
            self._parse(rows)
            rows = rows[np.all([s[rows] == _NAT for s in self._stamps.values()], axis=0) | unusual]
        for row, cell in zip(rows.tolist(), cells.take(rows).cells(), strict=True):
            self.gaps[row] = conventions.is_gap(cell)
            if pattern:
                self._by_pattern(row, cell, pattern)

    def _parse(self, rows: Array) -> None:
        """Parse each different day and each different time once, since a million cells have few."""
        parts = list(chain.from_iterable(map(halves, self._cells.take(rows).cells())))
        (by_day, days), (by_time, times) = (Listed(parts[at::2]).distinct() for at in (0, 1))
        on = [day_in_each_order(half) if half else [_NONE] * len(ORDERS) for half in days.cells()]
        at = [clock(half) if half else _NONE for half in times.cells()]
        self.times[rows] = days.among({""})[by_day]
        self.zoned |= any(half and "%z" in half.pattern for half in at)
        late = _ticks(at)[by_time]
        for order, each in zip(ORDERS, zip(*on, strict=True), strict=True):
            early = _ticks(each)[by_day]
            known = (early != _NAT) & (late != _NAT)
            self._stamps[order][rows] = np.where(known, early + late, _NAT)
            for row in np.flatnonzero(known)[:: len(rows) // 1000 + 1].tolist():
                both = filter(None, (each[by_day[row]], at[by_time[row]]))
                self._patterns[order]["".join(half.pattern for half in both)] += 1

    def _by_pattern(self, row: int, cell: str, pattern: str) -> None:
        with suppress(ValueError):
            moment = datetime.strptime(cell, pattern)
            # strptime would take any number of six digits for a date by %Y%m%d.
            if not cell.isdigit() or len(cell) == len(moment.strftime(pattern)):
                self.times[row] = not re.search("%[dmbBjyY]", pattern)
                self.zoned |= moment.tzinfo is not None
                for order in ORDERS:
                    self._stamps[order][row] = ticks(plain(moment))
                    self._patterns[order][pattern] += 1

    def unread(self, order: str) -> Array:
        """Return the mask of the cells that are neither missing nor dates in that order."""
        unread: Array = (self._stamps[order] == _NAT) & ~self.gaps
        return unread

    def orders(self, given: str | None = None, usual: str | None = None) -> list[str]:
        """Return the `given` order, or those that read most cells, or the `usual` one of those."""
        faults = {order: self.unread(order).sum() for order in ORDERS}
        best = [order for order in ORDERS if faults[order] == min(faults.values())]
        if given or (usual in best and self.doubt(best) is not None):
            return [str(given or usual)]
        # Were the year first in 31/01/24, the days of a month would be decades apart.
        if "ymd" in best[1:] and self.years("ymd") > max(20, 2 * min(map(self.years, best))):
            best.remove("ymd")
        return best

    def years(self, order: str) -> float:
        """Return the years from the first date to the last."""
        stamps = self._stamps[order]
        return float(np.ptp(known) / _YEAR) if len(known := stamps[stamps != _NAT]) else 0

    def doubt(self, orders: list[str]) -> int | None:
        """Return the position of a cell that is another date in one of these orders."""
        differ = np.any(
            [self._stamps[order] != self._stamps[orders[0]] for order in orders], axis=0
        )
        return int(differ.argmax()) if differ.any() else None

    def open_order(self, name: Feature, at: int, orders: list[str]) -> OpenOrderError:
        """Return the error that asks for the order."""
        days = [from_ticks(self._stamps[order][at] // DAY * 1.0, "date") for order in orders]
        remedy = list[str | Option]()
        for day, order in zip(days, orders, strict=True):
            pattern = self.pattern(order) or ""
            remedy += [
                ", or " if remedy else "Pass ",
                Option("date_format", pattern),
                f" for {day}",
            ]
        return OpenOrderError(
            f"in column {brief(name)}, {brief(self._cells.cell(at))} may be "
            f"{' or '.join(map(str, days))}, and no other date shows which.",
            (*remedy, "."),
        )

    def pattern(self, order: str) -> str | None:
        """Return the usual pattern of the cells, unless that is ISO 8601."""
        counts = self._patterns[order]
        usual = max(sorted(counts), key=counts.__getitem__, default="")
        return None if _ISO.fullmatch(usual) else usual

    def spelling(self, order: str) -> Spelling:
        missing = sorted(self._cells.take(np.flatnonzero(self.gaps)).cells())
        return Spelling(missing=missing, date_format=self.pattern(order), zoned=self.zoned)

    def column(self, order: str, kind: str | None) -> Floats:
        """Return the cells as a `kind`. With None, they are dates if all are at midnight."""
        stamps = self._stamps[order]
        if kind is None:
            return from_datetimes(stamps.view("M8[us]"))
        counts = stamps // DAY if kind == "date" else stamps % DAY if kind == "time" else stamps
        return Floats(np.where(stamps == _NAT, np.nan, counts), kind)  # type: ignore[arg-type]


def _ticks(halves: Iterable[Half | None]) -> Array:
    return np.array([half.ticks if half else _NAT for half in halves], np.int64)


class Instants:
    """A column of a later file that held dates or times in training, however it spells them now."""

    def __init__(self, column: Column, conventions: Conventions) -> None:
        self._column, self._conventions = column, conventions
        self._pile, self._orders = Pile(), list(ORDERS)

    def add(self, strip: Strip, lines: Array) -> None:
        codes, cells = strip.distinct()
        column, given = self._column, self._conventions.date_format
        dates = Dates(cells, self._conventions, given or column.spelling.date_format)
        orders = dates.orders(order_of(given), order_of(column.spelling.date_format))
        orders = [order for order in orders if order in self._orders] or self._orders
        wrong = dates.unread(orders[0]) | ((dates.times != (column.kind == "time")) & ~dates.gaps)
        if wrong.any():
            at = int(wrong.argmax())
            error = self._foreign(cells.cell(at))
        elif (doubt := dates.doubt(orders)) is not None:
            at, error = doubt, dates.open_order(column.name, doubt, orders)
        else:
            self._orders = orders
            self._pile.add(np.append(dates.column(orders[0], column.kind).data, np.nan)[codes])
            return
        raise error.at(line=int(lines[np.argmax(codes == at)]))

    def _foreign(self, cell: str) -> DataError:
        name, things = self._column.name, "times of day" if self._column.kind == "time" else "dates"
        if number(cell) is None:
            return not_among(things, name, [cell], settled=True)
        return DataError(
            f"column {brief(name)} holds {things}, but {brief(cell)} is a number.",
            f"If it comes from a spreadsheet, format the column as {things} there.",
            ("If it is like 20240131, pass ", Option("date_format", "%Y%m%d"), "."),
        )

    def drain(self) -> Floats:
        """Return the cells so far, and forget them."""
        pile, self._pile = self._pile, Pile()
        return Floats(pile.array().astype(float, copy=False), self._column.kind)
