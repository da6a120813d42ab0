"""Columns of pandas, polars and pyarrow tables, through narwhals."""

from typing import Any

import narwhals as nw
import numpy as np
from narwhals.exceptions import DuplicateError

from puretree.core.errors import DataError, KindError
from puretree.core.values import Kind, as_cell
from puretree.data.cells import EXACT, Cells, coded, from_numbers, from_values


def frame_columns(source: Any) -> tuple[dict[Any, Any], int] | None:
    """Return a frame's columns by name and its length, or None if `source` is no frame."""
    try:
        frame = nw.from_native(source, pass_through=True)
    except DuplicateError as error:
        raise DataError(f"a column name is repeated. {error}") from None
    if isinstance(frame, nw.LazyFrame):
        frame = frame.collect()
    if not isinstance(frame, nw.DataFrame):
        return None
    return {name: frame.get_column(name) for name in frame.columns}, len(frame)


def series_cells(source: Any) -> Cells | None:
    """Return a copy of a series' cells, or None if `source` is no series."""
    if hasattr(source, "to_pylist") and not hasattr(source, "chunks"):
        import pyarrow

        source = pyarrow.chunked_array([source])
    series = nw.from_native(source, series_only=True, pass_through=True)
    if not isinstance(series, nw.Series):
        return None
    dtype, native = series.dtype, series.to_native()
    if dtype == nw.Object or dtype.is_decimal():
        return from_values(series.to_list())
    if series.null_count() == len(series):
        return from_numbers(np.full(len(series), np.nan))
    if dtype in (nw.String, nw.Categorical, nw.Enum):
        return _levels(series, native)
    if dtype.is_numeric() or dtype == nw.Boolean:
        return _numbers(series)
    raise KindError(f"its type is {dtype}. Convert it to numbers or text, or leave it out.")


def _numbers(series: nw.Series[Any]) -> Cells:
    if not series.null_count():
        return from_numbers(np.array(series.to_numpy()))
    known = ~series.is_null().to_numpy()
    present = series.drop_nulls().to_numpy()
    if present.dtype.kind == "f" or (present.dtype.kind in "iu" and _fits(present)):
        numbers = np.full(len(series), np.nan)
        numbers[known] = present
        return from_numbers(numbers)
    values, inverse = np.unique(present, return_inverse=True)
    codes = np.full(len(series), -1)
    codes[known] = inverse
    return coded(codes, values.tolist(), "boolean" if series.dtype == nw.Boolean else "number")


def _fits(integers: Any) -> bool:
    return max(-int(integers.min()), int(integers.max())) <= EXACT


def _levels(series: nw.Series[Any], native: Any) -> Cells:
    """Number the distinct values with each library's own hashing, which narwhals does not wrap."""
    if series.implementation.is_pandas_like():
        codes, distinct = native.factorize()
        values = distinct.tolist()
    elif series.implementation.is_pyarrow():
        plain = native.cast(getattr(native.type, "value_type", native.type))
        encoded = plain.dictionary_encode().combine_chunks()
        codes, values = encoded.indices.fill_null(-1).to_numpy(), encoded.dictionary.to_pylist()
    else:
        import polars

        text = native.cast(polars.String)
        values = text.drop_nulls().unique().to_list()
        positions = text.cast(polars.Enum(values)).to_physical()
        codes = positions.cast(polars.Int64).fill_null(-1).to_numpy()
    # A categorical's values are levels even if they are numbers.
    kind: Kind = "boolean" if from_values(values).kind == "boolean" else "text"
    return coded(codes, list(map(as_cell, values)), kind)
