"""A row typed on the command line as ``name=value`` words."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from typing import Any, TypeVar

from attrs import evolve

import puretree as pt

T = TypeVar("T")

_MOST_LISTED = 12


def listed(values: Iterable[object]) -> str:
    """Return the first few values, for a message."""
    shown = list(map(repr, values))
    more = len(shown) - _MOST_LISTED
    return ", ".join(shown[:_MOST_LISTED]) + (f" and {more:,} more" if more > 0 else "")


def _matches(word: str, known: Sequence[T]) -> list[T]:
    exact = [each for each in known if str(each) == word]
    return exact or [each for each in known if str(each).casefold() == word.strip().casefold()]


def pick(word: str, known: Sequence[T], thing: str) -> T:
    """Return the column or label that `word` spells, in its own letter case or in another."""
    if len(found := _matches(word, known)) == 1:
        return found[0]
    close = get_close_matches(word, list(map(str, known)), n=1, cutoff=0.75)
    hint = f"Did you mean {close[0]!r}?" if close else f"It has {listed(known) or 'none'}."
    raise pt.PureTreeError(f"the model has no {thing} {word!r}. {hint}")


def pick_columns(words: Iterable[str], known: "Sequence[pt.Feature]") -> "list[pt.Feature]":
    """Return the columns of a repeatable option. Commas separate them, unless in a name."""
    names = (n for word in words for n in ([word] if _matches(word, known) else word.split(",")))
    return [pick(name, known, "column") for name in names]


def spelled_cells(words: Iterable[str], known: "Sequence[pt.Feature]") -> "dict[pt.Feature, str]":
    """Return each word's column, with its value as it was typed."""
    cells = {}
    for word in words:
        signs = [sign.start() for sign in re.finditer("=", word)]
        if not signs:
            raise pt.PureTreeError(
                f"{word!r} is not NAME=VALUE. If it is a file, choose its row with --row N."
            )
        at = next((at for at in reversed(signs) if _matches(word[:at], known)), signs[0])
        name = pick(word[:at], known, "column")
        if name in cells:
            raise pt.PureTreeError(f"column {name!r} is given twice.")
        cells[name] = word[at + 1 :]
    return cells


def read_cells(
    cells: "dict[pt.Feature, str]", schema: "pt.Schema", options: dict[str, Any]
) -> "dict[pt.Feature, Any]":
    """Read typed cells exactly as those of a file: by making them a file of one row."""
    columns = [evolve(c, name=str(c.name)) for c in schema.columns if c.name in cells]
    names = [name for name in schema.features if name in cells]
    spelling = {name: options[name] for name in ("missing", "decimal") if name in options}
    filler = "-" * (1 + max((len(str(name)) for name in names), default=0))  # so no row is empty
    text = io.StringIO()
    rows: list[list[object]] = [[filler, *names], [filler, *map(cells.get, names)]]
    csv.writer(text, quoting=csv.QUOTE_ALL).writerows(rows)
    file = io.BytesIO(text.getvalue().encode(errors="replace"))
    narrow = evolve(schema, columns=columns, label=None, width=None)
    try:
        [row] = next(pt.read_rows(file, narrow, header_line=1, separator=",", **spelling))
    except pt.DataError as error:
        raise pt.DataError(str(error).partition(": ")[2]) from None  # less its file and line
    return {name: row[str(name)] for name in names}
