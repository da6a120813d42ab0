"""Which rows may share a fold: the one place that knows of repeats, groups and time.

There is no seed, and the order that the rows came in never matters.
"""

from typing import NamedTuple

import numpy as np

from puretree.core.errors import DataError
from puretree.data.cells import Array, Cells, count_distinct, gaps
from puretree.data.dataset import Dataset, labels_of, weights_of
from puretree.fitting.hashes import hashes_of, row_hashes, scramble
from puretree.fitting.repeats import copied

FOLDS = 10
_LATER_ROUNDS = 5  # that each test on a tenth of the rows, from the middle of the time on


class Round(NamedTuple):
    """The masks of the rows to learn from, and of those to test on."""

    train: Array
    test: Array


class Cases(NamedTuple):
    """Each row's case, as a hash. The rows of one case are never on both sides of a round."""

    keys: Array
    copies: int  # rows that only repeat another


def cases_of(rows: Dataset, group: Cells | None = None) -> Cases:
    """Return the cases: a group, or a row with its copies, or a row alone."""
    hashes = row_hashes(rows)
    is_copy = copied(rows, hashes)
    keys = np.where(is_copy, hashes, _told_apart(hashes, rows))
    if group is not None:
        keys = np.where(gaps(group), keys, hashes_of({0: group}, len(rows)))
        keys[is_copy] = _least_by(hashes[is_copy], keys[is_copy])  # a copy under another id
    return Cases(keys, int(is_copy.sum()) - count_distinct(hashes[is_copy]))


def _told_apart(hashes: Array, rows: Dataset) -> Array:
    """Return a hash for each row that no other shares, so like rows are dealt independently."""
    ordered = np.sort(hashes)
    if not (ordered[1:] == ordered[:-1]).any():
        return hashes
    weights = weights_of(rows)
    order = np.lexsort((*([weights.units] if weights else []), labels_of(rows).data, hashes))
    turn = np.empty(len(hashes), np.uint64)  # how many like rows come before each
    turn[order] = np.arange(len(hashes)) - ordered.searchsorted(ordered)
    return np.where(turn > 0, scramble(hashes ^ scramble(turn)), hashes)


def _least_by(groups: Array, values: Array) -> Array:
    """Return, for each row, the least of the values in its group."""
    order = np.lexsort((values, groups))
    return values[order][groups[order].searchsorted(groups)]


def shuffled(rows: Dataset) -> Array:
    """Return the rows' positions, by label and then in an order that is as good as random."""
    hashes = row_hashes(rows)
    return np.lexsort((_told_apart(hashes, rows), labels_of(rows).data))


def assign_folds(rows: Dataset, cases: Array, folds: int = FOLDS) -> Array:
    """Return each row's fold. Cases are dealt in turn, so each fold has its share of a label."""
    keys, case = np.unique(cases, return_inverse=True)
    labels = np.full(len(keys), np.inf)
    np.minimum.at(labels, case, labels_of(rows).data.astype(float))
    fold = np.empty(len(keys), np.int8)
    fold[np.argsort(labels, kind="stable")] = np.arange(len(keys)) % folds
    return fold[case]


def rounds_of(folds: Array) -> list[Round]:
    """Return a round for each fold that has rows, in which it is the test."""
    held = np.flatnonzero(np.bincount(folds))
    return [Round(folds != fold, folds == fold) for fold in held] if len(held) > 1 else []


def later_rounds(time: Cells, cases: Array) -> list[Round]:
    """Return rounds that each learn from earlier rows and test on later ones, the latest first.

    Rows of one moment stay on one side. A row with no time is on neither.
    """
    known = ~gaps(time)
    moments = np.sort(time.data[known])
    if not len(moments) or moments[0] == moments[-1]:
        raise DataError("it needs at least two different times.")
    tenths = moments[len(moments) * np.arange(FOLDS - _LATER_ROUNDS, FOLDS) // FOLDS]
    starts = np.unique(np.maximum(tenths, moments[moments > moments[0]][0]))
    period = np.where(known, starts.searchsorted(time.data, "right"), len(starts) + 1)
    rounds = []
    for turn in range(len(starts), 0, -1):
        test = period == turn
        train = (period < turn) & ~np.isin(cases, cases[test])
        rounds += [Round(train, test)] if train.any() else []
    if not rounds:
        raise DataError("every group of the earlier rows is among the later ones too.")
    return rounds
