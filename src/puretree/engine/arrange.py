"""Laying a dataset out in the arrays that the kernels read."""

from itertools import accumulate, count

import numpy as np

from puretree.core.limits import MAX_ROWS, within
from puretree.data.cells import Array, Cells, Coded, Floats
from puretree.engine.compiling import bind
from puretree.engine.kernels.entries import entry, row_of
from puretree.engine.kernels.level_sets import EVERY_SET_UP_TO
from puretree.engine.kernels.presort import make_keys, settle
from puretree.engine.kernels.split import MANY, SORTED, TEXT, Columns
from puretree.engine.kernels.tallies import Counted

MOST_BINS = 512  # values times classes, up to which counting a column beats sorting it


def lay_out(features: list[Cells], labels: Coded) -> Columns:
    """Sort the columns with many values, and put the others side by side for counting."""
    size = len(labels.data)
    within(size, MAX_ROWS, "rows")
    codes = labels.data.astype(np.int16)
    most_values = MOST_BINS // max(2, len(labels.values)) - 1
    few = {
        at: c
        for at, c in enumerate(features)
        if isinstance(c, Coded) and len(c.values) <= most_values
    }
    counted, order = _side_by_side(few, size)
    place_of = {column: place for place, column in enumerate(order)}
    lines = np.empty((1 + len(features) - len(few), size), np.int64)
    rows = np.arange(size) | entry(0, codes.astype(np.int64), 0)
    lines[0] = np.sort(rows)
    free_lines = count(1)
    table = []
    for column, cells in enumerate(features):
        place = place_of[column] if column in few else next(free_lines)
        if isinstance(cells, Floats):
            gap = _sort_floats(lines[place], cells.data, codes)
        else:
            gap = len(cells.values)
            if column not in few:
                lines[place] = np.sort(rows | entry(cells.data.astype(np.int64) % (gap + 1), 0, 0))
        table.append(((0 if column in few else SORTED) | _text_flags(cells), place, gap))
    flags, places, gaps = np.array(table, np.int64).reshape(-1, 3).T.copy()
    return Columns(flags, places, gaps, lines.ravel(), counted)


def _text_flags(cells: Cells) -> int:
    if isinstance(cells, Floats) or cells.kind == "number":
        return 0
    if len(cells.values) <= EVERY_SET_UP_TO:
        return TEXT
    levels = np.count_nonzero(np.bincount(cells.data[cells.data >= 0]))
    return TEXT | MANY if levels > EVERY_SET_UP_TO else TEXT


def _sort_floats(line: Array, values: Array, labels: Array) -> int:
    """Fill `line` with the column's entries, and return the rank of a missing cell."""
    values = np.ascontiguousarray(values)
    bind(make_keys, line, values, values.view(np.int64))()
    line.sort()
    while (distinct := bind(settle, line, values, labels)()) < 0:
        order = np.argsort(values)
        bind(make_keys, line, values, values.view(np.int64))()
        line[:] = line[order]
    return distinct


def _side_by_side(few: dict[int, Coded], size: int) -> tuple[Counted, list[int]]:
    """Return the ranks of some columns row by row, and the order that the columns are in."""
    binary = {at: 1 for at, c in few.items() if len(c.values) == 2 and c.data.min() >= 0}
    bins = binary | {at: len(c.values) + 1 for at, c in few.items() if at not in binary}
    ranks = np.empty((size, len(few)), np.uint8)
    gaps = np.array([[len(few[at].values)] for at in bins], np.uint8)
    step = max(256, 2**18 // (len(few) + 1))  # a block that stays in the processor's cache
    for start in range(0, size if few else 0, step):
        block = np.array([few[at].data[start : start + step] for at in bins])
        ranks[start : start + step] = np.minimum(block.astype(np.uint8), gaps).T  # -1 is 255
    starts = np.array([*accumulate(bins.values(), initial=0)], np.uint32)
    return Counted(ranks.ravel(), starts, len(binary)), list(bins)


def only(columns: Columns, keep: Array) -> Columns:
    """Return the layout of the rows that a mask keeps, without sorting again."""
    lines = columns.lines.reshape(-1, len(keep))
    kept = np.empty((len(lines), np.count_nonzero(keep)), np.int64)
    for line, out in zip(lines, kept, strict=True):
        line.compress(keep.take(row_of(line)), out=out)
    return columns._replace(lines=kept.ravel())
