"""`puretree predict`: one row of CSV for each row of a file."""

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Annotated, Any

from typer import Argument, Option

import puretree as pt
from puretree_cli.arguments import ModelFile, option
from puretree_cli.csv_output import field, fields, lines, to_standard_output
from puretree_cli.endings import check_ending
from puretree_cli.reading import Reader, model_table_options
from puretree_cli.risk_trees import every_leaf_predicts, only_ranks
from puretree_cli.tables import files_of, rows_file

_MOST_SHARES = 1 << 20  # probabilities held at a time


@model_table_options
def command(
    path: ModelFile,
    data: Annotated[str, Argument(metavar="DATA", help="The rows, or - for standard input.")],
    probabilities: Annotated[
        bool, Option("--probabilities", help="Add a column for each label's probability.")
    ] = False,
    keep: Annotated[
        list[str] | None,
        option("COLUMN", "Copy a column, such as an id. Repeat it, or use commas."),
    ] = None,
    output: Annotated[str | None, option("FILE", "Write to this file instead of printing.")] = None,
    *,
    reader: Reader,
) -> None:
    """Predict a label or a number for each row of a file, as CSV.

    DATA needs only the columns that the tree asks about.

    \b
      puretree predict model.json new.csv
      puretree predict model.json new.csv --keep id --probabilities --output scored.csv
    """
    pt.output.check_outputs([output], [path, *files_of(data)])
    check_ending(output, ".csv", "predict writes CSV")
    model = pt.load(path)
    if probabilities and model.schema.task == "regression":
        raise pt.PureTreeError("--probabilities is for classes, and this model predicts numbers.")
    batches = pt.read_rows(rows_file(data), model, keep=keep or (), **reader.keywords())
    chunks = _csv(model.tree, batches, probabilities)
    if output is None:
        to_standard_output(chunks)
    else:
        pt.output.write_files({output: chunks})
    if not probabilities and only_ranks(model.tree):
        pt.output.note(
            f"{every_leaf_predicts(model.tree)}, so every row gets that answer.",
            "Pass --probabilities to rank the rows by risk.",
        )


def _csv(tree: "pt.Tree", batches: Iterator[Any], probabilities: bool) -> Iterator[bytes]:
    first = next(batches)
    labels = pt.probabilities_all(tree, first[:0])[0] if probabilities else ()
    names = [*first.kept, "prediction", *(f"p({label})" for label in labels)]
    yield lines([[field(name)] for name in names])
    step = _MOST_SHARES // max(len(labels), 1)
    for whole in chain([first], batches):
        for start in range(0, len(whole), step):
            batch = whole[start : start + step]
            columns = [*map(fields, batch.kept.values()), fields(pt.predict_all(tree, batch))]
            yield lines([*columns, _shares(tree, batch)] if probabilities else columns)


def _shares(tree: "pt.Tree", batch: Any) -> Iterable[str]:
    """Return each row's probabilities, joined. Rows in one leaf share the work of spelling them."""
    rows = list(map(tuple, pt.probabilities_all(tree, batch)[1].tolist()))
    return map({row: ",".join(map(repr, row)) for row in set(rows)}.__getitem__, rows)
