"""Reading a training file: every column's kind is worked out from all of its cells."""

from collections.abc import Collection, Mapping
from typing import BinaryIO, cast

import numpy as np
from attrs import frozen

from puretree.core.errors import DataError, note
from puretree.core.frozen_map import FrozenMap
from puretree.core.limits import MAX_ROWS, within
from puretree.core.values import Feature
from puretree.data.cells import Array, Cells, Coded, coded, gaps
from puretree.data.dataset import Dataset, looks_continuous
from puretree.data.table import Table
from puretree.formats.tables.columns import Conventions, Numbers, Pile, Spellings, option, stray
from puretree.formats.tables.grid import Grid, Layout, Packer, brief, some
from puretree.formats.tables.labels import as_labels, labelled, labelled_rows, note_unlabelled
from puretree.formats.tables.layout import with_header, without_header
from puretree.formats.tables.marks import Decimals, usual_mark
from puretree.formats.tables.names import folded, plainly
from puretree.formats.tables.numbers import MARKS, TRUTHS, is_code, number
from puretree.formats.tables.opening import grid_of, rewindable
from puretree.formats.tables.options import Options
from puretree.formats.tables.positions import Positions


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
    known = ~gaps(table.columns[found.label])
    note_unlabelled(found.unlabelled + table.size - int(known.sum()), int(known.sum()), found.label)
    table = table if known.all() else table.select(known)
    if looks_continuous(labels := as_labels(table.columns[found.label])):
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
    names = places.kept(ignored - {label})
    text = {
        *grid.text,
        *(names if options.text is True else places.every(options.text or (), "text")),
    }
    mark = options.decimal or (None if grid.separator else ".")
    decimals = Decimals(mark, usual_mark(grid.separator, None), options.decimal is not None)
    conventions = Conventions(options.missing, decimals)

    columns, lines, unlabelled = _gather(grid, layout, names, text, label, conventions)
    # Numbers have lost their spelling, so a column that turns out to be text is read again.
    if again := {at: name for at, name in names.items() if at not in columns}:
        file.seek(0)
        columns |= _gather(grid_of(file, options), layout, again, again, label, conventions)[0]
    if not len(lines) and not unlabelled:
        raise DataError("there are no rows below the header.")

    cells = {}
    for at, name in names.items():
        column = columns.pop(at)
        if isinstance(column, Numbers):
            cells[name] = column.drain()
        else:
            cells[name] = _levels(name, column, lines, conventions, forced=at in text)
    for at in places.unnamed & names.keys() - {label}:
        if gaps(cells[names[at]]).all():
            del cells[names[at]]
        elif at == 0:
            del cells[names[at]]
            note("the first column has no name, so it is taken for row numbers and left out.")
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


def _gather(
    grid: Grid,
    layout: Layout,
    names: Mapping[int, Feature],
    text: Collection[int],
    label: int | None,
    conventions: Conventions,
) -> tuple[dict[int, Numbers | Spellings], Array, int]:
    """Go through the file, and return its columns, each row's line, and the rows with no label.

    A column is absent if it stopped being numbers after the first block.
    """
    columns: dict[int, Numbers | Spellings] = {
        at: Spellings() if at in text else Numbers(conventions) for at in names
    }
    packer = Packer(layout, {*names} if label is None else {*names, label})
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
        lines.add(np.fromiter(block.lines, np.uint32).view(np.int32))
        within(len(lines), MAX_ROWS, "rows or more")
    return columns, lines.array(), unlabelled


def _levels(
    name: Feature, column: Spellings, lines: Array, conventions: Conventions, *, forced: bool
) -> Cells:
    """Return a column that is not all numbers as booleans or text, or refuse its stray cell."""
    codes, cells = column.finish()
    if not forced:
        if all(cell.lower() in TRUTHS or conventions.is_gap(cell) for cell in cells):
            truths = [
                None if cell in conventions.gaps else TRUTHS.get(cell.lower()) for cell in cells
            ]
            return Coded(
                np.array([-1 if t is None else t for t in truths], np.int8)[codes],
                (False, True),
                "boolean",
            )
        _check_words(name, codes, cells, lines, conventions)
    # Where one letter is encoded in two ways, or a space is unbreakable, the plain spelling wins.
    plain = {cell: plainly(cell) for cell in cells if not cell.isascii()}
    present = set(plain.values()).intersection(cells)
    same: dict[str, str | None] = {cell: twin for cell, twin in plain.items() if twin in present}
    same |= dict.fromkeys(conventions.gaps)
    levels = coded(codes, list(map(same.get, cells, cells)), "text")
    _note_twins(name, levels)
    return levels


def _check_words(
    name: Feature, codes: Array, cells: list[str], lines: Array, conventions: Conventions
) -> None:
    """Refuse a column of over 95% numbers, and point out one that only a few words make text."""
    decimals = conventions.decimals
    marks = [decimals.mark] if decimals.given and decimals.mark else MARKS
    counts = np.bincount(codes).tolist()
    words: dict[str, int] = {}
    numbers, different, wordy = 0, 0, 0
    for cell, count in zip(cells, counts, strict=True):
        if conventions.is_gap(cell):
            continue
        if number(cell, marks) is not None:
            numbers, different = numbers + count, different + 1
            continue
        words[cell], wordy = count, wordy + count
        if len(words) > 3 and 20 * wordy >= len(codes):
            return
    if any(map(is_code, cells)):
        return
    if numbers > 19 * wordy:
        # With no word at all, the numbers disagree on their decimal mark or their unit.
        code = cells.index(next(iter(words))) if words else Numbers(conventions).add(cells)
        line = int(lines[np.argmax(codes == code)])
        raise stray(line, name, cells[code or 0], decimals, trained=False)
    if numbers > wordy and different > 10 and len(words) <= 3:
        note(
            f"column {brief(name)} is read as text because of {some(words)}. "
            'Pass --missing with each word that means "unknown" to read the rest as numbers.'
        )


def _note_twins(name: Feature, column: Coded) -> None:
    levels = cast(tuple[str, ...], column.values)
    # Hashes, since a column of identifiers would otherwise be held twice.
    keys = np.fromiter(map(hash, map(folded, levels)), np.int64)
    ordered = np.sort(keys)
    if len(repeated := ordered[1:][ordered[1:] == ordered[:-1]]):
        first = keys[np.isin(keys, repeated).argmax()]
        twins = [levels[at] for at in np.flatnonzero(keys == first)]
        note(
            f"column {brief(name)} has levels that differ only in letter case or spacing, "
            f"such as {some(twins)}. They are kept apart."
        )
