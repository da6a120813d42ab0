"""The working at each node of a tree, as a student would write it down."""

from collections.abc import Iterator, Sequence
from typing import final

from attrs import field, frozen

from puretree.core.grid import grid
from puretree.core.outcome import spell_answer, support
from puretree.core.summary import Moments, Summary
from puretree.core.tree import Tree, leaf_of
from puretree.core.values import Feature
from puretree.core.words import plural, spell, spell_count
from puretree.textbook.forks import Fork

_MOST_LISTED = 12  # candidates at a node, beyond which each column shows only its best


@final
@frozen
class Score:
    """One candidate: its `questions`, the same in `words`, its `gain`, and its gain `ratio`."""

    questions: Fork = field(repr=False)
    words: str
    gain: float
    ratio: float | None = None

    @property
    def feature(self) -> Feature:
        """The column that it asks about."""
        return self.questions[0].feature


@final
@frozen
class Step:
    """One node: the `path` to it in words, the `summary` of its rows, and their `impurity`.

    `scores` has every candidate that was tried. The node asks the `chosen` one, or else `stop`
    says why it is a leaf.
    """

    path: tuple[str, ...]
    summary: Summary
    impurity: float
    scores: tuple[Score, ...]
    chosen: Score | None
    stop: str | None


@final
@frozen
class Working(Sequence[Step]):
    """What `steps` returns: a `Step` for each node in preorder, and the `tree`. It prints them."""

    tree: Tree
    measure: str
    _steps: tuple[Step, ...] = field(repr=False)
    _unit: str = field(default="", repr=False)

    def __len__(self) -> int:
        return len(self._steps)

    def __getitem__(self, index: int) -> Step:  # type: ignore[override]
        return self._steps[index]

    def outline(self) -> str:
        """Return just the tree, with a line for each branch."""
        lines = []
        for step in self:
            branch = "|  " * (len(step.path) - 1) + "".join(step.path[-1:])
            if step.stop:
                leaf = leaf_of(step.summary)
                branch += " ->" if step.path else "always"
                branch += f" {spell_answer(leaf, self._unit)} ({support(leaf)})"
            lines.append(branch)
        return "\n".join(filter(None, lines))

    def __str__(self) -> str:
        return "\n\n".join("\n  ".join(_lines(step, self.measure, self._unit)) for step in self)


def _lines(step: Step, measure: str, unit: str) -> Iterator[str]:
    yield " and ".join(step.path) or "At the root"
    rows = step.summary
    answer = spell_answer(leaf_of(rows), unit)
    if isinstance(rows, Moments):
        labels = f"mean {answer}"
    else:
        labels = ", ".join(f"{spell(label)}: {spell_count(n)}" for label, n in rows.counts.items())
    yield f"{plural(rows.rows, 'row')} ({labels}), {measure} {step.impurity:.4f}"
    if scores := _listed(step):
        table = {"candidate": [s.words for s in scores], "gain": [f"{s.gain:.4f}" for s in scores]}
        if scores[0].ratio is not None:
            table["gain ratio"] = [f"{score.ratio:.4f}" for score in scores]
        yield from grid(table, left=["candidate"]).splitlines()
    if len(scores) < len(step.scores):
        yield f"These are each column's best, of {plural(len(step.scores), 'candidate')}."
    yield f"Ask {step.chosen.words}." if step.chosen else f"Answer {answer}: {step.stop}."


def _listed(step: Step) -> Sequence[Score]:
    if len(step.scores) <= _MOST_LISTED:
        return step.scores
    by_column: dict[Feature, list[Score]] = {}
    for score in step.scores:
        by_column.setdefault(score.feature, []).append(score)
    return [
        max(scores, key=lambda score: (score is step.chosen, score.ratio or 0, score.gain))
        for scores in by_column.values()
    ]
