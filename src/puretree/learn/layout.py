"""Laying a dataset out in the arrays that the kernels read."""

from itertools import accumulate

import numpy as np

from puretree.core.limits import MAX_ROWS, within
from puretree.data.cells import Array, Cells, Coded, Floats
from puretree.learn.kernels.entries import entry, row_of
from puretree.learn.kernels.presort import make_keys, settle
from puretree.learn.kernels.runner import bind
from puretree.learn.kernels.split import SORTED, TEXT, Columns

MOST_BINS = 512  # values times classes, up to which counting a column beats sorting it


def lay_out(features: list[Cells], labels: Coded) -> Columns:
    """Sort the columns with many values, and put the others side by side for counting."""
    size = len(labels.data)
    within(size, MAX_ROWS, "rows")
    codes = labels.data.astype(np.int16)
    most_values = MOST_BINS // max(2, len(labels.values)) - 1
    is_counted = [isinstance(c, Coded) and len(c.values) <= most_values for c in features]
    lines = np.empty((1 + is_counted.count(False), size), np.int64)
    rows = np.arange(size) | entry(0, codes.astype(np.int64), 0)
    lines[0] = np.sort(rows)
    counted: list[Coded] = []
    flags, places, gaps = [], [], []
    for column, cells in enumerate(features):
        flags.append(
            (0 if is_counted[column] else SORTED) | (0 if cells.kind == "number" else TEXT)
        )
        places.append(len(counted) if is_counted[column] else 1 + column - len(counted))
        if isinstance(cells, Floats):
            gaps.append(_sort_floats(lines[places[-1]], cells.data, codes))
            continue
        gaps.append(len(cells.values))
        if is_counted[column]:
            counted.append(cells)
        else:
            ranks = cells.data.astype(np.int64) % (len(cells.values) + 1)
            lines[places[-1]] = np.sort(rows | entry(ranks, 0, 0))
    bins = accumulate((len(cells.values) + 1 for cells in counted), initial=0)
    return Columns(
        np.array(flags, np.int64),
        np.array(places, np.int64),
        np.array(gaps, np.int64),
        lines.ravel(),
        _side_by_side(counted, size).ravel(),
        np.array(list(bins), np.uint32),
    )


def _sort_floats(line: Array, values: Array, labels: Array) -> int:
    """Fill `line` with the column's entries, and return the rank of a missing cell."""
    values = np.ascontiguousarray(values)
    values.flags.writeable = False  # one array type, so one compilation
    bind(make_keys, line, values, values.view(np.int64))()
    line.sort()
    while (distinct := bind(settle, line, values, labels)()) < 0:
        order = np.argsort(values)
        bind(make_keys, line, values, values.view(np.int64))()
        line[:] = line[order]
    return distinct


def _side_by_side(counted: list[Coded], size: int) -> Array:
    ranks = np.empty((size, len(counted)), np.uint8)
    if counted:
        gaps = np.array([[len(cells.values)] for cells in counted], np.uint8)
        step = max(256, 2**18 // len(counted))  # a block that stays in the processor's cache
        for start in range(0, size, step):
            block = np.array([cells.data[start : start + step] for cells in counted])
            ranks[start : start + step] = np.minimum(block.astype(np.uint8), gaps).T  # -1 is 255
    return ranks


def only(columns: Columns, keep: Array) -> Columns:
    """Return the layout of the rows that a mask keeps, without sorting again."""
    lines = columns.lines.reshape(-1, len(keep))
    kept = np.empty((len(lines), np.count_nonzero(keep)), np.int64)
    for line, out in zip(lines, kept, strict=True):
        line.compress(keep.take(row_of(line)), out=out)
    return columns._replace(lines=kept.ravel())
