"""Whether a training column holds dates or times, and in which order of day and month."""

import re

import numpy as np
from attrs import evolve

from puretree.core.errors import DataError, Option
from puretree.core.hints import brief
from puretree.reading.cells.conventions import Conventions
from puretree.reading.cells.date_column import Dates
from puretree.reading.cells.dates import ORDERS, order_of
from puretree.reading.cells.kinds import FEW, Read, are_slips, glance_at
from puretree.reading.cells.number_column import not_among
from puretree.reading.cells.spellings import Spelled

_SHAPE = re.compile(r"\d\D+\d|\d{4}")  # which every date and time has


def as_dates(column: Spelled, conventions: Conventions, pattern: str | None) -> Read | None:
    """Return a column of dates or times. Refuse one that is nearly so, or leaves its order open."""
    pattern = conventions.date_format or pattern
    seen = glance_at(column, conventions)
    if not pattern and not any(map(_SHAPE.search, seen.cells())):
        return None
    glance = Dates(seen, conventions, pattern)
    if 2 * min(glance.unread(order).sum() for order in ORDERS) > (~glance.gaps).sum():
        return None
    dates, counts = Dates(column.cells, conventions, pattern), column.counts
    shown = next(iter(conventions.day_orders)) if len(conventions.day_orders) == 1 else None
    orders = dates.orders(order_of(pattern), shown)
    order, known = orders[0], ~dates.gaps & ~dates.unread(orders[0])
    times = counts[known & dates.times].sum() > counts[known & ~dates.times].sum()
    wrong = ~dates.gaps & (~known | (dates.times != times))
    if wrong.any():
        strays = column.as_they_come(wrong)
        words = column.cells.take(np.array(strays[: FEW + 1])).cells()
        if any(not dates.unread(other)[strays[0]] for other in ORDERS) and not known[strays[0]]:
            error = DataError(
                f"column {brief(column.name)} holds dates, but {brief(words[0])} has its day and "
                "its month in another order than they do.",
                ("Correct it, or pass ", Option("date_format"), " with the right order."),
            )
        elif are_slips(counts[known].sum(), known.sum(), counts[wrong].sum(), len(strays)):
            error = not_among("times" if times else "dates", column.name, words, settled=False)
        else:
            return None
        raise column.blame(error, strays[0])
    if (doubt := dates.doubt(orders)) is not None:
        raise column.blame(dates.open_order(column.name, doubt, orders), doubt)
    if len(orders) == 1:
        conventions.day_orders.add(order)
    cells, spelling = dates.column(order, "time" if times else None), dates.spelling(order)
    if "%y" in (spelling.date_format or "") and dates.years(order) > 90:
        raise DataError(
            f"the years in column {brief(column.name)} have two digits, and do not show their "
            "century.",
            (
                "Write them with four, or leave the column out with ",
                Option("ignore", column.name),
                ".",
            ),
        )
    return evolve(cells, data=np.append(cells.data, np.nan)[column.codes]), spelling
