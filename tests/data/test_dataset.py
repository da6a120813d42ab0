import copy
import math
import pickle
from collections import namedtuple

import numpy as np
import pandas as pd
import pytest
from attrs import evolve
from hypothesis import given
from hypothesis import strategies as st

import puretree as pt
from puretree import Column, Example, Schema
from puretree.data.dataset import as_dataset, columns_of
from puretree.strategies import examples

AB = ["a", "b"]


@given(examples() | examples(awkward=True), st.data())
def test_a_dataset_behaves_as_its_tuple(drawn, data):
    rows = pt.dataset(drawn)
    part = data.draw(st.slices(len(drawn)))
    mask = data.draw(st.lists(st.booleans(), min_size=len(drawn), max_size=len(drawn)))
    assert (tuple(rows), len(rows), hash(rows)) == (drawn, len(drawn), hash(drawn))
    assert (rows[-1], rows[np.int64(0)]) == (drawn[-1], drawn[0])
    assert rows[part] == drawn[part]
    assert rows[mask] == tuple(e for e, kept in zip(drawn, mask, strict=True) if kept)
    assert rows[[0, -1, 0]] == (drawn[0], drawn[-1], drawn[0])
    assert rows[part] + drawn == drawn[part] + drawn
    assert rows.counts == {e.label: sum(o.label == e.label for o in drawn) for e in drawn}


def test_equality_size_and_repr():
    rows = pt.dataset(np.arange(5000.5, step=0.5)[:, None], [0, 1] * 5000 + [2])
    assert [example.features[0] for example in rows] == [n / 2 for n in range(10_001)]
    assert rows[:2] not in (rows[:3], rows[1:3], list(rows[:2]))
    assert repr(rows) == "<Dataset: 10001 rows, 1 features, 3 classes>"
    assert rows[[]] == rows[:0] + () == ()  # noqa: RUF005
    assert pt.dataset(rows) is rows


def test_the_schema_describes_the_columns():
    columns = {"n": [1, 500], "f": [0.5, None], "t": ["z", "k"], "b": [True, False], "y": [2, 0]}
    described = [
        Column("n", "number", whole=True, gaps=False),
        Column("f", "number", gaps=True),
        Column("t", "text", ["k", "z"], gaps=False),
        Column("b", "boolean", [False, True], gaps=False),
    ]
    assert pt.dataset(columns, label="y").schema == Schema("y", described, labels=[0, 2])


def test_joining_keeps_how_the_file_was_spelled():
    rows = pt.dataset({"t": ["u"], "y": ["a"]}, label="y")
    rows = evolve(rows, schema=evolve(rows.schema, decimal=","))
    joined = rows + (Example({"t": "v"}, "b"),)  # noqa: RUF005
    assert joined.schema == Schema(
        "y", [Column("t", "text", ["u", "v"], gaps=False)], labels=AB, decimal=","
    )


@pytest.mark.parametrize("dtype", ["f8", ">f8", "f4", "i1", "i8", "u8", "?", "O", "U3"])
@pytest.mark.parametrize("order", "CF")
def test_a_dataset_is_a_copy_that_cannot_change(dtype, order):
    X = np.array([[0.5, 1], [1.5, 0]]).astype(dtype, order=order)
    y, before = np.array([0.5, 1.5]), X.tolist()
    made = pt.dataset(X, y), pt.dataset({0: X[:, 0], 1: X[:, 1]}, y)
    X[:], y[:] = 0, 0
    for rows in *made, pickle.loads(pickle.dumps(made[0])), copy.deepcopy(made[0]):
        assert rows == (Example(before[0], 0.5), Example(before[1], 1.5))
        assert not any(cells.data.flags.writeable for cells in columns_of(rows).values())
    with pytest.raises(AttributeError):
        made[0].schema = None


