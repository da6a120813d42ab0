"""A tree as one SQL ``CASE`` expression."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from typing import Any, Literal

from puretree.core.errors import PureTreeError
from puretree.core.questions import Question
from puretree.core.tree import Tree
from puretree.core.values import Feature, Label
from puretree.data.schema import Schema
from puretree.writing.cascade import Cascade, answering, cascade
from puretree.writing.inputs import inputs
from puretree.writing.sql_cells import ColumnSql, LevelSql, NumberSql
from puretree.writing.sql_dialects import SqlEngine
from puretree.writing.sql_instants import InstantSql

# SQL Server allows 10 levels of CASE and old SQLite about 15, the query around ours included.
MAX_NESTING = 6
# MySQL, Spark and BigQuery would read "age" as text and give wrong labels. They have no ISNULL.
_GUARD = "  WHEN 0 ISNULL THEN NULL /* stops engines other than SQLite, DuckDB and PostgreSQL */"
_READERS = {None: ColumnSql, "number": NumberSql, "text": LevelSql, "boolean": LevelSql}


def to_sql(
    tree: Tree,
    *,
    dialect: str | None = None,
    schema: Schema | None = None,
    probability: Label | None = None,
    leaf: bool = False,
    columns: Mapping[Any, str] | None = None,
    case: Literal["lower", "upper"] | None = None,
    tidy: bool = False,
) -> str:
    """Return a ``CASE`` expression that gives the tree's label for each row of a table.

    It gives instead one label's `probability`, or with `leaf` the leaf's number. `dialect` is any
    that sqlglot knows; the default runs on SQLite, DuckDB and PostgreSQL. With `schema` it reads
    cells as the training file spelled them, unless the table is `tidy`. `columns` gives the table's
    name for a feature where that differs, and `case` puts all other names in lower or upper case.

    Law: it agrees with `predict`, with NULL and NaN as missing cells, or the query fails.
    Cost: O(nodes log nodes) at worst, and O(nodes) for a chain of any depth.

    >>> from puretree import AtMost, Leaf, Split
    >>> print(to_sql(Split(AtMost("age", 17), Leaf("child"), Leaf("adult")), dialect="duckdb"))
    CASE
      WHEN "age" <= 17 THEN 'child'
      ELSE 'adult'
    END
    """
    sql, exported = SqlEngine(dialect), answering(tree, probability, leaf)
    asked = inputs(tree, exported, schema, tidy=tidy)
    names = {f: str((columns or {}).get(f, sql.folded(str(f), case))) for f in asked}
    cells = {
        f: _READERS.get(asked[f].kind, InstantSql)(asked[f], sql.name(name), sql)
        for f, name in names.items()
    }
    _check_apart(names, sql)
    literal = cache(sql.literal)

    @cache
    def condition(question: Question, side: bool) -> str:
        return cells[question.feature].condition(question, side)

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

    whole = cascade(exported)
    if not whole.tests:
        return literal(whole.otherwise)
    head = [*_comment(cells.values() if schema else ()), *_refusals(cells, names, sql)]
    return "\n".join(["CASE", *head, *arms(whole, 1), "END"])


def _check_apart(names: Mapping[Feature, str], sql: SqlEngine) -> None:
    owners: dict[str, Feature] = {}
    for feature, name in names.items():
        if (other := owners.setdefault(sql.identity(name), feature)) != feature:
            raise PureTreeError(
                f"{other!r} and {feature!r} would be one column in SQL.",
                "Give one of them another name.",
            )


def _comment(columns: Iterable[ColumnSql]) -> Iterator[str]:
    """Yield the lines that say what each column must hold."""
    for cells in columns:
        words = cells.column.holds().replace("*", "\\x2a").replace("${", "\\x24{")
        yield f"  /* {words} */"


def _refusals(
    cells: Mapping[Feature, ColumnSql], names: Mapping[Feature, str], sql: SqlEngine
) -> list[str]:
    """Return the arms that stop an engine at a cell that it would otherwise misread."""
    faults = [
        ("\n      OR ".join(each.strays), f"{names[feature]} must hold {each.column.needs}")
        for feature, each in cells.items()
        if each.strays
    ]
    if not sql.standard:
        return [f"  {sql.refusal(test, words)}" for test, words in faults]
    # SQLite reads an unknown name in double quotes as text, which only strays would give away.
    faults += [
        (f"{each.text} = {sql.literal(names[feature])}", f"the table lacks {names[feature]}")
        for feature, each in cells.items()
        if not each.checked and names[feature] not in each.column.levels
    ]
    arms = [f"    WHEN {test} THEN {sql.literal(words)}" for test, words in faults]
    opening = "  WHEN JSON(CASE /* fails on a cell that SQLite would misread */"
    return [_GUARD, *([opening, *arms, "  END) NOTNULL THEN NULL"] if arms else [])]
