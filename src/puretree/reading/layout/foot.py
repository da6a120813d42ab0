"""The rows that a spreadsheet has below its table: totals, averages and remarks."""

import re
from collections.abc import Collection, Iterator

from attrs import define, field

from puretree.core.errors import note
from puretree.core.words import plural
from puretree.reading.names import clean
from puretree.reading.sources.raw_rows import Row, is_empty

_WORDS = "total,totals,sum,summe,gesamt,totaal,totale"
_TOTALS = {
    start + word + end
    for start in ("", "grand ", "sub", "sub-", "sub ")
    for word in _WORDS.split(",")
    for end in ("", ":")
}
TOTALS = {case(word) for word in _TOTALS for case in (str, str.capitalize, str.title, str.upper)}
_OTHER_FIGURE = re.compile(r"(?i)(average|mean|median|count|min(imum)?|max(imum)?):?")
_ANNOUNCED = re.compile(
    r"(?i)(data )?(sources?|notes?|quelle|fuente|fonte|bron|nb) ?:|[#*†] |©|\(\d+ rows?\b"
)
_LETTERS = re.compile(r"[^\W\d_]{2}")


@define
class Foot:
    """Holds back the rows that may lie below the table. They are data if a row of data follows.

    If the rows are `predicted` from some positions, a full row is held back only for a word there.
    """

    width: int
    levels: set[object]  # words that are known to be data
    predicted: Collection[int] | None
    pending: list[Row] = field(factory=list)
    last_line: int = 0  # of a row that is not empty
    _found: str | None = None  # what the pending rows are, if not just empty
    _kept_totals: int | None = None  # the line of a row that looks like totals, but may be data

    def above(self, rows: list[Row], is_sheet: bool) -> Iterator[Row]:
        """Yield the rows that are now known to be data. Only a sheet has totals and remarks."""
        for line, cells in rows:
            if not (cells and cells[0].strip()) and is_empty(cells):
                if self.predicted is not None and max(len(cells), 1) >= self.width:
                    self.pending.append((line, [""] * self.width))
                continue
            if is_sheet and self._holds(line, cells):
                self.pending.append((line, cells))
            else:
                if self.pending:
                    yield from self.pending
                    self.pending, self._found = [], None
                yield line, cells
            self.last_line = line

    def note_end(self) -> None:
        if (line := self._kept_totals) == self.last_line:
            note(f"line {line} looks like totals, but is kept since it may be a row of data.")
        if self._found:
            note(f"left out {self._found}.")
        elif self.pending and self.width > 1:
            note(f"left out {plural(len(self.pending), 'empty row')} at the end of the file.")

    def _holds(self, line: int, cells: list[str]) -> bool:
        """Return whether a row may be totals or a remark, or lie below one."""
        apart = 0 < self.last_line < line - 1
        if (word := _totals_word(cells, apart=apart)) and word not in self.levels:
            self.levels.add(word)  # one that recurs is data
            if not self._may_judge(cells):
                self._kept_totals = line
                return False
            self._found = self._found or f"the totals on line {line}, and any remarks below them"
            return True
        if self._found and _may_follow_totals(cells):
            return True
        if self.width == 1 or (
            len(cells) == self.width and cells[-1].strip() and ":" not in cells[0]
        ):
            return False  # as nearly every row is
        is_remark = _is_remark(cells, self.width, apart=apart and self._may_judge(cells))
        if is_remark and clean(cells[0]) not in self.levels:
            self._found = self._found or f"the remarks below the table, from line {line}"
            return True
        return False

    def _may_judge(self, cells: list[str]) -> bool:
        if self.predicted is None or len(cells) < self.width:
            return True
        return next(at for at, cell in enumerate(cells) if cell.strip()) in self.predicted


def _totals_word(cells: list[str], *, apart: bool) -> str | None:
    """Return the word, such as Total, that starts a row of figures with no other word in it.

    In a row that stands `apart`, below an empty one, it may also be Average or Total sales.
    """
    word = cells[0].strip() or next(filter(None, map(str.strip, cells)), "")
    fits = word.lower().partition(" (")[0] in _TOTALS or (
        apart and (_OTHER_FIGURE.fullmatch(word) or not TOTALS.isdisjoint(word.split()))
    )
    return word if fits and _are_figures(_filled(cells)[1:]) else None


def _may_follow_totals(cells: list[str]) -> bool:
    """Return whether a row is a remark in one cell, or more figures such as averages."""
    word, *rest = _filled(cells)
    return not rest or (_OTHER_FIGURE.fullmatch(word) is not None and _are_figures(rest))


def _is_remark(cells: list[str], width: int, *, apart: bool) -> bool:
    """Return whether a last row is prose. It may stand `apart`, below an empty row."""
    first = cells[0].strip()
    if " " not in first and ":" not in first:
        return first == "```" and len(cells) == 1  # which ends a table copied from a chat
    alone, ragged = not any(map(str.strip, cells[1:])), len(cells) != width
    if _ANNOUNCED.match(first):
        return alone or ragged or apart
    wordy = ": " in first or first.count(" ") > 1
    return alone and _LETTERS.search(first) is not None and (apart or (ragged and wordy))


def may_be_foot(cells: list[str]) -> bool:
    """Return whether a row that is not empty could be totals or a remark, or follow them."""
    totals = _totals_word(cells, apart=True)
    return bool(totals) or _may_follow_totals(cells) or _is_remark(cells, 0, apart=True)


def _filled(cells: list[str]) -> list[str]:
    return list(filter(None, map(str.strip, cells)))


def _are_figures(cells: list[str]) -> bool:
    text = " ".join(cells)
    return any(map(str.isdigit, text)) and not _LETTERS.search(text)
