"""Rows of cells before any cell has a meaning: what every kind of file is turned into."""

import datetime
from collections.abc import Collection, Iterable, Iterator, Mapping
from itertools import chain, dropwhile, islice
from typing import Any, TypeAlias

from attrs import field, frozen

from puretree.data.cells import Array
from puretree.reading.names import clean
from puretree.reading.numbers import Mark
from puretree.reading.sources.decoding import Text
from puretree.reading.sources.strips import Strip

HEAD = 120  # rows from which the separator and the header are worked out
MAX_ABOVE = 10_000  # empty rows and comments that may come before them

Row: TypeAlias = tuple[int, list[str]]
"""The line that a row starts on, and its cells."""


@frozen
class Block:
    """Some rows, by column."""

    lines: Array
    strips: Mapping[int, Strip]


@frozen
class Stretch:
    """Some consecutive rows. If each is whole, they may also come ready as a `block`.

    If that was cut from `text`, `last` has the cells of its last row.
    """

    rows: Iterable[Row]
    block: Block | None = None
    text: bytes = b""
    last: list[str] = field(factory=list)


@frozen(kw_only=True)
class Declared:
    """What a format says of its columns, by their positions. Its rows come `after` that line."""

    names: tuple[str, ...] | None = None
    after: int = 0
    text: Collection[int] = ()
    numbers: Collection[int] = ()
    dates: Mapping[int, str | None] = field(factory=dict)  # with their pattern, if it is given
    orders: Mapping[int, tuple[str, ...]] = field(factory=dict)
    ignored: Collection[int] = ()
    label: int | None = None
    weight: int | None = None


class Grid:
    """The rows of a file, which can be gone through once. `head` has the first non-empty ones."""

    head: list[Row]
    declared = Declared()
    separator: str | None = None  # None if the cells were never joined
    padding = ""  # what the cells lost as they were cut apart, that other programs would keep
    exact = False  # whether a string means just what it spells, as in a frame
    merged: Collection[int] = ()  # the lines that share a cell with the line above
    _text: Text | None = None

    def __init__(self, rows: Iterator[Row]) -> None:
        self.head, seen = [], []
        for row in islice(rows, MAX_ABOVE):
            seen.append(row)
            if not is_empty(row[1]):
                self.head.append(tidy(row))
            if len(self.head) == HEAD:
                break
        self._rows = chain(seen, rows)

    @property
    def encoding(self) -> str | None:
        """The encoding of what was read so far, if it was text and not all ASCII."""
        return self._text.encoding if self._text else None

    def rows(self) -> Iterator[Row]:
        return self._rows

    def stretches(self, after: int, width: int, wanted: Collection[int]) -> Iterator[Stretch]:
        """Yield the rows below a line. A ready block has the `wanted` of `width` columns."""
        yield Stretch(dropwhile(lambda row: row[0] <= after, self._rows))


def spelled(value: Any, mark: Mark = ".") -> str:
    """Return a typed cell as a CSV would have it."""
    if isinstance(value, str):
        return value
    if value is None or value != value:
        return ""
    if isinstance(value, datetime.datetime) and value.timetz() == datetime.time():
        return str(value.date())
    if hasattr(value, "as_integer_ratio"):
        return str(value).removesuffix(".0").replace(".", mark)
    return str(value)


def tidy(row: Row) -> Row:
    return row[0], list(map(clean, row[1]))


def is_empty(cells: list[str]) -> bool:
    return not any(map(clean, cells))


def span(cells: list[str]) -> int:
    """Return the number of cells up to the last that is not empty."""
    return next((at for at in range(len(cells), 0, -1) if clean(cells[at - 1])), 0)


def below_titles(widths: list[int]) -> list[int]:
    """Return the widths of rows less the first ones of a single cell, if a table follows those."""
    below = list(dropwhile(lambda width: width == 1, widths))
    return below if len(below) > 1 else widths
