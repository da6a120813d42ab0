"""Time each feature beside its peers, in one run and on one core.

    python benchmarks/speed.py [SECTION ...] [--seed N]

The sections are the keys of SECTIONS, below. The real tables are read from the folder that
PURETREE_DATA names, and their rows are skipped without it.
"""

import argparse
import os
import secrets
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})  # before any library counts the cores

import estimators
import evaluating
import lightgbm
import numpy as np
import pandas as pd
import proofs
import resources
import scaling
import search_trees
import xgboost
import ydf
from harness import booleans, compare, duration, floats, header, race, real, row
from sklearn.model_selection import GridSearchCV
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

import puretree as pt
import reading

Scikit = partial(DecisionTreeClassifier, criterion="entropy")
SCRIPT = """
import sys, pandas as pd
from sklearn.tree import DecisionTreeClassifier, export_text
table = pd.read_csv(sys.argv[1])
y = table.pop(table.columns[-1])
X = pd.get_dummies(table)
tree = DecisionTreeClassifier(criterion="entropy", max_depth=int(sys.argv[2])).fit(X, y)
print(export_text(tree, feature_names=list(X)), tree.score(X, y))
"""
TUNING_SCRIPT = """
import sys, numpy as np, pandas as pd
from sklearn.model_selection import GridSearchCV
from sklearn.tree import DecisionTreeClassifier, export_text
table = pd.read_csv(sys.argv[1])
y = table.pop(sys.argv[2])
X = pd.get_dummies(table)
grid = {"ccp_alpha": np.geomspace(1e-5, 0.1, 14)}
search = GridSearchCV(DecisionTreeClassifier(criterion="entropy"), grid, cv=5).fit(X, y)
print(export_text(search.best_estimator_, feature_names=list(X)), search.best_score_)
"""
PENGUINS = Path(__file__).parents[1] / "examples" / "penguins.csv"


def growers(X, y, depth):
    """Each learner is set to grow one whole tree on all the rows. Encoding is not timed."""
    is_frame = isinstance(X, pd.DataFrame)
    encoded = pd.get_dummies(X).to_numpy(np.float32) if is_frame else X
    classes, codes = np.unique(y, return_inverse=True)
    columns = dict(X.items()) if is_frame else {f"x{n}": cells for n, cells in enumerate(X.T)}
    named = pd.DataFrame({**columns, "label": codes})
    cart = ydf.CartLearner(
        label="label", max_depth=depth + 1 if depth else -1, min_examples=1,
        validation_ratio=0.0, num_threads=1,
    )  # fmt: skip
    exact = {
        "tree_method": "exact", "objective": "binary:logistic", "max_depth": depth or 100,
        "min_child_weight": 0, "lambda": 0, "nthread": 1,
    }  # fmt: skip
    binned = {
        "objective": "binary", "max_depth": depth or -1, "min_data_in_leaf": 1, "verbose": -1,
        "num_leaves": 2**depth if depth else len(y) // 4, "num_threads": 1,
    }  # fmt: skip
    two = len(classes) == 2  # with more, the boosters grow a tree for each class
    return {
        "puretree": lambda: pt.grow(pt.dataset(X, y), max_depth=depth),
        "scikit-learn": lambda: Scikit(max_depth=depth).fit(encoded, y),
        "YDF": lambda: cart.train(named, verbose=0),
        "XGBoost": two and (lambda: xgboost.train(exact, xgboost.DMatrix(encoded, codes), 1)),
        "LightGBM": two and (lambda: lightgbm.train(binned, lightgbm.Dataset(encoded, codes), 1)),
    }


