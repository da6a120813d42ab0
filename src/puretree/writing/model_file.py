"""The model file: JSON with one line for each column and each node, the nodes in preorder."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from fractions import Fraction
from math import inf
from typing import Any

from attrs import asdict

from puretree.core import walk
from puretree.core.counts import Weights, as_weights
from puretree.core.errors import FileError, ModelError, PureTreeError
from puretree.core.questions import AtMost, IsMissing, OneOf, Question
from puretree.core.tree import Leaf, Split, Tree
from puretree.core.values import StrPath, in_order
from puretree.data.model import Model
from puretree.data.schema import Column, Schema
from puretree.writing.files import write_files
from puretree.writing.json_shapes import Shape, check, each, is_a, one_of, parse_json

VERSION = 1
MAX_BYTES = 256 * 2**20

_encode = json.JSONEncoder(allow_nan=False).encode


def to_json(model: Tree | Model) -> str:
    """Return the text of a model file. A bare tree is written with no schema.

    Law: ``from_json(to_json(tree)) == tree``, and the text depends on nothing but the value.
    Cost: O(nodes).

    >>> print(to_json(Leaf("a", {"a": 2})), end="")
    {
      "format": "puretree",
      "version": 1,
      "nodes": [
        {"label": "a", "counts": [["a", 2]]}
      ]
    }
    """
    whole = model if isinstance(model, Model) else Model(model)  # so that what is saved will load
    weights: dict[Weights, int] = {}
    nodes = [_node_entry(node, weights) for node in walk.nodes(whole.tree)]
    fields = ['"format": "puretree"', f'"version": {VERSION}']
    try:
        if isinstance(model, Model):
            schema = asdict(model.schema)
            columns = [{k: v for k, v in c.items() if v or k == "name"} for c in schema["columns"]]
            del schema["columns"], schema["task"], schema["weight"]
            fields += f'"schema": {_encode(schema)}', _listing("columns", columns)
        if weights:
            fields.append(_listing("weights", ([[k, str(w[k])] for k in w] for w in weights)))
        fields.append(_listing("nodes", nodes))
    except ValueError:
        raise ModelError("JSON can't hold an infinity, or a number of over 4,300 digits.") from None
    text = "{\n  " + ",\n  ".join(fields) + "\n}\n"
    _check_size(text)
    return text


def from_json(text: str | bytes) -> Tree:
    """Return the tree in the text of a model file, or raise `ModelError`.

    Cost: O(length).

    >>> from_json('{"format": "puretree", "version": 1, "nodes": [{"label": "a"}]}')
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


def _node_entry(node: Tree, weights: dict[Weights, int]) -> dict[str, Any]:
    """Return a node's line. Class weights are added to `weights`, and written as their place."""
    if isinstance(node, Leaf):
        entry: dict[str, Any] = {"label": node.label}
        if node.counts:
            entry["counts"] = list(node.counts.items())
        if node.weights:
            entry["weights"] = weights.setdefault(node.weights, len(weights))
        return entry
    match node.question:
        case AtMost(feature, threshold, missing=missing):
            return {"feature": feature, "at_most": threshold, "missing": missing}
        case OneOf(feature, values, missing=missing):
            return {"feature": feature, "one_of": in_order(values), "missing": missing}
    return {"feature": node.question.feature, "is_missing": True}


def _is_value(value: Any) -> bool:
    return type(value) in (str, int, float, bool) and value not in (inf, -inf) and value == value


def _pairs(second: Any) -> Any:
    """Return the check for a list of ``[label, second]`` that names no label twice."""
    listed = each(lambda p: type(p) is list and len(p) == 2 and _is_value(p[0]) and second(p[1]))
    return lambda pairs: listed(pairs) and len(dict(pairs)) == len(pairs)


def _is_name(name: Any) -> bool:
    return type(name) is str or (type(name) is int and name >= 0)


_NAME = "a name or a position", _is_name
_VALUES = "a list of texts, numbers or booleans", each(_is_value)
_FLAG = "true or false", is_a(bool)
_LIST = "a list", is_a(list)
_RATIOS = _pairs(lambda w: type(w) is str and re.fullmatch(r"\d{1,300}(/[1-9]\d{0,400})?", w))

_FILE = Shape(
    {"format": ("text", is_a(str)), "version": ("1", one_of(VERSION)), "nodes": _LIST},
    {
        "schema": ("an object", is_a(dict)),
        "columns": _LIST,
        "weights": ('lists of pairs such as ["a", "3/2"]', each(_RATIOS)),
    },
)
_SCHEMA = Shape(
    {"label": ("a name, a position or null", lambda name: name is None or _is_name(name))},
    {
        "labels": _VALUES,
        "missing": ("a list of texts", each(is_a(str))),
        "decimal": ('".", "," or null', one_of(".", ",", None)),
        "width": ("a count or null", lambda n: n is None or (type(n) is int and n > 0)),
    },
)
_COLUMN = Shape(
    {"name": _NAME, "kind": ("number, text or boolean", one_of("number", "text", "boolean"))},
    {"levels": _VALUES, "whole": _FLAG},
)
_LEAF = Shape(
    {"label": ("text, a number or a boolean", _is_value)},
    {
        "counts": ('pairs such as ["a", 3], one for each label', _pairs(is_a(int, float))),
        "weights": ("a position", is_a(int)),
    },
)
_AT_MOST = Shape({"feature": _NAME, "at_most": ("a number", is_a(int, float))}, {"missing": _FLAG})
_ONE_OF = Shape({"feature": _NAME, "one_of": _VALUES}, {"missing": _FLAG})
_IS_MISSING = Shape({"feature": _NAME, "is_missing": ("true", one_of(True))}, {})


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
    check(document, _FILE)
    weights = {
        place: as_weights({label: Fraction(ratio) for label, ratio in pairs})
        for place, pairs in enumerate(document.get("weights", ()))
    }
    if ("schema" in document) != ("columns" in document):
        raise ModelError('it must have both "schema" and "columns", or neither.')
    schema = _schema(document["schema"], document["columns"]) if "schema" in document else None
    return Model(_tree(document["nodes"], weights), schema)


def _schema(entry: Any, entries: list[Any]) -> Schema:
    columns: dict[Any, Column] = {}
    for number, fields in enumerate(entries, 1):
        with _about(f"column {number}"):
            column = Column(**check(fields, _COLUMN))
            in_order(column.levels)
            if column.kind != "text" and column.levels and not _two_valued(column):
                raise ModelError(f"a {column.kind} column can't have these levels.")
            if columns.setdefault(column.name, column) is not column:
                raise ModelError(f"the name {column.name!r} is repeated.")
    with _about("the schema"):
        return Schema(columns=columns.values(), **check(entry, _SCHEMA))


def _two_valued(column: Column) -> bool:
    return column.kind == "boolean" and all(type(level) is bool for level in column.levels)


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
        place = check(entry, _LEAF).get("weights")
        if place is not None and place not in weights:
            raise ModelError(f'the file\'s "weights" have no entry {place}.')
        return Leaf(entry["label"], dict(entry.get("counts", ())), weights=weights.get(place))
    feature, missing = entry["feature"], entry.get("missing", False)
    if "one_of" in entry:
        return OneOf(feature, check(entry, _ONE_OF)["one_of"], missing=missing)
    if "is_missing" in entry:
        return IsMissing(check(entry, _IS_MISSING)["feature"])
    return AtMost(feature, check(entry, _AT_MOST)["at_most"], missing=missing)
