"""Which quote a text file uses, and the stray ones that would swallow rows."""

import re
from functools import cache

from puretree.core.errors import DataError
from puretree.reading.numbers import number

_START = r"(?:^|(?<=[,;|\t])) *+"
_SINGLY_QUOTED = re.compile(_START + r"'(?:[^'\n]|'')*+'(?=[,;|\t \n])")
_OPENING = re.compile(_START + "['\"]")


def quote_of(lines: list[str]) -> str:
    """Return the single quote if it encloses a cell in many lines, and no other quote opens one."""
    lines = [line for line in lines if line.strip()]
    rests = [_SINGLY_QUOTED.sub("", line) for line in lines if "'" in line or '"' in line]
    quoted = sum(bool("'" in line and _SINGLY_QUOTED.search(line)) for line in lines)
    heading = bool(lines) and len(_SINGLY_QUOTED.findall(lines[0])) > 1
    usual = heading or (quoted and 5 * quoted >= len(lines))
    return "'" if usual and not any(map(_OPENING.search, rests)) else '"'


def check_quotes(lines: list[str], width: int, separator: str, quote: str) -> None:
    """Refuse a row of `width` cells over several lines, if a stray quote is what joins them."""
    remedy = f"write a quote that is part of the text as {quote * 2} inside quotes."
    if not _grammar(separator, quote).fullmatch("".join(lines)[:-1]):
        raise DataError(
            "a quote opens a cell here and does not close it.", f"Close it, or {remedy}"
        )
    if lines[0].count(separator) != width - 1:
        return
    rows = [line.strip("\n").split(separator) for line in lines if line.strip()]
    if width > 1 and len(rows) > 1 and all(len(row) == width for row in rows) and _are_alike(rows):
        raise DataError(
            f"a quote opens a cell here, and the {len(lines) - 1:,} lines up to the next quote "
            "look like rows of their own.",
            f"Delete both quotes, or {remedy}",
        )


@cache
def _grammar(separator: str, q: str) -> re.Pattern[str]:
    """Return the pattern of a row in which each quote `q` that opens a cell also closes it."""
    mark = re.escape(separator)
    cell = rf"[ ]*+(?:{q}(?:[^{q}]|{q}{q})*+{q}[ ]*(?={mark}|\Z)|(?!{q})[^{mark}\n]*+)"
    return re.compile(rf"{cell}(?:{mark}{cell})*+")


def _are_alike(rows: list[list[str]]) -> bool:
    """Return whether rows are more alike than the lines of an address that has commas in it."""
    filled = [[cell.strip("\"' ") for cell in column if cell] for column in zip(*rows, strict=True)]
    figures = any(len(cells) > 1 and None not in map(number, cells) for cells in filled)
    return figures or (len(rows) > 2 and all(row[-1] and row[-1][0] != " " for row in rows))
