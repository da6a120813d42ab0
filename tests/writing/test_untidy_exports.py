"""On its training file, loaded in the usual ways, an export gives `predict`'s label or fails."""

import csv
import sqlite3
import warnings
from contextlib import closing
from datetime import date, datetime, timedelta, timezone
from functools import partial

import duckdb
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import puretree as pt

DUCK = duckdb.connect(config={"threads": 1})
DUCK.execute("SET TimeZone = 'Asia/Tokyo'")
SIZE = 12


def day(n):
    return date(2023, 12, 20) + timedelta(days=9 * n)


def moment(n):
    return datetime(2024, 1, 13, 9, 7) + timedelta(hours=5 * n)


def zoned(n):
    return moment(n).replace(tzinfo=timezone(timedelta(hours=(-9, 9)[n % 2])))


# How each kind of column spells its nth value. Numbers pass 10, where text would sort otherwise.
STYLES = {
    "whole": lambda n: str(3 * n - 4),
    "decimal": lambda n: f"{1.7 * n:.2f}",
    "percent": lambda n: f"{2.1 * n + 1:.1f}%",
    "dollars": lambda n: f"${400 * n + 0.5:,.2f}",
    "thousands": lambda n: f"{170_000 * n:,}",
    "kilograms": lambda n: f"{3 * n} kg",
    "brackets": lambda n: f"({9 - n})" if n < 5 else str(n),
    "decimal comma": lambda n: f"{n},5",
    "points": lambda n: f"{250 * n:,}".replace(",", ".") + ",5" * (n == 1),
    "boolean": lambda n: ("true", "FALSE", "True", "false")[n % 4],
    "words": lambda n: ("lo", "mid", "hi", "O'Hare")[n % 4],
    "yes or no": lambda n: ("yes", "no")[n % 2],
    "spellings": lambda n: ("Yes", "No", "yes", "Maybe", "YES", "no")[n % 6],
    "accents": lambda n: ("Été", "ÉTÉ", "Hiver", "Automne")[n % 4],
    "none": lambda n: ("None", "Some", "Lots")[n % 3],
    "codes": lambda n: ("007", "7", "010")[n % 3],
    "grades": lambda n: ("2", "3", "5more")[n % 3],
    "date": lambda n: str(day(n)),
    "day first": lambda n: f"{day(n):%d/%m/%Y}",
    "short years": lambda n: f"{day(n):%d/%m/%y}",
    "mixed years": lambda n: f"{day(n):%d/%m/%Y}" if n % 5 else f"{day(n):%d/%m/%y}",
    "months": lambda n: f"2024-{n + 1:02}",
    "month names": lambda n: f"{day(n):%d %b %Y}",
    "time": lambda n: f"{n + 5:02}:30",
    "am or pm": lambda n: f"{moment(n):%I:%M %p}",
    "timestamp": lambda n: moment(n).isoformat(),
    "dotted timestamp": lambda n: f"{moment(n):%d.%m.%Y %H:%M}",
    "zones": lambda n: zoned(n).isoformat(),
}
GAPS = None, "", "?", "-999"
PADDINGS = "{}", " {}", "\t{} "


def in_sqlite(path, sql, declared):
    with open(path, encoding="utf-8", newline="") as file:
        names, *rows = csv.reader(file, delimiter=";")
    with closing(sqlite3.connect(":memory:")) as db:
        if declared:
            db.execute(f"CREATE TABLE t ({', '.join(f'{name} {declared}' for name in names)})")
            db.executemany(f"INSERT INTO t VALUES ({','.join('?' * len(names))})", rows)
        else:
            pd.read_csv(path, sep=";", keep_default_na=False, na_values=[""]).to_sql("t", db)
        return [label for (label,) in db.execute(f"SELECT {sql} FROM t")]


def in_duckdb(path, sql, text):
    query = f"SELECT {sql} FROM read_csv('{path}', sep=';', header=true, all_varchar={text})"
    return [label for (label,) in DUCK.execute(query).fetchall()]


def in_python(path, source, pandas):
    module = {}
    exec(source, module)
    if pandas:
        return [module["predict"](row) for _, row in pd.read_csv(path, sep=";").iterrows()]
    with open(path, encoding="utf-8", newline="") as file:
        return list(map(module["predict"], csv.DictReader(file, delimiter=";")))


