"""Levels that are probably one word typed in several ways, such as Yes, yes and YES."""

from typing import cast

import numpy as np

from puretree.core.errors import note
from puretree.core.values import Feature
from puretree.data.cells import Coded, coded
from puretree.reading.columns import option
from puretree.reading.names import loosely
from puretree.reading.notes import SpellingVariants
from puretree.reading.rows import brief, some


def one_spelling(name: Feature, labels: Coded) -> Coded:
    """Return labels with each class in its commonest spelling."""
    if labels.kind != "text":
        return labels
    spellings = cast(tuple[str, ...], labels.values)
    counts = np.bincount(labels.data[labels.data >= 0], minlength=len(spellings))
    usual: dict[str, str] = {}
    for at in np.argsort(-counts, kind="stable").tolist():
        usual.setdefault(loosely(spellings[at]), spellings[at])
    # In short codes, such as the genotypes AA, Aa and aa, the case is the meaning. Not in Y and n.
    if len(usual) == len(spellings) or (len(usual) != 2 and max(map(len, spellings)) <= 2):
        return note_twins(name, labels)
    merged = [usual[loosely(spelling)] for spelling in spellings]
    old, new = next(pair for pair in zip(spellings, merged, strict=True) if pair[0] != pair[1])
    note(
        f"labels that differ only in letter case or a final period are one: {brief(old)} is read "
        f"as {brief(new)}. Pass {option('text', name)} to keep them apart."
    )
    return coded(labels.data, merged, "text")


def note_twins(name: Feature, column: Coded) -> Coded:
    """Point out twins, and return the column as it is: SQL has to name every spelling."""
    levels = cast(tuple[str, ...], column.values if column.kind == "text" else ())
    # Hashes, since a column of identifiers would otherwise be held twice.
    keys = np.fromiter(map(hash, map(loosely, levels)), np.int64)
    ordered = np.sort(keys)
    if len(repeated := ordered[1:][ordered[1:] == ordered[:-1]]):
        first = keys[np.isin(keys, repeated).argmax()]
        twins = [levels[at] for at in np.flatnonzero(keys == first)]
        note(
            f"column {brief(name)} has levels that differ only in letter case or punctuation, "
            f"such as {some(twins)}. They are kept apart.",
            kind=SpellingVariants,
        )
    return column
