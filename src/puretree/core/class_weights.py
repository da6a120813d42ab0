"""The `class_weight` option, as exact weights."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any, Literal, TypeAlias

from puretree.core.counts import Weights, as_weights, weighed
from puretree.core.errors import PureTreeError
from puretree.core.summary import Summary, Votes

ClassWeight: TypeAlias = Literal["balanced"] | Mapping[Any, float] | None


def class_weights(option: ClassWeight, rows: Summary) -> Weights | None:
    """Return each label's weight, scaled so that the rows weigh 1 on average and alpha is in rows.

    >>> from puretree.core.counts import Counts
    >>> class_weights("balanced", Votes(Counts({"n": 3, "p": 1})))
    {'n': Fraction(2, 3), 'p': Fraction(2, 1)}
    """
    if option is None:
        return None
    if not isinstance(rows, Votes):
        raise PureTreeError("class weights are for classes, and these labels are numbers.")
    counts = rows.counts
    if isinstance(option, str):
        if option != "balanced":
            raise PureTreeError(f"class_weight must be 'balanced' or a mapping, not {option!r}.")
        given = as_weights({label: 1 / Fraction(count) for label, count in counts.items()}) or {}
    else:
        given = as_weights(option) or {}
        # As in scikit-learn, a fold may lack a listed label so long as all of its own are listed.
        if (unknown := option.keys() - counts.keys()) and counts.keys() - option.keys():
            raise PureTreeError(
                f"class_weight names {min(unknown, key=str)!r}, but the labels are {list(counts)}."
            )
    if not (total := sum(weighed(counts, given).values())):
        raise PureTreeError("class_weight gives every label a weight of 0.")
    scale = Fraction(counts.total) / total
    return as_weights({label: scale * given.get(label, 1) for label in counts})
