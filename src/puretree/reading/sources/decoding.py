"""From bytes to lines of text."""

import codecs
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import BinaryIO

import numpy as np

from puretree.core.errors import DataError, Option, Place
from puretree.reading.sources.encoding import encoding_of

MAX_LINE = 20_000_000
_CHUNK = 1 << 18


class Text:
    """The lines of a file, each with a plain line end. `done` counts those that were taken.

    With no `encoding`, it is Unicode or one of the `code_pages`. Lines are held in UTF-8, which is
    what pyarrow reads, and iterating gives them as text.
    """

    def __init__(self, file: BinaryIO, encoding: str | None, code_pages: Sequence[str]) -> None:
        self.encoding, self._code_pages = encoding, code_pages
        self._pieces = self._whole_lines(self._in_utf8(file))
        self._held, self._at, self.done = b"", 0, 0

    def take(self, size: int) -> bytes:
        """Return the next whole lines: at least `size` bytes, unless the file ends first."""
        if (held := len(self._held) - self._at) < size:
            parts = [self._held[self._at :]]
            try:
                while held < size and (piece := next(self._pieces, None)) is not None:
                    parts.append(piece)
                    held += len(piece)
            except DataError as error:  # its line is counted from the end of the last piece
                if line := error.place.line:
                    error.place = Place(line=self.done + sum(map(_count, parts)) + line)
                raise
            self._held, self._at = b"".join(parts), 0
        end = self._held.find(b"\n", self._at + size - 1) + 1 or len(self._held)
        end = len(self._held) if held < 2 * size else end  # all of it takes no copy
        taken, self._at = self._held[self._at : end], end
        self.done += _count(taken)
        return taken

    def __iter__(self) -> Iterator[str]:
        return iter(lambda: self.take(1).decode(), "")

    def put_back(self, taken: bytes) -> None:
        self._held, self._at = taken + self._held[self._at :], 0
        self.done -= _count(taken)

    def _in_utf8(self, file: BinaryIO) -> Iterator[bytes]:
        """Yield chunks. ASCII says nothing about the encoding, so the first other one is asked."""
        chunks = iter(lambda: file.read(_CHUNK) + file.readline(_CHUNK), b"")
        for chunk in chunks:
            if not self.encoding and chunk.isascii() and b"\0" not in chunk:
                yield chunk
                continue
            self.encoding = self.encoding or encoding_of(chunk, self._code_pages)
            decoder = codecs.getincrementaldecoder(self.encoding)()
            for each in chain([chunk.removeprefix(codecs.BOM_UTF8)], chunks):
                text = decoder.decode(each)  # which also checks UTF-8
                yield each if self.encoding.startswith("utf-8") else text.lstrip("\ufeff").encode()
            decoder.decode(b"", final=True)

    def _whole_lines(self, chunks: Iterator[bytes]) -> Iterator[bytes]:
        """Yield pieces that end with a line."""
        rest = b""
        try:
            for chunk in chunks:
                lines = rest + chunk
                if b"\r" in lines:  # a last one may be half of a line end
                    body, last = (lines[:-1], b"\r") if lines.endswith(b"\r") else (lines, b"")
                    lines = body.replace(b"\r\n", b"\n").replace(b"\r", b"\n") + last
                if b"\0" in lines:
                    line = _count(lines.partition(b"\0")[0]) + 1
                    raise self._not_text("there is a NUL character, so ").at(line=line)
                cut = lines.rfind(b"\n") + 1
                rest = lines[cut:]
                yield lines[:cut]
                if len(rest) > MAX_LINE:
                    raise DataError(f"it is over the limit of {MAX_LINE:,} bytes.").at(line=1)
        except UnicodeError as error:
            good = ""
            if isinstance(error, UnicodeDecodeError):
                good = error.object[: error.start].decode(error.encoding, "ignore")
            raise self._not_text().at(line=good.count("\n") + 1) from None
        # Old DOS programs end a file with Ctrl-Z.
        yield rest.rstrip(b"\r\x1a") + b"\n" if rest else b""

    def _not_text(self, reason: str = "") -> DataError:
        return DataError(
            f"{reason}this is not a workbook, a Parquet file, or text in {self.encoding}.",
            ("Save it as CSV in UTF-8, or pass the right ", Option("encoding"), "."),
        )


def _count(lines: bytes) -> int:
    """Return the number of line ends. On long input, numpy is ten times as fast as `count`."""
    if len(lines) < 2000:
        return lines.count(b"\n")
    return int(np.count_nonzero(np.frombuffer(lines, np.uint8) == ord("\n")))
