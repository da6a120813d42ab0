import os
import subprocess
import sys
from pathlib import Path

import pytest

import puretree as pt
from puretree_cli.course_forms import EXAMPLES

LAUNCHERS = Path(__file__).parents[2].resolve() / "cli"
OUTPUTS = "train.labels", "test.labels", "metrics.txt"

SMALL_TRAIN = """\
[15 democrat/13 republican]
| Anti_satellite_test_ban = y: [13 democrat/1 republican]
| | Export_south_africa = y: [13 democrat/0 republican]
| | Export_south_africa = n: [0 democrat/1 republican]
| Anti_satellite_test_ban = n: [2 democrat/12 republican]
| | Export_south_africa = y: [2 democrat/7 republican]
| | Export_south_africa = n: [0 democrat/5 republican]
"""
SMALL_TEST = """\
[13 democrat/15 republican]
| Anti_satellite_test_ban = y: [9 democrat/0 republican]
| Anti_satellite_test_ban = n: [4 democrat/15 republican]
| | Export_south_africa = y: [4 democrat/10 republican]
| | Export_south_africa = n: [0 democrat/5 republican]
"""
EDUCATION = """\
[135 A/65 notA]
| F = A: [119 A/23 notA]
| | M4 = A: [56 A/2 notA]
| | | P1 = A: [41 A/0 notA]
| | | P1 = notA: [15 A/2 notA]
| | M4 = notA: [63 A/21 notA]
| | | M2 = A: [37 A/3 notA]
| | | M2 = notA: [26 A/18 notA]
| F = notA: [16 A/42 notA]
| | M2 = A: [13 A/15 notA]
| | | M4 = A: [6 A/1 notA]
| | | M4 = notA: [7 A/14 notA]
| | M2 = notA: [3 A/27 notA]
| | | M4 = A: [3 A/5 notA]
| | | M4 = notA: [0 A/22 notA]
"""
METRICS = "error(train): 0.07142857142857142\nerror(test): 0.14285714285714285\n"
REPORT = "entropy: 0.996316519559\nerror: 0.464285714286\n"
ERRORS = {  # train and test, at depths 0, 1, 2 and 4
    "politicians": ".4430 .5060 .2013 .2169 .1342 .1566 .1074 .2048",
    "education": ".3250 .3100 .1950 .2300 .1950 .2300 .1300 .1550",
    "mushroom": ".3867 .7514 .1147 .5028 .0600 .0169 .0173 .0207",
}


def small(counts, separator="\t", end="\n"):
    """The small table, rebuilt from the democrats and republicans in each of its cells."""
    rows = [["Anti_satellite_test_ban", "Export_south_africa", " Party "]]
    for votes, (democrats, republicans) in counts.items():
        rows += [[*votes, "democrat"]] * democrats + [[*votes, "republican"]] * republicans
    return "".join(separator.join(row) + end for row in rows).encode()


@pytest.fixture
def handout(cli):
    """Files for every line of EXAMPLES, in the folder where `cli` runs."""
    Path("train.tsv").write_bytes(small({"yy": (13, 0), "yn": (0, 1), "ny": (2, 7), "nn": (0, 5)}))
    Path("test.tsv").write_bytes(small({"yy": (9, 0), "ny": (4, 10), "nn": (0, 5)}, ",", "\r\n"))
    pairs = {"train": ("1 2 3 4 5 6 1 3 4 5", "0 0 1 0 1 1 0 0 0 1"), "test": ("1 3 6", "0 1 1")}
    for role, (cells, labels) in pairs.items():
        Path(f"titanic-{role}.data").write_text("\n".join(["Age", *cells.split()]))
        Path(f"titanic-{role}.label").write_text("\n".join(labels.split()))
    Path("train_data.txt").write_text("0 0 1\n0 1 2\n1 0 3\n1 1 3\n")
    Path("test_data.txt").write_text("0 0 1\n0 1 1\n1 1 3\n")


def said(result):
    assert (result.code, result.err) == (0, "")
    return result.out


def accuracies(*scores):
    names = ["Train", "Test"] if len(scores) == 2 else ["Train", "Validation", "Test"]
    return "".join(f"{n} set accuracy: {s}\n" for n, s in zip(names, scores, strict=True))


