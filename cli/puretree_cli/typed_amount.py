"""A number typed in an option, in the terms of what a model predicts."""

import puretree as pt
from puretree_cli.typed_row import read_cells


def amount(option: str, word: str, schema: "pt.Schema") -> float:
    """Read it as a cell of the label's column, so that a bare 5 is never taken for 500%."""
    column = pt.Column("amount", "number", spelling=pt.Spelling(unit=schema.unit))
    try:
        [number] = read_cells({"amount": word}, pt.Schema(None, [column], decimal="."), {}).values()
    except pt.DataError:
        number = None
    if number is None:
        written = f" with the label's unit, {schema.unit}" if schema.unit else ""
        raise pt.PureTreeError(f"{option} takes a number{written}, not {word!r}.")
    return number  # type: ignore[no-any-return]
