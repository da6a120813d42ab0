"""Telling a column of text from one of numbers or dates that has a few slips, such as n.a."""

import re
from collections.abc import Collection

import numpy as np

from puretree.core.errors import Option, note
from puretree.core.hints import brief, some
from puretree.reading.cells.codes import FEW, are_padded, is_code, names_codes
from puretree.reading.cells.conventions import Conventions
from puretree.reading.cells.number_column import NumberReader
from puretree.reading.cells.raw_column import RawColumn
from puretree.reading.numbers import MARKS, measure
from puretree.reading.sources.strips import Listed, Strip

_GLANCE = 24  # rows, spread over a column, that show whether it is worth a closer look
_CENSORED = re.compile(r"[<>≤≥]=? ?-?[0-9.,]+")


def has_digits(column: RawColumn) -> bool:
    """Return whether a column could be numbers or dates. One with many levels is not searched."""
    return len(column.cells) > _GLANCE or bool(re.search(r"\d", "".join(column.cells.cells())))


def glance_at(column: RawColumn, conventions: Conventions) -> Strip:
    """Return the cells of some rows that are not plainly missing, spread over the column."""
    if 2 * len(column.cells) > len(column.codes):  # then the different cells stand for the rows
        return _spread(column.cells)
    rows = np.cumsum(np.where(column.cells.among(conventions.gaps), 0, column.counts))
    picks = np.linspace(1, rows[-1], _GLANCE) if len(rows) and rows[-1] else np.empty(0)
    return column.cells.take(np.searchsorted(rows, picks))


def _spread(cells: Strip) -> Strip:
    return cells.take(np.linspace(0, len(cells) - 1, _GLANCE).astype(int))


def are_slips(values: int, different: int, words: int, different_words: int) -> bool:
    """Return whether the rows that hold words are too few, or too alike, to be levels."""
    few = different_words <= min(FEW, different // 3)
    return values > 19 * words or (different > FEW and few)


def refuse_slips(column: RawColumn, conventions: Conventions) -> None:
    """Refuse a column of numbers with some slips among them, and note one that may be such."""
    marks = [conventions.given_mark] if conventions.given_mark else MARKS

    def unit_of(cell: str) -> str | None:
        return next((found[1] for mark in marks if (found := measure(cell, mark))), None)

    def is_wordy(glance: Strip) -> bool:
        return list(map(unit_of, glance.cells())).count(None) > 0.75 * _GLANCE

    if len(column.cells) > _GLANCE and all(
        map(is_wordy, (_spread(column.cells), glance_at(column, conventions)))
    ):
        return
    cells, counts = column.cells.cells(), column.counts
    gaps = np.array(list(map(conventions.is_gap, cells)), bool)
    units = [None if gap else unit_of(cell) for cell, gap in zip(cells, gaps, strict=True)]
    numeric = np.array([unit is not None for unit in units], bool)
    if not numeric.any() or _are_codes(column) or _are_phrases([u for u in units if u is not None]):
        return
    strays = column.as_they_come(~numeric & ~gaps)
    words = [cells[at] for at in strays]
    different = sum(not _CENSORED.fullmatch(word) for word in words)
    number_rows, word_rows = counts[numeric].sum(), counts[strays].sum()
    if are_slips(number_rows, numeric.sum(), word_rows, different):
        reader = NumberReader(column.name, conventions, settled=False)
        if words:
            raise column.blame(reader.stray(words), strays[0])
        # The numbers may disagree on their decimal mark or their unit, which reading them shows.
        rows = np.flatnonzero(np.append(numeric, False)[column.codes])
        reader.add(Listed(cells).take(column.codes[rows]), column.lines[rows])
    elif number_rows > word_rows and numeric.sum() > 4 and len(words) <= 3:
        note(
            f"column {brief(column.name)} is read as text because of {some(words)}.",
            ("Pass ", Option("missing"), ' with each word that means "unknown"'),
            "to read the rest as numbers.",
        )


def _are_codes(column: RawColumn) -> bool:
    with_zeros = column.counts[list(map(is_code, column.cells.cells()))].sum()
    few = len(column.cells) <= FEW and are_padded(with_zeros, len(column.codes))
    return bool(with_zeros) and (few or names_codes(column.name))


def _are_phrases(units: Collection[str]) -> bool:
    """Return whether what follows the numbers is words of many kinds, as in 3 days or 12 Main."""
    words = {unit.lower() if unit[:1].isalpha() else "" for unit in units}
    return len(words) > (1 if len(units) <= FEW else 3)
