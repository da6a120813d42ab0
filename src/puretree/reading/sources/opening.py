"""Telling the formats apart, by content and not by name."""

import re
from collections.abc import Collection, Sequence
from itertools import islice
from typing import BinaryIO

from attrs import frozen

from puretree.core.errors import DataError
from puretree.reading.options import Options
from puretree.reading.sources.decoding import Text
from puretree.reading.sources.delimited import Delimited
from puretree.reading.sources.encoding import CODE_PAGES
from puretree.reading.sources.orange import declared_by
from puretree.reading.sources.raw_rows import Grid
from puretree.reading.sources.streams import ZIP, peeked, rewindable, unpacked

_WORKBOOKS = (ZIP, b"\xd0\xcf\x11\xe0")
_PARQUET = b"PAR1\x15"  # the signature, and the first field of what follows it
_OPENINGS = re.compile(
    r"""(?ix) (?P<ARFF> (?:\s*+%.*+)*+ \s*+@relation\s )
    | (?P<JSON> \s*+(?:\[\s*+)?\{\s*+" )
    | (?P<HTML_or_XML> \s*+<(?:\?xml|!doctype|html|table)\b )"""
)


@frozen
class Expected:
    """What is known of a file beforehand: some `names` in its header, and how it may be written."""

    names: Collection[str] = ()
    code_pages: Sequence[str] = CODE_PAGES
    single_quotes: bool = True


def grid_of(file: BinaryIO, options: Options, expected: Expected) -> Grid:
    """Return the rows of a file."""
    start, file = peeked(unpacked(file))
    if start.startswith(_WORKBOOKS):
        from puretree.reading.sources.workbook import workbook

        return workbook(rewindable(file), options.sheet, options.skip, options.decimal or ".")
    if start.startswith(_PARQUET):
        from puretree.reading.sources.parquet import Parquet

        return Parquet(rewindable(file))
    text = Text(file, options.encoding, expected.code_pages)
    text.put_back(opening := text.take(1 << 17))
    if found := _OPENINGS.match(opening.decode()):
        if found["ARFF"]:
            from puretree.reading.sources.arff import Arff

            return Arff(text)
        kind = str(found.lastgroup).replace("_", " ")
        raise DataError(f"this is {kind}, which puretree does not read.", "Convert it to CSV.")
    for _ in islice(text, options.skip):
        pass
    grid = Delimited(text, options.separator, expected.names, expected.single_quotes)
    if grid.separator == "\t" and options.header:
        grid.declared = declared_by(grid.head)
    return grid
