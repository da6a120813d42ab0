"""The two steps of growing that touch the rows: splitting them, and making a leaf of them."""

from bisect import bisect_left
from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np

from puretree.core.counts import Counts, Weights, vote
from puretree.core.midpoint import midpoint
from puretree.core.questions import AtMost, IsMissing, OneOf, Question
from puretree.core.tree import Leaf
from puretree.data.cells import Floats
from puretree.data.dataset import Dataset, columns_of, labels_of
from puretree.engine.arrange import MOST_BINS
from puretree.engine.compiling import bind
from puretree.engine.kernels.cost import Scales, fill_table, unit_for
from puretree.engine.kernels.entries import entry, label_of, rank_of, row_of
from puretree.engine.kernels.level_sets import Levels
from puretree.engine.kernels.split import (
    MIXED,
    SORTED,
    TEXT,
    Columns,
    Scratch,
    sole_label,
    split_rows,
)
from puretree.engine.kernels.thresholds import FIRST, NONE_SEEN

Rows: TypeAlias = tuple[int, int, int]
"""A view of the examples: the start and stop of its stretch, and its one label or MIXED."""

Parts: TypeAlias = tuple[Question, Rows, Rows]


class Splitter:
    """The scratch space of one growing tree, which nothing outside that call sees.

    `split` reorders the stretch of `columns` that a view covers, so that view is used up, and
    its two parts take its place.

    With `charge_levels`, a set of levels must pay for the bits that it takes to name. Rows are not
    split if their majority vote makes at most `tolerated` mistakes.
    """

    def __init__(
        self,
        examples: Dataset,
        columns: Columns,
        *,
        min_leaf: int = 1,
        charge_levels: bool = False,
        tolerated: int = 0,
        weights: Weights | None = None,
    ) -> None:
        self._features = list(columns_of(examples).items())
        self._labels = labels_of(examples).values  # type: ignore[union-attr]
        self._flags, self._gaps = columns.flags.tolist(), columns.gaps.tolist()
        self._weights = weights
        self._questions: dict[Any, Question] = {}
        self._leaves: dict[Any, Leaf] = {}

        size = len(columns.lines) // (1 + sum(flags & SORTED for flags in self._flags))
        self._rows = columns.lines[:size].data
        self.everything: Rows = 0, size, sole_label(self._rows)

        classes, unit = len(self._labels), unit_for(size)
        ranks = 2 + int(columns.gaps.max(initial=0, where=columns.flags & TEXT > 0))
        tallies = 1 + max(MOST_BINS, min(size, ranks * classes))
        scales = Scales(*(np.zeros(n, np.int64) for n in (size + 1, classes, classes, classes)))
        levels = Levels(np.empty(tallies, np.int64), *np.empty((5, ranks), np.int64))
        scratch = Scratch(
            np.empty(classes * int(columns.counted.bins[-1]), np.int32),
            np.empty(len(examples), np.bool_),
            np.empty(ranks, np.bool_),
            np.empty(size, np.int64),
        )
        bind(fill_table, scales.table)(unit)
        self._parted = levels.parted.data
        options = min(min_leaf, size), unit if charge_levels else 0, tolerated
        self._split: Callable[..., Any] = bind(
            split_rows, columns, scales, levels, scratch, *options
        )

    def split(self, rows: Rows, final: bool) -> Parts | None:
        """Return the best question and the rows that answer yes and no, if any separates them.

        `final` promises that neither part will be split.
        """
        start, stop, _ = rows
        column, low, high, missing, middle, a, b = self._split(start, stop, final)
        if column < 0:
            return None
        first, second = (start, middle, a), (middle, stop, b)
        lead = (middle - start) - (stop - middle)
        if self._flags[column] & TEXT:
            return self._by_levels(column, low, high, first, second, lead)
        name, cells = self._features[column]
        above = rank_of(high)
        if above == self._gaps[column]:
            return IsMissing(name), second, first
        answer = lead > 0 if missing == NONE_SEEN else missing == FIRST
        if isinstance(cells, Floats):
            threshold = midpoint(cells.data.item(row_of(low)), cells.data.item(row_of(high)))
            return AtMost(name, threshold, missing=answer), first, second
        key = column, rank_of(low), above, answer
        if (question := self._questions.get(key)) is None:
            values: Any = cells.values
            threshold = midpoint(values[key[1]], values[above])
            question = self._questions[key] = AtMost(name, threshold, missing=answer)
        return question, first, second

    def _by_levels(
        self, column: int, ahead: int, count: int, first: Rows, second: Rows, lead: int
    ) -> Parts:
        name, cells = self._features[column]
        gap, parted = self._gaps[column], self._parted
        if ahead == 1 and parted[0] == gap:
            return IsMissing(name), first, second
        if ahead == count - 1 and parted[ahead] == gap:
            return IsMissing(name), second, first
        # Yes is the smaller side, or else the side with the level that sorts first.
        if lead > 0 or (lead == 0 and min(parted[ahead:count]) < min(parted[:ahead])):
            ranks, first, second = frozenset(parted[ahead:count]), second, first
        else:
            ranks = frozenset(parted[:ahead])
        if (question := self._questions.get((column, ranks))) is None:
            levels = [cells.values[rank] for rank in ranks - {gap}]  # type: ignore[union-attr]
            question = self._questions[column, ranks] = OneOf(name, levels, missing=gap in ranks)
        return question, first, second

    def counts(self, rows: Rows) -> Counts:
        """Return the number of rows per label."""
        start, stop, _ = rows
        counts = {}
        while start < stop:
            label = label_of(self._rows[start])
            end = bisect_left(self._rows, entry(0, label + 1, 0), start, stop)
            counts[self._labels[label]], start = end - start, end
        return Counts(counts)

    def leaf(self, rows: Rows) -> Leaf:
        """Return the leaf for some rows. Equal leaves are one object."""
        start, stop, label = rows
        mixed = self.counts(rows) if label == MIXED else None
        key = (*mixed.items(),) if mixed else (label, stop - start)
        if (leaf := self._leaves.get(key)) is None:
            counts = mixed or self.counts(rows)
            leaf = Leaf(vote(counts, self._weights), counts, weights=self._weights)
            self._leaves[key] = leaf
        return leaf
