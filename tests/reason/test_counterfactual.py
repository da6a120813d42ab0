import sys
from datetime import date, datetime, time
from itertools import product
from math import inf, nextafter

import pytest
from hypothesis import given
from hypothesis import strategies as st

import puretree as pt
from brute_force import all_rows, any_trees
from puretree import AtMost, Column, IsMissing, Leaf, OneOf, Schema, Split, strategies
from puretree.core.walk import labels

A, B, C = map(Leaf, "abc")
WHOLE = Schema("y", [Column("x", "number", whole=True)])
DECIMAL = Schema("y", [Column("x", "number")])


def aims(tree, row):
    """Return options, each with a plain function that says which rows get what they ask for."""
    if tree.moments:
        return [
            ({"at_least": 2}, lambda other: pt.predict(tree, other) >= 2),
            ({"at_most": 0.5}, lambda other: pt.predict(tree, other) <= 0.5),
            ({"at_least": 0.5, "at_most": 2}, lambda other: 0.5 <= pt.predict(tree, other) <= 2),
        ]
    found = [({}, lambda other: pt.predict(tree, other) != pt.predict(tree, row))]
    for y in labels(tree):
        found.append(({"label": y}, lambda other, y=y: pt.predict(tree, other) == y))
        if tree.counts:
            likely = {"label": y, "at_least": 0.5}
            found.append((likely, lambda other, y=y: pt.probabilities(tree, other)[y] >= 0.5))
    return found


def check(tree, row, rows, data, schema=None):
    """Compare with the best of all `rows`."""
    fixed = {name for name in row if data.draw(st.integers(0, 3)) == 3}
    options, wanted = data.draw(st.sampled_from(aims(tree, row)))

    def changed(other):
        return {name for name in row if other[name] != row[name]}

    def allowed(other):
        moves = changed(other)
        keeps = not moves & fixed and all(other[name] is not None for name in moves)
        return keeps and wanted(other)

    fewest = min((len(changed(other)) for other in rows if allowed(other)), default=None)
    found = pt.counterfactual(tree, row, fixed=fixed, schema=schema, **options)
    assert (found and len(found.changes)) == fewest
    if found:
        assert allowed(found.row)
        assert found.label == pt.predict(tree, found.row)
        assert found.changes == {name: (row[name], found.row[name]) for name in changed(found.row)}
    return found


@given(any_trees, st.data())
def test_no_row_gets_the_label_with_fewer_changes(tree, data):
    rows = all_rows(tree)
    for _ in range(3):
        check(tree, data.draw(st.sampled_from(rows)), rows, data)


@given(
    strategies.trees(features={"x": [0, 0.25, 0.5, 1, 2], "c": "bgrt"}, max_leaves=10), st.data()
)
def test_with_a_schema_it_is_the_best_of_the_rows_that_could_be_real(tree, data):
    schema = Schema("y", [Column("x", "number", whole=True), Column("c", "text", "bgrt")])
    rows = [{"x": x, "c": c} for x, c in product([0, 1, 2, None], [*"bgrt", None])]
    found = check(tree, data.draw(st.sampled_from(rows)), rows, data, schema)
    assert not found or found.row in rows


def between(low, high):
    tree = B if high is None else Split(AtMost("x", high), B, A)
    return tree if low is None else Split(AtMost("x", low), A, tree)


