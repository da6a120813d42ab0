"""The library's one family of exceptions, and its one warning."""

import warnings


class PureTreeError(ValueError):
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


class Note(UserWarning):
    """Something about the data that the user should know, such as rows that were left out."""


def note(message: str) -> None:
    """Tell the user something through `warnings`. The commands print it as a ``note:`` line."""
    warnings.warn(message, Note, stacklevel=2)
