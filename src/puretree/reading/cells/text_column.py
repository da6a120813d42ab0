"""A training column of booleans, or of text whose levels may be typed as Yes, yes and YES."""

from typing import Any, cast

import numpy as np

from puretree.core.errors import Option, note
from puretree.core.hints import brief, some
from puretree.data.cells import Coded, coded
from puretree.data.schema import Spelling
from puretree.reading.cells.conventions import Conventions
from puretree.reading.cells.raw_column import RawColumn, Read
from puretree.reading.names import loosely, plainly
from puretree.reading.notes import SpellingVariants
from puretree.reading.numbers import TRUTHS

_MOST = 10_000  # levels, beyond which they are identifiers, whose letter case may matter


def as_booleans(column: RawColumn, conventions: Conventions) -> Read | None:
    if len(column.cells) > 100:
        return None
    cells = column.cells.cells()
    missing = list(filter(conventions.is_gap, cells))
    if not all(cell.lower() in TRUTHS or cell in missing for cell in cells):
        return None
    truths = [None if cell in missing else TRUTHS[cell.lower()] for cell in cells]
    return coded(column.codes, truths, "boolean"), Spelling(missing=missing)


def as_text(column: RawColumn, conventions: Conventions, merge: str | None) -> Read:
    """Return a sorted column as text. With `merge`, a word for its levels, each is spelled once."""
    gaps = column.cells.among(conventions.gaps)
    missing = column.cells.take(np.flatnonzero(gaps)).cells()
    if len(column.cells) > _MOST:
        cells = column.cells.take(np.flatnonzero(~gaps)) if missing else column.cells
        codes, levels = column.codes, cast(Any, cells.levels())
        if missing:
            recode = np.append(np.where(gaps, -1, np.cumsum(~gaps) - 1), -1)
            codes = recode.astype(codes.dtype)[codes]
        return Coded(codes, levels, "text"), Spelling(missing=missing)
    spelled = column.cells.cells()
    counts = dict(zip(spelled, column.counts.tolist(), strict=True))
    for cell in missing:
        del counts[cell]
    # Where one letter is encoded in two ways, or a space is unbreakable, the plain spelling wins.
    variants = {cell: plainly(cell) for cell in counts if not (cell.isascii() or conventions.exact)}
    variants = {cell: twin for cell, twin in variants.items() if twin != cell and twin in counts}
    for cell, twin in variants.items():
        counts[twin] += counts.pop(cell)
    typed = _typed_variants(column, counts, merge)
    variants = {cell: typed.get(twin, twin) for cell, twin in variants.items()} | typed
    meanings = [None if cell in missing else variants.get(cell, cell) for cell in spelled]
    return coded(column.codes, meanings, "text"), Spelling(missing=missing, variants=variants)


def _typed_variants(column: RawColumn, counts: dict[str, int], merge: str | None) -> dict[str, str]:
    """Return the rarer spellings of each level, if they are to be merged. A note tells of them."""
    alike: dict[str, list[str]] = {}
    for cell in counts:
        alike.setdefault(loosely(cell), []).append(cell)
    if not (twins := [cells for cells in alike.values() if len(cells) > 1]):
        return {}
    # In short codes, such as the genotypes AA, Aa and aa, the case is the meaning. Not in Y and n.
    if not merge or (len(alike) != 2 and max(map(len, counts)) <= 2):
        note(
            f"column {brief(column.name)} has levels that differ only in letter case or "
            f"punctuation, such as {some(twins[0])}.",
            "They are kept apart.",
            kind=SpellingVariants,
        )
        return {}
    usual = [max(cells, key=counts.__getitem__) for cells in twins]
    variants = {c: one for one, cells in zip(usual, twins, strict=True) for c in cells if c != one}
    old = min(variants)
    note(
        f"column {brief(column.name)} has {merge} that differ only in letter case or a final "
        f"period: {brief(old)} is read as {brief(variants[old])}.",
        ("Pass ", Option("text", column.name), " to keep them apart."),
        kind=SpellingVariants,
    )
    return variants
