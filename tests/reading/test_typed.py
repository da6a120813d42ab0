import datetime
import io
import sys
import zipfile

import openpyxl
import pandas as pd
import pyarrow as pa
import pyarrow.parquet
import pytest

import puretree as pt
from puretree.reading.read import read_cells

CLEAN = "x,code,day,member,y\n1.234,007,2024-01-31,true,1\n,7,2024-02-01 09:30:00,false,0\n"
COLUMNS = {
    "x": [1.234, None],
    "code": ["007", "7"],
    "day": [datetime.datetime(2024, 1, 31), datetime.datetime(2024, 2, 1, 9, 30)],
    "member": [True, False],
    "y": [1, 0],
}
ROWS = [list(COLUMNS), *zip(*COLUMNS.values(), strict=True)]


def workbook(merge=(), **sheets):
    book = openpyxl.Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name == "hidden" else "visible"
        for row in rows:
            sheet.append(row)
        for cells in merge:
            sheet.merge_cells(cells)
    book.save(file := io.BytesIO())
    return file.getvalue()


def parquet(columns):
    pyarrow.parquet.write_table(pa.table(columns), file := io.BytesIO())
    return file.getvalue()


@pytest.mark.parametrize("decimal", [None, ","])
def test_typed_files_read_as_the_clean_one(read, decimal):
    clean = read(CLEAN)
    titled = [[], [None, "Loans"], [], *([None, *row] for row in ROWS)]
    for content in workbook(a=ROWS), workbook(a=titled), parquet(COLUMNS):
        assert read(content, decimal=decimal) == clean
        assert read(content, decimal=decimal, schema=clean.schema) == clean


def test_the_sheet_is_the_only_table_or_is_named(cells, refusal):
    one, two = [["x", "y"], [1, "a"]], [["x", "y"], [2, "b"]]
    assert cells(workbook(notes=[["Read me"]], hidden=two, a=one)) == [[1, "a"]]
    assert "the sheets 'a', 'b'.\nChoose one with --sheet." in refusal(workbook(a=one, b=two))
    assert cells(workbook(a=one, b=two), sheet="b") == [[2, "b"]]
    assert "no sheet is named 'c'" in refusal(workbook(a=one), sheet="c")
    assert "there are no rows" in refusal(workbook())


def test_lines_are_the_sheets_row_numbers(refusal, cells):
    content = workbook(a=[[], [], ["x", "y"], *[[1, "a"]] * 130, ["oops", "a"]])
    assert "line 134: column 'x'" in refusal(content)
    assert len(cells(content, header_line=3, text="x")) == 131


def test_a_merged_cell_belongs_to_each_of_its_rows(cells):
    content = workbook(["A2:A3", "D2:D3"], a=[["x", "y"], ["p", "a"], [None, "b"], [None, "b"]])
    assert cells(content) == [["p", "a"], ["p", "b"], [None, "b"]]


def test_parquet_keeps_its_types(read, cells, write):
    columns = {"s": ["1", "2"], "f": pa.array([0.1, 1e30], "float32"), "n": [2**60 + 1, None]}
    content = parquet(columns | {"y": ["a", "b"]})
    assert read(content) == pt.dataset(pa.table(columns), ["a", "b"])
    assert read(content, header=False).schema.features == (0, 1, 2)
    assert [row[0] for _, row in read_cells(write(content))] == ["s", "1", "2"]
    assert cells(pd.DataFrame({"x": [1], "y": ["a"]}, index=["r"]).to_parquet()) == [[1, "a"]]


def test_a_file_of_nothing_but_an_index(refusal):
    assert "there are no columns" in refusal(pd.DataFrame(index=["r"]).to_parquet())


def test_typed_files_come_through_a_pipe(monkeypatch, read):
    class Pipe(io.BytesIO):
        def seekable(self):
            return False

    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(Pipe(workbook(a=ROWS))))
    assert len(next(pt.read_rows("-", read(CLEAN).schema))) == 2


def test_damaged_files(refusal):
    assert "this is no workbook or archive that can be read" in refusal(workbook(a=ROWS)[:200])
    assert "this is no Parquet file that can be read" in refusal(parquet(COLUMNS)[:-9])


def test_an_opendocument_sheet(cells):
    rows = "".join(
        "<table:table-row>"
        + "".join(
            f'<table:table-cell office:value-type="string"><text:p>{c}</text:p></table:table-cell>'
            for c in row
        )
        + "</table:table-row>"
        for row in ("xy", "1a")
    )
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        archive.writestr("content.xml", f'<table:table table:name="a">{rows}</table:table>')
    assert cells(file.getvalue()) == [[1, "a"]]


def test_the_cells_of_a_workbook(write):
    content = workbook(a=[[], ["x"], [1.0]])
    assert list(read_cells(write(content))) == [(2, ["x"]), (3, ["1"])]


def test_a_far_cell_is_refused_quickly(refusal, monkeypatch):
    monkeypatch.setattr("puretree.reading.sources.workbook.MAX_SHEET", 14)
    assert "15 cells in the sheet's used range, and the limit is 14" in refusal(workbook(a=ROWS))
