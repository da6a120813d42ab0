import math
import subprocess
import sys
from datetime import date, datetime, time
from fractions import Fraction
from itertools import product

import pytest
from hypothesis import Phase, find, given, settings
from hypothesis import strategies as st

import puretree as pt
from puretree import AtMost, Example, IsMissing, Leaf, OneOf, Split, bst
from puretree.core.counts import vote
from puretree.core.predict import leaf_for
from puretree.core.walk import kinds, task_of, top_down
from puretree.strategies import Ordered, bsts, datasets, domains, examples, rows, trees

A, B = Leaf("a"), Leaf("b")
KINDS = ("number", "text", "boolean", "ordered", "date", "time", "timestamp")


def smallest(strategy, condition):
    return find(strategy, condition, settings=settings(max_examples=2000, database=None))


def reach(strategy, condition):
    """Return a value that meets the condition. Hypothesis raises if there is none."""
    options = settings(max_examples=2000, database=None, phases=[Phase.generate])
    return find(strategy, condition, settings=options)


def questions(tree):
    return [node.question for node in top_down(tree) if isinstance(node, Split)]


def numbered(tree):
    numbers = iter(range(pt.size(tree)))
    return pt.fold(tree, lambda _: Leaf(next(numbers)), lambda s, y, n: Split(s.question, y, n))


def reached(tree, features):
    cells = product(*([*values, None] for values in features.values()))
    return {pt.predict(numbered(tree), dict(zip(features, row, strict=True))) for row in cells}


@given(examples(min_rows=2, max_rows=5, consistent=True, missing=False, labels=[0, 1]))
def test_examples_keep_to_their_options(drawn):
    assert type(drawn) is tuple
    assert 2 <= len(drawn) <= 5
    assert len({example.features for example in drawn}) == len(set(drawn))
    assert all(None not in e.features.values() and e.label in (0, 1) for e in drawn)


@given(datasets(kinds=["text"], max_features=6, missing=False))
def test_datasets_have_the_kinds_asked_for(drawn):
    assert {column.kind for column in drawn.schema.columns} == {"text"}
    assert 1 <= len(drawn.schema.columns) <= 6


@given(examples(features={0: [5], 1: ["u"]}, missing=False))
def test_features_named_by_position_give_sequences(drawn):
    assert {example.features for example in drawn} == {(5, "u")}


def test_examples_reach_conflicts_gaps_and_every_kind_at_once():
    assert reach(examples(), lambda es: len({e.features for e in es}) < len(set(es)))
    assert reach(examples(), lambda es: None in es[0].features.values())
    assert reach(datasets(), lambda d: len({column.kind for column in d.schema.columns}) == 3)
    assert reach(examples(awkward=True), lambda es: any("\n" in name for name in es[0].features))


def test_examples_shrink_to_the_least_case():
    found = smallest(examples(), lambda es: len({e.label for e in es}) == 2)
    assert found == (Example({"x": 0}, "a"), Example({"x": 0}, "b"))


@given(st.data(), st.booleans())
def test_trees_are_valid_and_have_no_dead_branch(data, awkward):
    features = data.draw(domains(kinds=KINDS, awkward=awkward))
    tree = data.draw(trees(features=features, max_leaves=6))
    assert len(reached(tree, features)) == len(pt.leaves(tree)) <= 6
    assert all(leaf.label == vote(leaf.counts) for leaf in pt.leaves(tree))


def test_dead_branches_come_when_asked_for():
    features = {"x": [0, 1]}
    dead = trees(features=features, dead_branches=True)
    assert reach(dead, lambda tree: len(reached(tree, features)) < len(pt.leaves(tree)))


@given(trees(counts=False, missing=False))
def test_trees_can_go_without_counts_and_missing_cells(tree):
    assert not any(leaf.counts for leaf in pt.leaves(tree))
    assert not any(question.missing for question in questions(tree))


@given(st.lists(trees(kinds=KINDS) | trees(kinds=KINDS, awkward=True), min_size=3, max_size=3))
def test_a_name_has_one_kind_in_all_trees(drawn):
    assert kinds(*drawn).keys() == {q.feature for tree in drawn for q in questions(tree)}


