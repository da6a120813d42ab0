"""From a path to bytes, and from bytes to lines."""

import codecs
import io
import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from typing import BinaryIO, TypeAlias, cast

from puretree.core.errors import DataError, FileError, KindError
from puretree.core.values import StrPath
from puretree.core.words import printable
from puretree.reading.rows import LineError

Source: TypeAlias = StrPath | BinaryIO

MAX_LINE = 20_000_000
_CHUNK = 1 << 18
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]

_OTHER_FORMATS = {
    "an ARFF file": re.compile(r"(\s*+%.*+)*+\s*+@relation\s", re.IGNORECASE),
    "JSON": re.compile(r'\s*+(\[\s*+)?\{\s*+"'),
    "HTML or XML": re.compile(r"\s*+<(\?xml|!doctype|html|table)\b", re.IGNORECASE),
}


@contextmanager
def opened(source: Source) -> Iterator[BinaryIO]:
    """Open a file, or standard input for ``-``, and put its name in errors raised in the block."""
    given: object = source
    if not isinstance(given, str | os.PathLike | io.BufferedIOBase):
        raise KindError(f"expected a path or a binary file, not {type(source).__name__}.")
    path = source if isinstance(source, str | os.PathLike) else getattr(source, "name", "the table")
    name = "standard input" if path == "-" else printable(str(path))
    if source == "-":
        if sys.stdin is None:
            raise FileError("can't read standard input: it is closed.")
        source = sys.stdin.buffer
    try:
        is_path = isinstance(source, str | os.PathLike)
        with open(path, "rb") if is_path else nullcontext(cast(BinaryIO, source)) as file:
            yield file
    except LineError as error:
        raise DataError(f"{name}, line {error.line}: {error}") from None
    except DataError as error:
        raise DataError(f"{name}: {error}") from None
    except OSError as error:
        raise FileError(f"can't read {name}: {error.strerror}.") from error


def lines_of(file: BinaryIO, start: bytes) -> Iterator[list[str]]:
    """Yield the lines without their ends, some at a time. `start` is what was already read."""
    ends = io.IncrementalNewlineDecoder(None, translate=True)
    rest, done = "", 0
    try:
        for chunk in _decoded(_chunks(file, start)):
            text = rest + ends.decode(chunk)
            _refuse_other_formats(text, done)
            *lines, rest = text.split("\n")
            done += len(lines)
            if len(rest) > MAX_LINE:
                raise LineError(done + 1, f"it is over the limit of {MAX_LINE:,} characters.")
            yield lines
    except UnicodeError:
        raise _not_text() from None
    # Old DOS programs end a file with Ctrl-Z.
    yield [rest.removesuffix("\x1a")] if rest else []


def _chunks(file: BinaryIO, start: bytes) -> Iterator[bytes]:
    """Yield bytes that end between characters, as two ASCII bytes do in all three encodings."""
    while chunk := start + file.read(_CHUNK - len(start)):
        start, tail = b"", [chunk]
        while not tail[-1][-2:].isascii() and len(tail) < MAX_LINE:
            tail.append(file.read(2))
        yield b"".join(tail)


def _decoded(chunks: Iterator[bytes]) -> Iterator[str]:
    """Yield text. ASCII says nothing about the encoding, so the first other chunk is asked."""
    for chunk in chunks:
        if chunk.isascii():
            yield chunk.decode()
            continue
        from charset_normalizer import from_bytes

        # Tables are not prose: given a sample to judge, it rejects right readings as too messy.
        match = from_bytes(chunk, steps=1, chunk_size=0, cp_isolation=_ENCODINGS).best()
        if match is None:
            raise _not_text()
        decoder = codecs.getincrementaldecoder(match.encoding)()
        yield decoder.decode(chunk).lstrip("\ufeff")
        yield from map(decoder.decode, chunks)
        yield decoder.decode(b"", final=True)


def _refuse_other_formats(text: str, done: int) -> None:
    """Refuse text that is no table. It follows `done` lines."""
    if "\0" in text:
        line = done + text.count("\n", 0, text.index("\0")) + 1
        raise LineError(line, f"there is a NUL character, so {_not_text()}")
    for kind, opening in _OTHER_FORMATS.items():
        if not done and opening.match(text):
            raise DataError(f"this is {kind}, which puretree does not read. Convert it to CSV.")


def _not_text() -> DataError:
    return DataError(
        "this is not a workbook, a Parquet file, or text that keeps to one of UTF-8, UTF-16 and "
        "Windows-1252. Save it as CSV in UTF-8, and unpack it if it is compressed."
    )
