"""One labelled row."""

from collections.abc import Iterable, Mapping
from typing import Any, TypeAlias, final

from attrs import field, frozen

from puretree.core.errors import KindError
from puretree.core.frozen_map import FrozenMap
from puretree.core.pickling import Rebuilt
from puretree.core.values import (
    Cell,
    Feature,
    Label,
    as_cell,
    as_feature,
    as_fraction,
    as_value,
    whole_if_can,
)

# The other form is a tuple of cells. Naming it would make ``features["age"]`` a type error.
Features: TypeAlias = Mapping[Feature, Cell] | Any


def _as_features(features: Mapping[Any, Any] | Iterable[Any]) -> Features:
    if hasattr(features, "items"):
        return FrozenMap({as_feature(name): as_cell(cell) for name, cell in features.items()})
    if isinstance(features, str | bytes | set) or not isinstance(features, Iterable):
        raise KindError(f"features must be a mapping or a sequence of cells, not {features!r}.")
    return tuple(map(as_cell, features))


def _as_weight(weight: Any) -> float:
    """Return the exact number that was typed, as an int or a `Fraction`."""
    if type(weight) is int and weight >= 0:
        return weight
    return whole_if_can(as_fraction(weight, "a weight"))  # type: ignore[no-any-return]


@final
@frozen(repr=False, getstate_setstate=False)
class Example(Rebuilt):
    """A row and its label. `features` is a mapping by name, or a sequence (features 0, 1, ...).

    A row of whole `weight` k counts as k copies of it.

    >>> Example({"age": float("nan"), "town": "Oslo"}, "yes")
    Example(features={'age': None, 'town': 'Oslo'}, label='yes')
    """

    features: Features = field(converter=_as_features)
    label: Label = field(converter=as_value)
    weight: float = field(default=1, converter=_as_weight)

    def __repr__(self) -> str:
        weight = "" if self.weight == 1 else f", weight={self.weight!r}"
        return f"Example(features={self.features!r}, label={self.label!r}{weight})"
