"""How names, values and questions are spelled for people, the same in every format.

A spelling is one line of printable characters, and no two values share one.
"""

import re
import unicodedata
from collections.abc import Collection, Iterable

from puretree.core.questions import AtMost, IsMissing, Question
from puretree.core.values import Feature, Value, in_order

# Text is quoted if it could be read as part of the line around it, or as a value of another type.
_MISREADABLE = re.compile(
    r"""
    ^$ | ^[ \[] | [ ]$ | [ ][ ] | [,;:"\\{}*|] | \(\d | ->
    | (^|[ ]) (=|!=|<|<=|>|>=|is|in|not|and|or|then|missing|unseen) ([ ]|$)
    | ^(True|False|column[ ]\d+)$
    | ^[-+]? (inf|nan|(\d+\.?\d*|\.\d+)(e[-+]?\d+)?)$
    """,
    re.VERBOSE,
)
_MISREADABLE_KEY = re.compile(r'^$|[ "\\]|^[_/(]|_$')


def spell(value: object) -> str:
    r"""Return a label or a level as it is, or in quotes if it could be misread.

    >>> print(spell("O'Hare"), spell(1), spell("1"), spell("a,b"), spell("two\nlines"))
    O'Hare 1 "1" "a,b" "two\nlines"
    """
    return _spell(value, _MISREADABLE)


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


def spell_levels(levels: Iterable[Value]) -> str:
    """Return a set of levels, sorted, in braces."""
    return "{" + ", ".join(map(spell, in_order(levels))) + "}"


def spell_count(count: float) -> str:
    """Return a number of rows exactly. It has no separators, since commas separate counts."""
    return str(int(count) if count == int(count) else count)


def plural(count: float, thing: str) -> str:
    """Return ``1 row`` or ``2 rows``."""
    return f"{spell_count(count)} {thing}{'' if count == 1 else 's'}"


def answers(question: Question, others: Collection[Value] = ()) -> tuple[str, str]:
    """Return what the yes side and the no side say about a cell that is not missing.

    The no side of a question about levels names `others`, if there are any.

    >>> answers(AtMost("age", 9.5))
    ('<= 9.5', '> 9.5')
    """
    if isinstance(question, AtMost):
        return f"<= {question.threshold}", f"> {question.threshold}"
    if isinstance(question, IsMissing):
        return "is missing", "is not missing"
    level, *more = question.values
    if isinstance(level, bool) and not more:
        return f"is {level}", f"is {not level}"
    rest = _among(others, "=", "in") if others else _among(question.values, "!=", "not in")
    return _among(question.values, "=", "in"), rest


def _among(levels: Collection[Value], one: str, many: str) -> str:
    return f"{one} {spell(*levels)}" if len(levels) == 1 else f"{many} {spell_levels(levels)}"


def sides(question: Question) -> tuple[str, str]:
    """Return a question's yes side and no side in full.

    >>> sides(AtMost("age", 9.5))
    ('age <= 9.5', 'age > 9.5 or missing')
    """
    yes, no = (f"{spell_name(question.feature)} {answer}" for answer in answers(question))
    if isinstance(question, IsMissing):
        return yes, no
    return (f"{yes} or missing", no) if question.missing else (yes, f"{no} or missing")


def columns(text: str) -> int:
    """Return the width of printable text on a terminal, where CJK characters take two columns."""
    if text.isascii():
        return len(text)
    spacing = (c for c in text if unicodedata.category(c) not in ("Mn", "Me"))
    return sum(2 if unicodedata.east_asian_width(c) in "WF" else 1 for c in spacing)
