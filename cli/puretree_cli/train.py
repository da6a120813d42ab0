"""`puretree train`: learn a tree from a table."""

import json
import os
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

import puretree as pt
from puretree_cli import course_forms, report
from puretree_cli.arguments import alone, counted, flags, given, positional
from puretree_cli.progress import progress_bar
from puretree_cli.reading import Reader, table_options
from puretree_cli.tables import files_of, read_data

SETTINGS = {"ignore_unknown_options": True}  # so that a depth of -1 arrives as a word


@table_options
def command(
    words: Annotated[
        list[str] | None, Argument(metavar="DATA [TEST]", help="Tables; - is standard input.")
    ] = None,
    save: Annotated[Path | None, Option(metavar="FILE", help="Save the model as JSON.")] = None,
    max_depth: Annotated[
        int | None, Option(metavar="N", min=0, help="Ask at most N questions on any path.")
    ] = None,
    min_split: Annotated[
        int | None, Option(metavar="N", min=0, help="Split only nodes with at least N rows.")
    ] = None,
    min_leaf: Annotated[
        int | None, Option(metavar="N", min=1, help="Leave at least N rows in every leaf.")
    ] = None,
    min_gain: Annotated[
        float | None, Option(metavar="BITS", min=0, help="Split only for a gain above BITS.")
    ] = None,
    full: Annotated[bool, Option("--full", help="Grow the whole tree, with no limit.")] = False,
    class_weight: Annotated[
        list[str] | None,
        Option(metavar="WEIGHT", help="'balanced', or LABEL=NUMBER once for each label to weigh."),
    ] = None,
    threads: Annotated[
        int | None, Option(metavar="N", min=1, help="Cross-validate on at most N threads.")
    ] = None,
    as_json: Annotated[bool, Option("--json", help="Print the report as JSON.")] = False,
    course: Annotated[
        str | None, Option(metavar="NAME", help="Use an assignment's form: cmu, purdue, bilkent.")
    ] = None,
    *,
    reader: Reader,
) -> None:
    words = positional(words, "train DATA [TEST] [OPTIONS]") if words or not course else []
    limits = given(max_depth=max_depth, min_split=min_split, min_leaf=min_leaf, min_gain=min_gain)
    sizing = flags(**limits, full=full)
    if course is not None or len(words) > 2:
        others = flags(class_weight=class_weight, threads=threads, json=as_json)
        alone(
            "a course form" if course else "a course form (more than two words)", [*sizing, *others]
        )
        return course_forms.train(words, course, reader, save)
    if full:
        alone("--full", flags(**limits))
    if class_weight:
        alone("--class-weight, which steers the choice of a size,", sizing)

    data, test = words[0], words[1] if len(words) > 1 else None
    inputs = *files_of(data, "train"), *files_of(test)
    pt.output.check_outputs([save], inputs)
    for path in inputs:
        if path != "-" and not os.path.exists(path):
            reader.table(path)  # fail now, and not after the training
    rows = read_data(data, reader)
    with progress_bar("training") as progress:
        if sizing:
            evidence, tree = None, pt.grow(rows, **limits, progress=progress)
        else:
            weights = _weights(class_weight, rows.schema)
            evidence = pt.cross_validate(
                rows, class_weight=weights, threads=threads, progress=progress
            )
            tree = evidence.tree
    model = pt.Model(tree, rows.schema)
    unseen = read_data(test, reader, trained=model) if test else None
    facts = report.facts(tree, rows, evidence, unseen)
    if save:
        pt.save(model, save)
    if as_json:
        print(json.dumps({**facts, "model": json.loads(pt.to_json(model))}))
    else:
        label = "label" if facts["label"] is None else pt.output.spell_name(facts["label"])
        print(f"{label}, from {counted(len(rows), 'row')}: {report.shape(facts)}\n")
        print(pt.render(tree, schema=model.schema), end="\n\n")
        print(*report.in_words(facts, pt.truncate(tree, 0).label), sep="\n")
    return None


command.__doc__ = f"""Learn a tree from a table, and test it on another.

With no limit, cross-validation chooses the size and estimates the accuracy.

\b
puretree train loans.csv --label status --save model.json
puretree train loans.csv test.csv --label status --max-depth 3
{course_forms.EXAMPLES}
"""


def _weights(pairs: list[str] | None, schema: "pt.Schema") -> Any:
    if not pairs or pairs == ["balanced"]:
        return pairs[0] if pairs else None
    labels = {str(label): label for label in schema.labels}
    weights = {}
    for pair in pairs:
        label, _, weight = pair.rpartition("=")
        try:
            weights[labels[label]] = float(weight)
        except (KeyError, ValueError):
            raise pt.PureTreeError(
                f"--class-weight takes 'balanced' or LABEL=NUMBER, not {pair!r}. "
                f"The labels are {list(labels)[:20]}."
            ) from None
    return weights
