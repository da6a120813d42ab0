"""Labels and columns as they are typed in an option."""

from collections.abc import Iterable
from typing import Annotated, Any

from typer import Option

import puretree as pt
from puretree_cli.typed_row import pick, pick_columns

Positive = Annotated[
    str | None,
    Option(metavar="LABEL", help="The label whose risk matters. Default: the rarer of two."),
]
Use = Annotated[
    list[str] | None,
    Option(metavar="COLUMN", help="Keep a column that looks like an id. Repeatable."),
]


def columns(words: Iterable[str], schema: "pt.Schema") -> "list[pt.Feature]":
    """Return the features that some words spell."""
    return pick_columns(words, pt.output.Known(schema.features))


def column(word: str, schema: "pt.Schema") -> "pt.Feature":
    """Return the one feature that a word spells."""
    return pick(word, pt.output.Known(schema.features), "column")


def label_of(word: str | None, schema: "pt.Schema") -> "pt.Label | None":
    """Return the class that a word spells."""
    if word is not None and schema.task == "regression":
        raise pt.PureTreeError(f"the label is a number, so there is no class {word!r}.")
    return None if word is None else pick(word, pt.output.Known(schema.labels), "label")


def class_weights(pairs: list[str] | None, schema: "pt.Schema") -> Any:
    """Return the `class_weight` that the words of --class-weight stand for."""
    if not pairs or pairs == ["balanced"]:
        return pairs[0] if pairs else None
    weights = {}
    for pair in pairs:
        word, _, weight = pair.rpartition("=")
        try:
            number = float(weight if word else "")
        except ValueError:
            message = f"--class-weight takes 'balanced' or LABEL=NUMBER, not {pair!r}."
            raise pt.PureTreeError(message) from None
        weights[label_of(word, schema)] = number
    return weights
