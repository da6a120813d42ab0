"""Columns of pandas, polars and pyarrow tables, through narwhals."""

from typing import Any

import narwhals.stable.v2 as nw
import numpy as np
from narwhals.exceptions import DuplicateError

from puretree.core.errors import DataError, KindError
from puretree.core.values import KINDS, as_cell
from puretree.data.cells import EXACT, Array, Cells, coded, from_numbers, from_values


def frame_columns(source: Any) -> tuple[dict[Any, Any], int] | None:
    """Return a frame's columns by name and its length, or None if `source` is no frame."""
    try:
        frame = nw.from_native(_chunked(source), pass_through=True)
    except DuplicateError as error:
        raise DataError(f"a column name is repeated. {' '.join(str(error).split())}") from None
    if isinstance(frame, nw.LazyFrame):
        frame = frame.collect()
    if not isinstance(frame, nw.DataFrame):
        return None
    return {name: frame.get_column(name) for name in frame.columns}, len(frame)


def series_cells(source: Any) -> Cells | Array | list[Any] | None:
    """Return a series as cells, or as an array or a list if it is one. None if it is no series."""
    series = nw.from_native(_chunked(source), series_only=True, pass_through=True)
    if not isinstance(series, nw.Series):
        return None
    dtype = series.dtype
    if dtype in (nw.String, nw.Categorical, nw.Enum):
        return _levels(series)
    if dtype in (nw.Object, nw.Decimal, nw.Int128, nw.UInt128, nw.Unknown):
        return series.to_list()
    nulls = series.null_count()
    if nulls == len(series):
        return np.full(nulls, np.nan)
    if dtype.is_numeric() or dtype == nw.Boolean:
        return _with_gaps(series) if nulls else series.to_numpy()
    raise KindError(f"its type is {dtype}. Convert it to numbers or text, or leave it out.")


def _chunked(source: Any) -> Any:
    """Turn pyarrow's arrays and record batches into the forms that narwhals knows."""
    if not hasattr(source, "to_pylist"):
        return source
    import pyarrow

    if isinstance(source, pyarrow.Array):
        return pyarrow.chunked_array([source])
    return pyarrow.table(source) if isinstance(source, pyarrow.RecordBatch) else source


def _with_gaps(series: nw.Series[Any]) -> Cells:
    """Keep the nulls apart, since each library would turn the whole column into floats."""
    known = ~series.is_null().to_numpy()
    present = series.drop_nulls().to_numpy()
    code = present.dtype.kind
    if code == "f" or (code != "b" and max(-int(present.min()), int(present.max())) <= EXACT):
        numbers = np.full(len(series), np.nan)
        numbers[known] = present
        return from_numbers(numbers)
    values, inverse = np.unique(present, return_inverse=True)
    codes = np.full(len(series), -1)
    codes[known] = inverse
    return coded(codes, values.tolist(), "boolean" if code == "b" else "number")


def _levels(series: nw.Series[Any]) -> Cells:
    """Number the distinct values with each library's own hashing, which narwhals does not wrap."""
    native = series.to_native()
    if series.implementation.is_pandas_like():
        try:
            codes, distinct = native.array.factorize()
        except TypeError:  # narwhals takes a column of objects for text by its first cells
            return from_values(native.tolist())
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
    levels = list(map(as_cell, values))
    kinds = {KINDS[type(level)] for level in levels if level is not None}
    if len(kinds) != 1:  # nothing but gaps, or a mixture, which is refused
        return from_values(np.array([*levels, None], object).take(codes).tolist())
    # A categorical's values are levels even if they are numbers.
    return coded(codes, levels, "boolean" if "boolean" in kinds else "text")
