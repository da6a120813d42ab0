"""`puretree show`: a saved model as text, rules, code or a picture."""

import shlex
import sys
from collections.abc import Callable
from enum import StrEnum, auto
from pathlib import Path
from typing import Annotated, Any

import typer
from attrs import evolve

import puretree as pt
from puretree_cli.arguments import ModelFile, given, option
from puretree_cli.asked import asked_by
from puretree_cli.endings import NEVER_TEXT
from puretree_cli.risk_trees import every_leaf_predicts, only_ranks
from puretree_cli.typed_names import Positive, label_of


class Format(StrEnum):
    TEXT = auto()
    RULES = auto()
    SQL = auto()
    PYTHON = auto()
    DOT = auto()
    MERMAID = auto()
    SVG = auto()
    PNG = auto()
    HTML = auto()
    JSON = auto()


class Case(StrEnum):
    LOWER = auto()
    UPPER = auto()


_SUFFIXES = {
    "": Format.TEXT,
    ".txt": Format.TEXT,
    ".sql": Format.SQL,
    ".py": Format.PYTHON,
    ".dot": Format.DOT,
    ".gv": Format.DOT,
    ".mmd": Format.MERMAID,
    ".svg": Format.SVG,
    ".png": Format.PNG,
    ".html": Format.HTML,
    ".htm": Format.HTML,
    ".json": Format.JSON,
}
_CODE = Format.SQL, Format.PYTHON
_SHADED = Format.TEXT, Format.DOT, Format.MERMAID, Format.SVG, Format.PNG
# The formats that each option goes with. With no format named, it brings the first.
_GOES_WITH = {
    **dict.fromkeys(["dialect", "column", "case", "tidy"], (Format.SQL,)),
    **dict.fromkeys(["probability", "leaf"], _CODE),
    "positive": (*_SHADED, Format.HTML, Format.RULES),
    "all": _SHADED,
}


def command(
    path: ModelFile,
    chosen: Annotated[
        Format | None,
        typer.Option(
            "--format",
            case_sensitive=False,
            help="Default: by the ending of --output, or else text.",
        ),
    ] = None,
    output: Annotated[
        Path | None, option("FILE", "Write to this file instead of printing.")
    ] = None,
    max_depth: Annotated[int | None, option("N", "Cut the tree after N questions.", min=0)] = None,
    whole: Annotated[
        bool, typer.Option("--all", help="Show all of a large tree, not only its top.")
    ] = False,
    positive: Positive = None,
    probability: Annotated[
        str | None,
        option("LABEL", "SQL or Python gives this label's probability."),
    ] = None,
    leaf: Annotated[
        bool, typer.Option("--leaf", help="SQL or Python gives the leaf's number.")
    ] = False,
    dialect: Annotated[
        str | None,
        option("NAME", "The SQL dialect, such as postgres, sqlite or spark."),
    ] = None,
    column: Annotated[
        list[str] | None,
        option("OLD=NEW", "A column's name in the SQL table. Repeatable."),
    ] = None,
    case: Annotated[
        Case | None,
        typer.Option(case_sensitive=False, help="The SQL table's names are all in this case."),
    ] = None,
    tidy: Annotated[
        bool, typer.Option("--tidy", help="The SQL table is clean, though the file was not.")
    ] = False,
) -> None:
    """Show a saved model as text, code, a picture or a report.

    \b
      puretree show model.json
      puretree show model.json --output tree.svg
      puretree show model.json --dialect postgres --probability bad
    """
    options = given(dialect=dialect, column=column or None, case=case, tidy=tidy)
    options |= given(probability=probability, leaf=leaf, positive=positive, all=whole)
    form = _format(chosen, output, options)
    pt.output.check_outputs([output], [path])
    model = pt.load(path)
    for name in options.keys() & {"probability", "positive"}:
        options[name] = label_of(options[name], model.schema)
    if options.pop("column", None):
        options["columns"] = dict(_renaming(pair, model.schema) for pair in column or ())
    options.pop("all", None)
    if form in (Format.SVG, Format.PNG):  # a picture shows for itself where it was cut
        if whole and max_depth is None:
            max_depth = pt.depth(model.tree)
    elif max_depth is not None:
        model = _cut(model, max_depth)
    elif form == Format.TEXT and not (whole or output):
        options["brief"] = f"To see it all: puretree show {shlex.quote(path)} --all"
    if form in _CODE and probability is None and not leaf and only_ranks(model.tree):
        pt.output.note(
            f"{every_leaf_predicts(model.tree)}, so this code asks nothing.",
            "Pass --probability LABEL for code that ranks rows by risk.",
        )
    if form == Format.RULES:
        _note_unmarked_gaps(model)
    content = _content(model, form, max_depth, options)
    if form == Format.SQL and not tidy and str(content).startswith("CASE"):
        _note_untidy(model, str(content))
    if isinstance(content, str):
        content = content.removesuffix("\n") + "\n"
    if output:
        pt.output.write_files({output: content})
    elif form in (Format.TEXT, Format.RULES):
        print(content, end="")
    else:  # for a program to read, so UTF-8 whatever the terminal can show
        sys.stdout.buffer.write(content.encode() if isinstance(content, str) else content)


