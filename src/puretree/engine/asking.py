"""Putting the split that the kernels found as a question about the column's own values."""

from typing import Any, TypeAlias

from puretree.core.instants import from_ticks
from puretree.core.midpoint import midpoint, midway
from puretree.core.questions import IsMissing, OneOf, Question
from puretree.core.unchecked import at_most
from puretree.data.cells import Floats
from puretree.data.dataset import Dataset, columns_of
from puretree.engine.kernels.entries import RANK_SHIFT, ROW_MASK
from puretree.engine.kernels.thresholds import FIRST, NONE_SEEN

Asked: TypeAlias = tuple[Question, bool]
"""A question, and whether the rows that go to the first side answer yes."""


class Asker:
    """Words the questions about one table. Equal questions about coded columns are one object.

    `lead` is how much more weight the first side has than the second.
    """

    def __init__(self, rows: Dataset, gaps: list[int]) -> None:
        self._features: list[Any] = list(columns_of(rows).items())
        self._gaps = gaps
        self._known: dict[Any, Asked] = {}

    def threshold(self, column: int, low: int, high: int, missing: int, lead: int) -> Asked:
        """Return the question that parts two neighbouring entries."""
        name, cells = self._features[column]
        above = high >> RANK_SHIFT
        if above == self._gaps[column]:
            return IsMissing(name), False
        answer = lead > 0 if missing == NONE_SEEN else missing == FIRST
        if type(cells) is Floats:
            a, b = cells.data.item(low & ROW_MASK), cells.data.item(high & ROW_MASK)
            if cells.kind == "number":
                return at_most(name, midpoint(a, b), answer), True
            between = midway(from_ticks(a, cells.kind), from_ticks(b, cells.kind))
            return at_most(name, between, answer), True
        key = column, low >> RANK_SHIFT, above, answer
        if (asked := self._known.get(key)) is None:
            values, below = cells.values, key[1]
            question: Question
            if cells.kind == "ordered":
                question = OneOf(name, values[: (below + above + 1) // 2], missing=answer)
            else:
                question = at_most(name, midpoint(values[below], values[above]), answer)
            asked = self._known[key] = question, True
        return asked

    def levels(self, column: int, ranks: bytes, ahead: int, lead: int) -> Asked:
        """Return the question that parts the first so many of some 64-bit ranks from the others."""
        key = column, ranks, ahead, (lead > 0) - (lead < 0)
        if (asked := self._known.get(key)) is None:
            listed = memoryview(ranks).cast("q").tolist()
            asked = self._known[key] = self._levels(column, listed[:ahead], listed[ahead:], lead)
        return asked

    def _levels(self, column: int, first: list[int], second: list[int], lead: int) -> Asked:
        name, cells = self._features[column]
        gap = self._gaps[column]
        if first == [gap] or second == [gap]:
            return IsMissing(name), first == [gap]
        # Yes is the smaller side, or else the side with the level that sorts first.
        first_says_yes = lead < 0 or (lead == 0 and min(first) < min(second))
        ranks = frozenset(first if first_says_yes else second)
        if (asked := self._known.get((column, ranks))) is None:
            levels = [cells.values[rank] for rank in ranks - {gap}]
            asked = self._known[column, ranks] = OneOf(name, levels, missing=gap in ranks), True
        return asked[0], first_says_yes