@pytest.mark.parametrize(
    ("low", "high", "cell", "schema", "expected"),
    [
        (2.5, None, 1, None, 3),
        (2, None, 2, None, 3),
        (None, 2.5, 7, None, 2),
        (None, 2, 7, None, 2),
        (None, -2.5, 7, None, -3),
        (2.5, 9.5, 1.0, WHOLE, 3),
        (2.5, 9.5, 12.25, WHOLE, 9),
        (2.5, 9.5, None, WHOLE, 9),
        (2.2, None, 1, None, 3),
        (2.25, None, 1, None, 2.3),
        (None, 0.3, 0.9, None, 0.3),
        (0.3, None, 0.1, None, 0.4),
        (None, 0.5, 7.0, DECIMAL, 0.5),
        (None, 0.5, 7.0, None, 0),
        (2.2, None, 1, DECIMAL, 2.3),
        (2.2, None, 1.0, None, 2.3),
        (2.5, 2.75, 1, None, 2.6),
        (2.5, None, 1.25, None, 2.51),
        (39.15, None, 30.0, None, 39.2),
        (None, 39.15, 42.3, None, 39.1),
        (None, 39.1, 42.3, None, 39.1),
        (0.002, None, 0, None, 0.003),
        (0.123456789012, None, 0.1, None, 0.123457),
        (1234567.25, None, 0.1, None, 1234568),
        (4e-9, None, 2e-9, None, 5e-9),
        (0.1, nextafter(0.1, 1), 0.0, None, nextafter(0.1, 1)),
        (0, 5e-324, 0, None, 5e-324),
        (1, 9, -inf, None, 2),
        (1, 9, inf, None, 9),
        (2**53, None, 0.5, None, 2**53 + 1),
        (1e300, None, 0, None, nextafter(1e300, inf)),
        (1e300, nextafter(1e300, inf), 0, None, nextafter(1e300, inf)),
        (1e300, int(1e300) + 2, 0, None, int(1e300) + 1),
        (None, -1e300, 0, None, -1e300),
        (sys.float_info.max, None, 0, None, int(sys.float_info.max) + 1),
        (10**400, None, 0.5, None, 10**400 + 1),
    ],
)
def test_a_new_number_is_the_nearest_tidy_one(low, high, cell, schema, expected):
    new = pt.counterfactual(between(low, high), {"x": cell}, schema=schema).row["x"]
    assert (new, type(new)) == (expected, type(expected))


def test_a_whole_column_never_gets_a_fraction():
    assert pt.counterfactual(between(2, 2.5), {"x": 1}, schema=WHOLE) is None


@pytest.mark.parametrize(
    ("asked", "levels", "expected"),
    [
        (["r"], ["g", "r", "t"], "g"),
        (["r"], [], "other"),
        (["r", "other"], [], "other 2"),
        ([0, 1], [], 2),
        ([0, 1], [0, 1, 7], 7),
    ],
)
def test_a_new_level_is_a_real_one_if_any_are_known(asked, levels, expected):
    schema = Schema("y", [Column("c", "text", levels), Column("z", "number")])
    found = pt.counterfactual(Split(OneOf("c", asked), A, B), {"c": asked[0]}, schema=schema)
    assert found.row == {"c": expected}


def test_a_schema_rules_out_made_up_levels():
    schema = Schema("y", [Column("c", "text", ["r"])])
    assert pt.counterfactual(Split(OneOf("c", {"r"}), A, B), {"c": "r"}, schema=schema) is None


@pytest.mark.parametrize(
    ("columns", "expected"),
    [
        ([], 0),
        ([Column("m", "text", "gr")], "g"),
        ([Column("m", "text")], "other"),
        ([Column("m", "boolean")], False),
    ],
)
def test_a_missing_cell_may_be_filled_but_a_known_one_never_emptied(columns, expected):
    tree = Split(IsMissing("m"), A, B)
    new = pt.counterfactual(tree, {"m": None}, schema=Schema("y", columns)).row["m"]
    assert (new, type(new)) == (expected, type(expected))
    assert pt.counterfactual(tree, {"m": expected}) is None


def test_among_equally_few_changes_the_smallest_wins():
    tree = Split(AtMost("x", 10), B, Split(AtMost("x", 20), A, C))
    assert pt.counterfactual(tree, {"x": 14}).changes == {"x": (14, 10)}
    assert pt.counterfactual(tree, {"x": 16}).changes == {"x": (16, 21)}
    assert pt.counterfactual(tree, {"x": 15}).label == "b"
    assert pt.counterfactual(tree, {"x": 16}, label="b").changes == {"x": (16, 10)}


def test_one_large_change_beats_two_small_ones():
    near = Split(AtMost("x", 0), A, Split(AtMost("y", 0), A, B))
    tree = Split(OneOf("c", {"r"}), B, near)
    assert pt.counterfactual(tree, {"c": "g", "x": 0, "y": 0}).changes == {"c": ("g", "r")}


@pytest.mark.parametrize(
    ("threshold", "cell"), [(0, None), (0, -inf), (10**400, 0.5), (1.7e308, -1.7e308)]
)
def test_a_move_that_has_no_size_counts_as_a_change_of_level(threshold, cell):
    x, c = AtMost("x", threshold, missing=True), OneOf("c", {"r"})
    row = {"x": cell, "c": "g"}
    c_first = Split(c, Split(x, Leaf("c"), A), Split(x, A, B))
    assert pt.counterfactual(c_first, row).changes.keys() == {"c"}
    c_last = Split(OneOf("c", {"g"}), Split(x, A, B), C)
    assert pt.counterfactual(c_last, row).changes.keys() == {"x"}


