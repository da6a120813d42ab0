"""Tables in which every cell is one digit, as one-hot tables are. They need no parser."""

from collections.abc import Collection

import numpy as np

from puretree.data.cells import Array
from puretree.reading.numbers import Mark
from puretree.reading.sources.strips import Listed, Strip


def single_digits(
    data: bytes, separator: str, width: int, wanted: Collection[int]
) -> dict[int, Strip] | None:
    """Return the `wanted` columns of some lines, or None unless each is `width` single digits."""
    if len(data) % (2 * width) or data.find(b"\n") != 2 * width - 1:
        return None
    zeros = np.frombuffer((separator.join("0" * width) + "\n").encode(), np.uint8)
    excess = np.frombuffer(data, np.uint8).reshape(-1, 2 * width) - zeros
    most = excess.max(axis=0)
    if most[::2].max() > 9 or most[1::2].any():
        return None
    return {at: Digits(excess[:, 2 * at].astype(np.int8)) for at in wanted}


class Digits(Listed):
    """Cells that are held as numbers, and spelled only if they are asked for."""

    def __init__(self, digits: Array) -> None:
        self._digits = digits

    def __len__(self) -> int:
        return len(self._digits)

    def cells(self) -> list[str]:
        return list((self._digits + ord("0")).tobytes().decode())

    def take(self, rows: Array) -> Strip:
        return Digits(self._digits[rows])

    def distinct(self) -> tuple[Array, Strip]:
        text = self._digits.tobytes()
        different = np.array(sorted((d for d in range(10) if d in text), key=text.find), np.int8)
        codes = np.zeros(10, np.int32)
        codes[different] = range(len(different))
        return codes.take(self._digits), Digits(different)

    def holds(self, character: str) -> bool:
        return character.isdigit() and super().holds(character)

    def among(self, words: Collection[str]) -> Array:
        return np.array([str(digit) in words for digit in range(10)])[self._digits]

    def numbers(self, mark: Mark) -> Array:
        return self._digits
