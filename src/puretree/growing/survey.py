"""A first look at a table: its labels, and what each column says about them."""

from itertools import accumulate
from typing import final

import numpy as np
from attrs import frozen

from puretree.core.counts import Counts
from puretree.core.grid import grid
from puretree.core.information import entropy, information_gain
from puretree.core.questions import IsMissing, OneOf, Question
from puretree.core.tree import Split
from puretree.core.values import Feature, Kind, in_order
from puretree.core.words import answers, spell, spell_name
from puretree.data.cells import gaps
from puretree.data.dataset import Dataset, Examples, as_dataset, columns_of, labels_of
from puretree.data.schema import Column, Schema
from puretree.data.table import Table
from puretree.engine.compiling import expect
from puretree.growing.grow import grow
from puretree.growing.mutual_information import mutual_information

_FEW_VALUES = 20
_STEPS = 20  # of plain Python, for each cell
_MOST_LABELS = 30  # listed one a line
_LEVELS_WIDTH = 44  # characters of a question's levels, past which the rest are only counted


@final
@frozen
class ColumnFacts:
    """One column: its missing cells, its number of different values, and what it tells.

    `question` is the best one about it, with its `gain`; None if no question separates the rows or
    they have one label. `mutual_information` is None for a column of more than 20 values.
    """

    name: Feature
    kind: Kind
    missing: int
    values: int
    question: Question | None
    gain: float
    mutual_information: float | None


@final
@frozen
class Survey:
    """What `survey` returns: the label's name and counts, and the columns. It prints as a table."""

    label: Feature | None
    counts: Counts
    columns: tuple[ColumnFacts, ...]

    @property
    def rows(self) -> int:
        """The number of rows."""
        return int(self.counts.total)

    @property
    def entropy(self) -> float:
        """The label's entropy, in bits."""
        return entropy(self.counts)

    @property
    def majority_error(self) -> float:
        """The share of the rows that a majority vote gets wrong."""
        return (self.rows - max(self.counts.values())) / self.rows

    def __str__(self) -> str:
        overview = (
            f"rows: {self.rows}\nentropy: {self.entropy:.4f} bits\n"
            f"majority error: {self.majority_error:.4f}"
        )
        return "\n\n".join(filter(None, (overview, _label_table(self), _column_table(self))))


def survey(examples: Examples) -> Survey:
    """Return the label counts, entropy and majority error, and each column's best question.

    Law: the first column of highest gain holds the question that `grow` asks first.
    Cost: O(columns * rows log rows).

    >>> from puretree import dataset
    >>> facts = survey(dataset({"age": [4, 9, 40, 60]}, ["child", "child", "adult", "adult"]))
    >>> facts.entropy, facts.majority_error, facts.columns[0].question
    (1.0, 0.5, AtMost(feature='age', threshold=24.5, missing=False))
    """
    rows = as_dataset(examples, "classification")
    expect(_STEPS * len(rows) * len(rows.schema.columns))  # no one column shows that compiling pays
    columns = tuple(_facts(rows, column) for column in rows.schema.columns)
    return Survey(rows.schema.label, rows.counts, columns)


def fits_by_chance(levels: int, rows: int) -> bool:
    """Return whether a text column has so many levels that some set of them fits any labels."""
    return levels > max(_FEW_VALUES, rows / 10)


def _facts(rows: Dataset, column: Column) -> ColumnFacts:
    cells = columns_of(rows)[column.name]
    alone = Dataset(Schema(None, [column]), Table({column.name: cells}, len(rows)), labels_of(rows))
    question, gain = None, 0.0
    if isinstance(stump := grow(alone, max_depth=1), Split):
        question, gain = stump.question, information_gain((stump.yes.counts, stump.no.counts))
    present = cells.data[~gaps(cells)]
    values = len(np.unique(present))
    information = mutual_information(alone, column.name) if values <= _FEW_VALUES else None
    missing = len(rows) - len(present)
    return ColumnFacts(column.name, column.kind, missing, values, question, gain, information)


def _label_table(facts: Survey) -> str:
    ranked = sorted(facts.counts.items(), key=lambda item: -item[1])
    counts = [(spell(label), count) for label, count in ranked]
    if len(counts) > _MOST_LABELS:
        rest = counts[_MOST_LABELS - 1 :]
        counts[_MOST_LABELS - 1 :] = [(f"({len(rest)} more)", sum(count for _, count in rest))]
    heading = "label" if facts.label is None else f"label: {spell_name(facts.label)}"
    table = {
        heading: [label for label, _ in counts],
        "rows": [str(count) for _, count in counts],
        "share": [f"{count / facts.rows:.1%}" for _, count in counts],
    }
    return grid(table, left=[heading])


def _column_table(facts: Survey) -> str:
    if not (columns := facts.columns):
        return ""
    flattered = [c.kind == "text" and fits_by_chance(c.values, facts.rows) for c in columns]
    informations = (column.mutual_information for column in columns)
    table: dict[str, list[str]] = {
        "column": [spell(column.name) for column in columns],
        "kind": [column.kind for column in columns],
        "values": [str(column.values) for column in columns],
        "missing": [str(column.missing) for column in columns],
        "mutual info": ["-" if bits is None else f"{bits:.4f}" for bits in informations],
        "gain": [f"{column.gain:.4f}" for column in columns],
        "best question": [
            _best_question(column) + " *" * mark
            for column, mark in zip(columns, flattered, strict=True)
        ],
    }
    footnote = "\n* So many values fit these rows by chance, as names do: the gain flatters them."
    return grid(table, left=["column", "kind", "best question"]) + footnote * any(flattered)


def _best_question(column: ColumnFacts) -> str:
    """Return the yes side of a column's question, without the column's name."""
    if (question := column.question) is None:
        return "-"
    text = answers(question)[0]
    if isinstance(question, OneOf) and len(question.values) > 1 and len(text) > _LEVELS_WIDTH:
        levels = list(map(spell, in_order(question.values)))
        ends = accumulate(len(f"{level}, ") for level in levels)
        shown = levels[: sum(end <= _LEVELS_WIDTH - len("in {9 more}") for end in ends)]
        rest = f"{len(levels) - len(shown)} {'more' if shown else 'levels'}"
        text = "in {" + ", ".join([*shown, rest]) + "}"
    if column.missing and question.missing and not isinstance(question, IsMissing):
        text += " or missing"
    return text
