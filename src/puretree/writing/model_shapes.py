"""The fields of each object in a model file, and what each must hold."""

import re
from math import inf
from typing import Any, get_args

from puretree.core.summary import Task
from puretree.core.values import KINDS
from puretree.data.model import GoalName, Reason
from puretree.writing.json_shapes import Shape, Test, each, is_a, one_of

VERSION = 2


def _is_value(value: Any) -> bool:
    return type(value) in (str, int, float, bool) and value not in (inf, -inf) and value == value


def _is_name(name: Any) -> bool:
    return type(name) is str or (type(name) is int and name >= 0)


def _like(pattern: str) -> Test:
    matches = re.compile(pattern, re.ASCII).fullmatch
    return lambda text: type(text) is str and matches(text)


def _is_exact(number: Any) -> object:
    return _is_value(number) if type(number) in (int, float) else _is_fraction(number)


def _is_encoding(name: Any) -> bool:
    try:
        "".encode(name)
    except (LookupError, TypeError, ValueError):
        return False
    return True


def _pairs(second: Test) -> Test:
    """Return the test for a list of ``[label, second]`` that names no label twice."""
    listed = each(lambda p: type(p) is list and len(p) == 2 and _is_value(p[0]) and second(p[1]))
    return lambda pairs: listed(pairs) and len(dict(pairs)) == len(pairs)


def _choice(*words: str) -> tuple[str, Test]:
    return "one of " + ", ".join(words), one_of(*words)


_is_fraction = _like(r"-?\d{1,4300}(/[1-9]\d{0,4299})?")
_is_instant = _like(r"\d{4}-\d\d-\d\d|(\d{4}-\d\d-\d\dT)?\d\d:\d\d(:\d\d(\.\d{1,6})?)?")

_NAME = "a name or a position", _is_name
_ANY_NAME = "a name, a position or null", lambda name: name is None or _is_name(name)
_VALUES = "a list of texts, numbers or booleans", each(_is_value)
_TEXTS = "a list of texts", each(is_a(str))
_TEXT = "text", is_a(str)
_FLAG = "true or false", is_a(bool)
_LIST = "a list", is_a(list)
_OBJECT = "an object", is_a(dict)

FILE = Shape(
    {"format": _TEXT, "version": ("1 or 2", one_of(VERSION)), "nodes": _LIST},
    {
        "goal": _choice(*get_args(GoalName)),
        "schema": _OBJECT,
        "columns": _LIST,
        "left_out": ('pairs such as ["id", "identifier"]', _pairs(one_of(*get_args(Reason)))),
        "weights": (
            'lists of pairs such as ["a", "3/2"]',
            each(_pairs(_like(r"\d{1,300}(/[1-9]\d{0,400})?"))),
        ),
    },
)
SCHEMA = Shape(
    {"label": _ANY_NAME},
    {
        "labels": _VALUES,
        "missing": _TEXTS,
        "decimal": ('".", "," or null', one_of(".", ",", None)),
        "width": ("a count or null", lambda n: n is None or (type(n) is int and n > 0)),
        "task": _choice(*get_args(Task)),
        "weight": _ANY_NAME,
        "encoding": ("the name of a text encoding", _is_encoding),
        "unit": _TEXT,
    },
)
COLUMN = Shape(
    {"name": _NAME, "kind": _choice(*dict.fromkeys(KINDS.values()), "ordered")},
    {"levels": _VALUES, "whole": _FLAG, "binary": _FLAG, "gaps": _FLAG, "spelling": _OBJECT},
)
SPELLING = Shape(
    {},
    {
        "missing": _TEXTS,
        "padding": _TEXT,
        "grouping": _TEXT,
        "unit": _TEXT,
        "plain": _FLAG,
        "variants": (
            'an object such as {"YES": "yes"}',
            lambda levels: type(levels) is dict and all(map(_is_value, levels.values())),
        ),
        "date_format": _TEXT,
        "zoned": _FLAG,
    },
)
LEAF = Shape(
    {"label": ("text, a number or a boolean", _is_value)},
    {
        "counts": ('pairs such as ["a", 3], one for each label', _pairs(_is_exact)),
        "moments": (
            'the rows, their mean and their scatter, such as [2, "3/2", 0.5]',
            lambda three: each(_is_exact)(three) and len(three) == 3,
        ),
        "weights": ("a position", is_a(int)),
        "empty": ("true", one_of(True)),
    },
)
AT_MOST = Shape(
    {
        "feature": _NAME,
        "at_most": (
            "a number, or a date or time in ISO 8601",
            lambda limit: type(limit) in (int, float) or _is_instant(limit),
        ),
    },
    {"missing": _FLAG},
)
ONE_OF = Shape({"feature": _NAME, "one_of": _VALUES}, {"missing": _FLAG})
IS_MISSING = Shape({"feature": _NAME, "is_missing": ("true", one_of(True))}, {})
