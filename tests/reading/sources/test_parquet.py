import io
from datetime import UTC, date, datetime, time, timedelta
from decimal import Decimal
from math import inf

import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.parquet
import pytest

import puretree as pt
from puretree.reading.read import read_cells


def parquet(columns, **options):
    pyarrow.parquet.write_table(pa.table(columns), file := io.BytesIO(), **options)
    return file.getvalue()


def test_parquet_keeps_its_types(read, cells, write):
    columns = {"s": ["1", "2"], "f": pa.array([0.1, 1e30], "float32"), "n": [2**60 + 1, None]}
    content = parquet(columns | {"y": ["a", "b"]})
    assert read(content) == pt.dataset(pa.table(columns), ["a", "b"])
    assert read(content, header=False).schema.features == (0, 1, 2)
    assert [row[0] for _, row in read_cells(write(content))] == ["s", "1", "2"]
    assert cells(pd.DataFrame({"x": [1], "y": ["a"]}, index=["r"]).to_parquet()) == [[1, "a"]]


def test_a_file_of_nothing_but_an_index(refusal):
    assert "there are no columns" in refusal(pd.DataFrame(index=["r"]).to_parquet())


@pytest.mark.parametrize(
    "column",
    [
        pa.array([0.1, None, inf, -0.0, float("nan"), 1e300]),
        pa.array([2**64 - 1, 2**64 - 2, None], pa.uint64()),
        pa.array([Decimal("0.10"), None, Decimal(2**60 + 1)]),
        pa.array([True, None, False]),
        pa.array([date(1, 1, 1), None, date(9999, 12, 31)]),
        pa.array([datetime(2024, 1, 1, 9, 5, 1, 7), None], pa.timestamp("ns")),
        pa.array(
            [datetime(2024, 1, 1, 23, 30, tzinfo=UTC), None], pa.timestamp("ms", "Asia/Tokyo")
        ),
        pa.array([time(9, 5), None, time(0, 0), time(23, 59, 59, 999)]),
        pa.array([" a", "a ", "b", "", "?", None, "NA", "2024-01-01"], pa.large_string()),
        pa.array(["b", None, "a"]).dictionary_encode(),
        pa.array([None, None], pa.string()),
        pa.nulls(2),
    ],
    ids=lambda column: str(column.type),
)
@pytest.mark.filterwarnings("ignore::puretree.Note")
def test_a_column_is_read_as_that_of_a_frame(read, column):
    columns = {"x": column, "y": ["a"] * len(column)}
    rows, frame = read(parquet(columns)), pt.dataset(pa.table(columns), label="y")
    assert list(rows) == list(frame)
    assert rows.schema.columns[0].spelling.padding == ""
    assert read(parquet(columns), schema=rows.schema) == rows


def test_padded_strings_get_one_label_from_the_file_and_from_its_frame(read, rows):
    columns = {"x": [" lo", "lo", "hi "] * 3, "y": list("abc") * 3}
    with pytest.warns(pt.Note, match="kept apart"):
        trained = read(parquet(columns))
    tree = pt.grow(trained)
    assert list(pt.predict_all(tree, pa.table(columns))) == columns["y"]
    assert list(pt.predict_all(tree, read(parquet(columns), schema=trained.schema))) == columns["y"]


def test_options_apply_to_typed_columns(cells):
    content = parquet({"x": [-999, 5], "c": [7, 8], "t": ["-999", "a"], "y": [1.5, 2.0]})
    assert cells(content, missing="-999", text="c") == [[None, "7", None, 1.5], [5, "8", "a", 2]]


def test_other_types_are_text(cells):
    content = parquet({"x": [[1, 2]], "d": [timedelta(days=2)], "y": ["a"]})
    assert cells(content) == [["[1, 2]", "2 days, 0:00:00", "a"]]


def test_strings_stand_in_for_the_kinds_of_training(read, rows):
    schema = read("x,day,y\n1.5,2024-01-31,a\n").schema
    content = parquet({"x": [" 2.5", None, "NA"], "day": ["1 Feb 2024", None, ""]})
    assert rows(content, schema) == [[2.5, date(2024, 2, 1)], [None, None], [None, None]]


@pytest.mark.parametrize("index", [pd.Index(["p", "q"]), pd.RangeIndex(3, 7, 2)])
def test_a_named_index_is_the_first_column_as_in_a_csv(read, index):
    frame = pd.DataFrame({"x": [1.5, 2], "y": ["a", "b"]}, index.rename("case"))
    assert read(frame.to_parquet()) == read(frame.to_csv())
    assert read(frame.to_parquet()).schema.features == ("case", "x")


def test_ordered_levels_keep_their_order(read):
    sizes = ["XS", "S", "M", "L"]
    pl.DataFrame({"x": pl.Series(["L", "S"], dtype=pl.Enum(sizes)), "y": [0, 1]}).write_parquet(
        file := io.BytesIO()
    )
    frame = pd.DataFrame({"x": pd.Categorical(["L", "S"], sizes, ordered=True), "y": [0, 1]})
    for content in file.getvalue(), frame.to_parquet():
        assert read(content).schema.columns[0].scale == tuple(sizes)
        assert read(content, text="x").schema.columns[0].kind == "text"
