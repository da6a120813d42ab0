import pytest
from hypothesis import given
from hypothesis import strategies as st

import puretree as pt
from puretree import strategies
from puretree.experiments.holdout import dealt, holdout

ROWS = pt.dataset({"x": range(623)}, ["a"] * 500 + ["b"] * 100 + ["c"] * 23)


def test_both_ends_round_down():
    assert holdout(ROWS, 50, 40) == (ROWS[:311], ROWS[373:])
    assert holdout(ROWS, 1, 99) == (ROWS[:6], ROWS[6:])
    assert holdout(ROWS, 100, None) == (ROWS, None)


@pytest.mark.parametrize(
    ("percent", "validation", "message"),
    [(1, 100, "under 100, not 100"), (2, 99, "over 100%"), (50.5, 10, "a whole number")],
)
def test_impossible_portions(percent, validation, message):
    with pytest.raises(pt.PureTreeError, match=message):
        holdout(ROWS, percent, validation)


@pytest.mark.parametrize("percent", [10, 20, 40, 50, 80])
def test_each_portion_of_a_sorted_table_has_its_share_of_every_label(percent):
    for part in holdout(dealt(ROWS), percent, 20):
        for label, count in ROWS.counts.items():
            assert abs(part.counts[label] - count * len(part) / len(ROWS)) < 3


@given(strategies.examples(), st.randoms())
def test_dealing_keeps_the_rows_and_forgets_their_order(rows, random):
    result = dealt(pt.dataset(rows))
    assert sorted(map(hash, result)) == sorted(map(hash, rows))
    assert dealt(pt.dataset(random.sample(rows, len(rows)))) == result