@pytest.mark.parametrize(
    "cells",
    [
        np.array([-128, -9], "i1"),
        np.array([-100, 100], "i1"),
        np.array([2**53, 2**53 + 1]),
        np.array([2**64 - 1, 0], "u8"),
        np.array([2.0**60, 2.0**60]),
        np.array([math.inf, -math.inf]),
        np.array([1.0] * 20 + [1.5]),
        np.array([2e-9, 6e-9], "f4"),
        np.array([10**400, 0.5, None]),
        np.array([2**53 + 1, 1.5], object),
    ],
)
def test_numbers_are_stored_exactly(cells):
    for source in cells[:, None], {0: cells}, {0: cells.tolist()}:
        rows = pt.dataset(source, ["a"] * len(cells))
        assert [example.features[0] for example in rows] == cells.tolist()


Row = namedtuple("Row", "x y")


@pytest.mark.parametrize(
    "source",
    [
        [{"x": 1, "y": "a"}, {"x": 2, "y": "b"}],
        iter([Row(1, "a"), Row(2, "b")]),
        [pd.Series({"x": 1, "y": "a"}), pd.Series({"x": 2, "y": "b"})],
        {"x": range(1, 3), "y": iter(AB)},
        {"x": [np.int8(1), np.float32(2)], "y": pd.Index(AB)},
        np.array([(1, "a"), (2, "b")], [("x", "i4"), ("y", "U1")]),
    ],
)
def test_rows_and_columns_of_any_form(source):
    assert pt.dataset(source, label="y") == (Example({"x": 1}, "a"), Example({"x": 2}, "b"))


@pytest.mark.filterwarnings("ignore::PendingDeprecationWarning")
def test_arrays_of_any_form():
    expected = (Example([1], 2), Example([None], 4))
    assert pt.dataset(np.ma.array([[1, 2], [3, 4]], mask=[[0, 0], [1, 0]]), label=1) == expected
    assert pt.dataset(np.matrix([[1], [math.nan]]), [2, 4]) == expected
    assert pt.dataset(pt.dataset([[1], [None]], AB), [2, 4], label="y") == expected
    wide = np.arange(140_000).reshape(140, 1000)
    assert [list(e.features) for e in pt.dataset(wide, range(140))] == wide.tolist()


def test_no_features():
    expected = (Example((), "a"), Example((), "b"))
    assert pt.dataset(np.empty((2, 0)), AB) == pt.dataset({"y": AB}, label="y") == expected
    assert pt.predict_all(pt.Leaf("a"), {"x": [1, 2]}) == ("a", "a")


@pytest.mark.parametrize(
    ("X", "y", "label", "error", "message"),
    [
        ([[1]], None, None, pt.DataError, "labels are not given"),
        ({"x": [1]}, None, "y", pt.DataError, r"no column is named 'y'; there are \['x'\]"),
        ({"y": [1]}, [1], "y", pt.DataError, "given twice"),
        ([[1]], AB, None, pt.DataError, "2 of them for 1 rows"),
        ([[1], [2]], ["a", None], None, pt.DataError, "row 1 has none"),
        ([[1], [2]], ["a", 1], None, pt.KindError, "the labels can't be used: it mixes kinds"),
        ([[1], [2]], [True, 1], None, pt.KindError, "mixes kinds"),
        ([[1], [2]], [1, 2.0], None, pt.KindError, "mix whole and decimal"),
        ([[1], [2]], "ab", None, pt.KindError, "not str"),
        ([[1], [2]], frozenset(AB), None, pt.KindError, "not frozenset"),
        ([[1], [2]], np.ones((2, 1)), None, pt.DataError, r"the shape is \(2, 1\)"),
        ([[1], [1, 2]], AB, None, pt.DataError, r"row 0 has \[0\] and row 1 has \[0, 1\]"),
        ([{"p": 1, "q": 1}, {"q": 1, "p": 1}], AB, None, pt.DataError, "in the same order"),
        ({"p": [1], "q": [1, 2]}, AB, None, pt.DataError, "'p' has 1, 'q' has 2"),
        ({"p": [1, "u"]}, AB, None, pt.KindError, "column 'p' can't be used: it mixes"),
        ({"p": 5}, AB, None, pt.KindError, "column 'p' .* not int"),
        ({1.5: [1, 2]}, AB, None, pt.KindError, "a feature is a name"),
        (np.array([[b"u"]]), ["a"], None, pt.KindError, "column 0 .* its type is"),
        (np.ones(2), AB, None, pt.DataError, r"shape is \(2,\)"),
        (np.ones((0, 100_001)), [], None, pt.DataError, "100,001 columns"),
        (
            np.ones((5001, 0)),
            [*map(str, range(5001))],
            None,
            pt.DataError,
            "5,001 different labels",
        ),
        ("loans.csv", AB, None, pt.KindError, "call read_table"),
        (7, AB, None, pt.KindError, "not int"),
    ],
)
def test_bad_data_is_named(X, y, label, error, message):
    with pytest.raises(error, match=message):
        pt.dataset(X, y, label=label)


