import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import puretree as pt

RARE = "x,y\n" + "0,n\n" * 150 + "1,n\n" * 30 + "1,p\n" * 20


@pytest.fixture
def rare(cli):
    Path("rare.csv").write_text(RARE)
    return "rare.csv"


def test_the_default_fits_and_reports(cli, penguins):
    done = cli("train", penguins, penguins, "--label", "species", "--save", "model.json")
    table = pt.read_table(penguins, label="species")
    found = pt.cross_validate(table)
    assert (done.code, done.err) == (0, "")
    assert pt.load("model.json") == pt.Model(found.tree, table.schema)
    assert pt.render(found.tree, schema=table.schema) in done.out
    assert f"unseen rows: {found.accuracy:.1%} (always answering Adelie scores 44.2%)" in done.out
    assert "Columns that matter: flipper_length_mm 5" in done.out
    assert f"Test accuracy: {pt.accuracy(found.tree, table):.1%} of 344 rows" in done.out


@pytest.mark.parametrize(
    "limits", [{}, {"max_depth": 0}, {"min_split": 30}, {"min_leaf": 9}, {"min_gain": 0.1}]
)
def test_a_limit_grows_exactly_that_tree(cli, penguins, limits):
    options = [f"--{name.replace('_', '-')}={value}" for name, value in limits.items()]
    done = cli("train", penguins, "--label", "species", "--json", *options or ["--full"])
    tree = pt.from_json(json.dumps(json.loads(done.out)["model"]))
    assert tree == pt.grow(pt.read_table(penguins, label="species"), **limits)


def test_the_report_in_words_and_as_json(cli, rare):
    Path("test.csv").write_text("y,x\nn,0\np,1\np,1\n")
    assert cli("train", rare, "test.csv", "--full").out.splitlines()[-7:] == [
        "Accuracy on the training rows: 90.0% (always answering n scores 90.0%)",
        "Columns that matter: x 100%",
        "",
        "Test accuracy: 33.3% of 3 rows",
        "actual \\ predicted  n  p",
        "n                   1  0",
        "p                   2  0",
    ]
    report = json.loads(cli("train", rare, "test.csv", "--json").out)
    del report["model"]
    assert report == {
        "label": "y",
        "rows": 200,
        "leaves": 1,
        "depth": 0,
        "training_accuracy": 0.9,
        "estimated_accuracy": 0.9,
        "baseline_accuracy": 0.9,
        "weighted": False,
        "ignored": [],
        "importances": [],
        "test": {"rows": 3, "accuracy": 1 / 3, "labels": ["n", "p"], "confusion": [[1, 0], [2, 0]]},
    }


@pytest.mark.parametrize("weight", ["balanced", "p=9"])
def test_class_weights(cli, rare, weight):
    out = cli("train", rare, "--class-weight", weight).out
    assert "-> p (20 of 50 rows" in out
    assert (
        "class-weighted accuracy on unseen rows: 91.7% (always giving one answer scores 50" in out
    )


def test_a_small_table_with_an_identifier(cli):
    Path("t.csv").write_text("id,x,y\n" + "".join(f"{n},{n % 2},{n % 2}\n" for n in range(14)))
    done = cli("train", "t.csv")
    assert done.err.startswith("note: cross-validation needs 30 rows and there are 14")
    assert "Left out as identifiers: id" in done.out


def test_many_classes_list_their_worst_confusions(cli):
    Path("t.csv").write_text("x,y\n" + "".join(f"{n},c{n}\n" for n in range(40)) + "0,c1\n" * 2)
    out = cli("train", "t.csv", "t.csv", "--full").out
    assert out.endswith("of 42 rows\nc0 was taken for c1 in 1 of them\n")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "no file is named"),
        (["absent.csv"], "absent.csv"),
        (["rare.csv", "absent.csv"], "absent.csv"),
        (["rare.csv", "--label", "z"], "'z'"),
        (["rare.csv", "--max-depth", "-1"], "--max-depth"),
        (["rare.csv", "--min-gain", "nan"], "min"),
        (["rare.csv", "--depth", "3"], "there is no option --depth"),
        (["rare.csv", "--full", "--max-depth", "0"], "--full does not go with --max-depth"),
        (["rare.csv", "--full", "--class-weight", "balanced"], "does not go with --full"),
        (["rare.csv", "--class-weight", "q=2"], "The labels are ['n', 'p']"),
        (["rare.csv", "--class-weight", "p=much"], "LABEL=NUMBER"),
        (["rare.csv", "--save", "./rare.csv"], "it is also an input"),
        (["rare.csv", "--save", "nowhere/model.json"], "there is no folder nowhere"),
        (["rare.csv", "--save", "."], "it is a folder"),
        (["rare.csv", "rare.csv", "vanilla", "80", "--json"], "does not go with --json"),
    ],
)
def test_bad_input(cli, rare, arguments, message):
    done = cli("train", *arguments)
    assert (done.code, done.out) == (2, "")
    assert message in done.err
    assert {path.name: path.read_text() for path in Path().iterdir()} == {"rare.csv": RARE}


