from collections import Counter
from datetime import date, datetime
from math import inf, nan

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import puretree as pt
from notation import chain, column
from puretree import AtMost, Example, IsMissing, Leaf, OneOf, Split
from puretree.strategies import examples, rows, trees


def asking(question):
    return Split(question, Leaf("yes"), Leaf("no"))


KINDS = ["ordered", "date", "time", "timestamp"]


@pytest.mark.parametrize("threshold", [date(2024, 2, 28), datetime(2024, 2, 28, 12)])
@pytest.mark.parametrize("hour", [None, 6, 18])
def test_dates_and_timestamps_meet_either_kind_of_threshold(threshold, hour):
    cells = [datetime(2024, 2, day, hour) if hour else date(2024, 2, day) for day in (27, 28, 29)]
    tree = asking(AtMost(0, threshold))
    middle = "no" if hour == 18 and isinstance(threshold, datetime) else "yes"
    assert pt.predict_all(tree, {0: cells}) == ("yes", middle, "no")


def test_an_ordered_column_of_numbers_meets_a_threshold_by_its_values():
    table = pd.DataFrame({"x": pd.Categorical([3, 1, 2], [3, 1, 2], ordered=True)})
    assert pt.predict_all(asking(AtMost("x", 1.5)), table) == ("no", "yes", "no")


@given(trees(dead_branches=True) | trees(awkward=True) | trees(kinds=KINDS), st.data())
def test_predict_all_agrees_with_predict(compiled, tree, data):
    table = data.draw(st.lists(rows(tree), max_size=12))
    expected = tuple(pt.predict(tree, row) for row in table)
    assert pt.predict_all(tree, table) == compiled(pt.predict_all, tree, table) == expected
    labels, shares = pt.probabilities_all(tree, table)
    by_row = [dict(zip(labels, row, strict=True)) for row in shares.tolist()]
    assert by_row == [pt.probabilities(tree, row) for row in table]


@pytest.mark.parametrize("dtype", [np.float64, np.float32, np.int64, object])
@pytest.mark.parametrize("order", "CF")
def test_arrays_in_several_blocks(monkeypatch, dtype, order):
    monkeypatch.setattr("puretree.scoring.route._BLOCK", 1000)
    draw = np.random.default_rng(0)
    X = np.array(draw.normal(size=(700, 3)) * 99, dtype, order=order)
    tree = pt.grow(pt.dataset(X[:100], draw.integers(3, size=100)))
    assert pt.predict_all(tree, X) == tuple(pt.predict(tree, row) for row in X)
    assert X.flags.writeable


@pytest.mark.parametrize(
    ("question", "cells", "answers"),
    [
        (AtMost(0, 2**53 + 3), [2.0**53 + 2, 2.0**53 + 4], "yes no"),
        (AtMost(0, 10**400), [1.7e308, inf], "yes no"),
        (AtMost(0, -(10**400)), [-inf, -1.7e308], "yes no"),
        (AtMost(0, 1, missing=True), [nan, 1, 1.5], "yes yes no"),
        (OneOf(0, {1, 2.5, 2**53 + 1}), [1, 2.5, 2, 2.0**53, nan], "yes yes no no no"),
        (OneOf(0, {"a"}, missing=True), [nan], "yes"),
        (IsMissing(0), [nan, -inf], "yes no"),
    ],
)
def test_floats_are_compared_exactly(question, cells, answers):
    expected = tuple(answers.split())
    assert pt.predict_all(asking(question), np.array([cells]).T) == expected
    assert pt.predict_all(asking(question), {0: cells}) == expected


def test_a_text_column_with_no_cells_left_is_all_missing():
    table = pt.dataset({"x": [None, "a"]}, ["yes", "no"])[:1]
    assert pt.predict_all(asking(AtMost("x", 1, missing=True)), table) == ("yes",)


def test_only_the_asked_columns_are_read():
    frame = pd.DataFrame({"when": pd.to_datetime(["2020-01-01"]), "x": [1]})
    assert pt.predict_all(asking(AtMost("x", 1)), frame) == ("yes",)
    assert pt.predict_all(Leaf("a"), frame) == ("a",)


@pytest.mark.parametrize(
    ("question", "table", "error", "message"),
    [
        (AtMost("x", 1), {"y": [1]}, pt.DataError, "column 'x'"),
        (AtMost("x", 1), np.zeros((1, 1)), pt.DataError, "column 'x'"),
        (AtMost(1, 1), np.zeros((1, 1)), pt.DataError, "column 1"),
        (AtMost("x", 1), {"x": [None, "tall"]}, pt.KindError, "numbers in column 'x'.*'tall'"),
        (OneOf("x", {"1"}), {"x": [1]}, pt.KindError, "levels such as '1'"),
    ],
)
def test_wrong_tables(question, table, error, message):
    with pytest.raises(error, match=message):
        pt.predict_all(asking(question), table)


