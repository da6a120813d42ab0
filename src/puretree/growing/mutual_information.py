"""How much one feature tells about the label."""

import numpy as np

from puretree.core.criteria import gain
from puretree.core.errors import DataError
from puretree.core.values import Feature
from puretree.data.dataset import Examples, as_dataset, columns_of, summaries


def mutual_information(examples: Examples, feature: Feature) -> float:
    """Return the gain, in bits, of a split with one branch for each of the feature's values.

    Missing cells are one more value.

    Law: never negative, at most the labels' entropy, and symmetric in feature and label.
    Cost: O(rows log rows).

    >>> from puretree import Example
    >>> mutual_information([Example([0], "a"), Example([1], "b")], 0)
    1.0
    """
    rows = as_dataset(examples)
    if rows.schema.task == "regression":
        raise DataError("mutual information is for classes, and these labels are numbers.")
    columns = columns_of(rows)
    if feature not in columns:
        raise DataError(f"no feature is named {feature!r}; there are {list(columns)[:20]}.")
    _, values = np.unique(columns[feature].data, return_inverse=True)
    return float(gain("entropy", list(summaries(rows, values).values())))
