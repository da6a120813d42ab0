"""Some rows of a file that is read a part at a time."""

from collections.abc import Iterator, Mapping
from typing import final, overload

from attrs import frozen

from puretree.core.frozen_map import FrozenMap
from puretree.core.values import Cell, Feature
from puretree.data.cells import to_list
from puretree.data.table import Table


@final
@frozen(eq=False, repr=False)
class Batch:
    """Unlabelled rows stored by column, which `predict_all` takes. Iterating gives a dict a row.

    `kept` has the cells of the columns that `read_rows` was asked to keep, as they were spelled.
    """

    _table: Table
    kept: Mapping[Feature, tuple[str, ...]]

    def __len__(self) -> int:
        return self._table.size

    @overload
    def __getitem__(self, rows: int) -> dict[Feature, Cell]: ...
    @overload
    def __getitem__(self, rows: slice) -> "Batch": ...
    def __getitem__(self, rows: int | slice) -> "dict[Feature, Cell] | Batch":
        if isinstance(rows, slice):
            kept = {name: cells[rows] for name, cells in self.kept.items()}
            return Batch(self._table.select(rows), FrozenMap(kept))
        start = range(len(self))[rows]
        return next(iter(self[start : start + 1]))

    def __iter__(self) -> Iterator[dict[Feature, Cell]]:
        names = self._table.columns
        for _, *cells in zip(range(len(self)), *map(to_list, names.values()), strict=True):
            yield dict(zip(names, cells, strict=True))

    def __repr__(self) -> str:
        return f"<Batch: {len(self)} rows, {len(self._table.columns)} features>"
