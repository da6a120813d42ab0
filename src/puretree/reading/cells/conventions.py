"""What all the columns of one file share: how it spells missing cells, numbers and dates."""

from puretree.core.errors import DataError
from puretree.reading.cells.decimal_mark import decimals_of
from puretree.reading.numbers import ALWAYS_MISSING, MARKS, SHEET_ERRORS, Mark, is_gap, number
from puretree.reading.options import Options
from puretree.reading.sources.raw_rows import Grid


class OpenOrderError(DataError):
    """A column's dates do not show whether the day or the month comes first."""


class Conventions:
    """The conventions of a grid. `trained` is the decimal mark of the training file."""

    def __init__(self, grid: Grid, options: Options, trained: Mark | None = None) -> None:
        self.typed, self.exact = grid.separator is None, grid.exact
        self.gaps = frozenset(options.missing).union(
            () if grid.exact else ALWAYS_MISSING | SHEET_ERRORS
        )
        self.decimals = decimals_of(
            grid.separator, None if grid.exact else options.decimal, trained
        )
        self.date_format = options.date_format
        self.day_orders: set[str] = set()  # those that its columns of dates have shown
        self._sentinels = {
            mark: [value for word in options.missing if (value := number(word, [mark])) is not None]
            for mark in MARKS
        }

    @property
    def mark(self) -> Mark:
        return self.decimals.mark or "."

    @property
    def sentinels(self) -> list[float]:
        """The numbers, such as -999, that stand for a missing cell however they are spelled."""
        return self._sentinels[self.mark]

    def is_gap(self, cell: str) -> bool:
        """Return whether a cell is missing among numbers, dates or booleans."""
        return is_gap(cell, self.gaps)
