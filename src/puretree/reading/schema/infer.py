"""Reading a training file: every column's kind is worked out from all of its cells."""

from contextlib import suppress
from typing import BinaryIO, TypeAlias

from attrs import evolve

from puretree.core.errors import DataError, Option
from puretree.core.frozen_map import FrozenMap
from puretree.core.hints import brief
from puretree.core.limits import MAX_ROWS, within
from puretree.data.cells import Array, Cells, Coded, gaps
from puretree.data.dataset import Dataset
from puretree.data.schema import Column, Spelling
from puretree.data.table import Table
from puretree.reading.cells.conventions import Conventions, OpenOrderError
from puretree.reading.cells.level_column import LevelReader
from puretree.reading.cells.number_column import NumberReader
from puretree.reading.cells.pile import Pile
from puretree.reading.cells.raw_column import RawColumn, RawReader, Read
from puretree.reading.cells.slips import has_digits, refuse_slips
from puretree.reading.cells.text_column import as_booleans, as_text
from puretree.reading.layout.header import with_header, without_header
from puretree.reading.layout.packer import Packer
from puretree.reading.numbers import CURRENCIES
from puretree.reading.options import Options
from puretree.reading.schema.label_column import (
    Columns,
    as_labelled,
    labelled_rows,
    note_gap_words,
    task_of,
)
from puretree.reading.schema.roles import roles_of
from puretree.reading.sources.opening import Expected, grid_of
from puretree.reading.sources.raw_rows import Block
from puretree.reading.sources.streams import rewindable

Readers: TypeAlias = dict[int, NumberReader | LevelReader | RawReader]


def training_set(file: BinaryIO, options: Options) -> Dataset:
    """Return the labelled rows of a file."""
    reader = TrainingReader(file, options, labelled=True)
    found, roles, grid = reader.columns(), reader.roles, reader.grid
    assert roles.label is not None
    label = roles.names[roles.label]
    if options.label is None and found.unlabelled > found.table.size > 0:
        raise DataError(
            f"the last column, {brief(label)}, is mostly empty.",
            ("Name the label with ", Option("label"), ", even if it is that one."),
        )
    task = options.task or task_of(found.table.columns[label])
    note_gap_words(found.table.columns[label], label)
    return as_labelled(
        found,
        label,
        None if roles.weight is None else roles.names[roles.weight],
        task,
        unit=found.spellings[label].unit if task == "regression" else "",
        missing=options.missing,
        decimal=reader.conventions.known_mark if grid.separator else options.decimal,
        width=None if reader.layout.names else reader.layout.width,
        encoding=None if (grid.encoding or "utf").startswith("utf") else grid.encoding,
    )


