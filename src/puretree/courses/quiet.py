"""Reading without notes, since a course's print-out is fixed to the letter."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager

from puretree.core.errors import DataError, Note
from puretree.core.values import StrPath


@contextmanager
def quietly(path: StrPath, grave: type[Note], remedy: str) -> Iterator[None]:
    """Silence the reader's notes, but refuse the file for a `grave` one."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", Note)
        warnings.simplefilter("error", grave)
        try:
            yield
        except grave as found:
            raise DataError(found.cause, remedy).at(str(path), found.place.line) from None
