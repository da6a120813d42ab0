"""A sample of rows, and the two steps of growing: finding its `best` question, and `part`.

A sample stands for a tuple of examples. Its rows lie in a stretch of its tree's workspace, and
`part` is the one step that moves them.
"""

from typing import Any, TypeAlias

from puretree.core.questions import Question
from puretree.core.summary import Summary
from puretree.core.tree import Leaf
from puretree.engine.kernels.best import NO_COLUMN
from puretree.engine.kernels.part import is_pure
from puretree.engine.workspace import Workspace


class Sample:
    """Some rows, their `weight` in the workspace's units, and whether they are `pure`."""

    __slots__ = ("_open", "_space", "_start", "_stop", "pure", "weight")

    def __init__(
        self, space: Workspace, start: int, stop: int, weight: int, pure: bool, last: bool
    ) -> None:
        self._space = space
        self._start = start
        self._stop = stop
        self._open = not last  # whether its stretch of every line is still its own
        self.weight = weight
        self.pure = pure

    @property
    def summary(self) -> Summary:
        """The votes or the moments of the rows, before they are parted and after."""
        return leaf(self).summary


Cut: TypeAlias = tuple[int, int, int, int, int]
"""A split as the kernels know it:

column    its position
low       the entry just below the threshold; for text, how many levels go first
high      the entry just above it; for text, how many levels there are
missing   where missing cells go
weight    of the first side
"""

Choice: TypeAlias = tuple[Question, bool, Cut, Any, Sample]
"""A question; whether the first side answers yes; its cut; its ranks, if text; and its sample."""


def whole(space: Workspace) -> Sample:
    """Return the sample of all of a workspace's rows."""
    return Sample(space, 0, space.size, space.weight, is_pure(space.rows, space.numbers), False)


def best(sample: Sample) -> Choice | None:
    """Return the first question of the highest gain, or None if no question parts the rows."""
    if sample.pure or not sample._open:
        raise RuntimeError("this sample is pure, or was parted, or came of a last split.")
    space = sample._space
    column, low, high, missing, weight = cut = space.best(sample._start, sample._stop)
    if column == NO_COLUMN:
        return None
    lead, ranks = 2 * weight - sample.weight, None
    if space.is_text[column]:
        ranks = space.parted[:high].tobytes()
        question, first_says_yes = space.asker.levels(column, ranks, low, lead)
    else:
        question, first_says_yes = space.asker.threshold(column, low, high, missing, lead)
    return question, first_says_yes, cut, ranks, sample


def part(sample: Sample, choice: Choice, last: bool = False) -> tuple[Sample, Sample]:
    """Return the rows that answer yes, and those that answer no.

    A sample is parted once. `last` promises that neither part will be, which spares most work.
    """
    _, first_says_yes, (column, low, high, missing, weight), ranks, chosen_for = choice
    if not sample._open or chosen_for is not sample:
        raise RuntimeError("a sample is parted once, by the choice that was made for it.")
    sample._open = False
    space, start, stop = sample._space, sample._start, sample._stop
    if space.progress:
        space.progress(start / space.size)
    if ranks:
        space.parted_bytes[: len(ranks)] = ranks
    middle, first_pure, second_pure = space.part(start, stop, column, low, high, missing, last)
    first = Sample(space, start, middle, weight, first_pure, last)
    second = Sample(space, middle, stop, sample.weight - weight, second_pure, last)
    return (first, second) if first_says_yes else (second, first)


def leaf(sample: Sample) -> Leaf:
    """Return the leaf for a sample's rows, before they are parted or after."""
    if sample.pure:
        return sample._space.pure_leaf(sample._start, sample.weight)
    return sample._space.mixed_leaf(sample._start, sample._stop)
