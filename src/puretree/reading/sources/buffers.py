"""Arrays to and from Arrow, through their buffers, since pyarrow's own ways import pandas."""

from collections.abc import Collection
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from puretree.data.cells import Array

POOL = pa.system_memory_pool()  # for whole columns, since it gives back at once what is freed


def to_numpy(array: Any, kind: type[np.generic], null: float) -> Array:
    """Return an array of numbers of that kind, with a number for each null. It may be read-only."""
    if not len(array):
        return np.empty(0, kind)
    values = np.frombuffer(array.buffers()[1], kind, len(array) + array.offset)[array.offset :]
    return np.where(to_mask(array.is_null()), null, values) if array.null_count else values


def from_numpy(whole_numbers: Array) -> Any:
    kind, data = pa.from_numpy_dtype(whole_numbers.dtype), np.ascontiguousarray(whole_numbers)
    return pa.Array.from_buffers(kind, len(data), [None, pa.py_buffer(data)])


def to_mask(booleans: Any) -> Array:
    """Return an array of booleans, with False for a null."""
    if not len(booleans):
        return np.empty(0, bool)
    booleans = pc.and_kleene(booleans, booleans.is_valid()) if booleans.null_count else booleans
    bits = np.unpackbits(np.frombuffer(booleans.buffers()[1], np.uint8), bitorder="little")
    return bits[booleans.offset : booleans.offset + len(booleans)].view(bool)


def from_strings(cells: Collection[str]) -> Any:
    encoded = [cell.encode(errors="replace") for cell in cells]
    offsets = np.cumsum([0, *map(len, encoded)], dtype=np.int32)
    return pa.StringArray.from_buffers(len(cells), *map(pa.py_buffer, (offsets, b"".join(encoded))))
