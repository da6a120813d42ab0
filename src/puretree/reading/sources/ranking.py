"""Sorting the cells of a long column, such as a million identifiers, in little time and room."""

from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from puretree.data.cells import Array
from puretree.reading.sources.buffers import POOL, from_numpy, to_mask, to_numpy

_BATCH = 1 << 15  # cells at a time, where a copy of the whole column would take too much room


def ranked(array: Any) -> tuple[Array, Any]:
    """Return each cell's place among the different ones, and those, sorted."""
    order = _order(array)
    POOL.release_unused()
    cells = pc.take(array, from_numpy(order), memory_pool=POOL)
    fresh = np.ones(len(order), bool)
    fresh[1:] = to_mask(pc.not_equal(cells[1:], cells[:-1]))
    ranks = np.empty(len(order), np.int32)
    ranks[order] = np.cumsum(fresh, dtype=np.int32) - 1
    return ranks, cells if fresh.all() else cells.take(from_numpy(np.flatnonzero(fresh)))


def _order(array: Any) -> Array:
    """Return the positions that sort an array. Numbers sort ten times as fast as strings do."""
    if array.type != pa.string() or len(array) < _BATCH:
        return _compared(array)
    keys = _leading_bytes(array.view(pa.binary()))
    if 2 * len(set(keys[:_BATCH].tolist())) < _BATCH:  # as for addresses, which start alike
        return _compared(array)
    order = keys.argsort().astype(np.int32)
    keys.sort()
    same = keys[1:] == keys[:-1]
    del keys
    tied = np.append(same, False) | np.append(False, same)
    order[tied] = order[tied][_compared(array.take(from_numpy(order[tied])))]
    return order


def _compared(array: Any) -> Array:
    return to_numpy(pc.sort_indices(array, memory_pool=POOL), np.uint64, 0).astype(np.int32)


def _leading_bytes(cells: Any) -> Array:
    """Return a number for each cell: the eight bytes that follow what all of them start with."""
    least, most = pc.min_max(cells).as_py().values()
    shared = next((at for at, byte in enumerate(least) if byte != most[at]), len(least))
    keys = np.empty(len(cells), np.uint64)
    for at in range(0, len(cells), _BATCH):
        starts = pc.binary_slice(cells[at : at + _BATCH], shared, shared + 8).view(pa.string())
        padded = pc.ascii_rpad(starts, 8, "\0").buffers()[2]
        keys[at : at + _BATCH] = np.frombuffer(padded, ">u8", len(starts))
    return keys
