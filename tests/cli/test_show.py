import io
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import pytest

import puretree as pt
from notation import chain
from puretree import AtMost, Column, Leaf, OneOf, Split
from puretree_cli.app import run

TREE = Split(
    OneOf("città", {"東京"}),
    Split(AtMost(1, 2.5), Leaf("sì", {"sì": 3}), Leaf("no", {"no": 1})),
    Leaf("no", {"no": 4}),
)
SCHEMA = pt.Schema("y", [Column("città", "text", ["Roma", "東京"]), Column(1, "number")])
FORMATS = {
    "text": lambda tree: pt.render(tree, schema=SCHEMA),
    "rules": lambda tree: "\n".join(map(str, pt.rules(tree, schema=SCHEMA))),
    "sql": lambda tree: pt.to_sql(tree, schema=SCHEMA),
    "python": lambda tree: pt.to_python(tree, schema=SCHEMA),
    "dot": lambda tree: pt.to_dot(tree, schema=SCHEMA),
    "mermaid": lambda tree: pt.to_mermaid(tree, schema=SCHEMA),
    "svg": lambda tree: pt.draw(tree, schema=SCHEMA),
    "html": lambda tree: pt.to_html(pt.Model(tree, SCHEMA)),
    "json": lambda tree: pt.to_json(pt.Model(tree, SCHEMA)),
}


def expected(form, tree=TREE):
    return FORMATS[form](tree).rstrip("\n") + "\n"


@pytest.fixture
def show(cli):
    pt.save(pt.Model(TREE, SCHEMA), "m.json")
    return lambda *options: cli("show", "m.json", *options)


@pytest.mark.parametrize("form", FORMATS)
def test_each_format_is_printed_or_written(show, form):
    assert vars(show("--format", form)) == {"code": 0, "out": expected(form), "err": ""}
    assert show("--format", form, "--output", "out.sql").out == ""
    assert Path("out.sql").read_bytes() == expected(form).encode()


@pytest.mark.parametrize(
    "pair",
    [
        "txt text",
        "sql sql",
        "py python",
        "dot dot",
        "gv dot",
        "mmd mermaid",
        "SVG svg",
        "html html",
        "json json",
    ],
)
def test_the_output_name_chooses_the_format(show, pair):
    suffix, form = pair.split()
    show("--output", f"out.{suffix}")
    assert Path(f"out.{suffix}").read_text("utf-8") == expected(form)


@pytest.mark.parametrize("form", FORMATS)
@pytest.mark.usefixtures("show")
def test_programs_get_utf8_and_people_get_escapes_under_an_ascii_locale(form, monkeypatch):
    out = io.TextIOWrapper(io.BytesIO(), "ascii", "backslashreplace", newline="")
    with monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", out)
        assert run(["show", "m.json", "--format", form]) == 0
    code = "ascii" if form in ("text", "rules") else "utf-8"
    assert out.buffer.getvalue() == expected(form).encode(code, "backslashreplace")


def test_sql_takes_a_dialect_and_the_tables_own_names(show):
    assert "`città`" in show("--dialect", "mysql").out
    case = show("--column", "1=age", "--column", "città=town").out
    with closing(sqlite3.connect(":memory:")) as database:
        query = f"SELECT {case} FROM (SELECT '東京' AS town, 2 AS age)"
        assert database.execute(query).fetchall() == [("sì",)]


def test_a_cut_is_never_mistaken_for_the_model(show):
    done = show("--max-depth", 1)
    assert done.out == expected("text", pt.truncate(TREE, 1))
    assert done.err == "note: this is the tree cut at depth 1; the model has depth 2.\n"
    assert vars(show("--max-depth", 2)) == {"code": 0, "out": expected("text"), "err": ""}
    assert ">2 leaves<" in show("--max-depth", 1, "--format", "svg").out


@pytest.mark.parametrize(("splits", "noted"), [(300, False), (900, True)])
def test_a_chart_too_large_for_mermaid_gets_a_note(cli, splits, noted):
    tree = Leaf("a")
    for x in range(splits):
        tree = Split(AtMost("x", x), tree, Leaf("b"))
    pt.save(tree, "m.json")
    assert ("Mermaid takes 50,000" in cli("show", "m.json", "--format", "mermaid").err) == noted


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--output", "m.json"], "it is also an input"),
        (["--output", "tree.pdf"], "can't write the model as a .pdf file"),
        (["--output", "tree.xlsx", "--format", "text"], "can't write text as a .xlsx file"),
        (["--output", "tree.png", "--format", "svg"], "can't write svg as a .png file"),
        (["--output", "tree.md"], "are .txt, .sql"),
        (["--output", "tree.svg", "--leaf"], "--leaf goes with --format sql or python, not svg"),
        (["--leaf", "--probability", "no"], "give --probability or --leaf, not both"),
        (["--probability", "maybe"], "no label 'maybe'"),
        (["--format", "yaml"], "'mermaid'"),
        (["--format", "dot", "--dialect", "mysql"], "goes with --format sql, not dot"),
        (["--dialect", "klingon"], "klingon"),
        (["--column", "age=1"], "OLD is a column of the model, not 'age=1'"),
        (["--column", "1="], "not '1='"),
        (["--max-depth", -1], "--max-depth"),
    ],
)
def test_mistakes_are_named(show, options, message):
    done = show(*options)
    assert (done.code, done.out) == (2, "")
    assert message in done.err
    assert [path.name for path in Path().iterdir()] == ["m.json"]
    assert pt.load("m.json").tree == TREE


