import pytest
from attrs import evolve
from hypothesis import given, settings
from hypothesis import strategies as st

import puretree as pt
from puretree import AtMost, Column, Leaf, Model, Schema, Spelling, Split, strategies

ROWS = {"x": [1, 2, 3, 4]}


def scorecard(low, high, threshold=2):
    leaves = (Leaf("bad" if n > 50 else "good", {"bad": n, "good": 100 - n}) for n in (low, high))
    return Split(AtMost("x", threshold), *leaves)


def prices(*means, threshold=2):
    return Split(AtMost("x", threshold), *(Leaf(m, moments=pt.Moments(2, m, 8)) for m in means))


@settings(max_examples=settings().max_examples // 2)
@given(st.sampled_from(["classification", "regression"]), st.data())
def test_the_changed_rows_are_those_whose_prediction_changes(task, data):
    options = {"features": data.draw(strategies.domains()), "task": task}
    a, b = (data.draw(strategies.trees(**options)) for _ in "ab")
    rows = data.draw(strategies.datasets(**options))
    found = pt.compare(a, b, rows, top=1000)
    changed = [n for n, row in enumerate(rows, 1) if pt.predict(a, row) != pt.predict(b, row)]
    assert (found.rows, found.changed) == (len(rows), len(changed))
    assert found.agree == pt.equivalent(a, b) == (not found.top)
    for difference, count, first in found.top:
        inside = [n for n, row in enumerate(rows, 1) if row in difference.region]
        assert (count, first) == (len(inside), min(inside, default=None))


def test_when_only_the_labels_agree_it_gives_the_largest_gap():
    found = pt.compare(scorecard(2, 30), scorecard(17, 35))
    assert (found.agree, found.widest.gap) == (True, 0.15)
    assert str(found) == (
        "Every possible row gets the same label, but the probabilities differ.\n\n"
        "The largest gap is 0.15:\n  P(bad) 2% -> 17% for x <= 2\n\n"
        "Pass tolerance=0 to count such gaps as differences."
    )


def test_a_tolerance_compares_probabilities():
    a, b = scorecard(2, 30), scorecard(7, 60)
    assert str(pt.compare(a, b, ROWS, tolerance=0.01)) == (
        "The probabilities differ by more than 0.01 in 2 regions.\n"
        "The probability changes by more than 0.01 for 4 of 4 rows (100%).\n\n"
        "  good -> bad: 1 region, 2 rows\n\n"
        "With the largest changes to these rows first:\n"
        "  P(bad) 30% -> 60% (good -> bad) for x > 2 or missing  [2 rows, such as row 3]\n"
        "  P(bad) 2% -> 7% for x <= 2  [2 rows, such as row 1]"
    )
    within = pt.compare(a, b, tolerance=0.3)
    assert within.agree
    assert str(within).startswith(
        "No probability moves by more than 0.3, for any possible row.\n"
        "Some rows still get another label.\n\nThe largest gap is 0.3:"
    )


def test_a_model_that_was_sized_for_probabilities_is_compared_by_them():
    a, b = Model(scorecard(2, 30), goal="probabilities"), scorecard(3, 30)
    for pair in (a, b), (b, a):
        found = pt.compare(*pair)
        assert (found.measure, found.regions, found.agree) == ("probabilities", 1, False)
    assert str(pt.compare(a, a)) == "The trees predict the same for every possible row."
    assert pt.compare(a, Leaf("good")).agree


def test_a_label_that_was_set_by_hand_is_a_difference_though_no_probability_moves():
    a = scorecard(2, 30)
    b = pt.replace(a, (False,), evolve(a.no, label="bad"))
    assert not pt.compare(Model(a, goal="probabilities"), b).agree
    assert str(pt.compare(a, b, tolerance=0)) == (
        "Every possible row gets the same probabilities.\nSome rows still get another label."
    )


def test_numbers_come_with_the_largest_change_first():
    a, b = prices(100.0, 200.0), prices(101.0, 250.0, threshold=2.5)
    assert str(pt.compare(a, b, top=2)) == (
        "The predictions differ in 3 regions.\n\n"
        "With the largest changes first:\n"
        "  200 -> 101 (-99) for 2 < x <= 2.5\n"
        "  200 -> 250 (+50) for x > 2.5 or missing\n"
        "  and 1 more; top=3 shows all"
    )
    assert [each.difference.gap for each in pt.compare(a, b, ROWS).top] == [50, 1, 99]
    assert pt.compare(a, b, tolerance=1).regions == 2
    assert str(pt.compare(a, b, tolerance=100)).startswith("No prediction moves by more than 100")


@pytest.mark.parametrize(
    ("kind", "a", "b", "agree"),
    [
        ("number", Spelling(unit="kg"), Spelling(unit="lb"), False),
        ("number", Spelling(unit="kg"), Spelling(), True),
        ("date", Spelling(date_format="%d/%m/%Y"), Spelling(date_format="%m/%d/%Y"), False),
        ("date", Spelling(date_format="%d/%m/%Y"), Spelling(date_format="%d.%m.%Y"), True),
    ],
)
def test_equal_trees_differ_if_a_cell_means_another_thing_to_each(kind, a, b, agree):
    tree = Split(pt.IsMissing("x"), Leaf("a"), Leaf("b"))
    schemas = (Schema("y", [Column("x", kind, spelling=s), Column("z", "text")]) for s in (a, b))
    found = pt.compare(*(Model(tree, schema) for schema in schemas))
    assert (found.agree, "column 'x'" in str(found)) == (agree, not agree)
