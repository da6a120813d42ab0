"""What one feature may still be, part of the way down a tree."""

from bisect import bisect_right
from collections.abc import Sequence
from math import inf
from typing import Any, TypeAlias

from attrs import Factory, define

from puretree.core.instants import Instant
from puretree.core.questions import AtMost, IsMissing, OneOf, Question, Threshold
from puretree.core.values import Value
from puretree.reason.condition import Condition
from puretree.reason.neighbours import after

Answers: TypeAlias = tuple[bool, bool]
"""Whether some allowed value says no to a question, and whether some says yes."""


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

    def settled(self, question: Question, answers: Answers) -> bool | None:
        """Return the answer that every allowed cell gives, or None if they differ."""
        no, yes = answers
        if self.missing:
            no, yes = no or not question.missing, yes or question.missing
        return None if yes and no else yes

    def narrowed(self, question: Question, answer: bool, answers: Answers) -> "Allowed":
        """Return the cells that give this answer. Until its `undo`, this one must not be read."""
        missing = self.missing and question.missing == answer
        if not answers[answer]:  # only a missing cell does
            return Allowed(missing, only=True)
        if not answers[not answer] or isinstance(question, IsMissing):  # every value does
            return Allowed(missing, self.only, self.listed, self.low, self.high, self.points)
        if isinstance(question, AtMost):
            limit = question.threshold
            low, high = (self.low, limit) if answer else (limit, self.high)
            return Allowed(missing, low=low, high=high, points=self.points)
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

    def answers(self, question: Question) -> Answers:
        """Return what the allowed values say. A missing cell is no value."""
        if self.only and not self.listed:
            return False, False
        if isinstance(question, AtMost):
            limit, low, high = question.threshold, self.low, self.high
            if low != -inf and limit <= low:
                return True, False
            if high != inf and high <= limit:
                return False, True
            if self.points is not None:
                return _any_between(self.points, limit, high), _any_between(self.points, low, limit)
            # Nothing lies above the very last date or time.
            return not isinstance(limit, Instant) or after(limit) is not None, True
        if isinstance(question, OneOf):
            named = len(self._named(question))
            return not self.only or named < len(self.listed), named > 0
        return True, False

    def _named(self, question: OneOf) -> set[Value]:
        """Return the question's levels that are still allowed."""
        return self.listed & question.values if self.only else set(question.values - self.listed)


def _any_between(points: Sequence[Any], low: Threshold, high: Threshold) -> bool:
    """Return whether one of some sorted points lies above `low` and at most at `high`."""
    first = 0 if low == -inf else bisect_right(points, low)
    return first < len(points) and (high == inf or points[first] <= high)
