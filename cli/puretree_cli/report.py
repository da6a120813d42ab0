"""What `train` and `prune` say about a tree: facts for programs, and the same facts in words."""

from collections.abc import Iterator
from typing import Any

import puretree as pt
from puretree.output import grid, spell, spell_name
from puretree_cli.arguments import counted

_MOST_COLUMNS = 8
_MOST_CLASSES = 30  # in a confusion matrix that is still readable
_MOST_CONFUSIONS = 10


def shape(report: dict[str, Any]) -> str:
    leaves = report["leaves"]
    return f"{leaves:,} {'leaf' if leaves == 1 else 'leaves'}, depth {report['depth']}"


def percent(share: float) -> str:
    """Return a percentage that is 0 or 100 only if it is exactly that."""
    return f"{share if share in (0, 1) else min(max(share, 0.001), 0.999):.1%}"


def training_accuracy(tree: "pt.Tree") -> float:
    if not tree.counts:
        raise pt.NoCountsError("the model has no training counts, so it can't be pruned.")
    return sum(leaf.counts[leaf.label] for leaf in pt.leaves(tree)) / tree.counts.total


def facts(
    tree: "pt.Tree",
    rows: "pt.Dataset",
    evidence: "pt.CrossValidation | None",
    unseen: "pt.Dataset | None",
) -> dict[str, Any]:
    """Return the report as JSON values."""
    return {
        "label": rows.schema.label,
        "rows": len(rows),
        "leaves": len(pt.leaves(tree)),
        "depth": pt.depth(tree),
        "training_accuracy": training_accuracy(tree),
        "estimated_accuracy": evidence.accuracy if evidence else None,
        "baseline_accuracy": evidence.baseline
        if evidence
        else max(rows.counts.values()) / len(rows),
        "weighted": tree.weights is not None,
        "ignored": list(evidence.ignored) if evidence else [],
        "importances": [{"column": c, "share": s} for c, s in pt.importances(tree).items()],
        "test": None if unseen is None else _test_facts(tree, unseen),
    }


def _test_facts(tree: "pt.Tree", unseen: "pt.Dataset") -> dict[str, Any]:
    table = pt.confusion(tree, unseen)
    return {
        "rows": len(unseen),
        "accuracy": sum(row[label] for label, row in table.items()) / len(unseen),
        "labels": list(table),
        "confusion": [list(row.values()) for row in table.values()],
    }


def in_words(report: dict[str, Any], majority: "pt.Label") -> Iterator[str]:
    """Yield the report's lines."""
    baseline = f"always answering {spell(majority)} scores {percent(report['baseline_accuracy'])}"
    trained = f"Accuracy on the training rows: {percent(report['training_accuracy'])}"
    if (estimate := report["estimated_accuracy"]) is None:
        yield trained if report["weighted"] else f"{trained} ({baseline})"
    elif report["weighted"]:
        best = percent(report["baseline_accuracy"])
        yield (
            f"Estimated class-weighted accuracy on unseen rows: {percent(estimate)} "
            f"(always giving one answer scores {best})"
        )
    else:
        yield f"Estimated accuracy on unseen rows: {percent(estimate)} ({baseline})"
    if shares := report["importances"]:
        listed = [
            f"{spell_name(each['column'])} {each['share']:.0%}" for each in shares[:_MOST_COLUMNS]
        ]
        more = f" and {len(shares) - len(listed)} more" if len(shares) > len(listed) else ""
        yield f"Columns that matter: {', '.join(listed)}{more}"
    if report["ignored"]:
        yield f"Left out as identifiers: {', '.join(map(spell_name, report['ignored']))}"
    if test := report["test"]:
        yield f"\nTest accuracy: {percent(test['accuracy'])} of {counted(test['rows'], 'row')}"
        yield from _confusion(list(map(spell, test["labels"])), test["confusion"])


def _confusion(labels: list[str], matrix: list[list[int]]) -> Iterator[str]:
    if len(labels) <= _MOST_CLASSES:
        corner = "actual \\ predicted"
        columns = {label: [str(row[at]) for row in matrix] for at, label in enumerate(labels)}
        yield grid({corner: labels, **columns}, left=[corner])
        return
    wrong = ((-n, a, p) for a, row in enumerate(matrix) for p, n in enumerate(row) if n and a != p)
    for count, actual, predicted in sorted(wrong)[:_MOST_CONFUSIONS]:
        yield f"{labels[actual]} was taken for {labels[predicted]} in {-count:,} of them"
