"""Some cells, read as dates or times in each order of day and month that they allow."""

import re
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime
from itertools import chain

import numpy as np

from puretree.core.errors import Option
from puretree.core.hints import brief
from puretree.core.instants import from_ticks, plain, ticks
from puretree.core.values import Feature
from puretree.data.cells import Array, Floats, from_datetimes
from puretree.data.schema import Spelling
from puretree.reading.cells.conventions import Conventions, OpenOrderError
from puretree.reading.cells.date_halves import (
    DAY,
    ORDERS,
    Half,
    clock,
    day_in_each_order,
    halves,
)
from puretree.reading.numbers import ALWAYS_MISSING
from puretree.reading.sources.strips import Listed, Strip

_NAT = np.iinfo(np.int64).min
_YEAR = 365.25 * DAY
_NONE = Half(0, "")  # for the half that a cell does not have
_ISO = re.compile(r"(%Y-%m-%d[T ]?)?(%H:%M(:%S(\.%f)?)?)?(%z)?")


class Dates:
    """Cells, read as dates in each order of day, month and year.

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
        faults = {order: np.count_nonzero(self.unread(order)) for order in ORDERS}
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
        first, *others = (self._stamps[order] for order in orders)
        differ = np.any([other != first for other in others], axis=0)
        return int(differ.argmax()) if differ.any() else None

    def open_order(self, name: Feature, at: int, orders: list[str]) -> OpenOrderError:
        """Return the error that asks for the order."""
        days = [from_ticks(self._stamps[order][at] // DAY * 1.0, "date") for order in orders]
        remedy = list[str | Option]()
        for day, order in zip(days, orders, strict=True):
            option = Option("date_format", self.pattern(order) or "")
            remedy += [", or " if remedy else "Pass ", option, f" for {day}"]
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
        missing = sorted(set(self._cells.take(np.flatnonzero(self.gaps)).cells()))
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
