"""`puretree train`: learn a tree from a table."""

import json
import os
import re
import shlex
from pathlib import Path
from typing import Annotated, Any

from attrs import evolve
from typer import Argument, Context, Option

import puretree as pt
from puretree_cli import course_forms
from puretree_cli.arguments import alone, flag, flags, given, option, positional
from puretree_cli.endings import check_model_and_report
from puretree_cli.progress import progress_bar
from puretree_cli.reading import Reader, table_options
from puretree_cli.tables import files_of, read_data
from puretree_cli.typed_names import Positive, Use, class_weights, column, columns, label_of

SETTINGS = {"ignore_unknown_options": True}  # so that a depth of -1 arrives as a word

_LIMITS = {"max_depth", "min_split", "min_leaf", "min_gain"}


@table_options
def command(
    context: Context,
    words: Annotated[
        list[str] | None,
        Argument(metavar="DATA [TEST]", help="A table to learn from, and one to test on."),
    ] = None,
    save: Annotated[Path | None, option("FILE", "Save the model as JSON.")] = None,
    report: Annotated[Path | None, option("FILE", "Write a report as one HTML page.")] = None,
    max_leaves: Annotated[
        int | None, option("N", "Find the best tree of at most N leaves.", min=1)
    ] = None,
    max_depth: Annotated[
        int | None, option("N", "Ask at most N questions on any path.", min=0)
    ] = None,
    min_split: Annotated[
        int | None, option("N", "Split only nodes with at least N rows.", min=0)
    ] = None,
    min_leaf: Annotated[
        int | None, option("N", "Leave at least N rows in every leaf.", min=1)
    ] = None,
    min_gain: Annotated[
        float | None, option("GAIN", "Split only for a gain above GAIN.", min=0)
    ] = None,
    full: Annotated[bool, Option("--full", help="Grow the whole tree, with no limit.")] = False,
    goal: Annotated[
        str | None,
        option("NAME", "'labels' for right answers, or 'probabilities' to rank by risk."),
    ] = None,
    criterion: Annotated[
        str | None, option("NAME", "entropy (the default), gini or, with --multiway, gain-ratio.")
    ] = None,
    class_weight: Annotated[
        list[str] | None,
        option("WEIGHT", "'balanced', or LABEL=NUMBER once for each label to weigh."),
    ] = None,
    positive: Positive = None,
    group: Annotated[
        str | None,
        option("COLUMN", "Hold out rows together if they share this, such as a patient id."),
    ] = None,
    time: Annotated[
        str | None,
        option("COLUMN", "Choose the size by testing on the later rows, by this column."),
    ] = None,
    use: Use = None,
    as_json: Annotated[bool, Option("--json", help="Print the report as JSON.")] = False,
    steps: Annotated[bool, Option("--steps", help="Show the working at each node.")] = False,
    multiway: Annotated[
        bool, Option("--multiway", help="Grow ID3's tree, with a branch for each value.")
    ] = False,
    course: Annotated[
        str | None, option("NAME", "Use an assignment's form: cmu, purdue, bilkent.")
    ] = None,
    *,
    reader: Reader,
) -> None:
    words = positional(words, "train DATA [TEST] [OPTIONS]", context) if words or not course else []
    limits = given(max_depth=max_depth, min_split=min_split, min_leaf=min_leaf, min_gain=min_gain)
    search = given(max_leaves=max_leaves, goal=goal, group=group, time=time)
    options = limits | search | given(full=full, criterion=criterion)
    classroom = flags(steps=steps, multiway=multiway)
    if course is not None or len(words) > 2:
        others = flags(class_weight=class_weight, use=use, positive=positive, report=report)
        form = "a course form" if course else "a course form (more than two words)"
        alone(form, [*flags(**options, json=as_json), *others, *classroom])
        return course_forms.train(words, course, reader, save)
    if full:
        alone("--full", flags(**limits))
    if classroom:
        alone(classroom[0], flags(**search, json=as_json and steps))

    data, test = words[0], words[1] if len(words) > 1 else None
    inputs = *files_of(data, "train"), *files_of(test)
    pt.output.check_outputs([save, report], inputs)
    check_model_and_report(save, report)
    if test and re.fullmatch(r"\w+", test) and not any(map(os.path.exists, files_of(test))):
        raise pt.FileError(
            f"there is no test file {test}.",
            f"If that is the column to predict, pass --label {test}.",
        )
    for path in inputs:
        if path != "-" and not os.path.exists(path):
            reader.table(path)  # fail now, and not after the training
    rows = read_data(data, reader)
    schema, label = rows.schema, label_of(positive, rows.schema)
    if criterion == "variance" and schema.task != "regression":
        raise pt.PureTreeError(
            "variance is for numbers.", "Pass --task regression if the label is one."
        )
    options |= given(class_weight=class_weights(class_weight, schema))
    options |= {key: column(options[key], schema) for key in options.keys() & {"group", "time"}}
    found, working = _learned(rows, columns(use or (), schema), options, steps, multiway)

    model = pt.Model(found.tree, schema, goal=found.goal, left_out=found.left_out)
    unseen = read_data(test, reader, trained=model) if test else None
    tested = pt.evaluate(model, unseen, positive=label) if unseen else None
    said = pt.Report(model, found, tested, positive=label)
    if save:
        pt.save(model, save)
    if report:
        pt.output.write_files({report: said.html()})
    if working and steps:
        print(working, end="\n\n")
    if as_json:
        print(json.dumps(said.facts()))
    else:
        print(said.text(flag, brief=_see_it_all(save), multiway=working if multiway else None))
    return None


def _see_it_all(saved: Path | None) -> str:
    if saved is None:
        return "To see it all, pass --save FILE and run: puretree show FILE --all"
    return f"To see it all, run: puretree show {shlex.quote(str(saved))} --all"


command.__doc__ = f"""Learn a tree from a table, and estimate how good it is.

Cross-validation chooses its size, unless you give a limit. A table may be - for standard input.

\b
puretree train loans.csv --label status --save model.json
puretree train loans.csv --label status --max-leaves 8 --report loans.html
puretree train houses.csv test.csv --label price --max-depth 3
{course_forms.EXAMPLES}
"""


def _learned(
    rows: "pt.Dataset",
    use: "list[pt.Feature]",
    options: dict[str, Any],
    steps: bool,
    multiway: bool,
) -> "tuple[pt.CrossValidation, pt.textbook.Working | None]":
    """Return the tree with its evidence and, for a class, its working."""
    working = None
    if steps or multiway:
        stump = pt.train(rows, max_depth=0, estimate=False, use=use)  # to learn what is left out
        features = pt.dataset(rows, ignore=stump.left_out) if stump.left_out else rows
        options = {key: value for key, value in options.items() if key != "full"}
        options["criterion"] = options.get("criterion", "entropy").replace("-", "_")
        working = pt.textbook.steps(features, multiway=multiway, **options)
        if multiway:
            return evolve(stump, tree=working.tree), working
        options["full"] = not options.keys() & _LIMITS
    with progress_bar("training") as progress:
        return pt.train(rows, **options, use=use, progress=progress), working
