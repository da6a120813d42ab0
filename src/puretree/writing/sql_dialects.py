"""How each SQL engine spells names, values and NaN so that they mean what they do in Python."""

import re
import struct
import sys
from collections.abc import Sequence
from decimal import Decimal
from functools import cache, reduce
from math import inf, ulp
from typing import Any

from sqlglot import Dialect, Dialects, exp

from puretree.core.errors import Option, PureTreeError
from puretree.core.instants import INSTANT_KINDS, Instant
from puretree.core.values import Kind, Value, float_at_most

# What a terminal would act on, and the start of a variable that Spark and Hive would fill in.
_UNSAFE = re.compile(r"([\x00-\x1f\x7f-\x9f]|\$(?=\{))")
_UNQUOTABLE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")
_SURROGATE = re.compile(r"[\ud800-\udfff]")

_STANDARD = "dialect"  # the name of sqlglot's base class
_ALIKE = {"spark2": "spark", "tsql": "tsql"}  # engines whose descendants compare as they do
_ANY_NAN = "NOT ({0} <= 0 OR {0} * -1e0 < 0)"  # holds whether NaN is unordered or the greatest
_UNEQUAL = "{0} <> {0}"
_NAN = {
    **dict.fromkeys(["sqlite", "mysql", "tsql"], ""),
    **dict.fromkeys(["duckdb", "spark"], "ISNAN({0})"),
    _STANDARD: "CAST({0} AS TEXT) IN ('NaN', 'nan', '-nan')",
    "postgres": "{0} = FLOAT8 'NaN'",
    "bigquery": "IS_NAN({0})",
}
_NOT_NAN = {
    "= FLOAT8 'NaN'": "<> FLOAT8 'NaN'",
    "IN ('NaN', 'nan', '-nan')": "NOT IN ('NaN', 'nan', '-nan')",
}

# For a column of unknown type, where the text 'NaN' is a level like any other.
_FLOAT_NAN = (
    "(LOWER(%s) IN ('double', 'float', 'real', 'double precision') "
    "AND LOWER(CAST({0} AS %s)) IN ('nan', '-nan'))"
)
_UNTYPED_NAN = {
    **dict.fromkeys(["sqlite", "mysql", "tsql"], ""),
    **dict.fromkeys([_STANDARD, "duckdb"], _FLOAT_NAN % ("TYPEOF({0})", "VARCHAR")),
    "spark": _FLOAT_NAN % ("TYPEOF({0})", "STRING"),
    "postgres": _FLOAT_NAN % ("CAST(PG_TYPEOF({0}) AS TEXT)", "TEXT"),
    "snowflake": _FLOAT_NAN % ("TYPEOF(TO_VARIANT({0}))", "VARCHAR"),
}

# These engines ignore letter case unless told otherwise. MySQL also ignores spaces at the end.
_EXACT_TEXT = {
    "mysql": "CAST(CONVERT({0} USING utf8mb4) AS BINARY)",
    "tsql": "{0} COLLATE Latin1_General_BIN2",
}

# Where sqlglot's own choice would be a type of one character, or of four bytes, or not a CAST's.
_TYPES = {
    (_STANDARD, "DOUBLE"): "FLOAT8",
    ("sqlite", "DOUBLE"): "NUMERIC",
    ("sqlite", "BIGINT"): "NUMERIC",
    ("oracle", "TEXT"): "VARCHAR2(4000)",
    ("oracle", "DOUBLE"): "BINARY_DOUBLE",
    ("tsql", "TEXT"): "NVARCHAR(MAX)",
}
# These engines make NULL or 0 of text that they can't read, where others fail.
_FAILURES = {
    "sqlite": "JSON_EXTRACT('{{}}', {0})",
    "mysql": "(SELECT {0} UNION ALL SELECT NULL)",
    "spark": "RAISE_ERROR({0})",
}
_NAME_BYTES = {_STANDARD: 63, "postgres": 63, "redshift": 127}  # the rest is silently dropped
_ORACLE_LIST = 1000
NAME_A_DIALECT = "Name a dialect with ", Option("dialect"), "."
IF_TIDY = "If the table holds clean, typed values, pass ", Option("tidy", True), "."