@pytest.mark.parametrize("depth", [2, 3, 99])
def test_the_cmu_form_from_end_to_end(cli, handout, depth):
    assert said(cli("train", "train.tsv", "test.tsv", depth, *OUTPUTS)) == SMALL_TRAIN
    assert Path("train.labels").read_bytes() == b"democrat\n" * 13 + b"republican\n" * 15
    assert Path("test.labels").read_bytes() == b"democrat\n" * 9 + b"republican\n" * 19
    assert Path("metrics.txt").read_bytes() == METRICS.encode()
    assert said(cli("train", "test.tsv", "train.tsv", depth, *OUTPUTS)) == SMALL_TEST
    assert said(cli("inspect", "train.tsv", "report.txt")) == ""
    assert Path("report.txt").read_bytes() == REPORT.encode()


def test_depth_0_is_a_majority_vote(cli, handout):
    result = cli("train", "train.tsv", "test.tsv", 0, os.devnull, "labels", os.devnull)
    assert said(result) == "[15 democrat/13 republican]\n"
    assert Path("labels").read_text() == "democrat\n" * 28


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("train A B vanilla 60", accuracies("1.0000", "1.0000")),
        ("train A B Vanilla 100 --course Purdue", accuracies("0.9000", "1.0000")),
        ("train A B depth 60 40 1", accuracies("0.8333", "0.5000", "1.0000")),
        ("train A B depth 60 40 0", accuracies("0.5000", "0.2500", "0.6667")),
        ("train A B min_split 60 40 6", accuracies("0.8333", "0.5000", "1.0000")),
        ("train A B min-split 60 40 7", accuracies("0.5000", "0.2500", "0.6667")),
        ("train A B prune 60 30", accuracies("1.0000", "1.0000")),
        ("train A B prune 60 10", accuracies("0.5000", "0.6667")),
        ("prune A B 60 10", accuracies("0.5000", "0.6667")),
    ],
)
def test_the_purdue_forms(cli, handout, words, expected):
    assert said(cli(*words.replace("A B", "titanic-train.data .").split())) == expected


def test_the_bilkent_form(cli, handout):
    result = cli("train", "train_data.txt", "test_data.txt", "--course", "bilkent")
    tree = "0\n\t1\n\t\tclass=1\n\t\tclass=2\n\tclass=3\n"
    assert said(result) == tree + accuracies("1.0000", "0.6667")


@pytest.mark.parametrize("line", EXAMPLES.splitlines())
def test_each_example_runs(cli, handout, line):
    *words, course = line.split()[1:]
    start = {"(CMU)": "[15 democrat", "(Purdue)": "Train set accuracy", "(Bilkent)": "0\n\t1"}
    assert said(cli(*words)).startswith(start[course])


CMU = "puretree train TRAIN TEST MAX_DEPTH TRAIN_OUT TEST_OUT METRICS_OUT\n"
DEPTH = "puretree train TRAIN TEST depth P V D\n"
VANILLA = "puretree train TRAIN TEST vanilla P\n"
PRUNE = "puretree prune TRAIN TEST P V\n"
BILKENT = "puretree train TRAIN TEST --course bilkent\n"


@pytest.mark.parametrize(
    ("words", "cause", "form"),
    [
        ("train C -1 a b c", "MAX_DEPTH must be a whole number, 0 or more, not '-1'", CMU),
        ("train C 2.5 a b c", "not '2.5'", CMU),
        ("train C 2 a b", "too few arguments: add METRICS_OUT.", CMU),
        ("train C 2 a b c d", "too many arguments, from 'd' on", CMU),
        ("train C --course cmu", "add MAX_DEPTH TRAIN_OUT TEST_OUT METRICS_OUT.", CMU),
        ("train C 2 a b c --task regression", "--task does not apply to CMU files", CMU),
        ("train C two a b c", "'two' is neither a depth nor the name of a model", CMU),
        ("train C 2 a b test.tsv", "test.tsv: it is also an input", CMU),
        ("train C 2 a a c", "it is also another output", CMU),
        ("train C 2 a b nowhere/c", "there is no folder nowhere", CMU),
        ("train train.tsv none.tsv 2 a b c", "none.tsv", CMU),
        ("train P forest 50", "'forest' is neither", DEPTH),
        ("train P forest 50 --course purdue", "there is no model named 'forest'", DEPTH),
        ("train P --course purdue", "no model is named", VANILLA),
        ("train P vanilla 101", "101% for training is over 100%", VANILLA),
        ("train P vanilla 0", "training percentage must be 1 or more", VANILLA),
        ("train P vanilla 9", "9% for training is less than one row of the 10", VANILLA),
        ("train P vanilla 80%", "P must be a whole number, 0 or more, not '80%'", VANILLA),
        ("train P vanilla 80 20", "too many arguments, from '20' on", VANILLA),
        ("train P depth 61 40 3", "61% for training and 40% for validation is over 100%", DEPTH),
        ("train P depth 60 0 3", "validation percentage must be 1 or more", DEPTH),
        ("train P depth 60 40", "add D.", DEPTH),
        ("train P depth 60 40 -3", "D must be", DEPTH),
        ("train titanic titanic-test vanilla 80", "there is no titanic.data", VANILLA),
        ("prune P 70", "add V.", PRUNE),
        ("prune P 70 40", "over 100%", PRUNE),
        ("train train_data.txt --course bilkent", "add TEST.", BILKENT),
        ("train train_data.txt train.tsv --course bilkent", "train.tsv, line 1", BILKENT),
        ("train C --course mit", "--course takes cmu, purdue or bilkent, not 'mit'", ""),
    ],
)
def test_a_mistake_shows_the_right_form_and_writes_nothing(cli, handout, words, cause, form):
    before = {path: path.read_bytes() for path in Path().iterdir()}
    files = words.replace(" C ", " train.tsv test.tsv ").replace(" P ", " . . ")
    result = cli(*files.split())
    assert (result.code, result.out) == (2, "")
    assert cause in result.err.splitlines()[0]
    assert form in result.err
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


