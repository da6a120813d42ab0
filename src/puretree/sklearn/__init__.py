"""puretree as scikit-learn estimators, and scikit-learn's trees as puretree values."""

from puretree.core.extras import needs

with needs("sklearn", "puretree.sklearn"):
    from puretree.sklearn.convert import from_sklearn
    from puretree.sklearn.estimator import PureTreeClassifier, PureTreeRegressor

__all__ = ["PureTreeClassifier", "PureTreeRegressor", "from_sklearn"]
