"""Many quick trees on one table, for a model whose trees nobody reads.

They come from the kernels that `grow` uses, but ask only about bins and are kept as flat lists.
"""

from collections.abc import Sequence
from math import inf
from typing import NamedTuple

import numpy as np

from puretree.data.cells import Array, Cells, Coded, Floats, gaps
from puretree.engine.arrange import lay_out
from puretree.engine.compiling import for_arrays_like
from puretree.engine.kernels.best import NO_COLUMN, Rules
from puretree.engine.kernels.columns import SKIPPED, TEXT
from puretree.engine.kernels.criteria import Variance
from puretree.engine.kernels.entries import RANK_SHIFT
from puretree.engine.kernels.part import is_pure
from puretree.engine.kernels.ranked import route_ranks
from puretree.engine.kernels.thresholds import FIRST, NONE_SEEN
from puretree.engine.measure import signed
from puretree.engine.sample import Cut
from puretree.engine.scratch import Kernels, bound_kernels

_ROWS, _MOST_ROWS = 0.7, 5000  # the share of the rows that a tree is grown on, and how many
_MOST_BINS = 62  # with missing cells, each has a bit of a signed 64-bit number


class BinTree(NamedTuple):
    """A tree as `route_ranks` takes it."""

    nodes: Array
    depth: int

    @property
    def size(self) -> int:
        """The number of nodes."""
        return len(self.nodes) // 3


def binned(cells: Cells) -> Coded:
    """Return a column with few values: ranges of equally many rows, or its commonest levels."""
    known, most = ~gaps(cells), _MOST_BINS
    values, codes, counts = np.unique(cells.data[known], return_inverse=True, return_counts=True)
    text = not isinstance(cells, Floats) and cells.kind in ("text", "boolean")
    if len(values) <= most:
        bins = np.arange(len(values))
    elif text:
        bins = np.minimum(np.argsort(np.argsort(-counts, kind="stable")), most - 1)
    else:  # a common value fills only its own bin
        sizes = np.minimum(counts, len(codes) // most).cumsum()
        bins = np.unique((sizes - 1) * most // sizes[-1], return_inverse=True)[1]
    data = np.full(len(known), -1, np.int8)
    data[known] = bins[codes]
    return Coded(data, tuple(range(bins.max(initial=0) + 1)), "text" if text else "number")


class Binned:
    """A table of binned columns. Its rows weigh so many `units`, and a usual one weighs `row`."""

    def __init__(
        self, features: Sequence[Cells], units: Array, row: float, draw: np.random.Generator
    ) -> None:
        size = len(units)
        self.draw, self.width, self.sampled = draw, len(features), min(_ROWS * size, _MOST_ROWS)
        self._units, self._row, self._targets = units, row, np.empty(size)
        self._columns = columns = lay_out(list(features), np.zeros(size, np.int16), 1)
        self._flags, self._is_text = columns.flags.copy(), (columns.flags & TEXT).tolist()
        self._gaps: list[int] = columns.gaps.tolist()
        self._places: list[int] = columns.places.tolist()
        self._kernels: dict[float, Kernels] = {}
        self.ranks = columns.counted.ranks.reshape(size, -1)
        some = np.empty(0, np.int64)
        self._route = for_arrays_like(route_ranks, self.ranks.ravel(), some, some)

    def _bound(self, min_leaf: float) -> Kernels:
        size, rules = len(self._units), Rules(round(min_leaf * self._row), -1.0, 0.0)
        criterion, amounts = (
            Variance(self._targets),
            signed(self._units if self._units.max() > 1 else None, size),
        )
        return bound_kernels(self._columns, criterion, amounts, rules, self._targets, 1, size, inf)

    def tree(self, targets: Array, columns: float, max_depth: int, min_leaf: float) -> BinTree:
        """Return a regression tree for `targets`, on some rows and a share of the `columns`."""
        kernels = self._kernels[min_leaf] = self._kernels.get(min_leaf) or self._bound(min_leaf)
        size, width, (best, part, parted) = len(targets), self.width, kernels
        rows = np.flatnonzero(self.draw.random(size) * size < self.sampled)
        rows = rows if len(rows) else np.arange(size)
        self._targets[:], self._columns.lines[: len(rows)] = targets, rows
        skipped = self.draw.permutation(width) >= max(2, columns * width)
        np.bitwise_or(self._flags, skipped * SKIPPED, out=self._columns.flags)
        pure = is_pure(self._columns.lines[: len(rows)].data, self._targets.data)
        nodes: list[int] = []
        pending = [(0, len(rows), int(self._units[rows].sum()), pure, 0)]
        for start, stop, weight, pure, depth in pending:  # breadth first, as `route_ranks` needs
            cut = None if pure or depth == max_depth else best(start, stop)
            if cut is None or cut[0] == NO_COLUMN:
                nodes += 0, 0, len(nodes) // 3
                continue
            column, low, high, missing, ahead = cut
            second = self._second(cut, parted, 2 * ahead > weight)
            nodes += self._places[column], second, len(pending)
            middle, *pures = part(start, stop, column, low, high, missing, True)
            pending.append((start, middle, ahead, pures[0], depth + 1))
            pending.append((middle, stop, weight - ahead, pures[1], depth + 1))
        return BinTree(np.array(nodes, np.int64), pending[-1][4])

    def _second(self, cut: Cut, parted: Sequence[int], first_larger: bool) -> int:
        """Return a bit for each rank that a cut sends second. Unseen ones join the larger side."""
        column, low, high, missing, _ = cut
        gap = self._gaps[column]
        every = (2 << gap) - 1
        if self._is_text[column]:
            smaller = parted[low:high] if first_larger else parted[:low]
            bits = sum(1 << rank for rank in smaller)
            return bits if first_larger else every - bits
        below, above = low >> RANK_SHIFT, high >> RANK_SHIFT
        bits = every - (1 << (gap if above == gap else (below + above + 1) // 2)) + 1
        gap_first = first_larger if missing == NONE_SEEN else missing == FIRST
        return bits - (gap_first << gap)

    def ranks_from(self, sources: Array) -> Array:
        """Return the ranks of new rows, given for each column the row that each cell is from."""
        ranks = np.zeros((sources.shape[1], self.ranks.shape[1]), np.uint8)
        for place, source in zip(self._places, sources, strict=True):
            ranks[:, place] = self.ranks[:, place].take(source)
        return ranks

    def reached(self, tree: BinTree, ranks: Array) -> Array:
        """Return the node at which each row of ranks ends."""
        reached = np.empty(len(ranks), np.int64)
        self._route(ranks.ravel(), tree.nodes, reached, ranks.shape[1], tree.depth)
        return reached
