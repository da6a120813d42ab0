"""Columns of text, lined up for a terminal."""

from collections.abc import Collection, Mapping, Sequence

from puretree.core.words import width_of


def grid(columns: Mapping[str, Sequence[str]], left: Collection[str] = ()) -> str:
    """Return the cells under their headings, flush right unless the heading is in `left`."""
    padded = []
    for heading, cells in columns.items():
        widths = {cell: width_of(cell) for cell in (heading, *cells)}
        most = max(widths.values())
        align = str.ljust if heading in left else str.rjust
        padded.append([align(cell, most + len(cell) - widths[cell]) for cell in (heading, *cells)])
    return "\n".join("  ".join(row).rstrip() for row in zip(*padded, strict=True))
