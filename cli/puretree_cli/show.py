"""`puretree show`: a saved model as text, rules, code or a picture."""

import sys
from enum import StrEnum, auto
from pathlib import Path
from typing import Annotated

import typer

import puretree as pt


class Format(StrEnum):
    TEXT = auto()
    RULES = auto()
    SQL = auto()
    PYTHON = auto()
    DOT = auto()
    MERMAID = auto()
    SVG = auto()
    JSON = auto()


_SUFFIXES = {
    ".sql": Format.SQL,
    ".py": Format.PYTHON,
    ".dot": Format.DOT,
    ".gv": Format.DOT,
    ".mmd": Format.MERMAID,
    ".svg": Format.SVG,
    ".json": Format.JSON,
}
_OTHER_PICTURES = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".pdf")
_MERMAID_MAX_EDGES = 500


def command(
    path: Annotated[Path, typer.Argument(metavar="MODEL", help="A file from train --save.")],
    chosen: Annotated[
        Format | None,
        typer.Option("--format", case_sensitive=False, help="Default: text, or as --output ends."),
    ] = None,
    dialect: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="The SQL dialect, such as postgres, sqlite or spark."),
    ] = None,
    column: Annotated[
        list[str] | None,
        typer.Option(metavar="OLD=NEW", help="A column's name in the SQL table. Repeatable."),
    ] = None,
    max_depth: Annotated[
        int | None, typer.Option(metavar="N", min=0, help="Cut the tree after N questions.")
    ] = None,
    output: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write to this file instead of printing.")
    ] = None,
) -> None:
    """Show a saved model as text, rules, SQL, Python or a picture.

    \b
      puretree show model.json
      puretree show model.json --format sql --dialect postgres
      puretree show model.json --max-depth 3 --output tree.svg
    """
    form = _format(chosen, output, dialect is not None or bool(column))
    pt.output.check_outputs([output], [path])
    model = pt.load(path)
    names = dict(_renaming(pair, model.schema) for pair in column or ())
    content = _content(model, form, max_depth, dialect, names).removesuffix("\n") + "\n"
    if output:
        pt.output.write_files({output: content})
    elif form in (Format.TEXT, Format.RULES):
        print(content, end="")
    else:  # for a program to read, so UTF-8 whatever the terminal can show
        sys.stdout.buffer.write(content.encode())


def _format(chosen: Format | None, output: Path | None, sql_options: bool) -> Format:
    suffix = output.suffix.lower() if output else ""
    if suffix in _OTHER_PICTURES:
        raise pt.PureTreeError(f"can't write a {suffix} file; pictures are SVG, so end it in .svg.")
    form = chosen or _SUFFIXES.get(suffix, Format.SQL if sql_options else Format.TEXT)
    if sql_options and form != Format.SQL:
        raise pt.PureTreeError(f"--dialect and --column go with --format sql, not {form}.")
    return form


def _renaming(pair: str, schema: "pt.Schema") -> tuple["pt.Feature", str]:
    old, _, new = pair.rpartition("=")
    if new and (feature := pt.output.Known(schema.features).find(old)) is not None:
        return feature, new
    raise pt.PureTreeError(
        f"--column takes OLD=NEW, where OLD is a column of the model, not {pair!r}."
    )


def _content(
    model: "pt.Model",
    form: Format,
    max_depth: int | None,
    dialect: str | None,
    names: dict["pt.Feature", str],
) -> str:
    tree, schema = model.tree, model.schema
    if form == Format.SVG:  # the picture shows for itself where it was cut
        return pt.draw(tree, schema=schema, max_depth=max_depth)
    if max_depth is not None and max_depth < (depth := pt.depth(tree)):
        tree = pt.truncate(tree, max_depth)
        pt.output.note(f"this is the tree cut at depth {max_depth}; the model has depth {depth}.")
    if form == Format.MERMAID and pt.size(tree) - 1 > _MERMAID_MAX_EDGES:
        pt.output.note(
            f"Mermaid draws at most {_MERMAID_MAX_EDGES} branches by default; try --max-depth 6."
        )
    return {
        Format.TEXT: lambda: pt.render(tree, schema=schema),
        Format.RULES: lambda: "\n".join(map(str, pt.rules(tree, schema=schema))),
        Format.SQL: lambda: pt.to_sql(tree, dialect=dialect, schema=schema, columns=names),
        Format.PYTHON: lambda: pt.to_python(tree),
        Format.DOT: lambda: pt.to_dot(tree, schema=schema),
        Format.MERMAID: lambda: pt.to_mermaid(tree, schema=schema),
        Format.JSON: lambda: pt.to_json(pt.Model(tree, schema)),
    }[form]()
