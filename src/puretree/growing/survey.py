"""A first look at a table: its labels, and what each column says about them."""

from attrs import evolve

from puretree.core.counts import NO_COUNTS
from puretree.core.criteria import criterion_for, gain
from puretree.core.limits import FEW_VALUES
from puretree.core.summary import Moments
from puretree.core.tree import Split
from puretree.data.cells import count_distinct, gaps
from puretree.data.dataset import Dataset, Examples, as_dataset, columns_of, with_weight
from puretree.data.schema import Column
from puretree.data.table import Table
from puretree.engine.compiling import expect
from puretree.growing.grow import grow
from puretree.growing.mutual_information import mutual_information
from puretree.growing.survey_facts import ColumnFacts, Survey

_STEPS = 20  # of plain Python, for each cell


def survey(examples: Examples) -> Survey:
    """Return the label's counts or its mean and spread, and each column's best question.

    Law: the first column of highest gain holds the question that `grow` asks first.
    Cost: O(columns * rows log rows).

    >>> from puretree import dataset
    >>> facts = survey(dataset({"age": [4, 9, 40, 60]}, ["child", "child", "adult", "adult"]))
    >>> facts.entropy, facts.majority_error, facts.columns[0].question
    (1.0, 0.5, AtMost(feature='age', threshold=24.5, missing=False))
    """
    rows = with_weight(as_dataset(examples))
    expect(_STEPS * len(rows) * len(rows.schema.columns))  # no one column shows that compiling pays
    columns = tuple(_facts(rows, column) for column in rows.schema.columns)
    if isinstance(labels := rows.summary, Moments):
        return Survey(rows.schema.label, NO_COUNTS, columns, labels, rows.schema.unit)
    return Survey(rows.schema.label, labels.counts, columns)


def _facts(rows: Dataset, column: Column) -> ColumnFacts:
    cells = columns_of(rows)[column.name]
    schema, task = evolve(rows.schema, columns=[column]), rows.schema.task
    alone = evolve(rows, schema=schema, table=Table({column.name: cells}, len(rows)))
    question, gained = None, 0.0
    if isinstance(stump := grow(alone, max_depth=1), Split):
        sides = stump.yes.summary, stump.no.summary
        question, gained = stump.question, float(gain(criterion_for(task, "entropy"), sides))
    absent = gaps(cells)
    values = count_distinct(cells.data[~absent])
    informs = values <= FEW_VALUES and task == "classification"
    information = mutual_information(alone, column.name) if informs else None
    missing = rows[absent].summary.rows if absent.any() else 0
    facts = column.name, column.kind, missing, values, question, gained, information
    return ColumnFacts(*facts, column.scale, column.spelling.unit)
