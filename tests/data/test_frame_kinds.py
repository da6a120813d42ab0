"""Dates, ordered levels and bins in each library's frames."""

from datetime import date, datetime, time, timedelta, timezone

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from scipy import sparse

import puretree as pt

SIZES = ["XS", "S", "M", "L", "XL"]
OSLO = timezone(timedelta(hours=1))


def only(column):
    rows = pt.dataset({"x": column}, ["a"] * len(column))
    return rows.schema.columns[0], [row.features["x"] for row in rows]


def arrow_pandas(cells):
    return pd.Series(pd.arrays.ArrowExtensionArray(pa.array(cells)))


@pytest.mark.parametrize("series", [pd.Series, pl.Series, pa.array, arrow_pandas, pd.Categorical])
@pytest.mark.parametrize(
    ("given", "kind", "held"),
    [
        (date(2024, 2, 29), "date", date(2024, 2, 29)),
        (datetime(2024, 2, 29), "date", date(2024, 2, 29)),
        (datetime(2024, 2, 29, 9, 5, 1, 7), "timestamp", datetime(2024, 2, 29, 9, 5, 1, 7)),
        (datetime(2024, 3, 1, 0, 30, tzinfo=OSLO), "timestamp", datetime(2024, 2, 29, 23, 30)),
        (time(9, 5), "time", time(9, 5)),
    ],
)
def test_instants(series, given, kind, held):
    column, cells = only(series([given, None]))
    assert (column.kind, column.gaps, cells) == (kind, True, [held, None])


RANKED = pa.DictionaryArray.from_arrays([3, 1, None], SIZES, ordered=True)


@pytest.mark.parametrize(
    "series",
    [
        pd.Categorical(["L", "S", None], SIZES, ordered=True),
        pl.Series(["L", "S", None], dtype=pl.Enum(SIZES)),
        pa.chunked_array([RANKED[:1], RANKED[1:]]),
        arrow_pandas(RANKED),
    ],
)
def test_ordered_levels_keep_their_order_and_their_unseen_levels(series):
    column, cells = only(series)
    assert (column.kind, list(column.levels), cells) == ("ordered", SIZES, ["L", "S", None])


def test_bins_are_ordered_levels_and_may_be_labels():
    bins = pd.cut([1, 15, 7], [0, 5, 10, 20])
    column, cells = only(bins)
    assert (column.kind, column.levels) == ("ordered", ("(0, 5]", "(5, 10]", "(10, 20]"))
    assert [row.label for row in pt.dataset({"x": [1, 2, 3]}, pd.Series(bins))] == cells
    assert only(pd.qcut(pd.Series([1, 2, 3, 4]), 2).cat.as_unordered())[0].kind == "text"


def test_a_dictionary_of_string_views():
    views = pa.DictionaryArray.from_arrays([1, 0, None], pa.array(["a", "b"], pa.string_view()))
    assert only(views)[1] == ["b", "a", None]
    assert only(pa.array(["b", None], pa.string_view()))[1] == ["b", None]


@pytest.mark.parametrize("form", [sparse.csr_array, sparse.csr_matrix, sparse.dok_array])
def test_a_sparse_array_is_refused_with_the_call_that_works(form):
    X = form(np.eye(2))
    for call in lambda: pt.dataset(X, [0, 1]), lambda: pt.predict_all(pt.Leaf(0), X):
        with pytest.raises(pt.KindError, match=r"X\.toarray\(\)"):
            call()
    with pytest.raises(pt.KindError, match=r"toarray\(\)\.ravel\(\)"):
        pt.dataset(X.toarray(), X)


@pytest.mark.parametrize(
    ("cells", "binary", "gaps"),
    [([0, 1], True, False), ([1.0, None, 0.0], True, True), ([0, 2], False, False)],
)
def test_the_schema_knows_flags_and_gaps(cells, binary, gaps):
    column, _ = only(cells)
    assert (column.binary, column.gaps) == (binary, gaps)
