"""Rows from lines of text."""

import csv
import re
from collections.abc import Collection, Iterator
from itertools import chain, islice, repeat

from puretree.reading.rows import (
    HEAD,
    MAX_ABOVE,
    Block,
    Grid,
    LineError,
    Packer,
    Row,
    is_empty,
    tidy,
)
from puretree.reading.separator import find_separator, split

_DECLARED = re.compile(r'"?sep=([,;|\t ])"?[,;\t]*')  # Excel's own first line
_MOST_TEXT = 1 << 23  # characters in a block, if the lines are very long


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
        size = min(packer.size, _MOST_TEXT // self._longest + 1)
        yield packer.pack(chain(self._first, self._records(list(islice(self._lines, size)))))
        while lines := list(islice(self._lines, size)):
            yield self._quickly(lines, packer) or packer.pack(self._records(lines))

    def _quickly(self, lines: list[str], packer: Packer) -> Block | None:
        """Return the block that the csv module would lead to, if a plain split is sure to do."""
        mark, limit = self.separator, csv.field_size_limit()
        text = mark.join(lines)
        if '"' in text or (mark == " " and ("  " in f" {text} " or not text.isprintable())):
            return None
        if set(map(str.count, lines, repeat(mark))) != {packer.layout.width - 1}:
            return None
        cells = text.split(mark)
        if max(map(len, lines)) > limit and max(map(len, cells)) > limit:
            return None
        block = packer.pack_regular(cells, range(self._done + 1, self._done + len(lines) + 1))
        self._done += len(lines) if block else 0
        return block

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
