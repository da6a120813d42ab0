"""Rows of cells before any cell has a meaning: what every kind of file is turned into."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import chain, dropwhile, islice
from typing import TypeAlias

from attrs import define, field, frozen

from puretree.core.errors import DataError, note
from puretree.core.words import plural
from puretree.reading.names import brief as brief
from puretree.reading.names import clean as clean
from puretree.reading.names import some as some
from puretree.reading.totals import may_follow_totals, totals_word

HEAD = 120  # rows from which the separator and the header are worked out
MAX_ABOVE = 10_000  # empty rows and comments that may come before them
_FOOT = 20  # rows at the end of a block that are searched for totals

Row: TypeAlias = tuple[int, list[str]]
"""The line that a row starts on, and its cells."""


class LineError(DataError):
    """A fault on one line of a file whose name is added further up."""

    def __init__(self, line: int, message: str) -> None:
        super().__init__(message)
        self.line = line


@frozen
class Layout:
    """Where the table is in its file. Its rows come `after` that line."""

    names: tuple[str, ...] | None
    width: int
    after: int
    remedy: str = ""  # for a first row of the wrong width, when the header was only inferred


@frozen
class Block:
    """Some rows, by column."""

    lines: Sequence[int]
    strips: dict[int, list[str]]


@define
class Packer:
    """Checks rows against the layout, and turns the `wanted` positions into blocks.

    Some rows are `pending`, and are data only if a full row follows: one of totals, the remarks
    below it and, with `spacers`, an empty row that has all of its separators.
    """

    layout: Layout
    wanted: Collection[int]
    spacers: bool = False
    levels: set[object] = field(factory=set)  # known to be data, even if one is spelled Total
    pending: list[Row] = field(factory=list)
    _totals: int | None = None  # their line

    @property
    def size(self) -> int:
        """The rows in a block: few enough to stay in the cache, enough to repay a numpy call."""
        return max((1 << 15) // self.layout.width, 512)

    def pack(self, rows: Iterable[Row]) -> Block:
        """Return the block for rows of any shape."""
        width = self.layout.width
        lines: list[int] = []
        kept: list[list[str]] = []
        for line, cells in rows:
            if line <= self.layout.after:
                continue
            if not (cells and cells[0].strip()) and is_empty(cells):
                if self.spacers and max(len(cells), 1) >= width:
                    self.pending.append((line, [""] * width))
                continue
            if self._is_foot(line, cells):
                self.pending.append((line, cells))
                continue
            if self.pending:
                lines += (above for above, _ in self.pending)
                kept += (self._fitted(*row) for row in self.pending)
                self.pending, self._totals = [], None
            lines.append(line)
            kept.append(cells if len(cells) == width else self._fitted(line, cells))
        self._refuse_second_header(lines, kept)
        return self._block(list(chain.from_iterable(kept)), lines)

    def pack_regular(self, cells: list[str], lines: Sequence[int]) -> Block | None:
        """Return the block for whole rows laid end to end, or None if any needs `pack`."""
        width, names = self.layout.width, self.layout.names
        firsts = list(map(str.strip, cells[::width]))
        if self.pending or (names and names[0] and names[0] in firsts):
            return None
        last = range(max(len(cells) - _FOOT * width, 0), len(cells), width)
        if any(totals_word(cells[at : at + width]) for at in last):
            return None
        blank = () if all(firsts) else (row for row, cell in enumerate(firsts) if not cell)
        if any(is_empty(cells[row * width : (row + 1) * width]) for row in blank):
            return None
        return self._block(cells, lines)

    def note_end(self) -> None:
        """Say what was left out at the end of the file."""
        if self._totals:
            note(f"left out the totals on line {self._totals}, and any remarks below them.")
        elif self.pending and self.layout.width > 1:
            note(f"left out {plural(len(self.pending), 'empty row')} at the end of the file.")

    def _is_foot(self, line: int, cells: list[str]) -> bool:
        """Return whether a row may be totals, or lie below them. A word that recurs is data."""
        if (word := totals_word(cells)) and word not in self.levels:
            self.levels.add(word)
            self._totals = self._totals or line
            return True
        return bool(self._totals) and may_follow_totals(cells)

    def _block(self, cells: list[str], lines: Sequence[int]) -> Block:
        return Block(lines, {at: cells[at :: self.layout.width] for at in self.wanted})

    def _fitted(self, line: int, cells: list[str]) -> list[str]:
        width = self.layout.width
        if len(cells) >= width and is_empty(cells[width:]):
            return cells[:width]
        count = span(cells) if len(cells) > width else len(cells)
        model = "the header has" if self.layout.names else "the first row has"
        remedy = (
            "Put quotes around a cell that holds the separator, and give every column a name."
            if count > width
            else "Write a missing cell as an empty one, or delete the line if it is not data."
        )
        cell = "cell" if count == 1 else "cells"
        raise LineError(
            line, f"this row has {count} {cell}, but {model} {width}.\n{remedy}{self.layout.remedy}"
        )

    def _refuse_second_header(self, lines: list[int], rows: list[list[str]]) -> None:
        names = list(self.layout.names or ())
        if self.layout.remedy and len(names) > 1 and names in rows and names[-1][:1].isalpha():
            raise LineError(
                lines[rows.index(names)],
                "this row repeats the header. "
                f"Delete it, or pass --header-line {self.layout.after} if it is data. "
                "Pass --no-header if the file has no header.",
            )


class Grid:
    """The rows of a file, which can be gone through once. `head` has the first non-empty ones."""

    head: list[Row]
    separator: str | None = None  # None if the cells were never joined
    names: tuple[str, ...] | None = None  # if the format keeps them apart from the rows
    text: Collection[int] = ()  # the columns that the format declares to be text

    def __init__(self, rows: Iterator[Row]) -> None:
        self.head, seen = [], []
        for row in islice(rows, MAX_ABOVE):
            seen.append(row)
            if not is_empty(row[1]):
                self.head.append(tidy(row))
            if len(self.head) == HEAD:
                break
        self._rows = chain(seen, rows)

    def rows(self) -> Iterator[Row]:
        return self._rows

    def blocks(self, packer: Packer) -> Iterator[Block]:
        while rows := list(islice(self._rows, packer.size)):
            yield packer.pack(rows)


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
