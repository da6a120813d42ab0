"""What one cell means: missing, a truth value, a number, or just a word."""

import re
from collections.abc import Collection
from functools import cache
from math import isinf
from typing import Literal, TypeAlias

Mark: TypeAlias = Literal[".", ","]
MARKS: tuple[Mark, Mark] = (".", ",")

ALWAYS_MISSING = frozenset({"", "?"})
SHEET_ERRORS = frozenset({"#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NUM!", "#NAME?", "#NULL!"})
TRUTHS = {"true": True, "false": False}
CURRENCIES = frozenset("$€£¥₹")
PLAIN = re.compile(r"[-+]?(?:(?:0|[1-9][0-9]*)(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][-+]?[0-9]+)?")
UNITS = frozenset(
    """mm cm m km in ft yd mi ha ml cl dl l cc gal mg g kg t lb lbs oz ms s sec min h hr hrs d
    yr yrs days years pa hpa kpa mbar bar psi mmhg k degc degf deg hz khz mhz ghz mv v kv ma w kw
    mw kwh mah kj kcal hp nm rpm bpm mph kph mpg ppm ppb db kb mb gb tb px usd eur gbp utc
    """.split()  # noqa: SIM905
)

_NULLS = frozenset(
    {"na", "n/a", "<na>", "#na", "nan", "-nan", "+nan", "nat", "null", "none", "nil", r"\n"}
).union(map(str.lower, SHEET_ERRORS))
INFINITY = re.compile(r"[-+]?inf(inity)?", re.IGNORECASE | re.ASCII)
_NO_MONEY = re.compile(r"[$€£¥₹] *-|- *[$€£¥₹]")  # zero, in a spreadsheet's accounting format
_LETTER = r"[^\W\d_]"
_UNIT_AFTER = re.compile(
    rf"(?P<size>.*[0-9])(?P<space>\s?)"
    rf"(?P<unit>[°‰]{_LETTER}?|[ck]?m[23]|(?:sq\.? )?{_LETTER}{{1,12}}(?:/{_LETTER}+)?)"
)
_UNIT_BEFORE = re.compile(
    r"(?P<unit>[A-Z]{1,2}\$|USD|EUR|GBP|CHF|kr\.?|Rs\.?|[^\0-\x7f\d\s≤≥±≈])\s?(?P<size>-?[0-9].*)"
)
# Letters whose case is their meaning: milli or mega, and bits or bytes.
_CASED = re.compile(r"(?i)\bm(?=(?:[abgjlmnstvwΩ]|wh|ah|hz|pa|bar|bps)?\b)|(?<=\b[kmgt])b(?=\b|ps)")
_TYPESET = str.maketrans("\u2212\u2013\u2019\xa0\u202f\u2009", "--'   ")
_TYPESET |= {ord(c) + 0xFEE0: ord(c) for c in "0123456789.,+-%"}  # their full-width forms


@cache
def _grammar(mark: Mark) -> re.Pattern[str]:
    other = "," if mark == "." else "."
    lakhs = "[1-9][0-9]?(?:,[0-9]{2})+,[0-9]{3}" if other == "," else "(?!)"
    return re.compile(
        rf"""
        (?:(?P<outside>[$€£¥₹])[ ]*(?=\())?
        (?P<open>\()?
        (?P<sign>[-+]?) (?(outside)|(?:(?P<before>[$€£¥₹])[ ]*(?P<late_sign>-?))?)
        (?=[{mark}]?[0-9])
        (?P<whole> [0-9]*+
          | [1-9][0-9]{{0,2}} (?P<group>[{other}' ]) [0-9]{{3}} (?:(?P=group)[0-9]{{3}})*
          | {lakhs}
        )
        (?:[{mark}](?:-|(?P<fraction>[0-9]*+)(?P<last_sign>(?<=[0-9])-$)?))?  # 5.- is just 5
        (?:[eE](?P<exponent>[-+]?[0-9]{{1,9}}))?
        (?(outside)|(?(before)|(?:[ ]?(?P<after>[$€£¥₹%]))?))
        (?(open)\))
        """,
        re.VERBOSE,
    )


def is_gap(cell: str, missing: Collection[str] = ()) -> bool:
    """Return whether a cell is missing among numbers. Among text, NA would be a level."""
    return cell in missing or cell in ALWAYS_MISSING or cell.lower() in _NULLS


def quantity(cell: str, mark: Mark) -> tuple[int | float, str] | None:
    """Return the number that a cell spells and its unit, or None if it is a word.

    >>> quantity("1.234,5", ","), quantity("($1,200)", "."), quantity("7%", ".")
    ((1234.5, ''), (-1200, '$'), (0.07, '%'))
    """
    if cell[:1].isalpha() and cell[0] not in "iI":
        return None
    parts = _grammar(mark).fullmatch(cell if cell.isascii() else cell.translate(_TYPESET))
    if parts is None:
        if _NO_MONEY.fullmatch(cell):
            return 0, cell.strip("- ")
        return (float(cell), "") if INFINITY.fullmatch(cell) else None
    signs = "".join(filter(None, parts.group("open", "sign", "late_sign", "last_sign")))
    whole = parts["whole"] if parts["whole"].isdigit() else re.sub(r"\D", "", parts["whole"])
    fraction = parts["fraction"] or ""
    unit = parts["outside"] or parts["before"] or parts["after"] or ""
    exponent = int(parts["exponent"] or 0) - 2 * (unit == "%")
    size: int | float = float(f"0{whole}.{fraction}e{exponent}")
    if len(signs) > 1 or isinf(size):
        return None
    if not exponent and not fraction.strip("0"):
        size = int(whole.lstrip("0") or 0)
    return -size if signs in ("-", "(") else size, unit


def number(cell: str, marks: Collection[Mark] = MARKS) -> int | float | None:
    """Return the number that a cell spells with the first of `marks` that suits it, or None."""
    for mark in marks:
        if found := quantity(cell, mark):
            return found[0]
    return None


def measure(cell: str, mark: Mark) -> tuple[int | float, str] | None:
    """Return what `quantity` does, where the unit may also be a word.

    >>> measure("1,5 kg", ","), measure("CHF 20", "."), measure("4WD", ".")
    ((1.5, 'kg'), (20, 'CHF'), None)
    """
    if found := quantity(cell, mark):
        return found
    parts = len(cell) < 60 and (_UNIT_AFTER.fullmatch(cell) or _UNIT_BEFORE.fullmatch(cell))
    if not parts or not (found := quantity(parts["size"], mark)) or found[1]:
        return None
    unit = parts["unit"]
    joined = parts.re is _UNIT_AFTER and not parts["space"] and unit.isascii() and "/" not in unit
    return None if joined and unit.lower() not in UNITS else (found[0], unit)


def same_unit(one: str, other: str) -> bool:
    """Return whether two spellings are of one unit.

    >>> same_unit("Kg", "kg"), same_unit("mL", "ml"), same_unit("mW", "MW"), same_unit("Mb", "MB")
    (True, True, False, False)
    """
    alike = one.casefold() == other.casefold()
    return one == other or (alike and _CASED.findall(one) == _CASED.findall(other))
