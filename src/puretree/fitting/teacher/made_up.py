"""Making up rows that look real: a real row, with about half of its cells from neighbours."""

from math import sqrt

import numpy as np

from puretree.data.cells import Array
from puretree.engine.binned import Binned

_TREES = 4  # whose leaves are the neighbourhoods
_COLUMNS = 0.4  # the share that each may ask about
_LEAST_LEAF = 8  # rows, in a table of up to a thousand
_DEPTH = 12


def made_up(table: Binned, targets: Array, weights: Array, size: int) -> Array:
    """Return, for each column of so many new rows, the real row that each cell is taken from."""
    draw, rows, width = table.draw, len(weights), table.width
    least = _LEAST_LEAF * sqrt(max(1, table.sampled / 1000))
    leaves = []
    for number in range(_TREES):
        mixed = (draw.normal(size=(len(targets), 1)) * targets).sum(axis=0)
        tree = table.tree(mixed, _COLUMNS, _DEPTH, least)
        leaves.append(table.reached(tree, table.ranks) * _TREES + number)
    leaf = np.concatenate(leaves)  # of each row, in one tree after another
    sizes = np.bincount(leaf)
    members = leaf.argsort(kind="stable") % rows
    ends = weights.cumsum()
    own = ends.searchsorted((np.arange(size) + 0.5) * (ends[-1] / size))  # each row, by its weight
    home = leaf[draw.integers(_TREES, size=size) * rows + own]
    # One draw settles both whether a cell is swapped, and with whom.
    place = draw.integers(2**16, size=(width, size), dtype=np.uint16) * sizes[home] >> 15
    neighbour = members.take((sizes.cumsum() - sizes)[home] + place, mode="clip")
    sources: Array = np.where(place < sizes[home], neighbour, own)
    return sources
