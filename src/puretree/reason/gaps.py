"""How far apart two leaves are: in their labels, their probabilities or their numbers."""

from decimal import Decimal
from typing import Literal, NamedTuple, TypeAlias

from puretree.core.errors import KindError
from puretree.core.positive import positive_label
from puretree.core.tree import Leaf, Tree, counts_of, odds
from puretree.core.values import Label, as_fraction
from puretree.core.walk import task_of
from puretree.reason.aim import predicts_numbers

Measure: TypeAlias = Literal["labels", "probabilities", "numbers"]


class Gap(NamedTuple):
    """The `size` of a difference: between probabilities, that of the `label` that moves most."""

    size: float
    label: Label | None = None


_SAME, _UNLIKE = Gap(0), Gap(1)


class Ruler:
    """Measures pairs of leaves from two trees. A gap counts if it is above the `tolerance`.

    Given a tolerance, classes are compared by their probabilities, and otherwise by their labels.
    Numbers are written with the label's `unit`.
    """

    def __init__(self, a: Tree, b: Tree, tolerance: float | None, unit: str = "") -> None:
        self.unit = unit
        self.tolerance = float(as_fraction(0 if tolerance is None else tolerance, "tolerance"))
        self.measure: Measure = "labels"
        numeric = predicts_numbers(a) and predicts_numbers(b)
        if "regression" in (task_of(a), task_of(b)):
            if not numeric:
                raise KindError("one tree predicts numbers and the other classes.")
            self.measure = "numbers"
        elif tolerance is not None and numeric:
            self.measure = "numbers"
        elif tolerance is not None:
            self.measure = "probabilities"
            counts_of(a), counts_of(b)
            self._positive = positive_label(a)  # two classes move alike, and this one is named

    def gap(self, a: Leaf, b: Leaf) -> Gap:
        """Return the gap, rounded only once: 0.4 is 0.1 from 0.3."""
        if self.measure == "labels":
            return _SAME if a.label == b.label else _UNLIKE
        if self.measure == "numbers":
            return Gap(float(abs(Decimal(repr(a.label)) - Decimal(repr(b.label)))))
        of_a, of_b = odds(a), odds(b)
        rows_a, rows_b = of_a.total, of_b.total
        moves = {
            label: abs(of_a[label] * rows_b - of_b[label] * rows_a) for label in (*of_a, *of_b)
        }
        label = max(moves, key=lambda label: (moves[label], label == self._positive))
        return Gap(float(moves[label] / (rows_a * rows_b)), label)
