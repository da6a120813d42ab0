import warnings

import pytest

import puretree as pt

pytestmark = pytest.mark.filterwarnings("ignore:column .* is read as text")


@pytest.mark.parametrize(
    "content",
    [
        "1,a\n2,b\n3,c\n",
        "0,1,2\n5,6,0\n7,8,1\n",
        "1.5,rare\n" + "2.5,a\n3.5,b\n" * 9,
        "low,yes\nlow,no\nhigh,yes\n",
        "red,?,y\nblue,n,y\nred,n,n\n",
        "true,true\nfalse,false\n",
        "2007,a\n2008,b\n",
        "2024-01-01,a\n2024-01-02,a\n2024-01-03,b\n",
        "ann,1,2,3\nbo,4,5,6\n",
        "n.a.,1.5,2.5,2.5\n1,2,3,4\n5,6,7,8\n",
    ],
)
def test_a_first_row_of_data_is_refused_with_both_ways_out(read, refusal, content):
    message = refusal(content)
    assert "line 1: the first row looks like data" in message
    assert "--no-header" in message
    assert "--header-line 1" in message
    count = content.count("\n")
    assert len(read(content, header=False)) == count
    if "2.5,2.5" not in content and "true,true" not in content:
        assert len(read(content, header_line=1)) == count - 1


@pytest.mark.parametrize(
    ("title", "advice", "above"),
    [
        ("3,4\n", "--no-header and --header-line 1", 1),
        ("Sales,,,\n", "--no-header and --header-line 1", 1),
        ("Sales,,,\n,,,\n", "--no-header and --header-line 2", 2),
        ("Sales\n\n", "--no-header", None),
        ("# sales, north\n", "--no-header", None),
    ],
)
def test_the_advice_for_data_below_a_title_skips_the_title(cells, refusal, title, advice, above):
    content = title + "1,2,3,a\n4,5,6,b\n7,8,9,a\n"
    assert f"Pass {advice} if it is data" in refusal(content)
    found = cells(content, header=False, header_line=above)
    assert found == [[1, 2, 3, "a"], [4, 5, 6, "b"], [7, 8, 9, "a"]]


def test_a_file_with_no_header_is_not_asked_to_name_its_columns(refusal):
    rows = "1,a\n2,b,c\n3,a\n"
    assert refusal(rows, header=False).endswith("a cell that holds the separator.")
    assert "give every column a name" in refusal("x,y\n" + rows)


@pytest.mark.parametrize(
    "content",
    [
        "country,2019,2020,group\nNorway,5,6,a\nPeru,7,8,b\n",
        "2020,2019,y\n5,6,0\n7,8,1\n",
        "0,1,2,target\n5,6,7,0\n7,8,9,1\n",
        "400.5,401.5,402.5,kind\n" + "5,6,7,a\n7,8,9,b\n" * 4,
        "colour,spam\nred,spam\nblue,ham\n",
        "x,class\n1,class\n2,other\n",
        "NA,x,y\n1,2,a\n3,4,b\n",
    ],
)
def test_real_headers_are_accepted(read, content):
    schema = read(content).schema
    assert [*schema.features, schema.label] == content.partition("\n")[0].split(",")


@pytest.mark.filterwarnings("ignore:.*the first column has no name")
@pytest.mark.parametrize("names", ["0,1,2", "1940,1945,1950", "16.5,16.75,17.25"])
@pytest.mark.parametrize("index", ["01", "ab"])
def test_a_series_beside_unnamed_row_names_is_a_header(read, names, index):
    rows = read(f",{names}\n{index[0]},9,4,7\n{index[1]},3,8,5\n")
    assert [*rows.schema.features, rows.schema.label] == names.split(",")
    assert [row.label for row in rows] == [7, 5]


@pytest.mark.parametrize(
    "content",
    [
        ",3,1,2\na,9,4,7\nb,3,8,5\n",
        ",1,2,3\na,9,4,7\na,3,8,5\n",
        ",1,2,3\na,9,4,7\n,3,8,5\nb,3,8,5\n",
        ",1,2,3,yes\na,9,4,7,yes\nb,3,8,5,no\n",
    ],
)
def test_a_row_of_data_may_start_with_a_missing_cell(refusal, content):
    assert "looks like data" in refusal(content)


def test_naming_the_label_vouches_for_the_header(read, refusal):
    assert read("7,y\n1,a\n2,b\n", label="y").schema.features == ("7",)
    assert "looks like data" in refusal("7,0\n1,0\n2,1\n", label="0")


def test_header_line(cells):
    content = 'Loans,"north\nx,y\n1,a\nx,y\n'
    assert cells(content, header_line=2, text="x") == [["1", "a"], ["x", "y"]]
    assert cells("x,y\n1,a\n", header_line=1, header=False) == [[1, "a"]]


def test_a_wrong_guess_at_the_header_names_the_option(refusal):
    assert "not on line 1, pass --header-line" in refusal("Made by,Ann\nx,z,y\n1,2,a\n3,4,b\n")


