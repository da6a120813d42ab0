"""Reading a training file: every column's kind is worked out from all of its cells."""

from collections.abc import Collection, Mapping
from typing import BinaryIO

import numpy as np
from attrs import frozen

from puretree.core.errors import DataError, note
from puretree.core.frozen_map import FrozenMap
from puretree.core.limits import MAX_ROWS, within
from puretree.core.values import Feature
from puretree.data.cells import Array, gaps
from puretree.data.dataset import Dataset
from puretree.data.labels import task_of_labels
from puretree.data.table import Table
from puretree.reading.columns import Conventions, Numbers, Pile, Spellings, option
from puretree.reading.decimal_mark import decimals_of
from puretree.reading.header import with_header, without_header
from puretree.reading.kinds import as_levels
from puretree.reading.labels import labelled, labelled_rows, with_labels
from puretree.reading.opening import grid_of, rewindable
from puretree.reading.options import Options
from puretree.reading.positions import Positions
from puretree.reading.rows import Grid, Layout, Packer, brief
from puretree.reading.spelling_variants import note_twins, one_spelling


@frozen
class Reading:
    """The columns of a file, the label among them, and how the file spelled them."""

    table: Table
    label: Feature | None
    spelling: Mapping[str, object]
    unlabelled: int


def training_set(file: BinaryIO, options: Options) -> Dataset:
    """Return the labelled rows of a file."""
    found = infer(file, options, labelled=True)
    assert found.label is not None
    table = found.table
    if options.label is None and found.unlabelled > table.size > 0:
        raise DataError(
            f"the last column, {brief(found.label)}, is mostly empty. "
            "Name the label with --label, even if it is that one."
        )
    table, labels = with_labels(table, table.columns[found.label], found.label, found.unlabelled)
    if task_of_labels(labels) == "regression":
        raise DataError(
            f"the label column {brief(found.label)} looks continuous, with {len(labels.values):,} "
            f"different numbers in {table.size:,} rows, and puretree predicts classes.\n"
            "Choose another column with --label, put the numbers into groups, "
            f"or pass {option('text', found.label)} if they are the classes."
        )
    return labelled(table, found.label, labels, **found.spelling)


def infer(file: BinaryIO, options: Options, *, labelled: bool) -> Reading:
    """Return a file's columns. Rows whose label is plainly missing are left out."""
    file = rewindable(file)
    grid = grid_of(file, options)
    layout = _layout(grid, options)
    places = Positions(layout)
    ignored = places.every(options.ignore, "ignore")
    label = places.label(options.label, ignored) if labelled else None
    if 0 in places.unnamed - ignored - {label} and _starts_with_index(grid, layout):
        note("the first column has no name, so it is taken for row numbers and left out.")
        ignored.add(0)
    names = places.kept(ignored)
    text = {*names} if options.text is True else places.every(options.text or (), "text")
    text.update(grid.text)
    decimals = decimals_of(grid.separator, options.decimal, None)
    conventions = Conventions(options.missing, decimals)

    packer = Packer(layout, names)
    columns, lines, unlabelled = _gather(grid, packer, names, text, label, conventions)
    packer.note_end()
    # Numbers have lost their spelling, so a column that turns out to be text is read again.
    if again := names.keys() - columns.keys():
        file.seek(0)
        packer = Packer(layout, again if label is None else {*again, label})
        columns |= _gather(grid_of(file, options), packer, again, again, label, conventions)[0]
    if not len(lines) and not unlabelled:
        raise DataError("there are no rows below the header.")

    cells = {}
    for at, name in names.items():
        column = columns.pop(at)
        if isinstance(column, Numbers):
            cells[name] = column.drain()
        else:
            levels = as_levels(name, column, lines, conventions, forced=at in text)
            merge = at == label and at not in text
            cells[name] = one_spelling(name, levels) if merge else note_twins(name, levels)
    for at in places.unnamed & names.keys() - {label}:
        if gaps(cells[names[at]]).all():
            del cells[names[at]]
    spelling = {
        "missing": options.missing,
        "decimal": decimals.mark if grid.separator else options.decimal,
        "width": None if layout.names else layout.width,
    }
    table = Table(FrozenMap(cells), len(lines))
    return Reading(table, None if label is None else names[label], spelling, unlabelled)


def _layout(grid: Grid, options: Options) -> Layout:
    if not options.header:
        return without_header(grid)
    names = [options.label] if isinstance(options.label, str) else []
    return with_header(grid, declared=options.header_line is not None, names=names)


def _starts_with_index(grid: Grid, layout: Layout) -> bool:
    return any(cells[0] for line, cells in grid.head if line > layout.after)


def _gather(
    grid: Grid,
    packer: Packer,
    wanted: Collection[int],
    text: Collection[int],
    label: int | None,
    conventions: Conventions,
) -> tuple[dict[int, Numbers | Spellings], Array, int]:
    """Go through the file, and return its columns, each row's line, and the rows with no label.

    A column is absent if it stopped being numbers after the first block.
    """
    columns: dict[int, Numbers | Spellings] = {
        at: Spellings() if at in text else Numbers(conventions) for at in wanted
    }
    lines, unlabelled = Pile(), 0
    for whole in grid.blocks(packer):
        block = whole if label is None else labelled_rows(whole, label, conventions)
        unlabelled += len(whole.lines) - len(block.lines)
        numbers = {at: column for at, column in columns.items() if isinstance(column, Numbers)}
        conventions.decimals.settle(
            [block.strips[at] for at in numbers], block.lines, conventions.is_gap
        )
        for at, column in numbers.items():
            if column.add(block.strips[at]) is not None:
                if len(lines):
                    del columns[at]
                else:
                    columns[at] = Spellings()
        for at, each in columns.items():
            if isinstance(each, Spellings):
                each.add(block.strips[at])
        lines.add(np.fromiter(block.lines, np.int32))
        within(len(lines), MAX_ROWS, "rows or more")
    return columns, lines.array(), unlabelled
