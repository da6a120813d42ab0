"""Row weights, turned into whole numbers once so that their sums are exact in any order."""

from fractions import Fraction
from math import floor, log10
from typing import Any, NamedTuple

import numpy as np

from puretree.core.errors import DataError, KindError
from puretree.core.values import whole_if_can
from puretree.data.cells import Array, Cells, to_floats

_DIGITS = 15  # in the sum of all the weights
_LIGHTEST, _HEAVIEST = 1e-100, 1e18


class RowWeights(NamedTuple):
    """Each row weighs so many `units`, and one of them is worth `unit`."""

    units: Array
    unit: int | Fraction

    def worth(self, units: int) -> Any:
        """Return the exact weight of so many units."""
        over, under = self.unit.as_integer_ratio()
        return Fraction(units * over, under) if units * over % under else units * over // under


def unfit(weights: Array) -> Array:
    """Return the mask of the weights that are missing, negative or infinite."""
    return ~((weights >= 0) & np.isfinite(weights))


def row_weights(cells: Cells) -> RowWeights:
    """Return a column of numbers as they were typed, or as nearly as their sum's 15 digits allow.

    >>> from puretree.data.cells import Floats
    >>> row_weights(Floats(np.array([0.5, 1.25])))
    RowWeights(units=array([2, 5]), unit=Fraction(1, 4))
    """
    if cells.kind != "number":
        raise KindError(f"a weight is a number, but these are of the kind {cells.kind!r}.")
    weights = to_floats(cells)
    if (bad := unfit(weights)).any():
        row = int(bad.argmax())
        found = "none" if np.isnan(weights[row]) else f"{weights[row]:g}"
        raise DataError(f"a weight is a finite number, 0 or more, but row {row} has {found}.")
    total = float(np.sort(weights).sum())  # sorted, so that the order of the rows can't matter
    if total and not _LIGHTEST < total < _HEAVIEST:
        raise DataError(f"they must sum to between {_LIGHTEST} and {_HEAVIEST}, not to {total:g}.")
    places = _DIGITS - 1 - floor(log10(total or 1))
    units = np.maximum(np.rint(weights * 10.0**places), weights > 0).astype(np.int64)
    shared = int(np.gcd.reduce(units))
    return RowWeights(units // (shared or 1), whole_if_can(shared / Fraction(10) ** places) or 1)
