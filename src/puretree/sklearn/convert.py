"""A fitted scikit-learn tree as a puretree tree that predicts the same."""

import sys
from collections.abc import Sequence
from fractions import Fraction
from math import inf, isnan, nextafter
from typing import Any

import numpy as np
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from puretree.core.errors import KindError, PureTreeError
from puretree.core.questions import AtMost, IsMissing
from puretree.core.recursion import Recursion, run
from puretree.core.summary import Moments
from puretree.core.tree import Leaf, Split, Tree
from puretree.core.values import Feature, whole_if_can

_SQUARED = "squared_error", "friedman_mse"


def from_sklearn(classifier: Any, *, features: Sequence[Feature] | None = None) -> Tree:
    """Return the tree of a fitted `DecisionTreeClassifier` or `DecisionTreeRegressor`.

    Features are named by `features`, else as the frame it was fitted on, else by position.
    scikit-learn rounds a cell to float32 before it compares, so each threshold here is the greatest
    number that it sends left. Counts are weighted if its rows or classes were. A regressor must
    have been fitted on squared errors.

    Law: it predicts as the estimator does, on missing cells and tied votes too.
    Cost: O(nodes * classes).

    >>> from_sklearn(DecisionTreeClassifier().fit([[1], [2]], ["a", "b"]), features=["x"]).question
    AtMost(feature='x', threshold=1.5000000596046448, missing=False)
    """
    _check(classifier)
    source, width = classifier.tree_, classifier.n_features_in_
    own_names = getattr(classifier, "feature_names_in_", range(width))
    names = list(own_names if features is None else features)
    if not len(names) == len(set(names)) == width:
        raise PureTreeError(f"features must be {width} different names, not {names[:20]}.")
    labels, values = getattr(classifier, "classes_", np.empty(0)).tolist(), source.value[:, 0]
    left, right = source.children_left.tolist(), source.children_right.tolist()
    feature, threshold = source.feature.tolist(), source.threshold.tolist()
    missing_left, rows = source.missing_go_to_left.tolist(), source.weighted_n_node_samples

    def leaf(node: int) -> Leaf:
        if not labels:
            mean, variance = float(values[node, 0]), max(0.0, float(source.impurity[node]))
            size = Fraction(_tidy(float(rows[node])))
            return Leaf(mean, moments=Moments(whole_if_can(size), mean, size * Fraction(variance)))
        shares = values[node]
        counts = {labels[k]: _tidy(shares[k] * rows[node]) for k in shares.nonzero()[0]}
        return Leaf(labels[shares.argmax()], counts)

    def converted(node: int) -> Recursion[Tree]:
        if left[node] < 0:
            return leaf(node)
        yes, no = (yield converted(left[node])), (yield converted(right[node]))
        name, missing = names[feature[node]], missing_left[node]
        if threshold[node] == inf and not missing:
            return Split(IsMissing(name), no, yes)
        return Split(AtMost(name, _last_left(threshold[node]), missing=missing), yes, no)

    return run(converted(0))


def _check(classifier: Any) -> None:
    if not isinstance(classifier, DecisionTreeClassifier | DecisionTreeRegressor):
        raise KindError(
            "expected a DecisionTreeClassifier or a DecisionTreeRegressor, "
            f"not {type(classifier).__name__}."
        )
    if isinstance(classifier, DecisionTreeRegressor) and classifier.criterion not in _SQUARED:
        raise PureTreeError(
            f"a leaf keeps its rows' mean and variance, and a regressor with the criterion "
            f"{classifier.criterion!r} does not record them. Fit it with 'squared_error'."
        )
    if not hasattr(classifier, "tree_"):
        raise PureTreeError("the estimator is not fitted yet.")
    if classifier.n_outputs_ != 1:
        raise PureTreeError(f"a tree has one output, and this has {classifier.n_outputs_}.")
    if getattr(classifier, "is_categorical_", None) is not None:
        raise PureTreeError(
            "an estimator with categorical_features can't be converted, since scikit-learn keeps "
            "its sets of levels private. puretree's estimators learn from the same columns."
        )


def _last_left(threshold: float) -> float:
    """Return the greatest number whose nearest float32 is at most `threshold`."""
    if isnan(threshold):  # scikit-learn before 1.9 can make one, and sends no number left
        return -sys.float_info.max
    if threshold >= float(np.finfo(np.float32).max):
        return sys.float_info.max
    below = np.float32(threshold)
    if float(below) > threshold:
        below = np.nextafter(below, np.float32(-inf))
    halfway = (float(below) + float(np.nextafter(below, np.float32(inf)))) / 2
    if np.float32(halfway) == below:  # a tie rounds to the even neighbour
        return halfway
    return int(halfway) - 1 if abs(halfway) >= 2**53 else nextafter(halfway, -inf)


def _tidy(count: float) -> float:
    """Undo the rounding in a count that was stored as a share."""
    return round(count) if abs(count - round(count)) < 1e-14 * count else count