@pytest.mark.parametrize("kind", KINDS)
@settings(max_examples=15)
@given(st.data(), st.booleans())
def test_every_kind_of_column_is_drawn(kind, data, awkward):
    drawn = data.draw(datasets(kinds=[kind], missing=False, awkward=awkward))
    # A column of timestamps that are all at midnight is one of dates.
    alike = {kind, "date"} if kind == "timestamp" else {kind}
    assert {column.kind for column in drawn.schema.columns} <= alike


@given(trees(features={"size": Ordered("SMLX")}, missing=False))
def test_an_ordered_column_is_cut_between_neighbours(tree):
    assert all(q.values in (set("S"), set("SM"), set("SML")) for q in questions(tree))


@given(datasets(task="regression", weights=True), trees(task="regression"))
def test_a_regression_has_moments(drawn, tree):
    assert drawn.summary.rows == sum(example.weight for example in drawn) > 0
    assert drawn.schema.task == task_of(tree) == "regression"
    assert all(leaf.label == leaf.moments.answer for leaf in pt.leaves(tree))


def test_weights_may_be_fractions_or_zero_but_never_all_zero():
    assert reach(examples(weights=True), lambda es: {0, Fraction(1, 2)} < {e.weight for e in es})
    assert reach(trees(weights=True), lambda tree: tree.counts.total % 1)
    assert [e.weight for e in smallest(examples(min_rows=2, weights=[0]), bool)] == [1, 0]


COLUMNS = {"x": st.floats(), "day": st.dates(), "name": st.text(max_size=2), "c": "uv"}


@given(examples(features=COLUMNS, labels=st.integers(0, 9), missing=False, max_rows=4))
def test_a_column_may_be_a_strategy(drawn):
    assert {tuple(map(type, e.features.values())) for e in drawn} == {(float, date, str, str)}


@given(trees(features=COLUMNS))
def test_a_tree_may_ask_about_a_column_that_is_a_strategy(tree):
    allowed = {"x": "number", "day": "date", "name": "text", "c": "text"}
    assert all(kind in (None, allowed[name]) for name, kind in kinds(tree).items())


def test_a_column_that_is_a_strategy_has_many_values_and_gaps():
    wide = examples(features={"x": st.integers()})
    assert reach(wide, lambda es: len(cells := {e.features["x"] for e in es}) > 9 and None in cells)


def test_trees_reach_their_size_and_every_question():
    assert reach(trees(), lambda tree: len(pt.leaves(tree)) == 8)
    assert reach(trees(), lambda tree: pt.depth(tree) >= 5)
    assert reach(trees(), lambda tree: len(set(map(type, questions(tree)))) == 3)
    assert reach(trees(), lambda t: any(type(q) is OneOf and q.missing for q in questions(t)))


def test_trees_shrink_to_the_least_case():
    found = smallest(trees(counts=False), lambda t: len({x.label for x in pt.leaves(t)}) == 2)
    assert found in (Split(AtMost("x", 0), A, B), Split(AtMost("x", 0), B, A))


def test_rows_reach_every_leaf_of_a_narrow_tree():
    tree = A
    for step in range(12):
        tree = Split(AtMost(step, 0.5), Leaf("b"), tree)
    for leaf in pt.leaves(tree):
        assert reach(rows(tree), lambda row, leaf=leaf: leaf_for(tree, row) is leaf)


@pytest.mark.parametrize(
    ("question", "cells"),
    [
        (AtMost("x", 0.5), {0.5, 1.5, -0.5, math.nextafter(0.5, 1)}),
        (AtMost("x", 10**400), {10**400 - 1, 10**400, 10**400 + 1}),
        (OneOf("x", {"a", "b"}), {"a", "b", "b?"}),
        (OneOf("x", {True}), {True, False}),
        (OneOf("x", {0, 2}), {0, 1, 2}),
        (IsMissing("x"), {0}),
        (AtMost("x", date(2024, 2, 29)), {date(2024, 2, 28), date(2024, 2, 29), date(2024, 3, 1)}),
        (AtMost("x", time(0)), {time(0), time(0, 0, 0, 1)}),
        (AtMost("x", datetime.max), {datetime.max, datetime.max.replace(microsecond=999_998)}),
    ],
)
@pytest.mark.parametrize("missing", [True, False])
def test_rows_sit_on_and_beside_each_boundary(question, cells, missing):
    seen = set()
    given(rows(Split(question, A, B), missing=missing))(lambda row: seen.add(row["x"]))()
    assert seen == (cells | {None} if missing else cells)


