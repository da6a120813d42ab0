"""How each SQL engine spells names, values and NaN so that they mean what they do in Python."""

import re
import sys
from fractions import Fraction
from functools import reduce
from math import inf, ulp
from typing import Any

from sqlglot import Dialect, Dialects, exp

from puretree.core.errors import PureTreeError
from puretree.core.values import Kind, Value, float_at_most

# What a terminal would act on, and the start of a variable that Spark and Hive would fill in.
_UNSAFE = re.compile(r"([\x00-\x1f\x7f-\x9f]|\$(?=\{))")
_UNQUOTABLE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")
_SURROGATE = re.compile(r"[\ud800-\udfff]")

_STANDARD = "dialect"  # the name of sqlglot's base class
_ALIKE = {"spark2": "spark", "tsql": "tsql"}  # engines whose descendants compare as they do
_ANY_NAN = "NOT ({0} <= 0 OR {0} * -1e0 < 0)"  # holds whether NaN is unordered or the greatest
_UNEQUAL = "{0} <> {0}"
_NAN = {"sqlite": "", "mysql": "", "tsql": "", "duckdb": "ISNAN({0})", "spark": "ISNAN({0})"}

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


class Spelling:
    """The pieces of SQL for one dialect."""

    def __init__(self, name: str | None) -> None:
        try:
            self._dialect = Dialect.get_or_raise(name.lower() if isinstance(name, str) else name)
        except ValueError:
            known = ", ".join(sorted(each.value for each in Dialects if each.value))
            raise PureTreeError(f"no SQL dialect is named {name!r}; there are {known}.") from None
        self._write = self._dialect.generator().generate
        lineage = [each.__name__.lower() for each in type(self._dialect).__mro__]
        self._family = set(lineage)
        self._name = next((_ALIKE[each] for each in lineage if each in _ALIKE), lineage[0])
        strategy = self._dialect.normalization_strategy.name
        self.ignores_case = self._name in (_STANDARD, "mysql") or "INSENSITIVE" in strategy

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

    def exact_text(self, name: str) -> str:
        """Return a text column in the form that compares as Python's strings do."""
        return _EXACT_TEXT.get(self._name, "{0}").format(name)

    def comparison(self, threshold: float, at_most: bool) -> str:
        """Return ``<= threshold`` or its opposite, exact for integer and float columns alike."""
        operator = "<=" if at_most else ">"
        if abs(threshold) >= 10**38:  # past every integer type, so only floats matter
            if threshold < -sys.float_info.max:
                raise PureTreeError("SQL has no number as low as one of the tree's thresholds.")
            threshold = float_at_most(threshold)
        elif 2**24 < abs(threshold) < 2**53:  # beside a 32-bit float, an integer would be rounded
            threshold = float(threshold)
        elif float(threshold) > threshold:  # a float column rounds it up, to where `<` is right
            operator, threshold = "<" if at_most else ">=", threshold + 1
        return f"{operator} {self.literal(threshold)}"

    def literal(self, value: Value) -> str:
        """Return a label, a level or a threshold."""
        if isinstance(value, str):
            return self._text(value)
        if isinstance(value, bool):
            bits = not self._family.isdisjoint({"tsql", "oracle"})
            return str(int(value)) if bits else str(value).upper()
        if value in (inf, -inf):
            raise PureTreeError("SQL has no way to write an infinite label or level.")
        return str(value) if isinstance(value, int) else self._float(value)

    def _float(self, number: float) -> str:
        text = repr(number)
        if self._name in (_STANDARD, "sqlite"):
            # SQLite can misread digits that lie nearly halfway between two floats, or are tiny.
            if 0 < abs(number) < 1e-280:
                return f"{number * 2.0**200:.17e} * {2.0**-200:.17e}"
            if abs(Fraction(text) - Fraction(number)) / Fraction(ulp(number)) > 0.49:
                text = f"{number:.18g}"
        return text if "e" in text else f"{text}e0"  # with no exponent it would be a DECIMAL

    def _text(self, text: str) -> str:
        if _SURROGATE.search(text):
            raise PureTreeError(f"SQL can't hold {text!r}, which is not valid Unicode.")
        if self._name == _STANDARD:
            if _UNQUOTABLE.search(text):
                raise PureTreeError(f"the default SQL can't spell {text!r}. Name a dialect.")
            return self._write(exp.Literal.string(text))
        return self._write(_joined([self._piece(*each) for each in enumerate(_UNSAFE.split(text))]))

    def _piece(self, place: int, text: str) -> Any:
        """Return a run of safe characters or, at an odd place, an unsafe one by its code."""
        if place % 2 == 0:
            return exp.National(this=text) if self._name == "tsql" else exp.Literal.string(text)
        if self._name == "mysql":  # whose CHAR takes bytes, and gives bytes unless told otherwise
            return exp.Var(this=f"CHAR(0x{text.encode().hex()} USING utf8mb4)")
        return exp.Chr(expressions=[exp.Literal.number(ord(text))])


def _joined(parts: list[Any]) -> Any:
    """Concatenate. A long list goes by halves, since engines limit the depth of an expression."""
    if len(parts) > 8:
        halves = parts[: len(parts) // 2], parts[len(parts) // 2 :]
        parts = [exp.Paren(this=_joined(half)) for half in halves]
    return reduce(lambda a, b: exp.DPipe(this=a, expression=b), parts)
