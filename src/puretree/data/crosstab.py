"""Counting labels by group."""

import numpy as np

from puretree.core.counts import Counts
from puretree.core.values import Label
from puretree.data.cells import Array, Coded


def crosstab(groups: Array, labels: Coded) -> dict[int, Counts]:
    """Return the label counts of each group that has rows, given each row's group number."""
    classes = len(labels.values)
    pairs, sizes = np.unique(groups.astype(np.int64) * classes + labels.data, return_counts=True)
    found: dict[int, dict[Label, float]] = {}
    for pair, size in zip(pairs.tolist(), sizes.tolist(), strict=True):
        found.setdefault(pair // classes, {})[labels.values[pair % classes]] = size
    return {group: Counts(counts) for group, counts in found.items()}
