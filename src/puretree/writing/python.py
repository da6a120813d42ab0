"""A tree as a Python module that needs only the standard library."""

from collections.abc import Iterator
from math import inf

from puretree.core import walk
from puretree.core.questions import AtMost, OneOf, Question
from puretree.core.tree import Tree
from puretree.core.values import Value, in_order
from puretree.writing.cascade import Cascade, cascade

_HEAD = '''\
"""A decision tree, exported by puretree."""

from decimal import Decimal


def predict(row):
    """Return the label for a mapping or a sequence of cells. None and NaN are missing."""
'''

_TAIL = '''

class KindError(TypeError, ValueError):
    """A cell is not of the kind that the tree expects."""


def _cell(row, feature):
    try:
        cell = row[feature]
    except (LookupError, TypeError):
        raise ValueError(f"the tree asks about column {feature!r}, which the row lacks.") from None
    if type(cell).__name__ in ("NoneType", "NAType", "NaTType", "MaskedConstant"):
        return None
    if getattr(cell, "shape", None) == () and cell.dtype.kind in "biuf":
        cell = cell.item()  # numpy would round the threshold to the cell's own type
    if isinstance(cell, Decimal) or hasattr(cell, "as_integer_ratio"):
        if not isinstance(cell, (int, float)):
            cell = int(cell) if float(cell).is_integer() else float(cell)
    elif not isinstance(cell, str):
        raise KindError(f"column {feature!r} holds {cell!r}, which is no text or number.")
    return cell if cell == cell else None


def _at_most(row, feature, threshold, missing):
    cell = _cell(row, feature)
    if isinstance(cell, str):
        raise KindError(f"the tree expects numbers in column {feature!r}, but a cell is {cell!r}.")
    return missing if cell is None else cell <= threshold


def _level(row, feature, text):
    cell = _cell(row, feature)
    if cell is not None and isinstance(cell, str) != text:
        kind = "text" if text else "no text"
        raise KindError(f"the tree expects {kind} in column {feature!r}, but a cell is {cell!r}.")
    return cell
'''


def to_python(tree: Tree) -> str:
    """Return the source of a module whose ``predict(row)`` answers as the tree does.

    Law: it agrees with `predict`, and also raises on an absent column or a cell of the wrong kind.
    Cost: O(nodes) lines, indented at most log2(leaves) times.

    >>> from puretree import Leaf, Split
    >>> module = {}
    >>> exec(to_python(Split(AtMost("age", 17), Leaf("child"), Leaf("adult"))), module)
    >>> module["predict"]({"age": 30})
    'adult'
    """
    walk.kinds(tree)
    return _HEAD + "".join(_lines(cascade(tree), "    ")) + _TAIL


def _lines(steps: Cascade, indent: str) -> Iterator[str]:
    for question, side, then in reversed(steps.tests):
        yield f"{indent}if {_condition(question, side)}:\n"
        yield from _lines(then, indent + "    ")
    yield f"{indent}return {_literal(steps.otherwise)}\n"


def _condition(question: Question, side: bool) -> str:
    subject, negation = f"row, {question.feature!r}", "" if side else "not "
    if isinstance(question, AtMost):
        return f"{negation}_at_most({subject}, {question.threshold!r}, missing={question.missing})"
    if isinstance(question, OneOf):
        levels = in_order(question.values)
        listed = ", ".join([*map(_literal, levels), *["None"] * question.missing])
        return f"_level({subject}, text={isinstance(levels[0], str)}) {negation}in {{{listed}}}"
    return f"_cell({subject}) is {negation}None"


def _literal(value: Value) -> str:
    return f'float("{value}")' if value in (inf, -inf) else repr(value)
