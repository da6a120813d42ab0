import io
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import pytest

import puretree as pt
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
    "sql": pt.to_sql,
    "python": pt.to_python,
    "dot": lambda tree: pt.to_dot(tree, schema=SCHEMA),
    "mermaid": lambda tree: pt.to_mermaid(tree, schema=SCHEMA),
    "svg": lambda tree: pt.draw(tree, schema=SCHEMA),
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


@pytest.mark.parametrize(("splits", "noted"), [(250, False), (251, True)])
def test_a_chart_too_large_for_mermaid_gets_a_note(cli, splits, noted):
    tree = Leaf("a")
    for x in range(splits):
        tree = Split(AtMost("x", x), tree, Leaf("b"))
    pt.save(tree, "m.json")
    assert ("at most 500 branches" in cli("show", "m.json", "--format", "mermaid").err) == noted


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--output", "m.json"], "it is also an input"),
        (["--output", "tree.png"], "can't write a .png file"),
        (["--format", "yaml"], "'mermaid'"),
        (["--format", "dot", "--dialect", "mysql"], "go with --format sql, not dot"),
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
