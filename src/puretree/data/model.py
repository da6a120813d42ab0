"""A tree together with the schema of the table that it reads."""

from collections.abc import Sequence
from typing import final

from attrs import evolve, frozen

from puretree.core import walk
from puretree.core.errors import DataError, KindError
from puretree.core.limits import MAX_COLUMNS
from puretree.core.questions import OneOf
from puretree.core.tree import Split, Tree
from puretree.core.values import Feature, Kind, Value, in_order
from puretree.data.schema import Column, Schema, described

_FORMS = {True: "text", False: "numbers or booleans"}


@final
@frozen(init=False)
class Model:
    """What a saved file holds, so that new files are read as the training file was.

    Levels are kept only for the columns that the tree asks about, so a column of names that it
    ignores never reaches the file. With no `schema`, one is worked out from the tree.

    Cost: O(nodes + columns).

    >>> from puretree import Leaf
    >>> Model(Split(OneOf("town", {"Oslo"}), Leaf("ski"), Leaf("swim"))).schema.columns
    (Column(name='town', kind='text', levels=('Oslo',), whole=False),)
    """

    tree: Tree
    schema: Schema

    def __init__(self, tree: Tree, schema: Schema | None = None) -> None:
        kinds, levels = walk.kinds(tree), _levels(tree)
        if schema is None:
            schema = Schema(
                None, [_implied(name, kinds.get(name)) for name in _laid_out(list(kinds))]
            )
        known = {column.name for column in described(schema)}
        if (name := next((name for name in kinds if name not in known), None)) is not None:
            raise DataError(f"the tree asks about column {name!r}, which the schema does not have.")
        columns = [
            _asked(column, kinds[column.name], levels.get(column.name, set()))
            if column.name in kinds
            else evolve(column, levels=())
            for column in schema.columns
        ]
        labels = in_order({*schema.labels, *walk.labels(tree)})
        object.__setattr__(self, "tree", tree)
        object.__setattr__(self, "schema", evolve(schema, columns=columns, labels=labels))


def _levels(tree: Tree) -> dict[Feature, set[Value]]:
    found: dict[Feature, set[Value]] = {}
    for node in walk.nodes(tree):
        if isinstance(node, Split) and isinstance(node.question, OneOf):
            found.setdefault(node.question.feature, set()).update(node.question.values)
    return found


def _laid_out(features: list[Feature]) -> Sequence[Feature]:
    """Give positions their places, with no gaps, since a file with no header is read in order."""
    positions = [name for name in features if isinstance(name, int) and name < MAX_COLUMNS]
    return range(max(positions, default=-1) + 1) if positions == features else features


def _implied(name: Feature, kind: Kind | None) -> Column:
    # Any cell can be read as text, which suits a column that is only asked whether it is missing.
    return Column(name, kind or "text", (False, True) if kind == "boolean" else ())


def _asked(column: Column, kind: Kind | None, levels: set[Value]) -> Column:
    """Return a column that the tree asks about, with the tree's own levels among the known ones."""
    if kind is None:
        return column
    wants_text = any(isinstance(level, str) for level in levels)
    known = column.levels or levels or [""]
    holds_text = column.kind == "text" and any(isinstance(level, str) for level in known)
    if wants_text != holds_text:
        held, wanted = _FORMS[holds_text], _FORMS[wants_text]
        raise KindError(f"the tree expects {wanted} in column {column.name!r}, which holds {held}.")
    if column.kind != "text":
        return column
    return evolve(column, levels=in_order({*column.levels, *levels}))
