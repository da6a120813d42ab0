import copy
import pickle
from datetime import date, datetime, time
from math import inf, nan

import pytest

import puretree as pt
from puretree import Region
from puretree.reason.condition import Condition, phrase

NOTHING = frozenset()
DAY = date(2024, 3, 1)


@pytest.mark.parametrize(
    ("condition", "inside", "outside"),
    [
        (Condition(), [-inf, inf, "a", True, None, nan], []),
        (Condition(missing=False), [0, "a"], [None, nan]),
        (Condition(low=1, high=2), [1.5, 2, None], [1, 2.5, -inf, inf, "a"]),
        (Condition(high=2), [-inf, 2], [3, "a"]),
        (Condition(low=2**53), [2**53 + 1, inf], [2**53, -inf]),
        (Condition(levels=frozenset("a")), ["a", None], ["b"]),
        (Condition(excluded=frozenset("a")), ["b", None], ["a"]),
        (Condition(levels=NOTHING), [None], [0, "a"]),
        (Condition(1, 2, includes_low=True, includes_high=False), [1, 1.5], [0.5, 2]),
        (Condition(high=DAY), [DAY, datetime(2024, 3, 1, 23)], [date(2024, 3, 2), 0, time(0)]),
    ],
)
def test_what_a_condition_allows(condition, inside, outside):
    assert [cell for cell in inside + outside if cell in condition] == inside


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({}, "x is not missing"),
        ({"low": 1}, "x > 1"),
        ({"high": 0}, "x <= 0"),
        ({"low": 0, "high": 2.5, "missing": True}, "0 < x <= 2.5 or missing"),
        ({"levels": NOTHING, "missing": True}, "x is missing"),
        ({"levels": frozenset([True])}, "x is True"),
        ({"levels": frozenset(["b", "a,b"])}, 'x in {"a,b", b}'),
        ({"excluded": frozenset("a")}, "x != a"),
        ({"excluded": frozenset("ab")}, "x not in {a, b}"),
    ],
)
def test_a_condition_in_words(fields, words):
    assert phrase("x", Condition(**{"missing": False} | fields)) == words


@pytest.mark.parametrize(
    ("known", "words"),
    [("ab", "x not in {a, b}"), ("abc", "x = c or unseen"), ("abcd", "x not in {a, b}")],
)
def test_the_other_levels_are_named_only_if_they_are_fewer(known, words):
    assert phrase("x", Condition(excluded=frozenset("ab"), missing=False), known) == words


def test_a_region_in_words_brackets_its_alternatives():
    age, town = Condition(low=17), Condition(levels=frozenset(["a\nb"]), missing=False)
    assert str(Region({})) == "any row"
    assert str(Region({"age": age})) == "age > 17 or missing"
    assert str(Region({"age": age, 3: town})) == '(age > 17 or missing) and column 3 = "a\\nb"'


def test_a_region_is_a_value():
    given = {"x": Condition(low=1), "y": Condition(high=1)}
    region, deferred = Region(given), Region(given.copy)
    assert region == deferred == pickle.loads(pickle.dumps(deferred)) == copy.deepcopy(region)
    assert hash(region) == hash(deferred) == hash(Region(dict(reversed(given.items()))))
    assert hash(region) != hash(Region({}))
    assert eval(repr(region)) == region
    assert region != given
    given.clear()
    assert region == deferred != Region(given)
    with pytest.raises(TypeError):
        region.conditions["z"] = Condition()


def test_a_region_takes_rows_as_predict_does():
    region = Region({1: Condition(low=1)})
    assert [0, 2] in region
    assert pt.Example([2, 0], "a") not in region
    with pytest.raises(pt.DataError, match="column 1"):
        assert [0] in region
