"""Reading one row of any form, and putting its cells in words."""

from collections.abc import Mapping
from typing import Any, TypeAlias

from puretree.core.predict import Row, absent, cells_of
from puretree.core.values import Cell, Feature, as_cell
from puretree.core.words import listing, spell_cell, spell_name
from puretree.data.schema import Schema, described

Units: TypeAlias = Mapping[Feature, str]


def by_feature(row: Row) -> Mapping[Feature, Any]:
    """Return a row of any form as a mapping."""
    cells = cells_of(row)
    return cells if isinstance(cells, Mapping) else dict(enumerate(cells))


def cell_of(cells: Any, feature: Feature) -> Cell:
    """Return one cell of what `cells_of` gave, as a plain value."""
    try:
        cell = cells[feature]
    except (LookupError, TypeError):
        raise absent(feature) from None
    return as_cell(cell)


def units_of(schema: Schema | None) -> Units:
    """Return the unit of each column that has one."""
    return {c.name: c.spelling.unit for c in described(schema) if c.spelling.unit}


def spell_cells(cells: Mapping[Feature, Cell], units: Units) -> str:
    """Return ``age is 30 and town is missing``."""
    return listing(
        f"{spell_name(name)} is {spell_cell(cell, units.get(name, ''))}"
        for name, cell in cells.items()
    )
