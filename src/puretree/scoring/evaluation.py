"""How good a tree is on some labelled rows: the figures, and the same in words."""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cached_property, partial
from typing import Any, final

from attrs import asdict, field, frozen

from puretree.core.summary import Summary, Task, Votes
from puretree.core.tree import Leaf, Tree
from puretree.core.values import Label, in_order
from puretree.core.words import plural, spell, spell_measure
from puretree.data.schema import Schema
from puretree.scoring import exhibits, measures
from puretree.scoring.exhibits import Exhibit, spell_score
from puretree.scoring.leaf_lines import LeafLine, leaf_lines

AUC_SCALE = "chance scores 0.5, and a perfect ranking 1"

_MOST_LEAVES = 30


@frozen
class Tryout:
    """A tree, the rows that reached each of its leaves, and all of those rows together.

    One row's worth of evidence weighs `grain`, which is None if they are its own training rows.
    """

    tree: Tree
    schema: Schema | None
    arrived: Sequence[tuple[Leaf, Summary]]
    whole: Summary
    grain: Fraction | None = None


@final
@frozen(kw_only=True, repr=False)
class Evaluation:
    """What `evaluate` returns. It prints as a report, and a measure that does not apply is None.

    For classes, `baseline` is the accuracy of always answering these rows' commonest label, and
    `auc` and `brier` judge the probabilities of the `positive` label, or of all if there is none.
    For numbers, `baseline_rmse` is the error of always answering these rows' mean.
    """

    _tryout: Tryout = field(hash=False)
    task: Task
    rows: float
    accuracy: float | None = None
    baseline: float | None = None
    positive: Label | None = None
    auc: float | None = None
    brier: float | None = None
    r2: float | None = None
    rmse: float | None = None
    mae: float | None = None
    baseline_rmse: float | None = None

    @property
    def headline(self) -> tuple[str, str]:
        """The name of the main measure, accuracy or R2, and its value as reports spell it."""
        if self.accuracy is None:
            return "R2", f"{self.r2:z.3f}" if self.baseline_rmse else "undefined"
        return "accuracy", spell_score(self.accuracy)

    @cached_property
    def leaves(self) -> tuple[LeafLine, ...]:
        """A line for each leaf, the highest risk or value in training first."""
        from puretree.reason.rules import rules  # which a report with no leaves need not load

        tryout = self._tryout
        found = rules(tryout.tree, schema=tryout.schema)
        return tuple(leaf_lines(found, tryout.arrived, self.positive, tryout.grain))

    @property
    def confusion(self) -> dict[Label, dict[Label, int]]:
        """The rows as ``confusion[actual][predicted]``. It is empty for numbers."""
        return measures.matrix(self._pairs)

    @property
    def precision(self) -> dict[Label, float | None]:
        """Of the rows given each label, the share that have it. None if no row was given it."""
        return self._right(of=1)

    @property
    def recall(self) -> dict[Label, float | None]:
        """Of the rows that have each label, the share that were given it. None if none has it."""
        return self._right(of=0)

    @cached_property
    def _pairs(self) -> Counter[tuple[Label, Label]]:
        return measures.pairs(self._tryout.arrived if self.task == "classification" else ())

    def _right(self, of: int) -> dict[Label, float | None]:
        totals: Counter[Label] = Counter()
        for pair, rows in self._pairs.items():
            totals[pair[of]] += rows
        return {
            label: float(self._pairs[label, label] / totals[label]) if totals[label] else None
            for label in in_order({label for pair in self._pairs for label in pair})
        }

    def facts(self, *, leaves: bool = True) -> dict[str, Any]:
        """Return the figures as JSON values, with or without the `leaves`."""
        facts = asdict(self, recurse=False, filter=lambda each, _: each.name != "_tryout")
        table = self.confusion
        facts |= {
            "rows": as_json(self.rows),
            "labels": list(table),
            "confusion": [list(map(as_json, row.values())) for row in table.values()],
            "precision": list(self.precision.values()),
            "recall": list(self.recall.values()),
        }
        if leaves:
            facts["leaves"] = [
                asdict(line, recurse=False)
                | {"rule": line.rule.when, "predicts": line.rule.label, "rows": as_json(line.rows)}
                for line in self.leaves
            ]
        return facts

    def sentences(self, which: str = "") -> Iterator[str]:
        """Yield the main measures, each beside its baseline. `which` names the rows, as "Test"."""
        rows, whole = plural(self.rows, "row"), self._tryout.whole
        if self.rmse is not None and self.baseline_rmse is not None:
            error = f"Typical error (RMSE): {self._amount(self.rmse)}"
            if self.baseline_rmse:
                yield f"{which} R2: {self.r2:z.3f} on {rows}".lstrip()
                plain = self._amount(self.baseline_rmse)
                yield f"{error} (always answering the mean is off by {plain})"
            else:
                yield f"{which} R2 does not apply: every row has the same label".lstrip()
                yield f"{error} on {rows}"
        if self.mae is not None:
            yield f"Mean absolute error: {self._amount(self.mae)}"
        if self.accuracy is not None and self.baseline is not None:
            name = f"{which} accuracy" if which else "Accuracy"
            yield (
                f"{name}: {spell_score(self.accuracy)} of {rows}"
                f" (always answering {spell(whole.answer)} scores {spell_score(self.baseline)})"
            )
        about = "" if self.positive is None else f" for {spell(self.positive)}"
        if self.auc is not None:
            yield f"AUC{about}: {self.auc:.3f} ({AUC_SCALE})"
        if self.brier is not None and isinstance(whole, Votes):
            flat = Leaf(whole.answer, whole.counts), whole
            yield (
                f"Brier score{about}: {self.brier:.3g} (lower is better; one probability for "
                f"all scores {measures.brier([flat], whole.counts, self.positive):.3g})"
            )

    def _amount(self, number: float, spread: float | None = None) -> str:
        """Return a mean or an error, in the label's unit."""
        schema = self._tryout.schema
        return spell_measure(number, spread, schema.unit if schema else "")

    def label_exhibits(self) -> list[Exhibit]:
        """Return the confusion matrix and the table of precision and recall; none for numbers."""
        if not isinstance(whole := self._tryout.whole, Votes):
            return []
        by_label = exhibits.label_exhibit(whole.counts, self.precision, self.recall)
        return [exhibits.confusion_exhibit(self._pairs), by_label]

    def leaf_exhibit(self, top: int) -> Exhibit:
        """Return the table of the `top` leaves."""
        mean = partial(self._amount, spread=self.baseline_rmse or None)
        numeric, new = self.task == "regression", self._tryout.grain is not None
        return exhibits.leaf_exhibit(
            self.leaves, self.positive, mean if numeric else None, top=top, new=new
        )

    def text(self, top: int = _MOST_LEAVES) -> str:
        """Return the report, with the `top` leaves."""
        parts = ["\n".join(self.sentences()), *map(str, self.label_exhibits())]
        if top:
            leaves = self.leaf_exhibit(top)
            parts.append(f"{leaves.title}:\n{leaves}")
        return "\n\n".join(parts)

    def __str__(self) -> str:
        return self.text()

    def __repr__(self) -> str:
        known = asdict(self, recurse=False, filter=lambda _, value: isinstance(value, float))
        figures = [f"{name} {value:.4g}" for name, value in known.items() if name != "rows"]
        return f"<Evaluation: {plural(self.rows, 'row')}, {', '.join(figures)}>"


def as_json(count: Any) -> float:
    """Return a sum of weights, which may be a `Fraction`, as a number that JSON has."""
    return count if isinstance(count, int) else float(count)
