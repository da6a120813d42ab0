import pytest
from hypothesis import given
from hypothesis import strategies as st

from puretree.core.words import width_of
from puretree.writing.wrapping import wrapped


@given(st.text("aB_ -.1日", max_size=40), st.integers(2, 12))
def test_lines_fit_and_lose_nothing_but_spaces(text, length):
    lines = wrapped(text, length)
    assert all(width_of(line) <= length for line in lines)
    assert "".join(lines).replace(" ", "") == text.replace(" ", "")


@pytest.mark.parametrize(
    "lines",
    [["before", "2024-02-28"], ["under", "12345.678"], ["capital-", "gains"], ["a" * 10, "a"]],
)
def test_a_number_or_a_date_stays_whole(lines):
    joint = " " if lines[1][0].isdigit() else ""
    assert wrapped(joint.join(lines), 10) == lines
