"""The model file: JSON with one line for each column and each node, the nodes in preorder."""

import json
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import date, datetime, time
from fractions import Fraction
from typing import Any

from attrs import fields, has

from puretree.core import walk
from puretree.core.counts import Weights, as_weights
from puretree.core.errors import FileError, ModelError, PureTreeError
from puretree.core.instants import Instant
from puretree.core.questions import AtMost, IsMissing, OneOf, Question
from puretree.core.summary import Moments
from puretree.core.tree import Leaf, Split, Tree
from puretree.core.values import StrPath, in_order, whole_if_can
from puretree.data.model import Model
from puretree.data.schema import Column, Schema, Spelling
from puretree.writing import model_shapes as shapes
from puretree.writing.files import write_files
from puretree.writing.json_shapes import check, parse_json

VERSION = 2
MAX_BYTES = 256 * 2**20
_LARGEST = int(sys.float_info.max)


def _as_json(value: Fraction | Instant | Sequence[str]) -> str | list[str]:
    """Spell the values that `json` does not know."""
    if isinstance(value, Sequence):
        return list(value)
    return str(value) if isinstance(value, Fraction) else value.isoformat()


_encode = json.JSONEncoder(allow_nan=False, default=_as_json).encode


def to_json(model: Tree | Model) -> str:
    """Return the text of a model file. A bare tree is written with no schema.

    Law: ``from_json(to_json(tree)) == tree``, and the text depends on nothing but the value.
    Cost: O(nodes).

    >>> print(to_json(Leaf("a", {"a": 2})), end="")
    {
      "format": "puretree",
      "version": 2,
      "nodes": [
        {"label": "a", "counts": [["a", 2]]}
      ]
    }
    """
    whole = model if isinstance(model, Model) else Model(model)  # so that what is saved will load
    weights: dict[Weights, int] = {}
    nodes = [_node_entry(node, weights) for node in walk.nodes(whole.tree)]
    parts = ['"format": "puretree"', f'"version": {VERSION}']
    try:
        if whole.goal:
            parts.append(f'"goal": "{whole.goal}"')
        if isinstance(model, Model):
            schema = _stated(model.schema)
            columns = map(_stated, schema.pop("columns"))
            parts += f'"schema": {_encode(schema)}', _listing("columns", columns)
        if weights:
            parts.append(_listing("weights", (list(each.items()) for each in weights)))
        parts.append(_listing("nodes", nodes))
    except ValueError:
        raise ModelError("JSON can't hold an infinity, or a number of over 4,300 digits.") from None
    text = "{\n  " + ",\n  ".join(parts) + "\n}\n"
    _check_size(text)
    return text


def from_json(text: str | bytes) -> Tree:
    """Return the tree in the text of a model file, or raise `ModelError`.

    Cost: O(length).

    >>> from_json('{"format": "puretree", "version": 2, "nodes": [{"label": "a"}]}')
    Leaf('a')
    """
    with _about("the model can't be read"):
        return _parse(text).tree


def save(model: Model | Tree, path: StrPath) -> None:
    """Write a model file. An old file is replaced only once the new one is complete.

    Law: ``load(path) == model`` afterwards; for a bare tree, ``Model(tree)``.
    """
    write_files({path: to_json(model)})


def load(path: StrPath) -> Model:
    """Read a model file, checking all of it. Nothing in the file is ever run."""
    try:
        with open(path, "rb") as file:
            content = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise FileError(f"can't read {path}: {error.strerror}.") from error
    with _about(f"can't load {path}"):
        return _parse(content)


def _check_size(text: str | bytes) -> None:
    if len(text) > MAX_BYTES:
        raise ModelError(f"a model file may have {MAX_BYTES:,} bytes, and this one has more.")


def _listing(name: str, entries: Iterable[Any]) -> str:
    return f'"{name}": [' + ",".join(f"\n    {_encode(entry)}" for entry in entries) + "\n  ]"


def _stated(value: Any) -> dict[str, Any]:
    """Return the fields of a schema, a column or a spelling that differ from their defaults."""
    given = ((each, getattr(value, each.name)) for each in fields(type(value)))
    return {
        each.name: _stated(held) if has(type(held)) else held
        for each, held in given
        if held != each.default
    }


def _node_entry(node: Tree, weights: dict[Weights, int]) -> dict[str, Any]:
    """Return a node's line. Class weights are added to `weights`, and written as their place."""
    if isinstance(node, Leaf):
        entry: dict[str, Any] = {"label": node.label}
        if node.counts:
            entry["counts"] = list(node.counts.items())
        if moments := node.moments:
            entry["moments"] = [moments.rows, moments.mean, moments.scatter]
        if node.empty:
            entry["empty"] = True
        if node.weights:
            entry["weights"] = weights.setdefault(node.weights, len(weights))
        return entry
    match node.question:
        case AtMost(feature, threshold, missing=missing):
            return {"feature": feature, "at_most": threshold, "missing": missing}
        case OneOf(feature, values, missing=missing):
            return {"feature": feature, "one_of": in_order(values), "missing": missing}
    return {"feature": node.question.feature, "is_missing": True}


