"""A training column as it was spelled, until all of it is there to show its kind."""

from functools import cached_property

import numpy as np
from attrs import frozen

from puretree.core.errors import DataError
from puretree.core.values import Feature
from puretree.data.cells import Array, narrow_codes
from puretree.reading.sources.strips import Listed, Strip

_SAMPLE = 10_000  # different cells in one block that show a column to hold identifiers


@frozen
class Spelled:
    """A column's different `cells`, sorted. Each row has a line, and a code or -1 for a null."""

    name: Feature
    cells: Strip
    codes: Array
    lines: Array
    padding: str

    @cached_property
    def counts(self) -> Array:
        """The number of rows for each of the cells."""
        return np.bincount(self.codes + 1, minlength=len(self.cells) + 1)[1:]

    def as_they_come(self, mask: Array) -> list[int]:
        """Return the positions of some of the cells, in the order of their first rows."""
        return list(dict.fromkeys(self.codes[np.append(mask, False)[self.codes]].tolist()))

    def blame(self, error: DataError, at: int) -> DataError:
        """Return an error with the first line on which a cell is."""
        return error.at(line=int(self.lines[np.argmax(self.codes == at)]))


class Spellings:
    """Gathers a column block by block, holding each block's different cells once.

    Identifiers hardly repeat, so their later blocks are held whole, with no codes.
    """

    def __init__(self) -> None:
        self._codes: list[Array | None] = []
        self._cells: list[Strip] = []
        self._padding: set[str] = set()
        self._are_identifiers = False

    def add(self, strip: Strip) -> None:
        self._padding.update(strip.padding)
        if self._are_identifiers and not strip.among(()).any():  # with no null, which needs a code
            self._codes.append(None)
            self._cells.append(strip)
        else:
            codes, cells = strip.distinct()
            counting = len(cells) == len(strip)
            self._codes.append(None if counting else narrow_codes(codes, len(cells)))
            self._cells.append(cells)
            self._are_identifiers = len(cells) > max(0.99 * len(strip), _SAMPLE)

    def finish(self, name: Feature, lines: Array) -> Spelled:
        sizes = list(map(len, self._cells))
        holder = next((type(each) for each in self._cells if type(each) is not Listed), Listed)
        places, cells = holder.merged(self._cells, len(lines))
        places, parts = narrow_codes(places, len(cells) + 1), []
        for own, codes in zip(np.split(places, np.cumsum(sizes)[:-1]), self._codes, strict=True):
            parts.append(own if codes is None else np.append(own, own.dtype.type(-1)).take(codes))
        return Spelled(name, cells, np.concatenate(parts), lines, "".join(sorted(self._padding)))
