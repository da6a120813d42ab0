"""The label column, and the rows that have no label."""

from collections.abc import Collection
from itertools import compress
from typing import Any

from puretree.core.errors import DataError, note
from puretree.core.frozen_map import FrozenMap
from puretree.core.limits import MAX_CLASSES
from puretree.core.values import Feature, Label
from puretree.core.words import plural
from puretree.data.cells import Cells, Coded, gaps, select
from puretree.data.dataset import Dataset, assemble
from puretree.data.labels import distinct
from puretree.data.table import Table
from puretree.reading.columns import Conventions
from puretree.reading.notes import UnlabelledRows
from puretree.reading.rows import Block, brief, clean


def labelled_rows(block: Block, label: int, conventions: Conventions) -> Block:
    """Return the rows whose label is not plainly missing, so that a footer's cells are not read."""
    cells = block.strips[label]
    blank = {cell for cell in set(cells) if clean(cell) in conventions.gaps}
    if not blank:
        return block
    kept = [cell not in blank for cell in cells]
    strips = {at: list(compress(strip, kept)) for at, strip in block.strips.items()}
    return Block(list(compress(block.lines, kept)), strips)


def with_labels(
    table: Table, cells: Cells, name: Feature, dropped: int, like: Collection[Label] = ()
) -> tuple[Table, Coded]:
    """Return the rows whose cell is not missing, and their labels. Some were `dropped` before."""
    known = ~gaps(cells)
    left_out = dropped + table.size - int(known.sum())
    if not known.any():
        if not left_out:
            raise DataError("there are no rows below the header.")
        raise DataError(f"no row has a label in column {brief(name)}. Is --label right?")
    if left_out:
        note(
            f"left out {plural(left_out, 'row')} with no label in column {brief(name)}.",
            kind=UnlabelledRows,
        )
    return table if known.all() else table.select(known), _typed(select(cells, known), like)


def _typed(cells: Cells, like: Collection[Label]) -> Coded:
    """Return cells as labels. Whole numbers are ints, unless the labels `like` are floats."""
    labels = distinct(cells)
    if labels.kind != "number":
        return labels
    values: Any = labels.values
    whole = all(value % 1 == 0 for value in values) and float not in map(type, like)
    return Coded(labels.data, tuple(map(int if whole else float, values)), "number")


def labelled(table: Table, label: Feature, labels: Coded, **spelling: Any) -> Dataset:
    """Return the dataset of a table that still has its `label` column."""
    if len(labels.values) > MAX_CLASSES:
        raise DataError(
            f"the label column {brief(label)} has {len(labels.values):,} different labels, "
            f"and the limit is {MAX_CLASSES:,}. Is --label right?"
        )
    features = FrozenMap({name: cells for name, cells in table.columns.items() if name != label})
    return assemble(Table(features, table.size), labels, label=label, **spelling)
