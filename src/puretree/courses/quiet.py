"""Reading without notes, since a course's print-out is fixed to the letter."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager

from puretree.core.errors import DataError, Note
from puretree.core.values import StrPath


@contextmanager
def quietly(path: StrPath, grave: str, remedy: str) -> Iterator[None]:
    """Silence the reader's notes, but refuse the file for one that matches the pattern `grave`."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", Note)
        warnings.filterwarnings("error", grave, Note)
        try:
            yield
        except Note as found:
            # A note's later sentences offer options that the course forms do not have.
            fact = str(found).rstrip(".").rsplit(". ", 1)[0]
            raise DataError(f"{path}: {fact}. {remedy}") from None
