"""The rows that a spreadsheet has below its table: totals, averages and remarks."""

import re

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


def totals_word(cells: list[str], *, apart: bool) -> str | None:
    """Return the word, such as Total, that starts a row of figures with no other word in it.

    In a row that stands `apart`, below an empty one, it may also be Average or Total sales.
    """
    word = cells[0].strip() or next(filter(None, map(str.strip, cells)), "")
    fits = word.lower().partition(" (")[0] in _TOTALS or (
        apart and (_OTHER_FIGURE.fullmatch(word) or not TOTALS.isdisjoint(word.split()))
    )
    return word if fits and _are_figures(_filled(cells)[1:]) else None


def may_follow_totals(cells: list[str]) -> bool:
    """Return whether a row is a remark in one cell, or more figures such as averages."""
    word, *rest = _filled(cells)
    return not rest or (_OTHER_FIGURE.fullmatch(word) is not None and _are_figures(rest))


def is_remark(cells: list[str], width: int, *, apart: bool) -> bool:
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
    totals = totals_word(cells, apart=True)
    return bool(totals) or may_follow_totals(cells) or is_remark(cells, 0, apart=True)


def _filled(cells: list[str]) -> list[str]:
    return list(filter(None, map(str.strip, cells)))


def _are_figures(cells: list[str]) -> bool:
    text = " ".join(cells)
    return any(map(str.isdigit, text)) and not _LETTERS.search(text)
