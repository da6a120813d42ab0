"""Dealing rows into folds, by their content alone."""

import zlib

import numpy as np

from puretree.data.cells import Array, Cells, Floats
from puretree.data.dataset import Dataset, columns_of, labels_of


def assign_folds(rows: Dataset, folds: int) -> Array:
    """Return each row's fold. Every fold gets its share of each label."""
    fold = np.empty(len(rows), np.int8)
    fold[shuffled(rows)] = np.arange(len(rows)) % folds
    return fold


def shuffled(rows: Dataset) -> Array:
    """Return the rows' positions, by label and then by a hash of their cells.

    There is no seed, and the order that the rows came in never matters.
    """
    hashes = np.zeros(len(rows), np.uint64)
    for cells in columns_of(rows).values():
        hashes = _scramble(hashes ^ _as_floats(cells).view(np.uint64))
    return np.lexsort((hashes, labels_of(rows).data))


def _as_floats(cells: Cells) -> Array:
    """Return a float for each cell that depends on its value, and not on how it is stored."""
    if isinstance(cells, Floats):
        return np.where(np.isnan(cells.data), np.nan, cells.data + 0.0)  # one NaN, and one zero
    numbers = [
        zlib.crc32(value.encode(errors="replace")) if isinstance(value, str) else _clip(value)
        for value in cells.values
    ]
    return np.array([*numbers, np.nan]).take(cells.data)


def _clip(number: float) -> float:
    return float(max(-1e308, min(number, 1e308))) if isinstance(number, int) else number + 0.0


def _scramble(x: Array) -> Array:
    """Apply the SplitMix64 finaliser, in which every bit affects every other."""
    x = x + 0x9E3779B97F4A7C15
    x = (x ^ x >> 30) * 0xBF58476D1CE4E5B9
    x = (x ^ x >> 27) * 0x94D049BB133111EB
    return x ^ x >> 31  # type: ignore[no-any-return]
