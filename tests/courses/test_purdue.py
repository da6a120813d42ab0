from pathlib import Path

import pytest

import puretree as pt
from puretree.courses import pairs, purdue


@pytest.fixture
def pair(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def write(name, data="x,z 1,5 2,5 3,6", labels="y 0 1 1"):
        Path(name).parent.mkdir(exist_ok=True)
        Path(f"{name}.data").write_text(data.replace(" ", "\n"))
        Path(f"{name}.label").write_text(labels.replace(" ", "\n"))
        return name

    return write


def labels(rows):
    return [row.label for row in rows]


@pytest.mark.parametrize("name", ["d/v1.2", "d/v1.2.data", "d/v1.2.label", "d", "d/", Path("d")])
def test_every_way_to_name_a_pair(pair, name):
    pair("d/v1.2")
    pair("d/._v1.2")
    Path("d/alone.data").touch()
    assert pairs.is_pair(name)
    assert purdue.read(name, "test") == pt.dataset({"x": [1, 2, 3], "z": [5, 5, 6]}, [0, 1, 1])


def test_what_is_no_pair(pair):
    pair("both")
    Path("both").write_text("a table of its own")
    Path("adult.data").touch()
    Path("empty").mkdir()
    assert not any(map(pairs.is_pair, ["both", "adult.data", "adult", "empty", "nothing", "-"]))


def test_the_role_picks_among_the_pairs_of_a_folder(pair):
    pair("test/sample")
    with_role = {"train": "1 1 0", "test": "0 0 1"}
    for role, text in with_role.items():
        pair(f"test/T-{role.title()}", labels=text)
    assert labels(purdue.read("test")) == [1, 1, 0]
    assert labels(purdue.read("test", "test")) == [0, 0, 1]
    pair("test/train2")
    with pytest.raises(pt.FileError, match="T-Test, T-Train, sample, train2, and 2 of them"):
        purdue.read("test")


def test_a_pair_that_is_not_there(pair):
    pair("d/a"), pair("d/b")
    Path("d/b.label").rename("d/c.label")
    Path("empty").mkdir()
    for name, message in ("d/b", "no d/b.label"), ("d/c", "no d/c.data"), ("empty", "no pair"):
        with pytest.raises(pt.FileError, match=message):
            purdue.read(name)
    pair("d/b")
    with pytest.raises(pt.FileError, match="none of them have 'train'"):
        purdue.read("d")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("0 1 1", [0, 1, 1]),
        ("survived 0.0 +1 -1.00", [0, 1, -1]),
        ("0.000e+00 1.000e+00 1E0", [0, 1, 1]),
        ("y, 0, 1, 1,", [0, 1, 1]),
        ("no yes no", ["no", "yes", "no"]),
        ("lived no yes yes", ["no", "yes", "yes"]),
    ],
)
def test_a_label_file_may_have_a_header(pair, text, expected):
    assert repr(labels(purdue.read(pair("p", labels=text)))) == repr(expected)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("y 0 1", "p.data has 3 rows, but p.label has 2 labels under the header 'y'"),
        ("0 0 1 1", r"p.data has 3 rows, but p.label has 4 labels\. "),
        ("y 0 NaN 1", "p.label, line 3: the label is missing"),
        ("y 0 1 one", "p.label, line 4: other labels are numbers, but this is 'one'"),
        ("id,y 1,0 2,1 3,1", "line 1: a label file has one column"),
    ],
)
def test_a_bad_label_file(pair, text, message):
    with pytest.raises(pt.DataError, match=message):
        purdue.read(pair("p", labels=text))


def test_nan_is_a_missing_cell_and_a_stray_word_is_refused(pair):
    assert purdue.read(pair("p", data="x,z 1,5 NaN,5 3,6"))[1].features["x"] is None
    many = "x " + " ".join(map(str, range(9))) + " n.k."
    with pytest.raises(pt.DataError, match=r"p\.data: column 'x' .*'n\.k\.'.\n.*as NaN"):
        purdue.read(pair("p", data=many, labels="0 1 " * 5))
    with pytest.raises(pt.DataError, match=r"letter case.*\nSpell each value one way"):
        purdue.read(pair("p", data="x,sex 1,male 2,Male 3,female"))


