"""Telling a workbook, a Parquet file and text apart, by content and not by name."""

import io
from collections.abc import Collection
from itertools import chain
from typing import BinaryIO

from puretree.reading.delimited import Delimited
from puretree.reading.options import Options
from puretree.reading.rows import Grid
from puretree.reading.source import lines_of
from puretree.reading.typed import Parquet, workbook

_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_PARQUET = b"PAR1\x15"  # the signature, and the first field of what follows it


def rewindable(file: BinaryIO, start: bytes = b"") -> BinaryIO:
    """Return a file that can be read again, from the `start` that was already read."""
    if file.seekable() and file.tell() == len(start):
        file.seek(0)
        return file
    return io.BytesIO(start + file.read())


def grid_of(file: BinaryIO, options: Options, names: Collection[str] = ()) -> Grid:
    """Return the rows of a file whose header is expected to hold `names`."""
    start = file.read(8)
    mark = options.decimal or "."
    if start.startswith(_WORKBOOKS):
        return workbook(rewindable(file, start), options.sheet, options.skip, mark)
    if start.startswith(_PARQUET):
        return Parquet(rewindable(file, start), mark)
    lines = chain.from_iterable(lines_of(file, start))
    return Delimited(lines, options.skip, options.separator, names)
