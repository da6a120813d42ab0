"""The same data gives the same tree from every kind of file and frame."""

import io
from datetime import date, datetime, time

import openpyxl
import pandas as pd
import polars as pl
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import puretree as pt

SIZES = ["S", "M", "L"]
CELLS = {
    "count": st.integers(-(10**12), 10**12) | st.integers(0, 3),
    "share": st.integers(-(10**6), 10**6).map(lambda n: n / 1000),
    "town": st.sampled_from(["Oslo", "São Paulo", "a, b", 'say "hi"', "中"]),
    "member": st.booleans(),
    "size": st.sampled_from(SIZES),
    "day": st.dates(date(1901, 1, 1), date(2100, 1, 1)),
    "hour": st.builds(time, st.integers(1, 23), st.integers(0, 59)),
    "moment": st.datetimes(datetime(1901, 1, 1), datetime(2100, 1, 1)).map(
        lambda moment: moment.replace(microsecond=0, fold=0)
    ),
}
LABELS = (
    st.sampled_from(["paid", "late"]),
    st.integers(0, 2),
    st.integers(0, 99).map(lambda n: n / 4),
)


@st.composite
def tables(draw):
    size = draw(st.integers(2, 14))
    names = draw(st.lists(st.sampled_from(list(CELLS)), min_size=1, max_size=4, unique=True))

    def column(cells):
        return [draw(cells), *(draw(cells | st.none()) for _ in range(size - 1))]

    labels = st.lists(draw(st.sampled_from(LABELS)), min_size=size, max_size=size)
    return {name: column(CELLS[name]) for name in names} | {"y": draw(labels)}


def workbook(columns):
    book = openpyxl.Workbook()
    for row in [list(columns), *zip(*columns.values(), strict=True)]:
        book.active.append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()


@settings(max_examples=settings().max_examples // 2, suppress_health_check=list(HealthCheck))
@given(tables())
def test_the_same_data_gives_the_same_tree(small_blocks, columns):
    order = {"size": SIZES} if "size" in columns else None
    pandas, polars = pd.DataFrame(columns), pl.DataFrame(columns)
    if order:
        pandas["size"] = pd.Categorical(columns["size"], SIZES, ordered=True)
        polars = polars.cast({"size": pl.Enum(SIZES)})
    polars.write_parquet(parquet := io.BytesIO())
    expected = pt.dataset(columns, label="y", order=order)
    spelled = pandas.to_csv(index=False).encode(), polars.write_csv().encode(), workbook(columns)
    readings = [pt.dataset(frame, label="y") for frame in (pandas, polars)]
    for content in (*spelled, pandas.to_parquet(), parquet.getvalue()):
        options = {"order": order, "header_line": 1} if content in spelled else {}
        readings.append(pt.read_table(io.BytesIO(content), **options))
        readings.append(pt.read_table(io.BytesIO(content), schema=expected.schema, **options))
    tree = pt.grow(expected)
    for rows in readings:
        assert rows == expected
        assert pt.grow(rows) == tree
