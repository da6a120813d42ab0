"""The options of every command that reads a table, so that each has one name and one meaning.

A command adopts them with a decorator and one keyword parameter:

    @table_options
    def command(data: str, test: str, *, reader: Reader) -> None:
        rows = reader.table(data)
        unseen = reader.table(test, rows.schema)

A command that reads files only by a saved model uses `@model_table_options`, which leaves out the
options that the model settles.
"""

import csv
import functools
import inspect
import os
from collections.abc import Callable
from typing import Annotated, Any

from attrs import frozen
from typer import Option

import puretree as pt
from puretree_cli.arguments import flags, given

Command = Callable[..., None]


def _option(name: str, kind: Any, metavar: str, text: str) -> inspect.Parameter:
    option = Option(f"--{name.replace('_', '-')}", metavar=metavar or None, help=text)
    return inspect.Parameter(
        name,
        inspect.Parameter.KEYWORD_ONLY,
        default=None,
        annotation=Annotated[kind | None, option],
    )


_TRAINING = (
    _option(
        "label", str, "COLUMN", "The column to predict, or its position from 0. Default: last."
    ),
    _option("ignore", list[str], "COLUMN", "Leave a column out. Repeat it, or use commas."),
    _option("text", list[str], "COLUMN", "Read a column as text. Repeat it, or use commas."),
    _option("order", list[str], "COLUMN=A,B,C", "A column's levels, lowest first. Repeatable."),
    _option("weight", str, "COLUMN", "The column that says how much each row counts."),
    _option("task", str, "TASK", "classification or regression. Default: guessed from the label."),
)
_MOVED_LABEL = _option("label", str, "COLUMN", "The label's column, if it is not as in training.")
_ANY_FILE = (
    _option("missing", list[str], "WORD", "A word that means a missing cell. Repeatable."),
    _option("no_header", bool, "", "The first row is data. Columns are then named 0, 1, 2..."),
    _option("header_line", int, "LINE", "The column names are on this line, counted from 1."),
    _option("separator", str, "MARK", "What separates cells: a character, 'tab' or 'space'."),
    _option("decimal", str, "MARK", "The decimal mark, '.' or ','. Default: detected."),
    _option("sheet", str, "NAME", "The sheet of a workbook that has several."),
    _option("date_format", str, "FORMAT", "How dates are written, such as %d/%m/%Y."),
    _option("encoding", str, "NAME", "The encoding of a text file, such as cp1250."),
)


def _order(word: str) -> tuple[str, list[str]]:
    """Return the column and the levels in ``size=S,M,L``. A level with a comma takes quotes."""
    name, _, levels = word.partition("=")
    if not name or not levels.strip():
        raise pt.PureTreeError(
            f"--order takes a column and its levels, as in size=S,M,L, not {word!r}."
        )
    [cells] = csv.reader([" ".join(levels.splitlines())], skipinitialspace=True)
    return name, [cell.strip() for cell in cells]


@frozen
class Reader:
    """The table options that were given, by their names in `read_table`."""

    options: dict[str, Any]

    @property
    def given(self) -> list[str]:
        """The options that were given, spelled as on the command line."""
        return flags(**self.options)

    def keywords(self) -> dict[str, Any]:
        """Return the options as `read_table` takes them."""
        keywords = dict(self.options)
        if keywords.pop("no_header", False):
            keywords["header"] = False
        if "order" in keywords:
            keywords["order"] = dict(map(_order, keywords["order"]))
        return keywords

    def table(
        self, path: str | os.PathLike[str], schema: "pt.Schema | pt.Model | None" = None
    ) -> "pt.Dataset":
        """Read a training file or, by the training `schema` or a model, a test file."""
        return pt.read_table(path, schema=schema, **self.keywords())


def _adding(*options: inspect.Parameter) -> Callable[[Command], Command]:
    def decorate(command: Command) -> Command:
        @functools.wraps(command)
        def with_reader(**arguments: Any) -> None:
            values = {option.name: arguments.pop(option.name) for option in options}
            command(**arguments, reader=Reader(given(**values)))

        own = dict(inspect.signature(command, eval_str=True).parameters)
        del own["reader"]
        everything = [*own.values(), *options]
        with_reader.__signature__ = inspect.Signature(everything)  # type: ignore[attr-defined]
        with_reader.__annotations__ = {each.name: each.annotation for each in everything}
        return with_reader

    return decorate


table_options = _adding(*_TRAINING, *_ANY_FILE)
model_table_options = _adding(_MOVED_LABEL, *_ANY_FILE)
