"""Where the table starts in its file, how wide it is, and whether it has a header."""

from collections import Counter
from collections.abc import Collection
from itertools import islice, pairwise
from operator import eq

from puretree.core.errors import DataError
from puretree.core.limits import MAX_COLUMNS, within
from puretree.reading.names import folded
from puretree.reading.numbers import ALWAYS_MISSING, TRUTHS, is_null, number
from puretree.reading.rows import Grid, Layout, LineError, Row, below_titles, some, span

_GLANCE = 24  # columns at each end of a wide table that are asked about its first row
_ENOUGH = 6  # rows in which a second header stands out


def with_header(grid: Grid, *, declared: bool, names: Collection[str]) -> Layout:
    """Return the layout of a table with a header, which is expected to hold `names`.

    A `declared` header is the grid's first row, whatever it looks like.
    """
    if grid.names is not None:
        return _layout(grid.names, len(grid.names), 0)
    rows = _head(grid)
    rows = rows if declared else _below_wide_title(rows[_find_header(rows, names) :], names)
    (line, cells), body = rows[0], [cells for _, cells in rows[1:]]
    header = tuple(cells[: span(cells)])
    if declared:
        return _layout(header, len(header), line)
    if not _is_expected(header, names) and lean(cells, body) < -1:
        raise LineError(
            line,
            f"the first row looks like data, not like column names: {some(header)}.\n"
            "Pass --no-header (header=False in Python) if it is data, "
            f"or --header-line {line} if these are the names.",
        )
    remedy = f"\nIf the header is not on line {line}, pass --header-line with its line."
    return _layout(header, len(header), line, remedy)


def without_header(grid: Grid) -> Layout:
    """Return the layout of a table whose rows are all data, below any title of one cell."""
    if grid.names is not None:
        return _layout(None, len(grid.names), 0)
    rows, width = _head(grid), _usual_width(grid.head)
    start, after = 0, 0
    while _is_remark(rows[start][1], width):
        start, after = start + 1, rows[start][0]
    spans = (span(cells) for _, cells in rows[start:])
    return _layout(None, min(len(rows[start][1]), max(spans)), after)


def _is_expected(header: Collection[str], names: Collection[str]) -> bool:
    """Return whether a row holds names that data would not hold by chance."""
    found = set(map(folded, header)).intersection(map(folded, names))
    return len(found) > 1 or any(number(name) is None for name in found)


def _head(grid: Grid) -> list[Row]:
    if not grid.head:
        raise DataError("there are no rows.")
    return grid.head


def _layout(names: tuple[str, ...] | None, width: int, after: int, remedy: str = "") -> Layout:
    if not width:
        raise DataError("there are no columns.")
    within(width, MAX_COLUMNS, "columns")
    return Layout(names, width, after, remedy)


def _usual_width(rows: list[Row]) -> int:
    widths = Counter(below_titles([len(cells) for _, cells in rows if cells[0][:1] != "#"]))
    return max(widths, key=lambda width: (widths[width], width), default=len(rows[0][1]))


def _is_remark(cells: list[str], width: int) -> bool:
    if len(cells) == width:
        return False
    return cells[0].startswith("#") or (len(cells) == 1 and number(cells[0]) is None)


def _find_header(rows: list[Row], names: Collection[str]) -> int:
    """Return the index of the first row that is no title."""
    width = _usual_width(rows)
    usual = [cells for _, cells in rows if len(cells) == width]
    reach, filled = max(map(span, usual)), max(sum(map(bool, cells)) for cells in usual)
    if len(names) > 1:
        wanted = set(map(folded, names))
        found = [len(wanted.intersection(map(folded, cells))) for _, cells in rows[:20]]
        if max(found) > 1:
            return found.index(max(found))
    pairs = list(enumerate(pairwise(rows)))
    # A title may be as wide as the table. Then only the gap, and what follows it, gives it away.
    below = next((at + 1 for at, (row, after) in pairs[:10] if after[0] > row[0] + 1), None)
    if below and _columns_headed(rows[below:], reach):
        return below
    for at, ((line, cells), (following, _)) in pairs:
        # A pandas index has no name, so one name can be a whole header.
        sparse = 2 * sum(map(bool, cells)) <= filled and (cells[0] or span(cells) < reach)
        apart = cells[0].startswith("#") or following > line + 1
        if not sparse and not (apart and span(cells) != reach):
            return at
    return len(rows) - 1


def _below_wide_title(rows: list[Row], names: Collection[str]) -> list[Row]:
    """Return the rows from the header on, if the first two both look like one."""
    (line, first), reach = rows[0], span(rows[0][1])
    if len(names) > 1 or len(rows) < _ENOUGH or _columns_headed(rows[1:], reach) < 2:
        return rows
    following, second = rows[1]
    if _is_expected(second, names) and not _is_expected(first, names):
        return rows[1:]
    raise LineError(
        following,
        f"this row looks like column names, as line {line} does: {some(second[:reach])}.\n"
        f"Pass --header-line {following} if these are the names, or --header-line {line} if this "
        "is data. Delete the row if it holds units or remarks.",
    )


def _columns_headed(rows: list[Row], reach: int) -> int:
    """Count the columns of numbers or of few levels, if the first row is words found only there."""
    words, body = rows[0][1][:reach], [cells for _, cells in rows[1:] if len(cells) >= reach]
    if len(words) < reach or any(_is_gap(word) or number(word) is not None for word in words):
        return 0
    if not body or any(any(map(eq, words, cells)) for cells in body):
        return 0
    columns = islice(zip(*body, strict=False), min(reach, _GLANCE))
    return sum(number(c[0]) is not None or 4 * len(set(c)) <= len(c) for c in columns)


def lean(first: list[str], body: list[list[str]]) -> int:
    """Return the evidence that `first` names the columns of `body`; below 0, it is one more row."""
    ends = range(span(first))
    body = [cells for cells in body if len(cells) >= len(ends)]
    if first in body and all(number(cell) is None for cell in first):
        body = [cells for cells in body if cells != first]  # files that were joined end to end
    score, numbers = 0, []
    for at in sorted({*ends[:_GLANCE], *ends[-_GLANCE:]}):
        cell, column = first[at], [cells[at] for cells in body if not _is_gap(cells[at])]
        levels = dict.fromkeys(column)
        if not column or not cell:
            continue
        if _is_gap(cell):
            score -= cell == "?"
        elif all(number(level) is not None for level in list(levels)[:5]):
            if (value := number(cell)) is None:
                score += 8
            else:
                numbers.append(value)
        elif cell in levels or cell.lower() in TRUTHS:
            score -= 2
        else:
            score += 2 if 4 * len(levels) <= len(column) else 1
    return score if _are_names(numbers, score) else score - 4 * len(numbers)


def _is_gap(cell: str) -> bool:
    return cell in ALWAYS_MISSING or is_null(cell)


def _are_names(numbers: list[float], score: int) -> bool:
    """Return whether numbers are years or a rising series, in a row that is otherwise names."""
    if len(set(numbers)) < len(numbers):
        return False
    if all(value in range(1900, 2101) for value in numbers):
        return score > (len(numbers) == 1)
    return score > 1 and len(numbers) > 2 and numbers == sorted(numbers)
