import pickle

import pytest
from hypothesis import given

import puretree as pt
from brute_force import all_rows, any_trees
from puretree import AtMost, Column, IsMissing, Leaf, OneOf, Schema, Split

A, B = Leaf("a"), Leaf("b")


def numbered(tree):
    places = iter(range(pt.size(tree)))
    return pt.fold(tree, lambda _: Leaf(next(places)), lambda s, *t: Split(s.question, *t))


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
