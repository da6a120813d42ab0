"""Reading a table from a file."""

from collections.abc import Iterable, Iterator
from typing import Any

from puretree.core.summary import Task
from puretree.core.values import Feature, StrPath
from puretree.data.dataset import Dataset
from puretree.data.model import Model
from puretree.data.schema import Schema
from puretree.data.table import Table
from puretree.reading.options import Names, Options, Orders, as_names
from puretree.reading.schema.batch import Batch
from puretree.reading.schema.conform import batches, later_set
from puretree.reading.schema.infer import TrainingReader, training_set
from puretree.reading.sources.opening import Expected, grid_of
from puretree.reading.sources.raw_rows import Row, is_empty, tidy
from puretree.reading.sources.streams import Source, opened


def read_table(
    path: Source,
    *,
    label: Feature | None = None,
    header: bool = True,
    ignore: Names = (),
    text: Names | bool = (),
    missing: Iterable[str] | str = (),
    schema: Schema | Model | None = None,
    header_line: int | None = None,
    separator: str | None = None,
    decimal: str | None = None,
    sheet: str | None = None,
    task: Task | None = None,
    weight: Feature | None = None,
    order: Orders | None = None,
    date_format: str | None = None,
    encoding: str | None = None,
) -> Dataset:
    """Return the labelled rows of delimited text, a workbook, or a Parquet or ARFF file.

    `path` may also be an open binary file, or ``"-"`` for standard input, and may be compressed.

    `label` names the label column, by default the last. With ``header=False`` the columns are named
    by their positions from 0. `ignore` leaves columns out, `text` reads columns (or, if True, all
    of them) as text, and `missing` adds spellings of a missing cell. `task`, `weight` and `order`
    are as for `dataset`. `header_line`, `separator`, `decimal`, `sheet`, `date_format` and
    `encoding` settle what a file leaves open; a message names the one to use.

    With `schema`, a test file is read as the training file was, and `ignore`, `text`, `task` and
    `order` have no effect. If it is a `Model`, only the columns that its tree asks about are needed
    and returned.

    Cost: O(size of the file).

    >>> from io import BytesIO
    >>> read_table(BytesIO(b"income;status\\n1.250,5;paid\\n"))[0]
    Example(features={'income': 1250.5}, label='paid')
    """
    options = Options(
        label=label,
        header=header,
        ignore=ignore,
        text=text,
        missing=missing,
        header_line=header_line,
        separator=separator,
        decimal=decimal,
        sheet=sheet,
        task=task,
        weight=weight,
        order=order,
        date_format=date_format,
        encoding=encoding,
    )
    with opened(path) as file:
        return training_set(file, options) if schema is None else later_set(file, schema, options)


def read_rows(
    path: Source,
    schema: Schema | Model,
    *,
    keep: Names = (),
    label: Feature | None = None,
    header: bool = True,
    missing: Iterable[str] | str = (),
    header_line: int | None = None,
    separator: str | None = None,
    decimal: str | None = None,
    sheet: str | None = None,
    date_format: str | None = None,
    encoding: str | None = None,
) -> Iterator[Batch]:
    """Yield a file's rows in order, in batches that `predict_all` takes. It needs no labels.

    The file is read as `read_table` reads one by a `schema`. A batch has a length, iterates as one
    dict a row, and has in ``.kept`` the cells of the `keep` columns as they were spelled. A file
    with only a header gives one empty batch.

    Cost: O(size of the file), in constant memory but for a workbook.
    """
    options = Options(
        label=label,
        header=header,
        missing=missing,
        header_line=header_line,
        separator=separator,
        decimal=decimal,
        sheet=sheet,
        date_format=date_format,
        encoding=encoding,
    )
    with opened(path) as file:
        yield from batches(file, schema, options, as_names(keep))


def read_columns(path: StrPath, **options: Any) -> Table:
    """Return every column of a file that has no label. The `options` are those of `read_table`."""
    with opened(path) as file:
        return TrainingReader(file, Options(**options), labelled=False).columns().table


def read_cells(path: StrPath, *, separator: str | None = None) -> Iterator[Row]:
    """Yield each row's line number and its cells, unpadded. Empty rows are left out."""
    with opened(path) as file:
        rows = grid_of(file, Options(separator=separator), Expected()).rows()
        yield from (tidy(row) for row in rows if not is_empty(row[1]))
