import json
import os
import re
import signal
import subprocess
import sys
from pathlib import Path

import numpy as np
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
    assert pt.load("model.json") == pt.Model(found.tree, table.schema, goal="labels")
    assert pt.render(found.tree, schema=table.schema) in done.out
    assert f"unseen rows: {found.accuracy:.1%} (always answering Adelie scores 44.2%)" in done.out
    name, share = next(iter(pt.importances(found.tree).items()))
    assert f"Columns that matter: {name} {share:.0%}, " in done.out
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
    assert cli("train", rare, "test.csv", "--full").out.splitlines()[-12:] == [
        "Task: classification, with 2 classes",
        "Accuracy on the training rows: 90.0%",
        "Estimated accuracy on unseen rows: 90.0% (always answering n scores 90.0%)",
        "Estimated AUC: 0.917 (chance scores 0.5, and a perfect ranking 1)",
        "Columns that matter: x 100%",
        "",
        "Test accuracy: 33.3% of 3 rows (always answering p scores 66.7%)",
        "AUC for p: 1.000 (chance scores 0.5, and a perfect ranking 1)",
        "Brier score for p: 0.24 (lower is better; one probability for all scores 0.222)",
        "actual \\ predicted  n  p",
        "n                   1  0",
        "p                   2  0",
    ]
    report = json.loads(cli("train", rare, "test.csv", "--goal", "labels", "--json").out)
    assert (
        report.items()
        >= {
            "label": "y",
            "task": "classification",
            "goal": "labels",
            "rows": 200,
            "leaves": 1,
            "depth": 0,
            "training_accuracy": 0.9,
            "estimated_accuracy": 0.9,
            "baseline_accuracy": 0.9,
            "estimated_r2": None,
            "weighted": False,
            "ignored": [],
            "importances": [],
        }.items()
    )
    test = {"rows": 3, "accuracy": 1 / 3, "labels": ["n", "p"], "confusion": [[1, 0], [2, 0]]}
    assert report["test"].items() >= test.items()


def test_a_rare_class_is_ranked_and_the_goal_is_said_and_saved(cli, rare):
    out = cli("train", rare, "--save", "model.json").out
    assert "2 leaves" in out
    assert "Goal: probabilities, so the tree ranks rows by their risk of p" in out
    assert 0.88 < float(re.search(r"Estimated AUC: ([.0-9]+)", out)[1]) < 0.95
    assert "(--goal labels only" in out
    assert pt.load("model.json").goal == "probabilities"
    assert cli("prune", "model.json", "--max-depth", 1, "--save", "top.json").err == ""
    assert "sized for probabilities" in cli("prune", "model.json", rare, "--save", "cut.json").err
    assert [pt.load(name).goal for name in ("top.json", "cut.json")] == ["probabilities", "labels"]


def write(name, **columns):
    lines = [columns, *zip(*columns.values(), strict=True)]
    Path(name).write_text("".join(",".join(map(str, line)) + "\n" for line in lines))


@pytest.mark.parametrize(
    "options",
    [
        {"max_leaves": 3},
        {"max_leaves": 4, "max_depth": 2, "goal": "probabilities"},
        {"criterion": "gini", "max_depth": 3},
        {"group": "island", "min_leaf": 20},
        {"time": "year", "max_depth": 2},
    ],
)
def test_the_options_are_the_librarys(cli, penguins, options):
    words = [f"--{name.replace('_', '-')}={value}" for name, value in options.items()]
    report = json.loads(cli("train", penguins, "--label", "species", "--json", *words).out)
    found = pt.train(pt.read_table(penguins, label="species"), **options)
    assert pt.from_json(json.dumps(report["model"])) == found.tree
    said = [report[name] for name in ("estimated_accuracy", "group", "time", "goal")]
    assert said == [found.accuracy, found.group, found.time, found.goal]


@pytest.mark.parametrize("limit", [[], ["--max-depth", 6]])
def test_a_patients_id_is_left_out_and_its_rows_kept_together(cli, limit):
    draw = np.random.default_rng(0)
    patient = np.arange(400) // 8
    write("t.csv", patient_id=patient, x=draw.random(400), y=draw.integers(2, size=50)[patient])
    out = cli("train", "t.csv", *limit).out
    assert "Left out: patient_id, which names each row's case (--use patient_id keeps it)" in out
    assert "Groups: rows with the same patient_id were held out together" in out
    assert float(re.search(r"unseen rows: ([.0-9]+)%", out)[1]) < 65
    assert "matter: patient_id" in cli("train", "t.csv", "--full", "--use", "PATIENT_ID").out


