"""How names, values and questions are spelled for people, the same in every format.

A spelling is one line of printable characters, and no two values share one.
"""

import re
import unicodedata
from collections.abc import Collection, Iterable, Sequence
from datetime import datetime, time
from decimal import MAX_PREC, Context, Decimal
from math import floor, isfinite, log10
from typing import Any

from puretree.core.questions import AtMost, IsMissing, Question
from puretree.core.values import Cell, Feature, Value, in_order

# Text is quoted if it could be read as part of the line around it, or as a value of another type.
_MISREADABLE = re.compile(
    r"""
    ^$ | ^[ \[] | [ ]$ | [ ][ ] | [,;:"\\{}*|] | \(\d | ->
    | (^|[ ]) (=|!=|<|<=|>|>=|is|in|not|and|or|then|missing|unseen) ([ ]|$)
    | ^(True|False|column[ ]\d+)$
    | ^[-+]? (inf|nan|(\d++(\.\d*+)?|\.\d++)(e[-+]?\d++)?)$
    """,
    re.VERBOSE,
)
_MISREADABLE_KEY = re.compile(r'^$|[ "\\]|^[_/(]|_$')
_YES_AND_NO = {"yes", "no"}, {"y", "n"}, {"true", "false"}, {"t", "f"}, {"1", "0"}


def spell(value: object) -> str:
    r"""Return a label, a level or a threshold as it is, or in quotes if it could be misread.

    >>> print(spell("O'Hare"), spell(1), spell("1"), spell("a,b"), spell("two\nlines"))
    O'Hare 1 "1" "a,b" "two\nlines"
    """
    if type(value) in (int, float):
        return str(value)
    if isinstance(value, datetime | time) and not (value.second or value.microsecond):
        return value.isoformat(timespec="minutes").replace("T", " ")
    return _spell(value, _MISREADABLE)


def spell_cell(cell: Cell, unit: str = "") -> str:
    """Return a cell or a threshold as its table would show it, with the `unit` of its column.

    >>> print(spell_cell(30.0), spell_cell(0.075, "%"), spell_cell(-5, "$"), spell_cell(3, "kg"))
    30 7.5% -$5 3 kg
    """
    if isinstance(cell, bool) or not isinstance(cell, (int, float)):
        return "missing" if cell is None else spell(cell)
    if unit == "%":
        return f"{_points(cell)}%"
    digits = f"{cell:,}" if _is_currency(unit) else str(cell)
    return _with_unit(digits.removesuffix(".0"), unit)


def _points(share: float) -> str:
    """Return a share in percent by moving its decimal point, since ``100 * 0.07`` is not 7."""
    points = Decimal(f"{share}").scaleb(2, Context(MAX_PREC))
    return f"{points:f}" if abs(points.adjusted()) < 16 else f"{points:g}"


def _with_unit(digits: str, unit: str) -> str:
    if not unit:
        return digits
    if _is_currency(unit):
        sign = "-" if digits.startswith("-") else ""
        return sign + printable(unit) + digits.removeprefix("-")
    return digits + printable(unit if unit[0] in "%‰°" else f" {unit}")


def _is_currency(unit: str) -> bool:
    return bool(unit) and unicodedata.category(unit[-1]) == "Sc"


def spell_key(key: object) -> str:
    """Return a search tree's key, which has only other keys and branches around it."""
    return _spell(key, _MISREADABLE_KEY)


def _spell(value: object, misreadable: re.Pattern[str]) -> str:
    if not isinstance(value, str):
        return printable(str(value))
    if value.isprintable() and not misreadable.search(value):
        return value
    escaped = printable(value.replace("\\", "\\\\").replace('"', '\\"'))
    return '"' + escaped.replace("  ", " \\x20") + '"'  # pictures would show a run of spaces as one


