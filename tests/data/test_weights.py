"""The options of `dataset`: the task, row weights, orders and columns to ignore."""

from decimal import Decimal
from fractions import Fraction
from math import inf

import numpy as np
import pandas as pd
import pytest

import puretree as pt
from puretree import Example

TABLE = {"size": ["S", "L", None], "n": [0.1, 0.2, 3], "y": ["a", "a", "b"]}


def test_weights_are_the_numbers_that_were_typed():
    rows = pt.dataset(TABLE, label="y", weight="n")
    assert (rows.counts, rows.schema.weight) == ({"a": Fraction(3, 10), "b": 3}, "n")
    assert rows[1] == Example({"size": "L"}, "a", weight=0.2)
    assert rows == pt.dataset(TABLE, label="y", weight=pd.Series(TABLE["n"]), ignore="n")
    assert rows == pt.dataset(tuple(rows)) == rows[:1] + rows[1:]
    assert repr(rows[2]) == "Example(features={'size': None}, label='b', weight=3)"


def test_weights_of_too_many_digits_are_rounded_but_never_to_nothing():
    rows = pt.dataset([[0]] * 3, [*"abc"], weight=[1 / 3, 1e-30, 0])
    assert (rows.counts["a"], list(rows.counts)) == (pytest.approx(1 / 3, rel=1e-14), ["a", "b"])


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"weight": [1, -1, 1]}, "row 1 has -1"),
        ({"weight": [1, 1, None]}, "row 2 has none"),
        ({"weight": [inf, 1, 1]}, "row 0 has inf"),
        ({"weight": [1e300, 1, 1]}, "must sum to between"),
        ({"weight": "size"}, "a weight is a number"),
        ({"weight": [1, 2]}, "2 weights for 3 rows"),
        ({"weight": "m"}, "no column is named 'm'"),
        ({"ignore": ["n", "m"]}, "no column is named 'm'"),
        ({"task": "regress"}, "'classification' or 'regression', not 'regress'"),
        ({"task": "regression"}, "regression predicts numbers, but these are text"),
        ({"order": {"size": ["S", "M"]}}, "holds 'L', which its order lacks"),
        ({"order": {"size": ["S", "L", "S"]}}, "repeats a level"),
        ({"order": {"size": "S,L"}}, "list of its levels"),
    ],
)
def test_bad_options(options, message):
    with pytest.raises(pt.PureTreeError, match=message):
        pt.dataset(TABLE, label="y", **options)


def test_the_task_stays_with_the_rows():
    rows = pt.dataset({"x": range(30)}, np.arange(30) / 4)
    assert (rows[:2].schema.task, (rows[:1] + rows[:1]).schema.task) == ("regression",) * 2
    assert repr(rows) == "<Dataset: 30 rows, 1 features, a numeric label>"
    assert len(pt.dataset(rows, task="classification").counts) == 30
    with pytest.raises(pt.DataError, match="numbers, not classes"):
        assert rows.counts


@pytest.mark.parametrize("label", [inf, -inf, 10**400])
def test_an_infinite_label_is_refused_with_its_row(label):
    with pytest.raises(pt.DataError, match="row 1 is infinite"):
        pt.dataset([[0], [1]], [1, label], task="regression")


def test_an_ordered_label_is_plain_classes():
    labels = pd.Categorical(["S", "L"], ["S", "M", "L"], ordered=True)
    assert list(pt.dataset([[0], [1]], pd.Series(labels)).counts) == ["L", "S"]


@pytest.mark.parametrize("call", [lambda n: pt.dataset([[n]], [0]), lambda n: Example([], 0, n)])
def test_a_signalling_nan_gets_the_library_s_error(call):
    with pytest.raises(pt.PureTreeError):
        call(Decimal("sNaN"))


@pytest.mark.parametrize("learn", [pt.fit, pt.cross_validate, pt.grow, pt.train])
def test_a_frame_or_a_pair_gets_the_call_that_works(learn):
    with pytest.raises(pt.KindError, match=r"dataset\(frame, label=name\)"):
        learn(pd.DataFrame(TABLE))
    with pytest.raises(pt.KindError, match=r"\(dataset\(X, y\)\)"):
        learn(np.ones((2, 2)), [0, 1])
