"""Putting the split that the kernels found as a question about the column's own values."""

from typing import Any, TypeAlias

from puretree.core.instants import from_ticks
from puretree.core.midpoint import midpoint, midway
from puretree.core.questions import IsMissing, OneOf, Question
from puretree.core.unchecked import at_most
from puretree.core.values import Feature
from puretree.data.cells import Coded, Floats
from puretree.data.dataset import Dataset, columns_of
from puretree.engine.kernels.entries import RANK_SHIFT, ROW_MASK
from puretree.engine.kernels.thresholds import FIRST, NONE_SEEN

_ROWS_TO_A_VALUE = 8  # from which a column's questions recur

Asked: TypeAlias = tuple[Question, bool]
"""A question, and whether the rows that go to the first side answer yes."""


class Asker:
    """Words the questions about one table. Equal ones about few values are one object.

    `lead` is how much more weight the first side has than the second.
    """

    def __init__(self, rows: Dataset, gaps: list[int]) -> None:
        self._features: list[Any] = list(columns_of(rows).items())
        self._gaps, few = gaps, len(rows) // _ROWS_TO_A_VALUE
        self._repeats = [
            type(cells) is Coded or gap <= few
            for (_, cells), gap in zip(self._features, gaps, strict=True)
        ]
        self._known: dict[Any, Asked] = {}

    def threshold(self, column: int, low: int, high: int, missing: int, lead: int) -> Asked:
        """Return the question that parts two neighbouring entries."""
        name, cells = self._features[column]
        above = high >> RANK_SHIFT
        if above == self._gaps[column]:
            return IsMissing(name), False
        answer = lead > 0 if missing == NONE_SEEN else missing == FIRST
        if not self._repeats[column]:
            return _between_floats(name, cells, low, high, answer), True
        key = column, low >> RANK_SHIFT, above, answer
        if (asked := self._known.get(key)) is None:
            between = _between_floats if type(cells) is Floats else _between_codes
            asked = self._known[key] = between(name, cells, low, high, answer), True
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


def _between_floats(name: Feature, cells: Any, low: int, high: int, missing: bool) -> Question:
    a, b = cells.data.item(low & ROW_MASK), cells.data.item(high & ROW_MASK)
    if cells.kind == "number":
        return at_most(name, midpoint(a, b), missing)
    return at_most(name, midway(from_ticks(a, cells.kind), from_ticks(b, cells.kind)), missing)


def _between_codes(name: Feature, cells: Any, low: int, high: int, missing: bool) -> Question:
    values, below, above = cells.values, low >> RANK_SHIFT, high >> RANK_SHIFT
    if cells.kind == "ordered":
        return OneOf(name, values[: (below + above + 1) // 2], missing=missing)
    return at_most(name, midpoint(values[below], values[above]), missing)
