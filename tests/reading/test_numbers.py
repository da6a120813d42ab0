from math import inf, isinf

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from puretree.reading.cells.codes import is_code
from puretree.reading.numbers import number, quantity
from puretree.reading.sources.arrow import tokenised
from puretree.reading.sources.strips import trimmed


@pytest.mark.parametrize(
    ("cell", "point", "comma"),
    [
        ("12", 12, 12),
        ("+12", 12, 12),
        ("\u221212", -12, -12),
        ("\uff11\uff12", 12, 12),
        ("1.5", 1.5, None),
        (".5", 0.5, None),
        ("5.", 5, None),
        ("1,5", None, 1.5),
        ("1.234", 1.234, 1234),
        ("1,234", 1234, 1.234),
        ("0.234", 0.234, None),
        ("1234,567", None, 1234.567),
        ("1,234.5", 1234.5, None),
        ("1.234.567,5", None, 1234567.5),
        ("1\xa0234,5", None, 1234.5),
        ("1'234.5", 1234.5, None),
        ("12,34,567", 1234567, None),
        ("1e-3", 0.001, 0.001),
        ("1,5E3", None, 1500.0),
        ("(12.5)", -12.5, None),
        ("12.5-", -12.5, None),
        ("12.-", 12, None),
        ("12,- €", None, 12),
        ("$ (1,200.50)", -1200.5, None),
        ("$   7", 7, 7),
        ("$ -", 0, 0),
        ("-   €", 0, 0),
        ("-$5", -5, -5),
        ("$-5", -5, -5),
        ("5 €", 5, 5),
        ("7%", 0.07, 0.07),
        ("-Infinity", -inf, -inf),
        ("9007199254740993", 2**53 + 1, 2**53 + 1),
        ("9007199254740993.0", 2**53 + 1, None),
    ],
)
def test_a_number_under_each_mark(cell, point, comma):
    assert repr((number(cell, "."), number(cell, ","))) == repr((point, comma))


@pytest.mark.parametrize(
    "cell",
    "- . 1_000 1,2,3 1.2.3 1,234'567 0x10 ½ ٣ 2- 5more --1 (-1) (1 1) $5% 1e 1e999 1/2".split(),  # noqa: SIM905
)
def test_words(cell):
    assert number(cell) is None


@pytest.mark.parametrize("cell", ["$($5)", "$(5%)", "$(-5)", "$-€"])
def test_a_number_has_one_sign_and_one_unit(cell):
    assert number(cell) is None


def strips(cells):
    """Return the cells as Python holds them, and as Arrow does."""
    text = "".join(f"{cell};\n" for cell in cells)
    return trimmed(cells), tokenised(text.encode(), len(cells), ";", '"', 2, [0])[0]


@given(
    st.lists(
        st.text("0123456789", min_size=1, max_size=18)
        | st.text("0019.,eE+- _\tnaif()½\0", max_size=6)
        | st.floats().map(repr)
        | st.floats().map(lambda value: repr(value).replace(".", ",")),
        min_size=1,
        max_size=3,
    ),
    st.sampled_from(".,"),
)
@example(["nan(1)"], ".")
@example(["1_0"], ".")
@example(["\t07"], ".")
@example(["1.234"], ",")
def test_the_quick_parsers_agree_with_the_grammar(cells, mark):
    for strip in strips(cells):
        for cell, value in zip(strip.cells(), strip.numbers(mark), strict=True):
            if not isinf(value):
                assert float(quantity(cell, mark)[0]) == value
                assert not is_code(cell)


def test_plain_numbers_do_take_the_quick_parsers():
    for strip in strips([" 1,5", "-2e3", "0,25", "", "1.000,5", "7"]):
        assert strip.numbers(",").tolist() == [1.5, -2000, 0.25, inf, inf, 7]
