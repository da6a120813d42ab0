"""What each feature holds in real rows, as far as the trees and their schemas tell."""

from collections.abc import Iterable, Mapping, Sequence
from math import floor, inf
from typing import TypeAlias

from attrs import Factory, field, frozen

from puretree.core.errors import KindError
from puretree.core.questions import AtMost, OneOf
from puretree.core.tree import Split, Tree
from puretree.core.values import Feature, Kind, Value, in_order
from puretree.core.walk import kinds, nodes
from puretree.data.schema import Column, Schema
from puretree.reason.condition import Condition

Schemas: TypeAlias = Schema | Iterable[Schema] | None


@frozen
class Domain:
    """One feature's kind, its sorted levels or thresholds, and whether a schema `declared` it."""

    kind: Kind
    levels: Sequence[Value]
    thresholds: Sequence[float]
    whole: bool
    declared: bool
    _level_set: frozenset[Value] = field(
        init=False, default=Factory(lambda self: frozenset(self.levels), takes_self=True)
    )

    def usual(self, condition: Condition) -> bool:
        """Return whether `condition` allows a cell that is neither missing nor unlike any known."""
        if condition.levels is not None:
            return bool(condition.levels)
        if condition.excluded:
            return not (self.declared and self._level_set <= condition.excluded)
        return not self.whole or condition.high == inf or floor(condition.high) > condition.low


Domains: TypeAlias = Mapping[Feature, Domain]


def domains(trees: Sequence[Tree], schemas: Schemas) -> Domains:
    """Return the domain of each feature that the trees ask about. Cost: O(nodes log nodes)."""
    asked = kinds(*trees)
    levels: dict[Feature, set[Value]] = {feature: set() for feature in asked}
    thresholds: dict[Feature, set[float]] = {feature: set() for feature in asked}
    for question in (n.question for tree in trees for n in nodes(tree) if isinstance(n, Split)):
        if isinstance(question, AtMost):
            thresholds[question.feature].add(question.threshold)
        elif isinstance(question, OneOf):
            levels[question.feature] |= question.values
    columns: dict[Feature, list[Column]] = {feature: [] for feature in asked}
    for schema in _listed(schemas):
        for column in schema.columns:
            if column.name in asked:
                columns[column.name].append(column)
    return {
        feature: _domain(kind, levels[feature], thresholds[feature], columns[feature])
        for feature, kind in asked.items()
    }


def _domain(
    asked: Kind | None, levels: set[Value], thresholds: set[float], columns: list[Column]
) -> Domain:
    kind = asked or (columns[0].kind if columns else "number")
    # A saved model has no levels for the columns that its own tree leaves alone.
    columns = [c for c in columns if c.kind == kind and (c.levels or kind == "number")]
    return Domain(
        kind,
        in_order(levels.union(*(column.levels for column in columns))),
        sorted(thresholds),
        whole=bool(columns) and all(column.whole for column in columns),
        declared=bool(columns),
    )


def _listed(schemas: Schemas) -> list[Schema]:
    given = [] if schemas is None else list(schemas) if isinstance(schemas, Iterable) else [schemas]
    if not all(isinstance(schema, Schema) for schema in given):
        raise KindError(
            f"schema must be a Schema, such as a model's .schema, not {type(schemas).__name__}."
        )
    return given
