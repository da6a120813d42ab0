"""`puretree inspect`: a first look at a table, or the CMU inspection file."""

import os
import re
from typing import Annotated

from typer import Argument

import puretree as pt
from puretree_cli.arguments import option
from puretree_cli.reading import Reader, table_options
from puretree_cli.tables import course_of, files_of, read_data

_REPORT = re.compile(rb"\s*(entropy: *[-+.\de]+\s+error: *[-+.\de]+\s*)?")
_LONGEST_REPORT = 200


@table_options
def command(
    data: Annotated[str, Argument(metavar="DATA", help="A table, or - for standard input.")],
    output: Annotated[
        str | None,
        Argument(metavar="[OUTPUT]", help="For the CMU assignment: the file to write."),
    ] = None,
    top: Annotated[
        int | None, option("N", "List only the N columns of highest gain.", min=1)
    ] = None,
    *,
    reader: Reader,
) -> None:
    """Show a table's labels, and what each column says about them.

    \b
      puretree inspect loans.csv --label status
      puretree inspect small_train.tsv small_inspect.txt  (CMU)
    """
    course = course_of(data)
    if output is not None:
        if top:
            raise pt.PureTreeError("--top has no use with OUTPUT, which lists no columns.")
        pt.output.check_outputs([output], files_of(data, "train"))
        _check_replaceable(output)
        pt.output.write_files(
            {output: pt.courses.cmu.report(read_data(data, reader, course or "cmu"))}
        )
        return
    facts = pt.survey(read_data(data, reader, course))
    print(facts.top(top) if top else facts)


def _check_replaceable(path: str) -> None:
    """``inspect train.csv test.csv`` is an easy slip, and must not cost the test file."""
    if os.path.exists(path) and not pt.output.is_stream(path):
        with open(path, "rb") as file:
            start = file.read(_LONGEST_REPORT + 1)
        if len(start) > _LONGEST_REPORT or not _REPORT.fullmatch(start):
            raise pt.FileError(
                f"won't replace {path}: it is not an earlier report. The second file of "
                "`puretree inspect INPUT OUTPUT` is written, not read, so give it a new name."
            )
