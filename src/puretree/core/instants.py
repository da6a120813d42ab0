"""Dates, times of day and timestamps, and the whole numbers that stand for them in a column."""

from datetime import UTC, date, datetime, time, timedelta
from typing import Literal, TypeAlias

Instant: TypeAlias = date | time | datetime
InstantKind: TypeAlias = Literal["date", "time", "timestamp"]

INSTANT_KINDS: dict[type, InstantKind] = {date: "date", time: "time", datetime: "timestamp"}

_EPOCH = datetime(1970, 1, 1)
_TICK = timedelta(microseconds=1)
_LAST = (datetime.max - _EPOCH) // _TICK


def plain(instant: Instant) -> Instant:
    """Return the standard library's own type, with no time zone: a zoned value is moved to UTC.

    >>> plain(datetime.fromisoformat("2024-03-01T00:30+01:00"))
    datetime.datetime(2024, 2, 29, 23, 30)
    """
    if isinstance(instant, datetime):
        utc = instant if instant.utcoffset() is None else instant.astimezone(UTC)
        return datetime.combine(utc.date(), utc.time())
    if isinstance(instant, date):
        return date(instant.year, instant.month, instant.day)
    return (datetime.combine(_EPOCH, instant, None) - (instant.utcoffset() or 0 * _TICK)).time()


def like(model: Instant, instant: Instant) -> Instant | None:
    """Return `instant` in the type of `model`, or None if the two can't be compared.

    A date stands for its midnight, and a timestamp for its day.
    """
    if type(instant) is type(model):
        return instant
    if isinstance(instant, time) or isinstance(model, time):
        return None
    return instant.date() if isinstance(instant, datetime) else datetime.combine(instant, time())


def ticks(instant: Instant) -> int:
    """Return the days since 1970 of a date, or the microseconds since 1970 or since midnight."""
    if isinstance(instant, datetime):
        return (instant - _EPOCH) // _TICK
    if isinstance(instant, date):
        return (instant - _EPOCH.date()).days
    return ticks(datetime.combine(_EPOCH, instant))


def from_ticks(count: float, kind: str) -> Instant:
    """Return the instant of that kind for which `ticks` gives `count`.

    >>> from_ticks(ticks(date(2024, 2, 29)), "date")
    datetime.date(2024, 2, 29)
    """
    if kind == "date":
        return _EPOCH.date() + timedelta(days=count)
    stamp = _EPOCH + min(int(count), _LAST) * _TICK  # a float may have rounded the very last one up
    return stamp.time() if kind == "time" else stamp
