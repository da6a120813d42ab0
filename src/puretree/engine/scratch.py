"""Binding the two kernels of growing to a table, and to the scratch arrays that they need."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from puretree.data.cells import Array
from puretree.engine.arrange import MOST_BINS
from puretree.engine.compiling import bind
from puretree.engine.kernels.amounts import Amounts, Ones, Pairs, Singles, Weights
from puretree.engine.kernels.best import Rules, best_split
from puretree.engine.kernels.columns import TEXT, Columns
from puretree.engine.kernels.level_sets import Levels
from puretree.engine.kernels.part import Scratch, part_rows
from puretree.engine.kernels.sides import Criterion, SideCounts
from puretree.engine.kernels.tallies import Tallies


class Kernels(NamedTuple):
    """`best_split` and `part_rows`, between which a cut's ranks of text pass in `parted`."""

    best: Callable[..., Any]
    part: Callable[..., Any]
    parted: Any


def bound_kernels(
    columns: Columns,
    criterion: Criterion,
    amounts: Amounts,
    rules: Rules,
    numbers: Array,
    classes: int,
    rows: int,
    cells: float,
) -> Kernels:
    """Return the kernels for some of a table's `rows`. `numbers` are the labels of a regression.

    `cells` is the size of the job, for `bind`.
    """
    flags, gaps = columns.flags.tolist(), columns.gaps.tolist()
    text = [gap for flag, gap in zip(flags, gaps, strict=True) if flag & TEXT]
    ranks = 2 + max(text, default=0)
    most = 1 + max(MOST_BINS, min(columns.length, ranks * classes))
    histogram = _room(amounts, classes * int(columns.counted.bins[-1]))
    tallies = Tallies(_ints(most), _room(amounts, most), histogram)
    counts = SideCounts(_ints(classes), _ints(classes), _room(amounts, classes), _ints(classes))
    levels = Levels(tallies, _ints(ranks), np.empty(ranks), _ints(ranks), _ints(ranks))
    scratch = Scratch(
        levels.parted, np.empty(ranks, bool), np.empty(rows, bool), _ints(columns.length)
    )
    scoring = criterion, amounts, counts, tallies, levels if text else None, rules
    return Kernels(
        bind(best_split, columns, *scoring, cells=cells),
        bind(part_rows, columns, numbers, scratch, cells=cells),
        levels.parted.data,
    )


def _ints(size: int) -> Array:
    return np.empty(size, np.int64)


def _room(amounts: Amounts, size: int) -> Amounts:
    """Return room for so many sums of these amounts."""
    if isinstance(amounts, Singles | Pairs):
        return Pairs(_ints(2 * size))
    return Weights(np.empty(size, np.int32 if isinstance(amounts, Ones) else np.int64))
