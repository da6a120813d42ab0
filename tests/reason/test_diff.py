import pickle
from datetime import date, datetime, time
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

import puretree as pt
from brute_force import KINDS, all_rows, any_trees, number_trees, numbered
from puretree import AtMost, Column, IsMissing, Leaf, OneOf, Schema, Split, strategies
from puretree.core.predict import leaf_for

A, B = Leaf("a"), Leaf("b")


@given(any_trees, any_trees)
def test_the_regions_are_exactly_the_rows_where_the_trees_disagree(a, b):
    found = list(pt.diff(a, b))
    places = numbered(a), numbered(b)
    for row in all_rows(a, b) + [difference.example for difference in found]:
        labels = pt.predict(a, row), pt.predict(b, row)
        leaves = tuple(pt.predict(tree, row) for tree in places)
        holding = [(d.a, d.b, d.leaves) for d in found if row in d.region]
        assert holding == ([(*labels, leaves)] if labels[0] != labels[1] else [])
    assert all(difference.example in difference.region for difference in found)
    assert pt.equivalent(a, b) == pt.equivalent(b, a) == (not found)


@given(any_trees)
def test_a_tree_is_equivalent_to_its_simplest_form(tree):
    assert pt.equivalent(tree, pt.simplify(tree))


def test_shape_does_not_matter_but_the_way_of_a_missing_cell_does():
    x, y = AtMost("x", 0), OneOf("y", {True})
    assert pt.equivalent(Split(x, Split(y, A, B), B), Split(y, Split(x, A, B), B))
    assert pt.equivalent(Split(y, A, B), Split(OneOf("y", {False}, missing=True), B, A))
    [only] = pt.diff(Split(x, A, B), Split(AtMost("x", 0, missing=True), A, B))
    assert (str(only), only.example, only.unusual) == (
        "b -> a for x is missing",
        {"x": None},
        ("x",),
    )
    assert hash(pickle.loads(pickle.dumps(only))) == hash(only)


def test_a_schema_tells_which_regions_no_known_value_reaches():
    a, b = Split(OneOf("c", {"r"}), A, B), Split(OneOf("c", {"g"}), B, A)
    two, three = (Schema("y", [Column("c", "text", levels)]) for levels in ("gr", "grt"))
    for schema, level, unusual in [
        (None, "other", ()),
        (two, "other", ("c",)),
        (three, "t", ()),
        ((two, three), "t", ()),
    ]:
        [only] = pt.diff(a, b, schema=schema)
        assert (only.example, only.unusual) == ({"c": level}, unusual)


@pytest.mark.parametrize(
    ("low", "high", "wholes", "example", "unusual"),
    [
        (2, 2.5, [True], 2.5, ("x",)),
        (2.5, 3, [True], 3, ()),
        (2, 2.5, [True, False], 2.5, ()),
        (2, 2.5, [], 2.5, ()),
    ],
)
def test_a_gap_between_whole_numbers_is_unusual(low, high, wholes, example, unusual):
    schemas = [Schema("y", [Column("x", "number", whole=whole)]) for whole in wholes]
    [only] = pt.diff(*(Split(AtMost("x", t), A, B) for t in (low, high)), schema=schemas)
    assert (only.example, only.unusual) == ({"x": example}, unusual)


def test_an_example_has_a_plausible_cell_for_the_features_that_do_not_matter():
    rest = Split(AtMost("y", 7.5), Split(AtMost("y", 3.5), A, B), Split(OneOf("c", {"r"}), A, B))
    [only] = pt.diff(Split(IsMissing("m"), A, rest), Split(IsMissing("m"), B, rest))
    assert only.example == {"m": None, "y": 3, "c": "r"}


def test_differences_come_lazily_but_errors_at_once():
    found = pt.diff(Split(AtMost("x", 0), A, A), B)
    assert [next(found).leaves, next(found).leaves, next(found, None)] == [(0, 0), (1, 0), None]
    with pytest.raises(pt.KindError, match="one kind"):
        pt.diff(Split(AtMost("x", 0), A, B), Split(OneOf("x", {"r"}), A, B))


def check_gaps(a, b, tolerance, gap):
    found = list(pt.diff(a, b, tolerance=tolerance))
    assert [d.gap for d in found] == sorted((d.gap for d in found), reverse=True)
    for row in all_rows(a, b):
        exact = gap(leaf_for(a, row), leaf_for(b, row))
        expected = [float(exact)] if exact > Fraction(str(tolerance)) else []
        assert [d.gap for d in found if row in d.region] == expected
    return found


