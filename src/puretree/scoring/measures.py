"""Measures of a tree, from nothing but the summary of the rows that reach each leaf."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from fractions import Fraction
from math import fsum
from typing import Any, TypeAlias

from puretree.core.counts import Counts
from puretree.core.summary import Moments, Summary
from puretree.core.tree import Leaf, odds
from puretree.core.values import Label, in_order

Arrivals: TypeAlias = Iterable[tuple[Leaf, Any]]
"""Leaves, each with the `Summary` of the rows that reach it."""


def total_loss(arrived: Arrivals) -> Any:
    """Return the rows that get a wrong label, or the sum of the squared errors."""
    return sum(seen.loss(leaf.label) for leaf, seen in arrived)


def score_of(loss: Any, whole: Summary) -> float:
    """Return the accuracy or the R2 that a total loss on some rows comes to."""
    worst = whole.scatter if isinstance(whole, Moments) else whole.mass
    return float(1 - Fraction(loss) / Fraction(worst) if worst else not loss)


def pairs(arrived: Arrivals) -> Counter[tuple[Label, Label]]:
    """Return the rows of each actual label and predicted label that occur together."""
    found: Counter[tuple[Label, Label]] = Counter()
    for leaf, seen in arrived:
        for actual, count in seen.counts.items():
            found[actual, leaf.label] += count
    return found


def matrix(found: Counter[tuple[Label, Label]]) -> dict[Label, dict[Label, int]]:
    """Return ``table[actual][predicted]``, over every label that is either, in order."""
    labels = in_order({label for pair in found for label in pair})
    table = {actual: dict.fromkeys(labels, 0) for actual in labels}
    for (actual, predicted), count in found.items():
        table[actual][predicted] = count
    return table


def auc(arrived: Arrivals, whole: Counts, positive: Label | None) -> float | None:
    """Return the chance that a row of a label gets a higher probability of it than another row.

    With no `positive` label it is the mean over them all. It is None if no two rows differ so.
    """
    ranks: dict[Label, dict[float, list[Any]]] = defaultdict(lambda: defaultdict(lambda: [0, 0]))
    for leaf, seen in arrived:
        counts = odds(leaf)
        trained, rows = counts.total, seen.rows
        for label, count in counts.items():
            tied = ranks[label][count / trained]
            tied[0] += seen.counts[label]
            tied[1] += rows - seen.counts[label]
    total = whole.total
    areas = [
        _area(ranks[label], hits, total - hits)
        for label, hits in whole.items()
        if positive in (None, label) and hits < total
    ]
    return fsum(areas) / len(areas) if areas else None


def _area(ranks: dict[float, list[Any]], hits: Any, misses: Any) -> float:
    """Return the share of the pairs of a hit and a miss that are in order. A tie counts half."""
    pairs_in_all, twice_in_order = hits * misses, 0
    for _, (own_hits, own_misses) in sorted(ranks.items(), reverse=True):
        twice_in_order += own_hits * (2 * misses - own_misses)
        hits, misses = hits - own_hits, misses - own_misses
    twice_in_order += hits * misses  # what is left ties at a probability of 0
    return float(twice_in_order / (2 * pairs_in_all))


def brier(arrived: Arrivals, whole: Counts, positive: Label | None) -> float:
    """Return the mean squared error of the `positive` label's probability, or the sum for all."""
    errors = []
    for leaf, seen in arrived:
        counts = odds(leaf)
        trained, rows = counts.total, seen.rows
        for label in {*counts, *seen.counts} if positive is None else [positive]:
            chance, hits = counts[label] / trained, seen.counts[label]
            errors.append(hits * (1 - chance) ** 2 + (rows - hits) * chance**2)
    return fsum(errors) / float(whole.total)
