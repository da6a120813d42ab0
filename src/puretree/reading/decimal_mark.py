"""Which decimal mark a file uses."""

from collections.abc import Callable, Iterable, Sequence

from attrs import define

from puretree.reading.numbers import MARKS, Mark, number
from puretree.reading.rows import LineError, brief, clean

_ENOUGH = 200  # numbers that show a column to hold numbers


@define
class Decimals:
    """The one decimal mark of a file: as given, or as the first telling number shows.

    `usual` says how to read 1,234 and 1.234 if no number shows it. With None, the user is asked.
    """

    mark: Mark | None
    usual: Mark | None
    given: bool

    def settle(
        self, strips: Iterable[list[str]], lines: Sequence[int], is_gap: Callable[[str], bool]
    ) -> None:
        """Decide the mark if these strips need one, from those that hold only numbers."""
        doubt = None
        for strip in () if self.mark else strips:
            if not any(map("".join(strip).count, MARKS)):
                continue
            cells = [cell for cell in map(clean, dict.fromkeys(strip)) if not is_gap(cell)]
            if any(number(cell) is None for cell in cells[:_ENOUGH]):
                continue
            for cell in cells:
                point, comma = number(cell, ["."]), number(cell, [","])
                if (point is None) != (comma is None):
                    self.mark = "," if point is None else "."
                    return
                if point != comma and not doubt:
                    doubt = lines[list(map(clean, strip)).index(cell)], cell, point, comma
        if doubt and not self.usual:
            line, cell, point, comma = doubt
            raise LineError(
                line,
                f"{brief(cell)} may be {point} or {comma}, and no other number shows which.\n"
                f"Pass --decimal . for {point}, or --decimal , for {comma}.",
            )
        if doubt:
            self.mark = self.usual


def decimals_of(separator: str | None, given: Mark | None, trained: Mark | None) -> Decimals:
    """Return what is known of a file's mark before any number is seen."""
    if given or separator is None:
        return Decimals(given or ".", None, given is not None)
    if separator in ";\t":  # spreadsheets write these with either mark
        return Decimals(None, trained, False)
    return Decimals(None, None if trained == "," else ".", False)
