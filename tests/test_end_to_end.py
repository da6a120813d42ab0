"""Faults that users meet in other tree libraries, followed from the rows to each written form."""

import os
import sqlite3
import subprocess
import sys
from contextlib import closing
from html import unescape

import pytest

import puretree as pt
from notation import chain, column


def rules(tree):
    return "\n".join(map(str, pt.rules(tree)))


PRINTED = pt.render, rules, pt.draw, pt.to_dot, pt.to_mermaid
FORMS = *PRINTED, pt.to_json, pt.to_python, pt.to_sql


@pytest.mark.parametrize("form", FORMS)
def test_a_small_threshold_is_written_in_full(form):
    assert "0.002" in form(pt.grow(column([0.001, 0.003], "ab")))


def test_levels_are_printed_by_name():
    table = pt.dataset(column(["red", "green", "blue"], "abc"))
    text = pt.render(pt.grow(table), schema=table.schema)
    for level, label in ("red", "a"), ("green", "b"), ("blue", "c"):
        assert f"x = {level} -> {label}" in text.replace(" *", "")


@pytest.mark.parametrize("form", FORMS)
def test_the_way_of_a_missing_cell_is_written(form):
    trees = [pt.grow(column([1, 9, None], labels)) for labels in ("aba", "abb")]
    bare = [pt.Split(tree.question, pt.Leaf("a"), pt.Leaf("b")) for tree in trees]
    assert form(trees[0]) != form(trees[1])
    assert form(bare[0]) != form(bare[1])  # so it is not just the counts that differ


def test_a_deep_tree_is_printed_saved_and_hashed(tmp_path):
    tree = chain(1499)
    pt.save(tree, tmp_path / "model.json")
    loaded = pt.load(tmp_path / "model.json").tree
    assert (loaded, hash(loaded)) == (tree, hash(tree))
    assert pt.render(tree).count("->") == 1500


def test_awkward_levels_survive_every_export():
    levels = ["a,b", "a:b", "O'Hare", "other", "other"]
    tree = pt.grow(column(levels, "pqrss", name="order"))
    assert pt.from_json(pt.to_json(tree)) == tree
    module = {}
    exec(pt.to_python(tree), module)
    with closing(sqlite3.connect(":memory:")) as database:
        query = f'SELECT {pt.to_sql(tree)} FROM (SELECT ? AS "order")'
        for level, label in zip(levels, "pqrss", strict=True):
            assert database.execute(query, [level]).fetchall() == [(label,)]
            assert module["predict"]({"order": level}) == label
    for form in PRINTED:
        for level in levels[:3]:
            asking = pt.Split(pt.OneOf("order", {level}), pt.Leaf("p"), pt.Leaf("q"))
            text = form(asking)
            if form is pt.to_mermaid:  # its entities have no &, and it hides joiners in the text
                text = unescape(text.replace("#", "&#")).replace("\N{WORD JOINER}", "")
            assert level in unescape(text)


def test_the_same_rows_give_the_same_bytes_under_any_hash_seed():
    code = (
        "import puretree as pt;"
        "print(pt.to_json(pt.fit(pt.dataset({'x': [*'pqrstu'] * 6}, [*'aabbcc'] * 6))))"
    )
    one, other = (
        subprocess.check_output(
            [sys.executable, "-c", code], env=os.environ | {"PYTHONHASHSEED": n}
        )
        for n in "12"
    )
    assert one == other
    assert pt.size(pt.from_json(one.decode())) == 5
