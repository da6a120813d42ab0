"""A second row below the column names: their units, or the rest of names that take two rows."""

import re
from collections import Counter
from collections.abc import Collection
from itertools import filterfalse, zip_longest

from puretree.reading.numbers import UNITS, is_gap, number

_UNIT = re.compile(r"[(\[].*[)\]]|[^\d]*[%°²³$€£][^\d]*|[^\W\d]{1,4}(?:[/:][^\W\d]{1,4}[23]?)+")
_GLANCE = 5  # cells that show a column to hold numbers


def words_over_numbers(
    row: list[str], body: list[list[str]], missing: Collection[str]
) -> dict[int, str]:
    """Return a row's cells in the columns of numbers, by position. Empty if it holds a number."""
    if any(number(cell) is not None for cell in row):
        return {}
    columns = (
        [c for c in cells if not is_gap(c, missing)] for cells in zip(*body[:20], strict=False)
    )
    return {
        at: cell
        for at, (cell, column) in enumerate(zip(row, columns, strict=False))
        if column and None not in map(number, column[:_GLANCE])
    }


def are_units(
    row: list[str], body: list[list[str]], missing: Collection[str], *, declared: bool
) -> bool:
    """Return whether the row below the names gives units. With `declared` names, less will do."""
    over = words_over_numbers(row, body, missing)
    marks = {cell for cell in over.values() if not is_gap(cell, missing)}
    words = set(filterfalse(_is_dash, marks))
    others = [cell for at, cell in enumerate(row) if at not in over]
    blank = all(_is_dash(cell) or _is_unit(cell) for cell in others)
    if any(map(_is_unit, words)) or (marks and all(map(_is_dash, row))):
        return blank or declared
    return len(words) > 1 and (declared or (blank and any(map(_is_dash, others))))


def _is_dash(cell: str) -> bool:
    """Return whether a cell is empty, a dash, or part of a line such as Markdown's ``:--``."""
    return not cell.strip("-\u2013\u2014:=+")


def _is_unit(cell: str) -> bool:
    return cell.lower() in UNITS or _UNIT.fullmatch(cell) is not None


def are_stacked(upper: list[str], lower: list[str]) -> bool:
    """Return whether a name stands over several, as when a sheet with merged cells is saved."""
    return any(below and not above for above, below in zip(upper[1:], lower[1:], strict=False))


def stacked(upper: list[str], lower: list[str]) -> list[str]:
    """Return the lower names. The upper ones fill their gaps, and tell repeated ones apart.

    >>> stacked(["id", "Q1", "", "Q2", "y"], ["", "sales", "cost", "sales", ""])
    ['id', 'Q1 sales', 'cost', 'Q2 sales', 'y']
    """
    names, group, counts = [], "", Counter(lower)
    for above, below in zip_longest(upper, lower, fillvalue=""):
        group = above or group
        names.append(f"{group} {below}".strip() if below and counts[below] > 1 else below or above)
    return names