def grow(draw):
    header("`grow`", "puretree", "scikit-learn", "YDF", "XGBoost exact", "LightGBM (binned)")
    for title, make, depth, calls in [
        ("100,000 x 20 floats", lambda: floats(draw, 100_000, 20), None, 1),
        ("100,000 x 20 floats, depth 8", lambda: floats(draw, 100_000, 20), 8, 1),
        ("1,000,000 x 20 floats, depth 10", lambda: floats(draw, 1_000_000, 20), 10, 1),
        ("100,000 x 100 booleans", lambda: booleans(draw, 100_000, 100), None, 1),
        ("adult, as a pandas frame", lambda: real("adult"), None, 1),
        ("20,000 x 16 floats, 26 classes", lambda: floats(draw, 20_000, 16, 26), None, 1),
        ("letter: 20,000 x 16 integers, 26 classes", lambda: real("letter"), None, 1),
        ("500 x 5,000 floats", lambda: floats(draw, 500, 5000), None, 1),
        ("600 x 7 floats, in a loop", lambda: floats(draw, 600, 7), None, 50),
        ("Titanic: 623 x 7 integers, in a loop", lambda: real("titanic"), None, 50),
        ("40,000 x 50 floats, 5 classes", lambda: floats(draw, 40_000, 50, 5), None, 1),
    ]:
        if table := make():
            compare(title, growers(*table, depth), calls)


def regressors(X, y, depth):
    named = pd.DataFrame(X).add_prefix("x").assign(label=y)
    encoded = pd.get_dummies(X).to_numpy(np.float32) if isinstance(X, pd.DataFrame) else X
    cart = ydf.CartLearner(
        label="label", task=ydf.Task.REGRESSION, max_depth=depth + 1 if depth else -1,
        min_examples=1, validation_ratio=0.0, num_threads=1,
    )  # fmt: skip
    exact = {
        "tree_method": "exact", "max_depth": depth or 100, "min_child_weight": 0, "lambda": 0,
        "nthread": 1,
    }  # fmt: skip
    return {
        "puretree": lambda: pt.grow(pt.dataset(X, y), max_depth=depth),
        "scikit-learn": lambda: DecisionTreeRegressor(max_depth=depth).fit(encoded, y),
        "YDF": lambda: cart.train(named, verbose=0),
        "XGBoost": lambda: xgboost.train(exact, xgboost.DMatrix(encoded, y), 1),
    }


def regression(draw):
    header("`grow`, with a numeric label", "puretree", "scikit-learn", "YDF", "XGBoost exact")
    for rows, columns, depth in (100_000, 20, 8), (100_000, 20, None), (2000, 10, 6):
        title = f"{rows:,} x {columns} floats" + (f", depth {depth}" if depth else "")
        compare(title, regressors(*floats(draw, rows, columns, None), depth))
    if table := real("diamonds"):
        compare("diamonds, as a pandas frame, depth 8", regressors(*table, 8))
        compare("diamonds, as a pandas frame", regressors(*table, None))


def options(draw):
    """Print how many times as long `grow` takes with each option as without."""
    header("`grow`, 100,000 x 20 floats", "plain", "Gini", "whole weights", "float weights")
    whole, floating = draw.integers(1, 6, 100_000), draw.lognormal(size=100_000)

    def grown(X, y, depth, weight=None, criterion="entropy"):
        return pt.grow(pt.dataset(X, y, weight=weight), max_depth=depth, criterion=criterion)

    for classes, depth in (2, 8), (2, None), (5, None):
        plain = partial(grown, *floats(draw, 100_000, 20, classes), depth)
        others = partial(plain, criterion="gini"), partial(plain, whole), partial(plain, floating)
        for work in plain, *others:
            work()  # compiles it
        base, *times = race(dict(enumerate([plain, *others]))).values()
        title = f"{classes} classes" + (f", depth {depth}" if depth else "")
        row(title, duration(base), *(f"{each / base:.1f}" for each in times))


def fit(draw):
    header("`fit`", "puretree", "scikit-learn: 5 folds x 14 alphas")
    grid = {"ccp_alpha": np.geomspace(1e-5, 0.1, 14)}
    for title, table, peer in [
        ("adult", real("adult"), Scikit()),
        ("1,000 x 12 floats", floats(draw, 1000, 12), Scikit()),
        ("10,000 x 12 floats", floats(draw, 10_000, 12), Scikit()),
        ("1,000 x 12, a numeric label", floats(draw, 1000, 12, None), DecisionTreeRegressor()),
    ]:
        if table:
            X, y = table
            encoded = pd.get_dummies(pd.DataFrame(X)).to_numpy(np.float32)
            search = partial(GridSearchCV(peer, grid, cv=5).fit, encoded, y)
            ours = partial(lambda X, y: pt.fit(pt.dataset(X, y)), X, y)
            compare(title, {"puretree": ours, "scikit-learn": search})


