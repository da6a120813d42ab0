"""The model file: JSON with one line for each column and each node, the nodes in preorder."""

import json
from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import Any

from attrs import fields, has

from puretree.core import walk
from puretree.core.counts import Weights
from puretree.core.errors import FileError, ModelError
from puretree.core.instants import Instant
from puretree.core.questions import AtMost, OneOf
from puretree.core.recursion import no_collection
from puretree.core.tree import Leaf, Tree
from puretree.core.values import StrPath, in_order
from puretree.data.model import Model
from puretree.writing.files import write_files
from puretree.writing.model_parsing import about, parse_model
from puretree.writing.model_shapes import VERSION

MAX_BYTES = 256 * 2**20


def _as_json(value: Fraction | Instant | Sequence[str]) -> str | list[str]:
    """Spell the values that `json` does not know."""
    if isinstance(value, Sequence):
        return list(value)
    return str(value) if isinstance(value, Fraction) else value.isoformat()


_encode = json.JSONEncoder(allow_nan=False, default=_as_json).encode


@no_collection()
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
    nodes = [_node_entry(node, weights) for node in walk.top_down(whole.tree)]
    parts = ['"format": "puretree"', f'"version": {VERSION}']
    try:
        if whole.goal:
            parts.append(f'"goal": "{whole.goal}"')
        if isinstance(model, Model):
            schema = _stated(model.schema)
            columns = map(_stated, schema.pop("columns"))
            parts += f'"schema": {_encode(schema)}', _listing("columns", columns)
        if whole.left_out:
            parts.append(f'"left_out": {_encode(list(whole.left_out.items()))}')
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
    with about("the model can't be read"):
        return _parsed(text).tree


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
    with about(f"can't load {path}"):
        return _parsed(content)


def _parsed(text: str | bytes) -> Model:
    _check_size(text)
    return parse_model(text)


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
            entry["counts"] = [(name, n if n % 1 else int(n)) for name, n in node.counts.items()]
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
