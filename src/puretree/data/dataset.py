"""Labelled rows stored by column, which behave as a tuple of examples."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from operator import eq
from typing import Any, TypeAlias, final, overload

import numpy as np
from attrs import evolve, frozen

from puretree.core.counts import Counts
from puretree.core.errors import DataError, KindError
from puretree.core.frozen_map import FrozenMap
from puretree.core.limits import MAX_CLASSES, within
from puretree.core.values import Feature, Label, as_cell, as_feature
from puretree.data.cells import Array, Cells, Coded, Floats, coded, describe, gaps, to_list
from puretree.data.example import Example
from puretree.data.schema import Schema
from puretree.data.table import (
    Table,
    as_cells,
    as_table,
    blaming,
    from_columns,
    given_columns,
    unwrapped,
)

_BATCH = 4096  # rows turned into examples at a time


@final
@frozen(eq=False, repr=False)
class Dataset(Sequence[Example]):
    """An immutable sequence of examples, made by `dataset` or `read_table`.

    It takes slices, boolean masks and lists of positions, and equals the tuple of its examples.

    >>> rows = dataset({"x": [1, 2, 3]}, ["a", "b", "a"])
    >>> rows[0]
    Example(features={'x': 1}, label='a')
    >>> rows[[True, False, True]].counts
    {'a': 2}
    """

    schema: Schema
    _table: Table
    _labels: Coded

    @property
    def counts(self) -> Counts:
        """The number of rows per label."""
        return count_codes(self._labels.data, self._labels.values)

    def __len__(self) -> int:
        return self._table.size

    @overload
    def __getitem__(self, rows: int) -> Example: ...
    @overload
    def __getitem__(self, rows: slice | Sequence[int] | Array) -> "Dataset": ...
    def __getitem__(self, rows: Any) -> "Example | Dataset":
        if isinstance(rows, int | np.integer):
            start = range(len(self))[rows]
            return next(iter(self[start : start + 1]))
        if not isinstance(rows, slice):
            rows = np.asarray(rows) if np.size(rows) else np.empty(0, int)
            if rows.ndim != 1 or rows.dtype.kind not in "biu":
                raise KindError(
                    "a Dataset takes a position, a slice, a mask or a list of positions."
                )
            if rows.dtype.kind == "b" and len(rows) != len(self):
                raise DataError(f"the mask has {len(rows)} entries for {len(self)} rows.")
        labels = Coded(self._labels.data[rows], self._labels.values, self._labels.kind)
        return Dataset(self.schema, self._table.select(rows), labels)

    def __iter__(self) -> Iterator[Example]:
        names = self.schema.features
        by_position = names == tuple(range(len(names)))
        for start in range(0, len(self), _BATCH):
            batch = self[start : start + _BATCH]
            columns = map(to_list, batch._table.columns.values())
            label: Any
            for label, *cells in zip(to_list(batch._labels), *columns, strict=True):
                yield Example(cells if by_position else dict(zip(names, cells, strict=True)), label)

    def __add__(self, other: "Examples") -> "Dataset":
        both = dataset((*self, *other))
        if not both:
            return self
        columns = dict(both._table.columns)
        for name, cells in self._table.columns.items():
            if cells.kind == "text" and name in columns:  # levels stay levels, even numbered ones
                values = to_list(columns[name])
                columns[name] = coded(np.arange(len(values)), values, "text")
        described = [describe(name, cells) for name, cells in columns.items()]
        schema = evolve(self.schema, columns=described, labels=both.schema.labels)
        return Dataset(schema, Table(FrozenMap(columns), len(both)), both._labels)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Dataset | tuple):
            return NotImplemented
        return len(self) == len(other) and all(map(eq, self, other))

    def __hash__(self) -> int:
        return hash(tuple(self))

    def __repr__(self) -> str:
        shape = f"{len(self)} rows, {len(self.schema.columns)} features"
        return f"<Dataset: {shape}, {len(self.counts)} classes>"


Examples: TypeAlias = Iterable[Example]


def dataset(X: Any, y: Any = None, *, label: Feature | None = None) -> Dataset:
    """Copy data into a `Dataset`.

    `X` is a numpy array, a pandas, polars or pyarrow table, a dict of columns, or a sequence of
    rows or of examples. The labels are `y`, or else the column that `label` names.

    Cost: O(cells).

    >>> dataset({"age": [4, 40], "group": ["child", "adult"]}, label="group").schema.features
    ('age',)
    """
    if y is None and label is None and isinstance(X, Dataset):
        return X
    if isinstance(X, Iterator):
        X = list(X)
    if y is None and isinstance(X, Sequence) and all(isinstance(row, Example) for row in X):
        y = [example.label for example in X]
    if label is None:
        table = as_table(X)
        if y is None:
            raise DataError("the labels are not given. Pass y, or label= with their column's name.")
    else:
        label = as_feature(label)
        columns, size = given_columns(X)
        if y is not None and label in columns:
            raise DataError(f"the labels are given twice: on their own, and as column {label!r}.")
        if y is None and label not in columns:
            raise DataError(f"no column is named {label!r}; there are {list(columns)[:20]}.")
        y = columns.get(label, y)
        table = from_columns({name: columns[name] for name in columns if name != label}, size)
    with blaming("the labels"):
        labels = _as_labels(y)
        if isinstance(X, Mapping) and not table.columns:  # only the labels can count the rows
            table = Table(table.columns, len(labels.data))
        return assemble(table, labels, label=label)


def _as_labels(y: Any) -> Coded:
    given = unwrapped(y)
    cells = as_cells(given)
    if (missing := gaps(cells)).any():
        raise DataError(f"row {missing.argmax()} has none. Leave such rows out.")
    labels = distinct(cells)
    if cells.kind != "number" or isinstance(given, Cells):
        return labels
    # Columns keep no difference between 1 and 1.0, but a label comes back as it was given.
    listed = given if isinstance(given, list) else given[:1].tolist()
    examples = list(map(as_cell, dict(zip(map(type, listed), listed, strict=True)).values()))
    types = set(map(type, examples))
    if len(types) > 1:
        raise KindError(f"they mix whole and decimal numbers, such as {examples}.")
    whole = types == {int} and not any(value % 1 for value in labels.values)
    return Coded(labels.data, tuple(map(int if whole else float, labels.values)), "number")


def distinct(cells: Cells) -> Coded:
    """Return a column that has no gaps, with just the values that occur."""
    if isinstance(cells, Floats):
        values, codes = np.unique(cells.data, return_inverse=True)
        return Coded(codes, tuple(values.tolist()), "number")
    occurs = np.bincount(cells.data, minlength=len(cells.values)) > 0
    if occurs.all():
        return cells
    kept = tuple(cells.values[code] for code in np.flatnonzero(occurs))
    return Coded((occurs.cumsum() - 1)[cells.data], kept, cells.kind)


def assemble(table: Table, labels: Coded, *, label: Feature | None, **spelling: Any) -> Dataset:
    """Join columns and their labels, none of them missing. `spelling` goes to the `Schema`."""
    if len(labels.data) != table.size:
        raise DataError(f"there are {len(labels.data)} of them for {table.size} rows.")
    within(len(labels.values), MAX_CLASSES, "different labels")
    columns = [describe(name, cells) for name, cells in table.columns.items()]
    return Dataset(Schema(label, columns, labels=labels.values, **spelling), table, labels)


def as_dataset(examples: Examples) -> Dataset:
    """Return examples as a `Dataset` that has at least one row."""
    if not isinstance(examples, Dataset):
        whole = isinstance(examples, str | Mapping) or hasattr(examples, "shape")
        listed = list(examples) if isinstance(examples, Iterable) and not whole else [examples]
        for item in listed:
            if not isinstance(item, Example):
                raise KindError(
                    f"expected examples, but found {type(item).__name__}. "
                    "Make them with Example(features, label), dataset(X, y) or read_table(path)."
                )
        examples = dataset(listed)
    if not examples:
        raise DataError("there are no rows.")
    return examples


def columns_of(rows: Dataset) -> Mapping[Feature, Cells]:
    """Return the feature columns, for the library's own use."""
    return rows._table.columns


def labels_of(rows: Dataset) -> Coded:
    """Return the label column, for the library's own use."""
    return rows._labels


def count_codes(codes: Array, labels: Sequence[Label]) -> Counts:
    """Return how often each label's position occurs in `codes`."""
    tally = np.bincount(codes)
    return Counts({labels[code]: tally.item(code) for code in tally.nonzero()[0].tolist()})


def looks_continuous(labels: Coded) -> bool:
    """Return whether labels are measurements, which a classifier should refuse.

    They are if they are numbers with more than 10 values of which some have a fraction, or with
    more than 20 values and fewer than 5 rows for each.
    """
    values: Any = labels.values
    if labels.kind != "number" or len(values) <= 10:
        return False
    return any(value % 1 for value in values) or len(values) > max(20, len(labels.data) / 5)
