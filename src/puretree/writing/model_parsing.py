"""A model file's JSON, checked and turned back into a model."""

import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from datetime import date, datetime, time
from fractions import Fraction
from typing import Any

from puretree.core.counts import Weights, as_weights
from puretree.core.errors import ModelError, PureTreeError
from puretree.core.instants import Instant
from puretree.core.questions import AtMost, IsMissing, OneOf, Question
from puretree.core.recursion import no_collection
from puretree.core.summary import Moments
from puretree.core.tree import Leaf, Split, Tree
from puretree.core.values import in_order, whole_if_can
from puretree.data.model import Model
from puretree.data.schema import Column, Schema, Spelling
from puretree.writing import model_shapes as shapes
from puretree.writing.json_shapes import check, parse_json
from puretree.writing.model_shapes import VERSION

_LARGEST = int(sys.float_info.max)
_LARGEST_SQUARE = _LARGEST**2


@contextmanager
def about(what: str) -> Iterator[None]:
    """Turn an error inside the block into a `ModelError` that says what it is about."""
    try:
        yield
    except PureTreeError as error:
        raise ModelError(f"{what}: {error}") from None


@no_collection()
def parse_model(text: str | bytes) -> Model:
    """Return the model in a file of any version so far."""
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
    tree, left_out = _tree(document["nodes"], weights), dict(document.get("left_out", ()))
    return Model(tree, schema, goal=document.get("goal"), left_out=left_out)


def _from_version_1(document: dict[str, Any]) -> dict[str, Any]:
    """Version 2 only added fields, whose defaults say what version 1 meant or did not know."""
    return document | {"version": 2}


def _schema(entry: Any, entries: list[Any]) -> Schema:
    columns: dict[Any, Column] = {}
    for number, each in enumerate(entries, 1):
        with about(f"column {number}"):
            column = _column(each)
            if columns.setdefault(column.name, column) is not column:
                raise ModelError(f"the name {column.name!r} is repeated.")
    with about("the schema"):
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
    moments = _moments(*map(_exact, entry["moments"])) if "moments" in entry else None
    own = None if place is None else weights[place]
    return Leaf(entry["label"], counts, weights=own, moments=moments, empty="empty" in entry)


def _moments(rows: Any, mean: Any, scatter: Any) -> Moments:
    if not (0 < rows < 2**63 and scatter >= 0):
        raise ModelError("its moments must have some rows, and a scatter of 0 or more.")
    variance = scatter // rows if type(rows) is int else Fraction(scatter) / Fraction(rows)
    if abs(int(mean)) > _LARGEST or variance > _LARGEST_SQUARE:
        raise ModelError("its moments are too large to be those of any floats.")
    return Moments(rows, mean, scatter)


def _exact(number: float | str) -> Any:
    """Return a number as it is, or the fraction that ``"3/2"`` spells."""
    if not isinstance(number, str):
        return number
    return whole_if_can(Fraction(*map(int, number.split("/"))))


def _instant(text: str) -> Instant:
    try:
        return (datetime if "T" in text else time if ":" in text else date).fromisoformat(text)
    except ValueError:
        raise ModelError(f"there is no such date or time as {text!r}.") from None
