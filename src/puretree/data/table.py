"""Named columns of one length, from whatever the caller holds."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from os import PathLike
from typing import Any, final

import numpy as np
from attrs import frozen

from puretree.core.errors import DataError, KindError
from puretree.core.frozen_map import FrozenMap
from puretree.core.limits import MAX_COLUMNS, within
from puretree.core.predict import absent, cells_of
from puretree.core.values import Feature, as_feature
from puretree.data.cells import Array, Cells, coded, from_numbers, from_values, select

_BLOCK = 1 << 15  # cells to transpose at a time, so that they stay in the processor's cache


@final
@frozen(eq=False)
class Table:
    """Rows without labels, stored by column."""

    columns: Mapping[Feature, Cells]
    size: int

    def select(self, rows: Array | slice) -> "Table":
        """Return some of the rows: a slice, a boolean mask or positions."""
        size = len(
            range(self.size)[rows] if isinstance(rows, slice) else np.arange(self.size)[rows]
        )
        return Table(FrozenMap({n: select(c, rows) for n, c in self.columns.items()}), size)


def as_table(source: Any, wanted: Collection[Feature] | None = None) -> Table:
    """Copy a frame, an array, a dict of columns or an iterable of rows into a `Table`.

    With `wanted`, only those columns are read, and each must be there.
    """
    if isinstance(held := getattr(source, "_table", source), Table):
        return Table(
            {name: held.columns[name] for name in _chosen(held.columns, wanted)}, held.size
        )
    if isinstance(source, np.ndarray) and source.dtype.names is None:
        return _from_matrix(source, wanted)
    if isinstance(source, np.ndarray):
        source = {name: source[name] for name in source.dtype.names or ()}
    if isinstance(source, Mapping):
        return _from_columns(source, wanted)
    if not isinstance(source, Sequence | Iterator):
        from puretree.data.frames import frame_columns

        if found := frame_columns(source):
            return _from_columns(found[0], wanted, size=found[1])
    if isinstance(source, str | bytes | PathLike) or not isinstance(source, Iterable):
        raise KindError(
            "expected a frame, an array, a dict of columns or a sequence of rows, "
            f"not a {type(source).__name__}. To read a file, call read_table."
        )
    return _from_rows(list(map(cells_of, source)), wanted)


def as_cells(column: Any) -> Cells:
    """Copy a series, a one-dimensional array or a sequence of values into a column."""
    if isinstance(column, np.ndarray):
        if column.ndim != 1:
            raise DataError(f"it must have one dimension, but its shape is {column.shape}.")
        if np.ma.is_masked(column) or column.dtype.kind in "OT":
            return from_values(column.tolist())
        if column.dtype.kind in "biuf":
            return from_numbers(np.array(column))
        if column.dtype.kind == "U":
            values, codes = np.unique(column, return_inverse=True)
            return coded(codes, values.tolist(), "text")
        raise KindError(f"its type is {column.dtype}. Convert it to numbers or text.")
    if not isinstance(column, Sequence | Iterator):
        from puretree.data.frames import series_cells

        if (cells := series_cells(column)) is not None:
            return cells
    if isinstance(column, str | bytes | Mapping | set) or not isinstance(column, Iterable):
        raise KindError(f"it must be a sequence of cells, not a {type(column).__name__}.")
    return from_values(list(column))


@contextmanager
def blaming(what: str) -> Iterator[None]:
    """Say which column an error inside the block is about."""
    try:
        yield
    except (KindError, DataError) as error:
        raise type(error)(f"{what} can't be used: {error}") from None


def _chosen(names: Collection[Any], wanted: Collection[Feature] | None) -> list[Feature]:
    if wanted is None:
        within(len(names), MAX_COLUMNS, "columns")
        return list(map(as_feature, names))
    for name in wanted:
        if name not in names:
            raise absent(name)
    return list(wanted)


def _from_columns(
    source: Mapping[Any, Any], wanted: Collection[Feature] | None, size: int | None = None
) -> Table:
    columns = {}
    for name in _chosen(source, wanted):
        with blaming(f"column {name!r}"):
            columns[name] = as_cells(source[name])
    lengths = {len(cells.data): name for name, cells in columns.items()}
    if len(lengths) > 1:
        sizes = ", ".join(f"{name!r} has {length}" for length, name in lengths.items())
        raise DataError(f"the columns differ in their number of cells: {sizes}.")
    if size is None:
        size = next(iter(lengths or map(len, source.values())), 0)
    return Table(FrozenMap(columns), size)


def _from_matrix(matrix: Array, wanted: Collection[Feature] | None) -> Table:
    if matrix.ndim != 2:
        raise DataError(f"expected rows by columns, but the array's shape is {matrix.shape}.")
    size, width = matrix.shape
    if wanted is not None or matrix.dtype.kind not in "biuf" or np.ma.is_masked(matrix):
        return _from_columns(dict(enumerate(np.ma.asarray(matrix).T)), wanted, size)
    names = _chosen(range(width), None)
    by_column = np.empty((width, size), matrix.dtype)
    step = max(64, _BLOCK // max(width, 1))
    for start in range(0, size, step):
        by_column[:, start : start + step] = matrix[start : start + step].T
    return Table(FrozenMap(zip(names, map(from_numbers, by_column), strict=True)), size)


def _from_rows(rows: list[Any], wanted: Collection[Feature] | None) -> Table:
    if wanted is not None:
        return _from_columns({name: _pick(rows, name) for name in wanted}, None, len(rows))
    layouts = [tuple(row) if isinstance(row, Mapping) else range(len(row)) for row in rows]
    for index, layout in enumerate(layouts):
        if layout != layouts[0]:
            raise DataError(
                "every row must have the same features in the same order, "
                f"but row 0 has {list(layouts[0])} and row {index} has {list(layout)}."
            )
    return _from_rows(rows, _chosen(layouts[0], None) if rows else [])


def _pick(rows: list[Any], name: Feature) -> list[Any]:
    try:
        return [row[name] for row in rows]
    except (LookupError, TypeError):
        raise absent(name) from None
