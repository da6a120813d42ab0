"""Compare `fit` with other learners on public tables.

    PURETREE_DATA=FOLDER python benchmarks/accuracy.py [SECTION ...] [--fresh N] [--tables FOLDER]

FOLDER/suite and FOLDER/suite/numeric hold the tables, each with a `fold` column and the label `y`,
and `peers.tsv`, the peers' results on those folds. With --fresh, puretree is also scored on N other
assignments of the folds. --tables names another folder of that form, which needs no peers.
"""

import argparse
import os
from pathlib import Path
from statistics import fmean, geometric_mean

import numpy as np
import pandas as pd
from harness import header, row

import puretree as pt

TUNED = {
    "sklearn-cv": "scikit-learn",
    "rpart-cv-0.5se": "rpart",
    "c5.0": "C5.0",
    "forest": "forest",
}
SMALL = {"sklearn-8": "scikit-learn", "rpart-8": "rpart"}
NUMERIC = {"sklearn-cv": "scikit-learn", "rpart-cv-0se": "rpart", "forest": "forest"}
SECTIONS = {
    "accuracy": ("", "accuracy", {}, TUNED),
    "accuracy-8": ("", "accuracy", {"max_leaves": 8}, SMALL),
    "brier": ("", "brier", {"goal": "probabilities"}, TUNED),
    "r2": ("numeric", "r2", {}, NUMERIC),
    "r2-8": ("numeric", "r2", {"max_leaves": 8}, SMALL),
}


def tables(folder):
    """Yield each table's name, its rows and their folds."""
    task = "regression" if folder.name == "numeric" else "classification"
    for path in sorted(folder.glob("*.csv")):
        frame = pd.read_csv(path)
        yield path.stem, pt.dataset(frame, label="y", ignore="fold", task=task), frame["fold"]


def measured(tree, rows, measure):
    if measure != "brier":
        return getattr(pt.evaluate(tree, rows), measure)
    labels, chances = pt.probabilities_all(tree, rows)  # summed over the classes, as the peers' is
    truth = np.array([example.label for example in rows])[:, None] == np.array(labels)
    return ((chances - truth) ** 2).sum(axis=1).mean() + (~truth.any(axis=1)).mean()


def score(rows, folds, measure, options):
    """Return the mean test score, leaves and estimated score over five rounds."""
    results = []
    for fold in range(5):
        found = pt.cross_validate(rows[folds != fold], **options)
        tested = measured(found.tree, rows[folds == fold], measure)
        results.append((tested, len(pt.leaves(found.tree)), found.score))
    return np.mean(results, axis=0)


def dealt(rows, seed):
    """Return fresh folds, each with its share of every class."""
    order = np.random.default_rng(seed).permutation(len(rows))
    if rows.schema.labels:
        order = order[np.argsort([example.label for example in rows[order]], kind="stable")]
    return np.argsort(order) % 5


def cell(results, measure):
    mean = fmean(result[0] for result in results)
    text = f"{mean:.4f}" if measure == "brier" else f"{mean:.2%}"
    sizes = [result[1] for result in results]
    return f"{text}, {geometric_mean(sizes):.1f}" if all(size >= 1 for size in sizes) else text


def compare(suite, section, fresh):
    folder, measure, options, names = SECTIONS[section]
    path, column = suite / folder / "peers.tsv", "brier" if measure == "brier" else "score"
    peers = pd.read_csv(path, sep="\t", index_col=["table", "peer"]) if path.exists() else None
    names = {} if peers is None else names
    header(f"{section}, leaves", "puretree", *names.values())
    lines, others = [], []
    for name, rows, folds in tables(suite / folder):
        theirs = (peers.loc[(name, peer), [column, "leaves"]].to_numpy() for peer in names)
        lines.append([score(rows, folds.to_numpy(), measure, options), *theirs])
        others.append([score(rows, dealt(rows, 1000 + n), measure, options) for n in range(fresh)])
        row(name, *(cell([result], measure) for result in lines[-1]))
    row("**mean**", *(cell(results, measure) for results in zip(*lines, strict=True)))
    if measure != "brier":
        print(f"\nMean of puretree's own estimates: {fmean(line[0][2] for line in lines):.2%}")
    for results in zip(*others, strict=True):
        print(f"On fresh folds: {cell(results, measure)}")


def stability(suite):
    """Drop a tenth of the training rows, and count the test rows whose label changes."""
    header("With a tenth of the rows dropped", "labels that change", "the same first question")
    results = {"`fit`": [], "the greedy tree, pruned to the same size": []}
    for _, rows, folds in tables(suite):
        train, test = rows[folds.to_numpy() > 0], rows[folds.to_numpy() == 0]
        kept = np.random.default_rng(0).permutation(len(train)) % 10
        parts = [train, *(train[kept != tenth] for tenth in range(4))]
        fitted = [pt.fit(part) for part in parts]
        greedy = list(map(pruned_like, fitted, parts))
        for found, (whole, *trees) in zip(results.values(), (fitted, greedy), strict=True):
            said = np.array(pt.predict_all(whole, test))
            found += [
                (np.mean(said != pt.predict_all(tree, test)), first(tree) == first(whole))
                for tree in trees
            ]
    for name, found in results.items():
        row(name, *(f"{share:.1%}" for share in np.mean(found, axis=0)))


def pruned_like(model, rows):
    tree, size = pt.grow(rows), len(pt.leaves(model))
    nearest = min(pt.cost_path(tree), key=lambda step: abs(step.leaves - size))
    return pt.prune_cost(tree, nearest.alpha)


def first(tree):
    return tree.question.feature if isinstance(tree, pt.Split) else None


if __name__ == "__main__":
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("sections", nargs="*")
    parser.add_argument("--fresh", type=int, default=0)
    parser.add_argument("--tables", type=Path)
    given = parser.parse_args()
    suite = given.tables or Path(os.environ["PURETREE_DATA"], "suite")
    for section in given.sections or [*SECTIONS, "stability"]:
        print()
        stability(suite) if section == "stability" else compare(suite, section, given.fresh)
