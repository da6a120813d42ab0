"""What a table's columns hold, and how its file spelled them."""

from collections.abc import Iterable, Mapping
from typing import Any, Literal, cast, final

from attrs import field, frozen

from puretree.core.errors import KindError
from puretree.core.frozen_map import FrozenMap
from puretree.core.pickling import Rebuilt
from puretree.core.summary import Task
from puretree.core.values import Feature, Kind, Label, Value
from puretree.data.packed import Packed


def _as_tuple(items: Iterable[Any]) -> tuple[Any, ...]:
    return cast("tuple[Any, ...]", items) if isinstance(items, Packed) else tuple(items)


def _as_map(pairs: Any) -> Mapping[str, Value]:
    return FrozenMap(sorted(dict(pairs).items()))


@final
@frozen(kw_only=True, getstate_setstate=False)
class Spelling(Rebuilt):
    """How a file wrote one column's cells, so that exports can read them as puretree did.

    `missing` lists the cells that stood for a missing one, such as "", "NA" or "-999". `padding`
    has the characters that were stripped from around any cell. Numbers had this `unit`, such as
    "%", "$" or "kg", and the thousands separators in `grouping`. They are `plain` unless one had
    such a separator, a decimal comma, brackets or a typeset sign. `variants` maps each other
    spelling of a level to that level. `date_format` is for `strptime`, or None for ISO 8601, and
    `zoned` says that times came with a zone and were moved to UTC.
    """

    missing: tuple[str, ...] = field(default=(), converter=_as_tuple)
    padding: str = ""
    unit: str = ""
    grouping: str = ""
    plain: bool = True
    variants: Mapping[str, Value] = field(default=FrozenMap(), converter=_as_map)
    date_format: str | None = None
    zoned: bool = False


@final
@frozen(getstate_setstate=False)
class Column(Rebuilt):
    """One feature.

    `levels` are the sorted values of a text or boolean column, or those of an ordered column from
    the lowest up. A number column is `whole` if it held only whole numbers, and `binary` if those
    were 0 and 1. `gaps` says whether any cell was missing. It is None if that is not known, as in
    a column that was written by hand or comes from a version 1 model file.
    """

    name: Feature
    kind: Kind
    levels: tuple[Value, ...] = field(default=(), converter=_as_tuple)
    whole: bool = field(default=False, kw_only=True)
    binary: bool = field(default=False, kw_only=True, repr=False)
    gaps: bool | None = field(default=None, kw_only=True, repr=False)
    spelling: Spelling = field(default=Spelling(), kw_only=True, repr=False)

    @property
    def scale(self) -> tuple[Value, ...]:
        """Every value of an ordered or a binary column, from the lowest up; otherwise nothing."""
        return self.levels if self.kind == "ordered" else (0, 1) if self.binary else ()


@final
@frozen(getstate_setstate=False)
class Schema(Rebuilt):
    """The label's name, the feature columns, and what is needed to read more files like the first.

    `labels` are the sorted classes. `missing` lists the extra spellings of a missing cell, and
    `decimal` is the decimal mark if the file showed one. `width` is the number of columns of a file
    with no header, whose columns are named by their zero-based positions. A regression `task`
    has no `labels`. `weight` names the column that held the row weights, and `encoding` the code
    page of a file that was not in Unicode. `unit` is that of a regression's label, such as "%".
    """

    label: Feature | None
    columns: tuple[Column, ...] = field(converter=_as_tuple)
    labels: tuple[Label, ...] = field(default=(), kw_only=True, converter=_as_tuple)
    missing: tuple[str, ...] = field(default=(), kw_only=True, converter=_as_tuple)
    decimal: Literal[".", ","] | None = field(default=None, kw_only=True)
    width: int | None = field(default=None, kw_only=True)
    task: Task = field(default="classification", kw_only=True)
    weight: Feature | None = field(default=None, kw_only=True)
    encoding: str | None = field(default=None, kw_only=True)
    unit: str = field(default="", kw_only=True)

    @property
    def features(self) -> tuple[Feature, ...]:
        """The names of the columns, in order."""
        return tuple(column.name for column in self.columns)


def described(schema: Schema | None) -> tuple[Column, ...]:
    """Return the columns of a `schema` option, which may be left out."""
    if not isinstance(schema, Schema | None):
        raise KindError(f"schema must be a Schema, not {type(schema).__name__}.")
    return schema.columns if schema else ()
