from datetime import date
from fractions import Fraction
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
        "|  column 3 is not missing -> b (5 of 8 rows, 62%; c: 2, a: 1)",
        "age > 39.15",
        "|  member is True -> c (0 of 0.5 rows, 0%; a: 0.5)",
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
        "A value that was not seen in training takes the second branch.",
    ]


@pytest.mark.parametrize(
    ("asked", "levels", "no"),
    [
        ("a", "a", "c != a"),
        ("a", "abcde", "c in {b, c, d, e}"),
        ("a", "abcdef", "c != a"),
        ("abcd", "", "c not in {a, b, c, d}"),
        ("abcde", "", "c is any other value"),
        ("abcde", "abcdefghij", "c in {f, g, h, i, j}"),
        ("abcde", "abcdefghijk", "c is any other value"),
    ],
)
def test_the_no_side_stays_short(asked, levels, no):
    text = lines(Split(OneOf("c", set(asked)), A, B), levels)
    assert text[1] == f"{no} * -> b"
    assert len(text) == (4 if no.startswith("c in") else 3)


def test_many_counts_move_to_a_footnote():
    six, seven = (Leaf(0, {label: 9 - label for label in range(n)}) for n in (6, 7))
    assert lines(six) == ["always 0 (9 of 39 rows, 23%; 1: 8, 2: 7, 3: 6, 4: 5, 5: 4)"]
    assert lines(Split(IsMissing("x"), seven, seven)) == [
        "x is missing -> 0 (9 of 42 rows, 21%; 1: 8, 2: 7, 3: 6, 3 more labels [1])",
        "x is not missing -> 0 (9 of 42 rows, 21%; 1: 8, 2: 7, 3: 6, 3 more labels [2])",
        "[1] 4: 5, 5: 4, 6: 3",
        "[2] 4: 5, 5: 4, 6: 3",
    ]


def test_class_weights_are_shown():
    heavy = Leaf("a", weights={"a": 2, "b": 0.5})
    assert lines(Split(IsMissing("x"), heavy, heavy))[2:] == ["Class weights: 4:1 (a:b)"]
    assert lines(Split(IsMissing("x"), B, heavy))[2:] == ["Class weights at leaf 2: 4:1 (a:b)"]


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
    assert ">99,986 leaves<" in pt.draw(chain)


@pytest.mark.parametrize("form", FORMS)
def test_wrong_arguments_are_named(form):
    with pytest.raises(pt.KindError, match=r"Pass its \.tree"):
        form(pt.Model(A))
    with pytest.raises(pt.KindError, match="schema must be a Schema, not Model"):
        form(A, schema=pt.Model(A))


def shown(tree, *columns, label="y", **options):
    return pt.render(tree, schema=Schema(label, columns), **options).split("\n")


def rows_of(count, label="a"):
    return Leaf(label, {label: count})


def test_two_classes_give_the_risk_of_the_rarer_or_of_the_one_asked_for():
    tree = Split(
        IsMissing("x"), Leaf("ok", {"ok": 4990, "bad": 10}), Leaf("ok", {"ok": 83, "bad": 17})
    )
    assert lines(tree) == [
        "x is missing -> ok (4,990 of 5,000 rows; 0.2% bad)",
        "x is not missing -> ok (83 of 100 rows; 17% bad)",
    ]
    assert pt.render(tree, positive="ok").endswith("83% ok)")


@pytest.mark.parametrize(("label", "risk"), [("Survived", "25% Survived"), ("class", "25% are 1")])
def test_a_label_of_1_goes_by_its_columns_name_if_that_tells_anything(label, risk):
    assert shown(Leaf(0, {0: 3, 1: 1}), label=label) == [f"always 0 (3 of 4 rows; {risk})"]


def test_a_mean_has_sensible_digits_its_rows_and_its_spread():
    prices, same = (pt.Moments.of((y, 1) for y in ys) for ys in ([1e5, 2e5, 250_001], [0.1 + 0.2]))
    tree = Split(IsMissing("x"), *(Leaf(each.answer, moments=each) for each in (prices, same)))
    assert lines(tree) == [
        "x is missing -> 183,334 (3 rows; spread 62,361)",
        "x is not missing -> 0.3 (1 row)",
    ]


