"""The arrays of one growing tree, which nothing outside that call sees."""

from collections.abc import Callable
from fractions import Fraction
from typing import Any, TypeAlias

import numpy as np

from puretree.core import unchecked
from puretree.core.counts import NO_COUNTS, Counts, Weights, vote
from puretree.core.criteria import Criterion
from puretree.core.tree import Leaf
from puretree.data.crosstab import ExactLabels, counted
from puretree.data.dataset import Dataset, labels_of, weights_of
from puretree.engine.asking import Asker
from puretree.engine.kernels.best import Rules
from puretree.engine.kernels.columns import TEXT, Columns
from puretree.engine.kernels.entries import LABEL_SHIFT, ROW_MASK, row_of
from puretree.engine.measure import measure
from puretree.engine.scratch import bound_kernels

Progress: TypeAlias = Callable[[float], object]
"""Called now and then with the share of the work that is done."""


class Workspace:
    """The kernels, bound to the `columns` of some or all of a table's rows, which they reorder.

    A side must weigh `min_leaf`. A node whose loss as a leaf is at most `tolerated` is not split.
    Given the weight of one `row`, a set of levels must pay for the bits that it takes to name.
    """

    def __init__(
        self,
        rows: Dataset,
        columns: Columns,
        criterion: Criterion,
        class_weights: Weights | None = None,
        *,
        min_leaf: Fraction | int = 0,
        tolerated: Fraction | float | None = None,
        row: float = 0,
        progress: Progress | None = None,
    ) -> None:
        self.progress, self.size = progress, columns.length
        self.asker = Asker(rows, columns.gaps.tolist())
        self.is_text = [flags & TEXT for flags in columns.flags.tolist()]
        self._leaves: dict[Any, Leaf] = {}
        self._classes, self._class_weights = getattr(labels_of(rows), "values", ()), class_weights
        self._line, self._weights = columns.lines[: self.size], weights_of(rows)
        self.rows = self._line.data
        self.unit = self._weights.unit if self._weights else 1
        self.weight = self.size
        if self._weights:
            self.weight = int(self._weights.units.take(row_of(self._line)).sum())

        numeric = criterion == "variance"
        numbers = np.array(labels_of(rows).data if numeric else (), np.float64)
        self.numbers = numbers.data
        self._exact = ExactLabels(numbers, self._weights) if numeric else None

        scoring, amounts, loss_unit = measure(rows, criterion, class_weights)
        least = min(self.units_in(min_leaf), self.weight)
        loss = -1.0 if tolerated is None else float(Fraction(tolerated) / loss_unit)
        rules = Rules(least, loss, row / float(self.unit))
        classes, cells = len(self._classes) or 1, len(rows) * len(self.is_text)
        self.best, self.part, self.parted = bound_kernels(
            columns, scoring, amounts, rules, numbers, classes, len(rows), cells
        )
        self.parted_bytes = self.parted.cast("B")

    def units_in(self, weight: Fraction | int) -> int:
        """Return the fewest of the workspace's units that weigh so much."""
        return -(-weight // self.unit)

    def pure_leaf(self, start: int, weight: int) -> Leaf:
        """Return the leaf for rows that all have the label of the one at `start`."""
        item = self.rows[start]
        label = self.numbers[item & ROW_MASK] if self._exact else self._classes[item >> LABEL_SHIFT]
        key = label if weight == 1 else (label, weight)
        if (found := self._leaves.get(key)) is None:  # equal ones are one object
            rows = self._weights.worth(weight) if self._weights else weight
            if self._exact:
                found = unchecked.leaf(label, NO_COUNTS, None, unchecked.alike(rows, label))
            else:
                found = unchecked.leaf(label, Counts({label: rows}), self._class_weights, None)
            self._leaves[key] = found
        return found

    def mixed_leaf(self, start: int, stop: int) -> Leaf:
        """Return the leaf for a stretch of line 0, whose rows may be in any order."""
        entries, weights = self._line[start:stop], self._weights
        if self._exact:
            moments = self._exact.moments(entries & ROW_MASK)
            return unchecked.leaf(moments.answer, NO_COUNTS, None, moments)
        units = weights.units.take(entries & ROW_MASK) if weights else None
        counts = counted(np.bincount(entries >> LABEL_SHIFT, units), self._classes, weights)
        return unchecked.leaf(vote(counts, self._class_weights), counts, self._class_weights, None)
