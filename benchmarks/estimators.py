"""The estimators and pruning, beside the same calls to scikit-learn's trees, in CPU time."""

from functools import partial

import pandas as pd
from harness import compare, floats, header
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

import puretree as pt
from puretree.sklearn import PureTreeClassifier, PureTreeRegressor

SIZES = 500, 50_000


def pair(classes, depth):
    """Return our estimator and scikit-learn's, set to grow the same tree."""
    limit = {"max_depth": depth} if depth else {"full": True}
    if classes is None:
        return PureTreeRegressor(**limit), DecisionTreeRegressor(max_depth=depth)
    return PureTreeClassifier(**limit), DecisionTreeClassifier(max_depth=depth, criterion="entropy")


def estimators(draw):
    header("On 10 columns of floats", "puretree", "scikit-learn")
    for size in SIZES:
        for classes, depth, framed in (
            (2, 6, False),
            (2, 6, True),
            (3, None, False),
            (None, 6, False),
        ):
            X, y = floats(draw, size, 10, classes)
            X = pd.DataFrame(X).add_prefix("x") if framed else X
            models = dict(zip(["puretree", "scikit-learn"], pair(classes, depth), strict=True))
            what = f"{size:,} rows{' in a frame' * framed}, "
            what += f"{classes} classes, " if classes else "a number, "
            what += f"depth {depth}" if depth else "no limit"
            compare(f"`fit`, {what}", {name: partial(m.fit, X, y) for name, m in models.items()})
            for method in ["predict", "predict_proba"] if classes else ["predict"]:
                calls = {name: partial(getattr(m, method), X) for name, m in models.items()}
                compare(f"`{method}`, the same", calls)


def pruning(draw):
    """scikit-learn prunes only while it fits, so both sides grow the tree too."""
    header("Growing in full, then", "puretree", "scikit-learn")
    for size in 500, 20_000:
        for classes in 2, None:
            X, y = floats(draw, size, 10, classes)
            peer, what = (
                pair(classes, None)[1],
                f"{size:,} rows, {'classes' if classes else 'a number'}",
            )

            def grown(X=X, y=y):
                return pt.grow(pt.dataset(X, y))

            ours = {"puretree": lambda: pt.cost_path(grown())}
            theirs = {"scikit-learn": partial(peer.cost_complexity_pruning_path, X, y)}
            compare(f"`cost_path`, {what}", ours | theirs)
            peer.set_params(ccp_alpha=2 / size)
            ours = {"puretree": lambda: pt.prune_cost(grown(), 2)}
            compare("`prune_cost`, the same", ours | {"scikit-learn": partial(peer.fit, X, y)})


def main(draw):
    estimators(draw)
    print()
    pruning(draw)
