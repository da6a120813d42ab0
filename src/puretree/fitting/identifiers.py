"""Columns that name rows instead of describing them."""

import re

import numpy as np
from attrs import evolve

from puretree.core.values import Feature
from puretree.data.cells import Cells, gaps
from puretree.data.dataset import Dataset, columns_of, labels_of
from puretree.data.table import Table

_FEWEST = 10  # cells that must all differ before that means anything
_COUNTER = re.compile(
    r"""
    (?i: (^|[\W_]) (id|uid|rowid|row|rownames|index|idx|key|no|nr|num|number|serial) \.? $ )
    | [a-z] I[Dd] $ | ^ (?i: id [\W_] ) | ^ (\#|Unnamed:\ \d+)? $
    """,
    re.VERBOSE,
)


def identifiers(rows: Dataset) -> tuple[Feature, ...]:
    """Return the columns in which no value repeats, and that hold text or are named as counters.

    No new row can share such a value. Cross-validation can't see that a row number is useless,
    either, if the file was sorted by label.
    """
    cells = columns_of(rows)
    return tuple(
        column.name
        for column in rows.schema.columns
        if (column.kind == "text" or (column.whole and _COUNTER.search(str(column.name))))
        and _all_differ(cells[column.name], least=max(_FEWEST, len(rows) // 2))
    )


def _all_differ(cells: Cells, least: int) -> bool:
    known = cells.data[~gaps(cells)]
    head = known[:100].tolist()
    if len(known) < least or len(set(head)) < len(head):
        return False
    return bool(np.diff(np.sort(known)).all())


def without(rows: Dataset, features: tuple[Feature, ...]) -> Dataset:
    """Return the rows with some features left out."""
    kept = {name: cells for name, cells in columns_of(rows).items() if name not in features}
    schema = evolve(rows.schema, columns=[c for c in rows.schema.columns if c.name in kept])
    return Dataset(schema, Table(kept, len(rows)), labels_of(rows))
