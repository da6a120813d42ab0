import math
from fractions import Fraction
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import puretree as pt

COUNT = st.integers(0, 6) | st.integers(0, 10**18)
TABLES = st.integers(1, 4).flatmap(
    lambda n: st.lists(st.lists(COUNT, min_size=n, max_size=n), min_size=1, max_size=4)
)


def textbook(counts):
    return -sum(n / sum(counts) * math.log2(n / sum(counts)) for n in counts if n)


@given(st.lists(COUNT, min_size=1, max_size=6))
def test_entropy_is_bounded_and_matches_the_textbook(counts):
    assert 0 <= pt.entropy(counts) <= math.log2(len(counts))
    assert pt.entropy(counts) == pytest.approx(textbook(counts), abs=1e-12)
    assert pt.entropy(counts) == pt.entropy(dict(enumerate(reversed(counts))))


@pytest.mark.parametrize("classes", range(1, 40))
def test_even_classes_reach_the_bound(classes):
    assert pt.entropy([7] * classes) == math.log2(classes)


@given(TABLES)
def test_gain_is_bounded_symmetric_and_matches_the_textbook(table):
    columns = list(zip(*table, strict=True))
    parent, gain = list(map(sum, columns)), pt.information_gain(table)
    assert 0 <= gain <= pt.entropy(parent)
    assert gain == pt.information_gain(columns) == pt.information_gain(table[::-1])
    rest = sum(sum(row) / sum(parent) * textbook(row) for row in table if sum(row))
    assert gain == pytest.approx(textbook(parent) - rest, abs=1e-12)


def test_gain_is_zero_just_when_the_proportions_agree():
    for a, b, c, d in product(range(9), repeat=4):
        assert (pt.information_gain([(a, b), (c, d)]) > 0) == (a * d != b * c)


@pytest.mark.parametrize("n", [1327, 10**6, 10**18])
def test_the_tiniest_gain_is_right(n):
    gain = pt.information_gain([(n, n - 1), (n + 1, n)])
    assert gain * 32 * math.log(2) * n**4 == pytest.approx(1, rel=1e-3)


def test_counts_of_any_form():
    quarter = pt.entropy([1, 3])
    assert pt.entropy([0.1, 0.3]) == pt.entropy([Fraction(1, 3), 1]) == quarter
    assert pt.entropy(np.array([2, 6])) == pt.entropy(iter([1, 3])) == quarter
    assert pt.information_gain([{"a": 1}, {"b": 3}]) == quarter
    assert pt.entropy([]) == pt.information_gain([]) == 0


@pytest.mark.parametrize(
    ("parts", "message"),
    [
        ([[1, -1]], "0 or more, not -1"),
        ([[math.nan]], "finite"),
        ([[math.inf]], "finite"),
        ([["1"]], "must be a number"),
        ([[True]], "must be a number"),
        ([1, 2], "a sequence of numbers"),
        ([[1], [1, 2]], "the same classes"),
        ([[1], {"a": 1}], "the same classes"),
    ],
)
def test_bad_counts_are_refused(parts, message):
    with pytest.raises(pt.PureTreeError, match=message):
        pt.information_gain(parts)


def test_gain_is_zero_just_when_all_three_branches_agree():
    for table in product([(0, 0, 0), (1, 2, 0), (2, 4, 0), (1, 2, 1), (3, 6, 3)], repeat=3):
        shares = {tuple(Fraction(n, sum(row)) for n in row) for row in table if sum(row)}
        assert (pt.information_gain(table) == 0) == (len(shares) <= 1)
