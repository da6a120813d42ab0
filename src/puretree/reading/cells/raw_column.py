"""A training column as it was spelled, until all of it is there to show its kind."""

from functools import cached_property
from typing import TypeAlias

import numpy as np
from attrs import evolve, frozen

from puretree.core.errors import DataError
from puretree.core.values import Feature
from puretree.data.cells import Array, Cells, narrow_codes
from puretree.data.schema import Spelling
from puretree.reading.sources.strips import Listed, Strip

Read: TypeAlias = tuple[Cells, Spelling]
"""A column whose kind is known."""

_MANY = 10_000  # cells of the first block that show whether a column repeats


@frozen
class RawColumn:
    """A column's `cells`. Each row has a line, and a position among them or -1 for a null."""

    name: Feature
    cells: Strip
    codes: Array
    lines: Array
    is_sorted: bool = False

    @cached_property
    def counts(self) -> Array:
        """The number of rows for each of the cells."""
        return np.bincount(self.codes + 1, minlength=len(self.cells) + 1)[1:]

    def sorted(self) -> "RawColumn":
        """Return the column with each different cell once, and in order."""
        if self.is_sorted:
            return self
        ranks, cells = self.cells.ranked()
        codes = np.append(narrow_codes(ranks, len(cells) + 1), np.int8(-1)).take(self.codes)
        return evolve(self, cells=cells, codes=codes, is_sorted=True)

    def as_they_come(self, mask: Array) -> list[int]:
        """Return the positions of some of the cells, in the order of their first rows."""
        return list(dict.fromkeys(self.codes[np.append(mask, False)[self.codes]].tolist()))

    def blame(self, error: DataError, at: int) -> DataError:
        """Return an error with the first line on which a cell is."""
        return error.at(line=int(self.lines[np.argmax(self.codes == at)]))


class RawReader:
    """Gathers a column block by block, holding each block's different cells once."""

    def __init__(self) -> None:
        self._codes: list[Array | None] = []  # None for a block that is held whole
        self._cells: list[Strip] = []
        self._repeats = True
        self.padding: set[str] = set()

    def add(self, strip: Strip, lines: Array) -> None:
        self.padding.update(strip.padding)
        if not self._cells and len(strip) > _MANY:
            self._repeats = len(strip.take(np.arange(_MANY)).distinct()[1]) <= 0.99 * _MANY
        if self._repeats or strip.among(()).any():  # a null needs a code
            codes, cells = strip.distinct()
            self._codes.append(narrow_codes(codes, len(cells)))
            self._cells.append(cells)
        else:
            self._codes.append(None)
            self._cells.append(strip)

    def finish(self, name: Feature, lines: Array) -> RawColumn:
        """Return the column. If it hardly repeats it is left unsorted, as timestamps may stay."""
        sizes = list(map(len, self._cells))
        holder = next((type(each) for each in self._cells if not isinstance(each, Listed)), Listed)
        cells = holder.joined(self._cells)
        places = np.arange(len(cells), dtype=np.int32)
        if self._repeats:
            places, cells = cells.distinct()
            ranks, cells = cells.ranked()
            places = narrow_codes(ranks, len(cells) + 1)[places]
        parts = [
            own if codes is None else np.append(own, np.int8(-1)).take(codes)
            for own, codes in zip(np.split(places, np.cumsum(sizes)[:-1]), self._codes, strict=True)
        ]
        self._codes.clear()
        return RawColumn(name, cells, np.concatenate(parts), lines, is_sorted=self._repeats)
