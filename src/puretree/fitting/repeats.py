"""Telling rows that were copied from rows that coincide by chance, as answers to a survey do.

A copy of a held-out row would give its label away. A row that is the same by chance is what new
rows will meet too, so keeping those together would be just as wrong.
"""

from math import prod

import numpy as np
from attrs import evolve

from puretree.data.cells import Array, Cells, Floats, count_distinct, gaps
from puretree.data.dataset import Dataset, columns_of, weights_of
from puretree.fitting.hashes import example_hashes, generator, row_hashes

_UNLIKELY = 1e-6  # rows like it that independent columns would give. Real ones give far more.
_DENSE = 0.25  # of all possible rows, that a table of counts has


def copied(rows: Dataset, hashes: Array) -> Array:
    """Return the mask of the rows whose cells recur, though chance would not have made them."""
    if count_distinct(hashes) == len(hashes):
        return np.zeros(len(rows), bool)
    _, firsts, codes, sizes = np.unique(
        hashes, return_index=True, return_inverse=True, return_counts=True
    )
    repeated = sizes > 1
    expected = np.full(np.count_nonzero(repeated), float(len(rows)))
    for cells in columns_of(rows).values():
        expected *= _shares(cells, firsts[repeated])
    repeated[repeated] = expected < _UNLIKELY
    return repeated[codes]


def _shares(cells: Cells, at: Array) -> Array:
    """Return the share of the rows that hold each of some rows' cells."""
    size = len(cells.data)
    if not isinstance(cells, Floats):
        codes = cells.data.astype(np.intp) + 1
        return np.bincount(codes)[codes[at]] / size
    values, counts = np.unique(cells.data, return_counts=True)
    shares = counts[np.minimum(values.searchsorted(cells.data[at]), len(values) - 1)] / size
    # A measurement has far more possible values than a table can show, so a rare one is no chance.
    if len(values) > size / 4 and (cells.kind == "timestamp" or (np.floor(values) < values).any()):
        shares[shares <= max(0.01, 4 / size)] = 0
    return shares


def is_table_of_counts(rows: Dataset) -> bool:
    """Return whether each row stands for many like it: whole weights, on most possible rows, once.

    Any other weight belongs to one case, as in a survey, and must never be parted among folds.
    """
    weights, columns = weights_of(rows), list(columns_of(rows).values())
    if weights is None or not isinstance(weights.unit, int):
        return False
    values = [count_distinct(c.data[~gaps(c)]) + int(gaps(c).any()) for c in columns]
    if count_distinct(row_hashes(rows)) < _DENSE * prod(values):
        return False
    has_category = any(2 * count <= len(rows) for count in values)  # whose values recur
    return count_distinct(example_hashes(rows)) == len(rows) and has_category


def dealt_out(rows: Dataset, folds: int) -> tuple[Dataset, Array]:
    """Return a table of counts with each row's weight dealt among folds, and those folds."""
    weights = weights_of(rows)
    assert weights is not None
    hashes = example_hashes(rows)
    order = np.argsort(hashes)
    parts = generator(hashes).multinomial(weights.units[order] * weights.unit, [1 / folds] * folds)
    row, fold = parts.nonzero()
    return evolve(rows[order[row]], weights=weights._replace(units=parts[row, fold], unit=1)), fold
