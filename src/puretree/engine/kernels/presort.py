"""Sorting a column of floats into entries, once for the whole tree.

numpy sorts integers several times faster than it sorts positions by value. So each row gets an
integer key, which is the leading bits of its float and then its number. Sorting the keys puts all
but the closest values in order, and `settle` does the rest.
"""

from puretree.engine.compiling import Buffer, inline
from puretree.engine.kernels.entries import ROW_MASK, entry, row_of

_LARGEST = 2**63 - 1


def make_keys(line: Buffer, values: Buffer, bits: Buffer) -> None:
    """Fill `line` with keys. `bits` is `values` read as integers."""
    for row in range(len(line)):
        # A float is a sign and a magnitude, and magnitudes are in order as integers too.
        magnitude = bits[row] & _LARGEST
        key = -magnitude if bits[row] < 0 else magnitude
        if values[row] != values[row]:
            key = _LARGEST
        line[row] = key & ~ROW_MASK | row


@inline
def _close(a: int, b: int) -> bool:
    return a & ~ROW_MASK == b & ~ROW_MASK


def settle(line: Buffer, values: Buffer, labels: Buffer) -> int:
    """Turn sorted keys into sorted entries, and return the number of distinct values.

    Return -1 instead if so many values are close that sorting them here would be slow.
    """
    moves_left = len(line)
    for last in range(1, len(line)):
        at = last
        while at and _close(line[at - 1], line[at]):
            if not values[row_of(line[at - 1])] > values[row_of(line[at])]:
                break
            line[at - 1], line[at] = line[at], line[at - 1]
            at -= 1
            moves_left -= 1
        if moves_left < 0:
            return -1
    rank, previous = 0, line[0]
    for at in range(len(line)):
        key = line[at]
        row = row_of(key)
        if not _close(previous, key) or values[row_of(previous)] < values[row]:
            rank += 1
        line[at] = entry(rank, labels[row], row)
        previous = key
    last_value = values[row_of(previous)]
    return rank + 1 if last_value == last_value else rank
