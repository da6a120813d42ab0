"""Arrays that are built up a block of rows at a time."""

import numpy as np

from puretree.data.cells import Array


class Pile:
    """An array that grows in place, in the narrowest type that its parts have needed."""

    def __init__(self) -> None:
        self._bytes, self._type = bytearray(), np.dtype(np.int8)

    def __len__(self) -> int:
        return len(self._bytes) // self._type.itemsize

    def add(self, part: Array) -> None:
        if (wider := np.promote_types(self._type, part.dtype)) != self._type:
            self._bytes, self._type = bytearray(self.array().astype(wider).data), wider
        self._bytes += np.ascontiguousarray(part, self._type).data

    def array(self) -> Array:
        return np.frombuffer(self._bytes, self._type)
