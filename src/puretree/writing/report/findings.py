"""What training found out, in sentences that the text and the page both show."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from puretree.core import walk
from puretree.core.errors import Option
from puretree.core.tree import Tree
from puretree.core.values import Label
from puretree.core.words import plural, spell, spell_measure, spell_name
from puretree.data.model import Model
from puretree.data.schema import Schema
from puretree.fitting.evidence import CrossValidation
from puretree.scoring.evaluation import AUC_SCALE, Evaluation
from puretree.scoring.exhibits import spell_score

_REASONS = {
    "identifier": "which names rows and does not describe them",
    "row number": "which only counts the rows",
    "group": "which names each row's case",
}
_MOST_LEFT_OUT = 10  # that each get a sentence


class Finding(NamedTuple):
    """A `fact`, and perhaps an `option` with the `effect` that it would have on it."""

    fact: str
    option: Option | None = None
    effect: str = ""

    def worded(self, spelled: Callable[[Option], str]) -> str:
        """Return the fact with its option, for someone who can train again."""
        return f"{self.fact} ({spelled(self.option)} {self.effect})" if self.option else self.fact


def label_name(schema: Schema) -> str:
    return "label" if schema.label is None else spell_name(schema.label)


def _task(schema: Schema) -> Finding:
    """Say which task it is, and how to get the other where the labels leave that open."""
    if schema.task == "regression":
        other = Option("task", "classification")
        return Finding("Task: regression", other, "takes each value for a class")
    said = f"Task: classification, with {plural(len(schema.labels), 'class', 'classes')}"
    if len(schema.labels) > 2 and not isinstance(schema.labels[0], str):
        return Finding(said, Option("task", "regression"), "predicts a number")
    return Finding(said)


def aim(model: Model, positive: Label | None) -> Iterator[Finding]:
    """Say what the tree is for: its task, and its goal if that is not the usual one."""
    yield _task(model.schema)
    if model.goal == "probabilities":
        risk = "each label" if positive is None else spell(positive)
        said = f"Goal: probabilities, so the tree ranks rows by their risk of {risk}"
        yield Finding(said, Option("goal", "labels"), "only predicts labels")


def scores(tree: Tree, training: Evaluation, found: CrossValidation | None) -> Iterator[Finding]:
    """Say how good the tree is: on its own rows, unless an estimate chose it, and on new ones."""
    if found is None or found.score is None or found.alpha is None:
        yield Finding(_on_training(tree, training, alone=found is None or found.score is None))
    if found is None or found.score is None:
        return
    yield from map(Finding, _estimates(tree, found, found.score))
    if found.auc is not None:
        yield Finding(f"Estimated AUC: {found.auc:.3f} ({AUC_SCALE})")
    if found.later is not None:
        later = f"R2 {found.later:z.3f}"
        if found.r2 is None and found.later_baseline is not None:
            plain = spell_score(found.later_baseline)
            later = f"{spell_score(found.later)} (the commonest label scores {plain})"
        said = (
            f"The tree asks about a date. On later rows, having learned from earlier ones: {later}"
        )
        yield Finding(said, Option("time"), "sizes it for those")


def _on_training(tree: Tree, training: Evaluation, *, alone: bool) -> str:
    """Return the score on the training rows, and if it stands `alone`, its baseline."""
    name, score = training.headline
    said = f"{name[0].upper()}{name[1:]} on the training rows: {score}"
    if alone and training.rmse is not None and training.baseline_rmse is not None:
        errors = spell_measure(training.rmse), spell_measure(training.baseline_rmse)
        return said + " (typical error {}; always answering the mean is off by {})".format(*errors)
    if alone and training.baseline is not None and not tree.weights:
        plain = spell_score(training.baseline)
        return f"{said} (always answering {spell(tree.label)} scores {plain})"
    return said


def _estimates(tree: Tree, found: CrossValidation, score: float) -> Iterator[str]:
    unseen = "unseen rows" if found.time is None else f"later rows, by {spell_name(found.time)}"
    if found.rmse is not None and found.baseline_rmse is not None:
        yield f"Estimated R2 on {unseen}: {score:z.3f} (always answering the mean scores 0)"
        yield (
            f"Estimated typical error (RMSE): {spell_measure(found.rmse)} "
            f"(always answering the mean is off by {spell_measure(found.baseline_rmse)})"
        )
    else:
        kind = "class-weighted accuracy" if tree.weights else "accuracy"
        named = not tree.weights and found.time is None  # or the answer may not be the tree's own
        plain = f"answering {spell(tree.label)}" if named else "giving one answer"
        yield (
            f"Estimated {kind} on {unseen}: {spell_score(score)} "
            f"(always {plain} scores {spell_score(found.baseline)})"
        )


def shape(tree: Tree, depth: int | None = None) -> str:
    leaves = plural(len(walk.leaves(tree)), "leaf", "leaves")
    return f"{leaves}, depth {walk.depth(tree) if depth is None else depth}"


def care(schema: Schema, found: CrossValidation | None) -> Iterator[Finding]:
    """Say how rows were weighed and kept together, and which columns were left out."""
    if schema.weight is not None:
        yield Finding(f"Weights: each row counts as often as its {spell_name(schema.weight)} says")
    if found is None:
        return
    left_out = list(found.left_out.items())
    for name, reason in left_out[:_MOST_LEFT_OUT]:
        said = f"Left out: {spell_name(name)}, {_REASONS[reason]}"
        yield Finding(said, Option("use", name), "keeps it")
    if rest := [spell_name(name) for name, _ in left_out[_MOST_LEFT_OUT:]]:
        yield Finding(f"Left out as well: {', '.join(rest)}")
    if found.group is not None and found.score is not None:
        yield Finding(
            f"Groups: rows with the same {spell_name(found.group)} were held out together"
        )
    if found.copies and found.score is not None:
        copies = plural(found.copies, "row repeats", "rows repeat")
        alike = " in the columns that were used" * bool(found.left_out)
        said = f"Copies: {copies} another{alike}, and each was held out together with its original"
        yield Finding(said)