@given(rows(A, Split(AtMost("x", 1), A, B), Split(OneOf("c", {"u"}), A, B)))
def test_rows_serve_several_trees(row):
    assert list(row) == ["x", "c"]


def shape(tree):
    return () if tree == bst.Empty() else (shape(tree.left), shape(tree.right))


@given(bsts(keys=st.text("ab", max_size=2), max_size=4))
def test_bsts_are_ordered(tree):
    keys = list(bst.inorder(tree))
    assert keys == sorted(set(keys))
    assert len(keys) <= 4


def test_bsts_reach_every_shape_and_shrink():
    shapes = set()
    collect = given(bsts(max_size=3))(lambda tree: shapes.add(shape(tree)))
    settings(max_examples=300)(collect)()
    assert len(shapes) == 1 + 1 + 2 + 5
    assert smallest(bsts(), lambda tree: tree != bst.Empty()) == bst.from_keys([0])


@pytest.mark.parametrize(
    ("strategy", "message"),
    [
        (trees(kinds=["colour"]), "kinds must list some of"),
        (trees(kinds=[]), "kinds must list some of"),
        (trees(features=["x"]), "features must map each name to a list"),
        (examples(features={"x": 5}), "features must map each name to a list"),
        (examples(task="ranking"), "task must be"),
        (trees(max_leaves=0), "max_leaves must be 1 or more"),
        (examples(max_features=0), "max_features must be 1 or more"),
    ],
)
def test_bad_options_are_named(strategy, message):
    with pytest.raises(pt.PureTreeError, match=message):
        reach(strategy, bool)


def test_a_misspelt_option_is_refused_beside_features():
    with pytest.raises(TypeError, match="max_row"):
        reach(examples(features={"x": [1]}, max_row=3), bool)


@given(examples(min_rows=30), bsts(keys="abc"))
@settings(max_examples=10)
def test_more_rows_than_the_default_and_keys_as_a_list(drawn, tree):
    assert len(drawn) == 30
    assert set(tree) <= set("abc")


def test_rows_need_a_tree():
    with pytest.raises(pt.PureTreeError, match="needs a tree"):
        rows()


def test_a_first_example_has_nothing_slow_left_to_import():
    script = (
        "import sys, puretree as pt, puretree.strategies; rows = [pt.Example([0], 'a')]\n"
        "before = set(sys.modules); pt.accuracy(pt.grow(rows), rows)\n"
        "print([name for name in sys.modules.keys() - before if name.startswith('puretree')])\n"
        "print('numpy' in before)"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "[]\nTrue\n"


@pytest.mark.parametrize(
    "strategy",
    [
        rows(Split(AtMost("x", 1), A, B)),
        trees(),
        trees(task="regression").filter(pt.depth),
        examples(),
        datasets(kinds=["ordered"]),
        domains(kinds=["ordered"]),
        bsts().filter(len),
    ],
)
def test_a_failing_case_prints_as_code_that_makes_it(strategy):
    drawn = []

    @settings(database=None, phases=[Phase.generate])
    @given(strategy)
    def fails(value):
        drawn.append(value)
        raise LookupError

    with pytest.raises(LookupError) as caught:
        fails()
    names = {name: getattr(pt, name) for name in pt.__all__} | vars(bst) | {"Ordered": Ordered}
    call = caught.value.__notes__[0].partition(": ")[2]
    again = eval(call, names | {"fails": lambda value: value, "Fraction": Fraction})
    assert (again, repr(again)) == (drawn[-1], repr(drawn[-1]))
