"""The label and weight columns, and the rows that have no label."""

from collections.abc import Collection, Mapping
from typing import Any

import numpy as np
from attrs import evolve, frozen

from puretree.core.errors import DataError, Option, note
from puretree.core.frozen_map import FrozenMap
from puretree.core.hints import brief
from puretree.core.limits import MAX_CLASSES
from puretree.core.summary import Task
from puretree.core.values import Feature, Label
from puretree.core.words import plural
from puretree.data.cells import Array, Cells, Coded, gaps, select, to_floats
from puretree.data.dataset import Dataset, assemble
from puretree.data.labels import as_numbers, distinct, task_of_labels
from puretree.data.schema import Spelling
from puretree.data.table import Table, blaming
from puretree.data.weights import RowWeights, row_weights, unfit
from puretree.reading.cells.conventions import Conventions
from puretree.reading.notes import UnlabelledRows
from puretree.reading.numbers import is_gap
from puretree.reading.sources.raw_rows import Block

_IS_IT_RIGHT = ("Is ", Option("label"), " right?")


@frozen
class Columns:
    """All that was read of a file: the cells by name, each row's line, and the rows left out."""

    table: Table
    spellings: Mapping[Feature, Spelling]
    lines: Array
    unlabelled: int


def labelled_rows(block: Block, label: int, conventions: Conventions) -> Block:
    """Return the rows whose label is not plainly missing, so that a footer's cells are not read."""
    if not (blank := block.strips[label].among(conventions.gaps)).any():
        return block
    kept = np.flatnonzero(~blank)
    return Block(block.lines[kept], {at: strip.take(kept) for at, strip in block.strips.items()})


def task_of(labels: Cells) -> Task:
    """Return the task that a label column calls for. It may have gaps."""
    return task_of_labels(select(labels, ~gaps(labels)))


def note_gap_words(labels: Cells, name: Feature) -> None:
    """Point out a class such as NA, which may be Namibia but is more often no label at all."""
    if isinstance(labels, Coded) and labels.kind == "text" and len(labels.values) <= MAX_CLASSES:
        for word in map(str, labels.values):
            if is_gap(word) and word.lower() not in ("none", "nil"):  # which are common answers
                note(
                    f"{brief(word)} in column {brief(name)} is learned as a class.",
                    ("If it means unknown, pass ", Option("missing", word), "."),
                )


def as_labelled(
    found: Columns,
    label: Feature,
    weight: Feature | None,
    task: Task,
    like: Collection[Label] = (),
    **schema: Any,
) -> Dataset:
    """Return the dataset of the rows that have a label. Classes are of the type of those `like`."""
    table, lines = _with_labels(found, label)
    cells = table.columns[label]
    labels = (
        _measures(cells, label, lines) if task == "regression" else _classes(cells, label, like)
    )
    weights = None if weight is None else _weights(table.columns[weight], weight, lines)
    features = {name: c for name, c in table.columns.items() if name not in (label, weight)}
    table = Table(FrozenMap(features), table.size)
    rows = assemble(table, labels, weights, label=label, weight=weight, **schema)
    columns = [evolve(c, spelling=found.spellings[c.name]) for c in rows.schema.columns]
    return evolve(rows, schema=evolve(rows.schema, columns=columns))


def _with_labels(found: Columns, label: Feature) -> tuple[Table, Array]:
    known = ~gaps(found.table.columns[label])
    left_out = found.unlabelled + len(known) - int(known.sum())
    if not known.any():
        if not left_out:
            raise DataError("there are no rows below the header.")
        raise DataError(f"no row has a label in column {brief(label)}.", _IS_IT_RIGHT)
    if left_out:
        rows = plural(left_out, "row")
        note(f"left out {rows} with no label in column {brief(label)}.", kind=UnlabelledRows)
    if known.all():
        return found.table, found.lines
    return found.table.select(known), found.lines[known]


def _classes(cells: Cells, name: Feature, like: Collection[Label]) -> Coded:
    """Return cells as classes. Whole numbers are ints, unless the labels `like` are floats."""
    labels = distinct(cells)
    if len(labels.values) > MAX_CLASSES:
        raise DataError(
            f"the label column {brief(name)} has {len(labels.values):,} different labels, "
            f"and the limit is {MAX_CLASSES:,}.",
            _IS_IT_RIGHT,
        )
    if labels.kind != "number":
        return labels
    values: Any = labels.values
    whole = all(value % 1 == 0 for value in values) and float not in map(type, like)
    return Coded(labels.data, tuple(map(int if whole else float, values)), "number")


def _measures(cells: Cells, name: Feature, lines: Array) -> Cells:
    if (infinite := np.isinf(numbers := to_floats(cells))).any():
        cell = str(numbers[infinite][0])
        raise DataError(
            f"the label in column {brief(name)} is infinite, and so has no mean with any other.",
            ("Correct it, or pass ", Option("missing", cell), " to leave such rows out."),
        ).at(line=int(lines[infinite.argmax()]))
    return as_numbers(cells)


def _weights(cells: Cells, name: Feature, lines: Array) -> RowWeights:
    numbers = to_floats(cells)
    if (bad := unfit(numbers)).any():
        found = "missing" if np.isnan(weight := numbers[bad.argmax()]) else f"{weight:g}"
        raise DataError(
            f"the weight in column {brief(name)} is {found}.",
            "A weight is a finite number, 0 or more.",
        ).at(line=int(lines[bad.argmax()]))
    with blaming("the weights"):
        return row_weights(cells)
