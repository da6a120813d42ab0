"""The cells of one column in some consecutive rows, before they have a meaning."""

import re
from abc import ABC, abstractmethod
from collections.abc import Collection, Sequence
from contextlib import suppress
from math import inf

import numpy as np

from puretree.data.cells import Array
from puretree.reading.names import PADDING, clean
from puretree.reading.numbers import PLAIN, Mark

_UNUSUAL = re.compile(r"[^0-9.eE+\n-]|\n0[0-9]")
_SWAPPED = str.maketrans(".,", ",.")


class Strip(ABC):
    """Cells without their padding, held by Python or, if there are many, by Arrow."""

    padding = ""  # the characters that may have been around them

    @abstractmethod
    def __len__(self) -> int: ...

    @abstractmethod
    def cells(self) -> list[str]:
        """Return the cells as a CSV would spell them."""

    @abstractmethod
    def take(self, rows: Array) -> "Strip":
        """Return the cells at some positions."""

    @abstractmethod
    def distinct(self) -> "tuple[Array, Strip]":
        """Return a code for each cell, -1 for a null, and the different cells as they come."""

    @abstractmethod
    def holds(self, character: str) -> bool:
        """Return whether any cell is spelled with a character."""

    @abstractmethod
    def among(self, words: Collection[str]) -> Array:
        """Return the mask of the cells that are one of some words, or a typed null."""

    @abstractmethod
    def numbers(self, mark: Mark) -> Array:
        """Return the plain numbers at the speed of C, NaN for a typed null, and else infinity.

        Law: a finite result is the nearest float to what `quantity` gives, for a cell that has no
        leading zero. Single digits may come as int8.
        """

    @abstractmethod
    def ranked(self) -> "tuple[Array, Strip]":
        """Return what `distinct` does, with the different cells sorted. None may be a null."""

    @staticmethod
    @abstractmethod
    def joined(strips: "list[Strip]") -> "Strip":
        """Return strips laid end to end. The list is emptied, so that its memory can go."""

    def stamps(self) -> tuple[Array, bool]:
        """Return the dates that take no work, NaT for the rest, and whether they had a zone."""
        return np.full(len(self), "NaT", "M8[us]"), False

    def levels(self) -> Sequence[str]:
        """Return a great many cells as a column's levels, in as little room as can be."""
        return tuple(self.cells())

    def cell(self, row: int) -> str:
        return self.take(np.array([row])).cells()[0]

    def first(self, count: int) -> list[str]:
        return self.take(np.arange(min(count, len(self)))).cells()


class Listed(Strip):
    def __init__(self, cells: list[str], padding: str = "") -> None:
        self._cells, self.padding = cells, padding

    def __len__(self) -> int:
        return len(self._cells)

    def cells(self) -> list[str]:
        return self._cells

    def take(self, rows: Array) -> Strip:
        return Listed(list(map(self.cells().__getitem__, rows.tolist())), self.padding)

    def distinct(self) -> tuple[Array, Strip]:
        return self._coded_by(list(dict.fromkeys(self.cells())))

    def ranked(self) -> tuple[Array, Strip]:
        return self._coded_by(sorted(set(self.cells())))

    @staticmethod
    def joined(strips: list[Strip]) -> Strip:
        cells = [cell for strip in strips for cell in strip.cells()]
        strips.clear()
        return Listed(cells)

    def _coded_by(self, different: list[str]) -> tuple[Array, Strip]:
        code = dict(zip(different, range(len(different)), strict=True))
        return np.fromiter(map(code.__getitem__, self.cells()), np.int32), Listed(different)

    def holds(self, character: str) -> bool:
        return character in "".join(self.cells())

    def among(self, words: Collection[str]) -> Array:
        return np.fromiter(map(words.__contains__, self.cells()), bool)

    def numbers(self, mark: Mark) -> Array:
        cells = self.cells() if mark == "." else [c.translate(_SWAPPED) for c in self.cells()]
        if not _UNUSUAL.search("\n" + "\n".join(cells)):
            with suppress(ValueError):
                return np.array([cell or inf for cell in cells], float)
        plain = {cell: float(cell) if PLAIN.fullmatch(cell) else inf for cell in set(cells)}
        return np.fromiter(map(plain.__getitem__, cells), float)


def trimmed(cells: list[str]) -> Strip:
    """Return the strip of some cells as a file spelled them."""
    text = "".join(cells)
    if text.encode().isalnum() or not (padding := padding_in(text)):
        return Listed(cells)
    bare = list(map(str.strip if text.isascii() else clean, cells))
    return Listed(bare, "" if bare == cells else padding)


def padding_in(text: str) -> str:
    return "".join(filter(text.__contains__, PADDING))
