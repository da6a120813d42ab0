"""scikit-learn's `min_weight_fraction_leaf`, which unlike `min_leaf` counts class weights too."""

from math import ceil
from typing import Any

import numpy as np
from attrs import evolve

from puretree.core.class_weights import class_weights
from puretree.core.errors import Option, PureTreeError
from puretree.core.tree import leaf_of, rejoin
from puretree.core.values import as_fraction
from puretree.core.walk import fold
from puretree.data.cells import Floats
from puretree.data.dataset import Dataset, labels_of, weights_of
from puretree.data.weights import row_weights
from puretree.fitting.evidence import CrossValidation
from puretree.fitting.train import train
from puretree.scoring.score import arrivals

_NAME = "min_weight_fraction_leaf"
_WHOLE = 10**9  # what all the rows weigh together, so that any share is a whole `min_leaf`


def train_with_least_weight(rows: Dataset, share: float, **options: Any) -> CrossValidation:
    """Return the greedy tree in which every leaf has at least that `share` of all the weight."""
    if others := options.keys() & {"min_leaf", "min_split", "max_leaves", "goal"}:
        raise PureTreeError((Option(_NAME), " does not go with ", Option(min(others)), "."))
    by_class = class_weights(options.pop("class_weight", None), rows.summary)
    own = weights_of(rows)
    weights = own.units.astype(float) if own else np.ones(len(rows))
    if by_class:
        each = np.array([by_class.get(label, 1) for label in rows.schema.labels], float)
        weights *= each[labels_of(rows).data]
    weighed = evolve(rows, weights=row_weights(Floats(weights * (_WHOLE / (weights.sum() or 1)))))
    least = ceil(as_fraction(share, _NAME) * _WHOLE) - 1  # the scaling may have rounded down
    found = train(weighed, min_leaf=max(1, least), **options)
    real = (leaf_of(seen) for _, seen in arrivals(found.tree, rows, by_class))
    return evolve(found, tree=fold(found.tree, lambda _: next(real), rejoin))
