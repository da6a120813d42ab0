"""What separates the cells of a text file, judged from its first lines."""

import csv
import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from typing import Any

from puretree.core.errors import DataError, Option
from puretree.reading.names import clean, folded
from puretree.reading.sources.raw_rows import below_titles

NOTHING = "\0"  # the separator of a single column, since no line holds it
_BETWEEN_DIGITS = re.compile(r"(?<=[0-9]),(?=[0-9])")
_GLANCE = 200_000  # characters that are plenty, however few lines they make


def split(lines: Iterable[str], separator: str, quote: str, *, trim: bool = True) -> Any:
    """Return the csv module's reader for some lines. With `trim`, cells lose their first spaces."""
    if separator == " ":
        lines, trim = (line.replace("\t", " ").strip() + "\n" for line in lines), True
    return csv.reader(lines, delimiter=separator, quotechar=quote, skipinitialspace=trim)


def find_separator(lines: list[str], names: Collection[str], quote: str) -> str:
    """Return the mark that shows most of the expected `names`, or else cuts most rows alike."""
    lines = [line.replace(quote, '"') for line in _sample(lines)]
    text = "".join(lines)
    marks = [mark for mark in "\t;|, " if mark in text]
    if names:
        wanted = set(map(folded, names))
        found = {mark: _most_found(lines, mark, wanted) for mark in [NOTHING, *marks]}
        best = max(found.values())
        if best == 1 == found[NOTHING] and _most_found(lines[:1], NOTHING, wanted):
            return NOTHING
        marks = [mark for mark in marks if found[mark] == best] or marks
    # A spreadsheet's marks are tried before the space, which most text holds.
    votes = {mark: _rows_alike(lines, mark) for mark in marks if mark != " "}
    votes = {mark: count for mark, count in votes.items() if count}
    if "," in votes and _commas_are_decimal(lines, votes):
        del votes[","]
    if not votes:
        if " " in marks and _rows_alike(lines, " "):
            return " "
        # The rows are ragged, or there is one column. The first row tells which.
        return next((mark for mark in marks if mark != " " and mark in lines[0]), NOTHING)
    first, *tied = [mark for mark in votes if votes[mark] == max(votes.values())]
    if tied and first != "\t":
        raise DataError(
            f"its cells may be separated by {first!r} or by {tied[0]!r}.",
            ("Pass ", Option("separator", first), " or ", Option("separator", tied[0]), "."),
        )
    return first


def _commas_are_decimal(lines: list[str], votes: dict[str, int]) -> bool:
    """Return whether another mark cuts as well, and the commas that count lie between digits."""
    rivals = votes.get(";", 0), votes.get("\t", 0), votes.get("|", 0) - 1
    if _rows_alike([_BETWEEN_DIGITS.sub("", line) for line in lines], ","):
        return False
    return max(*rivals, _rows_alike(lines, " ") - 1) >= votes[","]


def _sample(lines: list[str]) -> list[str]:
    lines = [line for line in lines if line.strip()]
    uncommented = [line for line in lines if not line.startswith("#")]
    if len(uncommented) > 1:
        lines = uncommented
    return lines[: max(10, _GLANCE // max(map(len, lines), default=1))]


def _rows_in(lines: list[str], mark: str) -> Iterator[list[str]]:
    """Yield rows up to the first overlong cell, which the wrong mark can make of a line."""
    with suppress(csv.Error):
        yield from split(lines, mark, '"')


def _rows_alike(lines: list[str], mark: str) -> int:
    """Return how many rows have the commonest width, or 0 if half of them are one cell."""
    sizes = list(map(len, _rows_in(lines, mark)))
    widths = Counter(sizes if mark == " " else below_titles(sizes))
    whole = widths.pop(1, 0)
    return max(widths.values()) if widths.total() > whole else 0


def _most_found(lines: list[str], mark: str, wanted: set[str]) -> int:
    rows = _rows_in(lines[:20], mark)
    return max((len(wanted & {folded(clean(cell)) for cell in row}) for row in rows), default=0)
