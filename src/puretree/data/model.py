"""A tree together with the schema of the table that it reads."""

from collections.abc import Mapping, Sequence
from typing import Literal, TypeAlias, final, get_args

from attrs import evolve, frozen

import puretree
from puretree.core import walk
from puretree.core.errors import DataError, KindError, PureTreeError
from puretree.core.frozen_map import FrozenMap
from puretree.core.limits import MAX_COLUMNS
from puretree.core.pickling import Rebuilt
from puretree.core.questions import OneOf
from puretree.core.tree import Tree
from puretree.core.values import KINDS, Feature, Kind, Value, in_order
from puretree.data.schema import Column, Schema, described

GoalName: TypeAlias = Literal["labels", "probabilities"]
Reason: TypeAlias = Literal["identifier", "row number", "group"]
"""Why training left a column out."""

# What the cells of each kind are to a question. Kinds of one form can stand in for each other.
FORMS: dict[Kind, str] = {
    "text": "text",
    "number": "numbers or booleans",
    "boolean": "numbers or booleans",
    "date": "dates",
    "timestamp": "dates",
    "time": "times of day",
}


@final
@frozen(init=False, getstate_setstate=False)
class Model(Rebuilt):
    """What a saved file holds, so that new files are read as the training file was.

    Levels are kept only for the columns that the tree asks about, so a column of names that it
    ignores never reaches the file. With no `schema`, one is worked out from the tree. `goal` is
    what the tree was sized for, "labels" or "probabilities", if that is known. `left_out` gives the
    reason for each column of the schema that training did not use.

    Cost: O(nodes + columns).

    >>> from puretree import Leaf, Split
    >>> Model(Split(OneOf("town", {"Oslo"}), Leaf("ski"), Leaf("swim"))).schema.columns
    (Column(name='town', kind='text', levels=('Oslo',), whole=False),)
    """

    tree: Tree
    schema: Schema
    goal: GoalName | None
    left_out: Mapping[Feature, Reason]

    def __init__(
        self,
        tree: Tree,
        schema: Schema | None = None,
        *,
        goal: GoalName | None = None,
        left_out: Mapping[Feature, Reason] = FrozenMap(),
    ) -> None:
        if goal not in (None, *get_args(GoalName)):
            raise PureTreeError(f"goal must be 'labels' or 'probabilities', not {goal!r}.")
        allowed = get_args(Reason)
        if not isinstance(left_out, Mapping) or any(r not in allowed for r in left_out.values()):
            raise PureTreeError(f"left_out must map each column to one of {allowed}.")
        kinds, levels = walk.kinds(tree), _levels(tree)
        if schema is None:
            schema = Schema(
                None, [_implied(name, kinds.get(name)) for name in _laid_out(list(kinds))]
            )
        known = {column.name for column in described(schema)}
        if lacking := [name for name in kinds if name not in known]:
            raise DataError(
                f"the tree asks about column {lacking[0]!r}, which the schema does not have."
            )
        columns = [
            _asked(column, kinds[column.name], levels.get(column.name, set()))
            if column.name in kinds
            else _unasked(column)
            for column in schema.columns
        ]
        object.__setattr__(self, "tree", tree)
        object.__setattr__(self, "schema", _answering(tree, evolve(schema, columns=columns)))
        object.__setattr__(self, "goal", goal)
        # In the order of the columns, so that equal models are saved as equal bytes.
        reasons = {name: left_out[name] for name in schema.features if name in left_out}
        object.__setattr__(self, "left_out", FrozenMap(reasons))

    @property
    def implied(self) -> bool:
        """Whether the schema is only what the tree implies, and so knows of no training table."""
        return self.schema.label is None and self.schema == Model(self.tree).schema

    def _repr_svg_(self) -> str:
        """The picture that a notebook shows."""
        return str(puretree.draw(self.tree, schema=self.schema))


def _answering(tree: Tree, schema: Schema) -> Schema:
    """Return the schema with the tree's task, and with its labels among the classes."""
    answers = walk.labels(tree)
    if "regression" not in (schema.task, walk.task_of(tree)):
        return evolve(schema, labels=in_order({*schema.labels, *answers}))
    if schema.labels or isinstance(answers[0], str) or any(n.counts for n in walk.leaves(tree)):
        raise KindError("a model predicts classes or numbers, but this one mixes the two.")
    return evolve(schema, task="regression")


def _levels(tree: Tree) -> dict[Feature, set[Value]]:
    found: dict[Feature, set[Value]] = {}
    for question in walk.questions(tree):
        if isinstance(question, OneOf):
            found.setdefault(question.feature, set()).update(question.values)
    return found


def _laid_out(features: list[Feature]) -> Sequence[Feature]:
    """Give positions their places, with no gaps, since a file with no header is read in order."""
    positions = [name for name in features if isinstance(name, int) and name < MAX_COLUMNS]
    return range(max(positions, default=-1) + 1) if positions == features else features


def _implied(name: Feature, kind: Kind | None) -> Column:
    # Any cell can be read as text, which suits a column that is only asked whether it is missing.
    return Column(name, kind or "text", (False, True) if kind == "boolean" else ())


def _unasked(column: Column) -> Column:
    """Return a column without what it held. An order stays, since it was declared and not read."""
    if column.kind == "ordered":
        return column
    return evolve(column, levels=(), spelling=evolve(column.spelling, variants={}))


def _asked(column: Column, kind: Kind | None, levels: set[Value]) -> Column:
    """Return a column that the tree asks about, with the tree's own levels among the known ones."""
    if kind is None:
        return column
    wanted = FORMS[KINDS[type(next(iter(levels)))] if levels else kind]
    if column.kind in ("text", "ordered"):
        held = FORMS[KINDS[type(next(iter(column.levels or levels or [""])))]]
    else:
        held = FORMS[column.kind]
    if wanted != held:
        raise KindError(f"the tree expects {wanted} in column {column.name!r}, which holds {held}.")
    if column.kind == "ordered" and (others := levels.difference(column.levels)):
        raise DataError(
            f"the tree asks about {min(others, key=str)!r} in column {column.name!r}, "
            "whose order lacks it."
        )
    if column.kind != "text":
        return column
    return evolve(column, levels=in_order({*column.levels, *levels}))