WAYS = {
    "sqlite as text": ("sqlite", in_sqlite, "TEXT"),
    "sqlite typed": ("sqlite", in_sqlite, "NUMERIC"),
    "sqlite from pandas": ("sqlite", in_sqlite, None),
    "default in sqlite as text": (None, in_sqlite, "TEXT"),
    "default in sqlite typed": (None, in_sqlite, "NUMERIC"),
    "duckdb": ("duckdb", in_duckdb, False),
    "duckdb as text": ("duckdb", in_duckdb, True),
    "default in duckdb": (None, in_duckdb, False),
    "DictReader": ("python", in_python, False),
    "pandas": ("python", in_python, True),
}


def written(folder, columns, labels):
    path = folder / "untidy.csv"
    with open(path, "w", encoding="utf-8", newline="") as file:
        csv.writer(file, delimiter=";").writerows(
            [[*columns, "y"], *zip(*columns.values(), labels, strict=True)]
        )
    return path


def trained(path, missing, **options):
    with warnings.catch_warnings(action="ignore", category=pt.Note):
        rows = pt.read_table(path, label="y", missing=missing, separator=";", **options)
    return pt.textbook.grow(rows), rows


def failures(path, tree, rows):
    """Check every way against `predict`, and return those that fail instead."""
    expected, failed = [pt.predict(tree, row) for row in rows], set()
    for way, (dialect, run, how) in WAYS.items():
        try:
            if dialect == "python":
                code = pt.to_python(tree, schema=rows.schema)
            else:
                code = pt.to_sql(tree, dialect=dialect, schema=rows.schema)
            found = run(path, code, how)
        except (sqlite3.OperationalError, duckdb.Error, ValueError):
            failed.add(way)
        else:
            assert found == expected, f"{way}\n{code}"
    return failed


SQLITE = {way for way in WAYS if "sqlite" in way}
DEFAULT = {way for way in WAYS if "default" in way}
TYPED = set(WAYS) - {"DictReader"} - {way for way in WAYS if "as text" in way}
# Where an export may fail: SQLite can't parse dates, and a loader may have lost what was written.
MAY_FAIL = {
    "short years": SQLITE | DEFAULT | {"duckdb"},
    "mixed years": set(WAYS),
    "points": TYPED,
    "codes": TYPED,
    "grades": TYPED,
    "none": {"pandas"},
    "month names": SQLITE | DEFAULT,
    "am or pm": SQLITE | DEFAULT,
    "zones": DEFAULT,
}


@pytest.mark.parametrize(
    ("gap", "padding"), [(None, "{}"), ("", "{}"), ("?", " {}"), ("-999", "{}")]
)
@pytest.mark.parametrize("style", STYLES)
def test_each_kind_of_column_agrees(tmp_path, style, gap, padding):
    cells = [STYLES[style](n) for n in range(SIZE)] + [gap] * (gap is not None)
    labels = ("abbaabaabbba" + "c")[: len(cells)]
    path = written(tmp_path, {"x": list(map(padding.format, cells))}, labels)
    tree, rows = trained(path, ["-999"] * (gap == "-999"))
    assert pt.size(tree) > 1
    # DuckDB itself refuses to compare a column of text with a number.
    assert failures(path, tree, rows) <= {"duckdb as text", *MAY_FAIL.get(style, ())}


