"""Which columns are not features: those that name rows or cases, and don't describe them."""

import re
from collections.abc import Collection, Mapping
from typing import NamedTuple

import numpy as np

from puretree.core.values import Feature
from puretree.data.cells import Array, Cells, Coded, count_distinct, gaps
from puretree.data.dataset import Dataset, columns_of
from puretree.data.model import Reason
from puretree.data.schema import Column

_FEWEST_ROWS = 10  # that must differ before that means anything, unless the name says "id"
_FEWEST_WORDS = 5  # the same for text, where other columns can take its place
_FEWEST_CASES = 8  # an id with fewer values is taken for a category
_NEARLY_ALL = 0.9

_ID = re.compile(
    r"(?i: (^|[\W_]) (id|uid|uuid|guid|rowid) \.? $ | ^ id [\W_] ) | [a-z] I[Dd] $", re.VERBOSE
)
_COUNTER = re.compile(
    r"""
    (?i: (^|[\W_]) (row|rownames|index|idx|key|no|nr|num|number|serial) \.? $ )
    | ^ (\#|Unnamed:\ \d+)? $
    """,
    re.VERBOSE,
)
_PERIOD = re.compile(r"(^|[\W_])(year|yr|month|week|day|hour|age)s?([\W_]|$)", re.IGNORECASE)


class Screened(NamedTuple):
    """The columns to leave out, each with its reason, and the one that names a row's case."""

    left_out: Mapping[Feature, Reason]
    group: Feature | None


def screen(rows: Dataset, group: Feature | None, use: Collection[Feature]) -> Screened:
    """Return what to leave out, sparing the columns to `use`. `group` names the case, if known.

    No new row can share such a value. Cross-validation can't see that for itself: a row number
    tells the label if the file was sorted by it, and a patient's id tells it for their other rows.
    """
    cells = columns_of(rows)
    left_out: dict[Feature, Reason] = {}
    repeating: list[Feature] = []
    for place, column in enumerate(rows.schema.columns):
        name = column.name
        if name in use:
            continue
        if name == group:
            left_out[name] = "group"
        elif reason := _reason(column, cells[name], first=place == 0, alone=len(cells) == 1):
            left_out[name] = reason
            if _named(_ID, column) and _distinct(cells[name]) < len(_known(cells[name])):
                repeating.append(name)
    group = _case(repeating, cells) if group is None else group
    for name in repeating:
        left_out[name] = "group" if name == group else "identifier"
    return Screened(left_out, group)


def _reason(column: Column, cells: Cells, *, first: bool, alone: bool) -> Reason | None:
    if column.kind != "text" and not column.whole:
        return None
    if _named(_ID, column):
        many = _nearly_all_differ(cells, 3) or _distinct(cells) >= _FEWEST_CASES
        return "identifier" if many else None
    half = len(cells.data) // 2
    if column.kind == "text":
        fewest = _FEWEST_ROWS if alone else _FEWEST_WORDS
        return "identifier" if _nearly_all_differ(cells, max(fewest, half)) else None
    if _named(_COUNTER, column) and _nearly_all_differ(cells, max(_FEWEST_ROWS, half)):
        return "identifier"
    may_count = first and not alone and not _named(_PERIOD, column)
    return "row number" if may_count and _counts_rows(cells) else None


def _named(pattern: re.Pattern[str], column: Column) -> bool:
    return pattern.search(str(column.name)) is not None


def _known(cells: Cells) -> Array:
    return cells.data[~gaps(cells)]


def _distinct(cells: Cells) -> int:
    return count_distinct(_known(cells))


def _nearly_all_differ(cells: Cells, fewest: int) -> bool:
    known = len(cells.data) - int(np.count_nonzero(gaps(cells)))
    if known < fewest or (isinstance(cells, Coded) and len(cells.values) < _NEARLY_ALL * known):
        return False
    return _distinct(cells) >= _NEARLY_ALL * known


def _counts_rows(cells: Cells) -> bool:
    """Return whether whole numbers run 1, 2, 3 from any start, in any order. Some may be gone."""
    size = len(cells.data)
    if not _nearly_all_differ(cells, max(_FEWEST_ROWS, int(_NEARLY_ALL * size))):
        return False
    low, high = _known(cells).min().item(), _known(cells).max().item()
    if isinstance(cells, Coded):
        low, high = cells.values[low], cells.values[high]
    # Measurements that lay so close together would repeat, unless they were very few.
    return bool(high - low < size * (2 if size >= 5 * _FEWEST_ROWS else 1))


def _case(ids: list[Feature], columns: Mapping[Feature, Cells]) -> Feature | None:
    """Return the finest id, or a coarser one that it lies within, as visits do within patients."""
    case = None
    for name in sorted(ids, key=lambda name: -_distinct(columns[name])):
        if case is None or _lies_within(columns[case], columns[name]):
            case = name
    return case


def _lies_within(fine: Cells, coarse: Cells) -> bool:
    known = ~gaps(fine)
    _, firsts, codes = np.unique(fine.data[known], return_index=True, return_inverse=True)
    return np.array_equal(coarse.data[known], coarse.data[known][firsts][codes], equal_nan=True)