@contextmanager
def _about(what: str) -> Iterator[None]:
    try:
        yield
    except PureTreeError as error:
        raise ModelError(f"{what}: {error}") from None


def _parse(text: str | bytes) -> Model:
    _check_size(text)
    document = parse_json(text)
    if not isinstance(document, dict) or document.get("format") != "puretree":
        raise ModelError('it is not a puretree model, which has "format": "puretree".')
    if type(version := document.get("version")) is int and version > VERSION:
        raise ModelError(
            f"it is in format version {version}, and this puretree reads version {VERSION}. "
            "Upgrade puretree."
        )
    if type(version) is int and version == 1:
        document = _from_version_1(document)
    check(document, shapes.FILE)
    weights = {
        place: as_weights({label: Fraction(ratio) for label, ratio in pairs})
        for place, pairs in enumerate(document.get("weights", ()))
    }
    if ("schema" in document) != ("columns" in document):
        raise ModelError('it must have both "schema" and "columns", or neither.')
    schema = _schema(document["schema"], document["columns"]) if "schema" in document else None
    return Model(_tree(document["nodes"], weights), schema, goal=document.get("goal"))


def _from_version_1(document: dict[str, Any]) -> dict[str, Any]:
    """Version 2 only added fields, whose defaults say what version 1 meant or did not know."""
    return document | {"version": 2}


def _schema(entry: Any, entries: list[Any]) -> Schema:
    columns: dict[Any, Column] = {}
    for number, each in enumerate(entries, 1):
        with _about(f"column {number}"):
            column = _column(each)
            if columns.setdefault(column.name, column) is not column:
                raise ModelError(f"the name {column.name!r} is repeated.")
    with _about("the schema"):
        return Schema(columns=columns.values(), **check(entry, shapes.SCHEMA))


def _column(entry: Any) -> Column:
    spelling = Spelling(**check(check(entry, shapes.COLUMN).get("spelling", {}), shapes.SPELLING))
    column = Column(**entry | {"spelling": spelling})
    levels = in_order(column.levels)
    if column.kind == "ordered":
        fitting = len(set(levels)) == len(levels)
    elif column.kind == "boolean":
        fitting = all(type(level) is bool for level in levels)
    else:
        fitting = column.kind == "text" or not levels
    if not fitting:
        raise ModelError(f"a column of the kind {column.kind!r} can't have these levels.")
    return column


def _tree(entries: list[Any], weights: Mapping[int, Weights | None]) -> Tree:
    """Build from the last node to the first, so that a question finds its two subtrees ready."""
    built: list[Tree] = []
    for number in range(len(entries), 0, -1):
        try:
            part = _part(entries[number - 1], weights)
        except PureTreeError as error:
            raise ModelError(f"node {number}: {error}") from None
        if not isinstance(part, Leaf) and len(built) < 2:
            raise ModelError(f"node {number} is a question, and two subtrees do not follow it.")
        built.append(part if isinstance(part, Leaf) else Split(part, built.pop(), built.pop()))
    if len(built) != 1:
        raise ModelError(f"its nodes make {len(built)} trees, not one.")
    return built[0]


def _part(entry: Any, weights: Mapping[int, Weights | None]) -> Leaf | Question:
    if not isinstance(entry, dict) or "feature" not in entry:
        return _leaf(check(entry, shapes.LEAF), weights)
    feature, missing = entry["feature"], entry.get("missing", False)
    if "one_of" in entry:
        return OneOf(feature, check(entry, shapes.ONE_OF)["one_of"], missing=missing)
    if "is_missing" in entry:
        return IsMissing(check(entry, shapes.IS_MISSING)["feature"])
    threshold = check(entry, shapes.AT_MOST)["at_most"]
    return AtMost(
        feature, _instant(threshold) if type(threshold) is str else threshold, missing=missing
    )


def _leaf(entry: dict[str, Any], weights: Mapping[int, Weights | None]) -> Leaf:
    place = entry.get("weights")
    if place is not None and place not in weights:
        raise ModelError(f'the file\'s "weights" have no entry {place}.')
    counts = {label: _exact(count) for label, count in entry.get("counts", ())}
    moments = Moments(*map(_exact, entry["moments"])) if "moments" in entry else None
    if moments and not (0 < moments.rows < 2**63 and moments.scatter >= 0):
        raise ModelError("its moments must have some rows, and a scatter of 0 or more.")
    if moments and (
        abs(moments.mean) > _LARGEST or moments.scatter > _LARGEST**2 * Fraction(moments.rows)
    ):
        raise ModelError("its moments are too large to be those of any floats.")
    own = None if place is None else weights[place]
    return Leaf(entry["label"], counts, weights=own, moments=moments, empty="empty" in entry)


def _exact(number: float | str) -> Any:
    return whole_if_can(Fraction(number)) if isinstance(number, str) else number


def _instant(text: str) -> Instant:
    try:
        return (datetime if "T" in text else time if ":" in text else date).fromisoformat(text)
    except ValueError:
        raise ModelError(f"there is no such date or time as {text!r}.") from None
