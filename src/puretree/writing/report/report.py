"""A model with what is known of its worth."""

import json
from collections.abc import Callable, Iterator
from functools import cached_property
from typing import TYPE_CHECKING, Any, final

from attrs import field, frozen

from puretree.core import walk
from puretree.core.errors import Option
from puretree.core.tree import Tree
from puretree.core.values import Label
from puretree.core.words import plural, spell_name
from puretree.data.dataset import Examples
from puretree.data.model import Model
from puretree.fitting.evidence import CrossValidation
from puretree.scoring.evaluate import evaluate, evaluate_training
from puretree.scoring.evaluation import Evaluation, as_json
from puretree.scoring.importances import importances
from puretree.writing.model_file import to_json
from puretree.writing.report import findings
from puretree.writing.text import render

if TYPE_CHECKING:
    from puretree.textbook.working import Working

_MOST_COLUMNS = 8
_BRIEF = "render(tree) gives it all."


def _as_model(model: Model | Tree) -> Model:
    return model if isinstance(model, Model) else Model(model)


@final
@frozen
class Report:
    """A model, the `evidence` that `train` found for it, and its evaluation on `test` rows.

    It prints as the `train` command does, and a notebook shows it as its page. `positive` is the
    label whose risk matters.

    >>> from puretree import Leaf
    >>> Report(Leaf("a", {"a": 3, "b": 1})).facts()["training_accuracy"]
    0.75
    """

    model: Model = field(converter=_as_model)
    evidence: CrossValidation | None = None
    test: Evaluation | None = None
    positive: Label | None = field(default=None, kw_only=True)

    @cached_property
    def training(self) -> Evaluation:
        """What the tree's own counts say of it."""
        return evaluate_training(self.model, self.positive)

    def facts(self) -> dict[str, Any]:
        """Return the report and the model as JSON values. What does not apply is None."""
        tree, schema, training = self.model.tree, self.model.schema, self.training

        def found(name: str, otherwise: Any = None) -> Any:
            return getattr(self.evidence, name) if self.evidence else otherwise

        numeric, constant = schema.task == "regression", findings.has_one_label(tree)
        left_out = (self.evidence or self.model).left_out
        return {
            "label": schema.label,
            "task": schema.task,
            "goal": self.model.goal,
            "rows": as_json(training.rows),
            "leaves": len(walk.leaves(tree)),
            "depth": walk.depth(tree),
            "training_accuracy": training.accuracy,
            "estimated_accuracy": found("accuracy"),
            "baseline_accuracy": None if numeric else found("baseline", training.baseline),
            "estimated_auc": found("auc"),
            "weighted": tree.weights is not None,
            "training_r2": None if constant else training.r2,
            "estimated_r2": None if constant else found("r2"),
            "estimated_rmse": found("rmse"),
            "baseline_rmse": found("baseline_rmse", training.baseline_rmse),
            "later_score": found("later"),
            "later_auc": found("later_auc"),
            "ignored": list(left_out),
            "left_out": [{"column": c, "reason": r} for c, r in left_out.items()],
            "group": found("group"),
            "time": found("time"),
            "copies": found("copies"),
            "importances": [{"column": c, "share": s} for c, s in importances(tree).items()],
            "test": self.test and self.test.facts(leaves=False),
            "model": json.loads(to_json(self.model)),
        }

    def text(
        self,
        option: Callable[[Option], str] = str,
        *,
        brief: str = _BRIEF,
        multiway: "Working | None" = None,
    ) -> str:
        """Return the report in words, with each option as that function spells it.

        A huge tree gives only its top, and `brief` says how to see the rest. Given its
        `multiway` working, the tree is shown with one branch a level.
        """
        tree, schema = self.model.tree, self.model.schema
        said = [
            *findings.aim(self.model, self.training.positive),
            *findings.scores(self.model, self.training, self.evidence),
            *_columns_that_matter(tree),
            *findings.method(self.model, self.evidence),
        ]
        if multiway:
            depth, outline = max(len(step.path) for step in multiway), multiway.outline()
        else:
            depth, outline = None, render(tree, schema=schema, positive=self.positive, brief=brief)
        rows, shape = plural(self.training.rows, "row"), findings.shape(tree, depth)
        parts = [
            f"{findings.label_name(schema)}, from {rows}: {shape}",
            outline,
            "\n".join(each.worded(option) for each in said),
        ]
        if self.test:
            matrix = map(str, self.test.label_exhibits()[:1])
            parts.append("\n".join([*self.test.sentences("Test"), *matrix]))
        return "\n\n".join(parts)

    def html(self) -> str:
        """Return the report as one HTML page that loads nothing and runs nothing."""
        from puretree.writing.report.page import page  # with pictures, which text has no use for

        training = self.training if self.model.tree.summary else None
        return page(self.model, training, self.evidence, self.test)

    def __str__(self) -> str:
        return self.text()

    def _repr_html_(self) -> str:
        from puretree.writing.report.page import framed

        return framed(self.html())


def to_html(
    model: Model | Tree, rows: Examples | None = None, *, positive: Label | None = None
) -> str:
    """Return one self-contained page about a model, with its measures on any labelled `rows`.

    It has the picture, the leaves and the columns that matter. Cost: that of `evaluate`.

    >>> from puretree import Leaf
    >>> to_html(Leaf("a", {"a": 3, "b": 1}))[:15]
    '<!doctype html>'
    """
    test = None if rows is None else evaluate(model, rows, positive=positive)
    return Report(model, test=test, positive=positive).html()


def _columns_that_matter(tree: Tree) -> Iterator[findings.Finding]:
    shares = [
        f"{spell_name(name)} {'<1%' if 0 < share <= 0.005 else format(share, '.0%')}"
        for name, share in importances(tree).items()
    ]
    if shares:
        more = f" and {len(shares) - _MOST_COLUMNS} more" if len(shares) > _MOST_COLUMNS else ""
        yield findings.Finding(f"Columns that matter: {', '.join(shares[:_MOST_COLUMNS])}{more}")
