"""Reading a test or prediction file: every column's kind is the one it had in training."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, BinaryIO

from attrs import evolve

from puretree.core import walk
from puretree.core.errors import DataError, KindError, Option, note
from puretree.core.frozen_map import FrozenMap
from puretree.core.hints import brief, some
from puretree.core.instants import INSTANT_KINDS
from puretree.core.limits import MAX_ROWS, within
from puretree.core.values import KINDS, Feature
from puretree.data.cells import gaps
from puretree.data.dataset import Dataset
from puretree.data.model import Model
from puretree.data.schema import Column, Schema
from puretree.data.table import Table
from puretree.reading.cells.conventions import Conventions
from puretree.reading.cells.level_column import LevelReader
from puretree.reading.cells.number_column import NumberReader
from puretree.reading.cells.pile import Pile
from puretree.reading.layout.packer import Packer
from puretree.reading.layout.positions import Positions
from puretree.reading.numbers import ALWAYS_MISSING
from puretree.reading.options import Options
from puretree.reading.schema.align import align, expected_names, has_header
from puretree.reading.schema.batch import Batch
from puretree.reading.schema.label_column import Columns, as_labelled, labelled_rows
from puretree.reading.sources.encoding import CODE_PAGES
from puretree.reading.sources.opening import Expected, grid_of
from puretree.reading.sources.raw_rows import Block

if TYPE_CHECKING:
    from puretree.reading.cells.date_column import DateReader

_BATCH_CELLS, _BATCH_ROWS = 1 << 19, 1 << 15


class SchemaReader:
    """A file that is read by the training schema, or for a model only as far as its tree asks.

    `readers` and `places` are by name, and hold the label and the weight if it is `labelled`.
    """

    def __init__(
        self, file: BinaryIO, trained: Schema | Model, options: Options, *, labelled: bool
    ) -> None:
        self.schema, self._needed = _schema_of(trained), _needed(trained)
        self._implied = isinstance(trained, Model) and trained.implied
        schema, by_name = self.schema, has_header(self.schema, options)
        expected = _expected(schema, self._implied, expected_names(schema) if by_name else ())
        self._grid = grid = grid_of(
            file, options if by_name else evolve(options, header=False), expected
        )
        options = evolve(options, missing={*schema.missing, *options.missing})
        found = align(grid, schema, [c.name for c in self._needed], options, labelled=labelled)
        self.layout, self.places = found.layout, found.places
        self._conventions = conventions = Conventions(grid, options, schema.decimal)
        if _is_old(schema):  # its levels may hold #N/A, and its Parquet files had ? for a gap
            conventions.gaps = ALWAYS_MISSING.union(options.missing)
        self.readers = {column.name: _reader(column, conventions) for column in self._needed}
        self.label = self.weight = None
        names = Positions(self.layout).names
        if found.label is not None:
            self.label = names[found.label] if schema.label is None else schema.label
            self.places[self.label] = found.label
            self.readers[self.label] = _label_reader(self.label, schema, conventions)
        if found.weight is not None:
            self.weight = names[found.weight]
            self.places[self.weight] = found.weight
            self.readers[self.weight] = NumberReader(self.weight, conventions)
        self.size = self.unlabelled = self._drained = 0
        # Given a bare schema, it is not known which columns matter, so gaps in training excuse one.
        self._empty = {c.name for c in self._needed if isinstance(trained, Model) or not c.gaps}

    def blocks(self, extra: Sequence[int] = ()) -> Iterator[Block]:
        """Take in each block, and then yield it. The `extra` positions are there as spelled."""
        schema, places = self.schema, set(self.places.values())
        levels = set[object](schema.labels).union(*(column.levels for column in schema.columns))
        predicted = places if self.label is None else None
        packer = Packer(self._grid, self.layout, {*places, *extra}, levels, predicted)
        for block in packer.blocks():
            if self.label is not None:
                whole = len(block.lines)
                block = labelled_rows(block, self.places[self.label], self._conventions)
                self.unlabelled += whole - len(block.lines)
            self._take(block)
            yield block
        packer.note_end()

    def _take(self, block: Block) -> None:
        strips = {name: block.strips[at] for name, at in self.places.items()}
        numbers = (
            strips[name] for name, each in self.readers.items() if isinstance(each, NumberReader)
        )
        self._conventions.settle_mark(numbers, block.lines)
        for name, reader in self.readers.items():
            reader.add(strips[name], block.lines)
        self.size += len(block.lines)
        within(self.size, MAX_ROWS, "rows or more")

    def drain(self) -> Table:
        """Return the rows taken in so far, and forget them."""
        columns = {name: reader.drain() for name, reader in self.readers.items()}
        self._empty = {name for name in self._empty if gaps(columns[name]).all()}
        size, self.size, self._drained = self.size, 0, self._drained + self.size
        return Table(FrozenMap(columns), size)

    def note_end(self) -> None:
        """Tell of the columns that were wholly empty, and of levels that training never saw."""
        empty = [column.name for column in self._needed if column.name in self._empty]
        is_sheet = self._conventions.typed and not self._conventions.exact
        if empty and self._drained > (0 if is_sheet else 1):
            unsaved = "If it holds formulas, open the workbook and save it, to store their values."
            cause = f"every cell is missing in column {some(empty)}, which the model reads."
            note(cause, unsaved if is_sheet else "")
        for name, reader in self.readers.items():
            # The schema of a bare tree knows only the levels that the tree names.
            if isinstance(reader, LevelReader) and (name == self.label or not self._implied):
                reader.note_unseen("labels" if name == self.label else "levels")


def _schema_of(trained: Schema | Model) -> Schema:
    if not isinstance(trained, Schema | Model):
        raise KindError(
            f"schema must be a Schema or a Model, not {type(trained).__name__}.",
            "Make a Model of a tree with Model(tree).",
        )
    return trained.schema if isinstance(trained, Model) else trained


def _needed(trained: Schema | Model) -> Sequence[Column]:
    if isinstance(trained, Schema):
        return trained.columns
    asked = walk.kinds(trained.tree)
    return [column for column in trained.schema.columns if column.name in asked]


def _is_old(schema: Schema) -> bool:
    """Return whether a schema comes from a version 1 model file, or was written by hand."""
    return any(column.gaps is None for column in schema.columns)


def _expected(schema: Schema, implied: bool, names: Sequence[str]) -> Expected:
    """Return what training shows of a later file, which may be too short to show it itself."""
    if _is_old(schema) and not implied:  # its levels may hold quotes, or letters read this way
        return Expected(names, ["cp1252"], single_quotes=False)
    words = [*names, *schema.labels, *(level for c in schema.columns for level in c.levels[:1000])]
    text = "".join(word for word in map(str, words) if not word.isascii())
    able = [page for page in CODE_PAGES if text.encode(page, "ignore").decode(page) == text]
    usual = "cp1252" if text and "cp1252" in able else None
    return Expected(names, [page] if (page := schema.encoding or usual) else able)


def _reader(column: Column, conventions: Conventions) -> "NumberReader | DateReader | LevelReader":
    if column.kind == "number":
        return NumberReader(column.name, conventions, column.spelling.unit)
    if column.kind not in INSTANT_KINDS.values():
        return LevelReader(column, conventions)
    from puretree.reading.cells.date_column import DateReader  # slow to import

    return DateReader(column, conventions)


def _label_reader(
    name: Feature, schema: Schema, conventions: Conventions
) -> NumberReader | LevelReader:
    if schema.task == "regression":
        return NumberReader(name, conventions, schema.unit)
    kind = KINDS[type(schema.labels[0])] if schema.labels else "text"
    return LevelReader(Column(name, kind, schema.labels), conventions)


def batches(
    file: BinaryIO, trained: Schema | Model, options: Options, keep: Sequence[Feature]
) -> Iterator[Batch]:
    """Yield a file's rows, some at a time. There is always a first batch, if only an empty one."""
    later = SchemaReader(file, trained, options, labelled=False)
    places = Positions(later.layout)
    positions = [places.one(name, Option("keep")) for name in places.listed(keep)]
    kept = {places.names[at]: at for at in positions}
    cells: dict[Feature, list[str]] = {name: [] for name in kept}
    size, given = _BATCH_CELLS // later.layout.width, False

    def batch() -> Batch:
        spelled = {name: tuple(strip) for name, strip in cells.items()}
        cells.update({name: [] for name in kept})
        return Batch(later.drain(), FrozenMap(spelled))

    for block in later.blocks(positions):
        for name, at in kept.items():
            cells[name] += block.strips[at].cells()
        if later.size >= min(size, _BATCH_ROWS):
            given = True
            yield batch()
    if later.size or not given:
        yield batch()
    later.note_end()


def later_set(file: BinaryIO, trained: Schema | Model, options: Options) -> Dataset:
    """Return a file's labelled rows."""
    later, lines = SchemaReader(file, trained, options, labelled=True), Pile()
    schema, label = later.schema, later.label
    assert label is not None
    for block in later.blocks():
        lines.add(block.lines)
    spellings = {column.name: column.spelling for column in schema.columns}
    found = Columns(later.drain(), spellings, lines.array(), later.unlabelled)
    kept = "missing", "decimal", "width", "encoding", "unit"
    same = {name: getattr(schema, name) for name in kept}
    rows = as_labelled(found, label, later.weight, schema.task, schema.labels, **same)
    if isinstance(classes := later.readers[label], LevelReader) and classes.unseen == len(rows):
        raise DataError(
            f"its labels in column {brief(label)}, such as {some(classes.examples)}, share nothing "
            f"with those of training: {some(schema.labels)}."
        )
    if schema.weight is not None and later.weight is None:
        note(f"the file has no column {brief(schema.weight)} of weights, so each row counts once.")
    later.note_end()
    return rows
