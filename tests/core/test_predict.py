from collections import namedtuple
from types import MappingProxyType

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import puretree as pt
from puretree import AtMost, Leaf, Split
from puretree.core.questions import answer
from puretree.strategies import rows, trees

A, B = Leaf("a"), Leaf("b")


@given(st.data(), trees() | trees(awkward=True))
def test_the_three_answers_come_from_the_rows_leaf(data, tree):
    row, leaf = data.draw(rows(tree)), tree
    while isinstance(leaf, Split):
        leaf = leaf.yes if answer(leaf.question, row[leaf.question.feature]) else leaf.no
    shares = {label: leaf.counts[label] / leaf.counts.total for label in tree.counts}
    assert pt.predict(tree, row) == leaf.label
    assert list(pt.probabilities(tree, row).items()) == sorted(shares.items())
    assert list(pt.ranking(tree, row)) == sorted(shares, key=lambda k: (shares[k], k))[::-1]


def test_weights_steer_the_ranking_and_not_the_shares():
    leaf = Leaf("c", {"a": 1, "b": 2, "c": 1}, weights={"a": 3, "c": 4})
    assert pt.ranking(leaf, {}) == ("c", "a", "b")
    assert pt.probabilities(leaf, {}) == {"a": 0.25, "b": 0.5, "c": 0.25}


Row = namedtuple("Row", "w x")


@pytest.mark.parametrize(
    ("feature", "row"),
    [
        (1, [9, 0.5]),
        (1, np.array([9, 0.5])),
        (1, Row(9, 0.5)),
        ("x", Row(9, 0.5)),
        ("x", pd.Series({"w": 9, "x": 0.5})),
        ("x", MappingProxyType({"x": 0.5})),
        ("x", pt.Example({"x": 0.5}, "b")),
        ("x", {"x": float("nan")}),
    ],
)
def test_rows_of_any_form(feature, row):
    assert pt.predict(Split(AtMost(feature, 0.5, missing=True), A, B), row) == "a"


def test_any_depth():
    tree, question = A, AtMost(0, 1)
    for _ in range(100_000):
        tree = Split(question, tree, B)
    assert pt.predict(tree, [1.0]) == "a"


@pytest.mark.parametrize(
    ("function", "row", "error", "message"),
    [
        (pt.predict, {}, pt.DataError, "asks about column 'x'"),
        (pt.predict, [1], pt.DataError, "asks about column 'x'"),
        (pt.predict, "x", pt.KindError, "not str"),
        (pt.probabilities, {"x": 1}, pt.NoCountsError, "training counts"),
        (pt.ranking, {"x": 1}, pt.NoCountsError, "training counts"),
    ],
)
def test_errors(function, row, error, message):
    with pytest.raises(error, match=message):
        function(Split(AtMost("x", 1), A, B), row)
