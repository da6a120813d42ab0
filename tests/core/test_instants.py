from datetime import UTC, date, datetime, time, timedelta, timezone

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import puretree as pt
from notation import column
from puretree import AtMost, Leaf, OneOf, Split
from puretree.core.midpoint import midway

EAST = timezone(timedelta(hours=2))


@given(
    st.one_of(
        st.lists(s, min_size=2, max_size=2, unique=True)
        for s in (st.dates(), st.times(), st.datetimes())
    )
)
def test_a_threshold_lies_between_its_neighbours(pair):
    low, high = sorted(pair)
    assert low <= midway(low, high) < high


@pytest.mark.parametrize(
    ("threshold", "cell", "yes"),
    [
        (date(2024, 2, 28), datetime(2024, 2, 28, 23, 59), True),
        (date(2024, 2, 28), pd.Timestamp("2024-02-29"), False),
        (date(2024, 2, 28), np.datetime64("2024-02-28"), True),
        (date(2024, 2, 28), datetime(2024, 2, 29, 1, tzinfo=EAST), True),
        (datetime(2024, 2, 28, 12), date(2024, 2, 28), True),
        (datetime(2024, 2, 28, 12, tzinfo=UTC), np.datetime64("2024-02-28T12:00:01", "ns"), False),
        (time(9), time(10, 30, tzinfo=EAST), True),
        (date(2024, 2, 28), np.datetime64("NaT", "D"), False),
    ],
)
def test_one_row_and_many_get_the_same_answer(threshold, cell, yes):
    tree = Split(AtMost("x", threshold), Leaf(True), Leaf(False))
    assert (pt.predict(tree, {"x": cell}), *pt.predict_all(tree, {"x": [cell]})) == (yes, yes)


@pytest.mark.parametrize(
    ("question", "cell"),
    [
        (AtMost("x", date(2024, 1, 1)), 1.5),
        (AtMost("x", date(2024, 1, 1)), "2024-01-01"),
        (AtMost("x", date(2024, 1, 1)), time(9)),
        (OneOf("x", {1}), date(2024, 1, 1)),
    ],
)
def test_a_cell_of_another_kind_is_refused(question, cell):
    with pytest.raises(pt.KindError, match="the tree expects"):
        pt.predict(Split(question, Leaf(0), Leaf(1)), {"x": cell})


def test_the_first_and_the_last_instants():
    tree = pt.grow(column([datetime.min, datetime.max], "ab"))
    assert pt.predict_all(tree, {"x": [datetime.min, datetime.max]}) == ("a", "b")
    with pytest.raises(pt.DataError, match="outside the years 1 to 9999"):
        pt.dataset({"x": np.array(["10000-01-01"], "M8[D]")}, ["a"])


def test_a_date_is_no_label():
    with pytest.raises(pt.KindError, match="can't be a date"):
        Leaf(date(2024, 1, 1))
    with pytest.raises(pt.KindError, match="can't predict a date"):
        pt.dataset([[1]], [date(2024, 1, 1)])
