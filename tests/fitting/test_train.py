from datetime import date

import numpy as np
import pytest

import puretree as pt
from puretree.fitting.folds import assign_folds, cases_of


@pytest.fixture(scope="module")
def table():
    draw = np.random.default_rng(0)
    x, z = draw.random((2, 80))
    columns = {"name": [f"n{i}" for i in range(80)], "x": x, "z": z, "t": np.arange(80) // 2}
    return pt.dataset(columns, (x > 0.5) ^ (draw.random(80) < 0.2))


LIMITS = [{"max_depth": 2}, {"min_split": 9}, {"min_leaf": 4}, {"min_gain": 0.05}]


@pytest.mark.parametrize("limits", LIMITS)
@pytest.mark.parametrize("options", [{}, {"criterion": "gini", "class_weight": {True: 3}}])
def test_limits_give_the_tree_of_grow_without_identifiers(table, limits, options):
    found = pt.train(table, **limits, **options)
    assert found.tree == pt.grow(pt.dataset(table, ignore="name"), **limits, **options)
    assert (found.left_out, found.alpha, found.goal) == ({"name": "identifier"}, None, None)
    assert pt.train(table, **limits, use="name").tree == pt.grow(table, **limits)


def test_the_estimate_is_that_of_growing_on_each_fold(table):
    rows = pt.dataset(table, ignore="name")
    folds = assign_folds(rows, cases_of(rows).keys)
    right = sum(pt.accuracy(pt.grow(rows[folds != n]), rows[folds == n]) for n in range(10))
    assert pt.train(table, full=True).accuracy == pytest.approx(right / 10)


def test_a_large_table_is_tested_on_one_fold(always_compiled):
    x = np.random.default_rng(0).random(50_000)
    shares = []
    pt.train(pt.dataset({"x": x}, x > 0.5), max_depth=1, progress=shares.append)
    assert shares == [0, 0.5, 1]


def test_the_estimate_can_be_spared(table):
    found = pt.train(table[:9], max_depth=1, estimate=False)
    assert (found.score, found.baseline) == (None, max(table[:9].counts.values()) / 9)


@pytest.mark.parametrize("options", [{}, {"max_leaves": 3, "max_depth": 2}, {"goal": "labels"}])
def test_anything_else_is_fit(table, options):
    assert pt.train(table, **options) == pt.cross_validate(table, **options)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"full": True, "max_depth": 0}, "full=.* does not go with max_depth="),
        ({"max_leaves": 4, "min_gain": 0}, "max_leaves= does not go with min_gain="),
        ({"group": "nme"}, "no column is named 'nme'"),
        ({"use": ["x", 7]}, "no column is named 7"),
        ({"time": "name"}, "time column 'name' can't be used: it holds text values"),
        ({"goal": "risk"}, "'labels' or 'probabilities', not 'risk'"),
        ({"max_leaves": 0}, "max_leaves must be 1 or more"),
    ],
)
def test_bad_options(table, options, message):
    with pytest.raises(pt.PureTreeError, match=message):
        pt.train(table, **options)


def test_groups_that_leave_nothing_to_test():
    day = [date(2020, 1, 1 + n // 2) for n in range(40)]
    columns = {"store": [*"pq"] * 20, "one": [1] * 40, "day": day}
    rows = pt.dataset(columns, [n > 19 for n in range(40)])
    with pytest.raises(pt.DataError, match="'one' has one value"):
        pt.train(rows, group="one")
    with pytest.raises(pt.DataError, match="every group of the earlier rows"):
        pt.train(rows, group="store", time="day")
    assert pt.train(rows, group="store", max_depth=1).later is None


def test_with_time_an_id_is_left_out_but_not_held_apart():
    columns = {"store_id": np.arange(80) % 10, "week": np.arange(80) // 10}
    found = pt.train(pt.dataset(columns, np.arange(80) < 55), time="week", max_depth=1)
    assert (found.group, found.left_out) == (None, {"store_id": "identifier"})
    assert found.baseline == 15 / 40  # the earlier rows' answer, on weeks 4 to 7


def test_a_tree_with_limits_gets_an_auc_where_accuracy_says_nothing(table):
    draw = np.random.default_rng(0)
    flag = draw.random(2000) < 0.1
    rare = pt.dataset({"flag": flag}, draw.random(2000) < np.where(flag, 0.3, 0.01))
    found = pt.train(rare, max_depth=1)
    assert found.accuracy == found.baseline
    assert found.auc == pytest.approx(pt.evaluate(found.tree, rare).auc, abs=0.02)
    assert pt.train(table, max_depth=1).auc is None
