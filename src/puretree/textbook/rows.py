"""Tuples of examples: weighing them, summing them up and parting them."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple, TypeAlias

from puretree.core.counts import Weights, as_counts
from puretree.core.criteria import Criterion
from puretree.core.questions import Question, answer
from puretree.core.summary import Moments, Summary, Votes
from puretree.core.values import Feature, Value
from puretree.data.example import Example

Rows: TypeAlias = tuple[Example, ...]
Order: TypeAlias = Mapping[Feature, Sequence[Value]]


class Problem(NamedTuple):
    """What is the same at every node: the criterion, the class weights and the ordered columns."""

    criterion: Criterion
    class_weights: Weights | None
    order: Order

    def summary(self, rows: Rows) -> Summary:
        """Return the rows' votes for each class, or the moments of their numeric labels."""
        if self.criterion == "variance":
            return Moments.of((row.label, row.weight) for row in rows)
        counts: Counter[Any] = Counter()
        for row in rows:
            counts[row.label] += row.weight  # type: ignore[assignment]
        return Votes(as_counts(counts), self.class_weights)


def weight(rows: Rows) -> Any:
    """Return the number of rows, each counted at its weight."""
    return sum(row.weight for row in rows)


def features(rows: Rows) -> Iterable[Feature]:
    """Return the names of the columns, or their positions."""
    cells = rows[0].features
    return range(len(cells)) if isinstance(cells, tuple) else cells


def part(rows: Rows, question: Question) -> tuple[Rows, Rows]:
    """Return the rows that answer yes, and those that answer no."""
    yes = tuple(row for row in rows if answer(question, row.features[question.feature]))
    no = tuple(row for row in rows if not answer(question, row.features[question.feature]))
    return yes, no