def printable(text: str) -> str:
    """Return `text` with each control or invisible character as a backslash escape."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() else c.encode("unicode_escape").decode() for c in text)


def spell_name(feature: Feature) -> str:
    """Return a column's name, or ``column 3`` for a position."""
    return spell(feature) if isinstance(feature, str) else f"column {feature}"


def spell_levels(levels: Iterable[Value], scale: Sequence[Value] = ()) -> str:
    """Return a set of levels in braces: sorted, or as they come on the column's `scale`."""
    listed = in_order(levels)
    if scale and (wanted := set(listed)) <= set(scale):
        listed = [level for level in scale if level in wanted]
    return "{" + ", ".join(map(spell, listed)) + "}"


def spell_count(count: Any) -> str:
    """Return a number of rows. A sum of row weights gets one decimal, or more if it is small.

    >>> print(spell_count(12000), spell_count(1234.56), spell_count(1 / 3))
    12,000 1,234.6 0.333
    """
    if count == int(count):
        return f"{int(count):,}"
    return f"{float(count):,.1f}" if count >= 10 else f"{float(count):.3g}"


def spell_measure(number: float, spread: float | None = None, unit: str = "") -> str:
    """Return a mean or an error to the place of the third digit of `spread`, or of its own.

    Whole digits are all kept. With a spread of 0 the number is exact, so only float noise goes.

    >>> print(spell_measure(183456.7, 41000), spell_measure(5.0061, 0.35), spell_measure(2 / 3))
    183,457 5.006 0.667
    >>> print(spell_measure(183456.7, unit="$"), spell_measure(0.07512, unit="%"))
    $183,457 7.51%
    """
    spread = abs(number) if spread is None else spread
    factor = 100 if unit == "%" else 1
    return _with_unit(_rounded(factor * number, factor * spread), unit)


def _rounded(number: float, spread: float) -> str:
    if not (isfinite(number) and isfinite(spread) and (size := max(abs(number), spread))):
        return f"{number:zg}"
    first = floor(log10(size))
    last = max(floor(log10(spread)) - 2, first - 14) if spread else first - 14
    if not -6 <= first < 15:
        return f"{number:z.{first - last + 1}g}"
    digits = f"{number:z,.{max(0, -last)}f}"
    return digits.rstrip("0").removesuffix(".") if "." in digits else digits


def percent(share: Any) -> str:
    """Return a share, with decimals only near the ends. Only none is 0%, and only all is 100%.

    >>> print(*map(percent, (0, 0.00002, 0.0024, 0.034, 8 / 9, 0.996, 1)))
    0% <0.01% 0.24% 3.4% 89% 99.6% 100%
    """
    points = float(100 * share)
    if 0 < share < 1 and not 0.01 <= points <= 99.99:
        return "<0.01%" if points < 50 else ">99.99%"
    places = 2 if not 1 <= points <= 99.9 else 1 if not 10 <= points <= 99 else 0
    return f"{round(points, places):g}%"


def plural(count: Any, thing: str, things: str | None = None) -> str:
    """Return ``1 row`` or ``2,000 rows``. `things` is for a plural that does not just add an s."""
    return f"{spell_count(count)} {thing if count == 1 else things or thing + 's'}"


def listing(items: Iterable[str]) -> str:
    """Return ``a, b and c``."""
    *others, last = items
    return f"{', '.join(others)} and {last}" if others else last


def among(levels: Collection[Value], scale: Sequence[Value] = (), *, negated: bool = False) -> str:
    """Return what a cell meets that is one of `levels`, or with `negated` is none of them.

    `scale` is every value of an ordered or a binary column, from the lowest up.

    >>> among({"r"}), among({"r", "g"}, negated=True), among({"S", "M"}, ("S", "M", "L"))
    ('= r', 'not in {g, r}', '<= M')
    """
    if scale and (given := set(levels)) < set(scale):
        levels, negated = [level for level in scale if (level in given) != negated], False
        if len(scale) > 2 and levels[-1] == scale[len(levels) - 1]:
            return f"<= {spell(levels[-1])}"
        if len(scale) > 2 and levels[0] == scale[-len(levels)]:
            return f"> {spell(scale[-len(levels) - 1])}"
    level, *more = levels
    if more:
        return f"{'not in' if negated else 'in'} {spell_levels(levels, scale)}"
    if isinstance(level, bool):
        return f"is {level != negated}"
    return f"{'!=' if negated else '='} {spell(level)}"


