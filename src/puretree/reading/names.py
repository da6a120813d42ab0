"""Matching the names, levels and labels that people type to the known ones."""

import unicodedata
from collections.abc import Iterable
from typing import Generic, TypeVar

from puretree.core.hints import hint
from puretree.core.words import printable

T = TypeVar("T")

PADDING = " \t\n\v\f\r\x1c\x1d\x1e\x1f\x85\xa0\u1680\u2028\u2029\u202f\u205f\u3000\ufeff"
PADDING += "".join(map(chr, range(0x2000, 0x200C)))


def clean(cell: str) -> str:
    """Return a cell without its padding, visible or not."""
    return cell.strip(PADDING)


def plainly(text: str) -> str:
    """Return text with composed accents and ordinary spaces, which looks just the same."""
    return unicodedata.normalize("NFC", text).replace("\xa0", " ")


def folded(text: str) -> str:
    """Return what spellings have in common that differ in case, or in ways that can't be seen."""
    return " ".join(plainly(text).casefold().split())


def loosely(text: str) -> str:
    """Return what spellings have in common that are probably meant as one."""
    plain = text if text.isascii() else unicodedata.normalize("NFKC", text)
    return " ".join(plain.casefold().split()).rstrip(".")


class Known(Generic[T]):
    """Values by their spelling: exact, or else loosely how just one is spelled or prints."""

    def __init__(self, values: Iterable[T]) -> None:
        self.exact = {str(value): value for value in values}
        self.alike: dict[str, list[T]] = {}
        for spelling, value in self.exact.items():
            bare = clean(spelling)
            self.alike.setdefault(loosely(bare), []).append(value)
            if not bare.isprintable():
                self.alike.setdefault(loosely(printable(bare)), []).append(value)

    def find(self, spelling: str) -> T | None:
        if spelling in self.exact:
            return self.exact[spelling]
        alike = self.alike.get(loosely(clean(spelling)), [])
        return alike[0] if len(alike) == 1 else None

    def hint(self, spelling: str, things: str = "columns") -> str:
        """Return a sentence that helps someone who asked for a column that is not there."""
        return hint(spelling, self.exact.values(), things)