@pytest.mark.parametrize(
    ("index", "error"),
    [
        (2, IndexError),
        ([2], IndexError),
        ("x", pt.KindError),
        ([0.5], pt.KindError),
        ([True], pt.DataError),
    ],
)
def test_bad_indexes(index, error):
    with pytest.raises(error):
        pt.dataset([[1], [2]], AB)[index]


@pytest.mark.parametrize("table", [[{"y": 1}], [[1]], {"y": [1]}, np.ones((1, 1))])
def test_an_absent_column_is_named(table):
    with pytest.raises(pt.DataError, match="asks about column 'x'"):
        pt.predict_all(pt.Split(pt.IsMissing("x"), pt.Leaf(0), pt.Leaf(1)), table)


def test_functions_take_any_iterable_of_examples_and_nothing_else():
    example = Example([1], "a")
    assert as_dataset({0: example}.values()) == (example,)
    with pytest.raises(pt.DataError, match="no rows"):
        as_dataset([])
    for wrong, name in ([[1]], "list"), (pd.DataFrame({"x": [1]}), "DataFrame"), (7, "int"):
        with pytest.raises(pt.KindError, match=f"expected examples, but found {name}"):
            as_dataset(wrong)


@pytest.mark.parametrize(
    ("labels", "continuous"),
    [
        ([n + 0.5 for n in range(10)], False),
        ([n + 0.5 for n in range(11)], True),
        (list(range(20)), False),
        (list(range(21)), True),
        (list(range(21)) * 5, False),
        (list(range(1, 1001)) * 5, False),
        (list(range(-1, 60)) * 9, False),
        (list(range(17, 91)) * 9, True),
        (list(range(999, 1199, 10)) * 9, False),
        (list(range(999, 1209, 10)) * 9, True),
        ([float(n) for n in range(999, 1509, 10)] * 9, True),
        ([*range(39), 50] * 9, False),
        ([*range(39), 51] * 9, True),
        (list(map(str, range(50))), False),
    ],
)
def test_measurements_are_told_from_classes(labels, continuous):
    assert (pt.dataset([()] * len(labels), labels).schema.task == "regression") == continuous


def test_an_example_holds_plain_frozen_values():
    example = Example({np.str_("x"): np.float32(0.5), np.int8(1): math.nan}, np.True_)
    assert repr(example) == "Example(features={'x': 0.5, 1: None}, label=True)"
    assert {example, pickle.loads(pickle.dumps(example))} == {example}
    assert Example(np.array([1, 2]), "a").features == (1, 2)
    with pytest.raises(TypeError):
        example.features["x"] = 1
    for features in "ab", 7, {1}:
        with pytest.raises(pt.KindError, match="a mapping or a sequence"):
            Example(features, "a")


def test_the_largest_floats_are_finite_labels_among_whole_numbers():
    rows = pt.dataset({"x": [1, 2, 3]}, [0, 1.7e308, -1.7e308], task="regression")
    assert [row.label for row in rows] == [0, 1.7e308, -1.7e308]
