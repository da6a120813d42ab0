"""Subtotals between the rows of a table: rows that say so, and add up the rows above them."""

import re
from collections import Counter
from collections.abc import Iterable
from math import isclose
from typing import TypeAlias

from puretree.reading.names import clean
from puretree.reading.numbers import MARKS, Mark, measure
from puretree.reading.sources.raw_rows import Row

LONGEST_GROUP = 2_000  # rows with no subtotal, after which none is looked for

_STEMS = (b"totaa?l", rb"sum(?:me)?\b", b"gesamt", b"ergebnis")  # each is quick to search for
_WORD = r"(?:sub[- ]?|grand |zwischen|teil)?(?:totaa?l[se]?|sum|summe|gesamt|ergebnis)"
# Total north, or North total
_CAPTION = re.compile(rf"(?i){_WORD}\b(?P<after>.{{0,60}})|(?P<before>.{{1,60}})\b{_WORD}:?")

Figures: TypeAlias = dict[tuple[Mark, int], float]
"""Numbers by their decimal mark, which is not yet known, and by their position in a row."""


class Subtotals:
    """Takes the subtotals out of a table's rows, which it is given in order, and has their `lines`.

    The word alone proves nothing, since Total may be a firm and Total loss a kind of claim. The
    `levels` are known to be data.
    """

    def __init__(self, levels: Iterable[object]) -> None:
        self.lines: list[int] = []
        self._first_caption = ""
        self._size = 0  # of the group: the rows since the last subtotal
        self._unsummed: list[list[str]] = []
        self._above: list[str] = []  # the last row of data that is summed
        self._levels = set(levels)  # a caption that was data once always is
        self._sums: Figures = {}  # of all the other rows of data so far
        self._terms = Counter[tuple[Mark, int]]()  # the group's figures in each sum, but zeros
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
        had_none = not self.lines
        kept = [row for row in rows if not self._takes(*row)]
        if had_none and self.lines and self._is_chance(rows, kept):
            self.lines, self._size = [], LONGEST_GROUP + 1
            return rows
        return kept

    def _is_chance(self, rows: list[Row], kept: list[Row]) -> bool:
        """Return whether over a quarter of the rows with the first subtotal's caption are data."""
        everywhere, on_data = (
            sum(self._first_caption in map(clean, cells) for _, cells in some)
            for some in (rows, kept)
        )
        return 4 * on_data > everywhere

    def _takes(self, line: int, cells: list[str]) -> bool:
        if self._size > LONGEST_GROUP:
            return False
        row = list(map(clean, cells))
        if captions := [c for c in row if c not in self._levels and _CAPTION.fullmatch(c)]:
            self._sum_up()
            # Right below a subtotal may come that of several groups.
            for start in reversed(range(len(self._starts))[-1 if self._size else 0 :]):
                if self._adds_up(row, captions[0], self._starts[start]):
                    self._starts[start + 1 :] = [self._sums.copy()]
                    self._first_caption = self._first_caption or captions[0]
                    self.lines.append(line)
                    self._terms.clear()
                    self._size = 0
                    return True
            self._levels.update(captions)
        self._size += 1
        self._unsummed.append(cells)
        return False

    def _sum_up(self) -> None:
        for cells in self._unsummed:
            self._above = list(map(clean, cells))
            for place, figure in _figures(self._above).items():
                self._sums[place] = self._sums.get(place, 0.0) + figure
                self._terms[place] += figure != 0
        self._unsummed.clear()

    def _adds_up(self, row: list[str], caption: str, start: Figures) -> bool:
        """Return whether a row's figures are sums. Some may be something else, such as averages."""
        sums, added = dict[int, float](), dict[int, float]()  # the latter of two figures or more
        for place, figure in _figures(row).items():
            total = self._sums.get(place, 0) - start.get(place, 0)
            has_terms = self._terms[place] > 1 or not self._size
            is_exact = isclose(figure, total, rel_tol=1e-11)
            if is_exact or ((has_terms or self.lines) and isclose(figure, total, rel_tol=1e-3)):
                sums[place[1]] = figure
                if has_terms and figure:
                    added[place[1]] = figure if is_exact else float(f"{figure:.2g}")
        if not any(sums.values()):
            return False
        changed = [
            cell
            for at, (cell, above) in enumerate(zip(row, self._above, strict=True))
            if at not in sums and cell not in (caption, above)
        ]
        others = sum(map(bool, changed))
        name = "".join(_CAPTION.fullmatch(caption).groups("")).strip(" :")  # type: ignore[union-attr]
        # Data often repeat a figure, such as the year. The subtotal of one row repeats them all.
        if not added and others and (name or not self.lines):
            return False
        if self.lines:
            return 3 * len(sums) >= others
        # The first one must be no chance, as 1 + 2 = 3 is. The signs are weighed in digits.
        signs = sum(map(_digits, (added or sums).values())) + ("" in changed) - 2 * others
        if name and name.lower() in map(str.lower, self._above):
            return signs >= 1
        if added:
            return signs >= (3 if name else 2)
        is_more_than_a_year = "" in changed or sum(map(bool, sums.values())) > 1
        return not name and self._size == 1 and signs >= 3 and is_more_than_a_year


def _digits(figure: float) -> float:
    """Return how many digits a figure has. Round ones agree by chance, so last zeros count half."""
    digits = f"{abs(figure):.12g}".partition("e")[0].replace(".", "").lstrip("0")
    return (len(digits) + len(digits.rstrip("0"))) / 2


def _has_stem(text: bytes) -> bool:
    lowered = text.lower()
    return any(re.search(stem, lowered) for stem in _STEMS)


def _figures(cells: list[str]) -> Figures:
    found = {(mark, at): measure(cell, mark) for mark in MARKS for at, cell in enumerate(cells)}
    return {place: each[0] for place, each in found.items() if each and abs(each[0]) < 1e300}
