"""`read_table` beside `pandas.read_csv`, in CPU time, and its peak memory. Linux only."""

import multiprocessing
import tempfile
import warnings
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from harness import booleans, duration, floats, header, race, row
from resources import status

import puretree as pt


def of_floats(draw, rows):
    X, y = floats(draw, rows, 20)
    return pd.DataFrame(X.round(6)).add_prefix("x").assign(y=y)


def of_bits(draw, rows):
    X, y = booleans(draw, rows, 100)
    return pd.DataFrame(X.astype(np.int8)).add_prefix("x").assign(y=y)


def of_mixed(draw, rows):
    def words(count, form):
        return np.array([form.format(n) for n in range(count)])[draw.integers(count, size=rows)]

    return pd.DataFrame(
        {
            "age": draw.integers(18, 90, rows),
            "income": np.where(
                draw.random(rows) < 0.1, np.nan, draw.lognormal(10, 1, rows).round(2)
            ),
            "town": words(2000, "Town {}"),
            "job": words(15, "clerk, grade {}"),
            "plan": words(4, "plan-{}"),
            "country": words(40, "Côte {}"),
            "member": draw.random(rows) < 0.5,
            "visits": draw.poisson(3, rows),
            "status": words(2, "status {}"),
        }
    )


def of_identifiers(draw, rows):
    ids = {name: [f"{name[0]}{n:015x}" for n in draw.integers(2**60, size=rows)] for name in "abc"}
    return pd.DataFrame(ids).assign(x=draw.integers(100, size=rows), y=draw.integers(2, size=rows))


def of_timestamps(form):
    def table(draw, rows):
        moments = pd.to_datetime(1_500_000_000 + 211 * draw.permutation(rows), unit="s")
        return pd.DataFrame({"at": moments.strftime(form), "y": draw.integers(2, size=rows)})

    return table


def rise(path, schema):
    """Return how far reading raises the peak, once the libraries are loaded."""
    import pyarrow.compute
    import pyarrow.csv  # noqa: F401

    Path("/proc/self/clear_refs").write_text("5")  # resets the peak
    before = status("VmRSS")
    if schema is None:
        pt.read_table(path)
    else:
        sum(map(len, pt.read_rows(path, schema)))
    return status("VmHWM") - before


def apart(*arguments):
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        return pool.apply(rise, arguments)


def main(draw, sizes=(100_000, 1_000_000)):
    day_first = "%d/%m/%Y %H:%M:%S"
    tables = [
        ("20 floats", of_floats, {}),
        ("100 zeros and ones", of_bits, {}),
        ("9 of mixed text and numbers", of_mixed, {}),
        ("3 identifiers", of_identifiers, {}),
        ("different ISO timestamps", of_timestamps("%Y-%m-%dT%H:%M:%S"), {"parse_dates": ["at"]}),
        (
            "the same, day first",
            of_timestamps(day_first),
            {"parse_dates": ["at"], "date_format": day_first},
        ),
    ]
    header(
        "Columns",
        "rows",
        "file",
        "`read_table`",
        "pandas",
        "how many times as long puretree takes",
        "extra memory, as a multiple of the file",
        "memory for `read_rows`",
    )
    warnings.simplefilter("ignore", pt.Note)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "table.csv")
        for title, make, options in tables:
            for rows in sizes:
                make(draw, rows).to_csv(path, index=False)
                readers = {
                    "ours": partial(pt.read_table, path),
                    "theirs": partial(pd.read_csv, path, **options),
                }
                ours, theirs = race(readers).values()
                schema, size = pt.read_table(path).schema, path.stat().st_size
                # A model has the columns that its tree asks about, which are never identifiers.
                asked = [column for column in schema.columns if len(column.levels) < 10_000]
                row(
                    title,
                    f"{rows:,}",
                    f"{size / 1e6:,.0f} MB",
                    duration(ours),
                    duration(theirs),
                    f"{ours / theirs:.1f}",
                    f"{apart(path, None) / size:.1f}",
                    f"{apart(path, pt.Schema(schema.label, asked)) / 1e6:.0f} MB",
                )
