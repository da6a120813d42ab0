from itertools import product

import pytest
from hypothesis import given

import puretree as pt
from puretree import AtMost, Column, IsMissing, Leaf, OneOf, Schema, Split
from puretree.strategies import trees

A, B = Leaf("a"), Leaf("b")
FORMS = pt.render, pt.draw, pt.to_dot, pt.to_mermaid


def lines(tree, levels=()):
    schema = Schema("y", [Column("c", "text", levels)]) if levels else None
    return pt.render(tree, schema=schema).split("\n")


def test_the_text_is_the_whole_model():
    tree = Split(
        AtMost("age", 39.15, missing=True),
        Split(IsMissing(3), Leaf("a", {"a": 1}), Leaf("b", {"a": 1, "b": 5, "c": 2})),
        Split(OneOf("member", {True}), Leaf("c", {"a": 0.5}), Leaf(label="b")),
    )
    assert lines(tree) == [
        "age <= 39.15 *",
        "|  column 3 is missing -> a (1 row)",
        "|  column 3 is not missing -> b (5 of 8 rows; c: 2, a: 1)",
        "age > 39.15",
        "|  member is True -> c (0 of 0.5 rows; a: 0.5)",
        "|  member is False * -> b",
        "* or missing",
    ]


def test_footnotes_appear_only_when_needed():
    assert lines(Leaf("1", {"1": 2})) == ['always "1" (2 rows)']
    assert lines(Split(IsMissing("x"), A, B)) == ["x is missing -> a", "x is not missing -> b"]


def test_a_schema_names_the_levels_that_can_still_reach_the_no_side():
    red = Split(OneOf("c", {"r"}), A, B)
    blue = Split(OneOf("c", {"b"}), A, B)
    assert lines(Split(AtMost("x", 1), Split(OneOf("c", {"r", "g"}), red, blue), red), "bgrw") == [
        "x <= 1",
        "|  c in {g, r}",
        "|  |  c = r -> a",
        "|  |  c = g * -> b",
        "|  c in {b, w} *",
        "|  |  c = b -> a",
        "|  |  c = w * -> b",
        "x > 1 *",
        "|  c = r -> a",
        "|  c in {b, g, w} * -> b",
        "* or missing",
        "Levels not named follow the second branch.",
    ]


@pytest.mark.parametrize(
    ("asked", "levels", "no"),
    [
        ("a", "a", "c != a"),
        ("a", "abcde", "c in {b, c, d, e}"),
        ("a", "abcdef", "c != a"),
        ("abcd", "", "c not in {a, b, c, d}"),
        ("abcde", "", "c is any other level"),
        ("abcde", "abcdefghij", "c in {f, g, h, i, j}"),
        ("abcde", "abcdefghijk", "c is any other level"),
    ],
)
def test_the_no_side_stays_short(asked, levels, no):
    text = lines(Split(OneOf("c", set(asked)), A, B), levels)
    assert text[1] == f"{no} * -> b"
    assert len(text) == (4 if no.startswith("c in") else 3)


def test_many_counts_move_to_a_footnote():
    six, seven = (Leaf(0, {label: 9 - label for label in range(n)}) for n in (6, 7))
    assert lines(six) == ["always 0 (9 of 39 rows; 1: 8, 2: 7, 3: 6, 4: 5, 5: 4)"]
    assert lines(Split(IsMissing("x"), seven, seven)) == [
        "x is missing -> 0 (9 of 42 rows; 1: 8, 2: 7, 3: 6, 3 more labels [1])",
        "x is not missing -> 0 (9 of 42 rows; 1: 8, 2: 7, 3: 6, 3 more labels [2])",
        "[1] 4: 5, 5: 4, 6: 3",
        "[2] 4: 5, 5: 4, 6: 3",
    ]


def test_class_weights_are_shown():
    heavy = Leaf("a", weights={"a": 2, "b": 0.5})
    assert lines(Split(IsMissing("x"), heavy, heavy))[2:] == ["Class weights (a: 2, b: 1/2)"]
    assert lines(Split(IsMissing("x"), B, heavy))[2:] == ["Class weights at leaf 2 (a: 2, b: 1/2)"]


@pytest.mark.parametrize("form", FORMS)
def test_where_missing_cells_go_shows_in_every_form(form):
    one, other = (pt.grow(pt.dataset([[1], [9], [None]], list(y))) for y in ("aba", "abb"))
    assert form(one) != form(other)


@pytest.mark.parametrize("form", FORMS)
def test_trees_that_nearly_agree_never_print_alike(form):
    questions = [IsMissing("x"), IsMissing(1), IsMissing("1"), IsMissing("column 1")]
    for missing in False, True:
        questions += [
            AtMost("x", t, missing=missing) for t in (0.1, 0.1 + 2**-56, 2**60, 2**60 + 1)
        ]
        for levels in {2}, {"2"}, {True}, {False}, {"True"}, {"a, b"}, {"a", "b"}, {"a *"}, {"a"}:
            questions.append(OneOf("x", levels, missing=missing))
    leaves = [A, Leaf("a", {"a": 1}), Leaf("a (1 row)"), Leaf("a", {"b": 1}), Leaf("a\n1 row")]
    every = {Split(question, leaf, B) for question, leaf in product(questions, leaves)}
    assert len(set(map(form, every))) == len(every) == 150


@given(trees(awkward=True))
def test_awkward_text_keeps_one_printable_line_to_a_node(tree):
    text = [line for line in lines(tree) if line != "* or missing"]
    assert len(text) == max(1, pt.size(tree) - 1)
    assert all(line.isprintable() for line in text)


@pytest.fixture(scope="module")
def chain():
    tree, leaf = Leaf("a", {"a": 1}), Leaf("b", {"b": 1})
    for x in range(100_000, 0, -1):
        tree = Split(AtMost("x", x), leaf, tree)
    return tree


def test_indenting_stops_so_that_a_deep_tree_takes_linear_space(chain):
    text = lines(chain)
    assert len(text) == 200_001
    assert text[61] == "|  " * 30 + "x > 31 *"
    assert text[63] == "|  " * 30 + "[31] x > 32 *"
    assert text[-2] == "|  " * 30 + "[99999] x > 100000 * -> a (1 row)"


def test_a_deep_tree_is_drawn_cut(chain):
    assert ">99985 leaves<" in pt.draw(chain)


@pytest.mark.parametrize("form", FORMS)
def test_wrong_arguments_are_named(form):
    with pytest.raises(pt.KindError, match=r"Pass its \.tree"):
        form(pt.Model(A))
    with pytest.raises(pt.KindError, match="schema must be a Schema, not Model"):
        form(A, schema=pt.Model(A))
