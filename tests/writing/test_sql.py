import math
import random
import sqlite3
import struct
from contextlib import closing
from datetime import date, datetime, time

import duckdb
import pyarrow as pa
import pytest
import sqlglot
from hypothesis import given
from hypothesis import strategies as st

import puretree as pt
from puretree import AtMost, Column, IsMissing, Leaf, OneOf, Schema, Split
from puretree.core.walk import kinds
from puretree.data.schema import Spelling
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
        (["nan", "NaN", "", None], Column("x", "text", ["nan"], gaps=True)),
        ([True, None], Column("x", "boolean")),
        ([math.nan, 0.0], Column("x", "text")),
    ],
)
def test_is_missing_works_on_any_type(cells, column):
    for tree in both_ways(IsMissing("x")):
        for schema in None, Schema("y", [column, Column("other", "number")]):
            agree(tree, {"x": pa.array(cells), "id": pa.array(range(len(cells)))}, schema=schema)


def test_a_schema_shortens_is_missing():
    schema = Schema("y", [Column("x", "text", ["u"], gaps=True)])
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
    assert (sql.count("CASE"), sql.count("AND"), sql.count("WHEN `x` <>")) == (1, 0, 1)
    assert sql.count("WHEN") == 1 + 100_000
    assert in_sqlite(sql, {"x": pa.array([0, 1, 2])}) == ["b", "a", "b"]


@pytest.mark.parametrize("question", [AtMost("x", 1), OneOf("x", {"u"}), IsMissing("x")])
def test_the_default_fails_on_a_column_that_sqlite_would_take_for_text(question):
    with pytest.raises(sqlite3.OperationalError):
        in_sqlite(pt.to_sql(Split(question, A, B)), {"y": pa.array([1])})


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


WIDELY_USED = {"", "sqlite", "duckdb", "postgres", "mysql", "spark", "bigquery", "snowflake"}
NOT_SQL = {"dax", "prql", "tableau", "solr"}


@pytest.mark.parametrize("dialect", sorted({d.value for d in sqlglot.Dialects} - NOT_SQL))
def test_every_dialect_parses_with_names_and_text_intact(dialect):
    name, level = 'O\'Hare "x" `y` [z]', "it's \\' \"é\" -- \\"
    tree = Split(OneOf(name, {level, "z"}), A, Split(AtMost("order", 0.5, missing=True), A, B))
    parsed = sqlglot.parse_one(f"SELECT {pt.to_sql(tree, dialect=dialect)} FROM t", read=dialect)
    assert {column.name for column in parsed.find_all(sqlglot.exp.Column)} == {name, "order"}
    lists = [[item.name for item in test.expressions] for test in parsed.find_all(sqlglot.exp.In)]
    assert [level, "z"] in lists


def test_engines_that_ignore_case_or_lack_booleans():
    tree = Split(OneOf("c", {"é"}), Leaf(True), Leaf(False))
    assert "[c] COLLATE Latin1_General_BIN2 = N'é' THEN 1" in pt.to_sql(tree, dialect="tsql")
    assert "USING utf8mb4) AS BINARY) = 'é' THEN TRUE" in pt.to_sql(tree, dialect="MySQL")


def test_mysql_gets_control_characters_as_text():
    sql = pt.to_sql(Leaf("a\x9bb"), dialect="mysql")
    assert sql == "CONCAT('a', CHAR(0xc29b USING utf8mb4), 'b')"


def test_only_the_default_starts_with_what_other_engines_cannot_parse():
    tree = Split(AtMost("x", 1), A, B)
    assert pt.to_sql(tree).startswith("CASE\n  WHEN 0 ISNULL THEN NULL /*")
    assert "ISNULL" not in pt.to_sql(tree, dialect="postgres")


def test_a_schema_must_be_one():
    with pytest.raises(pt.KindError, match="schema must be a Schema, not dict"):
        pt.to_sql(A, schema={})


TWINS = Split(AtMost("x", 1), A, Split(AtMost("X", 1), A, B))
LONG_TWINS = Split(AtMost("é" * 31 + "ab", 1), A, Split(AtMost("é" * 31 + "ac", 1), A, B))


def test_names_may_differ_in_case_where_the_engine_tells_them_apart():
    assert '"X" <= 1' in pt.to_sql(TWINS, dialect="postgres")