def test_prune(cli, rare):
    cli("train", rare, "--full", "--save", "full.json")
    done = cli("prune", "full.json", rare, "--save", "small.json")
    assert done.out.splitlines()[:3] == [
        "        leaves  depth  training accuracy  validation accuracy",
        "before       2      1              90.0%                90.0%",
        "after        1      0              90.0%                90.0%",
    ]
    assert pt.load("small.json").tree == pt.Leaf("n", {"n": 180, "p": 20})
    for option, leaves in [("--alpha=0", "1"), ("--max-depth=0", "1"), ("--max-depth=1", "2")]:
        assert cli("prune", "full.json", option).out.splitlines()[2].split()[1] == leaves


def test_prune_refuses(cli, rare):
    pt.save(pt.Leaf("n"), "bare.json")
    assert "name a VALIDATION table" in cli("prune", "bare.json").err
    assert "no training counts" in cli("prune", "bare.json", "--max-depth", 1).err
    assert "also an input" in cli("prune", "bare.json", "--alpha", 1, "--save", "bare.json").err
    assert "does not go with --alpha" in cli("prune", "a", "b", 50, 40, "--alpha", 1).err


def test_help_and_version(cli):
    assert cli("--version").out == f"puretree {pt.__version__}\n"
    text = cli("train", "--help").out
    assert all(word in text for word in ["--label status", "(CMU)", "(Purdue)", "(Bilkent)"])


@pytest.mark.parametrize(
    ("failure", "code", "message"),
    [
        (KeyboardInterrupt, 130, ""),
        (OSError(28, "No space left on device"), 2, "can't write model.json: No space left"),
        (MemoryError, 2, "more memory"),
    ],
)
def test_a_failed_save_keeps_the_old_file(cli, rare, monkeypatch, failure, code, message):
    def fail(descriptor):
        raise failure

    Path("model.json").write_text("old")
    monkeypatch.setattr(os, "fsync", fail)
    done = cli("train", rare, "--save", "model.json")
    assert done.code == code
    assert message in done.err
    assert Path("model.json").read_text() == "old"
    assert sorted(os.listdir()) == ["model.json", "rare.csv"]


def process(*arguments, **options):
    command = [sys.executable, "-m", "puretree_cli", *arguments]
    return subprocess.run(command, stderr=subprocess.PIPE, text=True, **options)


def test_a_closed_pipe_is_quiet_and_the_model_is_saved(rare):
    reading, writing = os.pipe()
    os.close(reading)
    done = process("train", rare, "--save", "model.json", stdout=writing)
    os.close(writing)
    assert (done.returncode, done.stderr) == (128 + signal.SIGPIPE, "")
    assert pt.load("model.json").tree.label == "n"


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs a device that is always full")
def test_a_full_standard_output(rare):
    with open("/dev/full", "w") as full:
        done = process("train", rare, stdout=full)
    assert (done.returncode, done.stderr) == (2, "error: the output: No space left on device.\n")


def test_a_terminal_without_unicode(cli):
    Path("t.csv").write_text("x,y\n" + "1,café\n" * 30, encoding="utf-8")
    environment = {**os.environ, "PYTHONIOENCODING": "ascii"}
    done = process("train", "t.csv", stdout=subprocess.PIPE, env=environment)
    assert "caf\\xe9 (30 rows)" in done.stdout


def test_a_purdue_pair_brings_its_labels(cli):
    for name in "train", "test":
        Path(f"{name}.data").write_text("x,z\n1,0\n2,0\n")
        Path(f"{name}.label").write_text("survived\n0\n1\n")
    report = json.loads(cli("train", "train.data", "test.data", "--full", "--json").out)
    assert (report["leaves"], report["test"]["confusion"]) == (2, [[1, 0], [0, 1]])
    assert "also an input" in cli("train", "train.data", "--save", "train.label").err
    assert "vanilla P" in cli("train", "--course", "purdue").err
