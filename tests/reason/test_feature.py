from datetime import date, datetime

import numpy as np
import pytest
from hypothesis import given

import puretree as pt
from brute_force import worlds
from puretree import Condition, Region, feature  # noqa: F401 (for eval)

age, town = feature("age"), feature("town")
size = feature("size", order=["S", "M", "L"])


@given(worlds(max_leaves=1))
def test_a_written_region_holds_the_rows_that_meet_all_its_comparisons(world):
    _, where, _, inside, rows = world
    assert [row for row in rows if row in where] == inside


@pytest.mark.parametrize(
    ("region", "words"),
    [
        (age < 18, "age < 18"),
        (18 > age, "age < 18"),  # noqa: SIM300
        (age >= np.int64(18), "age >= 18"),
        (np.float64(18) <= age, "age >= 18"),
        ((age >= 18) & (age < 65) & (age <= 65) & (age > 3), "18 <= age < 65"),
        ((age >= 18) & (age > 18), "age > 18"),
        ((age < 18).or_missing(), "age < 18 or missing"),
        ((age < 18) & (age != 5), "age < 18 but age != 5"),
        ((age < 18) & age.isin({5, 50}), "age = 5"),
        ((age < 18) & (town == "Oslo"), "age < 18 and town = Oslo"),
        ((town != "Oslo") & town.not_in(["Nice"]), "town not in {Nice, Oslo}"),
        (town.is_missing() & town.is_not_missing(), "no row"),
        (size < "L", "size in {M, S}"),
    ],
)
def test_a_written_region_in_words(region, words):
    assert str(region) == words
    assert eval(repr(region), globals() | {"inf": np.inf}) == region


def test_a_date_stands_for_its_whole_day():
    day = feature("at") == date(2024, 3, 1)
    assert str(day) == "at = 2024-03-01"
    assert {"at": datetime(2024, 3, 1, 23, 59)} in day
    assert {"at": datetime(2024, 3, 2)} not in day


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda: 18 <= age < 65, "Join conditions with &"),
        (lambda: age < 18 and town == "Oslo", "Join conditions with &"),
        (lambda: age < 18 & town == "Oslo", "Put each condition in brackets"),
        (lambda: (age < 18) | (age > 65), "Make one claim for each part"),
        (lambda: ~(age < 18), "Write the opposite comparison"),
        (lambda: feature("filed") < "2023-10-01", "pass a datetime.date"),
        (lambda: town < "M", r"give their order: feature\('town', order="),
        (lambda: size < "XL", "has no level 'XL'.\nThe levels are 'S', 'M', 'L'"),
        (lambda: age < float("nan"), "must be a finite number"),
        (lambda: age == None, "can't be missing.\nUse .is_missing"),  # noqa: E711
        (lambda: town.isin("Oslo"), "a set of levels, such as {'Oslo'}"),
        (lambda: (age < 18) & (age > date(2024, 1, 1)), "must be of one kind"),
        (lambda: feature(1.5), "a name or a zero-based position"),
    ],
)
def test_a_region_that_would_mean_something_else_is_refused(mistake, message):
    with pytest.raises(pt.PureTreeError, match=message):
        mistake()


def test_only_regions_join():
    with pytest.raises(TypeError):
        (age < 18) & True
