"""`puretree explain`: why one row gets its answer, and what would change that."""

from contextlib import closing
from typing import Annotated, Any

from typer import Argument, Option

import puretree as pt
from puretree.output import Known, some
from puretree_cli.arguments import ModelFile, given
from puretree_cli.asked import asked_by
from puretree_cli.reading import Reader, model_table_options
from puretree_cli.risk_trees import only_ranks
from puretree_cli.tables import rows_file
from puretree_cli.typed_amount import amount
from puretree_cli.typed_row import pick, pick_columns, read_cells, spelled_cells

Row = dict["pt.Feature", Any]


@model_table_options
def command(
    path: ModelFile,
    words: Annotated[
        list[str] | None,
        Argument(
            metavar="[DATA] [NAME=VALUE]...",
            help="The row: a file with --row, typed cells, or both.",
        ),
    ] = None,
    number: Annotated[
        int | None,
        Option(
            "--row", metavar="N", min=1, help="The row of DATA, from 1, not counting the header."
        ),
    ] = None,
    to: Annotated[
        str | None, Option(metavar="LABEL", help="Find the nearest change to this label.")
    ] = None,
    at_least: Annotated[
        str | None,
        Option(metavar="X", help="Aim at this number or more; with --to, at this probability."),
    ] = None,
    at_most: Annotated[
        str | None,
        Option(metavar="X", help="Aim at this number or less; with --to, at this probability."),
    ] = None,
    fixed: Annotated[
        list[str] | None,
        Option(metavar="COLUMN", help="Suggest no change to a column. Repeat it, or use commas."),
    ] = None,
    *,
    reader: Reader,
) -> None:
    """Say why a row gets its answer, and what would change it.

    NAME= with no value is a missing cell. After DATA, a pair replaces that cell of the row.

    \b
      puretree explain model.json loans.csv --row 12
      puretree explain model.json loans.csv --row 12 --to paid --fixed age
      puretree explain model.json age=41 income=52000 town=Oslo
      puretree explain prices.json houses.csv --row 3 --at-least 250000
    """
    words = list(words or ())
    if number is not None and not words:
        raise pt.PureTreeError("--row needs a file: puretree explain MODEL DATA --row N.")
    model = pt.load(path)
    tree, schema = model.tree, model.schema
    trained = None if model.implied else schema  # a made-up schema says nothing of real rows
    bounds = given(at_least=at_least, at_most=at_most)
    aim = _aim(model, to, bounds)
    names = Known(schema.features)
    held = pick_columns(fixed or (), names)
    typed = spelled_cells(words[number is not None :], names)
    row = {} if number is None else _nth_row(rows_file(words[0]), number, model, reader)
    asked = asked_by(tree)
    row |= read_cells({n: typed[n] for n in asked if n in typed}, schema, reader.options)
    _note_unseen(row, trained)
    rest = pt.restrict(tree, row, schema=schema)
    if isinstance(rest, pt.Split):
        print(_without_path(rest))
        return
    if lacking := [name for name in asked if name not in row]:
        change = f"To see what would change that, also give {some(lacking)}."
    elif schema.task == "regression" and not aim:
        change = "To see what would change that, pass --at-least or --at-most with a value."
    else:
        held = [name for name in held if name in row]
        found = pt.counterfactual(tree, row, fixed=held, schema=trained, **aim)
        within = f" with {some(held)} fixed" if held else ""
        change = str(found or f"No realistic change gives {_wanted(aim, bounds)}{within}.")
        if not (found or bounds) and (model.goal == "probabilities" or only_ranks(tree)):
            change += "\nTo aim at a probability, pass --to LABEL with --at-least or --at-most."
    print(pt.explain(tree, row, schema=trained), change, sep="\n\n")


def _aim(model: "pt.Model", to: str | None, typed: dict[str, str]) -> dict[str, Any]:
    """Return what to aim at, as `counterfactual` takes it."""
    bounds = {
        name: amount(f"--{name.replace('_', '-')}", word, model.schema)
        for name, word in typed.items()
    }
    numeric = model.schema.task == "regression"
    if numeric and to is not None:
        raise pt.PureTreeError(
            "this model predicts numbers, so --to has no label to name.",
            "Pass --at-least or --at-most instead.",
        )
    if to is not None:
        return {"label": pick(to, Known(model.schema.labels), "label"), **bounds}
    if bounds and model.tree.counts:
        raise pt.PureTreeError(
            "this model predicts classes, not numbers.",
            "To aim at a probability, name its label with --to.",
        )
    return bounds


def _wanted(aim: dict[str, Any], typed: dict[str, str]) -> str:
    label = pt.output.spell(aim["label"]) if "label" in aim else ""
    bounds = [f"{name.replace('_', ' ')} {word}" for name, word in typed.items()]
    if label and bounds:
        return f"{label} a probability of {' and '.join(bounds)}"
    return label or " and ".join(bounds) or "another label"


def _nth_row(data: str, number: int, model: "pt.Model", reader: Reader) -> Row:
    batches: Any = pt.read_rows(data, model, **reader.keywords())
    passed = 0
    with closing(batches):
        for batch in batches:
            if number <= passed + len(batch):
                return dict(batch[number - passed - 1])
            passed += len(batch)
    rows = "1 row" if passed == 1 else f"{passed:,} rows"
    raise pt.DataError(f"there is no row {number}: the data has {rows}.")


def _note_unseen(row: Row, schema: "pt.Schema | None") -> None:
    for column in schema.columns if schema else ():
        cell = row.get(column.name)
        if column.levels and cell is not None and cell not in column.levels:
            message = f"column {column.name!r} never held {cell!r} in training, only"
            pt.output.note(f"{message} {some(column.levels)}.")


def _without_path(rest: "pt.Split") -> str:
    """Answer for a row that lacks a cell on its path, if the other cells settle the label."""
    simple = pt.simplify(rest)
    if isinstance(simple, pt.Leaf):
        verdict = f"The tree predicts {pt.output.spell(simple.label)}."
        more = f"To see the path, also give {some(asked_by(rest))}."
        return f"{verdict}\n\nThe cells given are enough for that. {more}"
    first, *others = asked_by(simple)
    perhaps = f", and perhaps {some(others)}" if others else ""
    raise pt.DataError(
        f"the tree still needs column {first!r}{perhaps}.",
        "Give each as NAME=VALUE, or as NAME= if the cell is missing.",
    )
