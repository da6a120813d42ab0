"""puretree as a scikit-learn estimator, and scikit-learn's trees as puretree values."""

from puretree.core.extras import needs

with needs("sklearn", "puretree.sklearn"):
    from puretree.sklearn.convert import from_sklearn
    from puretree.sklearn.estimator import PureTreeClassifier

__all__ = ["PureTreeClassifier", "from_sklearn"]
