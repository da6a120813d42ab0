import datetime
import io
import re
import sys
import zipfile

import openpyxl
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


def test_a_stray_cell_far_away_is_named_before_the_sheet_is_loaded(refusal, cells):
    book = openpyxl.load_workbook(io.BytesIO(workbook(a=[["x", "y"], [1, "a"]], hidden=[[1]])))
    book["hidden"]["XFD1048576"] = "stray"
    book["a"]["AB1048576"].number_format = "0.00"  # a style alone widens nothing
    book.save(file := io.BytesIO())
    assert cells(file.getvalue()) == [[1, "a"]]
    book["a"]["AB1048576"] = "stray"
    book.save(file := io.BytesIO())
    assert "the cell AB1048576 of sheet 'a' lies far outside" in refusal(file.getvalue())


@pytest.mark.parametrize("above", [[], [["Plant log"], []]])
@pytest.mark.parametrize(
    ("upper", "lower", "merged", "names"),
    [
        ("id,Measured,,y", ",t,p,", "A1:A2 B1:C1 D1:D2", ("id", "t", "p")),
        ("id,t,p,y", ",,,", "A1:A2 B1:B2 C1:C2 D1:D2", ("id", "t", "p")),
        ("Q1,,Q2,y", "in,out,in,", "A1:B1 D1:D2", ("Q1 in", "out", "Q2 in")),
        ("Q1,,Q2,", "n,m,n,y", "A1:B1 C1:D1", ("Q1 n", "m", "Q2 n")),
        ("Sales,,,y", "2022,2023,2024,", "A1:C1 D1:D2", ("2022", "2023", "2024")),
    ],
)
def test_names_that_are_merged_over_two_rows(read, above, upper, lower, merged, names):
    header = [[cell or None for cell in row.split(",")] for row in (upper, lower)]
    merged = re.sub(r"\d", lambda row: str(int(row[0]) + len(above)), merged).split()
    content = workbook(
        merged, a=[*above, *header, *([n, n + 0.5, 7, "ab"[n % 2]] for n in range(9))]
    )
    rows = read(content)
    assert (rows.schema.features, rows.schema.label, len(rows)) == (names, "y", 9)
    assert read(content, schema=rows.schema) == read(content, label="y") == rows


def test_units_beside_a_name_that_is_merged_over_them(read):
    rows = [["t", "p", "y"], ["degC", "hPa"], *[[1.5, 2, "a"]] * 3]
    with pytest.warns(pt.Note, match="line 2, which holds units: 'degC', 'hPa'."):
        assert read(workbook(["C1:C2"], a=rows)).schema.features == ("t", "p")


def test_formulas_with_no_saved_values_get_a_note(read, rows):
    trained = read("amt,y\n1,a\n9,b\n")
    model = pt.Model(pt.grow(trained), trained.schema)
    with pytest.warns(
        pt.Note, match="every cell is missing in column 'amt'.*\nIf it holds formulas"
    ):
        assert rows(workbook(a=[["n", "amt"], [1, "=A2*2"], [2, "=A3*2"]]), model) == [[None]] * 2


def test_a_percentage_in_a_sheet_is_its_fraction(read, rows):
    schema = read("rate,y\n7%,a\n").schema
    assert rows(workbook(a=[["rate", "n"], [0.07, 1]]), schema) == [[0.07]]
    with pytest.raises(pt.DataError, match="had the unit '%', and '7' has none"):
        rows(workbook(a=[["rate", "n"], [7, 1]]), schema)
