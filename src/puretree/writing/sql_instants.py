"""How SQL reads a column of dates, times of day or timestamps."""

import re
from collections.abc import Callable
from datetime import date, datetime, time, timedelta
from typing import Any

from puretree.core.errors import PureTreeError
from puretree.core.instants import Instant
from puretree.core.questions import AtMost, Question
from puretree.writing.inputs import Input
from puretree.writing.sql_cells import ColumnSql
from puretree.writing.sql_dialects import IF_TIDY, NAME_A_DIALECT, SqlEngine

_FIELD_WIDTHS = {"%Y": 4, "%m": 2, "%d": 2, "%H": 2, "%M": 2, "%S": 2}
_ISO_JOINTS = {"%Y": "", "%m": "-", "%d": "-", "%H": " ", "%M": ":", "%S": ":"}  # before each


class InstantSql(ColumnSql):
    """Dates, times or timestamps: compared as ISO text in SQLite and the default, or else typed.

    A cell's shape is checked once, among the strays, so each question has only to read it.
    """

    def __init__(self, column: Input, name: str, sql: SqlEngine) -> None:
        super().__init__(column, name, sql)
        self._limit: Callable[[Any], str]
        self._iso = "__:__:__" if column.kind == "time" else "____-__-__%"
        if column.needs_text:
            self.text = self.only_text()
        if not column.thresholds:
            value = name
        elif self.how.zoned and sql.standard:
            raise PureTreeError("the default SQL can't read time zones.", NAME_A_DIALECT)
        else:
            value = self._as_text() if sql.loose else self._typed()
        if sql.forgiving and self.how.date_format:
            self.refuse(f"{name} IS NOT NULL AND {value} IS NULL")
        self.value, self.null = self.unless_missing(value), self.unless_missing(name)

    def _either(self, iso: str, spelled: str, shape: str | None) -> str:
        """Return `iso` for a cell that is typed or in ISO 8601, and else `spelled`.

        With a `shape`, a cell that is neither in ISO 8601 nor LIKE that shape is a stray.
        """
        text, takes_iso = self.text, not self.column.needs_text
        if shape:
            unlike = f"{text} NOT LIKE {self.sql.literal(shape)}"
            self.refuse(f"{unlike} AND {text} NOT LIKE '{self._iso}'" if takes_iso else unlike)
        if not takes_iso:
            return spelled
        if self.column.kind != "time":  # a year such as 0024 is a loader's reading of a short one
            self.refuse(f"{text} LIKE '00__-__-__%'")
        return f"CASE WHEN {text} LIKE '{self._iso}' THEN {iso} ELSE {spelled} END"

    def _typed(self) -> str:
        sql, how, kind = self.sql, self.how, str(self.column.kind)
        if how.zoned and not sql.has_zones:
            raise PureTreeError("this SQL can't read time zones.", IF_TIDY)
        if kind == "time" and (how.zoned or (how.date_format and not sql.has_times)):
            raise PureTreeError("this SQL can't read times of day with zones or with PM.", IF_TIDY)
        whole_day = kind == "date" and (how.zoned or sql.dates_have_times)
        target = "TIMESTAMPTZ" if how.zoned else "TIMESTAMP" if whole_day else kind.upper()
        self._limit = lambda t: sql.instant(
            datetime.combine(t, time.max) if whole_day else t, how.zoned
        )
        if not (pattern := how.date_format):
            return sql.cast(self.text if how.padding else self.name, target)
        shape = None
        if "%Y" in pattern and re.search("[^%\\w]", pattern):  # or 24 would be read as the year 24
            shape = re.sub("%.", lambda field: "____" if field[0] == "%Y" else "%", pattern)
        spelled = sql.cast(sql.parse(self.text, pattern), target)
        return self._either(sql.cast(self.text, target), spelled, shape)

    def _as_text(self) -> str:
        kind, iso, pattern = self.column.kind, self.text, self.how.date_format
        if pattern and (pieces := _rearranged(iso, pattern)):
            shape = re.sub("%.", lambda field: "_" * _FIELD_WIDTHS[field[0]], pattern)
            iso = self._either(iso, pieces, shape)
        elif pattern:
            self.column = self.column._replace(only_iso=True)
        if self.how.zoned:
            return self._in_utc(iso)
        shape = "__:__%" if kind == "time" else self._iso
        other = f"LTRIM({iso}, '0123456789-:. T') <> ''"  # such as PM, or a zone
        self.refuse(f"({iso} NOT LIKE '{shape}' OR {iso} LIKE '%:%-%' OR {other})")
        if kind == "date":
            self._limit = lambda day: f"'{day}'"
            return f"SUBSTR({iso}, 1, 10)"
        # Any shorter spelling of the limit sorts before its longest one.
        self._limit = lambda limit: f"'{_in_full(limit)}000'"
        return iso if kind == "time" else f"REPLACE({iso}, 'T', ' ')"

    def _in_utc(self, iso: str) -> str:
        """SQLite moves a zoned time to UTC, but keeps only milliseconds."""
        kind = self.column.kind
        pattern = {"date": "%Y-%m-%d", "time": "%H:%M:%f"}.get(str(kind), "%Y-%m-%d %H:%M:%f")
        value = f"STRFTIME('{pattern}', {iso})"
        self.refuse(f"{self.name} IS NOT NULL AND ({value} IS NULL OR {iso} NOT LIKE '%:%')")
        self._limit = lambda limit: f"'{limit if kind == 'date' else _in_full(limit)[:-3]}'"
        if finer := [t for t in self.column.thresholds if getattr(t, "microsecond", 0) % 1000]:
            near = [self._limit(_later(t, step)) for t in finer for step in (0, 1000)]
            self.refuse(f"{value} IN ({', '.join(near)})")
        return value

    def tests(self, question: Question, side: bool) -> list[str]:
        if not isinstance(question, AtMost):
            return []
        return [f"{self.value} {'<=' if side else '>'} {self._limit(question.threshold)}"]


def _in_full(instant: datetime | time) -> str:
    return instant.isoformat(timespec="microseconds").replace("T", " ")


def _later(instant: datetime | time, microseconds: int) -> Instant:
    if isinstance(instant, time):
        return (datetime.combine(date.min, instant) + timedelta(microseconds=microseconds)).time()
    return instant + timedelta(microseconds=microseconds)


def _rearranged(text: str, pattern: str) -> str | None:
    """Return `text` in ISO 8601, if its pattern has only fields of a fixed width."""
    fields, start = {}, 1
    for piece in re.findall("%.|.", pattern):
        if piece.startswith("%") and piece not in _FIELD_WIDTHS:
            return None
        width = _FIELD_WIDTHS.get(piece, 1)
        fields[piece], start = f"SUBSTR({text}, {start}, {width})", start + width
    if "%m" in fields:
        fields.setdefault("%d", "'01'")
    parts: list[str] = []
    for field, joint in _ISO_JOINTS.items():
        if field in fields:
            parts += (f"'{joint}'", fields[field]) if parts else (fields[field],)
    return " || ".join(parts) or None