def test_code_gives_a_probability_or_the_leafs_number(show):
    with closing(sqlite3.connect(":memory:")) as database:
        for options, answer in (["--probability", "SÌ"], 0.0), (["--leaf"], 2):
            case = show(*options, "--case", "upper", "--tidy", "--column", "1=age").out
            query = f"SELECT {case} FROM (SELECT '東京' AS CITTà, 3 AS age)"
            assert database.execute(query).fetchall() == [(answer,)]
    module = {}
    exec(show("--probability", "sì", "--format", "python").out, module)
    assert module["predict"]({"città": "東京", 1: "2"}) == 1.0


def test_the_positive_label_can_be_chosen(show):
    assert "Share of rows with y = sì" in show("--format", "svg").out
    assert "Share of rows with y = no" in show("--format", "svg", "--positive", "no").out


def test_a_png_goes_to_a_file_and_never_to_a_terminal(show, monkeypatch):
    assert show("--output", "tree.png").code == 0
    assert Path("tree.png").read_bytes() == pt.draw(TREE, schema=SCHEMA).png()
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    assert "Pass --output tree.png" in show("--format", "png").err


def test_a_huge_tree_prints_its_top_and_the_command_for_the_rest(cli):
    pt.save(tree := chain(200), "m.json")
    top = cli("show", "m.json").out.splitlines()
    assert len(top) < 70
    assert top[-1].endswith("201 leaves. To see it all: puretree show m.json --all")
    cli("show", "m.json", "--output", "all.txt")
    assert (
        cli("show", "m.json", "--all").out == Path("all.txt").read_text() == pt.render(tree) + "\n"
    )
    assert "leaf 201" in cli("show", "m.json", "--all", "--format", "svg").out


def test_code_that_gives_every_row_one_label_points_to_the_probability(cli):
    safe, risky = Leaf("ok", {"ok": 99, "bad": 1}), Leaf("ok", {"ok": 6, "bad": 4})
    pt.save(Split(AtMost("x", 1), safe, risky), "m.json")
    done = cli("show", "m.json", "--format", "sql")
    assert done.out == "'ok'\n"
    assert "Pass --probability LABEL" in done.err
    assert cli("show", "m.json", "--probability", "bad").err == ""


def test_rules_say_once_that_columns_without_gaps_are_not_marked(cli):
    tree = Split(AtMost("x", 1), Leaf("a", {"a": 1}), Leaf("b", {"b": 2}))
    pt.save(pt.Model(tree, pt.Schema("y", [Column("x", "number", gaps=False)])), "m.json")
    done = cli("show", "m.json", "--format", "rules")
    assert "missing" not in done.out
    assert "only of columns that had gaps in training" in done.err


@pytest.mark.parametrize(("dialect", "reads"), [("duckdb", True), ("sqlite", False)])
def test_only_a_date_format_that_the_sql_reads_is_said_to_be_read(cli, dialect, reads):
    Path("t.csv").write_text("day,y\n13 Jan 2024,a\n14 Jan 2024,a\n13 May 2024,b\n14 May 2024,b\n")
    cli("train", "t.csv", "--full", "--save", "m.json")
    done = cli("show", "m.json", "--dialect", dialect)
    assert (done.code, "reads 'day' from text" in done.err) == (0, reads)


def test_long_sql_for_an_untidy_file_comes_with_the_way_to_shorten_it(cli):
    Path("t.csv").write_text("rate,fee,y\n3%,$1,a\n5%,$1,a\n9%,$1,b\n12%,$1,b\n")
    cli("train", "t.csv", "--full", "--save", "m.json")
    long, short = cli("show", "m.json", "--format", "sql"), cli("show", "m.json", "--tidy")
    assert "reads 'rate' from text" in long.err
    assert "--tidy" in long.err
    assert (short.err, len(short.out) < len(long.out) / 2) == ("", True)


def test_a_table_given_for_the_model_is_not_called_damaged(cli, penguins):
    assert "it is not JSON, as a saved model is" in cli("show", penguins).err


@pytest.mark.parametrize(
    ("options", "said"),
    [([], "0 (45 of 50 rows; 10% fraud)"), (["--positive", "0"], "0 (45 of 50 rows; 90% are 0)")],
)
def test_rules_give_a_rare_labels_risk_as_the_text_does(cli, options, said):
    Path("t.csv").write_text("x,fraud\n" + "1,0\n" * 99 + "5,0\n" * 45 + "5,1\n" * 5)
    cli("train", "t.csv", "--full", "--save", "m.json")
    for form in "text", "rules":
        out = cli("show", "m.json", "--format", form, *options).out
        assert said in out
        assert "0 (99 rows)" in out
    assert "predicts 0 (45 of 50 rows; 10% fraud)." in cli("explain", "m.json", "x=5").out