@pytest.mark.parametrize("content", [",x,y\n0,5,a\n1,6,b\n", ",y\n0,a\n1,b\n"])
def test_a_pandas_index_is_left_out(read, content):
    with pytest.warns(pt.Note, match="first column has no name"):
        rows = read(content)
    assert (rows.schema.features, len(rows)) == (("x",) * ("x" in content), 2)


def test_an_unnamed_column_with_cells_is_kept(read):
    assert read("x,,y\n1,2,a\n").schema.features == ("x", "column 1")


def test_headerless_columns_keep_their_positions(read):
    rows = read(
        "| a remark\n# more, of it\na,1,2,3,,\nb,4,5,6,,\n", header=False, label=0, ignore=2
    )
    assert (rows.schema.features, rows.schema.label, rows.schema.width) == ((1, 3), 0, 4)
    assert rows[1] == pt.Example({1: 4, 3: 6}, "b")


def test_a_ragged_headerless_row(refusal):
    message = refusal("1,2,a\n1,2,a\n1,2,3,a\n", header=False)
    assert "line 3: this row has 4 cells, but the first row has 3." in message


def test_columns_by_name(read):
    content = 'id,"a,b",Size,y,id,remark\n1,2,3,p,4,r\n'
    rows = read(content, ignore=["ID,remark"], text=["a,b"])
    assert rows[0] == pt.Example({"a,b": "2", "Size": 3}, "p")
    assert read(content, ignore="id", label="size").schema.label == "Size"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"label": "staus"}, "no column 'staus' for --label. Did you mean 'status'?"),
        ({"ignore": "q"}, "no column 'q' for --ignore. The columns are 'x', 'status'."),
        ({"text": 2, "header": False}, "With no header, the columns are named 0 to 1."),
        ({"label": "x", "ignore": "x"}, "can't be both the label and ignored"),
        ({"ignore": "x,status"}, "every column is ignored"),
    ],
)
def test_columns_that_are_not_there(refusal, options, message):
    assert message in refusal("x,status\n1,a\n", **options)


PUBLIC = {
    "adult.data": (False, 14, 32561),
    "agaricus-lepiota.data": (True, "edibility", 8124),
    "bank-additional.csv": (True, "y", 4119),
    "car.data": (False, 6, 1728),
    "house-votes-84.data": (False, 0, 435),
    "letter-recognition.data": (False, 0, 20000),
    "nursery.data": (True, "classification", 12960),
    "penguins.csv": (True, "species", 344),
    "penguins_raw.csv": (True, "Species", 344),
    "spambase.data": (False, 57, 4601),
    "titanic.csv": (True, "Survived", 891),
}


@pytest.mark.parametrize("name", PUBLIC)
def test_public_tables(data, name):
    header, label, count = PUBLIC[name]
    path = data / "public" / name
    with warnings.catch_warnings(action="error"):
        rows = pt.read_table(path, header=header, label=label)
    assert len(rows) == count
    if not header:
        with pytest.raises(pt.DataError, match="looks like data"):
            pt.read_table(path, label=str(label))


@pytest.mark.parametrize("rows", ["few,a\n1,a\n", "few,b\nmany,a\n"])
def test_a_row_of_words_after_a_gap_is_still_data(read, rows):
    assert read("x,y\n\n" + rows).schema.label == "y"


@pytest.mark.parametrize("rows", ["red,yes\nblue,no\n" * 4, "1.5,0\n2.5,1\n" * 4])
def test_a_title_as_wide_as_the_table_is_not_taken_for_the_header(read, refusal, rows):
    content = "Survey,Spring\nx,answer\n" + rows
    assert refusal(content).startswith(
        "t1.csv, line 2: this row looks like column names, as line 1 does: 'x', 'answer'.\n"
        "Pass --header-line 2 if"
    )
    assert list(read(content, label="answer")) == list(read("x,answer\n" + rows))
    assert list(read(content, header_line=2)) == list(read("x,answer\n" + rows))
    assert "line 2: this row looks like column names" in refusal(content, label="Spring")


def test_a_first_row_of_a_rare_class_is_data(read):
    assert len(read("name,y\nann,rare\n" + "".join(f"n{n},usual\n" for n in range(9)))) == 10


@pytest.mark.parametrize("names", [["1", "2", "3"], ["Mazda RX4", "Fiat", "Volvo"]])
def test_the_row_names_that_r_writes_are_left_out(read, cells, rows, names):
    content = '"x" "y"\n' + "".join(f'"{name}" {n}.5 "a"\n' for n, name in enumerate(names))
    with pytest.warns(pt.Note, match="first column has no name"):
        assert cells(content) == [[0.5, "a"], [1.5, "a"], [2.5, "a"]]
    assert rows(content, read("x,y\n1,a\n").schema) == [[0.5], [1.5], [2.5]]


def test_a_header_that_lacks_its_last_name_is_refused(refusal):
    assert "line 2: this row has 3 cells" in refusal("x,z\n1.5,2,a\n2.5,3,b\n")


ARFF = {"credit.a": 690, "credit.g": 1000, "hypothyroid": 3772, "soybean": 683}


@pytest.mark.parametrize(("name", "count"), [*ARFF.items(), ("weather.nominal", 14)])
def test_public_arff_files(data, name, count):
    assert len(pt.read_table(data / "public" / f"{name}.arff")) == count
