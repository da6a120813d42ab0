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
from puretree.reading.cells.kinds import (
    Read,
    are_codes,
    as_booleans,
    check_words,
    has_digits,
    names_codes,
)
from puretree.reading.cells.level_column import Levels
from puretree.reading.cells.number_column import Numbers
from puretree.reading.cells.pile import Pile
from puretree.reading.cells.spelling_variants import as_text
from puretree.reading.cells.spellings import Spelled, Spellings
from puretree.reading.layout.header import with_header, without_header
from puretree.reading.layout.packer import Packer
from puretree.reading.numbers import CURRENCIES
from puretree.reading.options import Options
from puretree.reading.schema.label_column import Columns, labelled, labelled_rows, task_of
from puretree.reading.schema.roles import roles_of
from puretree.reading.sources.opening import Expected, grid_of
from puretree.reading.sources.raw_rows import Block
from puretree.reading.sources.streams import rewindable
from puretree.reading.sources.strips import Listed, Strip

Gatherer: TypeAlias = Numbers | Levels | Spellings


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
    return labelled(
        found,
        label,
        None if roles.weight is None else roles.names[roles.weight],
        task,
        unit=found.spellings[label].unit if task == "regression" else "",
        missing=options.missing,
        decimal=reader.conventions.decimals.mark if grid.separator else options.decimal,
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
        gathered = {at: self._gatherer(at) for at in names}
        lines, unlabelled = self._gather(packer, gathered)
        packer.note_end()
        if not len(lines) and not unlabelled:
            raise DataError("there are no rows below the header.")
        read = self._typed(gathered)
        # Numbers have lost their spelling, so a column that turns out to be text is read again.
        if again := names.keys() - read.keys() - gathered.keys():
            self._file.seek(0)
            grid = grid_of(
                self._file, evolve(self._options, encoding=self.grid.encoding), Expected()
            )
            late: dict[int, Gatherer] = {at: Spellings() for at in again}
            wanted = again if label is None else {*again, label}
            self._gather(Packer(grid, self.layout, wanted), late)
            gathered |= late
        read |= self._spelled(gathered, lines)
        unnamed = (read.keys() & self.roles.unnamed) - {label}
        blank = {at for at in unnamed if gaps(read[at][0]).all()}
        kept = {name: read[at] for at, name in names.items() if at not in blank}
        table = Table(FrozenMap({name: cells for name, (cells, _) in kept.items()}), len(lines))
        spellings = {name: self._unquoted(*each) for name, each in kept.items()}
        return Columns(table, spellings, lines, unlabelled)

    def _gatherer(self, at: int) -> Gatherer:
        roles = self.roles
        if at in roles.orders:
            return Levels(Column(roles.names[at], "ordered", roles.orders[at]), self.conventions)
        if at in roles.text or at in roles.dates:
            return Spellings()
        codes = at in roles.numbers or not names_codes(roles.names[at])
        return Numbers(self.conventions, codes=codes)

    def _gather(self, packer: Packer, gathered: dict[int, Gatherer]) -> tuple[Array, int]:
        """Go through the file, and return each row's line and the number of rows with no label.

        A column is taken out of `gathered` if it stops being numbers after the first block.
        """
        lines, unlabelled, label = Pile(), 0, self.roles.label
        for whole in packer.blocks():
            block = whole if label is None else labelled_rows(whole, label, self.conventions)
            unlabelled += len(whole.lines) - len(block.lines)
            for at in self._no_longer_numbers(block, gathered, first=not len(lines)):
                del gathered[at]
                if not len(lines):
                    gathered[at] = Spellings()
            for at, column in gathered.items():
                if isinstance(column, Spellings):
                    column.add(block.strips[at])
                elif isinstance(column, Levels):
                    column.add(block.strips[at], block.lines)
            lines.add(block.lines)
            within(len(lines), MAX_ROWS, "rows or more")
        return lines.array(), unlabelled

    def _no_longer_numbers(
        self, block: Block, gathered: dict[int, Gatherer], *, first: bool
    ) -> list[int]:
        """Give a block to the columns of numbers, and return those that can't take it."""
        numbers = {at: column for at, column in gathered.items() if isinstance(column, Numbers)}
        others = [at for at in numbers if first and self._fits_date_format(at, block.strips[at])]
        numbers = {at: column for at, column in numbers.items() if at not in others}
        strips = [block.strips[at] for at in numbers]
        self.conventions.decimals.settle(strips, block.lines, self.conventions.is_gap)
        for (at, column), strip in zip(numbers.items(), strips, strict=True):
            if (row := column.add(strip)) is not None:
                if at in self.roles.numbers:
                    error = column.stray(self.roles.names[at], [strip.cell(row)], settled=True)
                    raise error.at(line=int(block.lines[row]))
                others.append(at)
        return others

    def _fits_date_format(self, at: int, strip: Strip) -> bool:
        """Return whether numbers such as 20240131 are dates, by the format that was given."""
        if not self._options.date_format or at in self.roles.numbers or at == self.roles.label:
            return False
        from puretree.reading.cells.date_column import Dates

        dates = Dates(Listed(strip.first(100)), self.conventions, self._options.date_format)
        return not dates.gaps.all() and not dates.unread(dates.orders()[0]).any()

    def _typed(self, gathered: dict[int, Gatherer]) -> dict[int, Read]:
        """Take the numbers and the ordered levels out of `gathered`, and return all but codes."""
        read = {}
        for at, column in list(gathered.items()):
            if not isinstance(column, Spellings):
                spelling, cells = column.spelling, column.drain()
                if isinstance(column, Levels) or not self._are_words(at, column, cells):
                    read[at] = cells, spelling
                del gathered[at]
        return read

    def _are_words(self, at: int, column: Numbers, cells: Cells) -> bool:
        """Return whether numbers would lose what they are: codes, or classes such as 2 doors."""
        if at in self.roles.numbers:
            return False
        if at == self.roles.label and column.unit not in ("", "%", *CURRENCIES):
            return (self._options.task or task_of(cells)) == "classification"
        return are_codes(cells, column.zero_padded)

    def _spelled(self, gathered: dict[int, Gatherer], lines: Array) -> dict[int, Read]:
        """Return the other columns. Dates that leave their order open wait for the rest."""
        read, waiting = {}, {}
        for at in sorted(gathered):
            column = gathered.pop(at)
            assert isinstance(column, Spellings)
            waiting[at] = column.finish(self.roles.names[at], lines)
            with suppress(OpenOrderError):
                read[at] = self._read(at, waiting[at])
                del waiting[at]
        return read | {at: self._read(at, column) for at, column in waiting.items()}

    def _read(self, at: int, column: Spelled) -> Read:
        conventions, is_label = self.conventions, at == self.roles.label
        found = None
        if at not in self.roles.text:
            found = as_booleans(column, conventions)
            if not found and has_digits(column):
                from puretree.reading.cells.date_kind import as_dates  # slow to import

                pattern = self.roles.dates.get(at)
                found = None if is_label else as_dates(column, conventions, pattern)
                if not found:
                    check_words(column, conventions)
        merge = None if at in self.roles.text else "labels" if is_label else "levels"
        cells, spelling = found or as_text(column, conventions, merge)
        return cells, evolve(spelling, padding=column.padding)

    def _unquoted(self, cells: Cells, spelling: Spelling) -> Spelling:
        """Add what the cells lost as they were cut apart, unless a level starts or ends with it."""
        if not (lost := set(self.grid.padding)):
            return spelling
        if isinstance(cells, Coded):
            lost -= {end for level in map(str, cells.values) for end in level[:1] + level[-1:]}
        return evolve(spelling, padding="".join(sorted(lost.union(spelling.padding))))
