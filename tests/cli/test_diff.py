import io
import os
from pathlib import Path

import pytest
from attrs import evolve

import puretree as pt
from puretree import AtMost, Column, Leaf, OneOf, Schema, Split

A, B = Leaf("a"), Leaf("b")
SCHEMA = Schema("y", [Column("x", "number", whole=True), Column("c", "text", "gr")])
OLD = Split(AtMost("x", 2.5), A, Split(OneOf("c", {"r"}), A, B))
NEW = Split(AtMost("x", 4.5, missing=True), Split(AtMost("x", 0.5), B, A), B)
ROWS = "c,x\ng,1\ng,3\nr,9\ng,4\nr,3\ng,7\n"


@pytest.fixture
def diff(cli):
    Path("rows.csv").write_text(ROWS)

    def call(*words, a=OLD, b=NEW, schemas=(SCHEMA, SCHEMA)):
        for tree, schema, path in zip((a, b), schemas, ("a.json", "b.json"), strict=True):
            pt.save(pt.Model(tree, schema), path)
        return cli("diff", "a.json", "b.json", *words)

    return call


def test_equivalent_trees_of_different_shapes_exit_with_0(diff):
    done = diff(a=Split(AtMost("x", 9), OLD, OLD), b=OLD)
    assert (done.code, done.err) == (0, "")
    assert done.out == "The trees predict the same for every possible row.\n"


def test_different_trees_exit_with_1(diff):
    done = diff()
    assert (done.code, done.err) == (1, "")
    assert done.out == (
        "The trees differ in 3 regions.\n\n"
        "  a -> b: 2 regions\n"
        "  b -> a: 1 region\n\n"
        "With the fewest conditions first:\n"
        "  a -> b for x <= 0.5\n"
        "  a -> b for x > 4.5 and c = r\n"
        "  b -> a for (2.5 < x <= 4.5 or missing) and (c != r or missing)\n"
    )


def test_data_ranks_the_regions(diff):
    done = diff("--data", "rows.csv")
    assert (done.code, done.err) == (1, "")
    assert done.out == (
        "The trees differ in 3 regions.\n"
        "The prediction changes for 3 of 6 rows (50%).\n\n"
        "  b -> a: 1 region, 2 rows\n"
        "  a -> b: 2 regions, 1 row\n\n"
        "With the most rows first:\n"
        "  b -> a for (2.5 < x <= 4.5 or missing) and (c != r or missing)"
        "  [2 rows, such as row 2]\n"
        "  a -> b for x > 4.5 and c = r  [1 row, such as row 3]\n"
        "  a -> b for x <= 0.5  [0 rows]\n"
    )


def test_the_columns_of_either_tree_are_read(diff):
    wider = Split(AtMost("z", 0), OLD, A)
    schema = evolve(SCHEMA, columns=[*SCHEMA.columns, Column("z", "number")])
    Path("wide.csv").write_text("c,x,z\ng,9,0\ng,9,1\n")
    for a, b in (OLD, wider), (wider, OLD), (B, wider):
        assert "for 1 of 2 rows" in diff("--data", "wide.csv", a=a, b=b, schemas=[schema] * 2).out


def test_data_may_come_through_a_pipe(diff, monkeypatch):
    expected = diff("--data", "rows.csv").out
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(ROWS.encode())))
    assert diff("--data", "-").out == expected
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(b"c,x\nr,1\nr,many\n")))
    assert diff("--data", "-").err.startswith("error: standard input, line 3: column 'x'")
    if os.path.isdir("/dev/fd"):
        out, into = os.pipe()
        with open(out, "rb"):
            with open(into, "w") as pipe:
                pipe.write(ROWS)
            assert diff("--data", f"/dev/fd/{out}").out == expected


def test_top_limits_the_list_and_never_the_verdict(diff):
    assert diff("--top", 1).out.endswith(
        ":\n  a -> b for x <= 0.5\n  and 2 more; --top 3 shows all\n"
    )
    done = diff("--top", 0)
    assert (done.code, done.out.splitlines()[-1]) == (1, "  b -> a: 1 region")


