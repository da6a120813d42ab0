"""How SQL reads one column's cells as puretree read them, whether they are typed or still text."""

import re
from collections.abc import Callable, Iterable, Sequence
from datetime import date, datetime, time, timedelta
from typing import Any

from puretree.core.errors import PureTreeError
from puretree.core.instants import Instant
from puretree.core.questions import AtMost, OneOf, Question
from puretree.core.values import Value, in_order
from puretree.writing.inputs import Input
from puretree.writing.sql_dialects import IF_TIDY, NAME_A_DIALECT, Engine

# What loaders take for a boolean, and what they then make of it as text.
_TRUTHS = {"true": True, "yes": True, "t": True, "false": False, "no": False, "f": False}
_AS_TEXT = {True: ("true", "1", "1.0"), False: ("false", "0", "0.0")}
_NUMBER = re.compile(r"[-+]?(\d++\.?\d*+|\.\d++)([eE][-+]?\d++)?")
_INTEGER = re.compile(r"0|-?[1-9]\d{0,14}")
_FIELD_WIDTHS = {"%Y": 4, "%m": 2, "%d": 2, "%H": 2, "%M": 2, "%S": 2}


class Cells:
    """A column that is only asked whether it is missing, and what the other kinds share.

    `value` is the cell as the tree compares it. `strays` are tests for a cell that SQLite would
    misread where other engines fail. The column is `checked` if any unknown word is a stray.
    """

    def __init__(self, column: Input, name: str, sql: Engine) -> None:
        self.column, self.name, self.sql, self.how = column, name, sql, column.spelling
        self.text = sql.trim(sql.cast(name, "TEXT"), self.how.padding)
        self.value, self.strays, self.checked = name, list[str](), False
        self.null, self.nan = name, sql.is_nan(name, None) if column.kind is None else []

    def condition(self, question: Question, side: bool) -> str:
        """Return what is true of just the rows that give this answer. For others it may be NULL."""
        known = self.tests(question, side)
        if question.missing == side:
            return " OR ".join([*known, f"{self.null} IS NULL", *self.nan])
        # NaN is at most no threshold and is none of the levels, so only a "no" must rule it out.
        numbers = [] if side else [f"NOT {test}".removeprefix("NOT NOT ") for test in self.nan]
        return " AND ".join([*(known or [f"{self.null} IS NOT NULL"]), *numbers])

    def tests(self, question: Question, side: bool) -> list[str]:
        """Return what a cell that is not NULL must meet."""
        return []

    def unless_missing(self, value: str, words: Sequence[str]) -> str:
        """Return `value`, or NULL for a cell that is one of the words for a missing one."""
        if not words:
            return value
        return f"CASE WHEN {self.sql.among(self.text, words, False)} THEN {value} END"

    def refuse(self, *tests: str) -> None:
        """Note tests for a stray cell, which no word for a missing one is."""
        self.checked = True
        spared = [self.sql.among(self.text, self.how.missing, False)] * bool(self.how.missing)
        self.strays += [" AND ".join([*spared, test]) for test in tests if self.sql.loose]

    def only_text(self) -> str:
        """Return the cell's text in a way that fails if a loader has made a number of it."""
        self.strays += [f"{self.name} < ''"] * self.sql.loose  # where every number sorts first
        padded = any(str(level) != str(level).strip(" ") for level in self.column.levels)
        if self.sql.trims_only_text:
            return self.sql.trim(self.name, self.how.padding or " " * (not padded))
        if self.column.needs_text:
            raise PureTreeError(
                f"this SQL can't tell whether a loader misread column {self.column.name!r}.",
                IF_TIDY,
            )
        return self.sql.trim(self.name, self.how.padding)  # and it compares 7 with '007' as numbers