def are_yes_and_no(levels: Collection[Value]) -> bool:
    """Return whether a column's levels are just a word for yes and a word for no."""
    return len(levels) == 2 and {str(level).lower() for level in levels} in _YES_AND_NO


def _bound(operator: str, limit: Any, scale: Sequence[Value], unit: str) -> str:
    """Return ``<= 9.5``, or ``= 0`` if the limit parts the two values of a binary column."""
    if tuple(scale) == (0, 1) and (0 <= limit < 1 if operator in ("<=", ">") else 0 < limit <= 1):
        return f"= {spell_cell(int('>' in operator), unit)}"
    return f"{operator} {spell_cell(limit, unit)}"


def answers(
    question: Question, others: Collection[Value] = (), scale: Sequence[Value] = (), unit: str = ""
) -> tuple[str, str]:
    """Return what the yes side and the no side say about a cell that is not missing.

    The no side of a question about levels names `others`, if there are any.

    >>> answers(AtMost("age", 9.5)), answers(AtMost("smoker", 0.5), scale=(0, 1))
    (('<= 9.5', '> 9.5'), ('= 0', '= 1'))
    """
    if isinstance(question, AtMost):
        limit = question.threshold
        if scale:
            return _bound("<=", limit, scale, unit), _bound(">", limit, scale, unit)
        spelled = spell_cell(limit, unit)
        return f"<= {spelled}", f"> {spelled}"
    if isinstance(question, IsMissing):
        return "is missing", "is not missing"
    rest = among(others, scale) if others else among(question.values, scale, negated=True)
    return among(question.values, scale), rest


def condition(
    feature: Feature,
    *,
    low: tuple[str, Any] | None = None,
    high: tuple[str, Any] | None = None,
    levels: Collection[Value] | None = None,
    excluded: Collection[Value] = (),
    missing: bool = False,
    known: Collection[Value] = (),
    scale: Sequence[Value] = (),
    unit: str = "",
) -> str:
    """Return in full what a feature may be: within bounds, one of `levels`, or not `excluded`.

    A bound is an operator and a limit: ">" or ">=" for `low`, and "<=" or "<" for `high`. With no
    `levels` at all the cell must be missing. "All but these" names the `known` others if fewer.

    >>> condition("age", low=(">", 30), high=("<=", 45), missing=True)
    '30 < age <= 45 or missing'
    """
    name = spell_name(feature)
    if levels is not None and not levels:
        return f"{name} is missing"
    if levels:
        words = f"{name} {among(levels, scale)}"
    elif not scale and 0 < len(known) - len(excluded) < len(excluded):
        words = f"{name} {among(set(known).difference(excluded))} or unseen"
    elif excluded:
        words = f"{name} {among(excluded, scale, negated=True)}"
    elif low and high and low[1] == high[1]:
        words = f"{name} = {spell_cell(low[1], unit)}"
    elif low and high:
        least, most = spell_cell(low[1], unit), spell_cell(high[1], unit)
        words = f"{least} {low[0].replace('>', '<')} {name} {high[0]} {most}"
    elif bound := low or high:
        words = f"{name} {_bound(*bound, scale, unit)}"
    else:
        words = f"{name} is not missing"
    return f"{words} or missing" if missing else words


def width_of(text: str) -> int:
    """Return the width of printable text on a terminal, where CJK characters take two columns."""
    if text.isascii():
        return len(text)
    from wcwidth import wcswidth  # its tables take a while to load

    return int(wcswidth(printable(text)))
