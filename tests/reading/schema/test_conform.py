"""Test and prediction files, read by the training schema."""

import pytest

import puretree as pt

TRAIN = "id,size,town,member,y\n1,1.5,Oslo,true,0\n2,2.5,Bern,false,1\n3,3.5,7,true,1\n"
TREE = pt.Split(
    pt.AtMost("size", 2), pt.Leaf(0), pt.Split(pt.OneOf("town", {"Oslo"}), pt.Leaf(0), pt.Leaf(1))
)


@pytest.fixture
def schema(read):
    return read(TRAIN, missing="-").schema


@pytest.fixture
def model(schema):
    return pt.Model(TREE, schema)


def test_columns_are_matched_by_name_and_keep_their_kinds(cells, schema):
    content = "Y;more;more;MEMBER;town;size;id\n1.0;x;x;yes;7;1,5;007\n0.0;x;x;NA;OSLO;-;4\n"
    assert repr(cells(content, schema=schema)) == repr(
        [[7, 1.5, "7", True, 1], [4, None, "Oslo", None, 0]]
    )


def test_a_model_needs_only_what_its_tree_asks_about(cells, refusal, model, schema):
    assert cells("town,size,y\nBern,3,1\n", schema=model) == [[3, "Bern", 1]]
    assert "there is no column 'id'" in refusal("town,size,y\nBern,3,1\n", schema=schema)
    assert "no column 'size' for the tree to ask" in refusal("town,y\nBern,1\n", schema=model)
    assert "no column 'y' for the labels" in refusal("town,size\nBern,1\n", schema=model)
    assert cells("town,size,z\nBern,3,1\n", schema=model, label="z") == [[3, "Bern", 1]]


def test_case_is_forgiven_only_where_one_value_is_meant(read, cells, refusal):
    with pytest.warns(pt.Note):
        schema = read("a,A,y\nxy,1,p\nXY,2,q\n").schema
    with pytest.warns(pt.Note, match="never seen"):
        assert cells("a,A,y\nXy,1,P\nXY,1,q\n", schema=schema) == [["Xy", 1, "p"], ["XY", 1, "q"]]
    assert "no column 'A', and 'a' is another" in refusal("a,y\nxy,p\n", schema=schema)


def test_unseen_levels_and_labels_are_counted(cells, model, small_blocks):
    content = (
        "size,town,y\n" + "".join(f"1,t{n % 5},0\n" for n in range(20)) + "1,,2\n1,7,NA\n1,7,\n"
    )
    with pytest.warns(pt.Note) as notes:
        assert cells(content, schema=model)[-1] == [1, None, 2]
    assert [str(note.message) for note in notes] == [
        "left out 2 rows with no label in column 'y'.",
        "column 'town' has levels never seen in training in 20 rows, such as 't0', 't1', 't2'.",
        "column 'y' has labels never seen in training in 1 row, such as 2.",
    ]


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("1,1,Oslo,true,5", "such as 5, share nothing with those of training: 0, 1."),
        ("1,1,Oslo,true,no", "line 2: column 'y' held 0, 1 in training, but this cell is 'no'."),
        ("1,1,Oslo,maybe,1", "line 2: column 'member' held False, True in training"),
        ("1,big,Oslo,true,1", "line 2: column 'size' holds numbers, but this cell is 'big'."),
        ("", "there are no rows below the header."),
    ],
)
def test_refusals(refusal, schema, row, message):
    assert message in refusal(f"id,size,town,member,y\n{row}\n", schema=schema)


def test_labels_come_in_the_training_type(read):
    schema = read("y\n0.5\n1\n").schema
    assert repr(read("y\n1\n", schema=schema).schema.labels) == "(1.0,)"
    assert read("y\n1\n", schema=read("y\n1\nb\n").schema).schema.labels == ("1",)
    assert read("y\n1\n", schema=read("y\ntrue\n").schema).schema.labels == (True,)


def test_the_training_mark_settles_an_open_one(read, rows):
    comma, point = read("x;y\n1,5;a\n").schema, read("x;y\n1.5;a\n").schema
    assert rows("x;z\n1.234;a\n", comma) == [[1234]]
    assert rows("x;z\n1.234;a\n", point) == [[1.234]]
    assert rows("x;z\n1.234;a\n0.5;a\n", comma) == [[1.234], [0.5]]
    with pytest.raises(pt.DataError, match="decimal=','"):
        rows("x,z\n1.234,a\n", comma)


def test_every_row_comes_back_in_order(write, model, small_blocks, monkeypatch):
    monkeypatch.setattr("puretree.reading.schema.conform._BATCH_ROWS", 9)
    content = "no,size,town\n" + "".join(f" 0{n},{n},Oslo\n" for n in range(40))
    batches = list(pt.read_rows(write(content), model, keep="no,size"))
    assert len(batches) > 3
    assert [row["size"] for batch in batches for row in batch] == list(range(40))
    assert [cell for batch in batches for cell in batch.kept["no"]] == [f"0{n}" for n in range(40)]
    first = batches[0]
    assert first[-1] == list(first)[-1]
    assert first[1:3].kept == {"no": ("01", "02"), "size": ("1", "2")}
    assert repr(first[1:3]) == "<Batch: 2 rows, 2 features>"
    assert pt.predict_all(TREE, first[:2]) == (0, 0)


def test_a_row_of_missing_cells_is_a_row_unless_it_ends_the_file(rows, model, small_blocks):
    with pytest.warns(pt.Note, match="left out 7 empty rows at the end"):
        found = rows("size,town\n" + ",\n\n1,7\n" * 9 + ",\n" * 7, model)
    assert found == [[None, None], [1, "7"]] * 9


