import ast
from datetime import date, datetime, time
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from puretree import AtMost, IsMissing, OneOf
from puretree.core.words import (
    answers,
    condition,
    listing,
    percent,
    plural,
    spell,
    spell_cell,
    spell_count,
    spell_key,
    spell_measure,
    spell_name,
    width_of,
)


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
    assert [width_of(text) for text in ("ab", "日本a", "e\u0301", "\uff21")] == [2, 5, 1, 2]


SIZES = "XS", "S", "M", "L"


@pytest.mark.parametrize(
    ("question", "scale", "yes", "no"),
    [
        (AtMost("x", 0.002), (), "<= 0.002", "> 0.002"),
        (AtMost("x", 5.0), (0, 1), "<= 5", "> 5"),
        (AtMost("x", 0.5), (0, 1), "= 0", "= 1"),
        (AtMost("x", date(2024, 2, 28)), (), "<= 2024-02-28", "> 2024-02-28"),
        (AtMost("x", time(9, 7)), (), "<= 09:07", "> 09:07"),
        (AtMost("x", time(9, 7, 1)), (), "<= 09:07:01", "> 09:07:01"),
        (AtMost("x", datetime(2024, 3, 1)), (), "<= 2024-03-01 00:00", "> 2024-03-01 00:00"),
        (OneOf("c", {"r"}), (), "= r", "!= r"),
        (OneOf("c", {"r", "g"}), (), "in {g, r}", "not in {g, r}"),
        (OneOf("c", {1}), (), "= 1", "!= 1"),
        (OneOf("c", {"XS", "S", "M"}), SIZES, "<= M", "> M"),
        (OneOf("c", {"M", "L"}), SIZES, "> S", "<= S"),
        (OneOf("c", {"S", "M"}), SIZES, "in {S, M}", "in {XS, L}"),
        (OneOf("c", {"low"}), ("low", "high"), "= low", "= high"),
        (OneOf("b", {False}), (), "is False", "is True"),
        (OneOf("b", {False, True}), (), "in {False, True}", "not in {False, True}"),
        (IsMissing("x"), (), "is missing", "is not missing"),
    ],
)
def test_answers(question, scale, yes, no):
    assert answers(question, scale=scale) == (yes, no)


@pytest.mark.parametrize(
    ("parts", "words"),
    [
        ({"low": (">=", 3), "high": ("<", 5)}, "3 <= x < 5"),
        ({"low": (">=", 3), "high": ("<=", 3)}, "x = 3"),
        ({"low": (">", date(2024, 1, 2)), "missing": True}, "x > 2024-01-02 or missing"),
        ({"high": ("<", 1), "scale": (0, 1)}, "x = 0"),
        ({"low": (">=", 0), "scale": (0, 1)}, "x >= 0"),
        ({"levels": {True}}, "x is True"),
        ({"excluded": {True}}, "x is False"),
        ({"excluded": {"XS", "S", "M"}, "scale": SIZES, "known": SIZES}, "x > M"),
        ({"excluded": {"a", "b"}, "known": "abc"}, "x = c or unseen"),
        ({"levels": (), "missing": True}, "x is missing"),
        ({}, "x is not missing"),
    ],
)
def test_conditions(parts, words):
    assert condition("x", **parts) == words


@pytest.mark.parametrize(
    ("number", "spread", "words"),
    [
        (183456.7, 41000, "183,457"),
        (1e9 + 0.1234, 0.05, "1,000,000,000.1234"),
        (0.1 + 0.2, 0, "0.3"),
        (-1e-17, 1, "0"),
        (1.23456e-9, 1e-9, "1.23e-09"),
        (1.23456e20, None, "1.23e+20"),
        (-0.0, 0, "0"),
        (float("nan"), None, "nan"),
    ],
)
def test_a_measure_has_the_digits_that_its_spread_supports(number, spread, words):
    assert spell_measure(number, spread) == words


@given(st.fractions(0, 1))
def test_only_none_and_all_print_as_0_and_100_percent(share):
    assert (percent(share) == "0%", percent(share) == "100%") == (share == 0, share == 1)
    assert float(percent(share).strip("<>%")) == pytest.approx(100 * share, abs=0.51)


def test_counts_cells_and_lists():
    assert spell_count(Fraction(24691, 2)) == "12,345.5"
    assert [plural(n, "leaf", "leaves") for n in (1, 2000)] == ["1 leaf", "2,000 leaves"]
    assert list(map(spell_cell, (30.0, None, "30"))) == ["30", "missing", '"30"']
    assert [listing("a"), listing("abc")] == ["a", "a, b and c"]


@pytest.mark.parametrize(
    ("cell", "unit", "words"),
    [
        (0.07, "%", "7%"),
        (0.07125, "%", "7.125%"),
        (0.0, "%", "0%"),
        (12, "%", "1200%"),
        (1e-300, "%", "1e-298%"),
        (float("inf"), "%", "Infinity%"),
        (-5.5, "€", "-€5.5"),
        (27550.0, "$", "$27,550"),
        (20, "R$", "R$20"),
        (20.0, "CHF", "20 CHF"),
        (36.6, "°C", "36.6°C"),
        (3, "k\ng", r"3 k\ng"),
        (None, "kg", "missing"),
    ],
)
def test_a_number_is_spelled_in_its_unit(cell, unit, words):
    assert spell_cell(cell, unit) == words


@given(st.floats(allow_nan=False, allow_infinity=False) | st.integers())
def test_a_percentage_keeps_every_digit(share):
    assert Fraction(spell_cell(share, "%").removesuffix("%")) == 100 * Fraction(str(share))


def test_questions_and_conditions_take_a_unit():
    assert answers(AtMost("rate", 0.075), unit="%") == ("<= 7.5%", "> 7.5%")
    assert answers(AtMost("fee", 0.5), scale=(0, 1), unit="%") == ("= 0%", "= 100%")
    assert condition("x", low=(">", 3), high=("<=", 4.5), unit="kg") == "3 kg < x <= 4.5 kg"


def test_a_long_run_of_digits_is_read_once():
    assert spell("1" * 1_000_000 + "x").endswith("1x")  # hours, if every prefix were tried


def test_the_no_side_can_name_its_levels():
    assert answers(OneOf("c", {"r"}), ["g"]) == ("= r", "= g")
    assert answers(OneOf("c", {"r"}), ["g", "b"]) == ("= r", "in {b, g}")


def test_runs_of_spaces_stay_visible():
    assert spell("a  b") == r'"a \x20b"'


def test_marks_take_no_columns():
    assert width_of("e\N{COMBINING ACUTE ACCENT}1\N{COMBINING ENCLOSING KEYCAP}日") == 4