@pytest.mark.parametrize(
    ("tree", "dialect", "message"),
    [
        (A, "sqlight", "no SQL dialect is named 'sqlight'; there are .*sqlite"),
        (TWINS, None, "'x' and 'X' would be one column"),
        (TWINS, "duckdb", "'x' and 'X' would be one column"),
        (LONG_TWINS, "postgres", "would be one column"),
        (LONG_TWINS, None, "would be one column"),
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


def test_a_clean_table_gets_the_sql_that_a_person_would_write():
    agreeing = Split(AtMost("debt", 3), Leaf("good", {"good": 2}), Leaf("good", {"good": 1}))
    tree = Split(AtMost("age", 17.5), Split(OneOf("town", {"Oslo"}), B, A), agreeing)
    columns = [Column("age", "number"), Column("town", "text", ["Oslo"], gaps=False)]
    assert pt.to_sql(tree, dialect="postgres", schema=Schema("y", columns)).splitlines() == [
        "CASE",
        "  /* age: numbers */",
        "  /* town: text */",
        """  WHEN "age" > 17.5 OR "age" IS NULL OR "age" = FLOAT8 'NaN' THEN 'good'""",
        """  WHEN "town" = 'Oslo' THEN 'b'""",
        "  ELSE 'a'",
        "END",
    ]


@given(st.data(), trees(labels=["a", "b", "c"]))
def test_probabilities_and_leaf_numbers(data, tree):
    columns = table(tree, data.draw(st.lists(rows(tree), min_size=4, max_size=6)), False)
    cells, label = pa.table(columns).to_pylist(), pt.leaves(tree)[0].label
    numbers = iter(range(1, 10**6))
    numbered = pt.fold(tree, lambda _: Leaf(next(numbers)), lambda s, *two: Split(s.question, *two))
    assert [leaf.label for leaf in pt.leaves(numbered)] == list(range(1, next(numbers)))
    for dialect, run in ENGINES.items():
        risks = run(pt.to_sql(tree, dialect=dialect, probability=label), columns)
        assert risks == [pt.probabilities(tree, row)[label] for row in cells]
        found = run(pt.to_sql(tree, dialect=dialect, leaf=True), columns)
        assert found == [pt.predict(numbered, row) for row in cells]


@pytest.mark.parametrize(
    ("tree", "options", "message"),
    [
        (Leaf("a", {"a": 1}), {"probability": "a", "leaf": True}, "or leaf=True, not both"),
        (Leaf("a", {"a": 1}), {"probability": "z"}, "no label 'z'"),
        (A, {"probability": "a"}, "needs the training counts"),
        (Leaf(1.0, moments=pt.Moments(1, 1, 0)), {"probability": 1}, "predicts numbers"),
        (TWINS, {"case": "title"}, "case must be 'lower' or 'upper'"),
    ],
)
def test_wrong_options_are_named(tree, options, message):
    with pytest.raises(pt.PureTreeError, match=message):
        pt.to_sql(tree, **options)


@given(st.data(), st.booleans())
def test_regression_trees_and_instants_agree_with_predict(data, awkward):
    types = {"date": pa.date32(), "time": pa.time64("us"), "timestamp": pa.timestamp("us")}
    tree = data.draw(trees(task="regression", kinds=list(types), awkward=awkward))
    drawn = data.draw(st.lists(rows(tree), min_size=6, max_size=10))
    cells = {name: [row[name] for row in drawn] for name in kinds(tree)}
    typed = {
        name: pa.array(cells[name], types.get(kind)) for name, kind in kinds(tree).items() if kind
    }
    text = {
        name: pa.array([None if c is None else str(c) for c in column], pa.string())
        for name, column in cells.items()
    }
    text["id"] = pa.array(range(len(drawn)))
    expected = [pt.predict(tree, row) for row in drawn]
    for engine, columns in ("sqlite", text), ("duckdb", text), ("duckdb", text | typed):
        for dialect in engine, None:
            assert ENGINES[engine](pt.to_sql(tree, dialect=dialect), columns) == expected


def test_a_timestamp_counts_as_its_day():
    tree = Split(AtMost("x", date(2024, 2, 28)), A, B)
    cells = pa.array([datetime(2024, 2, 28, 23, 59), datetime(2024, 2, 29)])
    for dialect in "duckdb", None:
        assert in_duckdb(pt.to_sql(tree, dialect=dialect), {"x": cells}) == ["a", "b"]
    assert "23:59:59.999999'" in pt.to_sql(tree, dialect="oracle")  # whose dates have times


@pytest.mark.parametrize("limit", [time(9, 0, 0, 1500), datetime(2024, 1, 1, 9, 0, 0, 1500)])
def test_sqlite_fails_where_a_zoned_time_needs_more_than_its_milliseconds(limit):
    kind = kinds(tree := Split(AtMost("x", limit), A, B))["x"]
    schema = Schema("y", [Column("x", kind, spelling=Spelling(zoned=True))])
    sql = pt.to_sql(tree, dialect="sqlite", schema=schema)
    cells = [f"{limit.replace(hour=10, microsecond=n)}+01:00" for n in (0, 3000, 1600)]
    assert in_sqlite(sql, {"x": pa.array(cells[:2])}) == ["a", "b"]
    with pytest.raises(sqlite3.OperationalError, match="x must hold"):
        in_sqlite(sql, {"x": pa.array(cells)})


UNTIDY = Schema(
    "y",
    [
        Column(
            "n",
            "number",
            spelling=Spelling(missing=["?"], padding=" ", unit="$", grouping=",", plain=False),
        ),
        Column(
            "c", "text", "gr", spelling=Spelling(missing=[""], padding=" ", variants={"R": "r"})
        ),
        Column("b", "boolean", spelling=Spelling(missing=["NA"])),
        Column("d", "date", spelling=Spelling(missing=[""], date_format="%d/%m/%Y")),
        Column("t", "time"),
        Column("s", "timestamp", spelling=Spelling(date_format="%d %b %Y %H:%M")),
    ],
    missing=["-999"],
)
ASKS_ALL = A
for _question in (
    *(AtMost("n", 1.5, missing=True), OneOf("c", {"r"}), OneOf("b", {True})),
    *(AtMost("d", date(2024, 2, 28)), AtMost("t", time(9)), AtMost("s", datetime(2024, 1, 1))),
):
    ASKS_ALL = Split(_question, B, ASKS_ALL)


@pytest.mark.parametrize("dialect", sorted({d.value for d in sqlglot.Dialects} - NOT_SQL))
def test_every_dialect_parses_the_reading_of_an_untidy_file(dialect):
    try:
        sql = pt.to_sql(ASKS_ALL, dialect=dialect, schema=UNTIDY)
    except pt.PureTreeError as error:
        refusal = str(error)
        sql = pt.to_sql(ASKS_ALL, dialect=dialect, schema=UNTIDY, tidy=True)
    else:
        refusal = None
    assert refusal is None or ("can't read dates" in refusal and dialect not in WIDELY_USED)
    parsed = sqlglot.parse_one(f"SELECT {sql} FROM t", read=dialect)
    assert {column.name for column in parsed.find_all(sqlglot.exp.Column)} == set("ncbdts")


def test_the_sql_says_what_each_column_must_hold():
    sql = pt.to_sql(ASKS_ALL, dialect="duckdb", schema=UNTIDY)
    assert "/* n: numbers in $; missing if -999 or ? */" in sql
    assert "/* d: dates, in ISO 8601 or as %d/%m/%Y; missing if" in sql
    schema = Schema("y", [Column("*/ ${x} /*", "number")])
    sql = pt.to_sql(
        Split(AtMost("*/ ${x} /*", 1), A, B), schema=schema, columns={"*/ ${x} /*": "x"}
    )
    assert "${" not in sql
    assert in_duckdb(sql, {"x": pa.array([1, 2])}) == ["a", "b"]


@pytest.mark.parametrize("dialect", [None, "sqlite"])
@pytest.mark.parametrize(
    ("pattern", "needs"),
    [("%d %b %Y", "dates in ISO 8601"), ("%d/%m/%y", "dates in ISO 8601 as text")],
)
def test_sqlite_promises_no_format_that_it_cannot_read(dialect, pattern, needs):
    schema = Schema("y", [Column("x", "date", spelling=Spelling(date_format=pattern))])
    sql = pt.to_sql(Split(AtMost("x", date(2024, 2, 28)), A, B), dialect=dialect, schema=schema)
    assert f"/* x: {needs} */" in sql
    assert f"'x must hold {needs}'" in sql
    assert in_sqlite(sql, {"x": pa.array(["2024-02-28", "2024-02-29"])}) == ["a", "b"]


def test_a_tidy_table_needs_none_of_the_files_spellings():
    sql = pt.to_sql(ASKS_ALL, dialect="duckdb", schema=UNTIDY, tidy=True)
    code = [line for line in sql.splitlines() if "/*" not in line]
    assert code == pt.to_sql(ASKS_ALL, dialect="duckdb").splitlines()


@pytest.mark.parametrize(
    ("question", "spelling", "dialect", "message"),
    [
        (AtMost("x", time(9)), Spelling(zoned=True), None, "can't read time zones"),
        (AtMost("x", time(9)), Spelling(zoned=True), "duckdb", "times of day with zones"),
        (AtMost("x", time(9)), Spelling(date_format="%I:%M %p"), "oracle", "as %I:%M %p"),
        (AtMost("x", date.min), Spelling(date_format="%d/%m/%y"), "postgres", "as %d/%m/%y"),
        (AtMost("x", date.min), Spelling(zoned=True), "mysql", "can't read time zones"),
        (AtMost("x", 1), Spelling(grouping="."), "spark", "whether a loader misread column 'x'"),
        (AtMost("x", time(9)), Spelling(date_format="%I:%M %p"), "spark", "or with PM"),
        (AtMost("x", 1), Spelling(padding="\t "), "mysql", "padding.*\n.*tidy=True"),
    ],
)
def test_spellings_that_an_engine_cannot_read_are_refused(question, spelling, dialect, message):
    tree = Split(question, A, B)
    schema = Schema("y", [Column("x", kinds(tree)["x"], spelling=spelling)])
    with pytest.raises(pt.PureTreeError, match=message):
        pt.to_sql(tree, dialect=dialect, schema=schema)


def test_one_option_folds_every_name_as_the_engine_does():
    tree = Split(AtMost("Age", 1), A, Split(AtMost("ÉTÉ", 1), A, Split(AtMost("Kept", 1), A, B)))
    sql = pt.to_sql(tree, dialect="postgres", case="lower", columns={"Kept": "Kept"})
    assert all(name in sql for name in ('"age"', '"ÉtÉ"', '"Kept"'))
    assert '"AGE"' in pt.to_sql(tree, dialect="snowflake", case="upper")


@pytest.mark.parametrize("tree", both_ways(OneOf("x", {f"n{n}" for n in range(2500)} | {""})))
def test_oracle_gets_lists_of_a_thousand_and_no_empty_text(tree):
    sql = pt.to_sql(tree, dialect="oracle")
    tests = sqlglot.parse_one(sql, read="oracle").find_all(sqlglot.exp.In)
    assert sorted(len(test.expressions) for test in tests) == [500, 1000, 1000]
    columns = {"x": pa.array(["n0", "n999", "other"]), "id": pa.array([1, 2, 3])}
    assert in_duckdb(sql, columns) == [pt.predict(tree, r) for r in pa.table(columns).to_pylist()]


def test_oracle_has_no_empty_text_to_test_for():
    yes, no = (pt.to_sql(tree, dialect="oracle") for tree in both_ways(OneOf("x", {""})))
    assert "''" not in yes + no


def test_postgres_is_told_of_am_and_pm():
    schema = Schema("y", [Column("x", "time", spelling=Spelling(date_format="%I:%M %p"))])
    sql = pt.to_sql(Split(AtMost("x", time(9)), A, B), dialect="postgres", schema=schema)
    assert "'HH12:MI AM'" in sql


def test_a_question_that_is_dropped_still_shows_its_columns_type():
    tree = Split(IsMissing("x"), B, Split(OneOf("x", {"u"}), A, A))
    assert pt.to_sql(tree, dialect="postgres").splitlines()[1] == """  WHEN "x" IS NULL THEN 'b'"""


def test_spark_compares_text_as_a_float_and_codes_as_they_are():
    tree = Split(AtMost("x", 2), A, Split(OneOf("zip", {"007"}), A, B))
    sql = pt.to_sql(tree, dialect="spark")
    assert "`x` <= 2.0e0" in sql
    assert "WHEN `zip` = '007'" in sql


@pytest.mark.parametrize("dialect", ["sqlite", "duckdb", "postgres", None])
@pytest.mark.parametrize("question", [AtMost("n", 1.5), AtMost("d", date(2024, 2, 28))])
def test_a_question_reads_its_untidy_cell_only_once(question, dialect):
    for tree in both_ways(question):
        arms = pt.to_sql(tree, dialect=dialect, schema=UNTIDY).splitlines()
        [asking] = [arm for arm in arms if "1.5" in arm or "2024" in arm]
        assert asking.count("'$'") + asking.count("'____-__-__%'") == 1


@pytest.mark.parametrize("missing", [False, True])
def test_nan_is_missing_in_a_column_that_had_a_unit(missing):
    cells = pa.array([1.0, 2.0, math.nan, -math.nan, -999.0, None])
    for tree in both_ways(AtMost("n", 1.5, missing=missing)):
        expected = [pt.predict(tree, {"n": n, "id": 0}) for n in (1, 2, *[None] * 4)]
        for dialect in "duckdb", None:
            sql = pt.to_sql(tree, dialect=dialect, schema=UNTIDY)
            assert in_duckdb(sql, {"n": cells, "id": pa.array(range(6))}) == expected
