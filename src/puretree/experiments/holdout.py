"""Dividing rows into those to grow on and those to validate on."""

import numpy as np

from puretree.core.errors import DataError, PureTreeError
from puretree.core.limits import at_least
from puretree.data.cells import Cells
from puretree.data.dataset import Dataset
from puretree.fitting.folds import cases_of, shuffled

_GOLDEN = (5**0.5 - 1) / 2


def dealt(rows: Dataset, group: Cells | None = None) -> Dataset:
    """Return the rows in an order of which every stretch is an even sample of each label.

    Copies of a row, and the rows of one `group`, come together. The order that they came in never
    matters, so a table sorted by its label is safe to divide.
    """
    order = shuffled(rows)
    _, firsts, case = np.unique(
        cases_of(rows, group).keys[order], return_index=True, return_inverse=True
    )
    turn = np.argsort(np.argsort(firsts))[case]
    # The multiples of the golden ratio, modulo 1, fall evenly into every interval.
    return rows[order[np.argsort(turn * _GOLDEN % 1, kind="stable")]]


def holdout(rows: Dataset, percent: int, validation: int | None) -> tuple[Dataset, Dataset | None]:
    """Return the first `percent` of the rows, and the last `validation` percent if any are wanted.

    >>> from puretree import dataset
    >>> [len(part) for part in holdout(dataset([[0]] * 9, [0] * 9), 50, 40)]
    [4, 4]
    """
    if validation is not None and at_least(1, "the validation percentage", validation) > 99:
        raise PureTreeError(f"the validation percentage must be under 100, not {validation}.")
    if at_least(1, "the training percentage", percent) + (validation or 0) > 100:
        rest = f" and {validation}% for validation" if validation else ""
        raise PureTreeError(f"{percent}% for training{rest} is over 100%.")
    training = rows[: len(rows) * percent // 100]
    if not training:
        raise DataError(f"{percent}% for training is less than one row of the {len(rows)}.")
    return training, rows[len(rows) * (100 - validation) // 100 :] if validation else None
