"""What one feature may still be, part of the way down a tree."""

from bisect import bisect_right
from collections.abc import Sequence
from math import inf
from typing import Any

from attrs import Factory, define

from puretree.core.questions import AtMost, OneOf, Question, Threshold
from puretree.core.values import Value
from puretree.reason.condition import Condition
from puretree.reason.neighbours import after


@define
class Allowed:
    """A `Condition` whose set of levels can change, so that a step never copies a large one.

    With `only`, the `listed` levels are those allowed, and otherwise those excluded. If `points`
    are given, they are the only numbers or dates that there are, in order.
    """

    missing: bool = True
    only: bool = False
    listed: set[Value] = Factory(set)
    low: Threshold = -inf
    high: Threshold = inf
    points: Sequence[Any] | None = None
    _moved: set[Value] | None = None  # by the step that made this one, in the set that they share
    _condition: Condition | None = None

    def can_say(self, question: Question, answer: bool) -> bool:
        """Return whether some allowed cell gives this answer."""
        return (self.missing and question.missing == answer) or self._value_says(question, answer)

    def narrowed(self, question: Question, answer: bool) -> "Allowed":
        """Return the cells that give this answer. Until its `undo`, this one must not be read."""
        missing = self.missing and question.missing == answer
        if not self._value_says(question, answer):
            return Allowed(missing, only=True)
        if isinstance(question, AtMost):
            low, high = self._span(question, answer)
            return Allowed(missing, low=low, high=high, points=self.points)
        if not isinstance(question, OneOf):
            return Allowed(missing, self.only, self.listed, self.low, self.high, self.points)
        named = self._named(question)
        if answer:
            return Allowed(missing, only=True, listed=named)
        self.listed ^= named  # out of the allowed levels, or into the excluded ones
        return Allowed(missing, self.only, self.listed, moved=named)

    def undo(self) -> None:
        """Put back the levels that `narrowed` moved."""
        if self._moved:
            self.listed ^= self._moved

    def condition(self) -> Condition:
        """Return the same cells as a value that will not change."""
        if self._condition is None:
            listed = frozenset(self.listed)
            self._condition = (
                Condition(levels=listed, missing=self.missing)
                if self.only
                else Condition(self.low, self.high, None, listed, self.missing)
            )
        return self._condition

    def _value_says(self, question: Question, answer: bool) -> bool:
        """Return whether some allowed cell that is not missing gives this answer."""
        if self.only and not self.listed:
            return False
        if isinstance(question, AtMost):
            return self._has_value(*self._span(question, answer))
        if isinstance(question, OneOf):
            named = len(self._named(question))
            return named > 0 if answer else not self.only or named < len(self.listed)
        return not answer

    def _named(self, question: OneOf) -> set[Value]:
        """Return the question's levels that are still allowed."""
        return self.listed & question.values if self.only else set(question.values - self.listed)

    def _span(self, question: AtMost, answer: bool) -> tuple[Threshold, Threshold]:
        low, high, limit = self.low, self.high, question.threshold
        if answer:
            return low, limit if high == inf else min(high, limit)
        return limit if low == -inf else max(low, limit), high

    def _has_value(self, low: Threshold, high: Threshold) -> bool:
        if self.points is not None:
            first = 0 if low == -inf else bisect_right(self.points, low)
            return first < len(self.points) and (high == inf or self.points[first] <= high)
        return low == -inf or (after(low) is not None if high == inf else low < high)