def test_a_column_s_scale_is_the_spread_of_its_thresholds():
    years = Split(AtMost("year", 2000), A, Split(AtMost("year", 2010), A, B))
    tree = Split(AtMost("x", 10), years, B)
    assert pt.counterfactual(tree, {"x": 7, "year": 2005}).changes.keys() == {"x"}
    assert pt.counterfactual(tree, {"x": 7, "year": 2009}).changes.keys() == {"year"}


def test_without_a_schema_a_level_named_elsewhere_in_the_tree_is_used():
    tree = Split(AtMost("x", 0), Split(OneOf("c", {"g"}), A, A), Split(OneOf("c", {"r"}), A, B))
    assert pt.counterfactual(tree, {"x": 1, "c": "r"}).changes == {"c": ("r", "g")}


def test_a_move_is_measured_by_its_column_s_own_scale():
    tree = Split(AtMost("kids", 2), Split(AtMost("pay", 50_000), A, B), B)
    assert pt.counterfactual(tree, {"kids": 1, "pay": 49_000}).changes.keys() == {"pay"}
    assert pt.counterfactual(tree, {"kids": 1, "pay": 9_000}).changes.keys() == {"kids"}
    assert pt.counterfactual(tree, {"kids": None, "pay": 0}, label="a").changes.keys() == {"kids"}
    tree = Split(OneOf("c", {"r"}), B, Split(AtMost("x", 0), A, B))
    assert pt.counterfactual(tree, {"c": "g", "x": -100}).changes.keys() == {"x"}


def test_a_move_past_two_thresholds_is_as_long_as_the_further_one():
    below = Split(AtMost("x", 4), B, A)
    for tree in (
        Split(AtMost("x", 9), below, Split(AtMost("x", 16.5), A, C)),
        Split(AtMost("x", 16.5), Split(AtMost("x", 9), below, A), C),
    ):
        assert pt.counterfactual(tree, {"x": 10}).label == "b"
        assert pt.counterfactual(tree, {"x": 11}).label == "c"


def test_the_changed_row_has_the_form_and_the_other_cells_of_the_given_one():
    tree = Split(AtMost(1, 0), A, B)
    assert pt.counterfactual(tree, ["id", 0, None]).row == ("id", 1, None)
    assert pt.counterfactual(tree, {1: 0, "id": 7}).row == {1: 1, "id": 7}
    assert pt.counterfactual(tree, [0, 0], fixed=1) is None


def test_in_words():
    tree = Split(AtMost("age", 0), Split(IsMissing("y"), A, Split(OneOf("c", {"r"}), B, A)), A)
    row = {"age": 1.0, "y": None, "c": "g"}
    assert str(pt.counterfactual(tree, row)) == (
        "It would predict b if age were 0 instead of 1, y were 0 instead of missing "
        "and c were r instead of g."
    )
    assert str(pt.counterfactual(tree, row, label="a")) == "The tree already predicts a."
    assert pt.counterfactual(tree, row, fixed="age") is None
    one = pt.counterfactual(between(2, None), {"x": 1})
    assert str(one) == "It would predict b if x were 3 instead of 1."


def test_bad_arguments():
    with pytest.raises(pt.DataError, match=r"can't hold 'X' fixed.*\nDid you mean 'x'"):
        pt.counterfactual(between(0, 1), {"x": 0}, fixed=["X"])
    with pytest.raises(pt.DataError, match="column 'x'"):
        pt.counterfactual(between(0, 1), {"y": 0})
    with pytest.raises(pt.KindError, match="expects numbers"):
        pt.counterfactual(between(0, 1), {"x": "0"})


@pytest.mark.parametrize(
    ("low", "high", "cell", "expected"),
    [
        (date(2024, 2, 28), None, date(2023, 1, 1), date(2024, 2, 29)),
        (None, date(2024, 2, 28), date(2025, 1, 1), date(2024, 2, 28)),
        (date(2024, 2, 28), None, datetime(2024, 2, 28, 23), date(2024, 2, 29)),
        (time(9, 7), None, time(8), time(9, 8)),
        (None, time(9, 7, 30), time(12), time(9, 7)),
        (time(9), time(9, 0, 10), time(8), time(9, 0, 1)),
        (time(9), time(9, 0, 0, 5), time(8), time(9, 0, 0, 1)),
        (time(9), time(9, 0, 0, 5), time(10), time(9, 0, 0, 5)),
        (time(23, 59, 30), None, time(8), time(23, 59, 31)),
        (datetime(2024, 2, 29, 23, 59), None, date(2024, 1, 1), datetime(2024, 3, 1)),
    ],
)
def test_a_new_date_is_the_nearest_day_and_a_new_time_the_nearest_minute(low, high, cell, expected):
    assert pt.counterfactual(between(low, high), {"x": cell}).row == {"x": expected}


