"""Parquet files, whose columns keep their types and are read as those of a frame are."""

from collections.abc import Collection, Iterator
from typing import Any, BinaryIO

import numpy as np
import pyarrow as pa
import pyarrow.parquet

from puretree.reading.sources.arrow import Arrow
from puretree.reading.sources.buffers import from_numpy
from puretree.reading.sources.raw_rows import Block, Declared, Grid, Row, Stretch, spelled
from puretree.reading.sources.streams import as_damage
from puretree.reading.sources.strips import Listed, Strip

_CELLS = 1 << 19  # at a time
_PLAIN_TYPES = ("int", "uint", "float", "double", "decimal", "bool", "date", "time", "string")


class Parquet(Grid):
    """A Parquet file. Its rows are numbered from 1."""

    exact = True

    def __init__(self, file: BinaryIO) -> None:
        self.head = []
        with as_damage("Parquet file"):
            self._file = pyarrow.parquet.ParquetFile(file, buffer_size=1 << 20, pre_buffer=False)
            schema = self._file.schema_arrow
            # A pandas index is stored last, or as a range. A named one comes first, as in a CSV.
            index = (schema.pandas_metadata or {}).get("index_columns", [])
            self._ranges = [each for each in index if isinstance(each, dict) and each["name"]]
            named = [at for at, name in enumerate(schema.names) if "__index_level" not in name]
            self._at = sorted(named, key=lambda at: schema.names[at] not in index)
            fields = dict(enumerate(map(schema.field, self._at), len(self._ranges)))
            kinds = {at: str(getattr(f.type, "value_type", f.type)) for at, f in fields.items()}
            ranked = {at: f for at, f in fields.items() if getattr(f.type, "ordered", False)}
            self.declared = Declared(
                names=(*(str(r["name"]) for r in self._ranges), *(f.name for f in fields.values())),
                text={at for at, kind in kinds.items() if "string" in kind},
                orders={at: self._order(field.name) for at, field in ranked.items()},
            )

    def _order(self, name: str) -> tuple[str, ...]:
        chunks = self._file.read([name]).column(0).chunks
        return tuple(
            {spelled(each): 0 for chunk in chunks for each in chunk.dictionary.to_pylist()}
        )

    def rows(self) -> Iterator[Row]:
        names = list(self.declared.names or ())
        yield 0, names
        for block in self._blocks(range(len(names))):
            columns = (strip.cells() for strip in block.strips.values())
            for line, *cells in zip(block.lines.tolist(), *columns, strict=True):
                yield line, cells

    def stretches(self, after: int, width: int, wanted: Collection[int]) -> Iterator[Stretch]:
        return (Stretch((), block) for block in self._blocks(wanted))

    def _blocks(self, wanted: Collection[int]) -> Iterator[Block]:
        done = 0
        with as_damage("Parquet file"):
            for batch in self._file.iter_batches(max(_CELLS // (len(self._at) + 1), 4000)):
                rows = np.arange(done, done := done + len(batch))
                columns = [from_numpy(each["start"] + each["step"] * rows) for each in self._ranges]
                columns += map(batch.column, self._at)
                yield Block(rows + 1, {at: _strip(columns[at]) for at in wanted})


def _strip(column: Any) -> Strip:
    if pa.types.is_dictionary(column.type):
        column = column.dictionary_decode()
    if str(column.type) in ("large_string", "string_view"):
        column = column.cast(pa.string())
    elif str(column.type) == "halffloat":
        column = column.cast(pa.float32())
    elif pa.types.is_timestamp(column.type):
        column = column.cast(pa.timestamp("us", column.type.tz and "UTC"), safe=False)
    elif pa.types.is_time(column.type):
        column = column.cast(pa.time64("us"), safe=False)
    if str(column.type).startswith(_PLAIN_TYPES):
        return Arrow(column)
    return Listed(list(map(spelled, column.to_pylist())))
