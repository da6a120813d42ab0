"""What a table's columns hold, and how its file spelled them."""

from collections.abc import Iterable
from typing import Any, Literal, final

from attrs import field, frozen

from puretree.core.errors import KindError
from puretree.core.pickling import Rebuilt
from puretree.core.summary import Task
from puretree.core.values import Feature, Kind, Label, Value


def _as_tuple(items: Iterable[Any]) -> tuple[Any, ...]:
    return tuple(items)


@final
@frozen(getstate_setstate=False)
class Column(Rebuilt):
    """One feature.

    `levels` are the sorted values of a text or boolean column, or those of an ordered column from
    the lowest up. `whole` says that a number column held only whole numbers.
    """

    name: Feature
    kind: Kind
    levels: tuple[Value, ...] = field(default=(), converter=_as_tuple)
    whole: bool = field(default=False, kw_only=True)


@final
@frozen(getstate_setstate=False)
class Schema(Rebuilt):
    """The label's name, the feature columns, and what is needed to read more files like the first.

    `labels` are the sorted classes. `missing` lists the extra spellings of a missing cell, and
    `decimal` is the decimal mark if the file showed one. `width` is the number of columns of a file
    with no header, whose columns are named by their zero-based positions. A regression `task`
    has no `labels`. `weight` names the column that held the row weights.
    """

    label: Feature | None
    columns: tuple[Column, ...] = field(converter=_as_tuple)
    labels: tuple[Label, ...] = field(default=(), kw_only=True, converter=_as_tuple)
    missing: tuple[str, ...] = field(default=(), kw_only=True, converter=_as_tuple)
    decimal: Literal[".", ","] | None = field(default=None, kw_only=True)
    width: int | None = field(default=None, kw_only=True)
    task: Task = field(default="classification", kw_only=True)
    weight: Feature | None = field(default=None, kw_only=True)

    @property
    def features(self) -> tuple[Feature, ...]:
        """The names of the columns, in order."""
        return tuple(column.name for column in self.columns)


def described(schema: Schema | None) -> tuple[Column, ...]:
    """Return the columns of a `schema` option, which may be left out."""
    if not isinstance(schema, Schema | None):
        raise KindError(f"schema must be a Schema, not {type(schema).__name__}.")
    return schema.columns if schema else ()
