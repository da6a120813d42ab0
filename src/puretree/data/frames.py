"""Columns of pandas, polars and pyarrow tables, through narwhals."""

from typing import Any

import narwhals.stable.v2 as nw
import numpy as np
from narwhals.dependencies import is_pandas_dataframe, is_pandas_like_series, is_polars_series
from narwhals.exceptions import DuplicateError

from puretree.core.errors import DataError, KindError
from puretree.core.values import KINDS, as_cell
from puretree.data.cells import EXACT, Array, Cells, coded, from_numbers, from_values, ordered


def frame_columns(source: Any) -> tuple[dict[Any, Any], int] | None:
    """Return a frame's columns by name and its length, or None if `source` is no frame."""
    if is_pandas_dataframe(source) and source.columns.is_unique:  # narwhals is slow on small ones
        return dict(source.items()), len(source)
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
    if isinstance(held := getattr(source, "dtype", None), np.dtype) and held.kind in "biuf":
        return np.asarray(source)  # pandas' plain numbers, whose gaps are already NaN
    if getattr(held, "name", "") in ("str", "string", "category") and is_pandas_like_series(source):
        return _levels(source)  # narwhals would take longer than a small column does
    series = nw.from_native(_chunked(source), series_only=True, pass_through=True)
    if not isinstance(series, nw.Series):
        return None
    dtype = series.dtype
    if dtype in (nw.String, nw.Categorical, nw.Enum):
        return _levels(series.to_native())
    if dtype in (nw.Object, nw.Decimal, nw.Int128, nw.UInt128, nw.Unknown):
        return series.to_list()
    nulls = series.null_count()
    if nulls == len(series):
        return np.full(nulls, np.nan)
    if dtype == nw.Datetime:
        zoned = getattr(dtype, "time_zone", None)
        plain = series.dt.convert_time_zone("UTC").dt.replace_time_zone(None) if zoned else series
        return _instants(plain)
    if dtype in (nw.Date, nw.Time):
        return _instants(series)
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


def _instants(series: nw.Series[Any]) -> Array | list[Any]:
    """Return dates as an array, unless the library has only Python's objects for them."""
    array = series.to_numpy()
    return array if array.dtype.kind == "M" else series.to_list()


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


def _levels(native: Any) -> Cells:
    """Return text or categories as levels, in their own order if they have one."""
    try:
        codes, values, ranked = _numbered(native)
    except TypeError:  # narwhals takes a column of objects for text by its first cells
        return from_values(native.tolist())
    # The bins of pandas.cut are known by how they print, as in a file.
    levels = [str(value) if hasattr(value, "closed") else as_cell(value) for value in values]
    kinds = {KINDS[type(level)] for level in levels if level is not None}
    if kinds == {"boolean"}:
        return coded(codes, levels, "boolean")
    if kinds not in ({"text"}, {"number"}):  # dates, nothing but gaps, or a mixture
        return from_values(np.array([*levels, None], object).take(codes).tolist())
    cells = coded(codes, levels, "text")  # a categorical's values are levels even if numbers
    known: list[Any] = [level for level in levels if level is not None]
    return ordered(cells, known) if ranked else cells


def _numbered(native: Any) -> tuple[Array, list[Any], bool]:
    """Return each cell's code, the values that the codes stand for, and whether those are in order.

    Each library does this with its own hashing, which narwhals does not wrap.
    """
    if is_pandas_like_series(native):
        if getattr(native.dtype, "ordered", False):
            return native.array.codes, native.dtype.categories.tolist(), True
        is_dictionary = hasattr(getattr(native.dtype, "pyarrow_dtype", None), "ordered")
        if not is_dictionary:
            codes, distinct = native.array.factorize()
            return codes, distinct.tolist(), False
        native = native.array.__arrow_array__()
    elif is_polars_series(native):
        import polars

        order = native.dtype.categories if isinstance(native.dtype, polars.Enum) else None
        text = native.cast(polars.String)
        values = (text.drop_nulls().unique() if order is None else order).to_list()
        positions = text.cast(polars.Enum(values)).to_physical()
        return positions.cast(polars.Int64).fill_null(-1).to_numpy(), values, order is not None
    # Each chunk has a dictionary of its own, so a value may be listed more than once.
    whole = native if hasattr(native.type, "ordered") else native.combine_chunks()
    chunks, parts = _chunked(whole.dictionary_encode()).chunks, [np.empty(0, np.int64)]
    places: dict[Any, int] = {}
    for chunk in chunks:
        own = [places.setdefault(value, len(places)) for value in chunk.dictionary.to_pylist()]
        parts.append(np.array([*own, -1]).take(chunk.indices.cast("int64").fill_null(-1)))
    return np.concatenate(parts), list(places), getattr(native.type, "ordered", False)
