"""A training column that is not all numbers: booleans, text, or numbers with a stray cell."""

import numpy as np

from puretree.core.errors import note
from puretree.core.values import Feature
from puretree.data.cells import Array, Coded, coded
from puretree.reading.columns import Conventions, Numbers, Spellings, stray
from puretree.reading.names import plainly
from puretree.reading.numbers import MARKS, TRUTHS, is_code, number
from puretree.reading.rows import brief, some

_FEW_WORDS = 3
_MOST_GRADES = 10  # different numbers that may be levels beside a word, as in 2, 3, 4, 5more


def as_levels(
    name: Feature, column: Spellings, lines: Array, conventions: Conventions, *, forced: bool
) -> Coded:
    """Return a column that is not all numbers as booleans or text, or refuse its stray cell."""
    codes, cells = column.finish()
    if not forced:
        if all(cell.lower() in TRUTHS or conventions.is_gap(cell) for cell in cells):
            truths = {**TRUTHS, **dict.fromkeys(map(str.lower, conventions.gaps))}
            return coded(codes, [truths.get(cell.lower()) for cell in cells], "boolean")
        _check_words(name, codes, cells, lines, conventions)
    # Where one letter is encoded in two ways, or a space is unbreakable, the plain spelling wins.
    plain = {cell: plainly(cell) for cell in cells if not cell.isascii()}
    present = set(plain.values()).intersection(cells)
    same: dict[str, str | None] = {cell: twin for cell, twin in plain.items() if twin in present}
    same |= dict.fromkeys(conventions.gaps)
    return coded(codes, list(map(same.get, cells, cells)), "text")


def _check_words(
    name: Feature, codes: Array, cells: list[str], lines: Array, conventions: Conventions
) -> None:
    """Refuse a column of over 95% numbers, or of many different numbers and only a few words."""
    decimals = conventions.decimals
    marks = [decimals.mark] if decimals.given and decimals.mark else MARKS
    counts = np.bincount(codes).tolist()
    words: dict[str, int] = {}
    numbers, different, wordy = 0, 0, 0
    for cell, count in zip(cells, counts, strict=True):
        if conventions.is_gap(cell):
            continue
        if number(cell, marks) is not None:
            numbers, different = numbers + count, different + 1
            continue
        words[cell], wordy = count, wordy + count
        if len(words) > _FEW_WORDS and 20 * wordy >= len(codes):
            return
    if any(map(is_code, cells)):
        return
    if numbers > 19 * wordy or (different > _MOST_GRADES and len(words) <= _FEW_WORDS):
        # With no word at all, the numbers disagree on their decimal mark or their unit.
        code = cells.index(next(iter(words))) if words else Numbers(conventions).add(cells)
        assert code is not None
        raise stray(
            int(lines[np.argmax(codes == code)]), name, cells[code], decimals, trained=False
        )
    if numbers > wordy and different > 4 and len(words) <= _FEW_WORDS:
        note(
            f"column {brief(name)} is read as text because of {some(words)}. "
            'Pass --missing with each word that means "unknown" to read the rest as numbers.'
        )
