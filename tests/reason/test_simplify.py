from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

import puretree as pt
from brute_force import all_rows, any_trees, numbered, worlds
from puretree import AtMost, IsMissing, Leaf, OneOf, Split, strategies
from puretree.core.predict import leaf_for
from puretree.core.walk import kinds, top_down

A, B, C = map(Leaf, "abc")


@given(any_trees)
def test_simplify_keeps_every_prediction_and_leaves_nothing_to_simplify(tree):
    simple = pt.simplify(tree)
    rows = all_rows(tree)
    assert [pt.predict(simple, r) for r in rows] == [pt.predict(tree, r) for r in rows]
    assert pt.simplify(simple) is simple
    places = numbered(simple)
    assert len({pt.predict(places, row) for row in rows}) == len(pt.leaves(simple))
    for split in (node for node in top_down(simple) if isinstance(node, Split)):
        assert len({leaf.label for leaf in pt.leaves(split)}) > 1


@given(strategies.trees(weights=True) | strategies.trees(task="regression", labels=[1, 3]))
def test_simplify_loses_no_training_row(tree):
    assert pt.simplify(tree).summary == tree.summary


def test_agreeing_leaves_of_a_grown_tree_merge():
    tree = pt.grow(pt.dataset({"x": [0, 0, 0, 1, 1, 1]}, list("aaaaab")))
    assert pt.size(tree) == 3
    assert pt.simplify(tree) == Leaf("a", {"a": 5, "b": 1})


def test_a_merged_leaf_keeps_its_label_and_weights():
    rare = Leaf("p", {"n": 3, "p": 1}, weights={"p": 9})
    merged = Leaf("p", {"n": 6, "p": 2}, weights={"p": Fraction(9)})
    plain = Leaf("p", rare.counts)
    for sides in (rare, rare), (rare, plain), (plain, rare):
        assert pt.simplify(Split(IsMissing("x"), *sides)) == merged


def test_half_known_counts_are_unknown():
    for sides in (A, Leaf("a", {"a": 1})), (Leaf("a", {"a": 1}), A):
        assert pt.simplify(Split(IsMissing("x"), *sides)) == A


def test_unchanged_subtrees_are_shared():
    kept = Split(OneOf("c", {"r"}), A, B)
    tree = Split(AtMost("x", 1), Split(AtMost("x", 2), kept, C), C)
    assert pt.simplify(tree) == Split(AtMost("x", 1), kept, C)
    assert pt.simplify(tree).yes is kept
    assert pt.restrict(tree, {"x": 0}) is kept
    assert pt.restrict(tree, {"z": 0}) is tree


@given(any_trees, st.data())
def test_restrict_agrees_with_predict_and_asks_nothing_known(tree, data):
    rows = all_rows(tree)
    known = {n: c for n, c in data.draw(st.sampled_from(rows)).items() if data.draw(st.booleans())}
    rest = pt.restrict(tree, known)
    assert not kinds(rest).keys() & known
    for row in rows:
        assert leaf_for(rest, row) is leaf_for(tree, row | known)


def test_restrict_takes_the_first_cells_of_a_sequence():
    inner = Split(AtMost(1, 0), A, B)
    assert pt.restrict(Split(AtMost(0, 0), C, inner), [1]) is inner


def test_bad_arguments():
    with pytest.raises(pt.KindError, match="expects numbers"):
        pt.restrict(Split(AtMost("x", 0), A, B), {"x": "1"})
    with pytest.raises(pt.KindError, match="Pass its"):
        pt.restrict(pt.Model(A), {})
    with pytest.raises(pt.KindError, match="one kind"):
        pt.simplify(Split(AtMost("x", 1), A, Split(OneOf("x", {"r"}), B, C)))


@pytest.mark.filterwarnings("ignore:no row is in the region")
@given(worlds(dead_branches=True))
def test_restrict_to_a_region_keeps_just_the_leaves_that_its_rows_reach(world):
    tree, where, schema, rows, _ = world
    tree = numbered(tree)
    rest = pt.restrict(tree, where, schema=schema)
    assert all(leaf_for(rest, row) is leaf_for(tree, row) for row in rows)
    if rows and ("x" in where.conditions or not schema):  # only the region's columns stay whole
        assert set(pt.leaves(rest)) == {leaf_for(tree, row) for row in rows}


BY_INCOME = Split(AtMost("income", 9), A, Split(AtMost("x1", 0), B, C))


@pytest.mark.parametrize("name", ["incme", "Income", "incomes", "icnome", "income "])
def test_a_slip_for_a_feature_is_an_error(name):
    for known in {name: 1}, pt.feature(name) < 1:
        with pytest.raises(pt.DataError, match=r"never asks about .*\nDid you mean 'income'"):
            pt.restrict(BY_INCOME, known)


def test_other_columns_pass_unless_a_schema_lacks_them():
    assert pt.restrict(BY_INCOME, {"x2": 1, "x12": 1, "outcome": 1, 7: 1}) is BY_INCOME
    assert pt.restrict(BY_INCOME, {"income": 1, "incomes": 1}) is A
    schema = pt.Schema("y", [pt.Column(name, "number") for name in ("income", "incomes", "x1")])
    assert pt.restrict(BY_INCOME, {"incomes": 1, "y": "a"}, schema=schema) is BY_INCOME
    with pytest.raises(pt.DataError, match="the schema has no column 'outcome'"):
        pt.restrict(BY_INCOME, {"outcome": 1}, schema=schema)
