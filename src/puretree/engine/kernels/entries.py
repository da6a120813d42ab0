"""One cell as one integer, so that a scan reads a column and its labels in a single stream.

From the high bits down, an entry holds the cell's rank among its column's values, the row's label,
and the row's number. A tally has its own number in place of a row's. Missing cells have
the highest rank.
"""

from typing import TypeVar

from puretree.engine.compiling import Buffer, inline

LABEL_SHIFT = 25  # room for MAX_ROWS
RANK_SHIFT = LABEL_SHIFT + 13  # room for MAX_CLASSES
ROW_MASK = (1 << LABEL_SHIFT) - 1
LABEL_MASK = (1 << (RANK_SHIFT - LABEL_SHIFT)) - 1

Ints = TypeVar("Ints", int, Buffer)


@inline
def entry(rank: Ints, label: Ints, row: Ints) -> Ints:
    return rank << RANK_SHIFT | label << LABEL_SHIFT | row


@inline
def rank_of(entry: Ints) -> Ints:
    return entry >> RANK_SHIFT


@inline
def label_of(entry: Ints) -> Ints:
    return entry >> LABEL_SHIFT & LABEL_MASK


@inline
def row_of(entry: Ints) -> Ints:
    return entry & ROW_MASK