class SqlEngine:
    """The pieces of SQL for one dialect.

    It is `loose` if a column may hold cells of any type, as in SQLite and so in the default. It
    is `forgiving` if a cast that fails may give NULL or 0.
    """

    def __init__(self, name: str | None) -> None:
        try:
            self._dialect = Dialect.get_or_raise(name.lower() if isinstance(name, str) else name)
        except ValueError:
            known = ", ".join(sorted(each.value for each in Dialects if each.value))
            raise PureTreeError(f"no SQL dialect is named {name!r}; there are {known}.") from None
        self._write = self._dialect.generator().generate
        self._quoted = cache(self._text)
        lineage = [each.__name__.lower() for each in type(self._dialect).__mro__]
        self._family = set(lineage)
        self._name = next((_ALIKE[each] for each in lineage if each in _ALIKE), lineage[0])
        strategy = self._dialect.normalization_strategy.name
        self._ignores_case = self._name in (_STANDARD, "mysql") or "INSENSITIVE" in strategy
        self.standard = self._name == _STANDARD
        self.loose = self._name in (_STANDARD, "sqlite")
        self.trims_only_text = self.loose or self._name in ("duckdb", "postgres", "bigquery")
        self.forgiving = self._name in ("mysql", "spark")
        self.nan_equals_nan = self._name in (_STANDARD, "duckdb", "postgres")
        self.has_booleans = self._family.isdisjoint({"tsql", "oracle", "teradata"})
        self.has_zones = "mysql" not in self._family
        self.has_times = "hive" not in self._family
        self.dates_have_times = self._name == "oracle"

    def folded(self, name: str, case: str | None) -> str:
        """Return a name in the "lower" or "upper" case in which the engine keeps unquoted ones."""
        if case not in (None, "lower", "upper"):
            raise PureTreeError(f"case must be 'lower' or 'upper', not {case!r}.")
        fold = str.lower if case == "lower" else str.upper
        letters = "[A-Za-z]+" if self._name in (_STANDARD, "postgres") else ".+"
        return re.sub(letters, lambda found: fold(found[0]), name) if case else name

    def identity(self, name: str) -> str:
        """Return what two names have in common that the engine takes for one."""
        kept = name.encode()[: _NAME_BYTES.get(self._name)].decode(errors="ignore")
        return kept.lower() if self._ignores_case else kept

    def name(self, name: str) -> str:
        """Return a quoted column name."""
        if not name or _UNQUOTABLE.search(name) or ("${" in name and "hive" in self._family):
            raise PureTreeError(f"SQL can't name the column {name!r}. Give it another name.")
        if self._name == "sqlite":  # which reads an unknown name in double quotes as text
            return "`" + name.replace("`", "``") + "`"
        return self._write(exp.to_identifier(name, quoted=True))

    def is_nan(self, name: str, kind: Kind | None) -> list[str]:
        """Return the test for NaN, if the column can hold one."""
        test = _NAN.get(self._name, _ANY_NAN) if kind else _UNTYPED_NAN.get(self._name, _UNEQUAL)
        return [test.format(name)] if test and kind in (None, "number") else []

    def negated(self, nan: str) -> str:
        """Return the opposite of a test for NaN."""
        for ending, opposite in _NOT_NAN.items():
            if nan.endswith(ending):
                return nan.removesuffix(ending) + opposite
        return f"NOT {nan}".removeprefix("NOT NOT ")

    def exact_text(self, name: str) -> str:
        """Return a text column in the form that compares as Python's strings do."""
        return _EXACT_TEXT.get(self._name, "{0}").format(name)

    def cast(self, value: str, kind: str) -> str:
        """Return `value` converted to a type, which is named as in DuckDB."""
        if own := _TYPES.get((self._name, kind)):
            return f"CAST({value} AS {own})"
        return self._write(exp.Cast(this=exp.Var(this=value), to=exp.DataType.build(kind)))

    def trim(self, text: str, padding: str) -> str:
        """Return `text` without any of those characters at its ends."""
        if padding in ("", " "):
            return f"TRIM({text})" if padding else text
        if self._name in ("mysql", "oracle"):  # whose TRIM takes no set of characters
            raise PureTreeError(f"this SQL can't strip the file's padding, {padding!r}.", IF_TIDY)
        marks = exp.Var(this=self.literal(padding))
        if self._name == "postgres":  # sqlglot would write TRIM(marks FROM text), as Spark needs
            return f"TRIM({text}, {marks})"
        return self._write(exp.Trim(this=exp.Var(this=text), expression=marks))

    def replace(self, text: str, old: str, new: str) -> str:
        """Return `text` with each `old` replaced."""
        function = "OREPLACE" if self._name == "teradata" else "REPLACE"
        return f"{function}({text}, {self.literal(old)}, {self.literal(new)})"

    def parse(self, text: str, pattern: str) -> str:
        """Return the timestamp that `text` spells by a `strptime` pattern."""
        own = pattern.replace("%p", "AM") if self._name == "postgres" else pattern
        call = self._write(exp.StrToTime(this=exp.Var(this=text), format=exp.Literal.string(own)))
        # sqlglot passes on what it can't translate, and an engine may then skip that field.
        known, fields = self._dialect.INVERSE_TIME_MAPPING, set(re.findall("%.", own))
        untranslated = known and "%" not in "".join(known.values()) and fields - set(known)
        other_century = "%y" in fields and self._name not in ("duckdb", "bigquery")
        if untranslated or other_century or call.startswith("STR_TO_TIME("):
            raise PureTreeError(f"this SQL can't read dates or times as {pattern}.", IF_TIDY)
        return call

    def among(self, subject: str, values: Sequence[Value], inside: bool = True) -> str:
        """Return the test that `subject` is one of some values, or is none of them."""
        oracle = self._name == "oracle"  # to which '' is NULL, and so spoils NOT IN
        listed = [self.constant(value) for value in values if not (oracle and value == "")]
        if not listed:
            return "1 = 0" if inside else f"{subject} IS NOT NULL"
        if len(listed) == 1:
            return f"{subject} {'=' if inside else '<>'} {listed[0]}"
        size = _ORACLE_LIST if oracle else len(listed)
        tests = [
            f"{subject} {'IN' if inside else 'NOT IN'} ({', '.join(listed[start : start + size])})"
            for start in range(0, len(listed), size)
        ]
        return tests[0] if len(tests) == 1 else f"({(' OR ' if inside else ' AND ').join(tests)})"

    def refusal(self, test: str, message: str) -> str:
        """Return an arm of a CASE that stops the engine, with a message, where `test` holds."""
        words = self.literal(message)
        if failure := _FAILURES.get(self._name):
            return f"WHEN {test} THEN {failure.format(words)}"
        return f"WHEN {self.cast(f'CASE WHEN {test} THEN {words} END', 'DOUBLE')} = 0 THEN NULL"

    def instant(self, instant: Instant, zoned: bool) -> str:
        """Return a date, a time or a timestamp. A `zoned` one says that it is in UTC."""
        kind = INSTANT_KINDS[type(instant)].upper()
        if zoned:
            return self.cast(f"'{instant}+00:00'", "TIMESTAMPTZ")
        if self._name in ("duckdb", "postgres", "oracle"):
            return f"{kind} '{instant}'"
        return self.cast(f"'{instant}'", kind)

    def comparison(self, threshold: float, at_most: bool) -> str:
        """Return ``<= threshold`` or its opposite, exact for integer and float columns alike."""
        operator = "<=" if at_most else ">"
        if abs(threshold) >= 10**38:  # past every integer type, so only floats matter
            if threshold < -sys.float_info.max:
                raise PureTreeError("SQL has no number as low as one of the tree's thresholds.")
            threshold = float_at_most(threshold)
        elif abs(threshold) < 2**53 and (abs(threshold) > 2**24 or "hive" in self._family):
            # A 32-bit float would round a large integer, and Spark would cut text to an integer.
            threshold = float(threshold)
        elif float(threshold) > threshold:  # a float column rounds it up, to where `<` is right
            operator, threshold = "<" if at_most else ">=", threshold + 1
        return f"{operator} {self.constant(threshold)}"

    def constant(self, value: Value) -> str:
        """Return a value to compare with: 17.5 for ``17.5e0``, if every type holds it exactly."""
        text = self.literal(value)
        short = isinstance(value, float) and abs(value) < 2**24 and len(text) < 12
        exact = short and struct.unpack("f", struct.pack("f", value)) == (value,)
        return text.removesuffix("e0") if exact and self._name in (_STANDARD, "duckdb") else text

    def literal(self, value: Value) -> str:
        """Return a label, a level or a threshold."""
        if isinstance(value, str):
            return self._quoted(value)
        if isinstance(value, bool):
            return str(value).upper() if self.has_booleans else str(int(value))
        if value in (inf, -inf):
            raise PureTreeError("SQL has no way to write an infinite label or level.")
        return str(value) if isinstance(value, int) else self._float(value)

    def _float(self, number: float) -> str:
        text = repr(number)
        if self._name in (_STANDARD, "sqlite"):
            # SQLite can misread digits that lie nearly halfway between two floats, or are tiny.
            if 0 < abs(number) < 1e-280:
                return f"{number * 2.0**200:.17e} * {2.0**-200:.17e}"
            if _near_halfway(text, number):
                text = f"{number:.17e}"
        if "e" in text or self._name in ("sqlite", "postgres"):
            return text
        return f"{text}e0"  # with no exponent it would be a DECIMAL

    def _text(self, text: str) -> str:
        if _SURROGATE.search(text):
            raise PureTreeError(f"SQL can't hold {text!r}, which is not valid Unicode.")
        if self._name == _STANDARD:
            if _UNQUOTABLE.search(text):
                raise PureTreeError(f"the default SQL can't spell {text!r}.", NAME_A_DIALECT)
            return self._write(exp.Literal.string(text))
        return self._write(_joined([self._piece(*each) for each in enumerate(_UNSAFE.split(text))]))

    def _piece(self, place: int, text: str) -> Any:
        """Return a run of safe characters or, at an odd place, an unsafe one by its code."""
        if place % 2 == 0:
            return exp.National(this=text) if self._name == "tsql" else exp.Literal.string(text)
        if self._name == "mysql":  # whose CHAR takes bytes, and gives bytes unless told otherwise
            return exp.Var(this=f"CHAR(0x{text.encode().hex()} USING utf8mb4)")
        return exp.Chr(expressions=[exp.Literal.number(ord(text))])


def _near_halfway(digits: str, number: float) -> bool:
    """Return whether the digits of a float are almost as near to one of its neighbours."""
    return float(abs(Decimal(digits) - Decimal(number))) > 0.49 * ulp(number)


def _joined(parts: list[Any]) -> Any:
    """Concatenate. A long list goes by halves, since engines limit the depth of an expression."""
    if len(parts) > 8:
        halves = parts[: len(parts) // 2], parts[len(parts) // 2 :]
        parts = [exp.Paren(this=_joined(half)) for half in halves]
    return reduce(lambda a, b: exp.DPipe(this=a, expression=b), parts)
