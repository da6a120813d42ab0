import math
import random
import sqlite3
import struct
from contextlib import closing

import duckdb
import pyarrow as pa
import pytest
import sqlglot
from hypothesis import given
from hypothesis import strategies as st

import puretree as pt
from puretree import AtMost, Column, IsMissing, Leaf, OneOf, Schema, Split
from puretree.core.walk import kinds
from puretree.strategies import rows, trees

A, B = Leaf("a"), Leaf("b")
DUCK = duckdb.connect(config={"threads": 1})


def in_sqlite(sql, columns):
    names = ", ".join('"{}"'.format(name.replace('"', '""')) for name in columns)
    cells = [column.to_pylist() for column in columns.values()]
    with closing(sqlite3.connect(":memory:")) as db:
        db.execute(f"CREATE TABLE t ({names})")
        db.executemany(
            f"INSERT INTO t VALUES ({','.join('?' * len(cells))})", zip(*cells, strict=True)
        )
        return [label for (label,) in db.execute(f"SELECT {sql} FROM t")]


def in_duckdb(sql, columns):
    DUCK.register("t", pa.table(columns))
    return [label for (label,) in DUCK.execute(f"SELECT {sql} FROM t").fetchall()]


ENGINES = {"sqlite": in_sqlite, "duckdb": in_duckdb}


def agree(tree, columns, *, standard=True, **options):
    expected = [pt.predict(tree, row) for row in pa.table(columns).to_pylist()]
    for engine, run in ENGINES.items():
        for dialect in [engine, *[None] * standard]:
            assert run(pt.to_sql(tree, dialect=dialect, **options), columns) == expected


def table(tree, drawn, integers):
    """Return the rows by column, with numbers as int64, or as float64 with NaN for some gaps."""
    columns = {"id": pa.array(range(len(drawn)))}
    for name, kind in kinds(tree).items():
        cells = [row[name] for row in drawn]
        if kind in ("text", "boolean"):
            columns[name] = pa.array(cells, pa.string() if kind == "text" else pa.bool_())
        elif integers:
            columns[name] = pa.array(
                [c and int(max(-(2**63), min(c, 2**63 - 1))) for c in cells], pa.int64()
            )
        else:
            gaps = [math.nan, None]
            floats = [gaps[i % 2] if c is None else float(c) for i, c in enumerate(cells)]
            columns[name] = pa.array(floats, pa.float64())
    return columns


@given(st.data(), st.booleans(), st.booleans())
def test_real_engines_agree_with_predict(data, awkward, integers):
    tree = data.draw(trees(counts=False, awkward=awkward))
    drawn = data.draw(st.lists(rows(tree), min_size=6, max_size=10))
    agree(tree, table(tree, drawn, integers), standard="\\x1b" not in repr(tree))


def both_ways(question):
    """Return trees that test for the yes side, and for the no side."""
    return Split(question, A, B), Split(question, Split(IsMissing("id"), B, A), B)


@pytest.mark.parametrize("missing", [False, True])
@pytest.mark.parametrize(
    "threshold",
    [0, 0.1, 2**24 + 3, 2**53, 2**53 + 1, 2**53 + 3, -(2**53) - 1, 2**63 - 1, 10**38 + 1, 10**400],
    ids=lambda t: str(t)[:20],
)
def test_numbers_are_compared_exactly_in_every_column_type(threshold, missing):
    near = float(min(threshold, 1e308))
    floats = [math.nextafter(near, -math.inf), near, math.nextafter(near, math.inf)]
    floats += [math.inf, -math.inf, math.nan, -math.nan, None]
    whole = [min(int(threshold) + step, 2**63 - 1) for step in (-1, 0, 1)] + [-(2**63), None]
    single = [pa.array(floats).cast(pa.float32(), safe=False)] * (abs(threshold) < 2**53)
    for tree in both_ways(AtMost("x", threshold, missing=missing)):
        for cells in pa.array(floats), pa.array(whole), *single:
            agree(tree, {"x": cells, "id": pa.array(range(len(cells)))})


def test_floats_of_every_size_are_read_back_exactly():
    chance = random.Random(0)
    floats = [struct.unpack("d", chance.randbytes(8))[0] for _ in range(2000)]
    floats = [x for x in floats if math.isfinite(x)] + [5e-324, 1.7976931348623157e308, 0.0]
    floats += [round(chance.uniform(-99, 99), chance.randrange(17)) for _ in range(2000)]
    tree = Leaf(0.0)
    for index, number in enumerate(floats):
        tree = Split(OneOf("x", {index}), Leaf(number), tree)
    columns = {"x": pa.array(range(len(floats)))}
    assert in_sqlite(pt.to_sql(tree, dialect="sqlite"), columns) == floats


@pytest.mark.parametrize(
    ("cells", "column"),
    [
        ([1.0, math.nan, -math.nan, math.inf, None], Column("x", "number")),
        ([1, None], Column("x", "text", [1])),
        (["nan", "NaN", "", None], Column("x", "text", ["nan"])),
        ([True, None], Column("x", "boolean")),
        ([math.nan, 0.0], Column("x", "text")),
    ],
)
def test_is_missing_works_on_any_type(cells, column):
    for tree in both_ways(IsMissing("x")):
        for schema in None, Schema("y", [column, Column("other", "number")]):
            agree(tree, {"x": pa.array(cells), "id": pa.array(range(len(cells)))}, schema=schema)


def test_a_schema_shortens_is_missing():
    schema = Schema("y", [Column("x", "text", ["u"])])
    assert """WHEN "x" IS NULL THEN 'a'""" in pt.to_sql(Split(IsMissing("x"), A, B), schema=schema)


