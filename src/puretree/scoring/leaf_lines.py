"""The leaves of a tree, ranked by risk or by value, with what some rows say of each."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, Any, final

from attrs import field, frozen

from puretree.core.summary import NO_ROWS, Moments, Summary
from puretree.core.tree import Leaf
from puretree.core.values import Label
from puretree.scoring.drift import chance_of_means, chance_of_rates

if TYPE_CHECKING:
    from puretree.reason.rules import Rule

_FALSE_ALARMS = 0.05  # the chance of marking any leaf of a tree that still holds
_MOST_ROWS = 10**8  # that a test can weigh in floats. More count as this many.


@final
@frozen
class LeafLine:
    """One leaf: its `number` from 1, its `rule`, and the `rows` that reach it, with their `share`.

    `trained` and `now` are its rate in training and on these rows: that of the positive label, or
    else of the leaf's own, or its mean. `catch` is the share of all positive rows (or of the
    labels' sum) in this leaf and those ranked above it, and `lift` is that over their share of the
    rows. `moved` says that the two rates differ by more than chance. What is unknown is None.
    """

    number: int
    rule: "Rule" = field(repr=False)
    rows: float
    share: float
    trained: float | None
    now: float | None
    catch: float | None
    lift: float | None
    moved: bool


def leaf_lines(
    rules: Sequence["Rule"],
    arrived: Sequence[tuple[Leaf, Summary]],
    positive: Label | None,
    grain: Fraction | None,
) -> Iterator[LeafLine]:
    """Yield a line for each rule, by its rate in training. Without such a rate, the largest first.

    New rows never choose the order, or the catch would flatter the tree. One row's worth of
    evidence weighs `grain`. With None they are the training rows, so no leaf has moved.
    """
    whole = sum((seen for _, seen in arrived), NO_ROWS)
    ranked = positive is not None or isinstance(whole, Moments)
    amounts = [_amount(seen, positive) for _, seen in arrived] if ranked else []
    total = sum(amounts) if min(amounts, default=0) >= 0 else 0  # a loss is no share of a gain
    bar = _FALSE_ALARMS / sum(bool(seen) for _, seen in arrived)

    def rank(rule: "Rule") -> tuple[Any, Any]:
        leaf, _ = arrived[rule.leaf]
        trained = leaf.summary
        if positive is None:
            return leaf.label if ranked else 0, trained.rows
        return _rate(trained, positive) if trained else leaf.label == positive, trained.rows

    caught, passed, everything = Fraction(), Fraction(), Fraction(whole.rows)
    for rule in sorted(rules, key=rank, reverse=True):
        leaf, seen = arrived[rule.leaf]
        trained, label = leaf.summary, leaf.label if positive is None else positive
        caught, passed = caught + (total and amounts[rule.leaf]), passed + seen.rows
        yield LeafLine(
            rule.leaf + 1,
            rule,
            seen.rows,
            float(seen.rows / everything),
            _rate(trained, label) if trained else None,
            _rate(seen, label) if seen else None,
            float(caught / total) if total else None,
            float(caught / total / passed * everything) if total and passed else None,
            bool(grain and trained and seen and _chance(trained, seen, label, grain) < bar),
        )


def _amount(summary: Summary, label: Any) -> Any:
    """Return the rows that have a label, or the sum of a numeric one."""
    if isinstance(summary, Moments):
        return Fraction(summary.mean) * summary.rows
    return summary.counts[label]


def _rate(summary: Summary, label: Label) -> float:
    """Return the share of the rows that have a label, or the mean of a numeric one."""
    if isinstance(summary, Moments):
        return summary.answer
    return float(summary.counts[label] / summary.rows)


def _chance(trained: Any, seen: Any, label: Label, grain: Fraction) -> float:
    # Whole numbers of training rows are never more rows than they say, however light the new ones.
    own = max(grain, Fraction(1)) if isinstance(trained.rows, int) else grain
    grains = (trained, own), (seen, grain)
    both = [(each, max(unit, Fraction(each.rows) / _MOST_ROWS)) for each, unit in grains]
    if isinstance(trained, Moments):
        return chance_of_means(*(Moments(m.rows / g, m.mean, m.scatter / g) for m, g in both))
    cells = (n / g for v, g in both for n in (v.counts[label], v.rows - v.counts[label]))
    return chance_of_rates(*map(round, cells))