def test_a_mistake_explains_only_the_letters_of_its_form(cli, handout):
    Path("titanic-test.label").write_text("survived\n0\n1\n")
    assert cli("train", "titanic-train", "titanic-test", "vanilla", 80).err == (
        "error: titanic-test.data has 3 rows, but titanic-test.label has 2 labels under the header"
        " 'survived'. Each row needs the label on its line of the other file.\nThe form is:\n"
        f"  {VANILLA}P is the percentage of TRAIN to grow on, from its start.\n"
    )


def launch(script, *words):
    """Run a launcher in its own process, and return what it printed if numba stayed out."""
    command = [sys.executable, "-X", "importtime", LAUNCHERS / script, *map(str, words)]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    assert all(line.startswith("import time:") for line in done.stderr.splitlines())
    assert " numpy\n" in done.stderr
    assert " numba\n" not in done.stderr
    return done.stdout


def test_the_launchers_take_the_courses_arguments_and_load_no_numba(handout):
    assert launch("inspection.py", "train.tsv", "/dev/stdout") == REPORT
    outputs = os.devnull, "/dev/stdout", "/dev/stdout"
    labels = "democrat\n" * 9 + "republican\n" * 19
    printed = launch("decisionTree.py", "train.tsv", "test.tsv", 2, *outputs)
    assert printed == SMALL_TRAIN + labels + METRICS
    assert launch("ID3.py", ".", ".", "vanilla", 60) == accuracies("1.0000", "1.0000")


def test_the_largest_course_files_load_no_numba(cli, data):
    files = (data / f"cmu/2021/mushroom_{role}.tsv" for role in ("train", "test"))
    assert launch("decisionTree.py", *files, 122, *OUTPUTS).startswith("[")
    assert launch("ID3.py", data / "purdue", data / "purdue", "vanilla", 100).startswith("Train")


@pytest.mark.parametrize("edition", ["2018", "2019", "2021", "binary"])
def test_each_cmu_edition_matches_its_example_output(cli, data, edition):
    folder = data / "cmu" / edition
    train, test = (next(folder.glob(f"small_{role}.*")) for role in ("train", "test"))
    tree = said(cli("train", train, test, 3, *OUTPUTS))
    said(cli("inspect", train, "inspect.txt"))
    assert edition == "binary" or tree == SMALL_TRAIN
    for role in "train", "test":
        (expected,) = folder.glob(f"example_output/small_3_{role}*")
        assert Path(f"{role}.labels").read_bytes() == expected.read_bytes()
    for expected in folder.glob("example_output/*[st].txt"):
        name = expected.name.rpartition("_")[2]
        if name != "labels.txt":  # the older editions round
            ours, theirs = Path(name).read_text().split(), expected.read_text().split()
            assert ours[::2] == theirs[::2]
            assert [*map(float, ours[1::2])] == pytest.approx([*map(float, theirs[1::2])], abs=1e-6)


def test_the_cmu_trees(cli, data):
    for name, depth, expected in ("small_test", 2, SMALL_TEST), ("education_train", 3, EDUCATION):
        path = data / f"cmu/2021/{name}.tsv"
        assert said(cli("train", path, path, depth, *OUTPUTS)) == expected


