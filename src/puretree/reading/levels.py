"""A text, boolean or label column of a later file, matched to the values of training."""

import re
from collections.abc import Sequence

import numpy as np

from puretree.core.errors import note
from puretree.core.values import KINDS, Cell, Kind
from puretree.core.words import plural
from puretree.data.cells import Cells, coded
from puretree.data.schema import Column
from puretree.reading.columns import Conventions, Spellings, option
from puretree.reading.names import Known
from puretree.reading.numbers import MARKS, TRUTHS, number
from puretree.reading.rows import LineError, brief, clean, some

_TRUTHS = TRUTHS | {"yes": True, "no": False, "1": True, "0": False, "1.0": True, "0.0": False}
_DATE = re.compile(
    r"(?P<iso>\d{4}-\d\d-\d\d)|(?P<year_first>\d{4}[/.]\d\d?[/.]\d\d?)"
    r"|(?P<slashes>\d\d?/\d\d?/\d{2,4})|(?P<dots>\d\d?[-.]\d\d?[-.]\d{4})"
    r"|(?P<named>\d\d?[- ][A-Za-z]{3,9}[- ]\d{2,4})"
)


def _date_form(cell: object) -> str | None:
    found = _DATE.fullmatch(str(cell))
    return found.lastgroup if found else None


class Levels:
    """A column whose values were seen in training. It counts those that were not."""

    def __init__(self, column: Column, conventions: Conventions) -> None:
        self.column, self._conventions = column, conventions
        self._known, self._seen = Known(column.levels), set(column.levels)
        self._type: Kind = KINDS[type(column.levels[0])] if column.levels else column.kind
        self._date_forms = set(map(_date_form, column.levels)) - {None}
        self._meanings: dict[str, Cell] = {}
        self._spellings = Spellings()
        self.unseen, self.examples = 0, dict[Cell, None]()

    def add(self, strip: Sequence[str], lines: Sequence[int]) -> None:
        for cell in dict.fromkeys(strip):
            if cell not in self._meanings:
                try:
                    self._meanings[cell] = self._meaning(clean(cell))
                except LookupError:
                    raise self._foreign(lines[strip.index(cell)], clean(cell)) from None
        self._spellings.add(strip)

    def _meaning(self, cell: str) -> Cell:
        if cell in self._conventions.gaps:
            return None
        if (level := self._known.find(cell)) is not None:
            return level
        if self._type == "text":
            # A workbook and its CSV export spell one date in two ways, which would never match.
            if self._date_forms and _date_form(cell) not in {None, *self._date_forms}:
                raise LookupError(cell)
            return cell
        if self._conventions.is_gap(cell):
            return None
        if self._type == "boolean":
            return _TRUTHS[cell.lower()]
        if (value := number(cell, [self._conventions.decimals.mark or ".", *MARKS])) is None:
            raise LookupError(cell)
        return None if value in self._conventions.sentinels else value

    def _foreign(self, line: int, cell: str) -> LineError:
        name = self.column.name
        holds = f"{some(self.column.levels or (False, True))} in training"
        return LineError(
            line,
            f"column {brief(name)} held {holds}, but this cell is {brief(cell)}.\n"
            f'Correct it, or pass {option("missing", cell)} if it means "unknown".',
        )

    def drain(self) -> Cells:
        """Return the cells so far, and forget them."""
        codes, values = self._spellings.finish()[0], list(self._meanings.values())
        self._spellings, self._meanings = Spellings(), {}
        if self._seen and self._type != "boolean":
            for value, count in zip(values, np.bincount(codes).tolist(), strict=True):
                if value is not None and value not in self._seen:
                    self.unseen += count
                    if len(self.examples) < 3:
                        self.examples[value] = None
        return coded(codes, values, self.column.kind)

    def note_unseen(self, things: str) -> None:
        if self.unseen:
            note(
                f"column {brief(self.column.name)} has {things} never seen in training "
                f"in {plural(self.unseen, 'row')}, such as {some(self.examples)}."
            )
