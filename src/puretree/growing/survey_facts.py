"""What a survey finds, as values that print as a table."""

from itertools import accumulate
from typing import Any, final

from attrs import evolve, field, frozen

from puretree.core.counts import Counts
from puretree.core.errors import DataError
from puretree.core.grid import grid
from puretree.core.information import entropy
from puretree.core.limits import at_least, fits_by_chance
from puretree.core.questions import IsMissing, OneOf, Question
from puretree.core.summary import Moments, Votes, baseline_loss
from puretree.core.values import Feature, Kind, Value, in_order
from puretree.core.words import answers, spell, spell_count, spell_measure, spell_name

_MOST_LABELS = 30  # listed one a line
_LEVELS_WIDTH = 44  # characters of a question's levels, past which the rest are only counted


@final
@frozen
class ColumnFacts:
    """One column: its missing cells, its number of different values, and what it tells.

    `question` is the best one about it, with its `gain`; None if no question separates the rows or
    they have one label. The gain is in bits or, for a numeric label, in variance.
    `mutual_information` is None for such a label, and for a column of more than 20 values.
    """

    name: Feature
    kind: Kind
    missing: float
    values: int
    question: Question | None
    gain: float
    mutual_information: float | None
    _scale: tuple[Value, ...] = field(default=(), repr=False)
    _unit: str = field(default="", repr=False)


@final
@frozen
class Survey:
    """What `survey` returns: the label's name, its `counts` or its `moments`, and the columns.

    It prints as a table. Each row counts at its weight.
    """

    label: Feature | None
    counts: Counts
    columns: tuple[ColumnFacts, ...]
    moments: Moments | None = None
    _unit: str = field(default="", repr=False)

    @property
    def rows(self) -> Any:
        """The number of rows."""
        return (self.moments or Votes(self.counts)).rows

    @property
    def entropy(self) -> float:
        """The label's entropy, in bits."""
        return entropy(self._classes("entropy"))

    @property
    def majority_error(self) -> float:
        """The share of the rows that a majority vote gets wrong."""
        return float(baseline_loss(Votes(self._classes("a majority vote"))))

    def top(self, count: int) -> "Survey":
        """Return the survey of so many columns, highest gain first. Gains by chance come last."""
        ranked = sorted(self.columns, key=lambda column: (_by_chance(column, self), -column.gain))
        return evolve(self, columns=tuple(ranked[: at_least(0, "count", count)]))

    def _classes(self, purpose: str) -> Counts:
        if self.moments:
            raise DataError(f"{purpose} is for classes, and these labels are numbers.")
        return self.counts

    def __str__(self) -> str:
        rows = f"rows: {spell_count(self.rows)}"
        if moments := self.moments:
            mean, spread = spell_measure(moments.answer, moments.spread, self._unit), moments.spread
            about = (
                f"{rows}\n{_heading(self)}, a number\nmean: {mean}\n"
                f"standard deviation: {spell_measure(spread, unit=self._unit)}"
            )
        else:
            about = (
                f"{rows}\nentropy: {self.entropy:.4f} bits\n"
                f"majority error: {self.majority_error:.4f}\n\n{_label_table(self)}"
            )
        return "\n\n".join(filter(None, (about, _column_table(self))))


def _by_chance(column: ColumnFacts, facts: Survey) -> bool:
    return column.kind == "text" and fits_by_chance(column.values, facts.rows)


def _heading(facts: Survey) -> str:
    return "label" if facts.label is None else f"label: {spell_name(facts.label)}"


def _label_table(facts: Survey) -> str:
    ranked = sorted(facts.counts.items(), key=lambda item: -item[1])
    counts = [(spell(label), count) for label, count in ranked]
    if len(counts) > _MOST_LABELS:
        rest = counts[_MOST_LABELS - 1 :]
        counts[_MOST_LABELS - 1 :] = [(f"({len(rest)} more)", sum(count for _, count in rest))]
    heading = _heading(facts)
    table = {
        heading: [label for label, _ in counts],
        "rows": [spell_count(count) for _, count in counts],
        "share": [f"{float(count / facts.rows):.1%}" for _, count in counts],
    }
    return grid(table, left=[heading])


def _column_table(facts: Survey) -> str:
    if not (columns := facts.columns):
        return ""
    flattered = [_by_chance(column, facts) for column in columns]
    table: dict[str, list[str]] = {
        "column": [spell(column.name) for column in columns],
        "kind": [column.kind for column in columns],
        "values": [spell_count(column.values) for column in columns],
        "missing": [spell_count(column.missing) for column in columns],
        **_gains(facts),
        "best question": [
            _best_question(column) + " *" * mark
            for column, mark in zip(columns, flattered, strict=True)
        ],
    }
    footnote = "\n* This column has so many values that its gain is mostly chance."
    return grid(table, left=["column", "kind", "best question"]) + footnote * any(flattered)


def _gains(facts: Survey) -> dict[str, list[str]]:
    if facts.moments:
        variance = float(baseline_loss(facts.moments)) or 1
        return {"R2": [f"{column.gain / variance:.4f}" for column in facts.columns]}
    informations = (column.mutual_information for column in facts.columns)
    return {
        "mutual info": ["-" if bits is None else f"{bits:.4f}" for bits in informations],
        "gain": [f"{column.gain:.4f}" for column in facts.columns],
    }


def _best_question(column: ColumnFacts) -> str:
    """Return the yes side of a column's question, without the column's name."""
    if (question := column.question) is None:
        return "-"
    text = answers(question, scale=column._scale, unit=column._unit)[0]
    if (
        isinstance(question, OneOf)
        and len(question.values) > 1
        and not column._scale
        and len(text) > _LEVELS_WIDTH
    ):
        levels = list(map(spell, in_order(question.values)))
        ends = accumulate(len(f"{level}, ") for level in levels)
        shown = levels[: sum(end <= _LEVELS_WIDTH - len("in {9 more}") for end in ends)]
        rest = f"{len(levels) - len(shown)} {'more' if shown else 'levels'}"
        text = "in {" + ", ".join([*shown, rest]) + "}"
    if column.missing and question.missing and not isinstance(question, IsMissing):
        text += " or missing"
    return text
