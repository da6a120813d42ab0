"""Finding a schema's columns in a later file: by name, or by position if it has no header."""

from collections.abc import Collection

from attrs import evolve

from puretree.core.errors import DataError
from puretree.core.values import Feature
from puretree.data.schema import Schema
from puretree.formats.tables.grid import Grid, Layout, LineError, some, span
from puretree.formats.tables.layout import lean, with_header, without_header
from puretree.formats.tables.names import Known
from puretree.formats.tables.numbers import ALWAYS_MISSING, is_null, number
from puretree.formats.tables.options import Options
from puretree.formats.tables.positions import Positions


def has_header(schema: Schema, options: Options) -> bool:
    """Return whether a later file is matched by its column names."""
    return options.header and schema.width is None


def expected_names(schema: Schema) -> list[str]:
    return [str(name) for name in (*schema.features, schema.label) if name is not None]


def align(
    grid: Grid, schema: Schema, needed: Collection[Feature], options: Options, *, labelled: bool
) -> tuple[Layout, dict[Feature, int], int | None]:
    """Return the file's layout, the positions of the `needed` columns, and that of the label."""
    if has_header(schema, options):
        declared = options.header_line is not None
        layout = with_header(grid, declared=declared, names=expected_names(schema))
        places = Positions(layout)
        found = {name: _by_name(places, name, schema) for name in needed}
        if not labelled:
            return layout, found, None
        if options.label is None and schema.label is not None:
            return layout, found, places.one(schema.label, "with the labels")
        return layout, found, places.label(options.label, found.values())
    layout = without_header(grid)
    rows = [cells for line, cells in grid.head if line > layout.after]
    if options.header and options.header_line is None and rows and lean(rows[0], rows[1:]) > 7:
        line = grid.head[-len(rows)][0]
        raise LineError(
            line,
            f"the training file had no header, but this row looks like one: {some(rows[0])}.\n"
            f"Pass --header-line {line} to skip it, or --no-header if it is data.",
        )
    order, label = _training_order(schema, options, layout)
    # Empty last columns are missing cells here, if the training file had that many.
    width = min(max(len(rows[0]) if rows else 0, layout.width), max(len(order), layout.width))
    if label is not None and width == len(order) - 1 and not labelled:
        order = order[:label] + order[label + 1 :]
        label = None
    if width != len(order) or (labelled and label is None):
        without = "" if labelled or label is None else f", or {len(order) - 1} without the label"
        count = len(order) + (label is None and labelled)
        raise DataError(
            f"with no header it must have the training file's {count} columns{without}, "
            f"but it has {width}."
            + ("" if label is not None else " Pass --label if one is the label.")
        )
    if label is not None and not labelled:
        _check_label_column(
            [cells[label] for cells in rows if span(cells) > label], label, schema, options
        )
    at = {name: position for position, name in enumerate(order)}
    return (
        evolve(layout, width=width),
        {name: at[name] for name in needed},
        label if labelled else None,
    )


def _by_name(places: Positions, name: Feature, schema: Schema) -> int:
    at = places.one(name, "for the tree to ask about")
    if places.names[at] != name and places.names[at] in (*schema.features, schema.label):
        raise DataError(f"there is no column {name!r} for the tree to ask about.")
    return at


def _training_order(
    schema: Schema, options: Options, layout: Layout
) -> tuple[list[Feature | None], int | None]:
    """Return the names of a headerless file's columns, and the position of its label."""
    order: list[Feature | None] = list(schema.features)
    if schema.width is not None and all(name in range(schema.width) for name in order):
        label = schema.label if schema.label in range(schema.width) else None
        return list(range(schema.width)), label  # type: ignore[return-value]
    if options.label is None:
        return order, None
    at = Positions(evolve(layout, width=len(order) + 1)).one(options.label, "for --label")
    return [*order[:at], None, *order[at:]], at


def _check_label_column(cells: list[str], at: int, schema: Schema, options: Options) -> None:
    """Refuse a file that is as wide as the training file for some other reason, such as an id."""
    known, labels = Known(schema.labels), set(schema.labels)
    gaps = ALWAYS_MISSING.union(schema.missing, options.missing)
    cells = [cell for cell in cells if cell not in gaps and not is_null(cell)]
    if cells and not any(known.find(cell) is not None or number(cell) in labels for cell in cells):
        raise DataError(
            f"it is as wide as the training file, but column {at} holds no label of the tree's: "
            f"{some(dict.fromkeys(cells))}.\nDelete any column that the training file did not "
            "have, or pass --missing with the word that stands for an unknown label."
        )
