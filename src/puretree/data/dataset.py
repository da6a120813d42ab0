"""Labelled rows stored by column, which behave as a tuple of examples."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import repeat
from operator import eq
from typing import Any, TypeAlias, final, overload

import numpy as np
from attrs import evolve, frozen

from puretree.core.counts import Counts, Weights
from puretree.core.errors import DataError, KindError
from puretree.core.frozen_map import FrozenMap
from puretree.core.limits import MAX_CLASSES, within
from puretree.core.pickling import Rebuilt
from puretree.core.summary import NO_ROWS, Summary, Task, Votes
from puretree.core.values import Feature, Value, as_feature, as_features, as_value
from puretree.data.cells import Array, Cells, Coded, coded, describe, ordered, select, to_list
from puretree.data.crosstab import crosstab
from puretree.data.example import Example
from puretree.data.labels import as_labels, as_task
from puretree.data.schema import Schema
from puretree.data.table import Table, as_cells, as_table, blaming, from_columns, given_columns
from puretree.data.weights import RowWeights, row_weights

_BATCH = 4096  # rows turned into examples at a time


@final
@frozen(eq=False, repr=False, getstate_setstate=False)
class Dataset(Rebuilt, Sequence[Example]):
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
    _labels: Cells  # coded classes, or the floats of a regression
    _weights: RowWeights | None = None

    @property
    def summary(self) -> Summary:
        """The votes for each class, or the moments of a numeric label."""
        return summaries(self, np.zeros(len(self), np.int8)).get(0, NO_ROWS)

    @property
    def counts(self) -> Counts:
        """The number of rows per class, or the sum of their weights."""
        if not isinstance(summary := self.summary, Votes):
            raise DataError("these labels are numbers, not classes. Their .summary has their mean.")
        return summary.counts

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
        weights = self._weights and self._weights._replace(units=self._weights.units[rows])
        return Dataset(self.schema, self._table.select(rows), select(self._labels, rows), weights)

    def __iter__(self) -> Iterator[Example]:
        names = self.schema.features
        by_position = names == tuple(range(len(names)))
        for start in range(0, len(self), _BATCH):
            batch = self[start : start + _BATCH]
            columns = map(to_list, batch._table.columns.values())
            own, labels = batch._weights, to_list(batch._labels)
            weights = map(own.worth, own.units.tolist()) if own else repeat(1, len(batch))
            label: Any
            for label, weight, *cells in zip(labels, weights, *columns, strict=True):
                features = cells if by_position else dict(zip(names, cells, strict=True))
                yield Example(features, label, weight)

    def __add__(self, other: "Examples") -> "Dataset":
        orders = {c.name: c.levels for c in self.schema.columns if c.kind == "ordered"}
        if not (examples := (*self, *other)):
            return self
        both = dataset(examples, task=self.schema.task, order=orders)
        columns = dict(both._table.columns)
        for name, cells in self._table.columns.items():
            if cells.kind == "text" and name in columns:  # levels stay levels, even numbered ones
                values = to_list(columns[name])
                columns[name] = coded(np.arange(len(values)), values, "text")
        spelled = {column.name: column.spelling for column in self.schema.columns}
        described = [describe(name, cells) for name, cells in columns.items()]
        described = [evolve(c, spelling=spelled.get(c.name, c.spelling)) for c in described]
        schema = evolve(self.schema, columns=described, labels=both.schema.labels)
        return Dataset(schema, Table(FrozenMap(columns), len(both)), both._labels, both._weights)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Dataset | tuple):
            return NotImplemented
        return len(self) == len(other) and all(map(eq, self, other))

    def __hash__(self) -> int:
        return hash(tuple(self))

    def __repr__(self) -> str:
        numeric = self.schema.task == "regression"
        labels = "a numeric label" if numeric else f"{len(self.counts)} classes"
        return f"<Dataset: {len(self)} rows, {len(self.schema.columns)} features, {labels}>"


Examples: TypeAlias = Iterable[Example]


def dataset(
    X: Any,
    y: Any = None,
    *,
    label: Feature | None = None,
    task: Task | None = None,
    weight: Any = None,
    order: Mapping[Any, Iterable[Value]] | None = None,
    ignore: Feature | Iterable[Feature] | None = None,
) -> Dataset:
    """Copy data into a `Dataset`.

    `X` is a numpy array, a pandas, polars or pyarrow table, a dict of columns, or a sequence of
    rows or of examples. The labels are `y`, or else the column that `label` names. `task` is
    "classification" or "regression", and by default labels that look like measurements are a
    regression. `weight` names a column, or gives a number for each row. `order` lists the levels of
    ordered columns from the lowest up, and `ignore` leaves columns out.

    Cost: O(cells).

    >>> dataset({"age": [4, 40], "group": ["child", "adult"]}, label="group").schema.features
    ('age',)
    """
    task = as_task(task)
    if isinstance(X, Dataset) and all(o is None for o in (y, label, task, weight, order, ignore)):
        return X
    if isinstance(X, Iterator):
        X = list(X)
    if y is None and isinstance(X, Sequence) and all(isinstance(row, Example) for row in X):
        y = [example.label for example in X]
        if weight is None and any(example.weight != 1 for example in X):
            weight = [example.weight for example in X]
        task = task or (X.schema.task if isinstance(X, Dataset) else None)
    label = None if label is None else as_feature(label)
    weighed_by = None if weight is None or np.ndim(weight) else as_feature(weight)
    ignored = [] if ignore is None else as_features(ignore)
    if named := [name for name in (label, weighed_by, *ignored) if name is not None]:
        columns, size = given_columns(X)
        if y is not None and label in columns:
            raise DataError(f"the labels are given twice: on their own, and as column {label!r}.")
        check_named(named[label is not None and y is not None :], columns)
        y, weight = columns.get(label, y), columns.get(weighed_by, weight)
        table = from_columns({name: columns[name] for name in columns if name not in named}, size)
    else:
        table = as_table(X)
    if y is None:
        raise DataError("the labels are not given. Pass y, or label= with their column's name.")
    with blaming("the weights"):
        weights = None if weight is None else row_weights(as_cells(weight))
    table = _in_order(table, order or {})
    with blaming("the labels"):
        labels = as_labels(y, task)
        if isinstance(X, Mapping) and not table.columns:  # only the labels can count the rows
            table = Table(table.columns, len(labels.data))
        if len(labels.data) != table.size:
            raise DataError(f"there are {len(labels.data)} of them for {table.size} rows.")
    if weights and len(weights.units) != table.size:
        raise DataError(f"there are {len(weights.units)} weights for {table.size} rows.")
    return assemble(table, labels, weights, label=label, weight=weighed_by)


def check_named(names: Iterable[Feature], columns: Collection[Feature]) -> None:
    """Refuse a name that is no column's."""
    for name in names:
        if name not in columns:
            raise DataError(f"no column is named {name!r}; there are {list(columns)[:20]}.")


