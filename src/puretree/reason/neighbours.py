"""The cells on either side of a cell.

Cells are discrete: none lies between two days, two microseconds or two neighbouring floats. So
``x < 18`` is ``x <= before(18)``, and every interval can be written as a tree asks it.
"""

from datetime import date, datetime, time, timedelta
from math import floor, inf, nextafter
from typing import Any

from puretree.core.instants import Instant
from puretree.core.questions import Threshold

EXACT = 2**53  # from here on, floats lie further apart than whole numbers


def after(cell: Threshold) -> Any:
    """Return the least cell above a finite one, or None after the very last date or time.

    >>> after(1), after(2**53), str(after(date(2024, 2, 28)))
    (1.0000000000000002, 9007199254740993, '2024-02-29')
    """
    if isinstance(cell, Instant):
        return _moved(cell, 1)
    return nextafter(cell, inf) if abs(cell) < EXACT else floor(cell) + 1


def before(cell: Threshold) -> Any:
    """Return the greatest cell below a finite one, or None before the very first date or time."""
    return _moved(cell, -1) if isinstance(cell, Instant) else -after(-cell)


def _moved(cell: Instant, steps: int) -> Instant | None:
    if cell == (type(cell).max if steps > 0 else type(cell).min):
        return None
    if isinstance(cell, time):
        return (datetime.combine(date.min, cell) + steps * timedelta.resolution).time()
    return cell + steps * cell.resolution
