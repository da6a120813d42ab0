"""When a growing tree stops: its limits."""

from fractions import Fraction
from math import inf
from typing import Any, NamedTuple

from puretree.core.limits import at_least
from puretree.core.values import as_fraction


class Limits(NamedTuple):
    """The checked options of `grow`. The sizes are sums of row weights, and 0 is no limit."""

    max_depth: float = inf
    min_split: Any = 0
    min_leaf: Any = 0
    min_gain: Fraction | None = None

    def for_rows_of(self, mean_weight: Fraction | int) -> "Limits":
        """Scale the sizes down for rows that weigh under 1 on average, as shares of a whole do."""
        row = min(1, mean_weight)
        return Limits(self.max_depth, self.min_split * row, self.min_leaf * row, self.min_gain)


def as_limits(
    max_depth: int | None = None,
    min_split: int = 2,
    min_leaf: int = 1,
    min_gain: float | None = None,
) -> Limits:
    """Check the limits. Every split has two rows and every leaf one, however light they are."""
    split, leaf = at_least(0, "min_split", min_split), at_least(1, "min_leaf", min_leaf)
    return Limits(
        inf if max_depth is None else at_least(0, "max_depth", max_depth),
        split if split > 2 else 0,
        leaf if leaf > 1 else 0,
        None if min_gain is None else as_fraction(min_gain, "min_gain"),
    )