def _in_order(table: Table, order: Mapping[Feature, Iterable[Value]]) -> Table:
    """Return the table with some columns made ordered ones."""
    if not isinstance(order, Mapping) or any(isinstance(each, str) for each in order.values()):
        raise KindError(f"order must map each column to a list of its levels, not {order!r}.")
    check_named(order, table.columns)
    columns = dict(table.columns)
    for name, levels in order.items():
        with blaming(f"column {name!r}"):
            columns[name] = ordered(columns[name], list(map(as_value, levels)))
    return Table(FrozenMap(columns), table.size)


def assemble(
    table: Table, labels: Cells, weights: RowWeights | None = None, **schema: Any
) -> Dataset:
    """Join columns, their labels and their weights. The other arguments go to the `Schema`.

    Coded labels are classes, and floats are the numbers of a regression. None is missing.
    """
    classes = labels.values if isinstance(labels, Coded) else ()
    within(len(classes), MAX_CLASSES, "different labels")
    task: Task = "classification" if isinstance(labels, Coded) else "regression"
    columns = [describe(name, cells) for name, cells in table.columns.items()]
    return Dataset(
        Schema(columns=columns, labels=classes, task=task, **schema), table, labels, weights
    )


def as_dataset(examples: Examples, task: Task | None = None) -> Dataset:
    """Return examples as a `Dataset` that has at least one row, for a `task` if one is given."""
    if not isinstance(examples, Dataset):
        whole = isinstance(examples, str | Mapping) or hasattr(examples, "shape")
        listed = list(examples) if isinstance(examples, Iterable) and not whole else [examples]
        for item in listed:
            if not isinstance(item, Example):
                raise KindError(
                    f"expected examples, but found {type(item).__name__}. Make them with "
                    "dataset(X, y), dataset(frame, label=name), read_table(path) or "
                    "Example(features, label)."
                )
        examples = dataset(listed, task=task)
    if not examples:
        raise DataError("there are no rows.")
    if task not in (None, examples.schema.task):
        with blaming("the labels"):
            labels = as_labels(examples._labels, task)
        classes = labels.values if isinstance(labels, Coded) else ()
        schema = evolve(examples.schema, task=task or "classification", labels=classes)
        return evolve(examples, schema=schema, labels=labels)
    return examples


def with_weight(rows: Dataset) -> Dataset:
    """Return the rows that weigh something, since one of weight 0 acts as none."""
    if rows._weights is None or (kept := rows._weights.units > 0).all():
        return rows
    if not kept.any():
        raise DataError("every row has a weight of zero.")
    return rows[kept]


def without(rows: Dataset, features: Collection[Feature]) -> Dataset:
    """Return the rows with some features left out."""
    kept = {name: cells for name, cells in columns_of(rows).items() if name not in features}
    schema = evolve(rows.schema, columns=[c for c in rows.schema.columns if c.name in kept])
    return evolve(rows, schema=schema, table=Table(FrozenMap(kept), len(rows)))


def mean_weight(rows: Dataset) -> Fraction | int:
    """Return what a row weighs on average."""
    weights = rows._weights
    return Fraction(weights.worth(int(weights.units.sum())), len(rows)) if weights else 1


def summaries(
    rows: Dataset, groups: Array, class_weights: Weights | None = None
) -> dict[int, Summary]:
    """Return the summary of each group that has any weight, given each row's group number."""
    return crosstab(groups, rows._labels, rows._weights, class_weights)


def columns_of(rows: Dataset) -> Mapping[Feature, Cells]:
    """Return the feature columns, for the library's own use."""
    return rows._table.columns


def labels_of(rows: Dataset) -> Cells:
    """Return the label column, for the library's own use."""
    return rows._labels


def weights_of(rows: Dataset) -> RowWeights | None:
    """Return the row weights, for the library's own use."""
    return rows._weights