def test_a_single_column(read, rows):
    schema = read("home town,y\nNew York,a\nSan Jose,b\n").schema
    assert rows("home town\nNew York\n\nSan Jose\n\n", schema) == [
        ["New York"],
        [None],
        ["San Jose"],
    ]
    assert rows("x\n1,5\n2,5\n", read("x,y\n1,a\n").schema) == [[1.5], [2.5]]


def test_a_header_alone_gives_one_empty_batch(write, model):
    [batch] = pt.read_rows(write("size,town\n"), model, keep="town")
    assert (len(batch), batch.kept) == (0, {"town": ()})


def test_numbers_as_names(read, rows):
    schema = read("1,2,y\n5,6,a\n", header_line=1).schema
    assert rows("2,1\n7,8\n1,2\n", schema) == [[8, 7], [2, 1]]


def test_a_headerless_file_with_or_without_its_label(read, rows, cells, refusal):
    schema = read("1,a,x,2\n3,b,z,4\n", header=False, label=1, ignore=0).schema
    assert rows("1,a,x,2\n", schema) == rows("1,x,2\n", schema) == [["x", 2]]
    assert rows("1,?,x,\n", schema) == rows("1,x,\n", schema) == [["x", None]]
    assert rows("p,q,r,s\n1,a,x,2\n", schema, header_line=1) == [["x", 2]]
    assert cells("1,a,x,2\n", schema=schema) == [["x", 2, "a"]]
    assert "must have 4 columns as in training, but it has 3" in refusal("1,x,2\n", schema=schema)
    for content, message in [
        ("1,2\n", "4 columns as in training, or 3 without the label, but it has 2"),
        ("id7,1,x,2\n", "column 1 does not hold the labels: '1'"),
        ("p,q,r,s\n1,a,x,2\n", "line 1: the training file had no header"),
    ]:
        with pytest.raises(pt.DataError, match=message):
            rows(content, schema)


def test_a_headerless_file_for_named_columns(read, rows, cells, refusal):
    schema = read("y,p,q\n0,1,2\n", label="y").schema
    assert rows("5,6\n", schema, header=False) == [[5, 6]]
    assert cells("0,5,6\n", schema=schema, header=False, label=0) == [[5, 6, 0]]
    assert "pass --label with the position" in refusal("0,5,6\n", schema=schema, header=False)
    with pytest.raises(pt.DataError, match="Pass label= if one of them is the label"):
        rows("0,5,6\n", schema, header=False)


def test_a_model_made_from_an_array(rows, cells):
    model = pt.Model(pt.Split(pt.AtMost(1, 0.5), pt.Leaf("a"), pt.Leaf("b")))
    assert rows("5,6,7\n1,0,2\n", model) == [[6], [0]]
    assert cells("5,6,a\n", schema=model) == [[6, "a"]]
    with pytest.raises(pt.DataError, match="looks like one"):
        rows("0,1,2\n5,6,7\n", model)


def test_a_hand_written_model(cells):
    model = pt.Model(pt.Split(pt.OneOf("floor", {1, 2}), pt.Leaf("a"), pt.Leaf("b")))
    assert cells("floor,z\n2.0,a\n", schema=model) == [[2, "a"]]
    assert cells("3,a\n", schema=model, header=False) == [[3, "a"]]  # and no note on the 3


@pytest.mark.parametrize("other", ["5/4/2023", "04.05.2023", "2023/05/04", "4-May-23"])
def test_dates_that_were_text_in_training_must_keep_their_form(read, refusal, other):
    for trained, later in ("2023-05-04", other), (other, "2023-05-04"):
        schema = read(f"day,y\n{trained},a\n", text="day").schema
        message = refusal(f"day,y\n{later},a\n", schema=schema)
        assert f"held '{trained}' in training, but this cell is '{later}'" in message
        with pytest.warns(pt.Note, match="never seen in training in 2 rows"):
            read(f"day,y\n{trained.replace('4', '6')},a\nsoon,a\n", schema=schema)


def test_a_feature_is_never_taken_for_the_label(read, refusal, cells):
    trained = pt.dataset({"a": [0, 1], "b": [0, 1]}, [0, 1])  # its labels have no name
    model = pt.Model(pt.grow(trained), trained.schema)
    for given in trained.schema, model:
        assert "column 'b' was a feature in training" in refusal("a,b\n0,1\n", schema=given)
        assert "'b' was a feature" in refusal("a,b,z\n0,1,0\n", schema=given, label="b")
    assert (
        cells("z,a,b\n1,0,0\n", schema=model) == cells("a,b,z\n0,0,1\n", schema=model) == [[0, 1]]
    )


def test_a_version_1_model_reads_new_files_as_it_did(rows):
    columns = [
        pt.Column("day", "text", ["2024-01-31"]),
        pt.Column("mass", "text", ["50 kg"]),
        pt.Column("kind", "text", ["'blue'"]),
        pt.Column("sky", "text", ["\x9cnieg".encode("latin-1").decode("cp1252")]),
        pt.Column("rate", "number"),
    ]
    content = "day,mass,kind,sky,rate\n2024-01-31,50 kg,'blue',śnieg,7%\n".encode("cp1250")
    expected = [column.levels[0] for column in columns[:-1]]
    assert rows(content, pt.Schema("y", columns)) == [[*expected, 0.07]]
