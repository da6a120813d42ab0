"""A column of dates, times of day or timestamps, in a training file and in a later one."""

import re

import numpy as np
from attrs import evolve

from puretree.core.errors import DataError, Option
from puretree.core.hints import brief
from puretree.data.cells import Array, Floats
from puretree.data.schema import Column
from puretree.reading.cells.codes import FEW
from puretree.reading.cells.conventions import Conventions
from puretree.reading.cells.date_halves import ORDERS, order_of
from puretree.reading.cells.dates import Dates
from puretree.reading.cells.number_column import not_among
from puretree.reading.cells.pile import Pile
from puretree.reading.cells.raw_column import RawColumn, Read
from puretree.reading.cells.slips import are_slips, glance_at
from puretree.reading.numbers import number
from puretree.reading.sources.strips import Listed, Strip

_SHAPE = re.compile(r"\d\D+\d|\d{4}")  # which every date and time has


def as_dates(column: RawColumn, conventions: Conventions, pattern: str | None) -> Read | None:
    """Return a column of dates or times. Refuse one that is nearly so, or leaves its order open."""
    pattern = conventions.date_format or pattern
    if not _may_be_dates(glance_at(column, conventions), conventions, pattern):
        return None
    dates, counts = Dates(column.cells, conventions, pattern), column.counts
    shown = next(iter(conventions.day_orders)) if len(conventions.day_orders) == 1 else None
    orders = dates.orders(order_of(pattern), shown)
    order, known = orders[0], ~dates.gaps & ~dates.unread(orders[0])
    times = 2 * counts.sum(where=known & dates.times) > counts.sum(where=known)
    wrong = ~dates.gaps & (~known | (dates.times != times))
    if wrong.any():
        strays = column.as_they_come(wrong)
        words = list(dict.fromkeys(column.cells.take(np.array(strays)).cells()))
        if any(not dates.unread(other)[strays[0]] for other in ORDERS) and not known[strays[0]]:
            error = DataError(
                f"column {brief(column.name)} holds dates, but {brief(words[0])} has its day and "
                "its month in another order than they do.",
                ("Correct it, or pass ", Option("date_format"), " with the right order."),
            )
        elif are_slips(counts[known].sum(), known.sum(), counts[wrong].sum(), len(words)):
            things = "times" if times else "dates"
            error = not_among(things, column.name, words[: FEW + 1], settled=False)
        else:
            return None
        raise column.blame(error, strays[0])
    if (doubt := dates.doubt(orders)) is not None:
        raise column.blame(dates.open_order(column.name, doubt, orders), doubt)
    if len(orders) == 1:
        conventions.day_orders.add(order)
    cells, spelling = dates.column(order, "time" if times else None), dates.spelling(order)
    if "%y" in (spelling.date_format or "") and dates.years(order) > 90:
        ignore = Option("ignore", column.name)
        raise DataError(
            f"the years in column {brief(column.name)} have two digits, and do not show their "
            "century.",
            ("Write them with four, or leave the column out with ", ignore, "."),
        )
    return evolve(cells, data=np.append(cells.data, np.nan)[column.codes]), spelling


def _may_be_dates(glance: Strip, conventions: Conventions, pattern: str | None) -> bool:
    if not pattern and not any(map(_SHAPE.search, glance.cells())):
        return False
    dates = Dates(glance, conventions, pattern)
    return bool(2 * dates.unread(dates.orders()[0]).sum() <= (~dates.gaps).sum())


def fit_date_format(strip: Strip, conventions: Conventions) -> bool:
    """Return whether numbers such as 20240131 are dates, by the format that was given."""
    dates = Dates(Listed(strip.first(100)), conventions, conventions.date_format)
    return not dates.gaps.all() and not dates.unread(dates.orders()[0]).any()


class DateReader:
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
