"""Finding a schema's columns in a later file: by name, or by position if it has no header."""

from collections.abc import Collection

from attrs import evolve, frozen

from puretree.core.errors import DataError, Option
from puretree.core.hints import brief, some
from puretree.core.limits import MAX_COLUMNS, within
from puretree.core.values import Feature
from puretree.data.schema import Schema
from puretree.reading.layout.header import (
    SURE,
    Layout,
    header_evidence,
    with_header,
    without_header,
)
from puretree.reading.layout.positions import Positions
from puretree.reading.names import Known
from puretree.reading.numbers import is_gap, number
from puretree.reading.options import Options
from puretree.reading.sources.raw_rows import Grid


@frozen
class Alignment:
    """A file's layout, and the positions of the needed columns, the label and the weight."""

    layout: Layout
    places: dict[Feature, int]
    label: int | None = None
    weight: int | None = None


def has_header(schema: Schema, options: Options) -> bool:
    """Return whether a later file is matched by its column names."""
    return options.header and schema.width is None and not _is_positional(schema)


def _is_positional(schema: Schema) -> bool:
    """Return whether the features are positions, as those of an array are."""
    return bool(schema.columns) and all(isinstance(name, int) for name in schema.features)


def expected_names(schema: Schema) -> list[str]:
    return [str(name) for name in (*schema.features, schema.label) if name is not None]


def align(
    grid: Grid, schema: Schema, needed: Collection[Feature], options: Options, *, labelled: bool
) -> Alignment:
    """Return where the `needed` columns are, and the label and weight if it is `labelled`."""
    how = _by_name if has_header(schema, options) else _by_position
    return how(grid, schema, needed, options, labelled)


def _by_name(
    grid: Grid, schema: Schema, needed: Collection[Feature], options: Options, labelled: bool
) -> Alignment:
    names = expected_names(schema)
    layout = with_header(grid, options, names)
    places, known = Positions(layout), set(names)

    def place(name: Feature, purpose: str) -> int:
        at = places.one(name, purpose)
        if places.names[at] != str(name) and places.names[at] in known:
            raise DataError(f"there is no column {name!r}, and {places.names[at]!r} is another.")
        return at

    found = {name: place(name, "the tree to ask about") for name in needed}
    if not labelled:
        return Alignment(layout, found)
    weight = _weight(places, schema, options)
    features = {at for name in schema.features for at in places.find(name)}
    if options.label is not None:
        label = places.one(options.label, Option("label"))
    elif schema.label is not None:
        return Alignment(layout, found, place(schema.label, "the labels"), weight)
    else:
        # Stray classes are refused later, but any column of numbers would pass for a regression's.
        others = set(range(layout.width)) - features - {weight}
        alone = len(others) == 1 and schema.task == "classification"
        label = min(others) if alone else places.last([weight])
    if label in features or label == weight:
        role = "the weight" if label == weight else "a feature"
        raise DataError(
            f"column {brief(places.names[label])} was {role} in training, so it is not the label.",
            ("Add the labels to the file, or name their column with ", Option("label"), "."),
        )
    return Alignment(layout, found, label, weight)


def _weight(places: Positions, schema: Schema, options: Options) -> int | None:
    """Return the position of the weights. The file need not have those of training."""
    name = schema.weight if options.weight is None else options.weight
    trained = schema.weight is not None and Known([schema.weight]).find(str(name)) is not None
    if name is None or (trained and not places.find(name)):
        return None
    at = places.one(name, Option("weight"))
    if Known(schema.features).find(str(name)) is not None and not trained:
        raise DataError(f"column {brief(name)} was a feature in training, so it is not the weight.")
    return at


def _by_position(
    grid: Grid, schema: Schema, needed: Collection[Feature], options: Options, labelled: bool
) -> Alignment:
    layout = without_header(grid)
    lines = [line for line, _ in grid.head if line > layout.after]
    rows = [cells for line, cells in grid.head if line > layout.after]
    if options.header and not options.header_line and rows and _has_names(rows, schema):
        raise DataError(
            f"the training file had no header, but this row looks like one: {some(rows[0])}.",
            ("Pass ", Option("header_line", lines[0]), " to skip it,"),
            ("or ", Option("header", False), " if it is data."),
        ).at(line=lines[0])
    order, label = _training_order(schema, options, layout, labelled)
    # Empty last columns are missing cells here, as far as the training file had columns.
    width = max(layout.width, min(len(rows[0]) if rows else 0, len(order)))
    if label is not None and not labelled:
        if width == len(order) - 1:
            del order[label]
        elif width == len(order):
            _check_labels([row[label] for row in rows if len(row) > label], label, schema, options)
    if width != len(order):
        without = "" if labelled or label is None else f", or {len(order) - 1} without the label"
        remedies = [("Pass ", Option("label"), " if one of them is the label.")]
        raise DataError(
            f"with no header it must have {len(order)} columns as in training{without}, "
            f"but it has {width}.",
            *(remedies if label is None else ()),
        )
    places = {name: at for at, name in enumerate(order)}
    found = {name: places[name] for name in needed}
    layout = evolve(layout, width=width)
    if not labelled:
        return Alignment(layout, found)
    return Alignment(layout, found, label, _weight(Positions(layout), schema, options))


def _has_names(rows: list[list[str]], schema: Schema) -> bool:
    # pandas heads the columns of an array with their positions.
    counted = schema.width is None and rows[0] == list(map(str, range(max(len(rows[0]), 2))))
    return counted or header_evidence(rows[0], rows[1:]) >= SURE


def _training_order(
    schema: Schema, options: Options, layout: Layout, labelled: bool
) -> tuple[list[Feature | None], int | None]:
    """Return the names that a headerless file's columns stand for, and its label's position."""
    order: list[Feature | None] = list(schema.features)
    if _is_positional(schema) or (not order and schema.width):
        last = max((name for name in order if isinstance(name, int)), default=0)
        width = max(schema.width or layout.width, last + 1)
        within(width, MAX_COLUMNS, "columns in the schema")
        if isinstance(schema.label, int) and schema.label < width and schema.label not in order:
            return list(range(width)), schema.label
        width = max(width, last + 1 + labelled)
        return list(range(width)), width - 1 if labelled else None
    if options.label is not None:
        at = Positions(evolve(layout, width=len(order) + 1)).one(options.label, Option("label"))
        return [*order[:at], None, *order[at:]], at
    if labelled and schema.label is not None:
        raise DataError(
            ("with no header, pass ", Option("label"), " with the position of its label, from 0.")
        )
    return ([*order, None], len(order)) if labelled else (order, None)


def _check_labels(cells: list[str], at: int, schema: Schema, options: Options) -> None:
    """Refuse a file that is as wide as the training file for some other reason, such as an id."""
    known, labels = Known(schema.labels), set(schema.labels)
    cells = [cell for cell in cells if not is_gap(cell, options.missing)]
    if schema.task == "regression":
        hits = sum(any(map(str.isdigit, cell)) for cell in cells)
    else:
        hits = sum(known.find(cell) is not None or number(cell) in labels for cell in cells)
    if 2 * hits < len(cells):
        raise DataError(
            f"it is as wide as the training file, but column {at} does not hold the labels: "
            f"{some(dict.fromkeys(cells))}.",
            "Delete any column that the training file did not have,",
            ("or pass ", Option("missing"), " with the word that stands for an unknown label."),
        )
