"""A tree as one SQL ``CASE`` expression."""

from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any

from puretree.core import walk
from puretree.core.errors import PureTreeError
from puretree.core.questions import AtMost, OneOf, Question
from puretree.core.tree import Tree
from puretree.core.values import KINDS, Feature, Kind, in_order
from puretree.data.schema import Schema, described
from puretree.writing.cascade import Cascade, cascade
from puretree.writing.sql_dialects import Spelling

# SQL Server allows 10 levels of CASE and old SQLite about 15, the query around ours included.
MAX_NESTING = 6
# MySQL, Spark and BigQuery would read "age" as text and give wrong labels. They have no ISNULL.
_GUARD = "  WHEN 0 ISNULL THEN NULL /* stops engines other than SQLite, DuckDB and PostgreSQL */"


def to_sql(
    tree: Tree,
    *,
    dialect: str | None = None,
    schema: Schema | None = None,
    columns: Mapping[Any, str] | None = None,
) -> str:
    """Return a ``CASE`` expression that gives the tree's label for each row of a table.

    `dialect` is any that sqlglot knows; the default runs on SQLite, DuckDB and PostgreSQL, and is
    a syntax error on engines that would misread it. `columns` gives the table's name for a feature
    where that differs. `schema` shortens the test of a column only asked whether it is missing.

    Law: it agrees with `predict`, with NULL and NaN as missing cells.
    Cost: O(nodes log nodes) at worst, and O(nodes) for a chain of any depth.

    >>> from puretree import Leaf, Split
    >>> print(to_sql(Split(AtMost("age", 17), Leaf("child"), Leaf("adult")), dialect="duckdb"))
    CASE
      WHEN "age" <= 17 THEN 'child'
      ELSE 'adult'
    END
    """
    spelling = Spelling(dialect)
    kinds = _kinds(tree, schema)
    names = _names(list(kinds), columns or {}, spelling)
    literal = cache(spelling.literal)

    @cache
    def condition(question: Question, side: bool) -> str:
        return _condition(
            question, side, names[question.feature], kinds[question.feature], spelling
        )

    def arms(steps: Cascade, level: int, guard: tuple[str, ...] = ()) -> Iterator[str]:
        """Yield the inside of a CASE. Where it may nest no more, `guard` holds the way here."""
        indent = "  " * level
        for question, side, then in reversed(steps.tests):
            passed = condition(question, side)
            if then.tests and level < MAX_NESTING:
                yield f"{indent}WHEN {passed} THEN CASE"
                yield from arms(then, level + 1)
                yield f"{indent}END"
            else:
                yield from arms(then, level, (*guard, passed))
        when = " AND ".join(f"({part})" if len(guard) > 1 else part for part in guard)
        yield f"{indent}{f'WHEN {when} THEN' if guard else 'ELSE'} {literal(steps.otherwise)}"

    whole = cascade(tree)
    if not whole.tests:
        return literal(whole.otherwise)
    return "\n".join(["CASE", *([] if dialect else [_GUARD]), *arms(whole, 1), "END"])


def _kinds(tree: Tree, schema: Schema | None) -> dict[Feature, Kind | None]:
    """Return the type of each feature's cells, where it is known: only numbers can be NaN."""
    kinds = walk.kinds(tree)
    walk.labels(tree)  # a CASE has one type
    for column in described(schema):
        if column.name in kinds and kinds[column.name] is None:
            unsure = None if column.kind == "text" else column.kind
            kinds[column.name] = KINDS[type(column.levels[0])] if column.levels else unsure
    return kinds


def _names(
    features: list[Feature], columns: Mapping[Feature, str], spelling: Spelling
) -> dict[Feature, str]:
    names = {feature: spelling.name(str(columns.get(feature, feature))) for feature in features}
    owners: dict[str, Feature] = {}
    for feature, name in names.items():
        other = owners.setdefault(name.lower() if spelling.ignores_case else name, feature)
        if other != feature:
            raise PureTreeError(
                f"{other!r} and {feature!r} would be one column in SQL. Give one another name."
            )
    return names


def _condition(question: Question, side: bool, name: str, kind: Kind | None, sql: Spelling) -> str:
    """Return what is true of just the rows that give this answer. For others it may be NULL."""
    known = []  # what a cell that is not missing must meet
    if isinstance(question, AtMost):
        known.append(f"{name} {sql.comparison(question.threshold, side)}")
    elif isinstance(question, OneOf):
        levels = in_order(question.values)
        kind = KINDS[type(levels[0])]
        subject = sql.exact_text(name) if kind == "text" else name
        known.append(
            f"{subject} {'IN' if side else 'NOT IN'} ({', '.join(map(sql.literal, levels))})"
        )
    nan = sql.is_nan(name, kind)
    if question.missing == side:
        return " OR ".join([*known, f"{name} IS NULL", *nan])
    # NaN is at most no threshold and is none of the levels, so only a "no" must rule it out.
    numbers = [] if side else [f"NOT {test}".removeprefix("NOT NOT ") for test in nan]
    return " AND ".join([*(known or [f"{name} IS NOT NULL"]), *numbers])
