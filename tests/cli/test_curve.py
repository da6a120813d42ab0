import io
from pathlib import Path

import pytest

import puretree as pt


def table(result):
    assert (result.code, result.err) == (0, "")
    return [line.split() for line in result.out.split("\n\n")[0].splitlines()[1:]]


@pytest.fixture
def xor(cli):
    Path("xor.csv").write_text("p,q,r,party\n0,0,0,a\n0,1,0,b\n1,0,0,b\n1,1,0,a\n")
    return "xor.csv", "xor.csv"


@pytest.mark.parametrize(
    ("words", "options"),
    [
        ("", {}),
        ("--vary min-gain --values 0.1,0", {"vary": "min_gain", "values": [0, 0.1]}),
        ("--vary min_split --max-depth 2", {"vary": "min_split", "max_depth": 2}),
        ("--validation 50 --in-order", {"validation": 50, "in_order": True}),
        ("--model depth --depths 1,2", {"model": "depth", "depths": [1, 2]}),
        ("--min-leaf 9 --min-split 70", {"min_leaf": 9, "min_split": 70}),
        ("--criterion gini --use year", {"criterion": "gini"}),
        ("--min-gain 0.2", {"min_gain": 0.2}),
    ],
)
def test_the_options_are_the_librarys(cli, penguins, words, options):
    expected = pt.curve(pt.read_table(penguins, label="species"), **options)
    assert cli("curve", penguins, "--label", "species", *words.split()).out == f"{expected}\n"


def test_cmu_makes_no_split_of_zero_gain_and_runs_to_the_number_of_attributes(cli, xor):
    def nodes(*words):
        return [(row[0], row[-2]) for row in table(cli("curve", *xor, *words))]

    assert nodes() == [("0", "1"), ("1", "3"), ("2", "7")]
    assert nodes("--course", "cmu") == [(depth, "0") for depth in "0123"]
    assert nodes("--course", "cmu", "--values", "2") == [("2", "0")]
    assert nodes("--course", "cmu", "--vary", "min-gain", "--values", "0") == [("0", "0")]
    assert [value for value, _ in nodes("--course", "cmu", "--model", "vanilla")][-1] == "100"


def test_a_purdue_pair_is_divided_in_order(cli):
    for role, labels in ("train", "0000111111"), ("test", "0111111111"):
        Path(f"{role}.data").write_text("x\n" + "\n".join("0123456789"))
        Path(f"{role}.label").write_text("\n".join(labels))
    rows = table(cli("curve", ".", ".", "--model", "vanilla", "--values", "40,50"))
    assert rows == [["40", "1.0000", "0.1000", "1", "0"], ["50", "1.0000", "0.7000", "3", "1"]]
    Path("picture.png").symlink_to("test.label")
    assert "also an input" in cli("curve", ".", ".", "--plot", "picture.png").err


def test_bilkent_files(cli):
    Path("rows.txt").write_text("0 1\n1 2\n")
    rows = table(cli("curve", "rows.txt", "rows.txt", "--course", "bilkent"))
    assert [row[1] for row in rows] == ["0.5000", "0.0000"]


@pytest.mark.parametrize(("name", "start"), [("a.PNG", b"\x89PNG"), ("a.pdf", b"%PDF")])
def test_the_suffix_names_the_format(cli, xor, name, start):
    assert len(table(cli("curve", *xor, "--plot", name))) == 3
    assert Path(name).read_bytes().startswith(start)


def test_the_title(cli, xor, monkeypatch):
    def title(*words):
        table(cli("curve", *words, "--plot", "a.svg"))
        return Path("a.svg").read_text()

    assert "<!-- xor: error and size against maximum depth -->" in title(*xor)
    assert r"<!-- $\nosuch$ -->" in title(*xor, "--title", r"$\nosuch$")
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(Path(xor[0]).read_bytes())))
    assert "<!-- Error and size against maximum depth -->" in title("-", xor[1])


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("--plot a.txt", "--plot takes a file that ends in .png, .svg or .pdf, not a.txt"),
        ("--plot nowhere/a.png", "there is no folder nowhere"),
        ("--title Mine", "needs --plot"),
        ("--values 1.5", "--values takes whole numbers, such as 2,5,10, not '1.5'"),
        ("--vary min-gain --values low", "--values takes numbers"),
        ("--model depth --depths 5,,6", "--depths takes whole numbers"),
        ("--course mit", "--course takes"),
        ("--model prune --values 90 --plot a.png", "over 100%"),
    ],
)
def test_mistakes(cli, xor, words, message):
    result = cli("curve", *xor, *words.split())
    assert (result.code, result.out) == (2, "")
    assert message in result.err
    assert [path.name for path in Path().iterdir()] == ["xor.csv"]


@pytest.mark.parametrize("model", ["vanilla", "depth", "prune"])
def test_each_purdue_point_is_what_the_course_form_prints(cli, data, model):
    pair = data / "purdue", data / "purdue"
    for percent, *row in table(cli("curve", *pair, "--model", model)):
        more = {"vanilla": [], "depth": [20, row[-1]], "prune": [20]}[model]
        printed = cli("train", *pair, model, percent, *more).out.split()[3::4]
        assert printed == (row[:3:2] if model == "prune" else row[: len(printed)])