class Numbers(Cells):
    """Numbers, which are cast only if the file or the engine could have left them as text."""

    def __init__(self, column: Input, name: str, sql: Engine) -> None:
        super().__init__(column, name, sql)
        bare = self._bare()
        if typed := bare == name and not self.how.missing:
            cast = f"{name} + 0" if sql.standard else sql.cast(name, "DOUBLE")
            self.value, self.nan = cast if sql.loose else name, sql.is_nan(name, "number")
        else:
            huge = any(abs(n) >= 2**53 for n in column.thresholds if isinstance(n, int))
            cast = sql.cast(bare, "BIGINT" if huge else "DOUBLE")
            self.null = self.value = self.unless_missing(cast, self.how.missing)
            self.nan = sql.is_nan(self.value, "number")
        # SQLite compares text with a cast as a number if it spells one, and other text sorts last.
        stray = f"{bare} <> {sql.cast(bare, 'DOUBLE')}"
        if sql.standard and typed:
            stray += f" AND {name} > CAST(1e19 AS FLOAT8)"  # which no rounded integer is
        elif sql.standard:  # PostgreSQL compares no text with a number, so look at its characters
            text = f"TRIM(CAST({bare} AS TEXT))"
            odd = f"LTRIM({text}, '0123456789+-.eE') <> '' OR RTRIM({text}, '0123456789.') = {text}"
            stray = f"({odd}) AND ABS({self.value}) < 1e308"
        self.refuse(stray)
        for sentinel in column.sentinels:
            self.null = self.value = f"NULLIF({self.value}, {sql.constant(sentinel)})"

    def _bare(self) -> str:
        """Return the cell without its unit and its separators, or the column if it had none."""
        how = self.how
        changes = dict.fromkeys(how.grouping + " " * bool(how.unit), "")
        if how.unit:
            changes = {how.unit: "e-2" if how.unit == "%" else ""} | changes
        if not how.plain:
            changes |= {"(": "-", ")": ""}
        if self.column.comma:
            changes[","] = "."
        if not (changes or how.padding.strip(" ")):
            return self.name
        bare = self.only_text() if self.column.needs_text else self.text
        for old, new in changes.items():
            bare = self.sql.replace(bare, old, new)
        return bare

    def tests(self, question: Question, side: bool) -> list[str]:
        if isinstance(question, AtMost):
            return [f"{self.value} {self.sql.comparison(question.threshold, side)}"]
        if isinstance(question, OneOf):
            return [self.sql.among(self.value, in_order(question.values), side)]
        return []


class Levels(Cells):
    """Text or booleans. Words for a missing cell are listed among the levels that they follow."""

    def __init__(self, column: Input, name: str, sql: Engine) -> None:
        super().__init__(column, name, sql)
        how, self._lower = self.how, False
        self._spellings: dict[Value, list[Value]] = {level: [level] for level in column.levels}
        if column.kind == "boolean":
            self._booleans()
        else:
            self._texts()
        for spelling, level in how.variants.items():
            self._spellings.setdefault(level, []).append(spelling)
        if column.kind == "boolean" and self._lower:
            every = self._listed([*self._spellings[False], *self._spellings[True]])
            self.refuse(sql.among(self.value, every, False))

    def _booleans(self) -> None:
        if self.sql.loose or self.how.missing or self.how.padding or self.how.variants:
            self._spellings = {truth: list(texts) for truth, texts in _AS_TEXT.items()}
            self.value, self._lower = f"LOWER({self.text})", True

    def _texts(self) -> None:
        how, sql = self.how, self.sql
        meanings = {str(level): level for level in self.column.levels} | dict(how.variants)
        truths = {text: _TRUTHS.get(text.lower()) for text in meanings}
        numbers = list(filter(_NUMBER.fullmatch, meanings))
        untidy = how.missing or how.padding or how.variants
        self.value = sql.trim(self.name, how.padding)
        if meanings and None not in truths.values():
            # A loader may have made booleans of these, which no engine compares with other words.
            level_for = {truth: meanings[text] for text, truth in truths.items()}
            if any(level_for[truths[text]] != level for text, level in meanings.items()):
                self.value = self.only_text()
            elif untidy or any(text.lower() in ("true", "false") for text in meanings):
                self.value = self.text
                for truth, level in level_for.items():
                    self._spellings[level] += _AS_TEXT[bool(truth)]
        elif numbers and (untidy or not all(map(_INTEGER.fullmatch, numbers))):
            self.value = self.only_text()  # as a number, 007 would be 7, and 7 could be 7.0
        # One spelling in lower case stands for all, unless case tells two cells apart.
        cells: dict[str, Value | None] = {**meanings, **dict.fromkeys(how.missing)}
        lowered = {text.lower(): meaning for text, meaning in cells.items()}
        if len(lowered) < len(cells) and all(
            text.isascii() and lowered[text.lower()] == meaning for text, meaning in cells.items()
        ):
            self.value, self._lower = f"LOWER({self.value})", True
        self.value = sql.exact_text(self.value)

    def _listed(self, spellings: Iterable[Value]) -> list[Value]:
        def as_compared(text: str) -> str:
            return (text.lower() if self._lower else text).strip(self.how.padding)

        return list(dict.fromkeys(as_compared(s) if isinstance(s, str) else s for s in spellings))

    def tests(self, question: Question, side: bool) -> list[str]:
        levels = in_order(question.values) if isinstance(question, OneOf) else []
        spellings = [each for level in levels for each in self._spellings[level]]
        listed = self._listed([*spellings, *self.how.missing * question.missing])
        return [self.sql.among(self.value, listed, side)] if listed else []


