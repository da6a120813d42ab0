"""A column of dates, times of day or timestamps."""

import re
from collections import Counter
from contextlib import suppress
from datetime import datetime

import numpy as np

from puretree.core.errors import DataError, Option
from puretree.core.hints import brief
from puretree.core.instants import plain, ticks
from puretree.core.values import Feature
from puretree.data.cells import Array, Floats, from_datetimes
from puretree.data.schema import Column, Spelling
from puretree.reading.cells.conventions import Conventions
from puretree.reading.cells.dates import ORDERS, Half, clock, day_in_each_order, halves, order_of
from puretree.reading.cells.number_column import not_among
from puretree.reading.cells.pile import Pile
from puretree.reading.names import clean
from puretree.reading.sources.strips import Listed, Strip

_NAT = np.iinfo(np.int64).min
_DAY = 86_400_000_000  # microseconds
_ISO = re.compile(r"(%Y-%m-%d[T ]?)?(%H:%M(:%S(\.%f)?)?)?(%z)?")


class OpenOrderError(DataError):
    """A column's dates do not show whether the day or the month comes first."""


class Dates:
    """Different cells, read as dates in each order of day, month and year.

    `stamps` has a row for each order. A cell that fits the given `pattern` is read by that.
    """

    def __init__(self, cells: Strip, conventions: Conventions, pattern: str | None = None) -> None:
        self._cells, self._pattern = cells, pattern or conventions.date_format
        ready, self.zoned = cells.stamps()
        self.gaps, self.times = cells.among(conventions.gaps), np.zeros(len(cells), bool)
        if self._pattern and re.match("%Y.?%d", self._pattern):
            ready[:] = np.datetime64("NaT")
        self.stamps = np.tile(ready.view(np.int64), (len(ORDERS), 1))
        self._patterns: list[Counter[str]] = [Counter() for _ in ORDERS]
        if len(rows := np.flatnonzero(np.isnat(ready) & ~self.gaps)):
            self._parse(rows, conventions)
        self.stamps[:, self.gaps] = _NAT

    def _parse(self, rows: Array, conventions: Conventions) -> None:
        """Parse each different day and each different time once, since a million have few."""
        cells = list(map(clean, self._cells.take(rows).cells()))
        parts = [part for cell in cells for part in halves(cell)]
        (by_day, days), (by_time, times) = (Listed(parts[at::2]).distinct() for at in (0, 1))
        on = [day_in_each_order(half) if half else [Half(0, "")] * 3 for half in days.cells()]
        at = [clock(half) if half else Half(0, "") for half in times.cells()]
        self.times[rows] = days.among({""})[by_day]
        late = _ticks(at)[by_time]
        for order, each in enumerate(zip(*on, strict=True)):
            early = _ticks(list(each))[by_day]
            known = (early != _NAT) & (late != _NAT)
            self.stamps[order, rows] = np.where(known, early + late, _NAT)
            for row in np.flatnonzero(known)[:: len(rows) // 1000 + 1].tolist():
                pattern = "".join(h.pattern for h in (each[by_day[row]], at[by_time[row]]) if h)
                self._patterns[order][pattern] += bool(pattern)
        self.zoned |= any(half and "%z" in half.pattern for half in at)
        given = ORDERS.index(order_of(self._pattern) or ORDERS[0])
        unread = (self.stamps[given, rows] == _NAT) | self.times[rows]
        unread |= bool(self._pattern and re.match("%Y.?%d", self._pattern))
        for place in np.flatnonzero(unread).tolist():
            if conventions.is_gap(cells[place]):
                self.gaps[rows[place]] = True
            elif self._pattern:
                self._by_pattern(rows[place], cells[place], self._pattern)

    def _by_pattern(self, row: int, cell: str, pattern: str) -> None:
        with suppress(ValueError):
            moment = datetime.strptime(cell, pattern)
            # strptime would take 1234 for the first day of 1234 by %Y%m%d, were there two more.
            if not cell.isdigit() or len(cell) == len(moment.strftime(pattern)):
                self.stamps[:, row] = ticks(plain(moment))
                self.times[row] = not re.search("%[dmbBjyY]", pattern)
                self.zoned |= moment.tzinfo is not None
                for counts in self._patterns:
                    counts[pattern] += 1

    def unread(self, order: str) -> Array:
        """Return the mask of the cells that are neither missing nor dates in that order."""
        return (self.stamps[ORDERS.index(order)] == _NAT) & ~self.gaps  # type: ignore[no-any-return]

    def orders(self) -> list[str]:
        """Return the orders that read the most cells, or just the one that was given."""
        if given := order_of(self._pattern):
            return [given]
        faults = {order: int(self.unread(order).sum()) for order in ORDERS}
        best = [order for order in ORDERS if faults[order] == min(faults.values())]
        # Where 24/01/31 may have its year at either end, the year is the end that varies least.
        spans = {
            order: np.ptp(self._known(order)) if len(self._known(order)) else 0 for order in best
        }
        if "ymd" in best[1:] and spans["ymd"] > 5 * min(spans.values()) > 0:
            return best[:-1]
        return (
            ["ymd"]
            if "ymd" in best and 0 < 5 * spans["ymd"] < min(spans[o] for o in best[:-1] or best)
            else best
        )

    def _known(self, order: str) -> Array:
        stamps: Array = self.stamps[ORDERS.index(order)]
        return stamps.compress(stamps != _NAT)

    def doubt(self, orders: list[str]) -> int | None:
        """Return the position of a cell that is another date in one of these orders."""
        stamps = self.stamps[[ORDERS.index(order) for order in orders]]
        differ = (stamps != stamps[0]).any(axis=0)
        return int(differ.argmax()) if differ.any() else None

    def open_order(self, name: Feature, at: int, orders: list[str]) -> OpenOrderError:
        """Return the error that asks for the order."""
        places = [ORDERS.index(order) for order in orders]
        days = [
            np.datetime64(int(self.stamps[place, at]), "us").astype("M8[D]") for place in places
        ]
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
        counts = self._patterns[ORDERS.index(order)]
        usual = max(sorted(counts), key=counts.__getitem__, default="")
        return None if _ISO.fullmatch(usual) else usual

    def spelling(self, order: str) -> Spelling:
        missing = sorted(self._cells.take(np.flatnonzero(self.gaps)).cells())
        return Spelling(missing=missing, date_format=self.pattern(order), zoned=self.zoned)

    def column(self, order: str, kind: str | None) -> Floats:
        """Return the cells as a `kind`. With None, they are dates if all are at midnight."""
        stamps = self.stamps[ORDERS.index(order)]
        if kind is None:
            return from_datetimes(stamps.view("M8[us]"))
        counts = stamps // _DAY if kind == "date" else stamps % _DAY if kind == "time" else stamps
        return Floats(np.where(stamps == _NAT, np.nan, counts), kind)  # type: ignore[arg-type]


def _ticks(halves: list[Half | None]) -> Array:
    return np.array([half.ticks if half else _NAT for half in halves], np.int64)


class Instants:
    """A column of a later file that held dates or times in training, however it spells them now."""

    def __init__(self, column: Column, conventions: Conventions) -> None:
        self._column, self._conventions = column, conventions
        self._pile, self._orders = Pile(), list(ORDERS)
        trained = column.spelling.date_format
        # An order may differ from training's if the cells show it. An odd pattern is only tried.
        self._pattern = conventions.date_format or (None if order_of(trained) else trained)

    def add(self, strip: Strip, lines: Array) -> None:
        codes, cells = strip.distinct()
        dates, column = Dates(cells, self._conventions, self._pattern), self._column
        trained = order_of(column.spelling.date_format)
        if trained and not self._pattern and all(dates.unread(each).any() for each in ORDERS):
            dates = Dates(cells, self._conventions, column.spelling.date_format)
        orders = [order for order in dates.orders() if order in self._orders] or self._orders
        if trained in self._orders and not dates.unread(str(trained)).any() and trained in orders:
            orders = orders if dates.doubt(orders) is None else [str(trained)]
        wrong = dates.unread(orders[0]) | ((dates.times != (column.kind == "time")) & ~dates.gaps)
        if wrong.any():
            at = int(wrong.argmax())
            things = "times of day" if column.kind == "time" else "dates"
            error = not_among(things, column.name, [cells.cell(at)], settled=True)
        elif (doubt := dates.doubt(orders)) is not None:
            at, error = doubt, dates.open_order(column.name, doubt, orders)
        else:
            self._orders = orders
            self._pile.add(np.append(dates.column(orders[0], column.kind).data, np.nan)[codes])
            return
        raise error.at(line=int(lines[np.argmax(codes == at)]))

    def drain(self) -> Floats:
        """Return the cells so far, and forget them."""
        pile, self._pile = self._pile, Pile()
        return Floats(pile.array().astype(float, copy=False), self._column.kind)
