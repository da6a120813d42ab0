"""Rows from lines of text, by the csv module or, for plain numbers, by numpy."""

import csv
import re
from collections.abc import Callable, Collection, Iterable, Iterator
from itertools import chain, islice

import numpy as np

from puretree.formats.tables.grid import (
    HEAD,
    MAX_ABOVE,
    Block,
    Grid,
    LineError,
    Packer,
    Row,
    Strip,
    is_empty,
    tidy,
)
from puretree.formats.tables.numbers import are_exact, count_codes
from puretree.formats.tables.separator import find_separator, rows_in, split

_DECLARED = re.compile(r'"?sep=([,;|\t ])"?[,;\t]*')  # Excel's own first line
_MOST_TEXT = 1 << 24  # characters in a block, if the lines are very long


class Delimited(Grid):
    """A text file, less the lines to `skip`. Its header is expected to hold `names`."""

    separator: str

    def __init__(
        self, lines: Iterator[str], skip: int, separator: str | None, names: Collection[str]
    ) -> None:
        lines = islice(lines, skip, None)
        start = _start(lines)
        if start and (declared := _DECLARED.fullmatch(start[0])):
            separator, start[0] = separator or declared[1], ""
        self.separator = separator or find_separator(start, names)
        self._longest = max(map(len, start), default=0) + 1
        self._lines, self._done = lines, skip
        self._first = list(self._records(start))
        self.head = [tidy(row) for row in self._first if not is_empty(row[1])]

    def rows(self) -> Iterator[Row]:
        yield from self._first
        while lines := list(islice(self._lines, HEAD)):
            yield from self._records(lines)

    def blocks(self, packer: Packer) -> Iterator[Block]:
        yield packer.pack(chain(self._first, self._records(self._take(packer))))
        while lines := self._take(packer):
            if packer.plain and not packer.pending and (strips := self._quickly(lines, packer)):
                self._done += len(lines)
                yield Block(range(self._done - len(lines) + 1, self._done + 1), strips)
            else:
                yield packer.pack(self._records(lines))

    def _take(self, packer: Packer) -> list[str]:
        return list(islice(self._lines, min(packer.next_size(), _MOST_TEXT // self._longest + 1)))

    def _records(self, lines: list[str]) -> Iterator[Row]:
        """Yield the rows that start in `lines`. A quoted line break may take more of them."""
        count, before, start = len(lines), self._done, 0

        def extra() -> Iterator[str]:
            # The blank line makes a quote left open on the last line span two, like any other.
            for line in chain(self._lines, [""]):
                lines.append(line)
                yield line

        reader = split(chain(lines[:], extra()), self.separator)
        try:
            while start < count:
                cells = next(reader)
                if reader.line_num > start + 1:
                    self._check_quotes(lines[start : reader.line_num], before + start + 1)
                yield before + start + 1, cells
                start = reader.line_num
        except csv.Error:
            raise LineError(
                before + start + 1,
                f"a cell is over the limit of {csv.field_size_limit():,} characters, "
                "or a quote opens here and never closes.",
            ) from None
        self._done += start

    def _check_quotes(self, lines: list[str], line: int) -> None:
        """Refuse a stray quote, which would swallow the rows up to the next one."""
        mark = re.escape(self.separator)
        cell = rf'[ ]*+(?:"(?:[^"]|"")*+"[ ]*(?={mark}|\Z)|(?!")[^{mark}\n]*+)'
        if not re.fullmatch(rf"{cell}(?:{mark}{cell})*+", "\n".join(lines)):
            raise LineError(
                line,
                "a quote opens a cell here and does not close it.\n"
                'Close it, or write a quote that is part of the text as "" inside quotes.',
            )

    def _quickly(self, lines: list[str], packer: Packer) -> dict[int, Strip] | None:
        """Return the strips that `_records` would lead to, or None if anything is unusual."""
        text, mark, width = "\n".join(lines), self.separator, packer.layout.width
        if not mark.isascii() or ('"' in text and (mark == " " or ' "' in text)):
            return None
        if not lines[0].strip() or (mark == " " and not text.replace("\n", "").isprintable()):
            return None
        extra = len(next(rows_in(lines[:1], mark), [])) - width
        kinds = ["f8" if at in packer.plain else "O" for at in range(width + max(extra, 0))]
        try:
            # A quote left open would swallow the repeated line, and so change the count.
            table = np.loadtxt(
                [*lines, lines[0]],
                [(str(at), kind) for at, kind in enumerate(kinds)],
                delimiter=None if mark == " " else mark,
                comments=None,
                quotechar='"',
                ndmin=1,
            )[:-1]
        except ValueError:
            return None
        floats = {at: table[str(at)].copy() for at in packer.plain}
        words = {at: table[str(at)].tolist() for at in range(len(kinds)) if at not in floats}
        unusual = (
            len(table) != len(lines)
            or not all(map(are_exact, floats.values()))
            or not all(is_empty(words[at]) for at in range(width, len(kinds)))
            or any(max(map(len, cells)) > csv.field_size_limit() for cells in words.values())
            or _beyond(words.values(), text, lambda text: count_codes(text, mark))
            or (not packer.points and _beyond(words.values(), text, lambda text: text.count(".")))
        )
        strips: dict[int, Strip] = floats | words
        return None if unusual else {at: strips[at] for at in packer.wanted}


def _beyond(words: Iterable[list[str]], text: str, count: Callable[[str], int]) -> bool:
    """Return whether `count` finds more in `text` than in its columns of `words`."""
    total = count(text)
    return total > 0 and total != count(" ".join(chain.from_iterable(words)))


def _start(lines: Iterator[str]) -> list[str]:
    """Return enough lines to hold the first rows of the table."""
    start, full, size = [], 0, 0
    for line in islice(lines, MAX_ABOVE):
        start.append(line)
        full += bool(line.strip(',;|" \t')) and not line.startswith("#")
        size += len(line)
        if full == HEAD or (full >= 10 and size > 1 << 18):
            break
    return start
