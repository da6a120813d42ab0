"""Rows from lines of text.

pyarrow cuts a long file into cells. The csv module takes the first lines, short files, and the
stretches in which a line is not one whole row, since it alone can say which line a row is on.
"""

import csv
import re
from collections.abc import Collection, Iterator
from contextlib import suppress
from itertools import chain, islice

import numpy as np

from puretree.core.errors import DataError
from puretree.reading.sources.decoding import Text
from puretree.reading.sources.digits import single_digits
from puretree.reading.sources.quotes import check_quotes, quote_of
from puretree.reading.sources.raw_rows import (
    HEAD,
    MAX_ABOVE,
    Block,
    Grid,
    Row,
    Stretch,
    is_empty,
    tidy,
)
from puretree.reading.sources.separator import NOTHING, find_separator, split

_DECLARED = re.compile(r'"?sep=([,;|\t ])"?[,;\t]*\n')  # Excel's own first line
_UNEVEN_SPACES = re.compile(rb"[ \n] | \n|\t")
_SHORT = 2_000_000  # bytes that take less time to read than pyarrow takes to import
_STRETCH, _WIDE_STRETCH = 1 << 21, 1 << 24  # bytes at a time, at least and at most
_ROWS = 4000  # at a time, to repay the calls that each column takes


class Delimited(Grid):
    """The rest of a text, whose header is expected to hold `names`."""

    separator: str
    _text: Text

    def __init__(
        self, text: Text, separator: str | None, names: Collection[str], single_quotes: bool
    ) -> None:
        self._text, before = text, text.done
        start = _start(text)
        if start and (declared := _DECLARED.fullmatch(start[0])):
            separator, start[0] = separator or declared[1], "\n"
        self.quote = quote_of(start) if single_quotes else '"'
        self.separator = separator or find_separator(start, names, self.quote)
        self._size = max(_STRETCH, min(_WIDE_STRETCH, _ROWS * len(start[-1]))) if start else 1
        first = list(self._records(start, before, trim=True))
        self.head = [tidy(row) for row in first if not is_empty(row[1])]
        self._starts = [*(line for line, _ in first), text.done + 1]
        text.put_back("".join(start).encode())

    def rows(self) -> Iterator[Row]:
        while lines := list(islice(self._text, HEAD)):
            yield from self._records(lines, self._text.done - len(lines), trim=True)

    def stretches(self, after: int, width: int, wanted: Collection[int]) -> Iterator[Stretch]:
        start = next((line for line in self._starts if line > after), after + 1)
        for _ in islice(self._text, start - 1 - self._text.done):
            pass
        before, long = self._text.done, False
        while data := self._text.take(self._size):
            long = long or len(data) > _SHORT
            # Spaces before a quote must go for it to be one. Others stay, to be seen as padding.
            trim = self._has_padded_quote(data)
            if trim or self.quote == "'":
                self.padding = " " + self.quote
            rows = self._rows_of(data, before, trim)
            block = None if trim else self._block(data, before, width, wanted, long)
            last = self._last_row(data) if block else None
            yield Stretch(rows, block, data, last) if last else Stretch(rows)
            before = self._text.done

    def _last_row(self, data: bytes) -> list[str] | None:
        """Return the cells of the last line, unless it leaves a quote open."""
        line = data[data.rfind(b"\n", 0, -1) + 1 :].decode()
        reader = split([line, "\n"], self.separator, self.quote)
        with suppress(csv.Error):
            cells: list[str] = next(reader)
            return cells if reader.line_num == 1 else None
        return None

    def _has_padded_quote(self, data: bytes) -> bool:
        if self.separator == " " or ord(self.quote) not in data:
            return False
        pair = np.frombuffer(f" {self.quote}".encode(), np.uint16)
        pairs = (np.frombuffer(data, np.uint16, (len(data) - at) // 2, at) for at in (0, 1))
        if not any((each == pair).any() for each in pairs):  # many times as fast as `in`
            return False
        starts = (re.escape(start) + f" +{self.quote}" for start in ("\n", self.separator))
        return any(re.search(start.encode(), b"\n" + data) for start in starts)

    def _block(
        self, data: bytes, before: int, width: int, wanted: Collection[int], long: bool
    ) -> Block | None:
        """Return the rows by column, if that is quicker and the csv module would read the same."""
        mark = "\x1f" if self.separator == NOTHING else self.separator
        if not mark.isascii() or (mark == " " and _UNEVEN_SPACES.search(b"\n" + data)):
            return None
        lines = np.arange(before + 1, self._text.done + 1, dtype=np.int32)
        if digits := single_digits(data, mark, width, wanted):
            return Block(lines, digits)
        if not long:
            return None
        from puretree.reading.sources.arrow import tokenised

        if (strips := tokenised(data, len(lines), mark, self.quote, width, wanted)) is None:
            return None
        limit = csv.field_size_limit()
        steps = range(0, len(data), limit // 2)
        long_line = any(data.find(b"\n", at, at + limit // 2) < 0 for at in steps)
        if long_line and any(strip.longest > limit for strip in strips.values()):
            return None
        return Block(lines, strips)

    def _rows_of(self, data: bytes, before: int, trim: bool) -> Iterator[Row]:
        yield from self._records(re.findall(".*\n", data.decode()), before, trim=trim)

    def _records(self, lines: list[str], before: int, *, trim: bool) -> Iterator[Row]:
        """Yield the rows that start in `lines`. A quoted line break may add more lines to those."""
        count, start = len(lines), 0

        def extra() -> Iterator[str]:
            # The blank line makes a quote left open on the last line span two, like any other.
            for line in chain(self._text, ["\n"]):
                lines.append(line)
                yield line

        reader = split(chain(lines[:], extra()), self.separator, self.quote, trim=trim)
        try:
            while start < count:
                cells = next(reader)
                if reader.line_num > start + 1:
                    spanned = lines[start : reader.line_num]
                    check_quotes(spanned, len(cells), self.separator, self.quote)
                yield before + start + 1, cells
                start = reader.line_num
        except csv.Error:
            raise DataError(
                f"a cell is over the limit of {csv.field_size_limit():,} characters, "
                "or a quote opens here and never closes."
            ).at(line=before + start + 1) from None
        except DataError as error:
            raise error.at(line=before + start + 1) from None


def _start(text: Text) -> list[str]:
    """Return enough lines to hold the first rows of the table."""
    start, full, size = [], 0, 0
    for line in islice(text, MAX_ABOVE):
        start.append(line)
        full += bool(line.strip(',;|" \t\n')) and not line.startswith("#")
        size += len(line)
        if full == HEAD or (full >= 10 and size > 1 << 18):
            break
    return start
