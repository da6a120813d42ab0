"""The region that a walk down a tree has reached, narrowed and widened in place.

A step costs the size of its question, however much the path above it has settled. A cursor is
scratch space inside one call: only the immutable regions that it hands out are ever seen.
"""

from collections.abc import Iterator, Mapping
from functools import partial
from typing import NamedTuple

from puretree.core.questions import OneOf, Question
from puretree.core.tree import Split, Tree
from puretree.core.values import Feature
from puretree.reason.allowed import Allowed
from puretree.reason.condition import ANY, Condition
from puretree.reason.region import Conditions, Region

_SMALL = 256  # features and levels in a region that is cheap to copy


class _Step(NamedTuple):
    """One answer on the path, and the `size` of the region after it, in features and levels."""

    question: Question
    answer: bool
    size: int
    above: "_Step | None"


class RegionCursor:
    """The answers given so far, merged by feature. It starts with every row, or with `start`."""

    def __init__(self, start: Mapping[Feature, Allowed] | None = None) -> None:
        self._allowed = dict(start or {})
        self._replaced: list[Allowed | None] = []
        self._step: _Step | None = None

    def _before(self, question: Question) -> Allowed:
        allowed = self._allowed.get(question.feature) or Allowed()
        if isinstance(question, OneOf) and not allowed.only and _is_boolean(question):
            return Allowed(allowed.missing, only=True, listed={False, True})  # no level is unseen
        return allowed

    def settled(self, question: Question) -> bool | None:
        """Return the answer that every row here gives, or None if they differ."""
        return self._before(question).settled(question)

    def enter(self, question: Question, answer: bool) -> None:
        """Keep only the rows that give this answer. There must be some."""
        feature = question.feature
        others = (self._step.size if self._step else 0) - self._size_of(feature)
        self._replaced.append(self._allowed.get(feature))
        self._allowed[feature] = self._before(question).narrowed(question, answer)
        self._step = _Step(question, answer, others + self._size_of(feature), self._step)

    def _size_of(self, feature: Feature) -> int:
        return 1 + len(self._allowed[feature].listed) if feature in self._allowed else 0

    def _leave(self, feature: Feature, above: _Step | None) -> None:
        self._allowed[feature].undo()
        if earlier := self._replaced.pop():
            self._allowed[feature] = earlier
        else:
            del self._allowed[feature]
        self._step = above

    def ways(self, split: Split) -> Iterator[tuple[bool, Tree]]:
        """Yield each answer that some row here gives, and its subtree; meanwhile, be there."""
        settled = self.settled(split.question)
        if settled is not None:
            yield settled, split.yes if settled else split.no
            return
        above = self._step
        for answer, subtree in (True, split.yes), (False, split.no):
            self.enter(split.question, answer)
            yield answer, subtree
            self._leave(split.question.feature, above)

    def condition(self, feature: Feature) -> Condition:
        """Return what one feature may be here."""
        return self._allowed[feature].condition() if feature in self._allowed else ANY

    def conditions(self) -> Conditions:
        return {feature: allowed.condition() for feature, allowed in self._allowed.items()}

    def region(self) -> Region:
        """Return the rows here, in O(1): a large region is worked out from its path when read."""
        if self._step and self._step.size > _SMALL:
            return Region(partial(_replay, self._step))
        return Region(self.conditions())


def _is_boolean(question: OneOf) -> bool:
    return isinstance(next(iter(question.values)), bool)


def _replay(step: _Step | None) -> Conditions:
    path = []
    while step:
        path.append(step)
        step = step.above
    cursor = RegionCursor()
    for step in reversed(path):
        cursor.enter(step.question, step.answer)
    return cursor.conditions()
