"""`puretree diff`: where two saved models predict differently."""

import io
import os
import sys
import warnings
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Exit, Option

import puretree as pt
from puretree_cli.arguments import flag
from puretree_cli.reading import Reader, model_table_options
from puretree_cli.tables import rows_file
from puretree_cli.typed_amount import amount

DIFFERENT = 1


@model_table_options
def command(
    a: Annotated[str, Argument(metavar="A", help="A file from train --save.")],
    b: Annotated[str, Argument(metavar="B", help="The model to compare it with.")],
    data: Annotated[
        str | None, Option(metavar="FILE", help="Rank the regions by the rows of this file.")
    ] = None,
    tolerance: Annotated[
        str | None,
        Option(metavar="GAP", help="Compare probabilities, or numbers, and allow gaps this large."),
    ] = None,
    top: Annotated[int, Option(metavar="N", min=0, help="How many regions to show.")] = 5,
    *,
    reader: Reader,
) -> None:
    """Show where two models predict differently.

    Each region is listed as A's answer -> B's answer.

    The exit code is 0 if they agree on every possible row and file, 1 if not, and 2 for an error.

    \b
      puretree diff old.json new.json
      puretree diff old.json new.json --data loans.csv --top 10
      puretree diff old.json new.json --tolerance 0.05
    """
    if data is None and reader.given:
        raise pt.PureTreeError(f"{reader.given[0]} has no use without --data.")
    models = pt.load(a), pt.load(b)
    gap = None if tolerance is None else amount("--tolerance", tolerance, models[0].schema)
    rows = None if data is None else _batches(rows_file(data), reader)
    with warnings.catch_warnings():
        warnings.simplefilter("default", pt.Note)  # each note once, not once a model
        comparison = pt.compare(*models, rows, tolerance=gap, top=top)
    print(comparison.worded(flag))
    if not comparison.agree:
        raise Exit(DIFFERENT)


def _batches(data: str, reader: Reader) -> "Callable[[pt.Model], Iterable[Any]]":
    """Return what reads the data for a model. A pipe can be read only once, so it is kept."""
    if data != "-" and (os.path.isfile(data) or not os.path.exists(data)):
        return lambda model: pt.read_rows(data, model, **reader.keywords())
    content = sys.stdin.buffer.read() if data == "-" else Path(data).read_bytes()

    def read(model: "pt.Model") -> Iterable[Any]:
        copy = io.BytesIO(content)
        copy.name = data  # for errors
        return pt.read_rows(copy, model, **reader.keywords())

    return read
