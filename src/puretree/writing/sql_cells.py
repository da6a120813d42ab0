"""How SQL reads one column's cells as puretree read them, whether they are typed or still text."""

import re
from collections.abc import Iterable

from puretree.core.errors import PureTreeError
from puretree.core.questions import AtMost, OneOf, Question
from puretree.core.values import Value, in_order
from puretree.writing.inputs import Input
from puretree.writing.sql_dialects import IF_TIDY, SqlEngine

# What loaders take for a boolean, and what they then make of it as text.
_TRUTHS = {"true": True, "yes": True, "t": True, "false": False, "no": False, "f": False}
_AS_TEXT = {True: ("true", "1", "1.0"), False: ("false", "0", "0.0")}
_NUMBER = re.compile(r"[-+]?(\d++\.?\d*+|\.\d++)([eE][-+]?\d++)?")
_INTEGER = re.compile(r"0|-?[1-9]\d{0,14}")


class ColumnSql:
    """A column that is only asked whether it is missing, and what the other kinds share.

    `value` is the cell as the tree compares it, `null` is what is NULL if the cell is missing, and
    `nan` holds any test for NaN. `strays` are tests for a cell that the engine would misread; they
    run before any question. The column is `checked` if every unknown word is a stray.
    """

    def __init__(self, column: Input, name: str, sql: SqlEngine) -> None:
        self.column, self.name, self.sql, self.how = column, name, sql, column.spelling
        self.text = sql.trim(sql.cast(name, "TEXT"), self.how.padding)
        self.value, self.strays, self.checked = name, list[str](), False
        self.null, self.nan = name, sql.is_nan(name, None) if column.kind is None else []

    def condition(self, question: Question, side: bool) -> str:
        """Return what is true of just the rows that give this answer. For others it may be NULL."""
        known = self.tests(question, side)
        if question.missing == side:
            if known and self.null != self.name and self.sql.has_booleans:
                return " OR ".join([f"COALESCE({known[0]}, TRUE)", *self.nan])  # reads it once
            return " OR ".join([*known, f"{self.null} IS NULL", *self.nan])
        # NaN is at most no threshold and is none of the levels, so only a "no" must rule it out.
        numbers = [] if side else list(map(self.sql.negated, self.nan))
        return " AND ".join([*(known or [f"{self.null} IS NOT NULL"]), *numbers])

    def tests(self, question: Question, side: bool) -> list[str]:
        """Return what a cell that is not NULL must meet."""
        return []

    def unless_missing(self, value: str) -> str:
        """Return `value`, or NULL for a cell that is one of the words for a missing one."""
        if not (words := self.how.missing):
            return value
        return f"CASE WHEN {self.sql.among(self.text, words, False)} THEN {value} END"

    def refuse(self, test: str) -> None:
        """Note a test for a stray cell, which no word for a missing one is."""
        if self.how.missing:
            test = f"{self.sql.among(self.text, self.how.missing, False)} AND {test}"
        self.strays.append(test)
        self.checked = True

    def only_text(self) -> str:
        """Return the cell's text in a way that fails if a loader has made a number of it."""
        if self.sql.loose:
            self.strays.append(f"{self.name} < ''")  # every number sorts before any text
        padded = any(str(level) != str(level).strip(" ") for level in self.column.levels)
        if self.sql.trims_only_text:
            return self.sql.trim(self.name, self.how.padding or ("" if padded else " "))
        if self.column.needs_text:
            raise PureTreeError(
                f"this SQL can't tell whether a loader misread column {self.column.name!r}.",
                IF_TIDY,
            )
        return self.sql.trim(self.name, self.how.padding)  # and it compares 7 with '007' as numbers


class NumberSql(ColumnSql):
    """Numbers, which are cast only if the file or the engine could have left them as text."""

    def __init__(self, column: Input, name: str, sql: SqlEngine) -> None:
        super().__init__(column, name, sql)
        bare = self._bare()
        typed = bare == name and not self.how.missing
        if typed:
            cast = f"{name} + 0" if sql.standard else sql.cast(name, "DOUBLE")
            self.value, self.nan = cast if sql.loose else name, sql.is_nan(name, "number")
        else:
            huge = any(abs(n) >= 2**53 for n in column.thresholds if isinstance(n, int))
            cast = sql.cast(bare, "BIGINT" if huge else "DOUBLE")
            if sql.nan_equals_nan and not huge:
                cast = f"NULLIF({cast}, 'NaN')"
            self.null = self.value = self.unless_missing(cast)
            self.nan = [] if sql.nan_equals_nan else sql.is_nan(self.value, "number")
        self._refuse_words(bare, typed=typed)
        for sentinel in column.sentinels:
            self.null = self.value = f"NULLIF({self.value}, {sql.constant(sentinel)})"
        if self.how.unit == "%":  # a bare 0.07 is a share, but a bare 7 may be 7% or 700%
            unsigned = f"{sql.replace(self.text, '%', '')} = {self.text}"
            size = f"ABS({self.value})"
            self.strays.append(f"{unsigned} AND {size} > 1 AND {size} < 1e38")  # and so is finite

    def _refuse_words(self, bare: str, *, typed: bool) -> None:
        """Stop at text that is no number, on the engines that would take it for one."""
        sql, name = self.sql, self.name
        # SQLite compares text with a cast as a number if it spells one, and other text sorts last.
        stray = f"{bare} <> {sql.cast(bare, 'DOUBLE')}"
        if sql.standard and typed:
            stray += f" AND {name} > CAST(1e19 AS FLOAT8)"  # which no rounded integer is
        elif sql.standard:  # PostgreSQL compares no text with a number, so look at its characters
            text = f"TRIM(CAST({bare} AS TEXT))"
            odd = f"LTRIM({text}, '0123456789+-.eE') <> '' OR RTRIM({text}, '0123456789.') = {text}"
            stray = f"({odd}) AND ABS({self.value}) < 1e308"
        if sql.loose:
            self.refuse(stray)
        elif sql.forgiving and not self.how.plain:
            self.refuse(f"TRIM({bare}) NOT RLIKE '^[-+]?[0-9.]+([eE][-+]?[0-9]+)?$'")

    def _bare(self) -> str:
        """Return the cell without its unit and its separators, or the column if it had none."""
        how = self.how
        changes = dict.fromkeys(how.grouping, "")
        if how.unit:
            changes = {how.unit: "e-2" if how.unit == "%" else "", **changes, " ": ""}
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


class LevelSql(ColumnSql):
    """Text or booleans. Words for a missing cell are listed among the levels that they follow."""

    def __init__(self, column: Input, name: str, sql: SqlEngine) -> None:
        super().__init__(column, name, sql)
        how, self._lower = self.how, False
        self._spellings: dict[Value, list[Value]] = {level: [level] for level in column.levels}
        if column.kind == "boolean":
            self._booleans()
        else:
            self._texts()
        for spelling, level in how.variants.items():
            self._spellings.setdefault(level, []).append(spelling)
        if column.kind == "boolean" and sql.loose:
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
        listed = self._listed([*spellings, *(self.how.missing if question.missing else ())])
        return [self.sql.among(self.value, listed, side)] if listed else []
