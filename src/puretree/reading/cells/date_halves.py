"""What the two halves of a date cell mean: its day, and its time of day.

The shape of a half gives the patterns that it may have, and the standard library parses it.
"""

import calendar
import re
from contextlib import suppress
from datetime import date, datetime, time
from functools import lru_cache
from typing import NamedTuple

from puretree.core.instants import ticks

ORDERS = ("dmy", "mdy", "ymd")
DAY = 86_400_000_000  # microseconds

_WORDS = {word.lower(): "%a" for word in calendar.day_abbr} | {"sept": "%bt", "of": "of"}
_WORDS |= {word.lower(): "%A" for word in calendar.day_name}
_WORDS |= {word.lower(): "%B" for word in calendar.month_name[1:]}
_WORDS |= {word.lower(): "%b" for word in calendar.month_abbr[1:]}
_WORDS |= {word: word for word in ("st", "nd", "rd", "th", *"年月日년월일")}
_THREE = r"(?:{0}([-/]|\. ?){1}\1{2}\.?|{0}[年년] ?{1}[月월] ?{2}[日일])"
_NAME, _ORDINAL, _GAP = "%[bB]t?", "##?(?:st|nd|rd|th)?(?: of)?", r"[-/., ]{0,3}"
_SHAPES = [  # with # for a digit; then what the numbers are, in each order or in all of them
    (re.compile(f"(?:%[aA]{_GAP})?{shape}"), fields)
    for shape, fields in [
        (_THREE.format("####", "##?", "##?"), ["Ymd"]),
        (_THREE.format("##?", "##?", "####"), ["dmY", "mdY", ""]),
        (_THREE.format("##", "##", "##"), ["dmy", "mdy", "ymd"]),
        (r"##?([-/])##?\1##", ["dmy", "mdy", ""]),
        (f"(?:{_ORDINAL}{_GAP}{_NAME}|{_NAME}{_GAP}{_ORDINAL}[-/., ]){_GAP}####", ["dY"]),
        (f"(?:{_ORDINAL}{_GAP}{_NAME}|{_NAME}{_GAP}{_ORDINAL}[-/., ]){_GAP}##", ["dy"]),
        (f"####{_GAP}{_NAME}{_GAP}{_ORDINAL}", ["Yd"]),
        (f"{_NAME}{_GAP}####", ["Y"]),
    ]
]
_MONTH = re.compile(r"(?:19|20)[0-9]{2}[-/][0-9]{2}|[0-9]{1,2}[-/](?:19|20)[0-9]{2}")
_CLOCK = re.compile(
    r"""(?xai) (\d\d?) (:\d\d (:\d\d ([.,]\d+)?)?) (?:(\ ?)([ap])\.?m\.?)?
    (?:(\ ?)(Z|UTC|GMT|(?:UTC|GMT)?([-+](?:\d\d(?::?\d\d)?|(?<=[CT].)\d))))?"""
)


class Half(NamedTuple):
    """So many microseconds, since 1970 or since midnight in UTC, and the pattern for `strptime`."""

    ticks: int
    pattern: str


def halves(cell: str) -> tuple[str, str]:
    """Return a cell's day and its time, either of which may be empty.

    >>> halves("1 Feb 2024, 9:30 PM")
    ('1 Feb 2024, ', '9:30 PM')
    """
    if (colon := cell.find(":")) < 1:
        return cell, ""
    start = colon - 2 if colon > 1 and cell[colon - 2].isdigit() else colon - 1
    return cell[:start], cell[start:]


def day_in_each_order(half: str) -> list[Half | None]:
    """Return the day that the first half of a cell is in each of the `ORDERS`, if it is one."""
    day = half.removesuffix(" at ").removesuffix("T").rstrip(", ").replace("\xa0", " ")
    if not 5 < len(day) < 40 or "#" in day or "%" in day:
        return [None] * len(ORDERS)
    outline = re.sub("[0-9]", "#", day)
    month = _MONTH.fullmatch(day) and re.sub("#+", "%m", outline.replace("####", "%Y"))
    patterns = (month,) if month else _patterns(outline)
    days = [_day(day, pattern, half[len(day) :]) for pattern in patterns]
    return days if len(days) > 1 else days * len(ORDERS)


@lru_cache(1 << 10)
def _patterns(outline: str) -> tuple[str, ...]:
    """Return the patterns for a day whose digits are written as #."""
    outline = re.sub(r"[^\W_]+", lambda word: _WORDS.get(word[0].lower(), "?"), outline)
    blanks = re.sub("#+", "%{}", outline)
    for shape, fields in _SHAPES:
        if shape.fullmatch(outline):
            return tuple(each and blanks.format(*each) for each in fields)
    return ("",)


def _day(day: str, pattern: str, joint: str) -> Half | None:
    with suppress(ValueError):
        if pattern == "%Y-%m-%d" and len(day) == 10:
            return Half(ticks(date.fromisoformat(day)) * DAY, pattern + joint)
        return Half(ticks(datetime.strptime(day, pattern)), pattern + joint) if pattern else None
    return None


def clock(half: str) -> Half | None:
    """Return the time that the second half of a cell is, if it is one."""
    if not (found := _CLOCK.fullmatch(half.replace("\u202f", " "))):
        return None
    hours, rest, seconds, fraction, space, noon, gap, zone, offset = found.groups("")
    hour = int(hours) % 12 + 12 * (noon in "pP") if noon and int(hours) <= 12 else int(hours)
    try:
        moment = time.fromisoformat(f"{hour:02}{rest}{offset and offset.zfill(3)}")
    except ValueError:
        return None
    shift = moment.utcoffset()
    count = ticks(moment.replace(tzinfo=None)) - (
        int(shift.total_seconds()) * 10**6 if shift else 0
    )
    pattern = (
        ("%I:%M" if noon else "%H:%M") + (seconds and ":%S") + (fraction and fraction[0] + "%f")
    )
    pattern += (noon and space + "%p") + gap + zone.replace(offset or "Z", "%z")
    return Half(count, pattern)


def order_of(pattern: str | None) -> str | None:
    """Return which of the `ORDERS` a pattern shows, if its dates could be read in another.

    >>> order_of("%d/%m/%Y %H:%M"), order_of("%Y-%m-%d")
    ('dmy', None)
    """
    fields = "".join(re.findall("%([dmyY])", pattern or ""))
    return fields.lower() if fields.lower() in ORDERS and fields[0] != "Y" else None
