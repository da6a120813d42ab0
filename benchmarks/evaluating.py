"""`evaluate` beside the reading of its rows, and beside scikit-learn's metrics, in CPU time."""

import tempfile
from functools import partial
from pathlib import Path

import pandas as pd
from harness import duration, floats, header, race, row
from sklearn import metrics
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

import puretree as pt


def ours(model, rows):
    return str(pt.evaluate(model, rows))


def theirs(model, X, y):
    answers = model.predict(X)
    if isinstance(model, DecisionTreeRegressor):
        measures = metrics.r2_score, metrics.root_mean_squared_error, metrics.mean_absolute_error
        return [measure(y, answers) for measure in measures]
    risks = model.predict_proba(X)[:, 1]
    ranking = metrics.roc_auc_score(y, risks), metrics.brier_score_loss(y, risks)
    return metrics.confusion_matrix(y, answers), ranking


def main(draw, size=1_000_000, learned=20_000):
    X, classes = floats(draw, size, 20)
    numbers = (X[:, 0] + X[:, 1] * X[:, 2] + draw.normal(size=size)).round(3)
    peers = "scikit-learn's predictions and measures"
    header("Label", "`read_table`", "`evaluate`", "as a share of reading", peers)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "table.csv")
        for name, y, peer in [
            ("two classes", classes, DecisionTreeClassifier(max_depth=6)),
            ("a number", numbers, DecisionTreeRegressor(max_depth=6)),
        ]:
            frame = pd.DataFrame(X.round(4)).add_prefix("x").assign(y=y)
            frame.to_csv(path, index=False)
            training = pt.dataset(frame[:learned], label="y")
            model = pt.Model(pt.grow(training, max_depth=6), training.schema)
            read = partial(pt.read_table, path, schema=model)
            peer.fit(X[:learned], y[:learned])
            works = read, partial(ours, model, read()), partial(theirs, peer, X, y)
            reading, own, other = race(dict(enumerate(works))).values()
            row(name, duration(reading), duration(own), f"{own / reading:.0%}", duration(other))
