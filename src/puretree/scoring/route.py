"""Finding the leaf of every row in a table."""

from bisect import bisect_right
from collections.abc import Collection, Sequence
from datetime import date, datetime, time
from math import nan
from typing import Any, NamedTuple

import numpy as np

from puretree.core.instants import INSTANT_KINDS
from puretree.core.questions import AtMost, OneOf, Threshold, answer
from puretree.core.tree import Leaf, Tree
from puretree.core.values import Cell, Feature, Value
from puretree.data.cells import EXACT, Array, Cells, Coded, Floats, coded, gaps, select, to_list
from puretree.data.table import Table, blaming, from_columns, given_columns, unwrapped
from puretree.engine.compiling import bind, expect, for_arrays_like
from puretree.engine.kernels.descend import route
from puretree.scoring.flatten import Flattened, Input, as_float, flattened

_BLOCK = 100_000  # cells to convert at a time, so that they stay in the processor's cache
_BATCH = 128  # rows that go down the tree together


class _Column(NamedTuple):
    """The floats that the kernel reads: the `data`, or else what those codes `stand_for`."""

    data: Array
    stand_for: Array | None = None
    thresholds: Sequence[float] = ()  # where the tree's own would not do

    def floats(self, rows: slice) -> Array:
        return self.data[rows] if self.stand_for is None else self.stand_for.take(self.data[rows])


def reach(tree: Tree, source: Any) -> tuple[list[Leaf], Array]:
    """Return the tree's leaves in order, and for each row the position of the one it reaches."""
    flat = flattened(tree)
    return flat.leaves.copy(), _reached(flat, source)


def _reached(flat: Flattened, source: Any) -> Array:
    arrays, inputs, leaves = flat
    features = [each.feature for each in inputs]
    table = _borrowed(source, dict.fromkeys(features))
    reached = np.zeros(table.size, np.intp)
    if not inputs:
        return reached
    columns = [_column(each, table.columns[each.feature]) for each in inputs]
    for each, column in zip(inputs, columns, strict=True):
        if column.thresholds:
            if arrays is flat.arrays:
                arrays = arrays._replace(thresholds=arrays.thresholds.copy())
            arrays.thresholds[list(each.questions)] = column.thresholds
    cells = table.size * len(leaves).bit_length()
    expect(3 * cells)
    batch = np.empty((2, _BATCH), np.uint32)
    # An array of floats that is stored row by row is read where it lies.
    by_row = type(source) is np.ndarray and source.dtype == float and source.flags.c_contiguous
    if by_row and not len(arrays.levels):
        arrays = arrays._replace(columns=np.array(features, np.uint32).take(arrays.columns))
        bind(route, arrays, source.ravel(), reached, *batch, cells=cells)(source.shape[1], 1)
        return reached
    step = max(8 * _BATCH, _BLOCK // len(columns))
    send = for_arrays_like(route, arrays, np.empty(0), reached, *batch, cells=cells)
    for start in range(0, table.size, step):
        rows = slice(start, start + step)
        block = np.array([column.floats(rows) for column in columns], float)
        send(arrays, block.ravel(), reached[rows], *batch, 1, block.shape[1])
    return reached


def _borrowed(source: Any, features: Collection[Feature]) -> Table:
    """Return some columns as a table. Arrays of floats are not copied, since it is soon dropped."""
    given, size = given_columns(source, features)
    columns = dict(given)
    for name in columns.keys() & features:
        with blaming(f"column {name!r}"):
            columns[name] = cells = unwrapped(given[name])
        if isinstance(cells, np.ndarray) and cells.dtype.kind == "f":
            columns[name] = Floats(cells.view())
        elif isinstance(cells, Coded) and cells.kind == "ordered":  # a threshold needs them sorted
            columns[name] = coded(cells.data, cells.values, "text")
    return from_columns(columns, size, features)


def _column(asked: Input, cells: Cells) -> _Column:
    """Put some cells in the terms of the questions about them."""
    first = next(iter(questions := asked.questions.values()))
    if (cell := _any_known(cells)) is None:
        return _Column(np.broadcast_to(nan, len(cells.data)))
    answer(first, cell)  # which refuses a column of the wrong kind
    if type(first) is OneOf:
        return _levels(cells, asked.codes)
    if isinstance(cells, Floats):
        if type(first) is AtMost and cells.kind != INSTANT_KINDS.get(
            type(first.threshold), "number"
        ):
            return _Column(cells.data, None, [_by_day(q.threshold, cells) for q in questions])
        return _Column(cells.data)
    values: Any = cells.values
    if type(first) is AtMost and max(-values[0], values[-1]) <= EXACT:
        return _Column(cells.data, np.array([*values, nan]))
    # Floats can't hold the values, so their positions stand in.
    bounds = [bisect_right(values, q.threshold) - 1 for q in questions if type(q) is AtMost]
    return _Column(cells.data, np.append(np.arange(len(values)), nan), bounds)


def _any_known(cells: Cells) -> Cell:
    """Return a cell that is not missing, if there is one."""
    found = to_list(select(cells, slice(1)))
    if found == [None]:
        found = to_list(select(cells, gaps(cells).argmin(0, keepdims=True)))
    return found[0] if found else None


def _levels(cells: Cells, codes: dict[Value, int]) -> _Column:
    if isinstance(cells, Coded):
        return _Column(cells.data, np.array([*(codes.get(v, -1) for v in cells.values), nan]))
    numbers, places = np.unique(cells.data, return_inverse=True)
    return _Column(places, np.array([codes.get(n, -1) if n == n else n for n in numbers.tolist()]))


def _by_day(threshold: Threshold, cells: Floats) -> float:
    """Return a threshold in the ticks of the other kind of date. A timestamp stands for its day."""
    if cells.kind == "date" and isinstance(threshold, datetime):
        threshold = threshold.date()
    elif cells.kind == "timestamp" and type(threshold) is date:
        threshold = datetime.combine(threshold, time.max)
    return as_float(threshold)
