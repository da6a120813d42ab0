"""A row typed on the command line as ``name=value`` words."""

import csv
import io
import re
from collections.abc import Iterable
from typing import Any, TypeVar

from attrs import evolve

import puretree as pt
from puretree.output import Known

T = TypeVar("T")


def pick(word: str, known: Known[T], thing: str) -> T:
    """Return the column or label that `word` spells, as a file may spell it."""
    if (found := known.find(word)) is None:
        raise pt.PureTreeError(f"there is no {thing} {word!r}. {known.hint(word, thing + 's')}")
    return found


def pick_columns(words: Iterable[str], known: "Known[pt.Feature]") -> "list[pt.Feature]":
    """Return the columns of a repeatable option. Commas separate them, unless in a name."""
    names = (n for word in words for n in (word.split(",") if known.find(word) is None else [word]))
    return [pick(name, known, "column") for name in names]


def spelled_cells(words: Iterable[str], known: "Known[pt.Feature]") -> "dict[pt.Feature, str]":
    """Return each word's column, with its value as it was typed."""
    cells = {}
    for word in words:
        signs = [sign.start() for sign in re.finditer("=", word)]
        if not signs:
            raise pt.PureTreeError(
                f"{word!r} is not NAME=VALUE. If it is a file, choose its row with --row N."
            )
        at = next((at for at in reversed(signs) if known.find(word[:at]) is not None), signs[0])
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
    spelling = {
        name: options[name] for name in ("missing", "decimal", "date_format") if name in options
    }
    filler = "-" * (1 + max((len(str(name)) for name in names), default=0))  # so no row is empty
    text = io.StringIO()
    rows: list[list[object]] = [[filler, *names], [filler, *map(cells.get, names)]]
    csv.writer(text, quoting=csv.QUOTE_ALL).writerows(rows)
    file = io.BytesIO(text.getvalue().encode(errors="replace"))
    narrow = evolve(schema, columns=columns, label=None, width=None)
    try:
        [row] = next(
            pt.read_rows(file, narrow, header_line=1, separator=",", encoding="utf-8", **spelling)
        )
    except pt.DataError as error:
        raise pt.DataError(error.cause, *error.remedies) from None  # less its file and line
    return {name: row[str(name)] for name in names}
