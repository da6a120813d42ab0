"""Subtotals between the rows of a table: rows that say so, and add up the rows above them."""

import re
from math import isclose
from typing import TypeAlias

from puretree.reading.names import clean
from puretree.reading.numbers import MARKS, Mark, measure
from puretree.reading.sources.raw_rows import Row

LONGEST_GROUP = 2_000  # rows with no subtotal, after which none is looked for

_STEMS = (b"totaa?l", rb"sum(?:me)?\b", b"gesamt", b"ergebnis")  # each is quick to search for
_WORD = r"(?:sub|zwischen|teil)?(?:totaa?l[se]?|sum|summe|gesamt|ergebnis)"
_CAPTION = re.compile(rf"(?i){_WORD}\b.{{0,60}}|.{{1,60}}\b{_WORD}:?")  # Total north, North total

Figures: TypeAlias = dict[tuple[Mark, int], float]
"""Numbers by their decimal mark, which is not yet known, and by their position in a row."""


class Subtotals:
    """Takes the subtotals out of a table's rows, which it is given in order, and has their `lines`.

    The word alone proves nothing, since Total may be a firm and Total loss a kind of claim.
    """

    def __init__(self) -> None:
        self.lines: list[int] = []
        self._size = 0  # of the group: the rows since the last subtotal
        self._unsummed: list[list[str]] = []
        self._sums: Figures = {}  # of all the other rows of data so far
        self._starts: list[Figures] = [{}]  # what the sums were where a group may have started

    def may_lie_in(self, text: bytes, rows: int) -> bool:
        """Return whether some rows must be looked at. If not, they end the search."""
        if self._size <= LONGEST_GROUP and (self._size + rows <= LONGEST_GROUP or _has_stem(text)):
            return True
        self._size += rows
        return False

    def removed_from(self, rows: list[Row]) -> list[Row]:
        if self._size > LONGEST_GROUP:
            return rows
        if not _has_stem(" ".join(" ".join(cells) for _, cells in rows).encode()):
            self._size += len(rows)
            self._unsummed += (cells for _, cells in rows)
            return rows
        return [row for row in rows if not self._takes(*row)]

    def _takes(self, line: int, cells: list[str]) -> bool:
        if self._size <= LONGEST_GROUP and any(map(_CAPTION.fullmatch, map(clean, cells))):
            while self._unsummed:
                for place, figure in _figures(self._unsummed.pop()).items():
                    self._sums[place] = self._sums.get(place, 0.0) + figure
            # Right below a subtotal may come that of several groups.
            for start in reversed(range(len(self._starts))[-1 if self._size else 0 :]):
                if self._adds_up(cells, self._starts[start]):
                    self._starts[start + 1 :] = [self._sums.copy()]
                    self.lines.append(line)
                    self._size = 0
                    return True
        self._size += 1
        self._unsummed.append(cells)
        return False

    def _adds_up(self, cells: list[str], start: Figures) -> bool:
        """Return whether a row's figures are sums. Some may be something else, such as averages."""
        sums = {
            place[1]: figure
            for place, figure in _figures(cells).items()
            if isclose(figure, self._sums.get(place, 0) - start.get(place, 0), rel_tol=1e-3)
        }
        filled = sum(map(bool, map(clean, cells)))
        others, has_blank = filled - len(sums) - 1, filled < len(cells)
        if not any(sums.values()):
            return False
        if self.lines:
            return 3 * len(sums) >= others
        # The first one must be no chance, as 1 + 2 = 3 is, or the row above it once more.
        if self._size == 1 and not has_blank and (others or len(sums) == 1):
            return False
        figures = (f"{abs(n):.3g}".replace(".", "") for n in sums.values() if n != 1)
        digits = sum(len(figure.lstrip("0")[:3]) for figure in figures)
        return digits + has_blank >= 2 + others / 2


def _has_stem(text: bytes) -> bool:
    lowered = text.lower()
    return any(re.search(stem, lowered) for stem in _STEMS)


def _figures(cells: list[str]) -> Figures:
    found = {
        (mark, at): measure(clean(cell), mark) for mark in MARKS for at, cell in enumerate(cells)
    }
    return {place: each[0] for place, each in found.items() if each}
