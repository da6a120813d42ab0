"""`puretree curve`: accuracy and size against a growing limit, or against the training share."""

import io
import os
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

import puretree as pt
from puretree_cli.arguments import given, option
from puretree_cli.reading import Reader, table_options
from puretree_cli.tables import course_of, files_of, read_data
from puretree_cli.typed_names import Use, columns

_PICTURES = ".png", ".svg", ".pdf"


@table_options
def command(
    train: Annotated[str, Argument(metavar="TRAIN", help="A table, or - for standard input.")],
    test: Annotated[
        str | None,
        Argument(metavar="[TEST]", help="A table to test on. It has no effect on the trees."),
    ] = None,
    vary: Annotated[
        str | None, option("WHAT", "max-depth (the default), min-gain, min-split or percent.")
    ] = None,
    model: Annotated[
        str | None, option("NAME", "Vary how much of TRAIN is used, for vanilla, depth or prune.")
    ] = None,
    values: Annotated[str | None, option("N,N", "The values to try.")] = None,
    validation: Annotated[
        int | None,
        option("PERCENT", "How much of TRAIN to validate on. Default: 20 if needed."),
    ] = None,
    depths: Annotated[
        str | None, option("N,N", "The depths that --model depth tries. Default: 5,10,15,20.")
    ] = None,
    in_order: Annotated[
        bool, Option("--in-order", help="Train on the first rows and validate on the last.")
    ] = False,
    course: Annotated[
        str | None, option("NAME", "Read and grow as the cmu, purdue or bilkent form does.")
    ] = None,
    max_depth: Annotated[int | None, option("N", "Ask at most N questions on any path.")] = None,
    min_split: Annotated[int | None, option("N", "Split only nodes with at least N rows.")] = None,
    min_leaf: Annotated[int | None, option("N", "Leave at least N rows in every leaf.")] = None,
    min_gain: Annotated[float | None, option("GAIN", "Split only for a gain above GAIN.")] = None,
    criterion: Annotated[str | None, option("NAME", "entropy (the default) or gini.")] = None,
    use: Use = None,
    plot: Annotated[str | None, option("FILE", "Save a figure as .png, .svg or .pdf.")] = None,
    title: Annotated[str | None, option("TEXT", "The figure's title.")] = None,
    *,
    reader: Reader,
) -> None:
    """Plot error and size against a limit or the amount of data.

    \b
      puretree curve loans.csv --label status --vary min-gain --plot gain.png
      puretree curve politicians_train.tsv politicians_test.tsv --course cmu
      puretree curve titanic-train titanic-test --model prune --plot prune.png
    """
    named, course = course, course_of(train, course)  # a Purdue pair needs no --course
    _check_plot(plot, title)
    pt.output.check_outputs(
        [plot], [*files_of(train, "train", named), *files_of(test, "test", named)]
    )
    vary = vary and vary.replace("-", "_")
    tried = _numbers("--values", values, float if vary == "min_gain" else int)
    choices = _numbers("--depths", depths, int)
    limits = given(max_depth=max_depth, min_split=min_split, min_leaf=min_leaf, min_gain=min_gain)
    rows = read_data(train, reader, named)
    unseen = None if test is None else read_data(test, reader, named, rows.schema)
    if course == "cmu" and vary != "min_gain":
        limits.setdefault("min_gain", 0)
    if course == "cmu" and vary in (None, "max_depth") and not model and not tried:
        tried = list(range(len(rows.schema.columns) + 1))
    result = pt.curve(
        rows,
        unseen,
        vary=vary,
        model=model,
        values=tried,
        validation=validation,
        depths=choices,
        in_order=in_order or course == "purdue",
        use=rows.schema.features if course else columns(use or (), rows.schema),
        **limits,
        **given(criterion=criterion),
    )
    if course == "cmu":
        result = result.without_leaves()
    if plot is not None:
        if title is None and train != "-":
            shown = result.title if result.task == "regression" else result.title.lower()
            title = f"{Path(os.path.abspath(train)).stem}: {shown}"
        figure = result.figure(title)
        picture = io.BytesIO()
        figure.savefig(picture, format=Path(plot).suffix[1:].lower())
        pt.output.write_files({plot: picture.getvalue()})
    print(result)


def _check_plot(plot: str | None, title: str | None) -> None:
    if plot is None and title is not None:
        raise pt.PureTreeError("--title names the figure, so it needs --plot FILE.")
    if plot is not None and Path(plot).suffix.lower() not in _PICTURES:
        raise pt.PureTreeError(f"--plot takes a file that ends in .png, .svg or .pdf, not {plot}.")


def _numbers(option: str, text: str | None, kind: type) -> list[Any] | None:
    try:
        return None if text is None else list(map(kind, text.split(",")))
    except ValueError:
        wanted = "whole numbers, such as 2,5,10" if kind is int else "numbers, such as 0,0.01,0.1"
        raise pt.PureTreeError(f"{option} takes {wanted}, not {text!r}.") from None
