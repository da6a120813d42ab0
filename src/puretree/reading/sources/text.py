"""From bytes to lines of text."""

import codecs
import io
from collections.abc import Collection, Iterator
from typing import BinaryIO

from puretree.core.errors import DataError, Option, note

MAX_LINE = 20_000_000
_CHUNK = 1 << 18

UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
CODE_PAGES = (*(f"cp125{n}" for n in (2, 0, 1, 3, 4, 5, 6)), "gb18030", "big5", "cp932", "cp949")


class Text:
    """The lines of a file, each with a plain line end. `done` counts those that were taken.

    With no `encoding`, it is Unicode or one of the `code_pages`.
    """

    def __init__(self, file: BinaryIO, encoding: str | None, code_pages: Collection[str]) -> None:
        self.encoding, self._code_pages = encoding, code_pages
        self._pieces = self._whole_lines(self._decoded(file))
        self._held, self._at, self.done = "", 0, 0

    def take(self, size: int) -> str:
        """Return the next whole lines: at least `size` characters, unless the file ends first."""
        parts, held = [], len(self._held) - self._at
        while held < size and (piece := next(self._pieces, None)) is not None:
            parts.append(piece)
            held += len(piece)
        if parts:
            self._held, self._at = "".join([self._held[self._at :], *parts]), 0
        end = self._held.find("\n", self._at + size - 1) + 1 or len(self._held)
        taken, self._at = self._held[self._at : end], end
        self.done += taken.count("\n")
        return taken

    def __iter__(self) -> Iterator[str]:
        return iter(lambda: self.take(1), "")

    def put_back(self, taken: str) -> None:
        self._held, self._at = taken + self._held[self._at :], 0
        self.done -= taken.count("\n")

    def _decoded(self, file: BinaryIO) -> Iterator[str]:
        """Yield text. ASCII says nothing about the encoding, so the first other chunk is asked."""
        chunks = iter(lambda: file.read(_CHUNK) + file.readline(_CHUNK), b"")
        for chunk in chunks:
            if not self.encoding and chunk.isascii() and b"\0" not in chunk:
                yield chunk.decode()
                continue
            self.encoding = self.encoding or self._detected(chunk)
            decoder = codecs.getincrementaldecoder(self.encoding)()
            yield decoder.decode(chunk).lstrip("\ufeff")
            yield from map(decoder.decode, chunks)
            yield decoder.decode(b"", final=True)

    def _detected(self, chunk: bytes) -> str:
        from chardet import detect

        among = (
            ["utf-8-sig"] if chunk.startswith(codecs.BOM_UTF8) else [*UNICODE, *self._code_pages]
        )
        found = detect(
            chunk, max_bytes=len(chunk), include_encodings=among, no_match_encoding=among[0]
        )
        encoding = codecs.lookup(found["encoding"] or "utf-8").name
        if encoding not in UNICODE and len(self._code_pages) > 1:
            note(
                f"the file is not in UTF-8, and is read as {encoding}.",
                ("If its letters come out wrong, pass the right ", Option("encoding"), "."),
            )
        return encoding

    def _whole_lines(self, chunks: Iterator[str]) -> Iterator[str]:
        """Yield pieces that end with a line. Errors come only when a piece is about to be used."""
        ends = io.IncrementalNewlineDecoder(None, translate=True)
        rest, line = "", 1
        try:
            for chunk in chunks:
                text = rest + ends.decode(chunk)
                if "\0" in text:
                    line += text.count("\n", 0, text.index("\0"))
                    raise self._not_text("there is a NUL character, so ").at(line=line)
                cut = text.rfind("\n") + 1
                rest, line = text[cut:], line + text.count("\n")
                if len(rest) > MAX_LINE:
                    raise DataError(f"it is over the limit of {MAX_LINE:,} characters.").at(
                        line=line
                    )
                yield text[:cut]
        except UnicodeError as error:
            if isinstance(error, UnicodeDecodeError):
                line += error.object[: error.start].decode(error.encoding, "ignore").count("\n")
            raise self._not_text().at(line=line) from None
        # Old DOS programs end a file with Ctrl-Z.
        yield rest.removesuffix("\x1a") + "\n" if rest else ""

    def _not_text(self, reason: str = "") -> DataError:
        return DataError(
            f"{reason}this is not a workbook, a Parquet file, or text in {self.encoding}.",
            ("Save it as CSV in UTF-8, or pass the right ", Option("encoding"), "."),
        )