@settings(max_examples=settings.default.max_examples // 3)
@given(data=st.data())
def test_any_mix_agrees_or_fails(data, tmp_path_factory):
    columns, odd = {}, set()
    for name in "uvw"[: data.draw(st.integers(1, 3))]:
        style, gap, padding = (
            data.draw(st.sampled_from(list(x))) for x in (STYLES, GAPS, PADDINGS)
        )
        cells = [STYLES[style](n) for n in range(SIZE)]
        odd |= {style} & MAY_FAIL.keys()
        cells += cells[:3] if gap is None else [gap] * 3
        columns[name] = list(map(padding.format, data.draw(st.permutations(cells))))
    labels = data.draw(st.permutations("abc" * 5))
    path = written(tmp_path_factory.getbasetemp(), columns, labels)
    try:
        tree, rows = trained(path, ["-999"])
    except pt.DataError:  # such as two columns that disagree on the decimal mark
        return
    assert failures(path, tree, rows) <= {"duckdb as text"}.union(*map(MAY_FAIL.get, odd))


def test_codes_that_are_only_asked_for_gaps_agree_or_fail(tmp_path):
    path = written(tmp_path, {"x": ["007", "7", "010", "-999"]}, "aaab")
    tree, rows = trained(path, ["-999"])
    assert tree.question == pt.IsMissing("x")
    assert "pandas" in failures(path, tree, rows) <= MAY_FAIL["codes"]


def test_a_version_1_model_allows_for_padding_and_question_marks(tmp_path):
    path = written(tmp_path, {"x": [" lo", " hi", " ?", ""]}, "abaa")
    tree = pt.Split(pt.OneOf("x", {"lo"}, missing=True), pt.Leaf("a"), pt.Leaf("b"))
    schema = pt.Schema("y", [pt.Column("x", "text", ["hi", "lo"])])
    assert in_sqlite(path, pt.to_sql(tree, schema=schema), "TEXT") == list("abaa")


@pytest.mark.parametrize("dialect", ["sqlite", None])
@pytest.mark.parametrize(
    ("question", "good", "bad"),
    [
        (pt.AtMost("x", 17.5), ["9", "18"], ["7%", "$5", "12,000", "?", ""]),
        (pt.OneOf("x", {True}), ["TRUE", "0"], ["maybe"]),
        (pt.AtMost("x", date(2024, 2, 28)), ["2024-02-28 23:00", "2024-02-29"], ["1/2/2024", "7"]),
    ],
)
def test_with_no_schema_sqlite_reads_text_or_fails(tmp_path, dialect, question, good, bad):
    sql = pt.to_sql(pt.Split(question, pt.Leaf("a"), pt.Leaf("b")), dialect=dialect)
    assert in_sqlite(written(tmp_path, {"x": good}, "ab"), sql, "TEXT") == ["a", "b"]
    for cell in bad:
        with pytest.raises(sqlite3.OperationalError, match="x must hold" if dialect else "JSON"):
            in_sqlite(written(tmp_path, {"x": [cell]}, "a"), sql, "TEXT")


@pytest.mark.parametrize("way", WAYS)
def test_a_bare_number_among_percentages_is_a_share_or_an_error(tmp_path, way):
    dialect, run, how = WAYS[way]
    tree, rows = trained(written(tmp_path, {"x": ["3%", "5%", "9%", "120%"]}, "aabb"), ["-999"])
    export = pt.to_python if dialect == "python" else partial(pt.to_sql, dialect=dialect)
    code = export(tree, schema=rows.schema)
    assert run(written(tmp_path, {"x": ["0", "150%", "-999"]}, "abb"), code, how) == list("abb")
    if way in TYPED:
        assert run(written(tmp_path, {"x": ["0.04", "0.5"]}, "ab"), code, how) == ["a", "b"]
    with pytest.raises((sqlite3.OperationalError, duckdb.Error, ValueError), match=r"%|JSON"):
        run(written(tmp_path, {"x": ["4", "7"]}, "aa"), code, how)


def test_integers_past_a_floats_digits_are_cast_exactly(tmp_path):
    path = written(tmp_path, {"x": [*(str(2**53 + n) for n in range(4)), "?"]}, "ababc")
    assert failures(path, *trained(path, [])) == set()


@pytest.mark.parametrize("pattern", ["%Y-%d-%m", "%Y%m%d"])
def test_a_date_format_that_was_given_is_followed(tmp_path, pattern):
    cells = [date(2024, month, 7 - month).strftime(pattern) for month in range(1, 7)]
    path = written(tmp_path, {"x": cells}, "aabbba")
    tree, rows = trained(path, [], date_format=pattern)
    assert rows.schema.columns[0].kind == "date"
    assert failures(path, tree, rows) <= {"duckdb", "default in duckdb", "pandas"}


@pytest.mark.parametrize(
    ("cells", "may_fail"), [(["True", "False"] * 2, set()), (["yes", "true", "no", "false"], TYPED)]
)
def test_text_that_a_loader_takes_for_booleans(tmp_path, cells, may_fail):
    path = written(tmp_path, {"x": cells}, "abab" if len(set(cells)) == 2 else "abba")
    assert failures(path, *trained(path, [], text=["x"])) <= may_fail | {"pandas"}


def test_dates_that_are_only_asked_whether_they_are_missing(tmp_path):
    path = written(tmp_path, {"x": ["2024-01-01", "?", "2024-01-03", ""]}, "abab")
    tree, rows = trained(path, [])
    assert tree.question == pt.IsMissing("x")
    assert failures(path, tree, rows) == set()
