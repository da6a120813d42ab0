"""The kind of a training column that is not simply numbers: booleans, codes or text."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import TypeAlias

import numpy as np

from puretree.core.errors import Option, note
from puretree.core.hints import brief, some
from puretree.core.values import Feature
from puretree.data.cells import Array, Cells, coded
from puretree.data.schema import Spelling
from puretree.reading.cells.conventions import Conventions
from puretree.reading.cells.number_column import Numbers
from puretree.reading.cells.spellings import Spelled
from puretree.reading.numbers import MARKS, TRUTHS, is_code, measure
from puretree.reading.sources.strips import Listed, Strip

Read: TypeAlias = tuple[Cells, Spelling]

FEW = 10  # different numbers that may be levels, as in 2, 3, 4, 5more; and words that may be slips
_GLANCE = 24  # rows, spread over a column, that show whether it is worth a closer look
_CENSORED = re.compile(r"[<>≤≥]=? ?-?[0-9.,]+")
_CODE_NAME = re.compile(
    r"(^|[^a-z])((zip|post|postal|bar)?codes?|zip|postal|plz|cep|ids?|fips|geoid|(tele)?phone|tel"
    r"|ssn|sku|isbn|ean|upc|iban|pin|account|(no|nr|num|number)\.?$)($|[^a-z])"
)


def names_codes(name: Feature) -> bool:
    """Return whether a column's name says that digits in it are codes, as in ZipCode."""
    return bool(_CODE_NAME.search(re.sub("(?<=[a-z])(?=[A-Z])", " ", str(name)).lower()))


def are_codes(cells: Cells, zero_padded: int) -> bool:
    """Return whether numbers have few different values, and more leading zeros than a slip."""
    return 100 * zero_padded > len(cells.data) and len(np.unique(cells.data)) <= FEW


def as_booleans(column: Spelled, conventions: Conventions) -> Read | None:
    if len(column.cells) > 100:
        return None
    cells = column.cells.cells()
    missing = list(filter(conventions.is_gap, cells))
    if not all(cell.lower() in TRUTHS or cell in missing for cell in cells):
        return None
    truths = [None if cell in missing else TRUTHS[cell.lower()] for cell in cells]
    return coded(column.codes, truths, "boolean"), Spelling(missing=missing)


def has_digits(column: Spelled) -> bool:
    """Return whether a column could be numbers or dates. One with many levels is not searched."""
    return len(column.cells) > _GLANCE or bool(re.search(r"\d", "".join(column.cells.cells())))


def glance_at(column: Spelled, conventions: Conventions) -> Strip:
    """Return the cells of some rows that are not plainly missing, whatever the rows' order."""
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


def check_words(column: Spelled, conventions: Conventions) -> None:
    """Refuse a column of numbers with some slips among them."""
    decimals = conventions.decimals
    marks = [decimals.mark] if decimals.given and decimals.mark else MARKS

    def unit_of(cell: str) -> str | None:
        return next((found[1] for mark in marks if (found := measure(cell, mark))), None)

    if len(column.cells) > _GLANCE:  # most of the different cells, or of the rows, are numbers
        glances = _spread(column.cells).cells(), glance_at(column, conventions).cells()
        if all(4 * list(map(unit_of, cells)).count(None) > 3 * _GLANCE for cells in glances):
            return
    cells, counts = column.cells.cells(), column.counts
    if (zeros := list(map(is_code, cells))).count(True) and (
        names_codes(column.name)
        or (len(cells) <= FEW and 100 * counts[zeros].sum() > len(column.codes))
    ):
        return
    units = [None if conventions.is_gap(cell) else unit_of(cell) for cell in cells]
    numeric = np.array([unit is not None for unit in units], bool)
    wordy = ~numeric & ~np.array(list(map(conventions.is_gap, cells)), bool)
    if not numeric.any() or _are_labelled(units, counts):
        return
    strays = column.as_they_come(wordy)
    words = [cells[at] for at in strays]
    different = sum(not _CENSORED.fullmatch(word) for word in words)
    numbers, values = counts[numeric].sum(), int(numeric.sum())
    reader = Numbers(conventions)
    if are_slips(numbers, values, counts[wordy].sum(), different):
        # With no word at all, the numbers disagree on their decimal mark or their unit.
        strays = strays or column.as_they_come(numeric)
        if not words and (at := reader.add(Listed([cells[at] for at in strays]))) is not None:
            strays, words = strays[at:], [cells[strays[at]]]
        if words:
            raise column.blame(reader.stray(column.name, words, settled=False), strays[0])
    elif numbers > counts[wordy].sum() and values > 4 and len(words) <= 3:
        note(
            f"column {brief(column.name)} is read as text because of {some(words)}.",
            ("Pass ", Option("missing"), ' with each word that means "unknown"'),
            "to read the rest as numbers.",
        )


def _are_labelled(units: Sequence[str | None], counts: Array) -> bool:
    """Return whether what follows the numbers is words of many kinds, as in 3 days or 12 Main."""
    rows: Counter[str] = Counter()
    for unit, count in zip(units, counts.tolist(), strict=True):
        if unit is not None:
            rows[unit.lower() if unit[:1].isalpha() else ""] += count
    few = sum(unit is not None for unit in units) <= FEW
    return len(rows) > 1 and (few or len(rows) > 3)