def test_any_depth():
    assert pt.predict_all(chain(100_000), {"x": [0, 99_999, 100_000]}) == (0, 1, 0)


@given(examples(), st.integers(0, 2))
def test_accuracy_and_confusion_count_the_predictions(table, depth):
    tree = pt.grow(table, max_depth=depth)
    pairs = Counter((row.label, pt.predict(tree, row)) for row in table)
    labels = sorted({row.label for row in table})
    assert pt.confusion(tree, table) == {a: {p: pairs[a, p] for p in labels} for a in labels}
    assert pt.accuracy(tree, table) == sum(pairs[label, label] for label in labels) / len(table)


def test_labels_of_another_set_are_an_error():
    tree = asking(AtMost("x", 1))
    for labels in ["Y", "N"], [1, 1]:
        with pytest.raises(pt.DataError, match=r"share nothing with the tree's, \['no', 'yes'\]"):
            pt.accuracy(tree, column([0, 2], labels))
    assert pt.accuracy(tree, column([0], ["maybe"])) == 0
    assert pt.accuracy(chain(1), column([0, 1], [0.0, 1.0])) == 1


def test_importances_are_shares_of_the_gain():
    four = [Example({"p": p, "q": q}, "ab"[q] if p else "c") for p in (0, 1) for q in (0, 1)]
    assert list(pt.importances(pt.grow(four)).items()) == [("p", 2 / 3), ("q", 1 / 3)]
    xor = [Example({"p": p, "q": q}, p ^ q) for p in (0, 1) for q in (0, 1)]
    assert list(pt.importances(pt.grow(xor)).items()) == [("q", 1), ("p", 0)]
    assert pt.importances(pt.grow(xor, max_depth=1)) == {"p": 0}


@given(st.lists(st.tuples(st.integers(0, 3), st.integers(0, 2)), min_size=1))
def test_mutual_information(pairs):
    xs, ys = zip(*pairs, strict=True)
    bits = pt.mutual_information(column(xs, ys), "x")
    entropies = [pt.entropy(Counter(values)) for values in (xs, ys, pairs)]
    assert 0 <= bits <= entropies[1]
    assert bits == pt.mutual_information(column(ys, xs), "x")
    assert bits == pytest.approx(entropies[0] + entropies[1] - entropies[2], abs=1e-12)


def test_mutual_information_counts_missing_cells_as_one_value():
    assert pt.mutual_information(column([0.5, 1.5, None, nan], "aabc"), "x") == 1
    with pytest.raises(pt.DataError, match=r"no feature is named 'y'; there are \['x'\]"):
        pt.mutual_information(column([0], "a"), "y")


def test_a_feature_that_is_asked_twice_has_both_gains():
    tree = pt.grow(pt.dataset({"p": [0, 0, 1, 1], "q": [0, 1, 0, 2]}, [*"abcd"]))
    twice = Split(tree.question, tree.yes, Split(AtMost("p", 7), tree.no.yes, tree.no.no))
    assert pt.importances(twice) == {"p": 0.75, "q": 0.25}


def test_each_kind_of_question_about_a_column_is_checked():
    tree = Split(AtMost("x", 1), Leaf("a"), asking(IsMissing("x")))
    with pytest.raises(pt.KindError, match="numbers in column 'x'"):
        pt.predict_all(tree, {"x": ["tall"]})


def test_only_the_first_labels_of_another_set_are_listed():
    tree = Leaf("a", dict.fromkeys("abcdef", 1))
    with pytest.raises(pt.DataError) as raised:
        pt.accuracy(tree, column(range(6), "uvwxyz"))
    assert str(raised.value) == (
        f"the labels {list('uvwxy')} share nothing with the tree's, {list('abcde')}."
    )


@pytest.mark.parametrize("labels", [(1, 2.5), (2**63, -1), ("a\0", "b")])
def test_labels_come_back_as_they_are(labels):
    tree = Split(AtMost("x", 1), *map(Leaf, labels))
    assert repr(pt.predict_all(tree, {"x": [1, 2]})) == repr(labels)


def test_a_column_that_cannot_be_used_is_named():
    with pytest.raises(pt.KindError, match=r"^column 'x' can't be used"):
        pt.predict_all(asking(AtMost("x", 1)), {"x": np.array([1j])})
