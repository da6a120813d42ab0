import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import puretree as pt
from puretree.data.cells import from_values
from puretree.fitting.folds import assign_folds, cases_of, later_rounds
from puretree.fitting.hashes import scramble
from puretree.fitting.repeats import is_table_of_counts
from puretree.strategies import datasets


def folds_of(rows, group=None):
    return assign_folds(rows, cases_of(rows, group).keys)


def test_folds_are_stratified_and_depend_only_on_values():
    columns = {"x": [0.5, *range(-50, 49), None], "t": ["new", *"pq" * 50]}
    rows = pt.dataset(columns, [*"ab" * 50, "a"])[1:]
    folds = folds_of(rows)
    assert folds.tolist() == folds_of(pt.dataset(tuple(rows))).tolist()
    assert all(rows[folds == fold].counts == {"a": 5, "b": 5} for fold in range(10))
    assert sorted(folds_of(pt.dataset({"x": [10**400, -(10**400)]}, [0, 0]))) == [0, 1]


def test_the_hash_is_splitmix64():
    # Another hash would deal other folds, and so change the trees that people have fitted.
    seeds = np.array([0, 0x9E3779B97F4A7C15], np.uint64)
    assert scramble(seeds).tolist() == [0xE220A8397B1DCDAF, 0x6E789E6AA1B965F4]


def test_folds_ignore_how_an_accent_is_saved():
    def folds(town):
        return folds_of(pt.dataset({"x": range(100), "t": [town, "Bern"] * 50}, [0] * 100)).tolist()

    assert folds("Z\u00fcrich") == folds("Zu\u0308rich")


def test_folds_ignore_the_signs_of_zero_and_nan_and_take_any_text():
    def folds(zero, gap):
        cells = np.array([zero, gap, *np.arange(1, 999) / 7])
        return folds_of(pt.dataset({"x": cells, "t": ["\ud800"] * 1000}, [0] * 1000)).tolist()

    assert folds(0.0, np.nan) == folds(-0.0, -np.nan)


@given(datasets(weights=True, min_rows=4), st.data())
def test_each_fold_holds_the_same_rows_in_any_order(rows, data):
    def by_fold(table):
        return sorted(zip(folds_of(table).tolist(), map(repr, table), strict=True))

    assert by_fold(rows[data.draw(st.permutations(range(len(rows))))]) == by_fold(rows)


@pytest.mark.parametrize("columns", [1, 2, 6])
@pytest.mark.parametrize("digits", [4, 17])
def test_copies_of_measurements_share_a_fold(columns, digits):
    X = np.random.default_rng(0).random((300, columns)).round(digits)
    rows = pt.dataset(np.vstack([X, X[:100]]), np.arange(400) % 2)
    folds = folds_of(rows)
    assert (folds[:100] == folds[300:]).all()
    assert cases_of(rows).copies == 400 - len(np.unique(X, axis=0))


def test_copies_of_many_levels_share_a_fold_and_chance_repeats_do_not():
    draw = np.random.default_rng(0)
    rich, poor = draw.integers(5, size=(300, 20)), draw.integers(5, size=(300, 2))
    assert cases_of(pt.dataset(np.vstack([rich, rich]), [0] * 600)).copies == 300
    assert cases_of(pt.dataset(np.vstack([poor, poor]), [0] * 600)).copies == 0
    prices = pt.dataset({"price": [9.99, 19.99, 0.333333333] * 100}, [0] * 300)
    assert cases_of(prices).copies == 0


def test_a_group_shares_a_fold_and_takes_its_copies_along():
    x = np.random.default_rng(0).random(120)
    rows = pt.dataset({"x": [*x, x[0]]}, [0] * 121)
    folds = folds_of(rows, from_values([n // 4 for n in range(100)] + [None] * 20 + [99]))
    assert (folds[4:100].reshape(-1, 4).std(axis=1) == 0).all()
    assert len(set(folds[100:120])) > 1
    assert folds[0] == folds[120]


@given(st.lists(st.none() | st.integers(0, 30), min_size=2))
def test_later_rounds_never_learn_from_the_future(times):
    cells, known = from_values(times), np.array([t is not None for t in times])
    if len(set(times) - {None}) < 2:
        with pytest.raises(pt.DataError, match="two different times"):
            later_rounds(cells, np.arange(len(times)))
        return
    rounds = later_rounds(cells, np.arange(len(times)))
    for train, test in rounds:
        assert cells.data[train].max() < cells.data[test].min()
        assert not (train | test)[~known].any()
    assert sum(test for _, test in rounds).max() == 1


def test_only_an_aggregated_table_is_one_of_counts():
    def counts(columns, weight):
        return is_table_of_counts(pt.dataset(columns, [0, 1] * (len(weight) // 2), weight=weight))

    plans = {"plan": [*"aabb"]}
    assert counts(plans, [30, 270, 450, 50])
    assert not counts(plans, [30.5, 270, 450, 50])
    assert not counts({"plan": [*"aabb"] * 2}, [1000, 1200] * 4)
    assert not counts({"x": [0.1, 0.2, 0.3, 0.4]}, [30, 270, 450, 50])
    assert not counts({name: [*"aabbcc"] for name in "pqr"}, [9] * 6)
