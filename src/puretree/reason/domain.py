"""What each feature holds in real rows, as far as the trees and their schemas tell."""

from collections.abc import Iterable, Mapping, Sequence
from math import floor, inf
from typing import TypeAlias

from attrs import Factory, field, frozen

from puretree.core.errors import KindError
from puretree.core.pickling import Rebuilt
from puretree.core.questions import AtMost, OneOf, Threshold
from puretree.core.tree import Tree
from puretree.core.values import Feature, Kind, Value, in_order
from puretree.core.walk import kinds, questions
from puretree.data.schema import Column, Schema
from puretree.reason.condition import Condition

Schemas: TypeAlias = Schema | Iterable[Schema] | None

LEVELLED: tuple[Kind, ...] = ("text", "boolean", "ordered")


@frozen(getstate_setstate=False)
class Domain(Rebuilt):
    """One feature's kind, its levels or thresholds in order, and whether a schema `declared` it.

    `scale` is every value of an ordered or a binary column, from the lowest up. A column is
    `gapless` if no cell of it was missing in training, and its numbers were written with `unit`.
    """

    kind: Kind
    levels: Sequence[Value]
    thresholds: Sequence[Threshold]
    whole: bool
    declared: bool
    scale: Sequence[Value] = ()
    gapless: bool = False
    _level_set: frozenset[Value] = field(
        default=Factory(lambda self: frozenset(self.levels), takes_self=True)
    )
    unit: str = ""

    def usual(self, condition: Condition) -> bool:
        """Return whether `condition` allows a cell that is neither missing nor unlike any known."""
        if condition.levels is not None:
            return bool(condition.levels)
        if condition.excluded:
            return not (self.declared and self._level_set <= condition.excluded)
        return not self.whole or condition.high == inf or floor(condition.high) > condition.low

    def unseen(self, cell: object) -> bool:
        """Return whether a schema lists the column's levels, and this is not one of them."""
        return self.declared and self.kind in ("text", "ordered") and cell not in self._level_set


Domains: TypeAlias = Mapping[Feature, Domain]


def domains(
    trees: Sequence[Tree], schemas: Schemas, others: Mapping[Feature, Kind | None] | None = None
) -> Domains:
    """Return the domain of each feature that the trees ask about, and of some `others`.

    Those come with the kind to assume if neither a tree nor a schema tells.

    Cost: O(nodes log nodes).
    """
    others = others or {}
    asked = kinds(*trees)
    features = {**asked, **others}
    levels: dict[Feature, set[Value]] = {feature: set() for feature in features}
    thresholds: dict[Feature, set[Threshold]] = {feature: set() for feature in features}
    for question in questions(*trees):
        if isinstance(question, AtMost):
            thresholds[question.feature].add(question.threshold)
        elif isinstance(question, OneOf):
            levels[question.feature] |= question.values
    columns: dict[Feature, list[Column]] = {feature: [] for feature in features}
    for column in (column for schema in as_schemas(schemas) for column in schema.columns):
        if column.name in columns:
            columns[column.name].append(column)

    def kind_of(name: Feature) -> Kind:
        told = [column.kind for column in columns[name] if _describes(column, column.kind)]
        vague = [column.kind for column in columns[name]]
        return next(filter(None, [asked.get(name), *told, others.get(name), *vague]), "number")

    return {f: _domain(kind_of(f), levels[f], thresholds[f], columns[f]) for f in features}


def _domain(
    kind: Kind, levels: set[Value], thresholds: set[Threshold], columns: list[Column]
) -> Domain:
    columns = [column for column in columns if _describes(column, kind)]
    levels = levels.union(*(column.levels for column in columns))
    scales = {column.scale for column in columns}
    scale = scales.pop() if len(scales) == 1 else ()
    if kind in LEVELLED and not levels <= set(scale):
        scale = ()
    ordered = kind in LEVELLED and scale
    return Domain(
        "ordered" if ordered else "text" if kind == "ordered" else kind,
        scale if ordered else in_order(levels),
        sorted(thresholds),
        whole=kind == "number" and bool(columns) and all(column.whole for column in columns),
        declared=bool(columns),
        scale=scale,
        gapless=bool(columns) and all(column.gaps is False for column in columns),
        unit=_shared(column.spelling.unit for column in columns),
    )


def label_unit(schemas: Schemas) -> str:
    """Return the unit of a numeric label, such as "%", if the schemas agree on one."""
    return _shared(schema.unit for schema in as_schemas(schemas))


def _shared(units: Iterable[str]) -> str:
    found = set(units)
    return found.pop() if len(found) == 1 else ""


def _describes(column: Column, kind: Kind) -> bool:
    if kind not in LEVELLED:
        return column.kind == kind
    # A saved model has no levels for the columns that its own tree leaves alone.
    return column.kind in (kind, "ordered") and bool(column.levels)


def as_schemas(schemas: Schemas) -> list[Schema]:
    """Return a `schema` option, which may be one, several or none, as a list."""
    given = [] if schemas is None else list(schemas) if isinstance(schemas, Iterable) else [schemas]
    if not all(isinstance(schema, Schema) for schema in given):
        raise KindError(
            f"schema must be a Schema, such as a model's .schema, not {type(schemas).__name__}."
        )
    return given
