"""A file as people save it reads as the clean one does."""

import io
import sys

import pytest
from attrs import evolve

import puretree as pt
from puretree.data.schema import Spelling

pytestmark = pytest.mark.filterwarnings("ignore:the file is not in UTF-8")

ROWS = [
    ["income", "town", "member", "status"],
    ["1250.5", "São Paulo", "true", "paid"],
    ["980", "Oslo", "false", "late"],
    ["-3.25", "Oslo", "true", "paid"],
    ["20000", "Köln", "false", "late"],
] + [[str(n), "Oslo", "true", "paid"] for n in range(8)]
CLEAN = "".join(",".join(row) + "\n" for row in ROWS)
SEMI = CLEAN.replace(",", ";")
HEADER, _, BODY = CLEAN.partition("\n")

FORMS = {
    "semicolons": SEMI,
    "tabs": CLEAN.replace(",", "\t"),
    "bars": CLEAN.replace(",", "|"),
    "spaces": CLEAN.replace("São Paulo", '"São Paulo"').replace(",", " "),
    "aligned": CLEAN.replace("São Paulo", '"São Paulo"').replace(",", "   ").replace("\n", " \n "),
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "doubled line ends": CLEAN.replace("\n", "\r\r\n"),
    "no last line end": CLEAN.rstrip(),
    "ctrl-z": CLEAN + "\x1a",
    "bom": CLEAN.encode("utf-8-sig"),
    "utf-16": CLEAN.encode("utf-16"),
    "utf-16 big-endian": ("\ufeff" + CLEAN).encode("utf-16-be"),
    "windows-1252": CLEAN.encode("cp1252"),
    "padded": CLEAN.replace(",", " ,\xa0 ").replace("Oslo", "\u200bOslo"),
    "quoted": "".join(", ".join(f'"{cell}" ' for cell in row) + "\n" for row in ROWS),
    "empty rows": CLEAN.replace("paid\n", "paid\n,,,\n\n  \n") + ",,,\n",
    "empty rows of full width": CLEAN.replace("paid\n", "paid\n,,,\n"),
    "empty last columns": CLEAN.replace("\n", ",,\n"),
    "separator after rows only": HEADER + "\n" + BODY.replace("\n", ",\n"),
    "separator after header only": HEADER + ",\n" + BODY,
    "empty first and middle columns": "".join(f",{r[0]},,{','.join(r[1:])}\n" for r in ROWS),
    "title": "Loans of the year\n" + CLEAN,
    "title with a comma": "Loans, north, all\n\n" + CLEAN,
    "title from a sheet": "Loans,,,\nMade by,Ann,,\n,,,\n" + CLEAN,
    "title as wide as the table": "Loans,of,the,year\nby,Ann,in,2024\n\n" + CLEAN,
    "several titles": "Loans\n" * 4 + CLEAN,
    "gap below the header": HEADER + "\n\n" + BODY,
    "comments": "# from the bank, as is, in full\n" * 200 + CLEAN,
    "excel's separator line": "sep=;\n" + SEMI,
    "decimal commas": SEMI.replace(".", ","),
    "decimal commas under a title": "Loans, north\n" + SEMI.replace(".", ","),
    "decimal commas, quoted": CLEAN.replace("1250.5", '"1250,5"').replace("-3.25", '"-3,25"'),
    "thousands commas": CLEAN.replace("1250.5", '"1,250.5"').replace("20000", '"20,000"'),
    "thousands points": SEMI.replace(".", ",").replace("1250", "1.250").replace("20000", "20.000"),
    "money": CLEAN.replace("980", "$980.00").replace("-3.25", "($3.25)"),
    "capital booleans": CLEAN.replace("true", "TRUE").replace("false", "False"),
}


