"""Parsing a model file's JSON, and checking the fields of its objects.

A general validator would load slower than a whole command runs.
"""

import json
import reprlib
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple, TypeAlias

from puretree.core.errors import ModelError

Test: TypeAlias = Callable[[Any], object]


class Shape(NamedTuple):
    """The fields of an object, each with what it must be in words and as a test."""

    required: Mapping[str, tuple[str, Test]]
    optional: Mapping[str, tuple[str, Test]]


def is_a(*types: type) -> Test:
    """Test for an exact type, so that a boolean is no int."""
    return lambda value: type(value) in types


def one_of(*choices: Any) -> Test:
    """Test for one of some constants, type included."""
    return lambda value: any(type(value) is type(c) and value == c for c in choices)


def each(test: Test) -> Test:
    """Test for a list whose items all pass."""
    return lambda items: type(items) is list and all(map(test, items))


def check(entry: Any, shape: Shape) -> Any:
    """Return `entry`, or say which field is unknown, wrong or absent."""
    if not isinstance(entry, dict):
        raise ModelError(f"expected an object, not {reprlib.repr(entry)}.")
    for key, value in entry.items():
        rule = shape.required.get(key) or shape.optional.get(key)
        if rule is None:
            raise ModelError(f"the field {reprlib.repr(key)} does not belong here.")
        if not rule[1](value):
            raise ModelError(f"{key!r} must be {rule[0]}, not {reprlib.repr(value)}.")
    for key in shape.required:
        if key not in entry:
            raise ModelError(f"the field {key!r} is absent.")
    return entry


def parse_json(text: str | bytes) -> Any:
    """Parse text, or bytes in UTF-8, UTF-16 or UTF-32. A byte order mark is allowed."""
    try:
        unmarked = text.removeprefix("\ufeff") if isinstance(text, str) else text
        return json.loads(unmarked, object_pairs_hook=_object)
    except json.JSONDecodeError as error:
        if not error.doc.lstrip().startswith("{"):
            raise ModelError("it is not JSON, as a saved model is.") from None
        where = f"line {error.lineno}, column {error.colno}"
        raise ModelError(f"it is damaged, or is not JSON ({where}: {error.msg}).") from None
    except UnicodeDecodeError:
        raise ModelError("it is not UTF-8 text. If it was edited, save it as UTF-8.") from None
    except ModelError:
        raise
    except (ValueError, RecursionError):
        raise ModelError("its numbers are too long, or its brackets nest too deep.") from None


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    entry = dict(pairs)
    if len(entry) < len(pairs):
        raise ModelError(f"a field is repeated among {reprlib.repr([key for key, _ in pairs])}.")
    return entry
