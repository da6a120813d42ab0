"""Where the table starts in its file, how wide it is, and whether it has a header."""

import re
from collections import Counter
from collections.abc import Collection
from itertools import filterfalse, islice, pairwise
from operator import eq

from attrs import field, frozen

from puretree.core.errors import DataError, Option, note
from puretree.core.hints import some
from puretree.core.limits import MAX_COLUMNS, within
from puretree.reading.layout.subheader import are_stacked, are_units, stacked, words_over_numbers
from puretree.reading.names import folded
from puretree.reading.numbers import TRUTHS, is_gap, number
from puretree.reading.options import Options
from puretree.reading.sources.raw_rows import Grid, Row, below_titles, span

SURE = 8  # the evidence of a header that a word above numbers gives

_GLANCE = 24  # columns at each end of a wide table that are asked about its first row
_ENOUGH = 6  # rows in which a second header stands out
_DIGITS = re.compile("[0-9]+")


@frozen
class Layout:
    """Where the table is: names on a `line`, perhaps a `guessed` one, and rows `after` a line."""

    names: tuple[str, ...] | None
    width: int = field()
    after: int
    line: int = 0
    guessed: bool = False

    @width.validator
    def _check(self, _: object, width: int) -> None:
        if not width:
            raise DataError("there are no columns.")
        within(width, MAX_COLUMNS, "columns")


def with_header(grid: Grid, options: Options, names: Collection[str]) -> Layout:
    """Return the layout of a table with a header, which is expected to hold `names`."""
    if (declared := grid.declared).names is not None:
        return Layout(declared.names, len(declared.names), declared.after)
    rows, given = _head(grid), options.header_line is not None
    at = 0 if given else _find_header(rows, names)
    if (layout := _over_two_rows(grid, at, options)) is not None:
        return layout
    rows = rows if given else _below_wide_title(rows[at:], names)
    (line, cells), body = rows[0], [cells for _, cells in rows[1:]]
    header = tuple(cells[: span(cells)])
    if _lacks_row_names(header, body):
        header, cells = ("", *header), ["", *cells]
    if not given and not _is_expected(header, names) and header_evidence(cells, body) < -1:
        raise DataError(
            f"the first row looks like data, not like column names: {some(header)}.",
            ("Pass ", *_as_data(grid, line), " if it is data,"),
            ("or ", Option("header_line", line), " if these are the names."),
        ).at(line=line)
    return Layout(header, len(header), line, line, guessed=not given)


def without_header(grid: Grid) -> Layout:
    """Return the layout of a table whose rows are all data, below any title of one cell."""
    if (declared := grid.declared).names is not None:
        return Layout(None, len(declared.names), declared.after)
    rows, width = _head(grid), _usual_width(grid.head)
    start, after = 0, 0
    while _is_remark(rows[start][1], width):
        start, after = start + 1, rows[start][0]
    spans = (span(cells) for _, cells in rows[start:])
    return Layout(None, min(len(rows[start][1]), max(spans)), after)


def _as_data(grid: Grid, line: int) -> tuple[str | Option, ...]:
    """Return the options that make a line the first row of data, whatever titles are above it."""
    after = without_header(grid).after
    if any(after < above < line for above, _ in grid.head):
        return Option("header", False), " and ", Option("header_line", line - 1)
    return (Option("header", False),)


def _over_two_rows(grid: Grid, at: int, options: Options) -> Layout | None:
    """Return the layout if the header near row `at` has names in several rows, or units below."""
    rows, given = grid.head, options.header_line is not None
    while at and rows[at][0] in grid.merged:
        at -= 1
    (line, header), last = rows[at], at
    if at and rows[at - 1][0] == line - 1 and not _are_distinct(header):
        grouped = stacked(rows[at - 1][1], header)
        header = grouped if _are_distinct(grouped) else header
    while last + 2 < len(rows) and rows[last + 1][0] == rows[last][0] + 1:
        (following, below), body = rows[last + 1], [cells for _, cells in rows[last + 2 :]]
        merged, spread = following in grid.merged, are_stacked(header, below)
        own = ["" if merged and a == b else b for a, b in zip(header, below, strict=False)]
        words = words_over_numbers(below, body, options.missing).values()
        if not spread and are_units(own, body, options.missing, declared=given and not merged):
            note(f"left out line {following}, which holds units: {some([c for c in own if c])}.")
        elif merged or (
            spread and words and not any(is_gap(word, options.missing) for word in words)
        ):
            header = stacked(header, below)
        else:
            break
        last += 1
    if last == at and header == rows[at][1]:
        return None
    return Layout(tuple(header[: span(header)]), span(header), rows[last][0], line, not given)


