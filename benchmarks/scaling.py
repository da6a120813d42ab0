"""Everything else, at a usual size and at ten times that."""

import contextlib
import io
import pickle
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd
from harness import duration, floats, header, race, row

import puretree as pt
from puretree.sklearn import PureTreeClassifier
from puretree_cli.app import run


def cases(draw, size, folder):
    X, y = floats(draw, size, 10)
    rows, unseen = pt.dataset(X, y), pt.dataset(*floats(draw, size, 10))
    examples, tree = tuple(rows), pt.grow(rows)
    shallow, text = pt.truncate(tree, 6), pt.to_json(tree)
    gappy = np.where(draw.random(X.shape) < 0.2, np.nan, X)
    towns = {"town": [f"town {n}" for n in draw.integers(10_000, size=size)], "x": X[:, 0]}
    many = floats(draw, size, 10, 1000)
    frame = pd.DataFrame(X).add_prefix("x")
    frame.to_csv(table := Path(folder, "rows.csv"), index=False)
    named = pt.dataset(frame, y)
    pt.save(pt.Model(pt.grow(named, max_depth=8), named.schema), model := Path(folder, "m.json"))
    chain = pt.Leaf(0, {0: 1})
    for n in range(size):
        chain = pt.Split(pt.AtMost(0, -n), pt.Leaf(n % 2, {n % 2: 1}), chain)

    def predict_command():
        with contextlib.redirect_stdout(io.TextIOWrapper(io.BytesIO())):
            assert run(["predict", str(model), str(table)]) == 0

    return {
        "`grow`, a tuple of examples": lambda: pt.grow(examples),
        "`grow`, a fifth of the cells missing": lambda: pt.grow(pt.dataset(gappy, y)),
        "`grow`, a column of 10,000 levels": lambda: pt.grow(pt.dataset(towns, y)),
        "`grow`, 1,000 classes": lambda: pt.grow(pt.dataset(*many)),
        "`grow`, `min_gain=0.01`": lambda: pt.grow(rows, min_gain=0.01),
        "`fit`": lambda: pt.fit(rows),
        "`PureTreeClassifier`, fit and predict": lambda: (
            PureTreeClassifier(max_depth=10).fit(frame, y).predict(frame)
        ),
        "`prune`": lambda: pt.prune(tree, unseen),
        "`prune_cost`": lambda: pt.prune_cost(tree, 1),
        "`cost_path`": lambda: pt.cost_path(tree),
        "`truncate`": lambda: pt.truncate(tree, 12),
        "`curve`": lambda: pt.curve(rows, unseen),
        "`importances`": lambda: pt.importances(tree),
        "`to_json`": lambda: pt.to_json(tree),
        "`from_json`": lambda: pt.from_json(text),
        "`render`": lambda: pt.render(tree),
        "`to_sql`": lambda: pt.to_sql(tree),
        "`to_python`": lambda: pt.to_python(tree),
        "`to_dot`": lambda: pt.to_dot(tree),
        "`to_mermaid`": lambda: pt.to_mermaid(tree),
        "`draw`": lambda: pt.draw(tree),
        "`rules`": lambda: list(pt.rules(tree)),
        "`simplify`": lambda: pt.simplify(tree),
        "`explain`": lambda: pt.explain(tree, X[0]),
        "`counterfactual`": lambda: pt.counterfactual(tree, X[0]),
        "`diff`, against itself at depth 6": lambda: list(pt.diff(tree, shallow)),
        "`puretree predict`": predict_command,
        "a chain that deep: pickle and `==`": lambda: pickle.loads(pickle.dumps(chain)) == chain,
        "a chain that deep: `render`": lambda: pt.render(chain),
    }


def main(draw):
    header("On 10 columns, and their unlimited tree", "10,000 rows", "100,000 rows", "ratio")
    with tempfile.TemporaryDirectory() as one, tempfile.TemporaryDirectory() as other:
        usual, large = cases(draw, 10_000, one), cases(draw, 100_000, other)
        for title in usual:
            a, b = race({"usual": usual[title], "large": large[title]}, rounds=2).values()
            row(title, duration(a), duration(b), f"{b / a:.0f}")