class Instants(Cells):
    """Dates, times or timestamps: compared as ISO text in SQLite and the default, or else typed."""

    def __init__(self, column: Input, name: str, sql: Engine) -> None:
        super().__init__(column, name, sql)
        self._limit: Callable[[Any], str]
        if column.needs_text:
            self.text = self.only_text()
        if not column.thresholds:
            value = name
        elif self.how.zoned and sql.standard:
            raise PureTreeError("the default SQL can't read time zones.", NAME_A_DIALECT)
        else:
            value = self._as_text() if sql.loose else self._typed()
        self.value = self.unless_missing(value, self.how.missing)
        self.null = self.value if self.how.missing else name

    def _either(self, iso: str, spelled: str) -> str:
        """Return the first for a cell that is typed or in ISO 8601, and else the second."""
        if self.column.needs_text:
            return spelled
        if self.column.kind == "time":
            return f"CASE WHEN {self.text} LIKE '__:__:__' THEN {iso} ELSE {spelled} END"
        # A year such as 0024 is a loader's misreading of a short one.
        typed = f"{self.text} LIKE '____-__-__%' AND {self.text} NOT LIKE '00%'"
        return f"CASE WHEN {typed} THEN {iso} ELSE {spelled} END"

    def _typed(self) -> str:
        sql, how, kind = self.sql, self.how, str(self.column.kind)
        if kind == "time" and (how.zoned or (how.date_format and not sql.has_times)):
            raise PureTreeError("this SQL can't read times of day with zones or with PM.", IF_TIDY)
        whole_day = kind == "date" and (how.zoned or sql.dates_have_times)
        target = "TIMESTAMPTZ" if how.zoned else "TIMESTAMP" if whole_day else kind.upper()
        self._limit = lambda t: sql.instant(
            datetime.combine(t, time.max) if whole_day else t, how.zoned
        )
        if not (pattern := how.date_format):
            return sql.cast(self.text if how.padding else self.name, target)
        text = self.text
        if "%Y" in pattern and re.search("[^%\\w]", pattern):
            # An engine would take 24 for the year 24, so spoil a cell whose year is short.
            shape = sql.literal(re.sub("%.", lambda f: "____" if f[0] == "%Y" else "%", pattern))
            text = f"CASE WHEN {text} NOT LIKE {shape} THEN 'no date' ELSE {text} END"
        return self._either(sql.cast(self.text, target), sql.cast(sql.parse(text, pattern), target))

    def _as_text(self) -> str:
        kind, iso = self.column.kind, self.text
        if pieces := _rearranged(iso, self.how.date_format or ""):
            iso = self._either(iso, pieces)
        if self.how.zoned:
            return self._in_utc(iso)
        shape = "__:__%" if kind == "time" else "____-__-__%"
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
    """Return `text` in ISO 8601 if its pattern has only fields of a fixed width.

    A cell of another shape becomes empty, and so a stray.
    """
    fields, start = {}, 1
    for piece in re.findall("%.|.", pattern):
        if piece.startswith("%") and piece not in _FIELD_WIDTHS:
            return None
        width = _FIELD_WIDTHS.get(piece, 1)
        fields[piece], start = f"SUBSTR({text}, {start}, {width})", start + width
    if "%m" in fields:
        fields.setdefault("%d", "'01'")
    joints = {"%Y": "", "%m": "-", "%d": "-", "%H": " " * ("%d" in fields), "%M": ":", "%S": ":"}
    parts = [
        part
        for f, j in joints.items()
        if f in fields
        for part in [f"'{j}'"] * bool(j) + [fields[f]]
    ]
    if not parts:
        return None
    shape = re.sub("%.", lambda field: "_" * _FIELD_WIDTHS[field[0]], pattern).replace("'", "_")
    return f"CASE WHEN {text} NOT LIKE '{shape}' THEN '' ELSE {' || '.join(parts)} END"


def cells_for(column: Input, name: str, sql: Engine) -> Cells:
    """Return the reader of a column's kind."""
    kinds = {None: Cells, "number": Numbers, "text": Levels, "boolean": Levels}
    return kinds.get(column.kind, Instants)(column, name, sql)
