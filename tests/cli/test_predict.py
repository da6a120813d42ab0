import csv
import io
import os
import subprocess
import sys
from pathlib import Path

import pytest

import puretree as pt
from puretree_cli.csv_output import field


@pytest.fixture
def model(cli):
    tree = pt.Split(
        pt.AtMost("x", 5), pt.Leaf("low", {"low": 3, "hé,gh": 1}), pt.Leaf("hé,gh", {"hé,gh": 2})
    )
    pt.save(pt.Model(tree), "model.json")
    Path("new.csv").write_text("id,x\n007,1\n=2+3,9\n,\nb,NA\n")
    return "model.json"


def test_one_row_for_each_row(cli, model):
    done = cli("predict", model, "new.csv")
    assert (done.code, done.err) == (0, "")
    assert done.out == 'prediction\nlow\n"hé,gh"\n"hé,gh"\n"hé,gh"\n'


def test_kept_columns_and_probabilities(cli, model, monkeypatch):
    monkeypatch.setattr("puretree_cli.predict._MOST_SHARES", 6)
    out = cli("predict", model, "new.csv", "--keep", "ID,x", "--probabilities").out
    assert list(csv.reader(io.StringIO(out))) == [
        ["id", "x", "prediction", "p(hé,gh)", "p(low)"],
        ["007", "1", "low", "0.25", "0.75"],
        ["'=2+3", "9", "hé,gh", "1.0", "0.0"],
        ["", "", "hé,gh", "1.0", "0.0"],
        ["b", "NA", "hé,gh", "1.0", "0.0"],
    ]


def test_the_training_file_gives_the_trees_predictions(cli, penguins):
    rows = pt.read_table(penguins, label="species")
    tree = pt.grow(rows, max_depth=3)
    pt.save(pt.Model(tree, rows.schema), "model.json")
    out = cli("predict", "model.json", penguins).out
    assert out.split() == ["prediction", *pt.predict_all(tree, rows)]


def test_a_lone_leaf_needs_no_column(cli, model):
    pt.save(pt.Leaf(-1), "leaf.json")
    assert cli("predict", "leaf.json", "new.csv").out == "prediction\n" + "-1\n" * 4


def test_a_header_alone(cli, model):
    Path("new.csv").write_text("x\n")
    assert cli("predict", model, "new.csv", "--keep", "x").out == "x,prediction\n"


def test_the_table_options(cli, model):
    Path("new.csv").write_text("1.234\nunknown\n")
    options = "--no-header", "--decimal", ",", "--missing", "unknown", "--separator", "tab"
    assert cli("predict", model, "new.csv", *options).out.count("hé,gh") == 2


def test_an_output_file_is_whole_or_untouched(cli, model):
    assert cli("predict", model, "new.csv", "--output", "out.csv").out == ""
    before = Path("out.csv").read_bytes()
    assert before.decode() == cli("predict", model, "new.csv").out
    Path("bad.csv").write_text("x\n" + "1\n" * 70_000 + "oops\n")
    done = cli("predict", model, "bad.csv", "--output", "out.csv")
    assert (done.code, Path("out.csv").read_bytes()) == (2, before)
    assert "bad.csv, line 70002" in done.err
    assert "also an input" in cli("predict", model, "new.csv", "--output", "new.csv").err


def test_a_refusal_prints_no_csv(cli, model):
    done = cli("predict", model, "new.csv", "--keep", "name")
    assert (done.code, done.out) == (2, "")
    assert "there is no column 'name' for --keep" in done.err


def test_standard_input_to_utf8_under_an_ascii_locale(model):
    ascii_only = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    done = subprocess.run(
        [sys.executable, "-m", "puretree_cli", "predict", model, "-", "--keep", "id"],
        input="id;x\r\nü;9,5\r\n".encode("cp1252"),
        env=os.environ | ascii_only,
        capture_output=True,
        check=True,
    )
    assert done.stdout == 'id,prediction\nü,"hé,gh"\n'.encode()


def test_a_terminal_gets_no_control_characters(cli, model, monkeypatch):
    Path("new.csv").write_text("id,x\n\x1b[2J,1\n")
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    assert cli("predict", model, "new.csv", "--keep", "id").out == "id,prediction\n\\x1b[2J,low\n"


@pytest.mark.parametrize("text", ["+", "-", "--", "-1", "+1.5", "-1e-3", "<=50K", "a-b", "a@b.c"])
def test_harmless_text_comes_out_as_it_is(text):
    assert field(text) == text


@pytest.mark.parametrize(
    ("text", "cell"),
    [
        ("=A1", "'=A1"),
        ("-1+1", "'-1+1"),
        ("+cmd|x", "'+cmd|x"),
        ("@SUM(A1)", "'@SUM(A1)"),
        (" =A1", "' =A1"),
        ("\tx", '"\'\tx"'),
        ("a;=SUM(A1)", '"a;\'=SUM(A1)"'),
        ("1;-2", '"1;-2"'),
        ('say "hi"\n', '"say ""hi""\n"'),
    ],
)
def test_other_text_is_guarded(text, cell):
    assert field(text) == cell


def test_a_regression_has_no_probabilities(cli, penguins):
    pt.save(pt.Leaf(1.5, moments=pt.Moments(2, 1.5, 0)), "m.json")
    done = cli("predict", "m.json", penguins, "--probabilities")
    assert (done.code, done.out) == (2, "")
    assert "--probabilities is for classes" in done.err