def _format(chosen: Format | None, output: Path | None, options: dict[str, Any]) -> Format:
    suffix = output.suffix.lower() if output else ""
    named = _SUFFIXES.get(suffix)
    if not (chosen or named) or (suffix in NEVER_TEXT and chosen not in (None, named)):
        raise pt.PureTreeError(
            f"can't write {chosen or 'the model'} as a {suffix} file.",
            f"The endings that name a format are {', '.join(filter(None, _SUFFIXES))}.",
        )
    if named == Format.TEXT and options:
        named = _GOES_WITH[next(iter(options))][0]
    form = chosen or named or Format.TEXT
    for name in options:
        if form not in _GOES_WITH[name]:
            *others, last = _GOES_WITH[name]
            forms = f"{', '.join(others)} or {last}" if others else last
            raise pt.PureTreeError(f"--{name} goes with --format {forms}, not {form}.")
    if form == Format.PNG and not output and sys.stdout.isatty():
        raise pt.PureTreeError("a terminal can't show a PNG. Pass --output tree.png.")
    return form


def _renaming(pair: str, schema: "pt.Schema") -> tuple["pt.Feature", str]:
    old, _, new = pair.rpartition("=")
    if new and (feature := pt.output.Known(schema.features).find(old)) is not None:
        return feature, new
    raise pt.PureTreeError(
        f"--column takes OLD=NEW, where OLD is a column of the model, not {pair!r}."
    )


def _cut(model: "pt.Model", max_depth: int) -> "pt.Model":
    if max_depth >= (depth := pt.depth(model.tree)):
        return model
    pt.output.note(f"this is the tree cut at depth {max_depth}; the model has depth {depth}.")
    return evolve(model, tree=pt.truncate(model.tree, max_depth))


def _asked(model: "pt.Model") -> "list[pt.Column]":
    """Return the columns that the tree asks about."""
    names = set(asked_by(model.tree))
    return [column for column in model.schema.columns if column.name in names]


def _note_untidy(model: "pt.Model", sql: str) -> None:
    def read_from_text(how: "pt.Spelling") -> bool:
        if how.date_format:
            return how.date_format in sql  # whose comments name only the formats that it reads
        return bool(how.unit) or not how.plain

    if names := [column.name for column in _asked(model) if read_from_text(column.spelling)]:
        pt.output.note(
            f"this SQL also reads {pt.output.some(names)} from text, as the training file had it.",
            "If your table holds plain numbers and dates, --tidy gives much shorter SQL.",
        )


def _note_unmarked_gaps(model: "pt.Model") -> None:
    if any(column.gaps is False for column in _asked(model)):
        pt.output.note(
            'the rules say "or missing" only of columns that had gaps in training.',
            "--format text shows where any other missing cell goes.",
        )


def _content(
    model: "pt.Model", form: Format, max_depth: int | None, options: dict[str, Any]
) -> str | bytes:
    tree, options = model.tree, {"schema": model.schema, **options}
    writers: dict[Format, Callable[[], str | bytes]] = {
        Format.TEXT: lambda: pt.render(tree, **options),
        Format.RULES: lambda: "\n".join(map(str, pt.rules(tree, **options))),
        Format.SQL: lambda: pt.to_sql(tree, **options),
        Format.PYTHON: lambda: pt.to_python(tree, **options),
        Format.DOT: lambda: pt.to_dot(tree, **options),
        Format.MERMAID: lambda: pt.to_mermaid(tree, **options),
        Format.SVG: lambda: pt.draw(tree, max_depth=max_depth, **options),
        Format.PNG: lambda: pt.draw(tree, max_depth=max_depth, **options).png(),
        Format.HTML: lambda: pt.to_html(model, positive=options.get("positive")),
        Format.JSON: lambda: pt.to_json(model),
    }
    return writers[form]()