def _are_distinct(names: list[str]) -> bool:
    return len(set(filter(None, names))) == sum(map(bool, names))


def _lacks_row_names(header: tuple[str, ...], body: list[list[str]]) -> bool:
    """Return whether each row starts with a name of its own that has no heading, as R writes."""
    firsts = {cells[0] for cells in body}
    return (
        len(header) > 1
        and 1 < len(firsts) == len(body)
        and all(len(cells) == len(header) + 1 for cells in body)
        and any(cells[-1] for cells in body)
        and all(cell.isdigit() or number(cell) is None for cell in firsts)
        and header_evidence(body[0], body[1:]) < SURE  # or else the header is a title
    )


def _is_expected(header: Collection[str], names: Collection[str]) -> bool:
    """Return whether a row holds names that data would not hold by chance."""
    found = set(map(folded, header)).intersection(map(folded, names))
    return len(found) > 1 or any(number(name) is None for name in found)


def _head(grid: Grid) -> list[Row]:
    if not grid.head:
        raise DataError("there are no rows.")
    return grid.head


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
    raise DataError(
        f"this row looks like column names, as line {line} does: {some(second[:reach])}.",
        ("Pass ", Option("header_line", following), " if these are the names,"),
        ("or ", Option("header_line", line), " if this is data or units."),
    ).at(line=following)


def _columns_headed(rows: list[Row], reach: int) -> int:
    """Count the columns of numbers or of few levels, if the first row is words found only there."""
    words, body = rows[0][1][:reach], [cells for _, cells in rows[1:] if len(cells) >= reach]
    if len(words) < reach or any(is_gap(word) or number(word) is not None for word in words):
        return 0
    if not body or any(any(map(eq, words, cells)) for cells in body):
        return 0
    columns = islice(zip(*body, strict=False), min(reach, _GLANCE))
    return sum(number(c[0]) is not None or 4 * len(set(c)) <= len(c) for c in columns)


def header_evidence(first: list[str], body: list[list[str]]) -> int:
    """Return the evidence that `first` names the columns of `body`; below 0, it is one more row."""
    ends = range(span(first))
    body = [cells for cells in body if len(cells) >= len(ends)]
    if first in body and all(number(cell) is None for cell in first):
        body = [cells for cells in body if cells != first]  # files that were joined end to end
    score, numbers = 0, []
    for at in sorted({*ends[:_GLANCE], *ends[-_GLANCE:]}):
        cell, column = first[at], [cells[at] for cells in body]
        levels = dict.fromkeys(filterfalse(is_gap, dict.fromkeys(column)))
        column = list(filter(levels.__contains__, column))
        if not column or not cell:
            continue
        if is_gap(cell):
            score -= cell == "?"
        elif all(number(level) is not None for level in list(levels)[:5]):
            if (value := number(cell)) is None:
                score += SURE
            else:
                numbers.append(value)
        elif cell in levels or cell.lower() in TRUTHS:
            score -= 2
        elif cell[0].isdigit() and _DIGITS.sub("0", cell) == _DIGITS.sub("0", column[0]):
            score -= 2  # a date above dates, or 50 kg above 51 kg
        else:
            score += 2 if 4 * len(levels) <= len(column) else 1
    named = _are_names(numbers, score + 2 * _heads_row_names(first, body))
    return score if named else score - 4 * len(numbers)


def _heads_row_names(first: list[str], body: list[list[str]]) -> bool:
    """Return whether a row starts with an empty cell, and each row below with a name of its own."""
    names = {cells[0] for cells in body if cells and not is_gap(cells[0])}
    return first[:1] == [""] and 1 < len(names) == len(body)


def _are_names(numbers: list[float], score: int) -> bool:
    """Return whether numbers are years or a rising series, in a row that is otherwise names."""
    if len(set(numbers)) < len(numbers):
        return False
    if all(value in range(1900, 2101) for value in numbers):
        return score > (len(numbers) == 1)
    return score > 1 and len(numbers) > 2 and numbers == sorted(numbers)