def test_a_test_pair_is_read_like_the_training_pair(pair):
    schema = purdue.read(pair("p", data="x,z 1,a 2,c 3,b")).schema
    assert purdue.read(pair("q", data="Z,X a,1 b,2 d,3"), "test", schema)[0].features == {
        "x": 1,
        "z": "a",
    }
    with pytest.raises(pt.DataError, match=r"q\.data.*'x'"):
        purdue.read(pair("q", data="w,z 1,5 2,5 3,6"), "test", schema)


def test_each_model_is_the_one_learner_on_its_portions():
    rows = pt.dataset({"x": [1, 2, 3, 4, 5, 6, 7, 2, 4, 7]}, [0, 0, 0, 1, 0, 1, 1, 0, 0, 0])
    training, held_out, test = rows[:7], rows[7:], rows[2:]
    full = pt.grow(training)
    expected = {
        ("vanilla", 75): (full, None),
        ("prune", 75, 25): (pt.prune(full, held_out), None),
        ("depth", 75, 25, 1): (pt.grow(training, max_depth=1), 1 / 3),
        ("min_split", 75, 25, 8): (pt.grow(training, min_split=8), 1),
    }
    assert expected["prune", 75, 25][0] != full
    for words, (tree, validation) in expected.items():
        scores = pt.accuracy(tree, training), validation, pt.accuracy(tree, test)
        assert purdue.run(rows, test, *words) == purdue.Result(tree, *scores)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (("forest", 50), "not 'forest'"),
        (("vanilla", 50, 20), "vanilla model takes no validation or limit"),
        (("depth", 50, 20), "depth model takes a validation percentage and a limit"),
        (("prune", 50), "prune model takes a validation percentage and no limit"),
        (("prune", 50, 20, 3), "and no limit"),
    ],
)
def test_a_model_takes_just_its_own_numbers(words, message):
    rows = pt.dataset([[0], [1]], [0, 1])
    with pytest.raises(pt.PureTreeError, match=message):
        purdue.run(rows, rows, *words)


@pytest.mark.parametrize(
    ("words", "nodes"),
    [
        (("vanilla", 80), 221),
        (("depth", 50, 40, 14), 137),
        (("min_split", 50, 40, 2), 147),
        (("prune", 50, 40), 27),
    ],
)
def test_the_titanic_node_counts(data, words, nodes):
    rows, test = (purdue.read(data / "purdue", role) for role in ("train", "test"))
    assert pt.size(purdue.run(rows, test, *words).tree) == nodes


def test_the_handouts_entropies():
    assert [round(pt.entropy(c), 6) for c in [(10, 10), (10, 0), (9, 3)]] == [1, 0, 0.811278]
    assert round(pt.information_gain([(2, 2), (4, 2), (3, 1)]), 6) == 0.029223


def test_the_assignments_own_entropy_and_gain():
    assert [purdue.entropy(freqs) for freqs in ([10, 10], [10, 0])] == [1, 0]
    assert purdue.infor_gain([9, 5], [[2, 2], [4, 2], [3, 1]]) == pytest.approx(0.029223, abs=1e-6)
    with pytest.raises(pt.PureTreeError, match=r"add up to \[6, 4\], but the node has \[9, 5\]"):
        purdue.infor_gain([9, 5], [[2, 2], [4, 2]])


def test_many_numbered_labels_are_still_classes():
    rows = [pt.Example([n], n) for n in range(40)]
    assert purdue.run(rows, rows, "vanilla", 50).test == 0.5
    assert pt.courses.cmu.error(pt.courses.cmu.train(rows, 0), rows) == 39 / 40