def test_a_group_is_one_column(cli):
    write("t.csv", a=[1, 2], b=[3, 4], y=["p", "q"])
    assert "there is no column 'a,b'" in cli("train", "t.csv", "--group", "a,b").err


def test_copies_are_counted(cli):
    x = np.random.default_rng(0).random((3, 100))[:, [*range(100), *range(40)]]
    write("t.csv", a=x[0], b=x[1], c=x[2], d=x[0] + x[1], y=x[0] > 0.5)
    assert "Copies: 40 rows repeat another" in cli("train", "t.csv", "--max-depth", 1).out


@pytest.fixture
def houses(cli):
    area = np.arange(200) % 50
    price = 100 + 50 * (area > 20) + np.random.default_rng(0).normal(size=200)
    write("houses.csv", area=area, price=price.round(2))
    return "houses.csv"


def test_a_number_is_predicted_from_end_to_end(cli, houses):
    out = cli("train", houses, houses, "--save", "model.json").out
    assert "Task: regression (--task classification takes each value for a class)" in out
    assert "Estimated R2 on unseen rows: 0.998 (always answering the mean scores 0)" in out
    assert re.search(r"error \(RMSE\): (1\.0|0\.9).* the mean is off by 24\.[78]\)", out)
    assert "Test R2: 0.999 on 200 rows" in out
    tree, rows = pt.load("model.json").tree, pt.read_table(houses)
    _, *answers = cli("predict", "model.json", houses).out.split()
    assert tuple(map(float, answers)) == pt.predict_all(tree, rows)
    assert "predicts numbers" in cli("predict", "model.json", houses, "--probabilities").err
    assert "no class 'p'" in cli("train", houses, "--positive", "p").err
    assert "R2 on the training rows: 1.000" not in cli("train", houses, "--full", "--save", "m").out
    heading, before, after, _ = cli("prune", "m", houses, "--alpha", 100).out.split("\n")
    assert heading.endswith("training R2  validation R2")
    assert (before.split()[1], after.split()[1:]) == ("50", ["2", "1", "0.999", "0.999"])


def test_numbered_classes_could_be_a_regression(cli):
    write("t.csv", x=range(9), stars=[1, 2, 3] * 3)
    assert "3 classes (--task regression predicts a number)" in cli("train", "t.csv").out


def test_counted_rows(cli):
    write("t.csv", plan="aabb", left="nyny", count=[300, 100, 150, 250])
    out = cli("train", "t.csv", "--label", "left", "--weight", "count").out
    assert out.startswith("left, from 800 rows: 2 leaves")
    assert "Weights: each row counts as often as its count says" in out


