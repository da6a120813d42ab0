"""Named columns of one length, from whatever the caller holds."""

import sys
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence, Set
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
from puretree.data.cells import (
    Array,
    Cells,
    coded,
    from_datetimes,
    from_numbers,
    from_values,
    select,
)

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
    if type(source) is np.ndarray and source.dtype.kind in "biuf" and wanted is None:
        return _from_matrix(source)
    return from_columns(*given_columns(source, wanted), wanted)


def given_columns(
    source: Any, wanted: Collection[Feature] | None = None
) -> tuple[Mapping[Any, Any], int | None]:
    """Return the columns by name as the caller holds them, and the number of rows if known."""
    if isinstance(held := getattr(source, "_table", source), Table):
        return held.columns, held.size
    if isinstance(source, np.ndarray):
        if source.dtype.names:
            return {name: source[name] for name in source.dtype.names}, None
        size, _ = _shape(source)
        return dict(enumerate((source.A if isinstance(source, np.matrix) else source).T)), size
    if hasattr(type(source), "toarray"):  # before the next test, since one sparse format is a dict
        raise KindError("a sparse array can't be used as it is. Pass X.toarray() in place of X.")
    if isinstance(source, Mapping):
        return source, None
    if not isinstance(source, Sequence | Iterator):
        from puretree.data.frames import frame_columns

        if found := frame_columns(source):
            return found
    if isinstance(source, str | bytes | PathLike) or not isinstance(source, Iterable):
        raise KindError(
            "expected a frame, an array, a dict of columns or a sequence of rows, "
            f"not {type(source).__name__}. To read a file, call read_table."
        )
    if wanted is None:  # a named tuple would otherwise give each cell twice, by name and by place
        source = [row._asdict() if hasattr(row, "_asdict") else row for row in source]
    rows = list(map(cells_of, source))
    names = _shared(rows) if wanted is None else wanted
    return {name: _pick(rows, name) for name in names}, len(rows)


def from_columns(
    columns: Mapping[Any, Any], size: int | None, wanted: Collection[Feature] | None = None
) -> Table:
    """Copy what `given_columns` returns into a `Table`."""
    stored = {}
    for name in _chosen(columns, wanted):
        with blaming(f"column {name!r}"):
            stored[name] = as_cells(columns[name])
    lengths = {len(cells.data): name for name, cells in stored.items()}
    if len(lengths) > 1:
        sizes = ", ".join(f"{name!r} has {length}" for length, name in lengths.items())
        raise DataError(f"the columns differ in their number of cells: {sizes}.")
    if size is None:  # if no column is wanted, the first one given counts the rows
        size = next(iter(lengths or (len(as_cells(c).data) for c in columns.values())), 0)
    return Table(FrozenMap(stored), size)


def as_cells(column: Any) -> Cells:
    """Copy a series, a one-dimensional array or a sequence of values into a column."""
    plain = unwrapped(column)
    if not isinstance(plain, np.ndarray):
        return from_values(plain) if isinstance(plain, list) else plain
    if plain.dtype.kind == "M":
        return from_datetimes(plain)
    if plain.dtype.kind == "U":
        values, codes = np.unique(plain, return_inverse=True)
        return coded(codes, values.tolist(), "text")
    return from_numbers(np.array(plain))


def unwrapped(column: Any) -> Cells | Array | list[Any]:
    """Return a column as cells, as a list, or as an array of numbers, booleans, text or dates."""
    if isinstance(column, Cells):
        return column
    if hasattr(type(column), "toarray"):
        raise KindError("it is a sparse array. Pass its .toarray().ravel().")
    if type(column).__name__ == "Categorical":  # as pandas.cut gives for arrays
        column = sys.modules["pandas"].Series(column)
    if len(shape := getattr(column, "shape", (0,))) != 1:
        raise DataError(f"a column has one dimension, but the shape is {shape}.")
    if isinstance(column, np.ndarray):
        if column.dtype.kind not in "biufUOTM":
            raise KindError(f"its type is {column.dtype}. Convert it to numbers or text.")
        boxed = column.dtype.kind in "OT" or hasattr(column, "mask")
        return column.tolist() if boxed else column
    if not isinstance(column, Sequence | Iterator):
        from puretree.data.frames import series_cells

        if (cells := series_cells(column)) is not None:
            return cells
    if isinstance(column, str | bytes | Mapping | Set) or not isinstance(column, Iterable):
        raise KindError(f"a column is a sequence of cells, not {type(column).__name__}.")
    return column if type(column) is list else list(column)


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


def _shape(matrix: Array) -> tuple[int, ...]:
    if matrix.ndim != 2:
        raise DataError(f"expected rows by columns, but the array's shape is {matrix.shape}.")
    return matrix.shape


def _from_matrix(matrix: Array) -> Table:
    size, width = _shape(matrix)
    within(width, MAX_COLUMNS, "columns")
    by_column = np.empty((width, size), matrix.dtype)
    step = max(64, _BLOCK // max(width, 1))
    for start in range(0, size, step):
        by_column[:, start : start + step] = matrix[start : start + step].T
    return Table(FrozenMap(enumerate(map(from_numbers, by_column))), size)


def _shared(rows: list[Any]) -> Sequence[Any]:
    """Return the features that all the rows must have."""
    layouts = [tuple(row) if isinstance(row, Mapping) else range(len(row)) for row in rows]
    for index, layout in enumerate(layouts):
        if layout != layouts[0]:
            raise DataError(
                "every row must have the same features in the same order, "
                f"but row 0 has {list(layouts[0])} and row {index} has {list(layout)}."
            )
    return layouts[0] if rows else ()


def _pick(rows: list[Any], name: Feature) -> list[Any]:
    try:
        return [row[name] for row in rows]
    except (LookupError, TypeError):
        raise absent(name) from None
