"""Two ways to draw, chosen so that values are rich and still shrink to the least case."""

from typing import TypeVar

from hypothesis import strategies as st

T = TypeVar("T")

PICK = st.integers(0, 255)  # taken modulo the choices at hand, so every step stays valid


@st.composite
def long_lists(draw: st.DrawFn, element: st.SearchStrategy[T], least: int, most: int) -> list[T]:
    """Draw a list that is usually nearer to `most` than to `least`, as `st.lists` seldom is.

    Shrinking lowers the drawn floors without moving an element, and can then drop any of them.
    """
    floors = st.integers(least, max(least, most - 1))
    return draw(st.lists(element, min_size=max(draw(floors), draw(floors)), max_size=most))
