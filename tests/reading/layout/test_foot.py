import io
import warnings

import pytest

import puretree as pt

HEADER = "id,x,y\n"


def body(count):
    return "".join(f"n{n},{n % 7},{n % 2}\n" for n in range(count))


@pytest.mark.parametrize("count", [2, 130, 131, 132])
@pytest.mark.parametrize(
    "foot",
    [
        "Total,21,15\n",
        "GRAND TOTAL:,$21.50,\n",
        ",Sum,15\n",
        "Total (all shops),21,15\n",
        "Subtotal,1,1\nTotal,21,15\nAverage,3,0.5\n,,\nSource: the ledger\n",
    ],
)
def test_totals_below_the_table_are_left_out(read, write, small_blocks, count, foot):
    clean, content = read(HEADER + body(count)), HEADER + body(count) + foot
    said = f"^left out the totals on line {count + 2}, "
    with pytest.warns(pt.Note, match=said) as notes:
        assert list(read(content)) == list(clean)
    assert len(notes) == 1
    with pytest.warns(pt.Note, match=said):
        assert sum(map(len, pt.read_rows(write(content), clean.schema))) == count


@pytest.mark.parametrize(
    "foot",
    [
        "Total,1,1\nn,1,1\n",
        "Total,1,1\nTotal,2,0\n",
        "Total,1,1\nn,1,1\nTotal,2,0\n",
        "Total loss,1,1\n",
        "Average,1,1\n",
    ],
)
def test_such_a_word_may_be_data(cells, foot):
    expected = [line.split(",")[0] for line in foot.splitlines()]
    assert [row[0] for row in cells(HEADER + body(3) + foot)[3:]] == expected


@pytest.mark.parametrize("word", ["Average", "Total sales", "Yearly total"])
def test_more_words_start_totals_below_an_empty_row(read, word):
    with pytest.warns(pt.Note, match="left out the totals on line 6"):
        assert read(f"{HEADER}{body(3)},,\n{word},3,1\n") == read(HEADER + body(3))


def test_a_row_with_other_words_is_data(cells):
    assert cells("firm,x,y\nShell,1,paid\nTotal,2,late\n")[-1] == ["Total", 2, "late"]


def test_a_level_of_training_is_data_in_a_later_file(read):
    schema = read("firm,x,y\nTotal,1,0\nShell,2,1\n").schema
    [batch] = pt.read_rows(io.BytesIO(b"firm,x\nTotal,5\n"), schema)
    assert list(batch) == [{"firm": "Total", "x": 5}]


def test_a_remark_between_totals_and_more_rows_is_still_refused(refusal):
    assert "line 4: this row has 1 cell" in refusal(HEADER + "a,1,1\nTotal,1,1\nSouth\nb,1,1\n")


PLANT = "state,temp,pressure\n" + "ok,10.5,1000\nfail,20.5,1001\n" * 70


@pytest.mark.parametrize(
    "foot",
    [
        ",,\nSource: plant log,,\n",
        "\nSource: plant log\n",
        "Source: plant log\n",
        "Source: plant log, north wing\n",
        "* as measured,,\nAnn Lee,,\n",
        "\nExported today\n",
        "Made by the night shift\n",
        "(140 rows)\n",
        "```\n",
    ],
)
def test_remarks_below_the_table_are_left_out(read, rows, small_blocks, foot):
    clean = read(PLANT, label="state")
    with pytest.warns(pt.Note, match="left out the remarks below the table, from line 14[23]"):
        assert read(PLANT + foot, label="state") == clean
    with pytest.warns(pt.Note, match="remarks"):
        assert len(rows(PLANT + foot, clean.schema)) == 140


def test_a_last_row_with_one_cell_may_be_data(cells, refusal):
    assert cells(PLANT + "not sure,,\n", label="state")[-1] == [None, None, "not sure"]
    assert "line 142: this row has 1 cell" in refusal(PLANT + "not sur", label="state")


@pytest.mark.parametrize("last", ["Sum,3", "Total,3", "\nAnn Lee,"])
@pytest.mark.parametrize("trained", ["x,y\n1,a\n5,b\n", "name,x,y\nBo,1,a\nBo,5,b\n"])
def test_every_row_is_predicted_whatever_an_unread_column_says(read, rows, trained, last):
    trained = read(trained)
    model = pt.Model(pt.grow(trained), trained.schema)
    with warnings.catch_warnings(record=True, action="always") as notes:
        assert len(rows(f"name,x\nLi,1\n{last}\n", model)) == 2
    assert ["line 3 looks like totals" in str(n.message) for n in notes] == [True] * ("3" in last)