class TrainingReader:
    """A file with no schema to go by. Each column is taken for numbers until it shows otherwise."""

    def __init__(self, file: BinaryIO, options: Options, *, labelled: bool) -> None:
        self._file, self._options = rewindable(file), options
        self.grid = grid = grid_of(self._file, options, Expected())
        names = [options.label] if isinstance(options.label, str) else []
        self.layout = with_header(grid, options, names) if options.header else without_header(grid)
        self.roles = roles_of(grid, self.layout, options, labelled=labelled)
        self.conventions = Conventions(grid, options)

    def columns(self) -> Columns:
        """Return the columns. Rows whose label is plainly missing are left out."""
        names, label = self.roles.names, self.roles.label
        packer = Packer(self.grid, self.layout, names)
        readers: Readers = {at: self._reader(at) for at in names}
        lines, unlabelled = self._gather(packer, readers)
        packer.note_end()
        if not len(lines) and not unlabelled:
            raise DataError("there are no rows below the header.")
        raw = {at: reader for at, reader in readers.items() if isinstance(reader, RawReader)}
        read = self._drained(readers)
        # Numbers have lost their spelling, so a column that turns out to be text is read again.
        if again := {at: RawReader() for at in names.keys() - read.keys() - raw.keys()}:
            self._file.seek(0)
            options = evolve(self._options, encoding=self.grid.encoding)
            grid = grid_of(self._file, options, Expected())
            wanted = again if label is None else {*again, label}
            self._gather(Packer(grid, self.layout, wanted), {**again})
        read |= self._inferred(raw | again, lines)
        unnamed = (read.keys() & self.roles.unnamed) - {label}
        blank = {at for at in unnamed if gaps(read[at][0]).all()}
        kept = {name: read[at] for at, name in names.items() if at not in blank}
        table = Table(FrozenMap({name: cells for name, (cells, _) in kept.items()}), len(lines))
        spellings = {name: self._unquoted(*each) for name, each in kept.items()}
        return Columns(table, spellings, lines, unlabelled)

    def _reader(self, at: int) -> NumberReader | LevelReader | RawReader:
        roles, name = self.roles, self.roles.names[at]
        if at in roles.orders:
            return LevelReader(Column(name, "ordered", roles.orders[at]), self.conventions)
        if at in roles.text or at in roles.dates:
            return RawReader()
        return NumberReader(name, self.conventions, settled=at in roles.numbers)

    def _gather(self, packer: Packer, readers: Readers) -> tuple[Array, int]:
        """Go through the file, and return each row's line and the number of rows with no label."""
        lines, unlabelled, label = Pile(), 0, self.roles.label
        for whole in packer.blocks():
            block = whole if label is None else labelled_rows(whole, label, self.conventions)
            unlabelled += len(whole.lines) - len(block.lines)
            self._take(block, readers, first=not len(lines))
            lines.add(block.lines)
            within(len(lines), MAX_ROWS, "rows or more")
        return lines.array(), unlabelled

    def _take(self, block: Block, readers: Readers, *, first: bool) -> None:
        """Give each reader its cells. One that stops being numbers after the `first` block goes."""
        numbers = {at for at, reader in readers.items() if isinstance(reader, NumberReader)}
        if first and self._options.date_format:
            from puretree.reading.cells.date_column import fit_date_format

            for at in numbers - {*self.roles.numbers, self.roles.label}:
                if fit_date_format(block.strips[at], self.conventions):
                    readers[at] = RawReader()
                    numbers.remove(at)
        self.conventions.settle_mark((block.strips[at] for at in sorted(numbers)), block.lines)
        for at in list(readers):
            try:
                readers[at].add(block.strips[at], block.lines)
            except DataError:
                if at not in numbers or at in self.roles.numbers:
                    raise
                del readers[at]
                if first:
                    readers[at] = RawReader()
                    readers[at].add(block.strips[at], block.lines)

    def _drained(self, readers: Readers) -> dict[int, Read]:
        """Empty `readers`, and return the ordered levels and the numbers that are truly numbers."""
        read = {}
        while readers:
            at, reader = readers.popitem()
            if not isinstance(reader, RawReader):
                spelling, cells = reader.spelling, reader.drain()
                if isinstance(reader, LevelReader) or not self._are_words(at, reader, cells):
                    read[at] = cells, spelling
        return read

    def _are_words(self, at: int, reader: NumberReader, cells: Cells) -> bool:
        """Return whether numbers would lose what they are: codes, or classes such as 2 doors."""
        if at in self.roles.numbers:
            return False
        if at == self.roles.label and reader.unit not in ("", "%", *CURRENCIES):
            return (self._options.task or task_of(cells)) == "classification"
        return reader.are_codes(cells)

    def _inferred(self, raw: dict[int, RawReader], lines: Array) -> dict[int, Read]:
        """Return the other columns. Dates that leave their order open wait for the rest."""
        read, waiting = {}, {}
        for at in sorted(raw):
            waiting[at] = raw[at].finish(self.roles.names[at], lines)
            with suppress(OpenOrderError):
                read[at] = self._read(at, waiting[at])
                del waiting[at]
        read |= {at: self._read(at, column) for at, column in waiting.items()}
        return {
            at: (cells, evolve(spelling, padding="".join(sorted(raw[at].padding))))
            for at, (cells, spelling) in read.items()
        }

    def _read(self, at: int, column: RawColumn) -> Read:
        conventions, is_label = self.conventions, at == self.roles.label
        if at in self.roles.text:
            return as_text(column.sorted(), conventions, None)
        if found := as_booleans(column, conventions):
            return found
        if has_digits(column):
            from puretree.reading.cells.date_column import as_dates  # slow to import

            if not is_label and (found := as_dates(column, conventions, self.roles.dates.get(at))):
                return found
            refuse_slips(column := column.sorted(), conventions)
        return as_text(column.sorted(), conventions, "labels" if is_label else "levels")

    def _unquoted(self, cells: Cells, spelling: Spelling) -> Spelling:
        """Add what the cells lost as they were cut apart, unless a level starts or ends with it."""
        if not (lost := set(self.grid.padding)):
            return spelling
        if isinstance(cells, Coded):
            lost -= {end for level in map(str, cells.values) for end in level[:1] + level[-1:]}
        return evolve(spelling, padding="".join(sorted(lost.union(spelling.padding))))
