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
    """Return what to call the label."""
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


def scores(model: Model, training: Evaluation, found: CrossValidation | None) -> Iterator[Finding]:
    """Say how good the tree is on new rows, and on its own unless an estimate chose its size."""
    tree, unit = model.tree, model.schema.unit
    if has_one_label(tree):
        yield Finding(f"Every row has the same {label_name(model.schema)}: nothing was learned")
        return
    if found is None or found.score is None:
        yield Finding(_on_training(training) + _training_baseline(model, training))
        return
    if found.alpha is None:
        yield Finding(_on_training(training))
    yield from map(Finding, _estimates(tree, found, found.score, unit))
    if found.auc is not None:
        yield Finding(f"Estimated AUC: {found.auc:.3f} ({AUC_SCALE})")
    if found.later is not None and found.later_baseline is not None:
        if found.r2 is None:
            plain = f"always giving one answer scores {spell_score(found.later_baseline)}"
            later = spell_score(found.later)
            yield Finding(f"Estimated {_accuracy(tree)} on later rows: {later} ({plain})")
        else:
            yield Finding(f"Estimated R2 on later rows: {found.later:z.3f}")
    if found.later_auc is not None:
        yield Finding(f"Estimated AUC on later rows: {found.later_auc:.3f}")


def has_one_label(tree: Tree) -> bool:
    """Return whether all the training rows had the same label, which makes any score perfect."""
    return bool(tree.summary) and (
        not tree.moments.scatter if tree.moments else len(tree.counts) == 1
    )


def _on_training(training: Evaluation) -> str:
    name, score = training.headline
    return f"{name[0].upper()}{name[1:]} on the training rows: {score}"


def _training_baseline(model: Model, training: Evaluation) -> str:
    """Return what to compare a training score with, when no estimate follows it."""
    if training.rmse is not None and training.baseline_rmse is not None:
        own = spell_measure(training.rmse, unit=model.schema.unit)
        plain = spell_measure(training.baseline_rmse, unit=model.schema.unit)
        return f" (typical error {own}; always answering the mean is off by {plain})"
    if training.baseline is None or model.tree.weights:
        return ""
    return f" (always answering {spell(model.tree.label)} scores {spell_score(training.baseline)})"


def _estimates(tree: Tree, found: CrossValidation, score: float, unit: str) -> Iterator[str]:
    unseen = "unseen rows" if found.time is None else f"later rows, by {spell_name(found.time)}"
    if found.rmse is not None and found.baseline_rmse is not None:
        yield f"Estimated R2 on {unseen}: {score:z.3f} (always answering the mean scores 0)"
        yield (
            f"Estimated typical error (RMSE): {spell_measure(found.rmse, unit=unit)} "
            f"(always answering the mean is off by {spell_measure(found.baseline_rmse, unit=unit)})"
        )
    else:
        named = not tree.weights and found.time is None  # or the answer may not be the tree's own
        plain = f"answering {spell(tree.label)}" if named else "giving one answer"
        yield (
            f"Estimated {_accuracy(tree)} on {unseen}: {spell_score(score)} "
            f"(always {plain} scores {spell_score(found.baseline)})"
        )


def _accuracy(tree: Tree) -> str:
    return "class-weighted accuracy" if tree.weights else "accuracy"


def shape(tree: Tree, depth: int | None = None) -> str:
    """Return ``8 leaves, depth 3``. A multiway tree gives its own `depth`."""
    leaves = plural(len(walk.leaves(tree)), "leaf", "leaves")
    return f"{leaves}, depth {walk.depth(tree) if depth is None else depth}"


def method(model: Model, found: CrossValidation | None) -> Iterator[Finding]:
    """Say how rows were weighed and held out, and which columns were left out."""
    if (weight := model.schema.weight) is not None:
        yield Finding(f"Weights: each row counts as often as its {spell_name(weight)} says")
    left_out = list((found or model).left_out.items())
    for name, reason in left_out[:_MOST_LEFT_OUT]:
        said = f"Left out: {spell_name(name)}, {_REASONS[reason]}"
        yield Finding(said, Option("use", name), "keeps it")
    if rest := [spell_name(name) for name, _ in left_out[_MOST_LEFT_OUT:]]:
        yield Finding(f"Left out as well: {', '.join(rest)}")
    if found is None or found.score is None:
        return
    if found.later is not None:
        said = "Dates: the tree asks about one, so it was also tested on later rows"
        yield Finding(said, Option("time"), "sizes it for those")
    if found.group is not None:
        yield Finding(
            f"Groups: rows with the same {spell_name(found.group)} were held out together"
        )
    if found.copies:
        copies = plural(found.copies, "row repeats", "rows repeat")
        alike = " in the columns that were used" if found.left_out else ""
        said = f"Copies: {copies} another{alike}, and each was held out together with its original"
        yield Finding(said)
