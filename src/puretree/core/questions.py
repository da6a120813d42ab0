"""The three questions that a tree can ask about a cell."""

from collections.abc import Iterable
from math import isfinite
from typing import Any, TypeAlias, final

from attrs import field, frozen

from puretree.core.errors import KindError, PureTreeError
from puretree.core.instants import INSTANT_KINDS, Instant, like
from puretree.core.values import Cell, Feature, Value, as_cell, as_feature, as_value, in_order

# The other form is an `Instant`. Naming it would make ``threshold + 1`` a type error.
Threshold: TypeAlias = float | Any


def as_threshold(threshold: Threshold) -> Threshold:
    if type(threshold) is float and not threshold.is_integer() and isfinite(threshold):
        return threshold
    number = as_cell(threshold)
    if isinstance(number, float) and isfinite(number):
        # 5 and 5.0 are one threshold, so they get one spelling.
        return int(number) if number.is_integer() and abs(number) < 2**64 else number
    if type(number) is int or isinstance(number, Instant):
        return number
    error = KindError if isinstance(number, str | bool) else PureTreeError
    raise error(f"a threshold must be a finite number, a date or a time, not {threshold!r}.")


def _as_levels(values: Iterable[Value]) -> frozenset[Value]:
    if isinstance(values, str) or not isinstance(values, Iterable):
        raise KindError(f"OneOf takes a set of levels, such as {{{values!r}}}, not {values!r}.")
    levels = frozenset(in_order(map(as_value, values)))
    if not levels:
        raise PureTreeError("OneOf needs at least one level.")
    return levels


def _show_levels(levels: frozenset[Value]) -> str:
    return "{" + ", ".join(map(repr, in_order(levels))) + "}"


def _as_answer(missing: bool) -> bool:
    if missing not in (True, False):
        raise KindError(f"missing must be True or False, not {missing!r}.")
    return bool(missing)


@final
@frozen
class AtMost:
    """Is the number, date or time at most `threshold`? `missing` answers for a missing cell."""

    feature: Feature = field(converter=as_feature)
    threshold: Threshold = field(converter=as_threshold)
    missing: bool = field(default=False, kw_only=True, converter=_as_answer)


@final
@frozen
class OneOf:
    """Is the level one of `values`? `missing` is the answer when the cell is missing."""

    feature: Feature = field(converter=as_feature)
    values: frozenset[Value] = field(converter=_as_levels, repr=_show_levels)
    missing: bool = field(default=False, kw_only=True, converter=_as_answer)


@final
@frozen
class IsMissing:
    """Is the cell missing?"""

    feature: Feature = field(converter=as_feature)

    @property
    def missing(self) -> bool:
        """The answer when the cell is missing, as the other questions have it."""
        return True


Question: TypeAlias = AtMost | OneOf | IsMissing


def answer(question: Question, value: Any) -> bool:
    """Return the answer to `question` for one cell.

    >>> answer(AtMost("age", 30), 30), answer(AtMost("age", 30), None)
    (True, False)
    """
    cell: Cell = as_cell(value)
    if cell is None:
        return question.missing
    if isinstance(question, AtMost):
        return _comparable(question, cell) <= question.threshold  # type: ignore[no-any-return]
    if isinstance(question, IsMissing):
        return False
    if cell in question.values:
        return True
    text = isinstance(next(iter(question.values)), str)
    if text != isinstance(cell, str) or isinstance(cell, Instant):
        raise _wrong_kind(question, f"levels such as {in_order(question.values)[0]!r}", cell)
    return False


def _comparable(question: AtMost, cell: Value | Instant) -> Any:
    """Return a cell in the type of the threshold, or refuse it."""
    kind = INSTANT_KINDS.get(type(question.threshold))
    if kind is None and isinstance(cell, int | float):
        return cell
    if kind and isinstance(cell, Instant) and (alike := like(question.threshold, cell)) is not None:  # type: ignore[arg-type]
        return alike
    raise _wrong_kind(question, f"{kind or 'number'}s", cell)


def _wrong_kind(question: Question, expected: str, cell: Cell) -> KindError:
    return KindError(
        f"the tree expects {expected} in column {question.feature!r}, but a cell is {cell!r}."
    )
