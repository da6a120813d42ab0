"""Orange's .tab files, whose second and third lines give each column's type and role."""

from puretree.reading.sources.raw_rows import Declared, Row

_TEXT = {"d", "discrete", "s", "string", "text"}
_NUMBERS, _DATES = {"c", "continuous"}, {"t", "time"}
_LABEL, _WEIGHT, _IGNORED = {"c", "class"}, {"w", "weight"}, {"m", "meta", "i", "ignore"}


def declared_by(head: list[Row]) -> Declared:
    """Return what the first rows of a file with tabs declare, which is nothing unless Orange's."""
    rows = dict(head[:3])
    names, types, roles = (rows.get(line, []) for line in (1, 2, 3))
    flags = [{word for word in cell.split() if "=" not in word} for cell in roles]
    keywords = set().union(*flags) | {cell for cell in types if cell and " " not in cell}
    if not (
        names
        and len(names) >= max(len(types), len(roles))
        and keywords
        and all(cell in _TEXT | _NUMBERS | _DATES or " " in cell or not cell for cell in types)
        and all(each <= _LABEL | _WEIGHT | _IGNORED for each in flags)
        # Single letters in every cell are more likely data.
        and (max(map(len, keywords)) > 1 or sum(map(bool, roles)) < len(names))
    ):
        return Declared()

    def flagged(words: set[str]) -> list[int]:
        return [at for at, each in enumerate(flags) if each & words]

    *others, label = flagged(_LABEL) or [None]  # type: ignore[list-item]
    return Declared(
        names=tuple(names),
        after=3,
        text={at for at, cell in enumerate(types) if cell in _TEXT or " " in cell},
        numbers={at for at, cell in enumerate(types) if cell in _NUMBERS},
        ignored={*flagged(_IGNORED), *others},
        label=label,
        weight=next(iter(flagged(_WEIGHT)), None),
    )
