"""Files whose cells have types: workbooks and Parquet.

Their cells are spelled out as a CSV would have them, so that one set of rules reads every file.
"""

import datetime
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from typing import Any, BinaryIO

from puretree.core.errors import DataError, PureTreeError
from puretree.core.extras import needs
from puretree.core.limits import within
from puretree.reading.numbers import Mark
from puretree.reading.rows import HEAD, Block, Grid, Packer, Row, brief, some

MAX_SHEET = 30_000_000


def spelled(value: Any, mark: Mark) -> str:
    """Return a typed cell as text."""
    if isinstance(value, str):
        return value
    if value is None or value != value:
        return ""
    if isinstance(value, datetime.datetime) and value.timetz() == datetime.time():
        return str(value.date())
    if hasattr(value, "as_integer_ratio"):
        return str(value).removesuffix(".0").replace(".", mark)
    return str(value)


@contextmanager
def _as_damage(kind: str) -> Iterator[None]:
    """Catch what a format's library raises. A panic in Rust is not even an `Exception`."""
    try:
        yield
    except (PureTreeError, MemoryError, KeyboardInterrupt, GeneratorExit):
        raise
    except BaseException as error:
        reason = str(error).partition("\n")[0]
        raise DataError(f"this is no {kind} that can be read: {brief(reason)}.") from error


def workbook(file: BinaryIO, sheet: str | None, skip: int, mark: Mark) -> Grid:
    """Return the rows of the sheet that is named, or of the only one with a table."""
    from python_calamine import CalamineWorkbook, SheetVisibleEnum

    merges = b"opendocument" not in file.read(100)  # calamine refuses to look for them there
    file.seek(0)
    with _as_damage("workbook"), CalamineWorkbook.from_filelike(file) as book:
        if sheet is not None and sheet not in book.sheet_names:
            raise DataError(f"no sheet is named {sheet!r}. There are {some(book.sheet_names)}.")
        shown = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
        chosen = shown if sheet is None else [sheet]
        sheets = [book.get_sheet_by_name(name, load_merged_cells=merges) for name in chosen]
        filled = [each for each in sheets if each.start is not None]
        # A sheet of one column beside wider ones is a page of remarks.
        filled = [each for each in filled if each.width > 1] or filled
        if len(filled) > 1:
            names = [each.name for each in filled]
            raise DataError(f"it has the sheets {some(names)}. Choose one with --sheet.")
        rows = _cells(filled[0], merges) if filled else []
    numbered = enumerate(rows[skip:], skip + 1)
    return Grid((line, [spelled(cell, mark) for cell in row]) for line, row in numbered)


def _cells(sheet: Any, merges: bool) -> list[list[Any]]:
    """Return a sheet's rows from its first, with a cell merged downwards in each of its rows."""
    within(sheet.height * sheet.width, MAX_SHEET, "cells in the sheet's used range")
    top, left = sheet.start
    rows: list[list[Any]] = [[] for _ in range(top)] + sheet.to_python()
    for (first, column), (last, _) in sheet.merged_cell_ranges if merges else ():
        for row in rows[first + 1 : last + 1]:
            if first >= top and 0 <= column - left < len(row):
                row[column - left] = rows[first][column - left]
    return rows


class Parquet(Grid):
    """A Parquet file. Its rows are numbered from 1."""

    def __init__(self, file: BinaryIO, mark: Mark) -> None:
        with needs("parquet", "reading Parquet"):
            import pyarrow.parquet

        self._mark = mark
        with _as_damage("Parquet file"):
            self._file = pyarrow.parquet.ParquetFile(file, buffer_size=1 << 20, pre_buffer=False)
            fields = list(self._file.schema_arrow)
            # pandas stores an unnamed index as a column.
            self._at = [at for at, f in enumerate(fields) if not f.name.startswith("__index_level")]
            self.names = tuple(fields[at].name for at in self._at)
            kinds = [str(fields[at].type) for at in self._at]
        self.text = {at for at, kind in enumerate(kinds) if "string" in kind}
        self.head = []

    def rows(self) -> Iterator[Row]:
        yield 0, list(self.names or ())
        for block in self._blocks(HEAD, range(len(self._at))):
            for line, *cells in zip(block.lines, *block.strips.values(), strict=True):
                yield line, cells

    def blocks(self, packer: Packer) -> Iterator[Block]:
        return self._blocks(4 * packer.size, packer.wanted)

    def _blocks(self, size: int, wanted: Collection[int]) -> Iterator[Block]:
        done = 0
        with _as_damage("Parquet file"):
            for batch in self._file.iter_batches(size):
                strips = {at: self._strip(batch.column(self._at[at])) for at in wanted}
                yield Block(range(done + 1, done + len(batch) + 1), strips)
                done += len(batch)

    def _strip(self, column: Any) -> list[str]:
        kind = str(column.type)
        if self._mark == "." and kind.startswith(("int", "uint", "float", "double")):
            wide = column.cast("double") if kind == "float" else column
            return list(wide.cast("string").fill_null("").to_numpy(zero_copy_only=False))
        return [spelled(value, self._mark) for value in column.to_pylist()]
