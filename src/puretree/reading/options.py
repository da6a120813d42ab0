"""The options of `read_table` and `read_rows`, checked."""

from collections.abc import Iterable
from typing import Any

from attrs import field, frozen

from puretree.core.errors import KindError, PureTreeError
from puretree.core.limits import at_least
from puretree.core.values import Feature, as_feature
from puretree.reading.numbers import MARKS, Mark
from puretree.reading.rows import clean
from puretree.reading.separator import as_separator

Names = Iterable[Feature] | Feature


def _listed(given: Any) -> list[Any]:
    return list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [given]


def as_names(given: Names) -> tuple[Feature, ...]:
    return tuple(map(as_feature, _listed(given)))


def _as_text(given: Names | bool) -> tuple[Feature, ...] | bool:
    return given if isinstance(given, bool) else as_names(given)


def _as_words(given: Iterable[str] | str) -> tuple[str, ...]:
    return tuple(sorted({clean(str(word)) for word in _listed(given)}))


def _as_label(given: Feature | None) -> Feature | None:
    return None if given is None else as_feature(given)


def _as_header(given: bool) -> bool:
    if not isinstance(given, bool):
        raise KindError(f"header must be True or False, not {given!r}.")
    return given


def _as_line(given: int | None) -> int | None:
    return None if given is None else at_least(1, "header_line", given)


def _as_separator(given: str | None) -> str | None:
    return None if given is None else as_separator(given)


def _as_mark(given: str | None) -> Mark | None:
    if given is not None and given not in MARKS:
        raise PureTreeError(f"decimal must be '.' or ',', not {given!r}.")
    return given


@frozen(kw_only=True)
class Options:
    label: Feature | None = field(default=None, converter=_as_label)
    header: bool = field(default=True, converter=_as_header)
    ignore: tuple[Feature, ...] = field(default=(), converter=as_names)
    text: tuple[Feature, ...] | bool = field(default=(), converter=_as_text)
    missing: tuple[str, ...] = field(default=(), converter=_as_words)
    header_line: int | None = field(default=None, converter=_as_line)
    separator: str | None = field(default=None, converter=_as_separator)
    decimal: Mark | None = field(default=None, converter=_as_mark)
    sheet: str | None = None

    @property
    def skip(self) -> int:
        """The lines above the header, which is itself skipped if its names are not to be used."""
        return self.header_line - self.header if self.header_line else 0