@given(number_trees, number_trees, st.sampled_from([0, 0.5, 2]))
def test_numbers_differ_beyond_the_tolerance_and_the_largest_gap_is_first(a, b, tolerance):
    check_gaps(a, b, tolerance, lambda x, y: abs(Fraction(str(x.label)) - Fraction(str(y.label))))


counted = strategies.trees(features=st.shared(strategies.domains(kinds=KINDS)), weights=True)


@given(counted, counted, st.sampled_from([0, 0.1, 0.5]))
def test_given_a_tolerance_probabilities_are_compared(a, b, tolerance):
    def gap(*leaves):
        x, y = ({k: Fraction(leaf.counts[k]) / leaf.counts.total for k in "abc"} for leaf in leaves)
        return max(abs(x[label] - y[label]) for label in "abc")

    for found in check_gaps(a, b, tolerance, gap):
        shares = [pt.probabilities(tree, found.example).get(found.label, 0) for tree in (a, b)]
        assert tuple(shares) == found.probabilities
        assert abs(shares[0] - shares[1]) == pytest.approx(found.gap)


def risk(bad, good):
    return Leaf("bad" if bad > good else "good", {"bad": bad, "good": good})


def mean(value):
    return Leaf(value, moments=pt.Moments(4, value, 400))


@pytest.mark.parametrize(
    ("a", "b", "words"),
    [
        (risk(2, 98), risk(17, 83), "P(bad) 2% -> 17%"),
        (risk(40, 60), risk(70, 30), "P(bad) 40% -> 70% (good -> bad)"),
        (risk(300, 700), risk(301, 699), "P(bad) 30% -> 30.1%"),
        (mean(183456.78), mean(150000.0), "183,457 -> 150,000 (-33,457)"),
        (mean(1e9 + 0.1), mean(1e9 + 0.3), "1,000,000,000.1 -> 1,000,000,000.3 (+0.2)"),
        (Leaf(1), Leaf(3), "1 -> 3 (+2)"),
    ],
)
def test_a_gap_in_words(a, b, words):
    assert [str(d) for d in pt.diff(a, b, tolerance=0)] == [f"{words} for any row"]


def test_a_gap_as_large_as_the_tolerance_is_allowed_whatever_floats_make_of_it():
    assert not list(pt.diff(risk(3, 7), risk(4, 6), tolerance=0.1))
    assert not list(pt.diff(mean(0.3), mean(0.4), tolerance=0.1))


def test_what_can_not_be_compared():
    with pytest.raises(pt.KindError, match="one tree predicts numbers and the other classes"):
        pt.diff(mean(1.0), A)
    with pytest.raises(pt.NoCountsError):
        pt.diff(risk(1, 2), A, tolerance=0.1)
    with pytest.raises(pt.PureTreeError, match="tolerance must be a finite number, 0 or more"):
        pt.diff(mean(1.0), mean(2.0), tolerance=-1)


def test_one_day_is_a_region_and_none_lies_after_the_last():
    a, b = (Split(AtMost("d", date(2024, 2, day)), A, B) for day in (28, 29))
    [only] = pt.diff(a, b)
    assert (str(only), only.example) == (
        "b -> a for 2024-02-28 < d <= 2024-02-29",
        {"d": date(2024, 2, 29)},
    )
    for last in date.max, time.max, datetime.max:
        assert pt.equivalent(Split(AtMost("d", last, missing=True), A, B), A)


@pytest.mark.parametrize("kind", ["date", "time", "timestamp"])
def test_an_example_has_a_cell_of_its_column_s_kind(kind):
    schema = Schema("y", [Column("m", kind)])
    [only] = pt.diff(Split(IsMissing("m"), A, B), A, schema=schema)
    assert type(only.example["m"]) is {"date": date, "time": time, "timestamp": datetime}[kind]


def test_ordered_levels_are_compared_unless_the_schemas_order_them_differently():
    a, b = (Split(OneOf("size", set(low)), A, B) for low in ("X", "XS"))
    rising, other = (Schema("y", [Column("size", "ordered", order)]) for order in ("XSML", "SXML"))
    assert [str(d) for d in pt.diff(b, A, schema=rising)] == ["b -> a for size > S or missing"]
    assert [d.example for d in pt.diff(a, b, schema=rising)] == [{"size": "S"}]
    assert "size not in {S, X}" in str(next(pt.diff(b, A, schema=[rising, other])))
