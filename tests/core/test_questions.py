import enum
import math
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

import puretree as pt
from puretree import AtMost, IsMissing, OneOf
from puretree.core.questions import answer
from puretree.core.values import as_cell

NULLS = [None, math.nan, np.float32("nan"), Decimal("nan"), pd.NA, pd.NaT, np.ma.masked]


@pytest.mark.parametrize(
    ("value", "cell"),
    [
        (np.True_, True),
        (np.uint64(2**64 - 1), 2**64 - 1),
        (np.float32(2), 2.0),
        (np.float64(2), 2.0),
        (np.str_("u"), "u"),
        (enum.Enum("Colour", {"RED": "red"}, type=str).RED, "red"),
        (Decimal(2**53 + 1), 2**53 + 1),
        (Fraction(1, 2), 0.5),
        *((null, None) for null in NULLS),
    ],
)
def test_cells_become_plain_values(value, cell):
    assert (as_cell(value), type(as_cell(value))) == (cell, type(cell))


@pytest.mark.parametrize("value", [b"u", [1], 1j, np.timedelta64(1, "s"), np.array([True, False])])
def test_other_things_are_no_cells(value):
    with pytest.raises(pt.KindError, match="expected text, a number, a boolean or a date"):
        as_cell(value)


@pytest.mark.parametrize(
    ("question", "yes", "no"),
    [
        (AtMost(0, 0.1), [0.1, -math.inf, False], [math.nextafter(0.1, 1), np.float32(0.1), None]),
        (AtMost(0, 2**53, missing=True), [2**53, None], [2**53 + 1, np.int64(2**53 + 1)]),
        (OneOf(0, ["u", "v"]), ["u", "v"], ["U", "", None]),
        (OneOf(0, [1], missing=True), [1.0, True, None], [2]),
        (IsMissing(0), NULLS, [0, "", False, "nan"]),
    ],
)
def test_answers(question, yes, no):
    assert [answer(question, cell) for cell in yes + no] == [True] * len(yes) + [False] * len(no)


def test_a_question_has_one_spelling():
    assert (
        repr(AtMost(np.int8(0), 5.0, missing=1)) == "AtMost(feature=0, threshold=5, missing=True)"
    )
    assert repr([AtMost(0, t).threshold for t in (-0.0, 1e300, np.int8(3))]) == "[0, 1e+300, 3]"
    assert (
        repr(OneOf("c", ["b", "a", "b"])) == "OneOf(feature='c', values={'a', 'b'}, missing=False)"
    )


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (
            lambda: AtMost("x", math.inf),
            pt.PureTreeError,
            "finite number, a date or a time, not inf",
        ),
        (
            lambda: AtMost("x", math.nan),
            pt.PureTreeError,
            "finite number, a date or a time, not nan",
        ),
        (lambda: AtMost("x", "1"), pt.KindError, "finite number, a date or a time, not '1'"),
        (lambda: AtMost("x", True), pt.KindError, "finite number, a date or a time, not True"),
        (lambda: AtMost("x", 1, missing="no"), pt.KindError, "True or False, not 'no'"),
        (lambda: OneOf("c", "red"), pt.KindError, "such as {'red'}"),
        (lambda: OneOf("c", 1), pt.KindError, "such as {1}"),
        (lambda: OneOf("c", []), pt.PureTreeError, "at least one level"),
        (lambda: OneOf("c", [None]), pt.PureTreeError, "can't be missing"),
        (lambda: OneOf("c", [1, "a"]), pt.KindError, "of one type"),
        (lambda: IsMissing(-1), pt.KindError, "zero-based position, not -1"),
        (lambda: IsMissing(True), pt.KindError, "zero-based position, not True"),
        (lambda: answer(AtMost("x", 1), "1"), pt.KindError, "numbers in column 'x', .* '1'"),
        (lambda: answer(OneOf("c", ["1"]), 1), pt.KindError, "levels such as '1' in column 'c'"),
        (lambda: answer(OneOf("c", [1]), "1"), pt.KindError, "levels such as 1 in column 'c'"),
    ],
)
def test_errors(call, error, message):
    with pytest.raises(error, match=message):
        call()


def test_a_whole_threshold_is_an_int_below_2_to_the_64():
    thresholds = [1000.0, -(2.0**63), 2.0**64, -(2.0**64)]
    assert [type(AtMost(0, t).threshold) for t in thresholds] == [int, int, float, float]


def test_a_name_becomes_a_plain_string():
    assert repr(IsMissing(np.str_("x"))) == "IsMissing(feature='x')"
