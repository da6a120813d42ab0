"""The tables of an evaluation, in words, for a terminal and for a page alike."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from puretree.core.grid import grid
from puretree.core.values import Label
from puretree.core.words import percent, plural, spell, spell_count
from puretree.scoring.leaf_lines import LeafLine
from puretree.scoring.measures import matrix

_MOST_LABELS = 30  # in a table that is still readable
_MOST_CONFUSIONS = 10


class Exhibit(NamedTuple):
    """A table under a `title`. The columns in `left` hold words, and `notes` explain the others."""

    title: str
    columns: Mapping[str, Sequence[str]]
    left: Sequence[str]
    notes: Sequence[str] = ()

    def __str__(self) -> str:
        return "\n".join([grid(self.columns, self.left), *self.notes])


def spell_score(share: float) -> str:
    """Return an accuracy with the decimal that it takes to compare two.

    >>> print(spell_score(7 / 9), spell_score(1), spell_score(0.9997))
    77.8% 100.0% 99.97%
    """
    return f"{share:.1%}" if share in (0, 1) or 0.001 <= share <= 0.999 else percent(share)


def confusion_exhibit(pairs: Counter[tuple[Label, Label]]) -> Exhibit:
    """Return the confusion matrix or, if the labels are too many, the commonest mistakes."""
    if len({label for pair in pairs for label in pair}) <= _MOST_LABELS:
        table, corner = matrix(pairs), "actual \\ predicted"
        columns = {spell(p): [spell_count(row[p]) for row in table.values()] for p in table}
        return Exhibit("Confusion matrix", {corner: list(map(spell, table)), **columns}, [corner])
    wrong = [(a, p, rows) for (a, p), rows in pairs.most_common() if a != p][:_MOST_CONFUSIONS]
    columns = {
        "actual": [spell(actual) for actual, _, _ in wrong],
        "predicted": [spell(predicted) for _, predicted, _ in wrong],
        "rows": [spell_count(rows) for _, _, rows in wrong],
    }
    return Exhibit("The commonest mistakes", columns, ["actual", "predicted"])


def label_exhibit(
    rows: Mapping[Label, float],
    precision: Mapping[Label, float | None],
    recall: Mapping[Label, float | None],
) -> Exhibit:
    """Return each label's rows, precision and recall; of very many labels, the commonest."""
    commonest = set(sorted(recall, key=lambda label: -rows[label])[:_MOST_LABELS])
    labels = [label for label in recall if label in commonest]
    columns = {
        "label": list(map(spell, labels)),
        "rows": [spell_count(rows[label]) for label in labels],
        "precision": _cells(spell_score, map(precision.get, labels)),
        "recall": _cells(spell_score, map(recall.get, labels)),
    }
    rest = len(recall) - len(labels)
    notes = [f"and {plural(rest, 'rarer label')}"] if rest else []
    return Exhibit("Precision and recall", columns, ["label"], notes)


def leaf_exhibit(
    lines: Sequence[LeafLine],
    positive: Label | None,
    spell_mean: Callable[[float], str] | None,
    *,
    top: int,
    new: bool,
) -> Exhibit:
    """Return the `top` leaves. Only a regression has a `spell_mean`; `new` rows get a column."""
    shown, rest = lines[:top], lines[top:]
    if spell_mean:
        title, rate, caught = "Leaves, by their mean", "mean", "the labels' sum"
    elif positive is None:
        title, rate, caught = "Leaves, the largest first", "right", ""
    else:
        name = spell(positive)
        title, rate, caught = f"Leaves, by their risk of {name}", "risk", f"all {name} rows"
    spelled = spell_mean or percent
    columns = {
        "leaf": [str(line.number) for line in shown],
        "rows": [spell_count(line.rows) for line in shown],
        "share": [percent(line.share) for line in shown],
        "trained" if new else rate: _cells(spelled, (line.trained for line in shown)),
    }
    notes = []
    if new:
        meaning = "share of right answers" if rate == "right" else rate
        notes.append(f"trained, now: the leaf's {meaning} on the training rows, and on these.")
        columns["now"] = _cells(spelled, (line.now for line in shown))
    if any(line.moved for line in shown):
        columns[""] = ["moved" * line.moved for line in shown]
        notes.append("moved: the two differ by more than chance.")
    if lines[0].catch is not None:
        columns["catch"] = _cells(percent, (line.catch for line in shown))
        columns["lift"] = _cells("{:.2f}".format, (line.lift for line in shown))
        notes.append(f"catch: the share of {caught} that is in this leaf and those above it.")
        notes.append("lift: that catch, as a multiple of those leaves' share of the rows.")
    if not spell_mean and positive is None:
        columns["predicts"] = [spell(line.rule.label) for line in shown]
    columns["rule"] = [line.rule.when for line in shown]
    if rest:
        moved = sum(line.moved for line in rest)
        more = f"and {plural(len(rest), 'more leaf', 'more leaves')}"
        notes.insert(0, f"{more}, of which {moved:,} moved" if moved else more)
    return Exhibit(title, columns, ["", "predicts", "rule"], notes)


def _cells(spelled: Callable[[float], str], values: Iterable[float | None]) -> list[str]:
    return ["-" if value is None else spelled(value) for value in values]
