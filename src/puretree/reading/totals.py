"""The rows that a spreadsheet has below its table: totals, averages and remarks."""

import re

_TOTAL = re.compile(r"(?i)(grand |sub-? ?)?(totals?|sum|summe|gesamt|totaal|totale):?")
_OTHER_FIGURE = re.compile(r"(?i)(average|mean|median|count|min(imum)?|max(imum)?):?")
_LETTERS = re.compile(r"[^\W\d_]{2}")


def totals_word(cells: list[str]) -> str | None:
    """Return the word, such as Total, that starts a row of figures with no other word in it."""
    word = cells[0].strip() or next(filter(None, map(str.strip, cells)), "")
    return word if _TOTAL.fullmatch(word) and _are_figures(_filled(cells)[1:]) else None


def may_follow_totals(cells: list[str]) -> bool:
    """Return whether a row is a remark in one cell, or more figures such as averages."""
    word, *rest = _filled(cells)
    return not rest or (_OTHER_FIGURE.fullmatch(word) is not None and _are_figures(rest))


def _filled(cells: list[str]) -> list[str]:
    return list(filter(None, map(str.strip, cells)))


def _are_figures(cells: list[str]) -> bool:
    text = " ".join(cells)
    return any(map(str.isdigit, text)) and not _LETTERS.search(text)