@pytest.mark.parametrize("blocks", ["one", "many"])
@pytest.mark.parametrize("form", FORMS)
def test_each_form_reads_as_the_clean_file(read, request, form, blocks):
    clean = read(CLEAN)
    if blocks == "many":
        request.getfixturevalue("small_blocks")
    rows = read(FORMS[form])
    assert rows == clean
    assert [evolve(c, spelling=Spelling()) for c in rows.schema.columns] == [*clean.schema.columns]
    assert read(FORMS[form], schema=clean.schema) == clean


def test_the_clean_file(read):
    rows = read(CLEAN)
    assert rows[0] == pt.Example({"income": 1250.5, "town": "São Paulo", "member": True}, "paid")
    assert (len(rows), rows.schema.label, rows.schema.decimal) == (12, "status", ".")


class Pipe(io.BytesIO):
    def seekable(self):
        return False


def test_standard_input_can_be_read_twice(monkeypatch, small_blocks):
    content = "x,y\n" + "1,a\n" * 20 + "007,b\n"
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(Pipe(content.encode())))
    assert pt.read_table("-").schema.columns[0].levels == ("007", "1")
    with pytest.raises(pt.DataError, match=r"^standard input: there are no rows\.$"):
        pt.read_table("-")
    monkeypatch.setattr(sys, "stdin", None)
    with pytest.raises(pt.FileError, match="standard input: it is closed"):
        pt.read_table("-")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("level", ["é", "½", "©", "£5x", "ÉTÉ", "“x”", "€"])
def test_tiny_files_are_not_garbled(cells, encoding, level):
    assert cells(f"x|y\n{level}|<=5\n".encode(encoding)) == [[level, "<=5"]]


@pytest.mark.parametrize(
    ("encoding", "level"), [("utf-8", "中😀é"), ("utf-16", "中😀é"), ("cp1252", "Grüße aus Köln")]
)
@pytest.mark.parametrize("chunk", range(10, 40, 2))
def test_characters_survive_any_cut_into_chunks(cells, monkeypatch, encoding, level, chunk):
    monkeypatch.setattr("puretree.reading.sources.decoding._CHUNK", chunk)
    content = "x,y\r\n" + "plain,a\r\n" * 3 + f"{level},b\r\n" * 5
    assert cells(content.encode(encoding)) == [["plain", "a"]] * 3 + [[level, "b"]] * 5


def test_quoted_separators_quotes_and_line_breaks(cells, small_blocks):
    content = "x,y\n" + '"a,b",1\n"say ""hi""",2\n"two\r\nlines" ,3\n5" nail,4\n' * 4
    rows = [["a,b", 1], ['say "hi"', 2], ["two\nlines", 3], ['5" nail', 4]]
    assert cells(content) == rows * 4


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "t1.csv: there are no rows."),
        ("\n,,\n", "t1.csv: there are no rows."),
        ("x,y\n", "t1.csv: there are no rows below the header."),
        ("x,y\n1,a\n2\n3,b\n", "t1.csv, line 3: this row has 1 cell, but the header has 2.\nWrite"),
        ("x,y\n1,a\n\n2,b,c,\n3,b\n", "line 4: this row has 3 cells, but the header has 2.\nPut"),
        ("x,y\n1\n", "line 2: this row has 1 cell"),
        ('x,y\n"a\nb",1\n2\n3,4\n', "line 4: this row has 1 cell"),
        ('x,y\n1,"a\n2,b\n3,"c\n4,d\n', "line 2: a quote opens a cell here and does not close"),
        ('x,y\n1,a\n2,"b', "line 3: a quote opens"),
        ("x,y\n1,a\nx,y\n2,b\n", "line 3: this row repeats the header.\nDelete it, or pass"),
        ("x,x,y\n1,2,a\n", "line 1: the column name 'x' is repeated, at positions 0 and 1."),
        ("a,b;c\nd,e;f\n", "may be separated by ';' or by ','.\nPass --separator ';' or"),
        ('[{"x": 1}]', "this is JSON"),
        ("<html><table>", "this is HTML or XML"),
        ("x,y\n1,a\0\n", "line 2: there is a NUL character"),
        (b"\x1f\x8b\x81\x90", "this is no compressed file that can be read"),
        ("x,y\n1,a\n".encode("utf-16")[:-1], "Save it as CSV in UTF-8"),
    ],
)
def test_refusals(refusal, content, message):
    assert message in refusal(content)


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("1,a,b", "line 22: this row has 3 cells"),
        ("x,y", "line 22: this row repeats the header"),
        ("1," + "a" * 131_073, "line 22: a cell is over the limit of 131,072 characters"),
    ],
    ids=["ragged", "header", "long"],
)
def test_faults_in_later_blocks_have_their_lines(refusal, small_blocks, row, message):
    assert message in refusal("x,y\n" + "1,a\n" * 20 + row + "\n1,a\n")


