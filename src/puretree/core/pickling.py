"""Pickles that stay good when a value gains a field."""

from typing import Any

from attrs import fields


class Rebuilt:
    """The base of a value that is unpickled by its constructor, so absent fields get defaults.

    A subclass is declared with ``@frozen(getstate_setstate=False)``, or attrs would replace this.
    """

    __slots__ = ()

    def __getstate__(self) -> dict[str, Any]:
        return {each.alias: getattr(self, each.name) for each in fields(type(self))}  # type: ignore[arg-type]

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.__init__(**{name.lstrip("_"): value for name, value in state.items()})  # type: ignore[misc]
