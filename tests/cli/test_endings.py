from pathlib import Path

import pytest

COMMANDS = [
    ("predict model.json t.csv --output", ".csv", ".xlsx"),
    ("predict model.json t.csv --output", ".csv", ".Parquet"),
    ("train t.csv --full --save", ".json", ".svg"),
    ("train t.csv t.csv 1 a b c --save", ".json", ".png"),
    ("train t.csv --full --report", ".html", ".pdf"),
    ("evaluate model.json t.csv --report", ".html", ".docx"),
    ("prune model.json --max-depth 0 --save", ".json", ".csv"),
]


@pytest.mark.parametrize(("words", "right", "wrong"), COMMANDS)
def test_an_ending_of_another_format_is_refused(cli, words, right, wrong):
    Path("t.csv").write_text("x,y\n1,a\n2,b\n")
    cli("train", "t.csv", "--full", "--save", "model.json")
    done = cli(*words.split(), f"out{wrong}")
    assert (done.code, done.out, list(Path().glob("out*"))) == (2, "", [])
    assert f"not a {wrong.lower()} file.\nName it out{right}." in done.err
    for name in f"out{right}", "out.txt", "out":
        assert cli(*words.split(), name).code == 0
        assert Path(name).stat().st_size