def test_a_change_of_encoding_is_refused(refusal, monkeypatch):
    monkeypatch.setattr("puretree.reading.sources.decoding._CHUNK", 16)
    assert "line 11: this is not a workbook, a Parquet file, or text in utf-8" in refusal(
        ("x,y\n" + "é,a\n" * 9).encode() + "é,a\n".encode("cp1252")
    )


def test_limits(refusal, monkeypatch):
    assert "100,001 columns" in refusal(",".join(map("c{}".format, range(100_001))))
    many = "x,y\n" + "".join(f"1,k{n}\n" for n in range(5001))
    assert "'y' has 5,001 different labels, and the limit is 5,000" in refusal(many)
    monkeypatch.setattr("puretree.reading.sources.decoding.MAX_LINE", 10)
    assert "line 2: it is over the limit of 10 bytes" in refusal("x,y\n" + "a" * 11)


def test_files_that_cannot_be_opened(tmp_path):
    with pytest.raises(pt.FileError, match=r"can't read .*absent\.csv: No such file"):
        pt.read_table(tmp_path / "absent.csv")
    with pytest.raises(pt.FileError, match="can't read"):
        pt.read_table(tmp_path)
    with pytest.raises(pt.KindError, match="a path or a binary file, not int"):
        pt.read_table(0)


@pytest.mark.parametrize(
    ("content", "options", "rows"),
    [
        ("a,b;c\nd,e;f\n", {"separator": ";"}, [["d,e", "f"]]),
        ("a:b\nd,e:f\n", {"separator": ":"}, [["d,e", "f"]]),
        ("a b\tc\nd e\tf\n", {"separator": "tab"}, [["d e", "f"]]),
        ("a,b\tc\nd,e\tf\n", {}, [["d,e", "f"]]),
        ("1,5;a\n2,5;b\n", {"header": False}, [[1.5, "a"], [2.5, "b"]]),
        ("x y\n1,5 a\n2,5 b\n", {}, [[1.5, "a"], [2.5, "b"]]),
        ("x,z,tags\n1,2,a;b\n3,4,c;d\n", {}, [[1, 2, "a;b"], [3, 4, "c;d"]]),
        ("full name,y\nAnn Lee,a\nBo Ek,b\n", {}, [["Ann Lee", "a"], ["Bo Ek", "b"]]),
        ("Loans\n" * 9 + "x,y\n1,a\n", {}, [[1, "a"]]),
        ("y\na\nb\n", {}, [["a"], ["b"]]),
        ("#,y\n#1,a\n#2,b\n", {}, [["#1", "a"], ["#2", "b"]]),
    ],
)
def test_separators(cells, content, options, rows):
    assert cells(content, **options) == rows


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"separator": "ab"}, "separator must be"),
        ({"decimal": ";"}, "decimal must be '.' or ','"),
        ({"header": 0}, "header must be True or False"),
        ({"header_line": 0}, "header_line must be 1 or more"),
        ({"label": -1}, "a feature is a name"),
        ({"schema": pt.Leaf("a")}, "schema must be a Schema or a Model, not Leaf"),
    ],
)
def test_bad_options(refusal, options, message):
    assert message in refusal(CLEAN, **options)