def test_weighted_rows_and_class_weights_read_as_people_write_them():
    weights = {"yes": Fraction(9857, 1451), "no": Fraction(9857, 14510)}
    leaf = Leaf("yes", {"yes": Fraction(1, 3), "no": Fraction(2, 3)}, weights=weights)
    assert lines(leaf) == ["always yes (0.333 of 1 row; 33% yes)", "Class weights: 10:1 (yes:no)"]
    many = Leaf("a", dict.fromkeys("abcde", 1), weights={"a": 2.5})
    assert lines(many)[-1] == "Class weights: a 2.5, the rest 1"


def test_only_a_column_that_had_gaps_is_marked():
    inner = Split(AtMost("full", 1, missing=True), rows_of(3), rows_of(1))
    tree = Split(AtMost("gappy", 1), inner, rows_of(1))
    columns = Column("full", "number", gaps=False), Column("gappy", "number", gaps=True)
    text = shown(tree, *columns)
    assert [line for line in text if "*" in line] == ["gappy > 1 * -> a (1 row)", "* or missing"]
    assert text[-1] == "Elsewhere, a missing cell takes the branch with more rows."


@pytest.mark.parametrize(
    ("yes", "no", "missing", "ending"),
    [
        (1, 2, False, "A missing cell takes the branch with more rows."),
        (
            2,
            2,
            False,
            "A missing cell takes the branch with more rows, or the second branch in a tie.",
        ),
        (2, 2, True, "* or missing"),
        (3, 2, False, "* or missing"),
    ],
)
def test_the_line_about_missing_cells_is_never_untrue(yes, no, missing, ending):
    tree = Split(AtMost("x", 1, missing=missing), rows_of(yes), rows_of(no))
    assert shown(tree, Column("x", "number", gaps=False))[2:] == [ending]


@pytest.mark.parametrize(
    ("question", "column", "yes", "no"),
    [
        (AtMost("x", 0.5), Column("x", "number", binary=True), "x = 0", "x = 1"),
        (OneOf("x", {"Yes"}), Column("x", "text", ["No", "Yes"]), "x = Yes", "x = No"),
        (OneOf("x", set("FEDCB")), Column("x", "ordered", "FEDCBA"), "x <= B", "x > B"),
        (AtMost("x", date(2024, 2, 28)), Column("x", "date"), "x <= 2024-02-28", "x > 2024-02-28"),
    ],
)
def test_each_kind_of_column_reads_as_itself_with_no_line_about_new_values(
    question, column, yes, no
):
    assert shown(Split(question, A, B), column) == [f"{yes} -> a", f"{no} * -> b", "* or missing"]


def test_in_brief_a_huge_tree_gives_its_top(chain):
    text = pt.render(chain, brief=True).split("\n")
    assert text[-3].endswith("x > 30 * ... 99,971 leaves, <0.01% a, 99,971 rows (99.97%)")
    assert (
        text[-1]
        == "This is only the top of a tree with 100,001 leaves. Leave out brief= to see it all."
    )
    small = pt.truncate(chain, 99)
    assert pt.render(small, brief=True) == pt.render(small)


def test_numbers_keep_the_units_of_their_file(tmp_path):
    lines = "rate,size,price", "3%,2 kg,$100", "5%,4 kg,$200", "10%,2 kg,$900", "12%,5 kg,$1500"
    (tmp_path / "t.csv").write_text("\n".join([*lines, "11%,2 kg,$1100", "11%,6 kg,$1500"]))
    rows = pt.read_table(tmp_path / "t.csv", task="regression")
    tree = pt.grow(rows, max_depth=2)
    assert pt.render(tree, schema=rows.schema).splitlines()[:6] == [
        "rate <= 7.5%",
        "|  rate <= 4% -> $100 (1 row)",
        "|  rate > 4% -> $200 (1 row)",
        "rate > 7.5%",
        "|  size <= 3.5 kg -> $1,000 (2 rows; spread $100)",
        "|  size > 3.5 kg -> $1,500 (2 rows)",
    ]
    for picture in pt.draw, pt.to_dot:
        shown = picture(tree, schema=rows.schema)
        assert all(words in shown for words in ("≤ 7.5%", "mean $150", "spread $100"))
    assert "$883 overall" in pt.draw(tree, schema=rows.schema)
