"""Reading a table from a file."""

import csv
from collections.abc import Collection, Iterator
from typing import Any

from puretree.core.errors import DataError, FileError
from puretree.core.frozen_map import FrozenMap
from puretree.core.values import Feature
from puretree.data.cells import from_values
from puretree.data.dataset import Dataset, _as_labels, assemble
from puretree.data.table import Table
from puretree.formats.files import StrPath


def read_cells(path: StrPath, *, separator: str | None = None) -> Iterator[tuple[int, list[str]]]:
    """Yield each row's line number and its cells, unpadded. Empty rows are left out."""
    try:
        with open(path, encoding="utf-8-sig", newline="") as file:
            lines = file.readlines()
    except OSError as error:
        raise FileError(f"can't read {path}: {error.strerror}.") from error
    separator = separator or max(",\t; ", key=lambda s: s in "".join(lines[:1]))
    if separator == " ":
        lines = [line.strip() for line in lines]
    rows = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    return ((rows.line_num, [cell.strip() for cell in row]) for row in rows if any(row))


def _values(cells: list[str], text: bool) -> list[Any]:
    for kind in () if text else (int, float):
        try:
            return [None if cell in ("", "?", "NA") else kind(cell) for cell in cells]
        except ValueError:
            pass
    return [None if cell in ("", "?") else cell for cell in cells]


def read_columns(path: StrPath, *, header: bool = True, text: Any = (), **_: Any) -> Table:
    """Return every column of a file that has no label."""
    rows = [row for _, row in read_cells(path)]
    if len(rows) <= header:
        raise DataError(f"{path} has no rows.")
    names: Any = rows.pop(0) if header else range(len(rows[0]))
    columns = {
        name: from_values(_values([row[at] for row in rows], text is True or name in text))
        for at, name in enumerate(names)
    }
    return Table(FrozenMap(columns), len(rows))


def read_table(
    path: StrPath,
    *,
    label: Feature | None = None,
    header: bool = True,
    ignore: Collection[Feature] = (),
    text: Collection[Feature] | bool = (),
    schema: Any = None,
    **_: Any,
) -> Dataset:
    """Read labelled rows. `schema` is a Schema or a Model, by which a test file is read."""
    from puretree.data.cells import to_list

    if schema is not None:
        schema = getattr(schema, "schema", schema)
        label, header = schema.label, schema.width is None
        text = [column.name for column in schema.columns if column.kind == "text"]
        text += [label] * isinstance(schema.labels[0], str)  # type: ignore[list-item]
    table = read_columns(path, header=header, text=text or ())
    columns = dict(table.columns)
    label = list(columns)[-1] if label is None else label if header else int(label)
    labels = _as_labels(to_list(columns.pop(label)))
    kept = FrozenMap({name: cells for name, cells in columns.items() if name not in ignore})
    width = None if header else len(table.columns)
    return assemble(Table(kept, table.size), labels, label=label, width=width)


def read_rows(path: StrPath, schema: Any, **_: Any) -> Iterator[Table]:
    """Yield batches of unlabelled rows, read by a Schema or a Model."""
    schema = getattr(schema, "schema", schema)
    text = [column.name for column in schema.columns if column.kind == "text"]
    yield read_columns(path, header=schema.width is None, text=text)
