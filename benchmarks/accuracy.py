"""Compare `fit` with other learners on twelve public tables.

    PURETREE_DATA=FOLDER python benchmarks/accuracy.py [--fresh N]

FOLDER/suite holds the tables, each with a `fold` column, and `peers.tsv`, the peers' results on
those folds. With --fresh, puretree is also scored on N other stratified assignments of the folds.
"""

import argparse
import os
from pathlib import Path
from statistics import fmean, geometric_mean

import numpy as np
import pandas as pd
from harness import header, row
from sklearn.model_selection import StratifiedKFold

import puretree as pt

PEERS = {"sklearn-cv": "scikit-learn, tuned", "rpart-cv-0.5se": "rpart, tuned", "c5.0": "C5.0"}


def score(rows, folds):
    """Return the mean test accuracy, leaves and estimated accuracy over five rounds."""
    results = []
    for fold in range(5):
        found = pt.cross_validate(rows[folds != fold])
        right = pt.accuracy(found.tree, rows[folds == fold])
        results.append((right, len(pt.leaves(found.tree)), found.accuracy))
    return np.mean(results, axis=0)


def dealt(labels, seed):
    folds = np.empty(len(labels), int)
    for fold, (_, held) in enumerate(
        StratifiedKFold(5, shuffle=True, random_state=seed).split(labels, labels)
    ):
        folds[held] = fold
    return folds


def cell(results):
    return f"{fmean(r[0] for r in results):.2%}, {geometric_mean(r[1] for r in results):.1f}"


def main(fresh):
    suite = Path(os.environ["PURETREE_DATA"], "suite")
    peers = pd.read_csv(suite / "peers.tsv", sep="\t", index_col=["table", "peer"])
    header("Accuracy, leaves", "puretree", *PEERS.values())
    lines, others = [], []
    for path in sorted(suite.glob("*.csv")):
        frame = pd.read_csv(path)
        folds = frame.pop("fold").to_numpy()
        rows = pt.dataset(frame, label="y")
        lines.append([score(rows, folds), *(peers.loc[path.stem, p].to_numpy() for p in PEERS)])
        others.append([score(rows, dealt(frame["y"], 1000 + seed)) for seed in range(fresh)])
        row(path.stem, *(cell([result]) for result in lines[-1]))
    row("**mean, geometric mean**", *map(cell, zip(*lines, strict=True)))
    print(f"\nMean of puretree's own estimates: {fmean(line[0][2] for line in lines):.2%}")
    for results in zip(*others, strict=True):
        print(f"On fresh folds: {cell(results)}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("--fresh", type=int, default=0)
    main(parser.parse_args().fresh)