def test_no_date_comes_after_the_last():
    assert pt.counterfactual(between(date.max, None), {"x": date(2024, 1, 1)}) is None


def test_a_few_days_are_a_smaller_move_than_a_few_years():
    tree = Split(AtMost("x", 10), Split(AtMost("day", date(2024, 3, 1)), A, B), B)
    assert pt.counterfactual(tree, {"x": 5, "day": date(2024, 2, 20)}).changes.keys() == {"day"}
    assert pt.counterfactual(tree, {"x": 5, "day": date(2020, 2, 20)}).changes.keys() == {"x"}


def test_an_ordered_level_moves_to_the_nearest_that_will_do():
    schema = Schema("y", [Column("size", "ordered", ["XS", "S", "M", "L", "XL"])])
    large = Split(OneOf("size", {"XS", "S", "M", "L"}), A, C)
    tree = Split(OneOf("size", {"XS"}), B, large)
    assert pt.counterfactual(tree, {"size": "S"}, schema=schema).row == {"size": "XS"}
    assert pt.counterfactual(tree, {"size": "L"}, schema=schema).row == {"size": "XL"}
    assert pt.counterfactual(tree, {"size": "XL"}, schema=schema).row == {"size": "L"}
    assert pt.counterfactual(tree, {"size": "XS"}, schema=schema).row == {"size": "S"}


PRICES = Split(
    AtMost("rooms", 2.5),
    Leaf(120_000.4, moments=pt.Moments(4, 120_000.4, 4e8)),
    Leaf(250_000.7, moments=pt.Moments(4, 250_000.7, 4e8)),
)
RISKS = Split(AtMost("debt", 9.5), *(Leaf("ok", {"bad": n, "ok": 100 - n}) for n in (2, 30)))


def test_a_number_or_a_probability_in_words():
    found = pt.counterfactual(PRICES, {"rooms": 1}, at_least=200_000)
    assert str(found) == "It would predict 250,001 if rooms were 3 instead of 1."
    assert found.label == 250_000.7
    found = pt.counterfactual(RISKS, {"debt": 20}, label="bad", at_most=0.05)
    assert str(found) == "It would predict ok (P(bad) = 2%) if debt were 9 instead of 20."


@pytest.mark.parametrize(
    ("tree", "options", "message"),
    [
        (
            Split(AtMost("x", 0), Leaf("Adelie"), Leaf("Gentoo")),
            {"label": "Gento"},
            "mean 'Gentoo'",
        ),
        (between(0, 1), {"label": "zebra"}, "no label 'zebra'.\nThe labels are 'a', 'b'."),
        (Split(AtMost("x", 0), Leaf(0), Leaf(1)), {"label": "1"}, "no label '1'.\nDid you mean 1"),
        (PRICES, {}, "nothing is given to aim at.\nPass at_least= or at_most="),
        (PRICES, {"label": 3}, "predicts numbers.*\nPass at_least= or at_most= instead"),
        (PRICES, {"at_least": "5"}, "at_least= must be a number"),
        (PRICES, {"at_most": float("nan")}, "at_most= must be a number"),
        (PRICES, {"at_least": 5, "at_most": 4}, "no number is at least 5 and at most 4"),
        (RISKS, {"at_most": 0.1}, "predicts classes.*\n.*name its label with label="),
        (RISKS, {"label": "bad", "at_most": 10}, "a probability is from 0 to 1"),
        (between(0, 1), {"label": "a", "at_most": 0.1}, "needs the training counts"),
    ],
)
def test_an_aim_that_makes_no_sense_is_an_error_and_not_none(tree, options, message):
    with pytest.raises(pt.PureTreeError, match=message):
        pt.counterfactual(tree, {"x": 0, "rooms": 1, "debt": 1}, **options)


def test_a_label_or_a_column_that_only_the_schema_knows_is_no_error():
    schema = Schema("y", [Column("x", "number"), Column("z", "number")], labels="abc")
    assert pt.counterfactual(between(0, 1), {"x": 0}, label="c", fixed="z", schema=schema) is None
