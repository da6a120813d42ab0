"""The rows of the table, checked against its layout and turned into blocks of columns."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import chain, islice

import numpy as np
from attrs import define, field

from puretree.core.errors import DataError, Option, note
from puretree.core.words import plural
from puretree.data.cells import Array
from puretree.reading.layout.foot import (
    TOTALS,
    is_remark,
    may_be_foot,
    may_follow_totals,
    totals_word,
)
from puretree.reading.layout.header import Layout
from puretree.reading.names import clean
from puretree.reading.sources.raw_rows import Block, Grid, Row, is_empty, span
from puretree.reading.sources.strips import trimmed


@define
class Packer:
    """Turns the `wanted` positions of a grid's rows into blocks.

    Some rows are pending, and are data only if a full row follows: totals and remarks. Rows that
    are to be predicted must all come back, so there an empty row is pending too, and a full row is
    data unless what gives it away is in one of the `judged` positions.
    """

    grid: Grid
    layout: Layout
    wanted: Collection[int]
    judged: Collection[int] | None = None
    levels: set[object] = field(factory=set)  # known to be data, even if one is spelled Total
    _pending: list[Row] = field(factory=list)
    _foot: str | None = None  # what the pending rows are, if not just empty
    _last: int = 0  # the line of the last row that was not empty
    _kept_totals: int | None = None  # the line of a row that looks like totals, but may be data

    @property
    def size(self) -> int:
        """The rows in a block: few enough to stay in the cache, enough to repay a numpy call."""
        return max((1 << 15) // self.layout.width, 512)

    def blocks(self) -> Iterator[Block]:
        width = self.layout.width
        ends = {0, width - 1} if self.grid.separator else ()  # which give away a row that is odd
        for stretch in self.grid.stretches(self.layout.after, width, {*self.wanted, *ends}):
            if stretch.block and self._is_all_data(stretch.block, stretch.last):
                self._last = stretch.block.lines[-1]
                yield stretch.block
                continue
            rows = iter(stretch.rows)
            while some := list(islice(rows, self.size)):
                yield self._pack(some)

    def note_end(self) -> None:
        """Say what was left out at the end of the file."""
        if self._kept_totals == self._last:
            note(f"line {self._last} looks like totals, but is kept since it may be a row of data.")
        if self._foot:
            note(f"left out {self._foot}.")
        elif self._pending and self.layout.width > 1:
            note(f"left out {plural(len(self._pending), 'empty row')} at the end of the file.")

    def _is_all_data(self, block: Block, last: list[str]) -> bool:
        """Return whether `_pack` is sure to keep each row: none is empty, a header or a foot."""
        if not last:
            return True
        if self._pending or is_empty(last) or (len(last) > 1 and may_be_foot(last)):
            return False
        names = self.layout.names or [""] * self.layout.width
        first = block.strips[0]
        if not len(rows := np.flatnonzero(first.among({"", names[0], *TOTALS}))):
            return True
        self.levels.update(first.take(rows).distinct()[1].cells())  # a word that recurs is data
        return not _has_row(block, rows, names) and not _has_row(block, rows, [""] * len(names))

    def _pack(self, rows: Iterable[Row]) -> Block:
        """Return the block for rows of any shape."""
        width = self.layout.width
        lines: list[int] = []
        kept: list[list[str]] = []
        for line, cells in rows:
            if not (cells and cells[0].strip()) and is_empty(cells):
                if self.judged is not None and max(len(cells), 1) >= width:
                    self._pending.append((line, [""] * width))
                continue
            is_foot, self._last = self._is_foot(line, cells), line
            if is_foot:
                self._pending.append((line, cells))
                continue
            if self._pending:
                lines += (above for above, _ in self._pending)
                kept += (self._fitted(*row) for row in self._pending)
                self._pending, self._foot = [], None
            lines.append(line)
            kept.append(cells if len(cells) == width else self._fitted(line, cells))
        self._refuse_second_header(lines, kept)
        flat = list(chain.from_iterable(kept))
        return Block(
            np.array(lines, np.int32), {at: trimmed(flat[at::width]) for at in self.wanted}
        )

    def _is_foot(self, line: int, cells: list[str]) -> bool:
        """Return whether a row may be totals or a remark, or lie below one."""
        if self.grid.declared.names:
            return False
        width, apart = self.layout.width, 0 < self._last < line - 1
        if (word := totals_word(cells, apart=apart)) and word not in self.levels:
            self.levels.add(word)  # one that recurs is data
            if not self._judges(cells):
                self._kept_totals = line
                return False
            self._foot = self._foot or f"the totals on line {line}, and any remarks below them"
            return True
        if self._foot and may_follow_totals(cells):
            return True
        if len(cells) == width and cells[-1].strip() and ":" not in cells[0]:
            return False  # as nearly every row is
        apart = apart and self._judges(cells)
        if (
            width > 1
            and is_remark(cells, width, apart=apart)
            and clean(cells[0]) not in self.levels
        ):
            self._foot = self._foot or f"the remarks below the table, from line {line}"
            return True
        return False

    def _judges(self, cells: list[str]) -> bool:
        if self.judged is None or len(cells) < self.layout.width:
            return True
        return next(at for at, cell in enumerate(cells) if cell.strip()) in self.judged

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
        guess = f"If the header is not on line {self.layout.line}, pass ", Option("header_line")
        raise DataError(
            f"this row has {plural(count, 'cell')}, but {model} {width}.",
            remedy,
            *[(*guess, " with its line.")] * self.layout.guessed,
        ).at(line=line)

    def _refuse_second_header(self, lines: list[int], rows: list[list[str]]) -> None:
        names = list(self.layout.names or ())
        if self.layout.guessed and len(names) > 1 and names[-1][:1].isalpha():
            alike = (at for at, row in enumerate(rows) if row[-1].strip() == names[-1])
            for at in alike:
                if list(map(clean, rows[at])) == names:
                    raise DataError(
                        "this row repeats the header.",
                        ("Delete it, or pass ", Option("header_line", self.layout.line)),
                        (
                            "if it is data. Pass ",
                            Option("header", False),
                            " if there is no header.",
                        ),
                    ).at(line=lines[at])


def _has_row(block: Block, rows: Array, cells: Sequence[str]) -> bool:
    """Return whether one of some rows has these cells, as far as the block holds them."""
    for at, strip in block.strips.items():
        if not len(rows := rows[strip.take(rows).among({cells[at]})]):
            return False
    return True
