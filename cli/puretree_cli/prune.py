"""`puretree prune`: cut a saved model back."""

from pathlib import Path
from typing import Annotated

from attrs import evolve
from typer import Argument, Context

import puretree as pt
from puretree_cli import course_forms
from puretree_cli.arguments import alone, flags, option, positional
from puretree_cli.endings import check_model_and_report
from puretree_cli.reading import Reader, model_table_options
from puretree_cli.tables import files_of, read_data

SETTINGS = {"ignore_unknown_options": True}  # so that a percentage of -1 arrives as a word


@model_table_options
def command(
    context: Context,
    words: Annotated[
        list[str] | None,
        Argument(metavar="MODEL [VALIDATION]", help="A saved model, and rows it has not seen."),
    ] = None,
    save: Annotated[Path | None, option("FILE", "Save the pruned model.")] = None,
    alpha: Annotated[
        float | None,
        option(
            "ERROR",
            "Keep a leaf only if it saves over this many mistakes, or squared error.",
            min=0,
        ),
    ] = None,
    max_depth: Annotated[
        int | None, option("N", "Keep at most N questions on any path.", min=0)
    ] = None,
    *,
    reader: Reader,
) -> None:
    """Prune a saved model, and compare it before and after.

    Each split that does not help on the VALIDATION rows becomes a leaf. With --alpha or
    --max-depth, those rows are optional, and only measure the result.

    \b
    puretree prune model.json validation.csv --save smaller.json
    puretree prune model.json --alpha 5 --save smaller.json
    puretree prune titanic-train titanic-test 50 40    (Purdue)
    """
    words = positional(words, "prune MODEL [VALIDATION] [OPTIONS]", context)
    limits = flags(alpha=alpha, max_depth=max_depth)
    if len(words) > 2:
        alone("the Purdue form (more than two words)", limits)
        return course_forms.prune(words, reader, save)
    path, validation = words[0], words[1] if len(words) > 1 else None
    pt.output.check_outputs([save], [path, *files_of(validation)])
    check_model_and_report(save)
    model = pt.load(path)
    rows = read_data(validation, reader, trained=model) if validation else None
    if not (tree := model.tree).summary:
        raise pt.NoCountsError("the model has no training counts, so it can't be pruned.")
    if max_depth is not None:
        tree = pt.truncate(tree, max_depth)
    if alpha is not None:
        tree = pt.prune_cost(tree, alpha)
    if not limits:
        if rows is None:
            raise pt.PureTreeError("name a VALIDATION table, or pass --alpha or --max-depth.")
        tree = pt.prune(tree, rows)
    both = model.tree, tree
    table = {
        "": ["before", "after"],
        "leaves": [str(len(pt.leaves(each))) for each in both],
        "depth": [str(pt.depth(each)) for each in both],
        **_scores("training", [pt.Report(each).training for each in both]),
    }
    if rows:
        table |= _scores("validation", [pt.evaluate(each, rows) for each in both])
    goal = model.goal
    if goal == "probabilities" and (alpha is not None or not limits):
        goal = "labels"
        pt.output.note(
            "this model was sized for probabilities, and pruning keeps only the questions that "
            "change a label.",
            "To keep ranking risk, pass --max-depth, or train again with --max-leaves.",
        )
    if save:
        pt.save(evolve(model, tree=tree, goal=goal), save)
    print(pt.output.grid(table, left=[""]))
    if not limits:
        print("The validation rows chose the cuts, so new rows may score lower.")
    return None


def _scores(rows: str, both: "list[pt.Evaluation]") -> dict[str, list[str]]:
    return {f"{rows} {both[0].headline[0]}": [each.headline[1] for each in both]}
