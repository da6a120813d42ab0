"""A text, boolean, ordered or label column whose levels are known, as they are after training."""

import re

import numpy as np

from puretree.core.errors import DataError, Option, note
from puretree.core.hints import brief, some
from puretree.core.values import KINDS, Cell, Kind
from puretree.core.words import plural
from puretree.data.cells import Array, Cells, coded, narrow_codes, ordered
from puretree.data.schema import Column, Spelling
from puretree.reading.cells.conventions import Conventions
from puretree.reading.cells.pile import Pile
from puretree.reading.names import Known, clean
from puretree.reading.numbers import MARKS, TRUTHS, number
from puretree.reading.sources.strips import Strip

_TRUTHS = TRUTHS | {"yes": True, "no": False, "1": True, "0": False, "1.0": True, "0.0": False}
_DATE = re.compile(
    r"(?P<iso>\d{4}-\d\d-\d\d)|(?P<year_first>\d{4}[/.]\d\d?[/.]\d\d?)"
    r"|(?P<slashes>\d\d?/\d\d?/\d{2,4})|(?P<dots>\d\d?[-.]\d\d?[-.]\d{4})"
    r"|(?P<named>\d\d?[- ][A-Za-z]{3,9}[- ]\d{2,4})"
)


def _date_form(cell: object) -> str | None:
    found = _DATE.fullmatch(str(cell))
    return found.lastgroup if found else None


class LevelReader:
    """Matches cells to a column's levels, and counts those that are none of them."""

    def __init__(self, column: Column, conventions: Conventions) -> None:
        self.column, self._conventions = column, conventions
        self._known, self._seen = Known(column.levels), set(column.levels)
        self._type: Kind = KINDS[type(column.levels[0])] if column.levels else column.kind
        self._date_forms = set(map(_date_form, column.levels)) - {None}
        self._meanings: dict[str, Cell] = {}
        self._places: dict[str, int] = {}
        self._codes, self._padding = Pile(), set[str]()
        self.unseen, self.examples = 0, dict[Cell, None]()

    @property
    def spelling(self) -> Spelling:
        """How the cells since the last `drain` were spelled."""
        meanings = self._meanings.items()
        return Spelling(
            missing=sorted(cell for cell, level in meanings if level is None),
            padding="".join(sorted(self._padding)),
            variants={c: level for c, level in meanings if level is not None and c != str(level)},
        )

    def add(self, strip: Strip, lines: Array) -> None:
        codes, different = strip.distinct()
        cells = different.cells()
        for at, cell in enumerate(cells):
            if cell not in self._meanings:
                try:
                    self._meanings[cell] = self._meaning(cell)
                except LookupError:
                    raise self._foreign(cell).at(line=int(lines[np.argmax(codes == at)])) from None
                self._places[cell] = len(self._places)
        places = np.array([*map(self._places.__getitem__, cells), -1])
        self._codes.add(narrow_codes(places, len(self._places))[codes])
        self._padding.update(strip.padding)

    def _meaning(self, cell: str) -> Cell:
        if cell in self._conventions.gaps or cell in self.column.spelling.missing:
            return None
        if (level := self._known.find(cell)) is not None:
            return level
        cell = cell if self._conventions.exact else clean(cell)
        is_ordered = self.column.kind == "ordered"
        if self._type == "text" and not is_ordered:
            # A workbook and its CSV export spell one date in two ways, which would never match.
            if self._date_forms and _date_form(cell) not in {None, *self._date_forms}:
                raise LookupError(cell)
            return cell
        if self._conventions.is_gap(cell):
            return None
        if self._type == "boolean":
            return _TRUTHS[cell.lower()]
        if (value := number(cell, [self._conventions.mark, *MARKS])) is None:
            raise LookupError(cell)
        if value in self._conventions.sentinels:
            return None
        if is_ordered:  # a level that the order lacks has no side of a question to fall on
            return {number(str(level)): level for level in self.column.levels}[value]
        return value

    def _foreign(self, cell: str) -> DataError:
        levels = some(self.column.levels or (False, True))
        ordered = self.column.kind == "ordered"
        holds = (
            f"has the order {some(self.column.levels, 12)}"
            if ordered
            else f"held {levels} in training"
        )
        return DataError(
            f"column {brief(self.column.name)} {holds}, but this cell is {brief(cell)}.",
            ("Correct it, or pass ", Option("missing", cell), ' if it means "unknown".'),
        )

    def drain(self) -> Cells:
        """Return the cells so far, and forget them."""
        codes, values = self._codes.array(), list(self._meanings.values())
        self._codes, self._meanings, self._places = Pile(), {}, {}
        if self._seen and self._type != "boolean":
            counts = np.bincount(codes[codes >= 0]).tolist()
            for value, count in zip(values, counts, strict=True):
                if value is not None and value not in self._seen:
                    self.unseen += count
                    if len(self.examples) < 3:
                        self.examples[value] = None
        cells = coded(codes, values, self.column.kind)
        return ordered(cells, self.column.levels) if self.column.kind == "ordered" else cells

    def note_unseen(self, things: str) -> None:
        if self.unseen:
            note(
                f"column {brief(self.column.name)} has {things} never seen in training "
                f"in {plural(self.unseen, 'row')}, such as {some(self.examples)}."
            )
