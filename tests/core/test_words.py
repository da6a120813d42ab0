import ast

import pytest
from hypothesis import given
from hypothesis import strategies as st

from puretree import AtMost, IsMissing, OneOf
from puretree.core.words import answers, columns, plural, sides, spell, spell_key, spell_name


@pytest.mark.parametrize(
    "text", ["O'Hare", "<=50K", "petal width (cm)", "日本", "5more", "order", "-", "1-2", "island"]
)
def test_plain_text_is_left_bare(text):
    assert spell(text) == text


@pytest.mark.parametrize(
    "text",
    [
        *[
            "",
            " a",
            "a ",
            "[1]",
            "a,b",
            "a;b",
            "a:b",
            "{a",
            "a}",
            "a*",
            "a|b",
            "a (3 rows)",
            "a->b",
        ],
        *["a = b", "!=", "a <= 5", "> 5", "a or b", "not a", "a and b", "in", "x is", "missing"],
        *["a then b", "unseen"],
        *["True", "False", "column 3", "1", "007", "-1.5", ".5", "1e+20", "inf"],
    ],
)
def test_text_that_could_be_misread_is_quoted(text):
    assert spell(text) == f'"{text}"'


@given(st.text(st.characters() | st.sampled_from(' "\\\n\x1b\u202e\ud800')))
@pytest.mark.parametrize("speller", [spell, spell_key])
def test_a_spelling_is_printable_and_can_be_read_back(speller, text):
    spelled = speller(text)
    assert spelled.isprintable()
    assert "  " not in spelled
    assert (ast.literal_eval(spelled) if spelled.startswith('"') else spelled) == text


@given(st.integers() | st.floats() | st.booleans())
def test_no_text_is_spelled_like_a_value_of_another_type(value):
    assert spell(str(value)) != spell(value)


def test_names_keys_and_numbers():
    assert [spell_name(name) for name in (3, "3", "age")] == ["column 3", '"3"', "age"]
    assert [spell_key(key) for key in ("or", "a b", "_a", "a_")] == ["or", '"a b"', '"_a"', '"a_"']
    assert [plural(n, "row") for n in (0, 1, 2.0, 0.5)] == ["0 rows", "1 row", "2 rows", "0.5 rows"]
    assert [columns(text) for text in ("ab", "日本a", "e\u0301", "\uff21")] == [2, 5, 1, 2]


@pytest.mark.parametrize(
    ("question", "yes", "no"),
    [
        (AtMost("x", 0.002), "x <= 0.002", "x > 0.002 or missing"),
        (AtMost(3, 5.0, missing=True), "column 3 <= 5 or missing", "column 3 > 5"),
        (OneOf("c", {"r"}), "c = r", "c != r or missing"),
        (OneOf("c", {"r", "g"}), "c in {g, r}", "c not in {g, r} or missing"),
        (OneOf("c", {1}), "c = 1", "c != 1 or missing"),
        (OneOf("b", {False}), "b is False", "b is True or missing"),
        (OneOf("b", {False, True}), "b in {False, True}", "b not in {False, True} or missing"),
        (IsMissing("x"), "x is missing", "x is not missing"),
    ],
)
def test_sides(question, yes, no):
    assert sides(question) == (yes, no)


def test_the_no_side_can_name_its_levels():
    assert answers(OneOf("c", {"r"}), ["g"]) == ("= r", "= g")
    assert answers(OneOf("c", {"r"}), ["g", "b"]) == ("= r", "in {b, g}")


def test_runs_of_spaces_stay_visible():
    assert spell("a  b") == r'"a \x20b"'


def test_marks_take_no_columns():
    assert columns("e\N{COMBINING ACUTE ACCENT}1\N{COMBINING ENCLOSING KEYCAP}日") == 4
