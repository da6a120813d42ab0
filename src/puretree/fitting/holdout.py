"""Dividing rows into those to grow on and those to validate on."""

import numpy as np

from puretree.core.errors import DataError, PureTreeError
from puretree.core.limits import at_least
from puretree.data.dataset import Dataset
from puretree.fitting.folds import shuffled

_GOLDEN = (5**0.5 - 1) / 2


def dealt(rows: Dataset) -> Dataset:
    """Return the rows in an order of which every stretch is an even sample of each label.

    The order that they came in never matters, so a table sorted by its label is safe to divide.
    """
    # The multiples of the golden ratio, modulo 1, fall evenly into every interval.
    return rows[shuffled(rows)[np.argsort(np.arange(len(rows)) * _GOLDEN % 1)]]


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
