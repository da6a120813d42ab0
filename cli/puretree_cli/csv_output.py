"""Writing CSV that is safe to open in a spreadsheet."""

import re
import sys
from collections.abc import Iterable, Sequence

# A spreadsheet runs what starts like a formula. Signs alone and signed numbers are harmless.
_FORMULA = re.compile(r"\s*[-=+@\uff0d\uff1d\uff0b\uff20]|[\t\r]")
_HARMLESS = re.compile(r"[-+]+|=|[-+]([0-9]*[.,]?[0-9]+(e[-+]?[0-9]+)?%?)", re.IGNORECASE)
# Some spreadsheets split at semicolons or tabs whatever the file uses.
_AFTER_SPLIT = re.compile(r'(?<=[;\t])(?=[\s"]*[-=+@][^;\t]*[A-Za-z(|])')
_NEEDS_QUOTES = re.compile(r'[,;"\t\r\n]|^\s|\s$')
_CONTROL = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]")


def field(value: object) -> str:
    """Return a value as one cell of CSV. Text that could run as a formula gets a leading ``'``."""
    text = str(value)
    if not isinstance(value, str) or text.isalnum():
        return text
    if _FORMULA.match(text) and not _HARMLESS.fullmatch(text):
        text = "'" + text
    text = _AFTER_SPLIT.sub("'", text)
    return '"' + text.replace('"', '""') + '"' if _NEEDS_QUOTES.search(text) else text


def fields(values: Sequence[object]) -> Iterable[str]:
    """Return `field` of each of the values, working each different one out once."""
    return map({value: field(value) for value in set(values)}.__getitem__, values)


def lines(columns: Sequence[Iterable[str]]) -> bytes:
    """Return columns of fields as UTF-8 rows."""
    rows = map(",".join, zip(*columns, strict=True))
    return "".join([(row or '""') + "\n" for row in rows]).encode(errors="backslashreplace")


def to_standard_output(chunks: Iterable[bytes]) -> None:
    """Write UTF-8 whatever the locale is, or on a terminal, text with its controls escaped."""
    for chunk in chunks:
        if sys.stdout.isatty():
            sys.stdout.write(_CONTROL.sub(lambda c: repr(c[0])[1:-1], chunk.decode()))
        else:
            sys.stdout.buffer.write(chunk)
        sys.stdout.flush()
