"""The options of `read_table` and `read_rows`, checked."""

import codecs
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any

from attrs import field, frozen
from attrs.converters import optional

from puretree.core.errors import KindError, Option, PureTreeError
from puretree.core.hints import brief
from puretree.core.limits import at_least
from puretree.core.summary import Task
from puretree.core.values import Feature, Value, as_feature, as_value
from puretree.data.labels import as_task
from puretree.reading.names import clean
from puretree.reading.numbers import MARKS, Mark

Names = Iterable[Feature] | Feature
Orders = Mapping[Any, Iterable[Value]]

_NAMED = {"tab": "\t", r"\t": "\t", "space": " ", "comma": ",", "semicolon": ";", "bar": "|"}


def _is_list(given: Any) -> bool:
    return isinstance(given, Iterable) and not isinstance(given, str)


def _listed(given: Any) -> list[Any]:
    return list(given) if _is_list(given) else [given]


def as_names(given: Names) -> tuple[Feature, ...]:
    return tuple(map(as_feature, _listed(given)))


def _as_text(given: Names | bool) -> tuple[Feature, ...] | bool:
    return given if isinstance(given, bool) else as_names(given)


def _as_words(given: Iterable[str] | str) -> tuple[str, ...]:
    return tuple(sorted({clean(str(word)) for word in _listed(given)}))


def _as_header(given: bool) -> bool:
    if not isinstance(given, bool):
        raise KindError(f"header must be True or False, not {given!r}.")
    return given


def _as_line(given: int) -> int:
    return at_least(1, "header_line", given)


def _as_separator(given: str) -> str:
    mark = _NAMED.get(given, given) if isinstance(given, str) else ""
    if len(mark) != 1 or mark.isalnum() or mark in '"\r\n.+-':
        raise PureTreeError(f"separator must be 'tab', 'space' or a mark like ';', not {given!r}.")
    return mark


def _as_orders(given: Orders | None) -> Mapping[Feature, tuple[Value, ...]]:
    if given is None:
        return {}
    if not isinstance(given, Mapping) or not all(map(_is_list, given.values())):
        raise KindError(f"order must map each column to a list of its levels, not {given!r}.")
    orders = {as_feature(name): tuple(map(as_value, levels)) for name, levels in given.items()}
    for name, levels in orders.items():
        if not levels or len(set(levels)) < len(levels):
            raise PureTreeError(f"the order of {brief(name)} must list each of its levels once.")
    return orders


def _as_pattern(given: str) -> str:
    with suppress(ValueError, TypeError, re.error):
        datetime.strptime(datetime(2024, 1, 31, tzinfo=UTC).strftime(given), given)
        if re.search("%[dmbBjHI]", given):
            return given
    raise PureTreeError(
        f"{given!r} is no date format.",
        ("Write it as for strptime, such as ", Option("date_format", "%d/%m/%Y"), "."),
    )


def _as_encoding(given: str) -> str:
    try:
        "a".encode(given).decode(given)
    except (LookupError, TypeError, ValueError):
        raise PureTreeError(
            f"there is no encoding {given!r}. The usual ones are utf-8, cp1252 and utf-16."
        ) from None
    return codecs.lookup(given).name


def _as_mark(given: str) -> Mark:
    if given not in MARKS:
        raise PureTreeError(f"decimal must be '.' or ',', not {given!r}.")
    return given


@frozen(kw_only=True)
class Options:
    label: Feature | None = field(default=None, converter=optional(as_feature))
    header: bool = field(default=True, converter=_as_header)
    ignore: tuple[Feature, ...] = field(default=(), converter=as_names)
    text: tuple[Feature, ...] | bool = field(default=(), converter=_as_text)
    missing: tuple[str, ...] = field(default=(), converter=_as_words)
    header_line: int | None = field(default=None, converter=optional(_as_line))
    separator: str | None = field(default=None, converter=optional(_as_separator))
    decimal: Mark | None = field(default=None, converter=optional(_as_mark))
    sheet: str | None = None
    task: Task | None = field(default=None, converter=as_task)
    weight: Feature | None = field(default=None, converter=optional(as_feature))
    order: Mapping[Feature, tuple[Value, ...]] = field(default=None, converter=_as_orders)
    date_format: str | None = field(default=None, converter=optional(_as_pattern))
    encoding: str | None = field(default=None, converter=optional(_as_encoding))

    @property
    def skip(self) -> int:
        """The lines above the header, which is itself skipped if its names are not to be used."""
        return self.header_line - self.header if self.header_line else 0
