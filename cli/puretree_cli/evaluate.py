"""`puretree evaluate`: how good a saved model is on labelled rows."""

import json
from typing import Annotated

from typer import Argument, Option

import puretree as pt
from puretree_cli.arguments import ModelFile, option
from puretree_cli.endings import check_model_and_report
from puretree_cli.reading import Reader, model_table_options
from puretree_cli.tables import files_of, read_data
from puretree_cli.typed_names import Positive, label_of


@model_table_options
def command(
    path: ModelFile,
    data: Annotated[str, Argument(metavar="DATA", help="Labelled rows, or - for standard input.")],
    positive: Positive = None,
    top: Annotated[int, option("N", "How many leaves to list.", min=0)] = 30,
    report: Annotated[str | None, option("FILE", "Also write it all as one HTML page.")] = None,
    as_json: Annotated[bool, Option("--json", help="Print every figure as JSON.")] = False,
    *,
    reader: Reader,
) -> None:
    """Measure a saved model on labelled rows, and rank its leaves.

    \b
      puretree evaluate model.json later.csv
      puretree evaluate model.json later.csv --positive late --report audit.html
    """
    pt.output.check_outputs([report], [path, *files_of(data)])
    check_model_and_report(report=report)
    model = pt.load(path)
    label = label_of(positive, model.schema)
    found = pt.evaluate(model, read_data(data, reader, trained=model), positive=label)
    if report:
        pt.output.write_files({report: pt.Report(model, test=found, positive=label).html()})
    print(json.dumps(found.facts()) if as_json else found.text(top))
