"""The region that a walk down a tree has reached, narrowed and widened in place.

A step costs the size of its question, however much the path above it has settled. A cursor is
scratch space inside one call: only the immutable regions that it hands out are ever seen.
"""

from collections.abc import Iterator, Mapping
from functools import partial

from attrs import define

from puretree.core.questions import OneOf, Question
from puretree.core.tree import Split, Tree
from puretree.core.values import Feature
from puretree.reason.allowed import Allowed
from puretree.reason.condition import ANY, Condition
from puretree.reason.region import Conditions, Region

_SMALL = 256  # features and levels in a region that is cheap to copy


@define
class _Step:
    """One answer on the path, and the `size` of the region after it, in features and levels."""

    question: Question
    answer: bool
    size: int
    above: "_Step | None"


class RegionCursor:
    """The answers given so far, merged by feature. It starts with every row, or with `start`."""

    def __init__(self, start: Mapping[Feature, Allowed] | None = None) -> None:
        self._allowed = dict(start or {})
        self._step: _Step | None = None

    def settled(self, question: Question) -> bool | None:
        """Return the answer that every row here gives, or None if they differ."""
        allowed = _asked(self._allowed.get(question.feature), question)
        return allowed.settled(question, allowed.answers(question))

    def enter(self, question: Question, answer: bool) -> None:
        """Keep, for good, only the rows that give this answer. There must be some."""
        allowed = _asked(self._allowed.get(question.feature), question)
        self._allowed[question.feature] = allowed.narrowed(
            question, answer, allowed.answers(question)
        )
        self._step = _Step(question, answer, self._size + 1, self._step)

    @property
    def _size(self) -> int:
        return self._step.size if self._step else 0

    def ways(self, split: Split) -> Iterator[tuple[bool, Tree]]:
        """Yield each answer that some row here gives, and its subtree; the cursor moves along."""
        question, above = split.question, self._step
        feature = question.feature
        earlier = self._allowed.get(feature)
        allowed = _asked(earlier, question)
        answers = allowed.answers(question)
        if (settled := allowed.settled(question, answers)) is not None:
            yield settled, split.yes if settled else split.no
            return
        others = self._size - (len(earlier.listed) if earlier else -1)
        for answer, subtree in (True, split.yes), (False, split.no):
            self._allowed[feature] = now = allowed.narrowed(question, answer, answers)
            self._step = _Step(question, answer, others + len(now.listed), above)
            yield answer, subtree
            now.undo()
        self._step = above
        if earlier:
            self._allowed[feature] = earlier
        else:
            del self._allowed[feature]

    def reached(self, tree: Tree) -> Iterator[Tree]:
        """Yield, in preorder, each node that some row here reaches; the cursor moves along."""
        pending = [iter([(True, tree)])]
        while pending:
            if (way := next(pending[-1], None)) is None:
                pending.pop()
                continue
            yield (node := way[1])
            if isinstance(node, Split):
                pending.append(self.ways(node))

    def condition(self, feature: Feature) -> Condition:
        """Return what one feature may be here."""
        return self._allowed[feature].condition() if feature in self._allowed else ANY

    def conditions(self) -> Conditions:
        return {feature: allowed.condition() for feature, allowed in self._allowed.items()}

    def region(self) -> Region:
        """Return the rows here, in O(1): a large region is worked out from its path when read."""
        if self._size > _SMALL:
            return Region(partial(_replay, self._step))
        return Region(self.conditions())


def _asked(allowed: Allowed | None, question: Question) -> Allowed:
    """Return what a feature may be, given that this question can be asked of it."""
    allowed = allowed or Allowed()
    if (
        type(question) is OneOf
        and not allowed.only
        and isinstance(next(iter(question.values)), bool)
    ):
        return Allowed(allowed.missing, only=True, listed={False, True})  # no level is unseen
    return allowed


def _replay(step: _Step | None) -> Conditions:
    path = []
    while step:
        path.append(step)
        step = step.above
    cursor = RegionCursor()
    for step in reversed(path):
        cursor.enter(step.question, step.answer)
    return cursor.conditions()
