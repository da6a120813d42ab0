"""From a path or an open file to its bytes, unpacked if they are compressed."""

import io
import os
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib import import_module
from typing import Any, BinaryIO, TypeAlias

from puretree.core.errors import DataError, FileError, KindError, PureTreeError
from puretree.core.hints import brief, some
from puretree.core.values import StrPath
from puretree.core.words import printable

Source: TypeAlias = StrPath | BinaryIO

_SIGNATURE = 10
ZIP = b"PK\x03\x04"
_COMPRESSED = re.compile(
    rb"(?P<gzip>\x1f\x8b)|(?P<bz2>BZh\d1AY&SY)|(?P<lzma>\xfd7zXZ)|(?P<zstd>\x28\xb5\x2f\xfd)"
)


@contextmanager
def opened(source: Source) -> Iterator[BinaryIO]:
    """Open a file, or standard input for ``-``, and put its name in errors raised in the block."""
    given: Any = source
    is_path = isinstance(given, str | os.PathLike)
    if not is_path and (not hasattr(given, "read") or hasattr(given, "encoding")):
        raise KindError(f"expected a path or a binary file, not {type(source).__name__}.")
    path = given if is_path else getattr(given, "name", None)
    name = printable(str(path)) if isinstance(path, str | os.PathLike) and path else "the table"
    name = "standard input" if path == "-" else name
    if given == "-":
        if sys.stdin is None:
            raise FileError("can't read standard input: it is closed.")
        given, is_path = sys.stdin.buffer, False
    try:
        if is_path:
            with open(given, "rb") as file:
                yield file
        elif getattr(given, "closed", False):
            raise OSError(0, "it is closed")
        else:
            yield given if isinstance(given, io.BufferedIOBase) else _rejoined(b"", given.read)  # type: ignore[misc]
    except DataError as error:
        raise error.at(name) from None
    except OSError as error:
        raise FileError(f"can't read {name}: {error.strerror or error}.") from error


class _Stream(io.RawIOBase):
    def __init__(self, start: bytes, read: Callable[[int], bytes]) -> None:
        self._start, self._read = io.BytesIO(start), read

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        part = self._start.read(len(buffer)) or self._read(len(buffer))
        buffer[: len(part)] = part
        return len(part)


def _rejoined(start: bytes, read: Callable[[int], bytes]) -> BinaryIO:
    """Return a file of the `start` that was already read, and then of what `read` gives."""
    return io.BufferedReader(_Stream(start, read))


def peeked(file: BinaryIO) -> tuple[bytes, BinaryIO]:
    """Return the bytes that tell one format from another, and the file with those still unread."""
    start = file.read(_SIGNATURE)
    if file.seekable() and file.tell() == len(start):
        file.seek(0)
        return start, file
    return start, _rejoined(start, file.read)


def rewindable(file: BinaryIO) -> BinaryIO:
    """Return the rest of a file, as one that can be read more than once."""
    return file if file.seekable() and not file.tell() else io.BytesIO(file.read())


@contextmanager
def as_damage(kind: str) -> Iterator[None]:
    """Catch what a format's library raises. A panic in Rust is not even an `Exception`."""
    try:
        yield
    except (PureTreeError, MemoryError, KeyboardInterrupt, SystemExit, GeneratorExit):
        raise
    except BaseException as error:
        reason = str(error).partition("\n")[0]
        raise DataError(f"this is no {kind} that can be read: {brief(reason)}.") from error


def unpacked(file: BinaryIO) -> BinaryIO:
    """Return what a compressed file holds, and any other file as it is."""
    start, file = peeked(file)
    if start.startswith(ZIP):
        file = rewindable(file)
        if (inner := _only_member(file)) is None:
            file.seek(0)
            return file
    elif not (found := _COMPRESSED.match(start)):
        return file
    elif found.lastgroup == "zstd":
        inner = import_module("pyarrow").CompressedInputStream(_rejoined(b"", file.read), "zstd")
    else:
        inner = import_module(str(found.lastgroup)).open(file)
    return _rejoined(b"", as_damage("compressed file")(inner.read))


def _only_member(file: BinaryIO) -> Any:
    """Return the one file in a zip archive, or None if the archive is a workbook."""
    from zipfile import ZipFile

    with as_damage("workbook or archive"):
        archive = ZipFile(file)
        names = [name for name in archive.namelist() if not re.search("^__MACOSX/|/$", name)]
        if {"[Content_Types].xml", "mimetype"}.intersection(names):
            return None
        if len(names) != 1:
            raise DataError(f"this archive holds {some(names) or 'nothing'}.", "Unpack the table.")
        return archive.open(names[0])
