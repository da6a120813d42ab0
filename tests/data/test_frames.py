import datetime
import math
import sys
from decimal import Decimal

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st

import puretree as pt
from puretree.strategies import examples

TEXT, FLAGS, SMALL = ["b", None, "a", "b"], [True, None, False, True], [3, None, -1, 3]
HUGE = [2**63 - 1, None, 2**63 - 2, -(2**63)]
LABELS = ["u", "v", "w", "u"]
SERIES = [
    (TEXT, pd.Series(TEXT, dtype=object)),
    (TEXT, pd.Series(TEXT, dtype="string[python]")),
    (TEXT, pd.Series(TEXT, dtype=pd.ArrowDtype(pa.string()))),
    (TEXT, pd.Series(pd.Categorical(TEXT, ["z", "b", "a"]))),
    (TEXT, pl.Series(TEXT)),
    (TEXT, pl.Series(TEXT, dtype=pl.Categorical)),
    (TEXT, pa.array(TEXT, pa.large_string())),
    (TEXT, pa.chunked_array([pa.array(p).dictionary_encode() for p in (TEXT[:2], TEXT[2:])])),
    (TEXT, np.array(TEXT, np.dtypes.StringDType(na_object=None))),
    (FLAGS, pd.Series(FLAGS)),
    (FLAGS, pd.Series(FLAGS, dtype="boolean")),
    (FLAGS, pd.Series(FLAGS, dtype="category")),
    (FLAGS, pl.Series(FLAGS)),
    (FLAGS, pa.array(FLAGS)),
    (SMALL, pd.Series(SMALL)),
    (SMALL, pd.Series(SMALL, dtype="Int8")),
    (SMALL, pd.Series([3, pd.NA, -1, 3], dtype=object)),
    (SMALL, pl.Series(SMALL)),
    (SMALL, pl.Series([3.0, math.nan, -1.0, 3.0])),
    (SMALL, pa.array(SMALL, pa.float32())),
    (SMALL, np.ma.array([3, 0, -1, 3], mask=[0, 1, 0, 0])),
    (HUGE, pd.Series(pd.array(HUGE, "Int64"))),
    (HUGE, pl.Series(HUGE)),
    (HUGE, pl.Series(HUGE, dtype=pl.Int128)),
    (HUGE, pa.array(HUGE)),
    (HUGE, np.array(HUGE, object)),
    ([2**64 - 1, 2**64 - 2, 0, 1], pa.array([2**64 - 1, 2**64 - 2, 0, 1], pa.uint64())),
    ([0.1, None, 2, 2], pa.array([Decimal("0.1"), None, Decimal(2), Decimal(2)])),
    ([None] * 4, pd.Series([None] * 4, dtype="string")),
    ([None] * 4, pd.Series([None] * 4, dtype="Int64")),
    ([None] * 4, pl.Series([None] * 4)),
    ([None] * 4, pl.Series([None] * 4, dtype=pl.String)),
    ([None] * 4, pa.nulls(4)),
]


@pytest.mark.parametrize(("cells", "series"), SERIES)
def test_every_column_type_gives_the_same_dataset_and_tree(cells, series):
    plain, converted = pt.dataset({"x": cells}, LABELS), pt.dataset({"x": series}, LABELS)
    assert [example.features["x"] for example in converted] == cells
    assert converted.schema == plain.schema
    assert repr(pt.grow(converted)) == repr(pt.grow(plain))


FRAMES = [
    pd.DataFrame,
    lambda columns: pd.DataFrame(columns).convert_dtypes(),
    lambda columns: pl.DataFrame(columns, strict=False),
    lambda columns: pl.LazyFrame(columns, strict=False),
    pa.table,
    pa.record_batch,
]


