"""Workbooks. Their cells are spelled out as a CSV would have them, so the same rules read both."""

import re
from collections.abc import Collection
from functools import reduce
from typing import Any, BinaryIO
from xml.etree import ElementTree
from zipfile import ZipFile, is_zipfile

from python_calamine import CalamineWorkbook, SheetVisibleEnum

from puretree.core.errors import DataError, Option
from puretree.core.hints import some
from puretree.core.limits import within
from puretree.reading.numbers import Mark
from puretree.reading.sources.raw_rows import Grid, spelled
from puretree.reading.sources.streams import as_damage

MAX_SHEET = 30_000_000
_ROOMY = 2_000_000  # cells in a range, up to which it may be as empty as it likes
_DIMENSION = re.compile(rb'<dimension ref="(?:\w+:)?([A-Z]+)([0-9]+)"')
_FILLED = re.compile(rb'<c r="([A-Z]+)([0-9]+)"[^>]*+(?<!/)><(?:v|is|f)\b')


def workbook(file: BinaryIO, sheet: str | None, skip: int, mark: Mark) -> Grid:
    """Return the rows of the sheet that is named, or of the only one with a table."""
    merges = b"opendocument" not in file.read(100)  # calamine refuses to look for them there
    file.seek(0)
    with as_damage("workbook"), CalamineWorkbook.from_filelike(file) as book:
        if sheet is not None and sheet not in book.sheet_names:
            raise DataError(f"no sheet is named {sheet!r}. There are {some(book.sheet_names)}.")
        shown = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
        chosen = shown if sheet is None else [sheet]
        _refuse_far_cells(file, chosen)
        sheets = [book.get_sheet_by_name(name, load_merged_cells=merges) for name in chosen]
        filled = [each for each in sheets if each.start is not None]
        # A sheet of one column beside wider ones is a page of remarks.
        filled = [each for each in filled if each.width > 1] or filled
        if len(filled) > 1:
            raise DataError(
                f"it has the sheets {some([each.name for each in filled])}.",
                ("Choose one with ", Option("sheet"), "."),
            )
        ranges = filled[0].merged_cell_ranges if filled and merges else None
        rows = _cells(filled[0], ranges or ()) if filled else []
    numbered = enumerate(rows[skip:], skip + 1)
    grid = Grid((line, [spelled(cell, mark) for cell in row]) for line, row in numbered)
    short = ((first, last) for (first, _), (last, _) in ranges or () if last - first < 3)
    grid.merged = {line for first, last in short for line in range(first + 2, last + 2)}
    return grid


def _cells(sheet: Any, ranges: Any) -> list[list[Any]]:
    """Return a sheet's rows from its first, with a cell merged downwards in each of its rows."""
    within(sheet.height * sheet.width, MAX_SHEET, "cells in the sheet's used range")
    top, left = sheet.start
    rows: list[list[Any]] = [[] for _ in range(top)] + sheet.to_python()
    for (first, column), (last, _) in ranges:
        for row in rows[first + 1 : last + 1]:
            if first >= top and 0 <= column - left < len(row):
                row[column - left] = rows[first][column - left]
    return rows


def _refuse_far_cells(file: BinaryIO, names: Collection[str]) -> None:
    """Refuse a sheet that a stray cell makes vast, before calamine sets room aside for it all."""
    if (
        not is_zipfile(file)
        or "xl/_rels/workbook.xml.rels" not in (book := ZipFile(file)).NameToInfo
    ):
        return
    links = ElementTree.fromstring(book.read("xl/_rels/workbook.xml.rels"))
    parts = {link.get("Id"): link.get("Target", "").removeprefix("/xl/") for link in links}
    for sheet in ElementTree.fromstring(book.read("xl/workbook.xml")).iterfind(".//{*}sheet"):
        link = next(value for key, value in sheet.items() if key.endswith("}id"))
        if sheet.get("name") not in names or not (part := book.NameToInfo.get(f"xl/{parts[link]}")):
            continue
        stated = _DIMENSION.findall(book.open(part).read(4096))
        if stated and _area(stated) <= max(_ROOMY, part.file_size):
            continue
        cells = _FILLED.findall(book.read(part))
        if cells and _area(cells) > max(_ROOMY, 100 * len(cells)):
            far = b"".join(max(cells, key=lambda cell: _area([cell]))).decode()
            raise DataError(
                f"the cell {far} of sheet {sheet.get('name')!r} lies far outside the table.",
                "Delete it.",
            )


def _area(cells: list[tuple[bytes, bytes]]) -> int:
    """Return the number of cells from A1 to the furthest row and column of some cells."""
    letters = max({column for column, _ in cells}, key=lambda column: (len(column), column))
    width = reduce(lambda total, letter: 26 * total + letter - 64, letters, 0)
    return width * max(int(row) for _, row in cells)
