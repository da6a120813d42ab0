"""The rows of the table, checked against its layout and turned into blocks of columns."""

from collections.abc import Collection, Iterator, Sequence
from itertools import chain, islice

import numpy as np

from puretree.core.errors import DataError, Option, Words, note
from puretree.core.hints import some
from puretree.core.words import plural
from puretree.data.cells import Array
from puretree.reading.layout.foot import TOTALS, Foot, may_be_foot
from puretree.reading.layout.header import Layout
from puretree.reading.layout.subtotals import Subtotals
from puretree.reading.names import clean
from puretree.reading.sources.raw_rows import Block, Grid, Row, Stretch, is_empty, span
from puretree.reading.sources.strips import trimmed


class Packer:
    """Turns the `wanted` positions of a grid's rows into blocks, less totals and remarks.

    Rows that are `predicted` must all come back, so subtotals stay, and empty rows between others.
    The `levels` are known to be data, even if one is spelled Total.
    """

    def __init__(
        self,
        grid: Grid,
        layout: Layout,
        wanted: Collection[int],
        levels: Collection[object] = (),
        predicted: Collection[int] | None = None,
    ) -> None:
        self._grid, self._layout, self._wanted = grid, layout, wanted
        self._foot = Foot(layout.width, set(levels), predicted)
        self._is_sheet = not grid.declared.names  # whose rows may be anything that people type
        self._subtotals = Subtotals(levels) if self._is_sheet and predicted is None else None

    @property
    def size(self) -> int:
        """The rows in a block: few enough to stay in the cache, enough to repay a numpy call."""
        return max((1 << 15) // self._layout.width, 512)

    def blocks(self) -> Iterator[Block]:
        width = self._layout.width
        ends = {0, width - 1} if self._grid.separator else ()  # which give away a row that is odd
        for stretch in self._grid.stretches(self._layout.after, width, {*self._wanted, *ends}):
            if stretch.block and self._is_all_data(stretch, stretch.block):
                self._foot.last_line = stretch.block.lines[-1]
                yield stretch.block
                continue
            rows = iter(stretch.rows)
            while part := list(islice(rows, self.size)):
                yield self._pack(part)

    def note_end(self) -> None:
        """Say what was left out."""
        if lines := self._subtotals and self._subtotals.lines:
            note(f"left out the subtotals on line{'s' * (len(lines) > 1)} {some(lines)}.")
        self._foot.note_end()

    def _is_all_data(self, stretch: Stretch, block: Block) -> bool:
        """Return whether `_pack` is sure to keep each row: none is empty, a header or totals."""
        if not (last := stretch.last):
            return True
        if self._foot.pending or is_empty(last) or (len(last) > 1 and may_be_foot(last)):
            return False
        blanks = [""] * self._layout.width
        names, first = self._layout.names or blanks, block.strips[0]
        rows = np.flatnonzero(first.among({"", names[0], *TOTALS}))
        if _has_row(block, rows, names) or _has_row(block, rows, blanks):
            return False
        if self._subtotals and self._subtotals.may_lie_in(stretch.text, len(block.lines)):
            return False
        self._foot.levels.update(first.take(rows).cells())  # a word that recurs is data
        return True

    def _pack(self, given: list[Row]) -> Block:
        """Return the block for rows of any shape."""
        width = self._layout.width
        rows = [
            row if len(row[1]) == width else self._fitted(*row)
            for row in self._foot.above(given, self._is_sheet)
        ]
        self._refuse_second_header(rows)
        rows = self._subtotals.removed_from(rows) if self._subtotals else rows
        flat = list(chain.from_iterable(cells for _, cells in rows))
        lines = np.array([line for line, _ in rows], np.int32)
        return Block(lines, {at: trimmed(flat[at::width]) for at in self._wanted})

    def _fitted(self, line: int, cells: list[str]) -> Row:
        layout, width = self._layout, self._layout.width
        if len(cells) >= width and is_empty(cells[width:]):
            return line, cells[:width]
        count = span(cells) if len(cells) > width else len(cells)
        naming = ", and give every column a name" if layout.names else ""
        remedies: list[Words] = [
            f"Put quotes around a cell that holds the separator{naming}."
            if count > width
            else "Write a missing cell as an empty one, or delete the line if it is not data."
        ]
        if layout.guessed:
            doubt = f"If the header is not on line {layout.line}, pass "
            remedies.append((doubt, Option("header_line"), " with its line."))
        model = "the header" if layout.names else "the first row"
        fault = f"this row has {plural(count, 'cell')}, but {model} has {width}."
        raise DataError(fault, *remedies).at(line=line)

    def _refuse_second_header(self, rows: list[Row]) -> None:
        names = list(self._layout.names or ())
        if not (self._layout.guessed and len(names) > 1 and names[-1][:1].isalpha()):
            return
        for line, cells in rows:
            if cells[-1].strip() == names[-1] and list(map(clean, cells)) == names:
                raise DataError(
                    "this row repeats the header.",
                    ("Delete it, or pass ", Option("header_line", self._layout.line)),
                    ("if it is data. Pass ", Option("header", False), " if there is no header."),
                ).at(line=line)


def _has_row(block: Block, rows: Array, cells: Sequence[str]) -> bool:
    """Return whether one of some rows has these cells, as far as the block holds them."""
    for at, strip in block.strips.items():
        if not len(rows := rows[strip.take(rows).among({cells[at]})]):
            return False
    return True
