"""The label column: coded classes, or floats for a regression."""

from sys import float_info
from typing import Any, get_args

import numpy as np

from puretree.core.errors import DataError, KindError, PureTreeError
from puretree.core.summary import FEW_LABELS, Task, task_for
from puretree.core.values import as_cell
from puretree.data.cells import Cells, Coded, Floats, gaps
from puretree.data.table import as_cells, unwrapped


def as_task(task: str | None) -> Task | None:
    """Check the `task` option."""
    if task is not None and task not in get_args(Task):
        raise PureTreeError(f"task must be 'classification' or 'regression', not {task!r}.")
    return task  # type: ignore[return-value]


def as_labels(y: Any, task: Task | None) -> Cells:
    """Return the labels that a caller holds. With no `task`, they decide it themselves."""
    given = unwrapped(y)
    cells = as_cells(given)
    if (missing := gaps(cells)).any():
        raise DataError(f"row {missing.argmax()} has none. Leave such rows out.")
    if (task or task_of_labels(cells)) == "regression":
        return as_numbers(cells)
    labels = distinct(cells)
    if cells.kind != "number" or isinstance(given, Cells):
        return labels
    # Columns keep no difference between 1 and 1.0, but a label comes back as it was given.
    listed = given if isinstance(given, list) else given[:1].tolist()
    examples = list(map(as_cell, dict(zip(map(type, listed), listed, strict=True)).values()))
    types = set(map(type, examples))
    if len(types) > 1:
        raise KindError(f"they mix whole and decimal numbers, such as {examples}.")
    whole = types == {int} and not any(value % 1 for value in labels.values)
    return Coded(labels.data, tuple(map(int if whole else float, labels.values)), "number")


def task_of_labels(labels: Cells) -> Task:
    """Return "regression" for labels, none of them missing, that look like measurements."""
    if labels.kind != "number" or (isinstance(labels, Coded) and len(labels.values) <= FEW_LABELS):
        return "classification"
    with np.errstate(invalid="ignore"):  # an infinity has no remainder
        values = np.unique(labels.data) if isinstance(labels, Floats) else distinct(labels).values
        return task_for(values, len(labels.data))


def as_numbers(labels: Cells) -> Floats:
    """Return labels, none of them missing, as those of a regression."""
    if labels.kind != "number":
        raise KindError(f"a regression predicts numbers, but these are {labels.kind} values.")
    numbers = labels.data
    if isinstance(labels, Coded):
        values: Any = labels.values
        floats = [float(v if abs(v) <= float_info.max else "inf") for v in values]
        numbers = np.array(floats)[numbers]
    if (infinite := np.isinf(numbers)).any():
        raise DataError(f"row {infinite.argmax()} is infinite, and so has no mean with any other.")
    return Floats(numbers + 0.0)  # with no negative zero


def distinct(cells: Cells) -> Coded:
    """Return a column that has no gaps as classes: just the values that occur, sorted."""
    if isinstance(cells, Floats):
        if cells.kind != "number":
            raise KindError(f"a tree can't predict a {cells.kind}. Make it a number or text.")
        values, codes = np.unique(cells.data, return_inverse=True)
        return Coded(codes, tuple(values.tolist()), "number")
    occurs = np.bincount(cells.data, minlength=len(cells.values)) > 0
    if occurs.all() and cells.kind != "ordered":
        return cells
    kept = sorted(np.flatnonzero(occurs).tolist(), key=cells.values.__getitem__)
    recode = np.zeros(len(occurs), np.min_scalar_type(-len(kept) - 1))
    recode[kept] = range(len(kept))
    kind = "text" if cells.kind == "ordered" else cells.kind
    return Coded(recode[cells.data], tuple(cells.values[code] for code in kept), kind)
