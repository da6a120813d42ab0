"""Which decimal mark a file uses."""

from collections.abc import Callable, Iterable, Iterator

from attrs import define

from puretree.core.errors import DataError, Option
from puretree.core.hints import brief
from puretree.data.cells import Array
from puretree.reading.numbers import MARKS, Mark, measure
from puretree.reading.sources.strips import Strip

_ENOUGH = 200  # numbers that show a column to hold numbers


@define
class Decimals:
    """The one decimal mark of a file: as given, or as the first telling number shows.

    `usual` says how to read 1,234 and 1.234 if no number shows it. With None, the user is asked.
    """

    mark: Mark | None
    usual: Mark | None
    given: bool

    def settle(self, strips: Iterable[Strip], lines: Array, is_gap: Callable[[str], bool]) -> None:
        """Decide the mark if these strips need one, from those that hold only numbers."""
        doubt = None
        for strip in () if self.mark else strips:
            for cell in _marked(strip, is_gap):
                point, comma = measure(cell, "."), measure(cell, ",")
                if (point is None) != (comma is None):
                    self.mark = "," if point is None else "."
                    return
                if point and comma and point != comma and not doubt:
                    doubt = int(lines[strip.among({cell})][0]), cell, point[0], comma[0]
        if doubt and not self.usual:
            line, cell, by_point, by_comma = doubt
            raise DataError(
                f"{brief(cell)} may be {by_point} or {by_comma}, and no other number shows which.",
                ("Pass ", Option("decimal", "."), f" for {by_point},"),
                ("or ", Option("decimal", ","), f" for {by_comma}."),
            ).at(line=line)
        if doubt:
            self.mark = self.usual


def _marked(strip: Strip, is_gap: Callable[[str], bool]) -> Iterator[str]:
    """Yield the different cells of a strip that has a mark in it and starts with numbers."""

    def is_word(cell: str) -> bool:
        return not (is_gap(cell) or measure(cell, ".") or measure(cell, ","))

    if any(map(strip.holds, MARKS)) and not any(map(is_word, strip.first(1))):
        different = strip.distinct()[1]
        if not any(map(is_word, first := different.first(_ENOUGH))):
            yield from first
            yield from different.cells()[_ENOUGH:]


def decimals_of(separator: str | None, given: Mark | None, trained: Mark | None) -> Decimals:
    """Return what is known of a file's mark before any number is seen."""
    if given or separator is None:
        return Decimals(given or ".", None, given is not None)
    if separator in ";\t":  # spreadsheets write these with either mark
        return Decimals(None, trained, False)
    return Decimals(None, None if trained == "," else ".", False)