@pytest.mark.parametrize("name", ERRORS)
def test_the_cmu_error_table(data, name):
    cmu = pt.courses.cmu
    rows = cmu.read(data / f"cmu/2021/{name}_train.tsv")
    test = cmu.read(data / f"cmu/2021/{name}_test.tsv", rows.schema)
    trees = [cmu.train(rows, depth) for depth in (0, 1, 2, 4)]
    errors = [f"{cmu.error(tree, part):.4f}"[1:] for tree in trees for part in (rows, test)]
    assert errors == ERRORS[name].split()


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("vanilla 80", accuracies("0.9659", "0.7575")),
        ("depth 50 40 14", accuracies("0.9678", "0.7760", "0.7649")),
        ("min_split 50 40 2", accuracies("0.9711", "0.7680", "0.7612")),
        ("prune 50 40", accuracies("0.8746", "0.8321")),
    ],
)
def test_the_titanic_table(cli, data, words, expected):
    folder = data / "purdue"
    assert said(cli("train", folder / "titanic-train", folder, *words.split())) == expected
    gaps = said(cli("train", folder / "with-gaps", folder / "with-gaps", *words.split()))
    assert len(gaps) == len(expected)


def test_the_bilkent_files(cli, data):
    files = (data / f"bilkent/{role}_data.txt" for role in ("train", "test"))
    tree = "16\n\tclass=3\n\t20\n\t\tclass=1\n\t\t2\n\t\t\tclass=2\n\t\t\tclass=3\n"
    expected = tree + accuracies("1.0000", "0.9958")
    assert said(cli("train", *files, "--course", "bilkent")) == expected


def test_an_error_offers_only_options_that_the_form_takes(cli):
    Path("p.data").write_text("1,2\n3,4\n")
    Path("p.label").write_text("0\n1\n")
    done = cli("train", "p", "p", "vanilla", 100)
    assert "looks like data, not like column names: '1', '2'.\nThe form is:" in done.err
    assert "does not apply to Purdue" in cli("train", "p", "p", "vanilla", 100, "--no-header").err
    Path("t.tsv").write_text("y\ta\nn\tb\ny\ta\n")
    words = "train", "t.tsv", "t.tsv", 0, "train.labels", "test.labels", "metrics.txt"
    assert "Pass --no-header" in cli(*words).err
    assert cli(*words, "--no-header").out == "[2 a/1 b]\n"


def test_the_everyday_form_on_a_pair_whose_label_has_no_name(cli):
    Path("p.data").write_text("x\n1\n")
    Path("p.label").write_text("0\n")
    assert cli("train", "p", "--full").out.startswith("label, from 1 row: 1 leaf")


@pytest.mark.parametrize("line", [*EXAMPLES.splitlines(), "puretree prune . . 60 30 (Purdue)"])
def test_each_form_saves_its_tree_and_prints_the_same(cli, handout, line):
    words = line.split()[1:-1]
    assert said(cli(*words, "--save", "model.json")) == said(cli(*words))
    assert pt.load("model.json").tree.counts
    data = words[2] if Path(words[2]).is_file() else "titanic-test.label"
    assert "also an input" in cli(*words, "--save", data).err


@pytest.mark.parametrize("pair", ["titanic-test", "titanic-test.data", "titanic-test.label", "."])
def test_every_command_takes_a_purdue_pair(cli, handout, pair):
    cli("train", "titanic-train", "--full", "--save", "model.json")
    assert said(cli("predict", "model.json", pair)) == "prediction\n0\n1\n1\n"
    assert said(cli("prune", "model.json", pair)).splitlines()[2].endswith(" 100.0%")
    for command, option in ("predict", "--output"), ("prune", "--save"):
        assert "also an input" in cli(command, "model.json", pair, option, "titanic-test.label").err


def test_a_course_form_classifies_however_many_its_classes(cli):
    Path("p.data").write_text("x\n" + "".join(f"{n}\n" for n in range(40)))
    Path("p.label").write_text("".join(f"{n}\n" for n in range(40)))
    assert said(cli("train", "p", "p", "vanilla", 50)) == accuracies("1.0000", "0.5000")
    Path("b.txt").write_text("".join(f"0 {n}\n" for n in range(1, 41)))
    assert said(cli("train", "b.txt", "b.txt", "--course", "bilkent")).startswith("class=40\n")


def test_a_bilkent_tree_is_saved_with_no_test_file_and_reads_such_files(cli, handout):
    out = said(cli("train", "train_data.txt", "--course", "bilkent", "--save", "model.json"))
    assert out.endswith("class=3\nTrain set accuracy: 1.0000\n")
    assert said(cli("predict", "model.json", "test_data.txt")) == "prediction\n1\n2\n3\n"
