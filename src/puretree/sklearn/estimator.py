"""The scikit-learn face of `fit` and `grow`."""

from typing import Any, Self

import narwhals.stable.v2 as nw
import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, column_or_1d, validate_data

import puretree as pt
from puretree.core import walk
from puretree.core.class_weights import ClassWeight, class_weights
from puretree.core.counts import Weights, vote
from puretree.core.tree import Leaf, Tree, rejoin
from puretree.data.cells import Array
from puretree.data.table import Table, as_table

_LIMITS = "max_depth", "min_split", "min_leaf", "min_gain"


class PureTreeClassifier(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """One decision tree, learned from numbers, text, booleans and missing cells as they are.

    With no limit set, the size is chosen by cross-validation, as by `fit`. With any limit, or with
    ``full=True``, the tree is the one that `grow` gives. After fitting, `tree_` is the immutable
    tree and `schema_` describes its table.

    >>> PureTreeClassifier(max_depth=1).fit([["red"], ["green"]], [1, 0]).predict([["red"]])
    array([1])
    """

    def __init__(
        self,
        *,
        max_depth: int | None = None,
        min_split: int | None = None,
        min_leaf: int | None = None,
        min_gain: float | None = None,
        full: bool = False,
        class_weight: ClassWeight = None,
        threads: int | None = None,
    ) -> None:
        self.max_depth = max_depth
        self.min_split = min_split
        self.min_leaf = min_leaf
        self.min_gain = min_gain
        self.full = full
        self.class_weight = class_weight
        self.threads = threads

    def fit(self, X: Any, y: Any) -> Self:
        """Learn `tree_` from a frame or an array, and its labels."""
        X = self._checked(X, reset=True)
        if y is None:
            raise pt.DataError("the classifier requires y to be passed, but the target y is None.")
        # Left to scikit-learn, pandas' nullable booleans and integers would become floats.
        y = column_or_1d(np.asarray(_unconverted(y)), warn=True)
        try:
            rows = pt.dataset(X, y, task="classification")
        except pt.KindError as error:  # scikit-learn asks for these words
            raise pt.KindError(
                f"each argument must be made of strings, numbers or booleans: {error}"
            ) from None
        labels = rows.schema.labels
        if isinstance(labels[0], float):
            with np.errstate(invalid="ignore"):  # it casts an infinity before refusing it
                check_classification_targets(y.astype(float))
        boxed_numbers = y.dtype == object and not isinstance(labels[0], str)  # metrics refuse these
        classes = np.array(labels, None if boxed_numbers else y.dtype)
        limits = {name: getattr(self, name) for name in _LIMITS if getattr(self, name) is not None}
        if limits or self.full:
            self.tree_ = _weighted(
                pt.grow(rows, **limits), class_weights(self.class_weight, rows.summary)
            )
        else:
            self.tree_ = pt.fit(rows, class_weight=self.class_weight, threads=self.threads)
        self.schema_, self.classes_ = rows.schema, classes
        return self

    def predict(self, X: Any) -> Array:
        """Return the label for each row."""
        table = self._table(X)
        return np.array(pt.predict_all(self.tree_, table), self.classes_.dtype)

    def predict_proba(self, X: Any) -> Array:
        """Return each class's share of the training rows in each row's leaf.

        As in scikit-learn, the rows count by their `class_weight`, so `predict` has the most.
        """
        table = self._table(X)
        labels, shares = pt.probabilities_all(self.tree_, table)
        if weights := self.tree_.weights:
            votes = shares * [float(weights.get(label, 1)) for label in labels]
            totals = votes.sum(axis=1, keepdims=True)
            np.divide(votes, totals, out=shares, where=totals > 0)
        return shares

    @property
    def feature_importances_(self) -> Array:
        """Each column's share of the information that the tree gains."""
        check_is_fitted(self)
        shares = pt.importances(self.tree_)
        return np.array([shares.get(name, 0.0) for name in self.schema_.features])

    def _checked(self, X: Any, *, reset: bool) -> Any:
        """Apply scikit-learn's rules on shapes and names, and leave the cells as they are."""
        if nw.dependencies.is_into_dataframe(X):
            return validate_data(self, X, reset=reset, skip_check_array=True)
        return validate_data(
            self, _unconverted(X), reset=reset, dtype=None, ensure_all_finite=False
        )

    def _table(self, X: Any) -> Table:
        """Return the columns that the tree asks about, matched by position as in scikit-learn."""
        check_is_fitted(self)
        X = self._checked(X, reset=False)
        given = range(X.shape[1]) if isinstance(X, np.ndarray) else nw.from_native(X).columns
        names = dict(zip(self.schema_.features, given, strict=True))
        asked = {feature: names[feature] for feature in walk.kinds(self.tree_)}
        table = as_table(X, asked.values())
        return Table({feature: table.columns[name] for feature, name in asked.items()}, table.size)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = tags.input_tags.categorical = True
        return tags


def _weighted(tree: Tree, weights: Weights | None) -> Tree:
    """Let the leaves vote again. As in `fit`, class weights do not choose the questions."""

    def voted(leaf: Leaf) -> Tree:
        return Leaf(vote(leaf.counts, weights), leaf.counts, weights=weights)

    return walk.fold(tree, voted, rejoin) if weights else tree


def _unconverted(values: Any) -> Any:
    """Keep numpy from turning a mixed list's numbers into text, or big integers into floats."""
    return np.array(values, object) if isinstance(values, list | tuple) else values
