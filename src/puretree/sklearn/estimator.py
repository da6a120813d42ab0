"""The scikit-learn face of `train`."""

from collections.abc import Sequence
from typing import Any, Self

import narwhals.stable.v2 as nw
import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, column_or_1d, validate_data

import puretree as pt
from puretree.core.class_weights import ClassWeight
from puretree.core.summary import Task
from puretree.core.values import Feature
from puretree.data.cells import Array
from puretree.data.table import given_columns
from puretree.scoring.route import reach
from puretree.sklearn.least_weight import train_with_least_weight


class _Estimator(BaseEstimator):  # type: ignore[misc]
    """What the two tasks share. The parameters go to `train` by their names."""

    def _rows(self, X: Any, y: Any, weights: Any, task: Task) -> tuple[pt.Dataset, Array]:
        """Return the rows to learn from, and the labels as an array."""
        X = self._checked(X, reset=True)
        if y is None:
            raise pt.DataError("the estimator requires y to be passed, but the target y is None.")
        # Left to scikit-learn, pandas' nullable booleans and integers would become floats.
        y = column_or_1d(np.asarray(_unconverted(y)), warn=True)
        if weights is not None:
            weights = np.asarray(weights) if np.asarray(weights).ndim else np.full(len(y), weights)
        try:
            return pt.dataset(X, y, task=task, weight=weights), y
        except pt.KindError as error:  # scikit-learn asks for these words
            raise pt.KindError(
                f"each argument must be made of strings, numbers, booleans or dates: {error}"
            ) from None

    def _learn(self, rows: pt.Dataset) -> None:
        options = {name: value for name, value in self.get_params().items() if value is not None}
        if share := options.pop("min_weight_fraction_leaf", 0):
            found = train_with_least_weight(rows, share, **options, estimate=False)
        else:
            found = pt.train(rows, **options, estimate=False)
        self.tree_, self.schema_, self.left_out_ = found.tree, rows.schema, dict(found.left_out)

    def _answers(self, X: Any, dtype: Any) -> Array:
        table = self._table(X)
        leaves, reached = reach(self.tree_, table)
        return np.array([leaf.label for leaf in leaves], dtype).take(reached)

    @property
    def feature_importances_(self) -> Array:
        """Each column's share of the information, or the variance, that the tree gains."""
        check_is_fitted(self)
        shares = pt.importances(self.tree_)
        return np.array([shares.get(name, 0.0) for name in self.schema_.features])

    def _checked(self, X: Any, *, reset: bool) -> Any:
        """Apply scikit-learn's rules on shapes and names, and leave the cells as they are."""
        if not isinstance(X, np.ndarray) and nw.dependencies.is_into_dataframe(X):
            return validate_data(self, X, reset=reset, skip_check_array=True)
        return validate_data(
            self, _unconverted(X), reset=reset, dtype=None, ensure_all_finite=False
        )

    def _table(self, X: Any) -> Any:
        """Return `X` under the names that the tree knows: scikit-learn matches by position."""
        check_is_fitted(self)
        X = self._checked(X, reset=False)
        known = self.schema_.features
        given = range(X.shape[1]) if isinstance(X, np.ndarray) else nw.from_native(X).columns
        if tuple(given) == known:
            return X
        columns, _ = given_columns(X)
        return {feature: columns[name] for feature, name in zip(known, given, strict=True)}

    def __setstate__(self, state: dict[str, Any]) -> None:
        super().__setstate__(type(self)().get_params() | state)  # a pickle may lack a parameter

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = tags.input_tags.categorical = True
        return tags


class PureTreeClassifier(ClassifierMixin, _Estimator):  # type: ignore[misc]
    """One decision tree, learned from numbers, text, booleans, dates and missing cells as they are.

    The parameters are those of `train`: with no limit, cross-validation chooses the size.
    `min_weight_fraction_leaf` is one more limit, as in scikit-learn's trees.

    After fitting, `tree_` is the immutable tree, `schema_` describes its table, and `left_out_`
    says why any column was not used.

    >>> PureTreeClassifier(max_depth=1).fit([["red"], ["green"]], [1, 0]).predict([["red"]])
    array([1])
    """

    def __init__(
        self,
        *,
        max_leaves: int | None = None,
        max_depth: int | None = None,
        min_split: int | None = None,
        min_leaf: int | None = None,
        min_gain: float | None = None,
        min_weight_fraction_leaf: float = 0.0,
        full: bool = False,
        goal: str | None = None,
        criterion: str = "entropy",
        class_weight: ClassWeight = None,
        group: Feature | None = None,
        time: Feature | None = None,
        use: Sequence[Feature] = (),
    ) -> None:
        self.max_leaves, self.max_depth, self.full = max_leaves, max_depth, full
        self.min_split, self.min_leaf, self.min_gain = min_split, min_leaf, min_gain
        self.goal, self.criterion, self.class_weight = goal, criterion, class_weight
        self.min_weight_fraction_leaf = min_weight_fraction_leaf
        self.group, self.time, self.use = group, time, use

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        """Learn `tree_` from a frame or an array, its labels, and perhaps a weight for each row."""
        if self.criterion == "variance":
            raise pt.PureTreeError("variance is for numbers.", "Use PureTreeRegressor.")
        rows, y = self._rows(X, y, sample_weight, "classification")
        labels = rows.schema.labels
        if labels and isinstance(labels[0], float):
            with np.errstate(invalid="ignore"):  # it casts an infinity before refusing it
                check_classification_targets(y.astype(float))
        self._learn(rows)
        boxed_numbers = y.dtype == object and not isinstance(labels[0], str)  # metrics refuse these
        self.classes_ = np.array(labels, None if boxed_numbers else y.dtype)
        return self

    def predict(self, X: Any) -> Array:
        """Return the label for each row."""
        check_is_fitted(self)
        return self._answers(X, self.classes_.dtype)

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
        if labels == self.schema_.labels:
            return shares
        every = np.zeros((len(shares), len(self.classes_)))  # a class's rows may all weigh 0
        every[:, list(map(self.schema_.labels.index, labels))] = shares
        return every


class PureTreeRegressor(RegressorMixin, _Estimator):  # type: ignore[misc]
    """One regression tree, with the parameters and attributes of `PureTreeClassifier` that apply.

    >>> prices = PureTreeRegressor(max_depth=1).fit([["flat"], ["flat"], ["villa"]], [1, 2, 9])
    >>> prices.predict([["flat"]])
    array([1.5])
    """

    def __init__(
        self,
        *,
        max_leaves: int | None = None,
        max_depth: int | None = None,
        min_split: int | None = None,
        min_leaf: int | None = None,
        min_gain: float | None = None,
        min_weight_fraction_leaf: float = 0.0,
        full: bool = False,
        group: Feature | None = None,
        time: Feature | None = None,
        use: Sequence[Feature] = (),
    ) -> None:
        self.max_leaves, self.max_depth, self.full = max_leaves, max_depth, full
        self.min_split, self.min_leaf, self.min_gain = min_split, min_leaf, min_gain
        self.min_weight_fraction_leaf = min_weight_fraction_leaf
        self.group, self.time, self.use = group, time, use

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        """Learn `tree_` from a frame or an array, its numbers, and perhaps a weight a row."""
        self._learn(self._rows(X, y, sample_weight, "regression")[0])
        return self

    def predict(self, X: Any) -> Array:
        """Return the mean of the training rows in each row's leaf."""
        return self._answers(X, float)


def _unconverted(values: Any) -> Any:
    """Keep numpy from turning a mixed list's numbers into text, or big integers into floats."""
    return np.array(values, object) if isinstance(values, list | tuple) else values
