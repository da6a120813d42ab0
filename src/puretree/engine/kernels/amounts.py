"""What a row, a tally or a bin holds: a weight, and an amount for the criterion to score.

Limits count weight. For classes, the amount is the weight times the class weight. For a numeric
label it is the weight times the label's distance from the mean. Both are whole numbers, so that
sums are exact. Each form is compiled apart, so plain rows pay nothing for the others.
"""

from typing import Any, NamedTuple, TypeAlias

from puretree.engine.compiling import Buffer, methods

Amounts: TypeAlias = Any
"""One of the four forms below."""


@methods
class Ones(NamedTuple):
    """Rows that each count once."""

    one: int = 1

    def of(self, at: int) -> tuple[int, int]:
        return 1, 1


@methods
class Weights(NamedTuple):
    """Amounts that are their weights."""

    weights: Buffer

    def of(self, at: int) -> tuple[int, int]:
        weight = self.weights[at]
        return weight, weight

    def put(self, at: int, weight: int, amount: int) -> None:
        self.weights[at] = weight

    def add(self, at: int, weight: int, amount: int) -> None:
        self.weights[at] += weight

    def add_each(self, flags: Buffer, weight: int, amount: int) -> None:
        """Add wherever a flag is 1. It is a plain sum, of which a processor does many at once."""
        weights = self.weights
        for at in range(len(flags)):
            weights[at] += weight * flags[at]

    def onward(self, start: int) -> "Weights":
        return Weights(self.weights[start:])


@methods
class Singles(NamedTuple):
    """The amounts of rows that each count once."""

    amounts: Buffer

    def of(self, at: int) -> tuple[int, int]:
        return 1, self.amounts[at]

    def put(self, at: int, weight: int, amount: int) -> None:
        self.amounts[at] = amount


@methods
class Pairs(NamedTuple):
    """Each weight with its amount right after it."""

    pairs: Buffer

    def of(self, at: int) -> tuple[int, int]:
        return self.pairs[2 * at], self.pairs[2 * at + 1]

    def put(self, at: int, weight: int, amount: int) -> None:
        self.pairs[2 * at], self.pairs[2 * at + 1] = weight, amount

    def add(self, at: int, weight: int, amount: int) -> None:
        self.pairs[2 * at] += weight
        self.pairs[2 * at + 1] += amount

    def add_each(self, flags: Buffer, weight: int, amount: int) -> None:
        for at in range(len(flags)):
            self.add(at, weight * flags[at], amount * flags[at])

    def onward(self, start: int) -> "Pairs":
        return Pairs(self.pairs[2 * start :])