@given(examples(), st.sampled_from(FRAMES))
def test_every_frame_gives_the_same_dataset_and_tree(drawn, frame):
    columns = {name: [example.features[name] for example in drawn] for name in drawn[0].features}
    table = frame(columns | {"label": [example.label for example in drawn]})
    rows, tree = pt.dataset(table, label="label"), pt.grow(drawn)
    assert rows == drawn
    assert repr(pt.grow(rows)) == repr(tree)
    assert pt.predict_all(tree, table) == tuple(pt.predict(tree, example) for example in drawn)


@pytest.mark.parametrize("frame", [dict, pd.DataFrame, *FRAMES[2:]])
@pytest.mark.parametrize("labels", [[0, 1], [0.0, 1.0], [False, True], ["0", "1"], [0, 2**62 + 1]])
def test_labels_keep_their_type(frame, labels):
    rows = pt.dataset(frame({"x": [1, 2], "y": labels}), label="y")
    assert repr([example.label for example in rows]) == repr(labels)


def test_numbered_categories_are_levels_even_after_joining():
    rows = pt.dataset(pd.DataFrame({"x": pd.Categorical([1, 2, 3])}), ["a", "b", "a"])
    assert pt.grow(rows).question == pt.grow(rows + rows).question == pt.OneOf("x", {2})


@pytest.mark.parametrize("frame", [pd.DataFrame, pl.DataFrame, pa.table])
def test_an_unsupported_column_is_named_only_if_it_is_needed(frame):
    table = frame({"x": [1], "when": [datetime.timedelta(1)]})
    with pytest.raises(pt.KindError, match="column 'when' can't be used: its type is Duration"):
        pt.dataset(table, ["a"])
    tree = pt.Split(pt.AtMost("x", 1), pt.Leaf("a"), pt.Leaf("b"))
    assert pt.predict_all(tree, table) == ("a",)


def test_bad_frames_are_refused():
    with pytest.raises(pt.DataError, match=r"repeated.*'a'"):
        pt.dataset(pd.DataFrame([[1, 2]], columns=["a", "a"]), ["u"])
    with pytest.raises(pt.KindError, match=r"column 'x'.*mixes"):
        pt.dataset(pd.DataFrame({"x": pd.Series(["a"] * 200 + [1], dtype=object)}), ["u"] * 201)
    with pytest.raises(pt.DataError, match=r"the labels.*one dimension"):
        pt.dataset([[1]], pd.DataFrame({"y": ["u"]}))


def test_a_dataset_does_not_follow_its_frame():
    frame = pd.DataFrame({"x": [0.5, 1.5]})
    rows = pt.dataset(frame, ["a", "b"])
    frame.loc[0, "x"] = 9
    assert rows[0].features == {"x": 0.5}


@pytest.mark.parametrize("convert", [pa.table, pl.from_arrow, pa.Table.to_pandas])
def test_no_python_runs_for_each_cell(convert):
    def steps(times):
        columns = {"t": TEXT, "f": FLAGS, "s": SMALL, "h": HUGE, "y": LABELS}
        table = convert(pa.table({name: cells * times for name, cells in columns.items()}))
        events, tracer = [], sys.gettrace()

        def count(frame, event, _):
            events.append(event)
            return count

        sys.settrace(count)
        try:
            pt.dataset(table, label="y")
        finally:
            sys.settrace(tracer)
        return len(events)

    steps(100)
    assert steps(5100) < steps(100) + 1000


@pytest.mark.parametrize("cells", [pd.arrays.SparseArray([0, 2.5]), np.array([0, 2.5], ">f8")])
def test_pandas_numbers_that_narwhals_does_not_know(cells):
    assert pt.dataset(pd.DataFrame({"x": cells}), [0, 1]) == pt.dataset({"x": [0, 2.5]}, [0, 1])


def test_a_list_far_down_a_column_of_text_is_refused_by_name():
    frame = pd.DataFrame({"x": ["u"] * 200 + [[1]], "y": "a"})
    with pytest.raises(pt.KindError, match=r"column 'x' .* not the list \[1\]"):
        pt.dataset(frame, label="y")
    with pytest.raises(pt.KindError, match="a feature is a name"):
        pt.dataset(frame, label=["y"])