def test_a_tree_that_asks_about_a_date_is_scored_on_later_rows(cli):
    days = np.datetime64("2024-01-01") + np.arange(200)
    write("t.csv", day=days, y=np.arange(200) // 20 % 2)
    assert "accuracy on later rows: 0.0% (always" in cli("train", "t.csv", "--full").out
    assert "on later rows, by day: 0.0%" in cli("train", "t.csv", "--full", "--time", "day").out
    weighted = cli("train", "t.csv", "--full", "--class-weight", "1=3").out
    assert "Estimated class-weighted accuracy on later rows: 0.0% (always" in weighted


def test_a_risk_that_asks_about_a_date_is_ranked_on_later_rows(cli):
    draw = np.random.default_rng(0)
    day = draw.integers(400, size=4000)
    bad = draw.random(4000) < np.where(day // 10 % 2, 0.3, 0.01)
    write("t.csv", day=np.datetime64("2024-01-01") + day.astype("m8[D]"), y=bad)
    assert "Estimated AUC on later rows: 0.500\n" in cli("train", "t.csv").out
    assert json.loads(cli("train", "t.csv", "--json").out)["later_auc"] == 0.5


@pytest.mark.parametrize(
    ("words", "advice"),
    [
        (["y"], "If that is the column to predict, pass --label y."),
        (["--output", "model.json"], "Did you mean --save?"),
        (["--target=y"], "Did you mean --label?"),
    ],
)
def test_a_slip_from_another_tool_gets_the_right_option(cli, rare, words, advice):
    done = cli("train", rare, *words)
    assert (done.code, done.out) == (2, "")
    assert advice in done.err


def test_the_working_comes_before_the_report(cli, penguins):
    warm_up = penguins.with_name("warm-up.csv")
    working = pt.textbook.steps(pt.read_table(warm_up))
    expected = f"{working}\n\n{cli('train', warm_up, '--full').out}"
    assert cli("train", warm_up, "--steps").out == expected


def test_multiway_prints_one_branch_a_level_and_saves_an_ordinary_tree(cli):
    write("t.csv", day=[f"D{n}" for n in range(6)], sky=["sun", "fog", "rain"] * 2, y="abcabc")
    words = "train", "t.csv", "t.csv", "--multiway", "--criterion", "gain-ratio"
    out = cli(*words, "--save", "model.json").out
    assert out.split("\n\n")[1].splitlines() == [
        "sky = fog -> b (2 rows)",
        "sky = rain -> c (2 rows)",
        "sky = sun -> a (2 rows)",
    ]
    assert out.startswith("y, from 6 rows: 3 leaves, depth 1\n")
    assert "Left out: day" in out
    assert "Test accuracy: 100.0%" in out
    assert pt.predict(pt.load("model.json").tree, {"sky": "rain"}) == "c"
    assert "Ask day." in cli("train", "t.csv", "--multiway", "--steps", "--use", "day").out


@pytest.mark.parametrize("weight", ["balanced", "p=9"])
@pytest.mark.parametrize("limit", [[], ["--max-depth", 1]])
def test_class_weights(cli, rare, weight, limit):
    out = cli("train", rare, "--class-weight", weight, *limit).out
    assert "-> p (" in out
    assert (
        "class-weighted accuracy on unseen rows: 91.7% (always giving one answer scores 50" in out
    )


def test_a_small_table_with_an_identifier(cli):
    Path("t.csv").write_text("id,x,y\n" + "".join(f"{n},{n % 2},{n % 2}\n" for n in range(14)))
    done = cli("train", "t.csv")
    assert done.err.startswith("note: cross-validation needs 30 rows and there are 14")
    assert "Left out: id, which names rows" in done.out


def test_many_classes_list_their_worst_confusions(cli):
    Path("t.csv").write_text("x,y\n" + "".join(f"{n},c{n}\n" for n in range(40)) + "0,c1\n" * 2)
    out = cli("train", "t.csv", "t.csv", "--full").out
    assert out.endswith("actual  predicted  rows\nc0      c1            1\n")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "no file is named"),
        (["absent.csv"], "absent.csv"),
        (["rare.csv", "absent.csv"], "absent.csv"),
        (["rare.csv", "--label", "z"], "'z'"),
        (["rare.csv", "--max-depth", "-1"], "--max-depth"),
        (["rare.csv", "--min-gain", "nan"], "min"),
        (["rare.csv", "--depth", "3"], "there is no option --depth. Did you mean --max-depth?"),
        (["rare.csv", "--lable=y"], "Did you mean --label?"),
        (["rare.csv", "--zzz"], "--help lists them"),
        (["rare.csv", "--full", "--max-depth", "0"], "--full does not go with --max-depth"),
        (["rare.csv", "--full", "--max-leaves", "3"], "--full does not go with --max-leaves"),
        (["rare.csv", "--steps", "--goal", "labels"], "--steps does not go with --goal"),
        (["rare.csv", "--criterion", "gain-ratio"], "criteri"),
        (["rare.csv", "--label", "x", "--criterion", "variance"], "--task regression"),
        (["rare.csv", "--group", "z"], "no column 'z'"),
        (["rare.csv", "--positive", "q"], "no label 'q'"),
        (["rare.csv", "--report", "rare.csv"], "it is also an input"),
        (["rare.csv", "--class-weight", "q=2"], "The labels are 'n', 'p'"),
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
    pt.save(pt.Leaf("n", {"n": 1}), "leaf.json")
    assert "name a VALIDATION table" in cli("prune", "leaf.json").err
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


def test_a_large_tree_says_how_to_see_the_rest(cli):
    write("t.csv", x=np.arange(150) + 0.5, y=np.arange(150) % 2)
    assert "pass --save FILE and run: puretree show FILE" in cli("train", "t.csv", "--full").out
    saved = cli("train", "t.csv", "--full", "--save", "my tree.json")
    assert "To see it all, run: puretree show 'my tree.json' --all\n" in saved.out
