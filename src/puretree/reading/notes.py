"""The reader's notes that a caller may need to tell from the others."""

from puretree.core.errors import Note


class UnlabelledRows(Note):
    """Rows were left out because they have no label."""


class SpellingVariants(Note):
    """A column has levels that differ only in letter case or punctuation."""
