"""One labelled row."""

from collections.abc import Iterable, Mapping
from typing import Any, TypeAlias, final

from attrs import field, frozen

from puretree.core.errors import KindError
from puretree.core.frozen_map import FrozenMap
from puretree.core.values import Cell, Feature, Label, as_cell, as_feature, as_value

# The other form is a tuple of cells. Naming it would make ``features["age"]`` a type error.
Features: TypeAlias = Mapping[Feature, Cell] | Any


def _as_features(features: Mapping[Any, Any] | Iterable[Any]) -> Features:
    if hasattr(features, "items"):
        return FrozenMap({as_feature(name): as_cell(cell) for name, cell in features.items()})
    if isinstance(features, str | bytes | set) or not isinstance(features, Iterable):
        raise KindError(f"features must be a mapping or a sequence of cells, not {features!r}.")
    return tuple(map(as_cell, features))


@final
@frozen
class Example:
    """A row and its label. `features` is a mapping by name, or a sequence (features 0, 1, ...).

    >>> Example({"age": float("nan"), "town": "Oslo"}, "yes")
    Example(features={'age': None, 'town': 'Oslo'}, label='yes')
    """

    features: Features = field(converter=_as_features)
    label: Label = field(converter=as_value)
