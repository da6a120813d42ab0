"""Helping someone who typed a name that is not there."""

from collections.abc import Collection
from difflib import get_close_matches
from itertools import islice


def brief(value: object) -> str:
    """Return a cell or a name in quotes, short enough for a message."""
    return repr(value[:57] + "..." if isinstance(value, str) and len(value) > 60 else value)


def some(values: Collection[object], most: int = 5) -> str:
    """Return the first few of some cells or names, for a message."""
    more = f" and {len(values) - most:,} more" if len(values) > most else ""
    return ", ".join(map(brief, islice(values, most))) + more


def hint(typed: object, known: Collection[object], things: str) -> str:
    """Return a sentence that names the nearest of the `known` things, or else lists them.

    >>> hint("gento", ["Adelie", "Gentoo"], "labels"), hint(3, [0, 1], "labels")
    ("Did you mean 'Gentoo'?", 'The labels are 0, 1.')
    """
    spelled = {str(value).casefold(): value for value in known}
    if close := get_close_matches(str(typed)[:100].casefold(), spelled, n=1, cutoff=0.75):
        return f"Did you mean {brief(spelled[close[0]])}?"
    return f"The {things} are {some(known, 12) or 'none'}."
