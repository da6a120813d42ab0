"""Chance without a seed: every draw is a hash of the rows' own content."""

import unicodedata
import zlib
from collections.abc import Mapping
from typing import Any

import numpy as np

from puretree.data.cells import Array, Cells, Floats
from puretree.data.dataset import Dataset, columns_of, labels_of


def row_hashes(rows: Dataset) -> Array:
    """Return a hash of each row's features, which depends on their values and on nothing else."""
    return hashes_of(columns_of(rows), len(rows))


def example_hashes(rows: Dataset) -> Array:
    """Return a hash of each row's features and label."""
    return hashes_of({**columns_of(rows), None: labels_of(rows)}, len(rows))


def hashes_of(columns: Mapping[Any, Cells], size: int) -> Array:
    """Return a hash for each of so many rows of some columns, whatever their names and order."""
    hashes = np.zeros(size, np.uint64)
    for name in by_content(columns):
        hashes ^= _as_floats(columns[name]).view(np.uint64)
        hashes = scramble(hashes)
    return hashes


def by_content(columns: Mapping[Any, Cells]) -> list[Any]:
    """Return the names of the columns that vary, in an order that their cells alone decide."""
    marks = {}
    for name, cells in columns.items():
        bits = _as_floats(cells).view(np.uint64)
        if (bits != bits[:1]).any():
            marks[name] = int((bits ^ bits >> 32).sum())
    return sorted(marks, key=marks.__getitem__)


def scramble(x: Array) -> Array:
    """Apply the SplitMix64 finaliser, in which every bit affects every other."""
    x = x + 0x9E3779B97F4A7C15
    x ^= x >> 30
    x *= 0xBF58476D1CE4E5B9
    x ^= x >> 27
    x *= 0x94D049BB133111EB
    x ^= x >> 31
    return x


def generator(hashes: Array) -> np.random.Generator:
    """Return random numbers that depend on some hashes, but not on their order."""
    return np.random.Generator(np.random.PCG64(int(hashes.sum())))


def _as_floats(cells: Cells) -> Array:
    """Return a float for each cell that depends on its value, and not on how it is stored."""
    if isinstance(cells, Floats):
        return np.where(np.isnan(cells.data), np.nan, cells.data + 0.0)  # one NaN, and one zero
    numbers = [_checksum(v) if isinstance(v, str) else _clip(v) for v in cells.values]
    return np.array([*numbers, np.nan]).take(cells.data)


def _checksum(text: str) -> int:
    """An accent may be saved as a character of its own, which must not change the folds."""
    return zlib.crc32(unicodedata.normalize("NFC", text).encode(errors="replace"))


def _clip(number: float) -> float:
    return float(max(-1e308, min(number, 1e308))) if isinstance(number, int) else number + 0.0
