from functools import partial

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import puretree as pt
from brute_force import KINDS, numbered
from notation import column
from puretree import AtMost, Leaf, Split, strategies
from puretree.core.walk import fold

tasks = st.sampled_from(["classification", "regression"])


@settings(max_examples=settings().max_examples // 2)
@given(tasks, st.data())
def test_a_grown_tree_already_has_its_rows(task, data):
    rows = data.draw(strategies.datasets(task=task, weights=True, kinds=KINDS, max_rows=10))
    tree = pt.grow(rows)
    assert pt.recount(tree, rows) is tree
    bare = fold(tree, lambda leaf: Leaf(leaf.label), lambda s, *sides: Split(s.question, *sides))
    assert pt.recount(bare, rows) == tree


@given(tasks, st.data())
def test_each_leaf_gets_the_rows_that_reach_it_and_keeps_its_label(task, data):
    features = data.draw(strategies.domains())
    tree = data.draw(strategies.trees(features=features, task=task, labels=[0, 1]))
    rows = data.draw(strategies.datasets(features=features, task=task, labels=[0, 1], weights=True))
    if not {0, 1} <= {row.label for row in rows if row.weight}:
        rows = pt.dataset([*rows, *(pt.Example(rows[0].features, y) for y in (0, 1))], task=task)
    counted, places = pt.recount(tree, rows), numbered(tree)
    reached = [pt.predict(places, row) for row in rows]
    for place, (old, new) in enumerate(zip(pt.leaves(tree), pt.leaves(counted), strict=True)):
        assert new.label == old.label
        assert new.summary == rows[[at == place for at in reached]].summary
    tidy = pt.recount(tree, rows, relabel=True, drop_empty=True)
    assert tidy.summary == rows.summary
    assert all(leaf.label == leaf.summary.answer for leaf in pt.leaves(tidy))
    assert pt.recount(tidy, rows) is tidy


ROWS = column([20, 30, 40, 50], ["refuse", "refuse", "lend", "lend"], "age")


def test_a_moved_threshold_claims_its_new_rows():
    tree = pt.grow(ROWS)
    moved = pt.recount(Split(AtMost("age", 45), tree.yes, tree.no), ROWS)
    assert [rule.support for rule in pt.rules(moved)] == [3, 1]


def test_a_grafted_policy_can_be_pruned_around_even_if_no_row_reaches_it():
    policy = pt.recount(Split(AtMost("age", 17), Leaf("refuse"), pt.grow(ROWS)), ROWS)
    pruned = pt.prune(policy, column([25, 45], ["refuse", "refuse"], "age"))
    assert [leaf.label for leaf in pt.leaves(pruned)] == ["refuse", "refuse"]
    assert pt.recount(policy, ROWS, drop_empty=True) == pt.grow(ROWS)


def test_class_weights_reach_a_grafted_leaf():
    tree = pt.grow(ROWS, class_weight={"lend": 3, "refuse": 1})
    grafted = pt.recount(pt.replace(tree, (True,), Leaf("refuse")), ROWS)
    assert grafted == tree


def test_a_leaf_that_no_row_reaches_leaves_the_counts_whole():
    grown = pt.grow(ROWS)
    minors = Split(AtMost("age", 10), Leaf("ignore"), Leaf("refer"))
    policy = pt.recount(Split(AtMost("age", 17), minors, grown), ROWS)
    assert policy.yes.empty
    assert not minors.empty
    assert policy.counts == grown.counts
    assert pt.from_json(pt.to_json(policy)) == policy
    assert pt.truncate(policy, 1).yes == Leaf("refer", empty=True)
    assert pt.prune_cost(policy, 0).no == grown
    assert pt.importances(policy) == {"age": 1}
    assert pt.probabilities(policy, {"age": 15}) == {"lend": 0, "refer": 1, "refuse": 0}
    labels, shares = pt.probabilities_all(policy, {"age": [15, 50]})
    assert labels == ("ignore", "lend", "refer", "refuse")
    assert shares.tolist() == [[0, 0, 1, 0], [0, 1, 0, 0]]
    assert pt.monotonic(policy, "age", label="lend")
    assert {each.gap for each in pt.diff(policy, grown, tolerance=0)} == {1}
    assert pt.evaluate(policy, column([15, 50], ["refer", "lend"], "age")).brier == 0
    assert "age <= 10 -> ignore (no rows)" in pt.render(policy)
    with pytest.raises(pt.KindError, match="an empty leaf has no counts"):
        Leaf("a", {"a": 1}, empty=True)


@settings(max_examples=settings().max_examples // 4)
@given(tasks, st.data())
def test_whatever_needs_counts_takes_a_recounted_tree(task, data):
    features = data.draw(strategies.domains())
    tree = data.draw(strategies.trees(features=features, task=task, labels=[0, 1]))
    rows = data.draw(strategies.datasets(features=features, task=task, labels=[0, 1], max_rows=3))
    rows = pt.dataset([*rows, *(pt.Example(rows[0].features, y) for y in (0, 1))], task=task)
    counted = pt.recount(tree, rows)
    for smaller in pt.truncate(counted, 1), pt.prune_cost(counted, 0), pt.simplify(counted):
        assert smaller.summary == rows.summary
        assert pt.from_json(pt.to_json(smaller)) == smaller
    assert pt.cost_path(counted)[-1].leaves == 1
    assert list(pt.diff(counted, pt.recount(tree, rows), tolerance=0)) == []
    for write in pt.to_html, pt.to_dot, pt.to_mermaid, partial(pt.draw, max_depth=1):
        assert write(counted)