def predict(draw):
    header("Predicting", "puretree", "scikit-learn")
    X, y = floats(draw, 100_000, 20)
    unseen, _ = floats(draw, 1_000_000, 20)
    frame = pd.DataFrame(unseen)
    for shape, depth in ("depth 5", 5), ("unlimited", None):
        ours, theirs = pt.grow(pt.dataset(X, y), max_depth=depth), Scikit(max_depth=depth).fit(X, y)
        for title, function, given, their_input, calls in [
            ("`predict_all`, an array of 1,000,000 rows", pt.predict_all, unseen, unseen, 1),
            ("`predict_all`, a frame of 1,000,000 rows", pt.predict_all, frame, frame, 1),
            ("`predict`, one row of an array", pt.predict, unseen[0], unseen[:1], 1000),
        ]:
            both = partial(function, ours, given), partial(theirs.predict, their_input)
            compare(f"{title}, {shape}", {"puretree": both[0], "scikit-learn": both[1]}, calls)


def first_time(command):
    """Print the time of a command when no kernel has been compiled yet."""
    with tempfile.TemporaryDirectory() as empty:
        fresh = os.environ | {"NUMBA_CACHE_DIR": empty}
        run = partial(subprocess.run, command, env=fresh, check=True, capture_output=True)
        row("the same, the first time ever", duration(race({"run": run}, 1)["run"]), "")


def commands(draw):
    header("Whole process", "puretree", "pandas and scikit-learn script")
    run = partial(subprocess.run, check=True, capture_output=True)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "table.csv")
        for title, (X, y), depth in [
            ("200 x 10 booleans, depth 3", booleans(draw, 200, 10), 3),
            ("100,000 x 100 booleans, depth 10", booleans(draw, 100_000, 100), 10),
            ("50,000 x 20 floats, depth 10", floats(draw, 50_000, 20), 10),
            ("1,000,000 x 20 floats, depth 10", floats(draw, 1_000_000, 20), 10),
        ]:
            pd.DataFrame(X * 1).add_prefix("x").assign(y=y).to_csv(path, index=False)
            ours = [sys.executable, "-m", "puretree_cli", "train", path, f"--max-depth={depth}"]
            theirs = [sys.executable, "-c", SCRIPT, path, str(depth)]
            both = {"puretree": partial(run, ours), "script": partial(run, theirs)}
            compare(f"`train`, CSV of {title}", both)
            if len(y) == 50_000:
                first_time(ours)
        ours = [sys.executable, "-m", "puretree_cli", "train", PENGUINS, "--label=species"]
        theirs = [sys.executable, "-c", TUNING_SCRIPT, PENGUINS, "species"]
        both = {"puretree": partial(run, ours), "script": partial(run, theirs)}
        compare("`train` on the penguins, which chooses the size", both)
        first_time(ours)


SECTIONS = {
    "grow": grow,
    "regression": regression,
    "options": options,
    "fit": fit,
    "predict": predict,
    "estimators": estimators.main,
    "commands": commands,
    "reading": reading.main,
    "evaluating": evaluating.main,
    "proofs": lambda _: proofs.main(),
    "memory": resources.main,
    "scaling": scaling.main,
    "bst": lambda _: search_trees.main(),
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("sections", nargs="*")
    parser.add_argument("--seed", type=int, default=secrets.randbelow(10**6))
    asked = parser.parse_args()
    print(f"seed {asked.seed}")
    warm = floats(np.random.default_rng(0), 50_000, 20)  # the commands section times loading
    pt.predict_all(pt.grow(pt.dataset(*warm)), warm[0])
    for section in asked.sections or SECTIONS:
        print()
        SECTIONS[section](np.random.default_rng(asked.seed))
