import pickle
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

import puretree as pt
from brute_force import all_rows, any_trees
from puretree import AtMost, IsMissing, Leaf, OneOf, Split

A, B = Leaf("a"), Leaf("b")


@given(any_trees, st.data())
def test_the_reason_is_sufficient_and_no_part_of_it_can_go(tree, data):
    rows = all_rows(tree)
    labels = [pt.predict(tree, row) for row in rows]

    def outcomes(known):
        return {label for r, label in zip(rows, labels, strict=True) if known <= r.items()}

    for row in data.draw(st.lists(st.sampled_from(rows), min_size=3, max_size=3)):
        why = pt.explain(tree, row)
        reason = set(why.reason.items())
        assert reason <= why.cells.items() <= row.items()
        assert outcomes(reason) == {why.label} == {pt.predict(tree, row)}
        assert all(len(outcomes(reason - {part})) > 1 for part in reason)
        node = tree
        for question, yes in why.path:
            assert question == node.question
            node = node.yes if yes else node.no
        assert node is pt.restrict(tree, row)
        assert (why.counts, why.moments) == (node.counts, node.moments)


def test_of_two_reasons_the_one_asked_first_is_kept():
    tree = Split(AtMost("x", 0), Split(AtMost("y", 0), A, B), Split(AtMost("y", 0), B, B))
    assert pt.explain(tree, {"x": 1, "y": 1}).reason == {"x": 1}


def test_a_cell_that_was_needed_still_counts_when_the_others_are_tried():
    by_y = Split(AtMost("y", 0), A, B)
    assert pt.explain(Split(AtMost("x", 0), by_y, by_y), {"x": 0, "y": 0}).reason == {"y": 0}


def test_only_the_cells_on_the_path_are_needed():
    tree = Split(AtMost("x", 0), A, Split(AtMost("y", 0), A, B))
    why = pt.explain(tree, {"x": 0})
    assert why.reason == {"x": 0}
    assert hash(pickle.loads(pickle.dumps(why))) == hash(why)
    with pytest.raises(pt.DataError, match="'y'"):
        pt.explain(tree, {"x": 1})


@pytest.mark.parametrize(
    ("question", "cell", "words"),
    [
        (AtMost("x", 2.5), 2.0, "x is 2, which is <= 2.5"),
        (AtMost("x", 2.5), 20.05, "x is 20.05, which is > 2.5"),
        (AtMost("x", 2.5), float("nan"), "x is missing, which goes with > 2.5"),
        (OneOf("x", {"r"}), "r", "x is r"),
        (OneOf("x", {"r"}), "g", "x is g, which is not r"),
        (OneOf("x", {"r"}), "missing", 'x is "missing", which is not r'),
        (OneOf("x", {"r"}), None, "x is missing, which goes with != r"),
        (OneOf("x", {"r"}, missing=True), None, "x is missing, which goes with = r"),
        (OneOf("x", {"r", "g"}), "r", "x is r, which is in {g, r}"),
        (OneOf("x", {"r", "!="}), "b", 'x is b, which is not in {"!=", r}'),
        (OneOf("x", {True}), False, "x is False"),
        (OneOf("x", {True}), 1, "x is 1, which is True"),
        (OneOf("x", {True}), None, "x is missing, which goes with False"),
        (AtMost("x", date(2024, 3, 1)), date(2024, 3, 2), "x is 2024-03-02, which is > 2024-03-01"),
        (IsMissing("x"), None, "x is missing"),
        (IsMissing("x"), 1, "x is 1, which is not missing"),
    ],
)
def test_a_step_in_words(question, cell, words):
    assert str(pt.explain(Split(question, A, B), {"x": cell})).splitlines()[3] == f"  {words}"


def test_an_explanation_in_words():
    tree = Split(AtMost(0, 0), Split(AtMost(1, 0), Leaf("a", {"a": 2, "b": 1}), B), B)
    assert str(pt.explain(tree, [0, 0])) == (
        "The tree predicts a (2 of 3 rows; 33% b).\n\n"
        "The path:\n  column 0 is 0, which is <= 0\n  column 1 is 0, which is <= 0\n\n"
        "It is enough that column 0 is 0 and column 1 is 0, whatever the other columns hold."
    )
    assert (
        str(pt.explain(A, {}))
        == "The tree predicts a.\n\nEvery row gets that answer, whatever its cells hold."
    )


def test_a_number_and_a_schema_s_scales_in_words():
    price = Leaf(19.987, moments=pt.Moments(4, 19.987, 16))
    tree = Split(OneOf("size", {"XS", "S"}), Leaf(0), Split(AtMost("new", 0.5), Leaf(0), price))
    size = pt.Column("size", "ordered", ["XS", "S", "M", "L"])
    schema = pt.Schema("y", [size, pt.Column("new", "number", whole=True, binary=True)])
    assert str(pt.explain(tree, {"size": "L", "new": 1.0}, schema=schema)).startswith(
        "The tree predicts 19.99 (4 rows; spread 2).\n\n"
        "The path:\n  size is L, which is > S\n  new is 1\n"
    )


def test_a_model_in_place_of_its_schema_is_refused_in_words():
    with pytest.raises(pt.KindError, match="schema must be a Schema"):
        pt.explain(A, {}, schema=pt.Model(A))