@pytest.mark.parametrize("missing", [False, True])
def test_numeric_levels_and_boolean_labels(missing):
    cells = pa.array([1.0, 2.5, 3.0, math.nan, None])
    for tree in both_ways(OneOf("x", {1, 2.5}, missing=missing)):
        agree(tree, {"x": cells, "id": cells})
    agree(Split(OneOf("x", {False}), Leaf(True), Leaf(False)), {"x": pa.array([True, False, None])})


def test_a_bushy_tree_nests_six_deep_at_most():
    def halves(low, high):
        middle = (low + high) // 2
        if middle == low:
            return Leaf(low)
        question = AtMost("x", middle - 1, missing=middle % 3 == 0)
        return Split(question, halves(low, middle), halves(middle, high))

    tree = halves(0, 400)
    assert max(len(line) - len(line.lstrip()) for line in pt.to_sql(tree).splitlines()) == 12
    agree(tree, {"x": pa.array([*range(400), None])})


def test_a_zigzag_of_any_depth_is_one_flat_case():
    tree, questions = A, [AtMost("x", step) for step in (0, 1)]
    for step in range(100_000):
        tree = Split(questions[0], B, tree) if step % 2 else Split(questions[1], tree, B)
    sql = pt.to_sql(tree, dialect="sqlite")
    assert (sql.count("CASE"), sql.count("AND"), sql.count("WHEN")) == (1, 0, 100_000)
    assert in_sqlite(sql, {"x": pa.array([0, 1, 2])}) == ["b", "a", "b"]


def test_sqlite_reports_an_absent_column():
    with pytest.raises(sqlite3.OperationalError, match="no such column: x"):
        in_sqlite(pt.to_sql(Split(AtMost("x", 1), A, B), dialect="sqlite"), {"y": pa.array([1])})


def test_columns_can_be_renamed():
    sql = pt.to_sql(Split(AtMost(0, 1), A, B), columns={0: "first"})
    assert in_duckdb(sql, {"first": pa.array([1, 2])}) == ["a", "b"]


def test_control_characters_and_variables_are_spelled_out():
    levels = ["\0", "a\x1b[2J\r\n", "\x9b", "${HOME}", "\n" * 1200]
    tree = Split(OneOf("x", levels), Leaf("\a"), B)
    agree(tree, {"x": pa.array([*levels, "a", ""])}, standard=False)
    sql = pt.to_sql(tree, dialect="spark")
    assert sql.replace("\n", "").isprintable()
    assert "${" not in sql


NOT_SQL = {"dax", "prql", "tableau", "solr"}


@pytest.mark.parametrize("dialect", sorted({d.value for d in sqlglot.Dialects} - NOT_SQL))
def test_every_dialect_parses_with_names_and_text_intact(dialect):
    name, level = 'O\'Hare "x" `y` [z]', "it's \\' \"é\" -- \\"
    tree = Split(OneOf(name, {level}), A, Split(AtMost("order", 0.5, missing=True), A, B))
    parsed = sqlglot.parse_one(f"SELECT {pt.to_sql(tree, dialect=dialect)} FROM t", read=dialect)
    assert {column.name for column in parsed.find_all(sqlglot.exp.Column)} == {name, "order"}
    assert [item.name for item in parsed.find(sqlglot.exp.In).expressions] == [level]


def test_engines_that_ignore_case_or_lack_booleans():
    tree = Split(OneOf("c", {"é"}), Leaf(True), Leaf(False))
    assert "[c] COLLATE Latin1_General_BIN2 IN (N'é') THEN 1" in pt.to_sql(tree, dialect="tsql")
    assert "USING utf8mb4) AS BINARY) IN ('é') THEN TRUE" in pt.to_sql(tree, dialect="MySQL")


def test_mysql_gets_control_characters_as_text():
    sql = pt.to_sql(Leaf("a\x9bb"), dialect="mysql")
    assert sql == "CONCAT('a', CHAR(0xc29b USING utf8mb4), 'b')"


def test_only_the_default_starts_with_what_other_engines_cannot_parse():
    tree = Split(AtMost("x", 1), A, B)
    start, guard, *rest = pt.to_sql(tree).splitlines()
    assert guard.startswith("  WHEN 0 ISNULL THEN NULL /*")
    assert [start, *rest] == pt.to_sql(tree, dialect="postgres").splitlines()


def test_a_schema_must_be_one():
    with pytest.raises(pt.KindError, match="schema must be a Schema, not dict"):
        pt.to_sql(A, schema={})


TWINS = Split(AtMost("x", 1), A, Split(AtMost("X", 1), A, B))


def test_names_may_differ_in_case_where_the_engine_tells_them_apart():
    assert '"X" <= 1' in pt.to_sql(TWINS, dialect="postgres")


@pytest.mark.parametrize(
    ("tree", "dialect", "message"),
    [
        (A, "sqlight", "no SQL dialect is named 'sqlight'; there are .*sqlite"),
        (TWINS, None, "'x' and 'X' would be one column"),
        (TWINS, "duckdb", "'x' and 'X' would be one column"),
        (Split(IsMissing(""), A, B), None, "can't name the column ''"),
        (Split(IsMissing("\x1b"), A, B), "sqlite", "can't name the column"),
        (Split(IsMissing("${x}"), A, B), "spark", "can't name the column"),
        (Split(AtMost("x", -(10**400)), A, B), None, "no number as low"),
        (Split(IsMissing("x"), A, Leaf(1)), None, "of one type"),
        (Leaf(math.inf), None, "infinite"),
        (Leaf("\ud800"), "sqlite", "not valid Unicode"),
        (Leaf("\x1b"), None, "Name a dialect"),
    ],
)
def test_what_sql_cannot_say_is_refused(tree, dialect, message):
    with pytest.raises(pt.PureTreeError, match=message):
        pt.to_sql(tree, dialect=dialect)
