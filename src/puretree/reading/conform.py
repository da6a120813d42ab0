"""Reading a test or prediction file: every column's kind is the one it had in training."""

from collections.abc import Iterator, Sequence
from typing import BinaryIO

from attrs import evolve

from puretree.core import walk
from puretree.core.errors import DataError, KindError
from puretree.core.frozen_map import FrozenMap
from puretree.core.limits import MAX_ROWS, within
from puretree.core.values import KINDS, Feature
from puretree.data.dataset import Dataset
from puretree.data.model import Model
from puretree.data.schema import Column, Schema
from puretree.data.table import Table
from puretree.reading.align import align, expected_names, has_header
from puretree.reading.batch import Batch
from puretree.reading.columns import Conventions, Numbers, stray
from puretree.reading.decimal_mark import decimals_of
from puretree.reading.labels import labelled, labelled_rows, with_labels
from puretree.reading.levels import Levels
from puretree.reading.opening import grid_of
from puretree.reading.options import Options
from puretree.reading.positions import Positions
from puretree.reading.rows import Block, Packer, brief, clean, some

_BATCH_CELLS, _BATCH_ROWS = 1 << 19, 1 << 15


class SchemaReader:
    """A file that is read by the training schema, or for a model only as far as its tree asks."""

    def __init__(
        self, file: BinaryIO, trained: Schema | Model, options: Options, *, labelled: bool
    ) -> None:
        self.schema, needed = schema_of(trained), _needed(trained)
        schema, names = self.schema, [column.name for column in needed]
        if has_header(schema, options):
            self._grid = grid_of(file, options, expected_names(schema))
        else:
            self._grid = grid_of(file, evolve(options, header=False))
        self.layout, self._places, self.label = align(
            self._grid, schema, names, options, labelled=labelled
        )
        decimals = decimals_of(self._grid.separator, options.decimal, schema.decimal)
        self.conventions = conventions = Conventions({*schema.missing, *options.missing}, decimals)
        self._numbers = {
            c.name: Numbers(conventions, codes=True) for c in needed if c.kind == "number"
        }
        self._levels = {c.name: Levels(c, conventions) for c in needed if c.kind != "number"}
        self.size = self.unlabelled = 0
        self._trained = trained

    def blocks(self, extra: Sequence[int]) -> Iterator[Block]:
        """Take in each block, and then yield it. The `extra` positions are there as spelled."""
        places = self._places
        levels = set[object](self.schema.labels).union(*(c.levels for c in self.schema.columns))
        packer = Packer(self.layout, {*places.values(), *extra}, self.label is None, levels)
        for block in self._grid.blocks(packer):
            if self.label is not None:
                whole, block = block, labelled_rows(block, self.label, self.conventions)
                self.unlabelled += len(whole.lines) - len(block.lines)
            self._take(block)
            yield block
        packer.note_end()

    def _take(self, block: Block) -> None:
        decimals, places = self.conventions.decimals, self._places
        strips = [block.strips[places[name]] for name in self._numbers]
        decimals.settle(strips, block.lines, self.conventions.is_gap)
        for (name, numbers), strip in zip(self._numbers.items(), strips, strict=True):
            if (row := numbers.add(strip)) is not None:
                raise stray(block.lines[row], name, clean(strip[row]), decimals, trained=True)
        for name, levels in self._levels.items():
            levels.add(block.strips[places[name]], block.lines)
        self.size += len(block.lines)
        within(self.size, MAX_ROWS, "rows or more")

    def drain(self) -> Table:
        """Return the rows taken in so far, and forget them."""
        columns = self._numbers | self._levels
        size, self.size = self.size, 0
        return Table(FrozenMap({name: columns[name].drain() for name in self._places}), size)

    def note_unseen(self) -> None:
        unseen = [levels for levels in self._levels.values() if levels.unseen]
        trained = self._trained
        # The schema of a bare tree knows only the levels that the tree names.
        if unseen and not (isinstance(trained, Model) and Model(trained.tree) == trained):
            for levels in unseen:
                levels.note_unseen("levels")


def schema_of(trained: Schema | Model) -> Schema:
    if not isinstance(trained, Schema | Model):
        raise KindError(
            f"schema must be a Schema or a Model, not {type(trained).__name__}. "
            "Make a Model of a tree with Model(tree)."
        )
    return trained.schema if isinstance(trained, Model) else trained


def _needed(trained: Schema | Model) -> Sequence[Column]:
    if isinstance(trained, Schema):
        return trained.columns
    asked = walk.kinds(trained.tree)
    return [column for column in trained.schema.columns if column.name in asked]


def batches(
    file: BinaryIO, trained: Schema | Model, options: Options, keep: Sequence[Feature]
) -> Iterator[Batch]:
    """Yield a file's rows, some at a time. There is always a first batch, if only an empty one."""
    later = SchemaReader(file, trained, options, labelled=False)
    places = Positions(later.layout)
    kept = {
        places.names[at]: at for at in (places.one(n, "for --keep") for n in places.listed(keep))
    }
    cells: dict[Feature, list[str]] = {name: [] for name in kept}
    size, given = _BATCH_CELLS // later.layout.width, False

    def batch() -> Batch:
        spelled = {name: tuple(map(clean, strip)) for name, strip in cells.items()}
        cells.update({name: [] for name in kept})
        return Batch(later.drain(), FrozenMap(spelled))

    for block in later.blocks(list(kept.values())):
        for name, at in kept.items():
            cells[name] += block.strips[at]
        if later.size >= min(size, _BATCH_ROWS):
            given = True
            yield batch()
    if later.size or not given:
        yield batch()
    later.note_unseen()


def later_set(file: BinaryIO, trained: Schema | Model, options: Options) -> Dataset:
    """Return a file's labelled rows."""
    later = SchemaReader(file, trained, options, labelled=True)
    schema, at = later.schema, later.label
    assert at is not None
    name = Positions(later.layout).names[at] if schema.label is None else schema.label
    kind = KINDS[type(schema.labels[0])] if schema.labels else "text"
    column = Levels(Column(name, kind, schema.labels), later.conventions)
    for block in later.blocks([at]):
        column.add(block.strips[at], block.lines)
    table, labels = with_labels(
        later.drain(), column.drain(), name, later.unlabelled, schema.labels
    )
    if column.unseen == table.size:
        raise DataError(
            f"its labels in column {brief(name)}, such as {some(column.examples)}, share nothing "
            f"with those of training: {some(schema.labels)}."
        )
    later.note_unseen()
    column.note_unseen("labels")
    spelling = {"missing": schema.missing, "decimal": schema.decimal, "width": schema.width}
    return labelled(table, name, labels, **spelling)
