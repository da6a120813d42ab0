"""Choosing the form of a criterion, and the whole numbers that it scores, for a table's labels."""

from fractions import Fraction
from math import frexp, gcd, lcm
from typing import NamedTuple

import numpy as np

from puretree.core.counts import Weights as ClassWeights
from puretree.core.criteria import Criterion as CriterionName
from puretree.data.cells import Array
from puretree.data.dataset import Dataset, labels_of, weights_of
from puretree.engine.compiling import bind
from puretree.engine.kernels.amounts import Amounts, Ones, Pairs, Singles, Weights
from puretree.engine.kernels.criteria import (
    Entropy,
    Gini,
    TabledEntropy,
    Variance,
    entropy_curve,
    fill_table,
    unit_for,
)
from puretree.engine.kernels.entries import ROW_MASK
from puretree.engine.kernels.sides import Criterion

_TABLED = 8  # the mean amount of a row, up to which a table of logarithms repays its making
_LARGE, _LEAST = 300, -1000  # powers of two
_MOST = 2**60  # that the amounts may sum to


class Measure(NamedTuple):
    """How the kernels score some rows."""

    criterion: Criterion
    amounts: Amounts  # by row
    loss_unit: Fraction | int  # the loss that is 1 to the kernels


def measure(rows: Dataset, name: CriterionName, class_weights: ClassWeights | None) -> Measure:
    """Return the measure for a criterion's name."""
    weights, labels = weights_of(rows), labels_of(rows).data
    unit = weights.unit if weights else 1
    units = weights.units if weights else None
    if name == "variance":
        # Counting losses in a power of two keeps their squares within the range of floats.
        power = frexp(np.abs(labels).max())[1]
        power = max(power, _LEAST) if abs(power) > _LARGE else 0
        criterion = Variance(labels.copy(), 2.0**-power)
        return Measure(criterion, signed(units, len(rows)), unit * Fraction(4) ** power)
    amounts: Amounts = Ones() if units is None else Weights(units.copy())
    total = len(rows) if units is None else int(units.sum())
    if class_weights:
        own = np.ones(len(rows), np.int64) if units is None else units
        weighed, worth = _weighed(
            own, labels, [class_weights.get(y, 1) for y in rows.schema.labels]
        )
        amounts, total, unit = _paired(own, weighed), int(weighed.sum()), unit * worth
    if name == "gini":
        return Measure(Gini(), amounts, unit)
    if total > min(_TABLED * len(rows), ROW_MASK):
        return Measure(Entropy(entropy_curve()), amounts, unit)
    tabled = TabledEntropy(np.zeros(total + 1, np.int64), unit_for(total))
    bind(fill_table, tabled.table, cells=total)(tabled.unit)
    return Measure(tabled, amounts, unit)


def signed(units: Array | None, size: int) -> Amounts:
    """Return the weights of so many rows, with room for the amounts that `Variance` gives them."""
    return Singles(np.zeros(size, np.int64)) if units is None else _paired(units, 0 * units)


def _paired(weights: Array, amounts: Array) -> Pairs:
    return Pairs(np.column_stack([weights, amounts]).astype(np.int64, copy=False).ravel())


def _weighed(units: Array, labels: Array, factors: list) -> tuple[Array, Fraction]:  # type: ignore[type-arg]
    """Return each row's weight times its class's, in whole numbers, and what 1 of them is worth."""
    under = lcm(*(factor.denominator for factor in factors))
    whole = [int(factor * under) for factor in factors]
    over = gcd(*whole) or 1
    total = int(units.sum())
    if max(whole) // over * total <= _MOST:
        reduced = np.array([each // over for each in whole])
        return units * reduced.take(labels), Fraction(over, under)
    worth = float(max(factors)) * total / _MOST
    amounts = np.rint(units * np.array(factors, float).take(labels) / worth)
    return amounts.astype(np.int64), Fraction(worth)