def test_regions_that_no_ordinary_row_reaches_are_marked_and_come_last(diff):
    a = Split(AtMost("x", 2, missing=True), A, B)
    done = diff("--data", "rows.csv", a=a, b=Split(AtMost("x", 2.5, missing=True), A, B))
    assert done.code == 1
    assert "Only missing or unseen values reach it.\n" in done.out
    assert "The prediction changes for 0 of 6 rows.\n" in done.out
    assert done.out.endswith("2 < x <= 2.5  [0 rows; only missing or unseen values]\n")
    done = diff(a=a, b=Split(AtMost("x", 2), A, Split(AtMost("x", 9, missing=True), B, OLD.no)))
    assert "Only missing or unseen values reach 1 of them.\n" in done.out
    assert done.out.endswith(
        "  b -> a for x > 9 and c = r\n  a -> b for x is missing  [only missing or unseen values]\n"
    )


def test_the_levels_of_a_model_with_no_real_schema_are_not_all_there_are(diff):
    assert "unseen" not in diff(a=OLD.no, b=A, schemas=(None, None)).out


def test_many_pairs_of_labels_are_summed_up(diff):
    tree = Leaf("z")
    for x in range(12):
        tree = Split(AtMost("x", x), tree, Leaf(f"n{x}"))
    assert "  and 1 other pair of labels\n" in diff(a=tree, b=A).out
    assert "other pair" not in diff(a=tree, b=Leaf("z")).out


def test_notes(diff):
    Path("new.csv").write_text("c,x\nz,1\n")
    schemas = SCHEMA, evolve(SCHEMA, label="z")
    assert diff("--data", "new.csv", b=OLD, schemas=schemas).err.count("note:") == 1


def test_equal_trees_that_read_a_file_differently_are_different(diff):
    schemas = evolve(SCHEMA, missing=["-1", "x"], decimal=","), evolve(SCHEMA, missing=["x", "9"])
    done = diff(b=OLD, schemas=schemas)
    assert (done.code, done.out.splitlines()[2:]) == (
        1,
        [
            "The models read a file differently:",
            "  only A takes '-1' for a missing cell",
            "  only B takes '9' for a missing cell",
        ],
    )
    assert diff(a=A, b=A, schemas=schemas).code == 0
    point, comma = (evolve(SCHEMA, decimal=mark) for mark in ".,")
    done = diff(b=OLD, schemas=(point, comma))
    assert (done.code, done.out[-40:]) == (1, "34, A's decimal mark is '.' and B's ','\n")
    assert diff(b=OLD, schemas=(SCHEMA, comma)).code == 0


def test_errors_exit_with_2(diff, cli):
    assert diff("--no-header").err == "error: --no-header has no use without --data.\n"
    for done in (
        diff("--data", "gone.csv", b=OLD),
        diff(b=Split(OneOf("x", {"r"}), A, B), schemas=(None, None)),
        cli("diff", "a.json", "rows.csv"),
    ):
        assert (done.code, done.out, done.err[:6]) == (2, "", "error:")


def test_the_count_on_a_real_table_is_that_of_the_predictions(diff, penguins):
    rows = pt.read_table(penguins, label="species")
    a, b = pt.grow(rows[::2]), pt.grow(rows[1::2])
    changed = sum(pt.predict(a, row) != pt.predict(b, row) for row in rows)
    done = diff("--data", penguins, a=a, b=b, schemas=[rows.schema] * 2)
    assert f"changes for {changed} of 344 rows" in done.out


def test_probabilities_are_compared_with_a_tolerance_or_for_a_model_sized_for_them(diff, cli):
    low, high = (Leaf("good", {"bad": n, "good": 100 - n}) for n in (2, 17))
    done = diff(a=low, b=high)
    assert (done.code, "the same for" in done.out) == (0, False)
    assert "P(bad) 2% -> 17% for any row\n\nPass --tolerance 0 to" in done.out
    assert [diff("--tolerance", gap, a=low, b=high).code for gap in (0.1, 0.15, -1)] == [1, 0, 2]
    pt.save(pt.Model(low, SCHEMA, goal="probabilities"), "a.json")
    assert cli("diff", "a.json", "b.json").code == 1


def test_regression_models(diff):
    Path("known.csv").write_text("x,y\n" + "".join(f"{x},{x * x / 7}\n" for x in range(30)))
    rows = pt.read_table("known.csv")
    a, b = pt.grow(rows, max_depth=1), pt.grow(rows, max_depth=3)
    moved = sum(abs(pt.predict(a, row) - pt.predict(b, row)) > 5 for row in rows)
    done = diff("--data", "known.csv", "--tolerance", 5, a=a, b=b, schemas=[rows.schema] * 2)
    assert done.code == 1
    assert f"The prediction changes by more than 5 for {moved} of {len(rows)} rows" in done.out
