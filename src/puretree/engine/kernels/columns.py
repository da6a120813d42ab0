"""The features of a table, in the arrays that the kernels read.

A column with many values is sorted once, into a line of entries in which each node owns a stretch.
A column with few values is counted afresh at each node. Both are scored by the same code.
"""

from typing import NamedTuple

from puretree.engine.compiling import Buffer, inline
from puretree.engine.kernels.entries import rank_of
from puretree.engine.kernels.tallies import Counted

SORTED, TEXT, MANY, SKIPPED = 1, 2, 4, 8  # a column's flags; MANY is text with many levels


class Columns(NamedTuple):
    """The features. Line 0 has all ranks 0, and so lists the rows in the order of their labels."""

    flags: Buffer  # by column
    places: Buffer  # by column: its line if sorted, or else its place among the counted
    gaps: Buffer  # by column: the rank of a missing cell
    lines: Buffer  # one line after another
    length: int  # of a line
    counted: Counted


@inline
def stretch(columns: Columns, line: int, start: int, stop: int) -> slice:
    """Return where a node's part of a line is in `lines`."""
    offset = line * columns.length
    return slice(offset + start, offset + stop)


@inline
def varies(line: Buffer) -> bool:
    """Return whether a sorted stretch has more than one value."""
    return rank_of(line[0]) != rank_of(line[len(line) - 1])  # type: ignore[no-any-return]
