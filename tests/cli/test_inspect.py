from pathlib import Path

import pytest

REPORT = "entropy: 1.000000000000\nerror: 0.500000000000\n"


@pytest.fixture
def warm_up(penguins):
    return penguins.with_name("warm-up.csv")


def columns(result):
    assert (result.code, result.err) == (0, "")
    return [line.split() for line in result.out.split("best question\n")[1].splitlines()]


def test_the_warm_up(cli, warm_up):
    result = cli("inspect", warm_up)
    assert result.out.startswith("rows: 8\nentropy: 1.0000 bits\nmajority error: 0.5000\n")
    informations = [(line[0], line[4]) for line in columns(result)]
    assert informations == [("A", "0.0488"), ("B", "0.3113"), ("C", "0.5488")]


def test_top_and_the_table_options(cli, warm_up):
    assert [line[0] for line in columns(cli("inspect", warm_up, "--top", 2))] == ["C", "B"]
    result = cli("inspect", warm_up, "--label", "C", "--ignore", "A", "--text", "B")
    assert [line[:2] for line in columns(result)] == [["B", "text"], ["Y", "number"]]
    assert "--top has no use with OUTPUT" in cli("inspect", warm_up, "out", "--top", 2).err
    assert cli("inspect", warm_up, "out", "--label", "B").code == 0
    assert Path("out").read_text() == "entropy: 1.561278124459\nerror: 0.625000000000\n"


def test_top_puts_a_column_of_names_last(cli):
    lines = (f"name{n},{n % 3},{n // 10},{n // 13}\n" for n in range(26))
    Path("t.csv").write_text("who,weak,strong,y\n" + "".join(lines))
    assert [line[0] for line in columns(cli("inspect", "t.csv", "--top", 2))] == ["strong", "weak"]
    assert "\nwho " in cli("inspect", "t.csv", "--top", 3).out


def test_a_purdue_pair_takes_its_labels_from_the_label_file(cli):
    Path("t.data").write_text("x,z\n1,0\n2,0\n")
    Path("t.label").write_text("0\n1\n")
    assert [line[5] for line in columns(cli("inspect", "t.data"))] == ["1.0000", "0.0000"]
    assert "--label does not apply to Purdue files" in cli("inspect", "t", "--label", "z").err
    assert cli("inspect", "t.data", "out").code == 0
    assert Path("out").read_text() == REPORT
    Path("t.label").write_text("")
    assert cli("inspect", "t", "t.label").code == 2
    assert Path("t.label").read_text() == ""


@pytest.mark.parametrize("old", ["", "\n", REPORT, "entropy: 1e-05\r\nerror: 0.5"])
def test_an_empty_file_or_an_earlier_report_is_replaced(cli, warm_up, old):
    Path("out").write_text(old)
    result = cli("inspect", warm_up, "out")
    assert (result.code, result.out, result.err) == (0, "", "")
    assert Path("out").read_text() == REPORT


@pytest.mark.parametrize("old", ["A,Y\n0,1\n", REPORT + "my notes", " " * 300 + "data"])
def test_any_other_file_is_kept(cli, warm_up, old):
    Path("test.csv").write_text(old)
    result = cli("inspect", warm_up, "test.csv")
    assert result.code == 2
    assert "won't replace test.csv: it is not an earlier report" in result.err
    assert Path("test.csv").read_text() == old


def test_bad_input_leaves_no_file(cli):
    Path("ragged.csv").write_text("x,y\na,b\na,b,c\nb,a\n")
    assert "line 3" in cli("inspect", "ragged.csv", "out").err
    assert "also an input" in cli("inspect", "ragged.csv", "./ragged.csv").err
    assert [path.name for path in Path().iterdir()] == ["ragged.csv"]
