"""Laying a dataset out in the arrays that the kernels read."""

from collections.abc import Callable
from itertools import accumulate, count
from math import inf

import numpy as np

from puretree.core.limits import EVERY_SET_UP_TO, MAX_ROWS, within
from puretree.data.cells import Array, Cells, Coded, Floats
from puretree.data.dataset import Dataset, columns_of, labels_of
from puretree.engine.compiling import expect, for_arrays_like
from puretree.engine.kernels.columns import MANY, SORTED, TEXT, Columns
from puretree.engine.kernels.entries import entry, row_of
from puretree.engine.kernels.presort import make_keys, settle
from puretree.engine.kernels.tallies import Counted

MOST_BINS = 512  # values times classes, up to which counting a column beats sorting it
_TOGETHER = 8  # columns of two values that a processor counts at once


def arrange(rows: Dataset, max_depth: float = inf, trees: int = 1) -> Columns:
    """Lay rows out for growing so many trees, and tell the kernels how much work is coming."""
    features = list(columns_of(rows).values())
    within(len(rows), MAX_ROWS, "rows")
    values = (inf if isinstance(cells, Floats) else len(cells.values) for cells in features)
    steps = sum(0.25 if count <= 2 else 3 if count < 128 else 10 for count in values)  # a cell
    expect(trees * len(rows) * steps * min(max_depth + 1, len(rows).bit_length() / 2))
    labels = labels_of(rows)
    if isinstance(labels, Floats):
        return lay_out(features, np.zeros(len(rows), np.int16), 1)
    return lay_out(features, labels.data.astype(np.int16), len(labels.values))


def lay_out(features: list[Cells], codes: Array, classes: int) -> Columns:
    """Sort the columns with many values, and put the others side by side for counting."""
    size = len(codes)
    most_values = MOST_BINS // max(2, classes) - 1
    few = {
        at: c
        for at, c in enumerate(features)
        if isinstance(c, Coded) and len(c.values) <= most_values
    }
    counted, place_of = _side_by_side(few, size)
    lines = np.empty((1 + len(features) - len(few), size), np.int64)
    rows = np.arange(size) | entry(0, codes.astype(np.int64), 0)
    lines[0] = np.sort(rows)
    free_lines = count(1)
    table, sort = [], None
    for column, cells in enumerate(features):
        place = place_of[column] if column in few else next(free_lines)
        if isinstance(cells, Floats):
            sort = sort or _float_sorter(codes, size * len(features))
            gap = sort(lines[place], cells.data)
        else:
            gap = len(cells.values)
            if column not in few:
                lines[place] = np.sort(rows | entry(cells.data.astype(np.int64) % (gap + 1), 0, 0))
        table.append(((0 if column in few else SORTED) | _text_flags(cells), place, gap))
    flags, places, gaps = np.array(table, np.int64).reshape(-1, 3).T.copy()
    return Columns(flags, places, gaps, lines.ravel(), size, counted)


def _text_flags(cells: Cells) -> int:
    if isinstance(cells, Floats) or cells.kind in ("number", "ordered"):
        return 0
    if len(cells.values) <= EVERY_SET_UP_TO:
        return TEXT
    levels = np.count_nonzero(np.bincount(cells.data[cells.data >= 0]))
    return TEXT | MANY if levels > EVERY_SET_UP_TO else TEXT


def _float_sorter(labels: Array, cells: int) -> Callable[[Array, Array], int]:
    """Return what fills a line with a column's entries, and gives the rank of a missing cell."""
    ints, floats = np.empty(0, np.int64), np.empty(0)
    keyed = for_arrays_like(make_keys, ints, floats, ints, cells=cells)
    settled = for_arrays_like(settle, ints, floats, labels, cells=cells)

    def sort(line: Array, values: Array) -> int:
        values = np.ascontiguousarray(values)
        keyed(line, values, values.view(np.int64))
        line.sort()
        while (distinct := settled(line, values, labels)) < 0:
            keyed(line, values, values.view(np.int64))
            line[:] = line[np.argsort(values)]
        return distinct

    return sort


def _side_by_side(few: dict[int, Coded], size: int) -> tuple[Counted, dict[int, int]]:
    """Return the ranks of some columns row by row, and the place of each column in a row."""
    binary = [at for at, c in few.items() if len(c.values) <= 2 and c.data.min() >= 0]
    if len(binary) > _TOGETHER:  # the last is repeated, to fill its group
        binary += binary[-1:] * (-len(binary) % _TOGETHER)
    others = sorted(few.keys() - set(binary))
    order = binary + others
    codes = [few[at].data for at in order]
    gaps = np.array([len(few[at].values) for at in others], np.uint8)
    ranks = np.empty((size, len(order)), np.uint8)
    step = max(256, 2**19 // (len(order) + 1))  # a block that stays in the processor's cache
    for start in range(0, size if few else 0, step):
        block = np.array([each[start : start + step] for each in codes]).astype(np.uint8)
        np.minimum(block[len(binary) :], gaps[:, None], out=block[len(binary) :])  # -1 is 255
        ranks[start : start + step] = block.T
    bins = [1] * len(binary) + [gap + 1 for gap in gaps.tolist()]
    starts = np.array([*accumulate(bins, initial=0)], np.uint32)
    return Counted(ranks.ravel(), starts, len(binary)), {at: n for n, at in enumerate(order)}


def only(columns: Columns, keep: Array) -> Columns:
    """Return the layout of the rows that a mask keeps, without sorting again."""
    lines = columns.lines.reshape(-1, len(keep))
    kept = np.empty((len(lines), np.count_nonzero(keep)), np.int64)
    for line, out in zip(lines, kept, strict=True):
        line.compress(keep.take(row_of(line)), out=out)
    return columns._replace(lines=kept.ravel(), length=kept.shape[1])
