"""The region that a walk down a tree has reached, narrowed and widened in place.

A step costs the size of its question, however much the path above it has settled. A cursor is
scratch space inside one call: only the immutable regions that it hands out are ever seen.
"""

from collections.abc import Iterator
from functools import partial
from math import inf
from typing import Any, TypeAlias

from attrs import define, field

from puretree.core.questions import AtMost, OneOf, Question
from puretree.core.tree import Split, Tree
from puretree.core.values import Feature, Value
from puretree.reason.condition import Condition
from puretree.reason.region import Conditions, Region

_SMALL = 256  # features and levels in a region that is cheap to copy

_Path: TypeAlias = "tuple[Question, bool, _Path] | None"


@define
class _Open:
    """What one feature may still be: a `Condition`, but with a set that can change."""

    low: float = -inf
    high: float = inf
    only: bool = False  # whether `listed` is what is allowed, or what is excluded
    listed: set[Value] = field(factory=set)
    missing: bool = True
    _condition: Condition | None = None

    def among(self, question: OneOf) -> set[Value]:
        """Return the question's levels that are still allowed."""
        return self.listed & question.values if self.only else set(question.values - self.listed)

    def sides(self, question: Question) -> tuple[bool, bool]:
        """Return whether some allowed value says yes, and whether some says no."""
        if self.only and not self.listed:
            return False, False
        if isinstance(question, AtMost):
            return self.low < question.threshold, question.threshold < self.high
        if isinstance(question, OneOf):
            count = len(self.among(question))
            return count > 0, not self.only or count < len(self.listed)
        return False, True

    def condition(self) -> Condition:
        if self._condition is None:
            listed = frozenset(self.listed)
            self._condition = (
                Condition(levels=listed, missing=self.missing)
                if self.only
                else Condition(self.low, self.high, None, listed, self.missing)
            )
        return self._condition


_FREE = _Open()


class RegionCursor:
    """The answers given so far, merged by feature. It starts with every row."""

    def __init__(self) -> None:
        self._open: dict[Feature, _Open] = {}
        self._undo: list[tuple[Any, ...]] = []
        self._path: _Path = None
        self._size = 0

    def _before(self, question: Question) -> _Open:
        state = self._open.get(question.feature, _FREE)
        if isinstance(question, OneOf) and not state.only and not state.listed:
            # Booleans are the one kind with no unseen level.
            if isinstance(next(iter(question.values)), bool):
                return _Open(only=True, listed={False, True}, missing=state.missing)
            return _Open(missing=state.missing)
        return state

    def settled(self, question: Question) -> bool | None:
        """Return the answer that every row here gives, or None if they differ."""
        state = self._before(question)
        yes, no = state.sides(question)
        if state.missing:
            yes, no = yes or question.missing, no or not question.missing
        return None if yes and no else yes

    def enter(self, question: Question, answer: bool) -> None:
        """Keep only the rows that give this answer. There must be some."""
        state = self._before(question)
        low, high, only, listed = state.low, state.high, state.only, state.listed
        toggled: set[Value] = set()
        if not state.sides(question)[not answer]:
            only, listed = True, set()
        elif isinstance(question, AtMost):
            limit = question.threshold
            low, high = (low, min(high, limit)) if answer else (max(low, limit), high)
        elif isinstance(question, OneOf) and answer:
            only, listed = True, state.among(question)
        elif isinstance(question, OneOf):
            toggled = state.among(question)
        earlier = self._open.get(question.feature)
        self._undo.append((earlier, toggled, self._path, self._size))
        self._size -= len(earlier.listed) if earlier else -1
        listed ^= toggled  # out of the allowed levels, or into the excluded ones
        self._size += len(listed)
        missing = state.missing and question.missing == answer
        self._open[question.feature] = _Open(low, high, only, listed, missing)
        self._path = question, answer, self._path

    def _leave(self, feature: Feature) -> None:
        earlier, toggled, self._path, self._size = self._undo.pop()
        self._open[feature].listed ^= toggled
        if earlier:
            self._open[feature] = earlier
        else:
            del self._open[feature]

    def ways(self, split: Split) -> Iterator[tuple[bool, Tree]]:
        """Yield each answer that some row here gives, and its subtree; meanwhile, be there."""
        settled = self.settled(split.question)
        if settled is not None:
            yield settled, split.yes if settled else split.no
            return
        for answer, subtree in (True, split.yes), (False, split.no):
            self.enter(split.question, answer)
            yield answer, subtree
            self._leave(split.question.feature)

    def conditions(self) -> Conditions:
        return {feature: state.condition() for feature, state in self._open.items()}

    def region(self) -> Region:
        """Return the rows here, in O(1): a large region is worked out from its path when read."""
        return Region(self.conditions() if self._size <= _SMALL else partial(_replay, self._path))


def _replay(path: _Path) -> Conditions:
    steps = []
    while path:
        question, answer, path = path
        steps.append((question, answer))
    cursor = RegionCursor()
    for step in reversed(steps):
        cursor.enter(*step)
    return cursor.conditions()
