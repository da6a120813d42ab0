"""The library's one family of exceptions, and its one warning.

Each is a value with a cause, a place and remedies. A remedy that names an option is worded as a
keyword in Python and as a flag by the commands, so no code has to take a message apart.
"""

import warnings
from collections.abc import Callable
from typing import Any, NamedTuple, Self, TypeAlias


class Option(NamedTuple):
    """An option by its keyword, and the value to give it. ``...`` leaves the value to the user."""

    name: str
    value: Any = ...

    def __str__(self) -> str:
        return f"{self.name}=" + ("" if self.value is ... else repr(self.value))


class Place(NamedTuple):
    """Where a fault is, as far as that is known."""

    file: str | None = None
    line: int | None = None

    def __str__(self) -> str:
        return ", ".join(filter(None, (self.file, f"line {self.line}" if self.line else None)))


Words: TypeAlias = str | tuple[str | Option, ...]
"""A sentence, or its pieces if it names options: ``("Pass ", Option("header", False), ".")``."""


class Message(Exception):  # noqa: N818
    """What errors and notes share: a `cause`, its `place`, and the `remedies` to try.

    >>> print(Message("it is 'n.a.'.", ("Pass ", Option("missing", "n.a."), ".")).at(line=3))
    line 3: it is 'n.a.'.
    Pass missing='n.a.'.
    """

    def __init__(self, cause: Words, *remedies: Words) -> None:
        super().__init__(cause)
        self.cause, self.remedies, self.place = cause, remedies, Place()

    def at(self, file: str | None = None, line: int | None = None) -> Self:
        """Fill in what is not yet known of the place, and return the message itself."""
        self.place = Place(self.place.file or file, self.place.line or line)
        return self

    def worded(self, option: Callable[[Option], str] = str) -> str:
        """Return the whole text, with each option as that function spells it."""

        def sentence(words: Words) -> str:
            return "".join(option(each) if isinstance(each, Option) else each for each in words)

        fault = ": ".join(filter(None, (str(self.place), sentence(self.cause))))
        return "\n".join(filter(None, (fault, " ".join(map(sentence, self.remedies)))))

    def __str__(self) -> str:
        return self.worded()


class PureTreeError(Message, ValueError):
    """The base of every error that puretree raises, and the error for a bad option."""


class DataError(PureTreeError):
    """A table, a row or a set of examples can't be used as it is."""


class KindError(PureTreeError, TypeError):
    """A value is of the wrong type, such as text where the tree compares numbers."""


class NoCountsError(PureTreeError):
    """The function needs training counts, and the tree was written without them."""


class ModelError(PureTreeError):
    """A saved model is damaged, or is not a model."""


class FileError(PureTreeError, OSError):
    """A file can't be read or written."""


class MissingExtraError(PureTreeError, ImportError):
    """An optional dependency is not installed."""


class Note(Message, UserWarning):
    """Something about the data that the user should know, such as rows that were left out."""


def note(cause: Words, *remedies: Words, kind: type[Note] = Note) -> None:
    """Tell the user something through `warnings`. The commands print it as a ``note:`` line."""
    warnings.warn(kind(cause, *remedies), stacklevel=2)
