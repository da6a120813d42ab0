"""A tree as a Python module that needs only the standard library."""

from collections.abc import Iterator
from datetime import date, datetime, time
from math import inf
from typing import Any

from puretree.core.questions import AtMost, OneOf, Question
from puretree.core.tree import Tree
from puretree.core.values import Label, in_order
from puretree.data.schema import Schema
from puretree.writing import python_helpers as helpers
from puretree.writing.cascade import Cascade, answering, cascade
from puretree.writing.inputs import Input, inputs

_IMPORTS = "from datetime import date, datetime, time, timezone\nfrom decimal import Decimal\n"
_NEEDS = {"_read_number": "re", "_read_text": "unicodedata"}  # the module that a helper imports


def to_python(
    tree: Tree,
    *,
    schema: Schema | None = None,
    probability: Label | None = None,
    leaf: bool = False,
) -> str:
    """Return the source of a module whose ``predict(row)`` answers as the tree does.

    It gives instead one label's `probability`, or with `leaf` the leaf's number. With `schema` it
    also reads text as the training file spelled it, so it takes the rows of `csv.DictReader`.

    Law: it agrees with `predict`, and also raises on an absent column or a cell of the wrong kind.
    Cost: O(nodes) lines, indented at most log2(leaves) times.

    >>> from puretree import Leaf, Split
    >>> module = {}
    >>> exec(to_python(Split(AtMost("age", 17), Leaf("child"), Leaf("adult"))), module)
    >>> module["predict"]({"age": 30})
    'adult'
    """
    exported = answering(tree, probability, leaf)
    asked = inputs(tree, exported, schema).values()
    given = "leaf's number" if leaf else "label" if probability is None else "probability"
    predict = (
        "\ndef predict(row):\n"
        f'    """Return the {given} for a mapping or a sequence. None and NaN are missing."""\n'
        + "".join(_lines(cascade(exported), "    "))
    )
    used = {_helper(column) for column in asked if column.thresholds or column.levels}
    if schema:
        used.update(map(_reader, asked))
    imports = "".join(f"import {module}\n" for name, module in _NEEDS.items() if name in used)
    parts = [
        f'"""A decision tree, exported by puretree."""\n\n{imports}{_IMPORTS}',
        predict,
        *(source for name, source in helpers.QUESTIONS.items() if name in used),
        helpers.CELL_AS_READ if schema else helpers.CELL,
        *(source for name, source in helpers.READERS.items() if name in used),
        helpers.BASE,
    ]
    if schema:
        parts.append("\n# What each column must hold, and how it is read.")
        parts.append("COLUMNS = {\n" + "".join(map(_entry, asked)) + "}\n")
    return "\n".join(parts)


def _lines(steps: Cascade, indent: str) -> Iterator[str]:
    for question, side, then in reversed(steps.tests):
        yield f"{indent}if {_condition(question, side)}:\n"
        yield from _lines(then, indent + "    ")
    yield f"{indent}return {_literal(steps.otherwise)}\n"


def _condition(question: Question, side: bool) -> str:
    subject, negation = f"row, {question.feature!r}", "" if side else "not "
    if isinstance(question, AtMost):
        test = "_up_to" if isinstance(question.threshold, date | time) else "_at_most"
        limit = _literal(question.threshold)
        return f"{negation}{test}({subject}, {limit}, missing={question.missing})"
    if isinstance(question, OneOf):
        levels = in_order(question.values)
        listed = ", ".join(map(_literal, [*levels, None] if question.missing else levels))
        return f"_level({subject}, text={isinstance(levels[0], str)}) {negation}in {{{listed}}}"
    return f"_cell({subject}) is {negation}None"


def _helper(column: Input) -> str:
    if not column.thresholds:
        return "_level"
    return "_at_most" if column.kind == "number" else "_up_to"


def _reader(column: Input) -> str:
    if column.kind in ("number", "boolean", "text"):
        return f"_read_{column.kind}"
    return "_read_instant" if column.thresholds else "_tidied"


def _entry(column: Input) -> str:
    """Return a column's lines in the table of readers, with the options that it needs."""
    how, reader = column.spelling, _reader(column)
    own: dict[str, dict[str, Any]] = {
        "_read_number": {
            "sentinels": column.sentinels,
            "unit": how.unit,
            "grouping": how.grouping,
            "comma": column.comma,
        },
        "_read_boolean": {"variants": dict(how.variants)},
        "_read_text": {
            "levels": {level: level for level in column.levels} | dict(how.variants),
            "null_like": column.null_like,
        },
        "_read_instant": {
            "kind": time if column.kind == "time" else datetime,
            "date_format": how.date_format,
        },
    }
    options = {"missing": how.missing, "padding": how.padding.strip(), **own.get(reader, {})}
    listed = ", ".join(f"{key}={_literal(value)}" for key, value in options.items() if value)
    return f"    # {column.holds()}\n    {column.name!r}: ({reader}, dict({listed})),\n"


def _literal(value: Any) -> str:
    if isinstance(value, type):
        return value.__name__
    if isinstance(value, date | time):
        return repr(value).removeprefix("datetime.")
    return f'float("{value}")' if value in (inf, -inf) else repr(value)
