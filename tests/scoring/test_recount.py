from hypothesis import given, settings
from hypothesis import strategies as st

import puretree as pt
from brute_force import KINDS, numbered
from notation import column
from puretree import AtMost, Leaf, Split, strategies
from puretree.core.walk import fold

tasks = st.sampled_from(["classification", "regression"])


@settings(max_examples=50)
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
