"""What all the columns of one file share: how it spells missing cells, numbers and dates."""

from collections.abc import Iterable, Iterator

from puretree.core.errors import DataError, Option
from puretree.core.hints import brief
from puretree.data.cells import Array
from puretree.reading.numbers import (
    ALWAYS_MISSING,
    MARKS,
    SHEET_ERRORS,
    Mark,
    is_gap,
    measure,
    number,
)
from puretree.reading.options import Options
from puretree.reading.sources.raw_rows import Grid
from puretree.reading.sources.strips import Strip

_ENOUGH = 200  # numbers that show a column to hold numbers


class OpenOrderError(DataError):
    """A column's dates do not show whether the day or the month comes first."""


class Conventions:
    """The conventions of a grid. `trained` is the decimal mark of the training file."""

    def __init__(self, grid: Grid, options: Options, trained: Mark | None = None) -> None:
        self.typed, self.exact = grid.separator is None, grid.exact
        self.gaps = frozenset(options.missing).union(
            () if grid.exact else ALWAYS_MISSING | SHEET_ERRORS
        )
        self.date_format = options.date_format
        self.day_orders: set[str] = set()  # those that its columns of dates have shown
        self.given_mark = None if grid.exact else options.decimal
        self.known_mark = self.given_mark or ("." if self.typed else None)
        # How to read 1.234 if no number shows it. With None, the user is asked.
        self._usual_mark: Mark | None = None if trained == "," else "."
        if grid.separator in (";", "\t"):  # spreadsheets write these with either mark
            self._usual_mark = trained
        self._sentinels = {
            mark: [value for word in options.missing if (value := number(word, [mark])) is not None]
            for mark in MARKS
        }

    @property
    def mark(self) -> Mark:
        """The decimal mark to read by."""
        return self.known_mark or "."

    @property
    def sentinels(self) -> list[float]:
        """The numbers, such as -999, that stand for a missing cell however they are spelled."""
        return self._sentinels[self.mark]

    def is_gap(self, cell: str) -> bool:
        """Return whether a cell is missing among numbers, dates or booleans."""
        return is_gap(cell, self.gaps)

    def settle_mark(self, strips: Iterable[Strip], lines: Array) -> None:
        """Decide the decimal mark, if these strips need one: by their first telling number."""
        if self.known_mark:
            return
        doubt = None
        for strip in strips:
            for cell in self._marked(strip):
                point, comma = measure(cell, "."), measure(cell, ",")
                if (point is None) != (comma is None):
                    self.known_mark = "," if point is None else "."
                    return
                if point and comma and point != comma and not doubt:
                    doubt = DataError(
                        f"{brief(cell)} may be {point[0]} or {comma[0]}, "
                        "and no other number shows which.",
                        ("Pass ", Option("decimal", "."), f" for {point[0]},"),
                        ("or ", Option("decimal", ","), f" for {comma[0]}."),
                    ).at(line=int(lines[strip.among({cell})][0]))
        if doubt:
            if not self._usual_mark:
                raise doubt
            self.known_mark = self._usual_mark

    def _marked(self, strip: Strip) -> Iterator[str]:
        """Yield the different cells of a strip that has a mark in it and starts with numbers."""

        def is_word(cell: str) -> bool:
            return not (self.is_gap(cell) or measure(cell, ".") or measure(cell, ","))

        if any(map(strip.holds, MARKS)) and not any(map(is_word, strip.first(1))):
            different = strip.distinct()[1]
            if not any(map(is_word, first := different.first(_ENOUGH))):
                yield from first
                yield from different.cells()[_ENOUGH:]
