from datetime import date, datetime, time
from itertools import combinations
from math import nextafter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import puretree as pt
from brute_force import EVERY, all_rows, class_trees, worlds
from puretree import AtMost, Column, IsMissing, Leaf, OneOf, Schema, Split, feature
from puretree.core.walk import labels

LEND, REFUSE = Leaf("lend"), Leaf("refuse")
age = feature("age")
BY_AGE = Split(AtMost("age", 17.5), REFUSE, LEND)
may_be_empty = pytest.mark.filterwarnings("ignore:no row is in the region")
thorough = settings(max_examples=max(300, settings().max_examples))


def check_always(world, holds, *label, **bounds):
    tree, where, schema, rows, _ = world
    verdict = pt.always(tree, *label, where=where, schema=schema, **bounds)
    assert bool(verdict) == all(map(holds, rows))
    if not verdict:
        assert verdict.counterexample in where
        assert not holds(verdict.counterexample)
        assert not (
            schema and schema.columns[0].whole and (verdict.counterexample.get("x") or 0) % 1
        )


@may_be_empty
@thorough
@given(worlds(dead_branches=True, weights=True), st.data())
def test_always_agrees_with_listing_every_row(world, data):
    tree = world[0]
    some = data.draw(st.sets(st.sampled_from(labels(tree)), min_size=1))
    check_always(world, lambda row: pt.predict(tree, row) in some, some)
    one = min(some)
    check_always(world, lambda row: pt.probabilities(tree, row)[one] <= 0.5, one, at_most=0.5)


@may_be_empty
@given(worlds(task="regression"), st.sampled_from([0, 1, 2.5]))
def test_always_bounds_a_number(world, bound):
    check_always(world, lambda row: pt.predict(world[0], row) >= bound, at_least=bound)
    check_always(world, lambda row: pt.predict(world[0], row) <= bound, at_most=bound)


@given(class_trees)
def test_always_is_exact_for_extreme_thresholds(tree):
    for label in labels(tree):
        others = set(labels(tree)) - {label} or {label}
        verdict = pt.always(tree, others)
        assert bool(verdict) == all(pt.predict(tree, row) in others for row in all_rows(tree))
        assert verdict or pt.predict(tree, verdict.counterexample) == label


def check_monotonic(world, name, increasing, score, **options):
    tree, where, schema, rows, _ = world

    def rank(row):
        return EVERY[name].index(row[name]) if name == "size" else row[name]

    def breaks(low, high):
        falls = score(low) > score(high) if increasing else score(low) < score(high)
        return rank(low) < rank(high) and falls

    alike = {}
    for row in rows:
        if row[name] not in (None, "unseen"):
            alike.setdefault(tuple(v for k, v in row.items() if k != name), []).append(row)
    pairs = (pair for group in alike.values() for pair in combinations(group, 2))
    verdict = pt.monotonic(tree, name, increasing=increasing, where=where, schema=schema, **options)
    assert bool(verdict) == (not any(breaks(*pair) for pair in pairs))
    if not verdict:
        low, high = verdict.counterexample
        assert breaks(low, high)
        assert {**low, name: high[name]} == high
        assert low in where
        assert high in where


rising = st.sampled_from(["x", "day", "size", "p"])


@may_be_empty
@thorough
@given(rising, st.booleans(), st.data())
def test_monotonic_agrees_with_listing_every_pair_of_rows(name, increasing, data):
    world = data.draw(worlds(first=name, dead_branches=True, labels="ab"))
    tree = world[0]
    by_share = lambda row: pt.probabilities(tree, row).get("a", 0)  # noqa: E731
    check_monotonic(world, name, increasing, by_share, label="a")
    by_label = lambda row: pt.predict(tree, row) == "a"  # noqa: E731
    check_monotonic(world, name, increasing, by_label, label="a", probability=False)


@may_be_empty
@given(rising, st.booleans(), st.data())
def test_monotonic_for_numbers(name, increasing, data):
    world = data.draw(worlds(first=name, task="regression"))
    check_monotonic(world, name, increasing, lambda row: pt.predict(world[0], row))


def test_a_strict_bound_and_a_loose_one_differ_by_one_value():
    tree = Split(AtMost("age", nextafter(18, 0)), REFUSE, LEND)
    assert pt.always(tree, "refuse", where=age < 18)
    assert pt.always(tree, "refuse", where=age <= 18).counterexample == {"age": 18}
    assert pt.always(tree, "lend", where=age >= 18)


def test_a_schema_says_that_ages_are_whole():
    assert pt.always(BY_AGE, "refuse", where=age < 18).counterexample == {"age": 17.6}
    schema = Schema("y", [Column("age", "number", whole=True)])
    assert pt.always(BY_AGE, "refuse", where=age < 18, schema=schema)
    unknown = pt.always(BY_AGE, "refuse", where=(age < 18).or_missing(), schema=schema)
    assert unknown.counterexample == {"age": None}


def test_no_day_lies_between_two_days_but_many_timestamps_do():
    early = feature("at") < date(2024, 3, 1)
    assert pt.always(Split(AtMost("at", date(2024, 2, 29)), REFUSE, LEND), "refuse", where=early)
    by_moment = Split(AtMost("at", datetime(2024, 2, 29, 12)), REFUSE, LEND)
    found = pt.always(by_moment, "refuse", where=early).counterexample
    assert found == {"at": datetime(2024, 2, 29, 12, 1)}
    by_day = Split(AtMost("at", date(2024, 2, 29)), REFUSE, LEND)
    assert pt.always(by_day, "refuse", where=feature("at") < datetime(2024, 3, 1))
    assert not pt.always(by_day, "refuse", where=feature("at") <= datetime(2024, 3, 1))


@pytest.mark.parametrize(
    "where", [(age < 18) & (age > 30), feature("opens") < time(0), feature("day") > date.max]
)
def test_a_claim_about_no_row_is_true_and_gets_a_note(where):
    with pytest.warns(pt.Note, match="no row is in the region"):
        assert pt.always(BY_AGE, "lend", where=where)


def test_levels_that_are_numbers_may_be_bounded():
    tree = Split(OneOf("zone", {1, 2}), LEND, REFUSE)
    zone = feature("zone")
    assert pt.always(tree, "lend", where=(zone >= 1) & (zone <= 2)).counterexample == {"zone": 1.1}
    assert pt.always(tree, "refuse", where=zone > 2)


def test_a_counterexample_has_real_cells_if_any_will_do():
    schema = Schema("y", [Column("town", "text", ["Nice", "Oslo"]), Column("age", "number")])
    by_town = Split(OneOf("town", {"Nice"}), LEND, Split(OneOf("town", {"Oslo"}), REFUSE, LEND))
    tree = Split(IsMissing("age"), LEND, by_town)
    assert pt.always(tree, "refuse", schema=schema).counterexample == {"town": "Nice", "age": 0}
    found = pt.always(tree, "refuse", where=(feature("town") != "Nice") & (age > 0), schema=schema)
    assert found.counterexample == {"town": "other", "age": 1}


def test_a_region_may_name_columns_that_the_tree_leaves_alone():
    schema = Schema("y", [Column("age", "number"), Column("zip", "text")])
    for known in None, schema:
        found = pt.always(BY_AGE, "lend", where=feature("zip") == 8000, schema=known)
        assert found.counterexample == {"age": 17, "zip": 8000}
    assert pt.monotonic(LEND, "age", label="lend", schema=schema)


RISKS = Split(AtMost("debt", 9.5), *(Leaf("ok", {"bad": n, "ok": 100 - n}) for n in (2, 30)))
PRICES = Split(AtMost("rooms", 2), Leaf(120), Leaf(250))


def test_verdicts_in_words():
    assert str(pt.always(BY_AGE, "refuse", where=age < 17)) == (
        "It is true that the tree always predicts refuse for age < 17."
    )
    assert str(pt.always(RISKS, "bad", at_most=0.1)) == (
        "It is false that the probability of bad is always at most 0.1.\n"
        "It predicts ok (P(bad) = 30%) when debt is 10."
    )
    assert str(pt.always(Leaf(5), at_least=6)).endswith("at least 6.\nIt predicts 5.")
    assert str(pt.monotonic(BY_AGE, "age", label="lend")) == (
        "It is true that no row loses the label lend as age rises."
    )
    assert str(pt.monotonic(RISKS, "debt", label="ok")) == (
        "It is false that the probability of ok never falls as debt rises.\n"
        "It predicts ok (P(ok) = 98%) when debt is 9, but ok (P(ok) = 70%) once debt is 10."
    )
    assert str(pt.monotonic(PRICES, "rooms", increasing=False)) == (
        "It is false that the prediction never rises as rooms rises.\n"
        "It predicts 120 when rooms is 2, but 250 once rooms is 3."
    )


TOWNS = Split(OneOf("town", {"Oslo"}), LEND, REFUSE)
KNOWN = Schema("y", [Column("age", "number"), Column("town", "text", ["Nice", "Oslo"])])
GRAFTED = Split(AtMost("age", 17), REFUSE, RISKS)


@pytest.mark.parametrize(
    ("proof", "message"),
    [
        (lambda: pt.always(BY_AGE, "refus"), "no label 'refus'.\nDid you mean 'refuse'"),
        (lambda: pt.always(BY_AGE), "nothing is given to aim at.\nPass label="),
        (lambda: pt.always(BY_AGE, set()), "nothing is given to aim at"),
        (lambda: pt.always(BY_AGE, "lend", where=feature("agee") < 18), "Did you mean 'age'"),
        (lambda: pt.always(BY_AGE, "lend", where={"age": 3}), "where must be a Region"),
        (lambda: pt.always(BY_AGE, "lend", where=age == "3"), "holds numbers or booleans, but the"),
        (lambda: pt.always(TOWNS, "lend", where=feature("town") < 3), "holds text"),
        (lambda: pt.always(TOWNS, "lend", where=feature("town") == "Olso", schema=KNOWN), "'Oslo'"),
        (lambda: pt.always(TOWNS, "lend", where=feature("sex") == "f", schema=KNOWN), "no column"),
        (lambda: pt.always(TOWNS, "lend", where=feature("town") == "oslo"), "Did you mean 'Oslo'"),
        (lambda: pt.always(TOWNS, "lend", where=feature("y") == "lend", schema=KNOWN), "the label"),
        (lambda: pt.monotonic(BY_AGE, "y", label="lend", schema=KNOWN), "'y' is the label"),
        (lambda: pt.always(TOWNS, "lend", schema=pt.Model(TOWNS)), "must be a Schema"),
        (lambda: pt.monotonic(BY_AGE, "years", label="lend"), "never asks about 'years'"),
        (lambda: pt.monotonic(BY_AGE, "aeg", label="lend", schema=KNOWN), "no column 'aeg'"),
        (lambda: pt.monotonic(BY_AGE, "age", label="lent"), "Did you mean 'lend'"),
        (lambda: pt.monotonic(BY_AGE, "age"), "predicts classes, which have no order"),
        (lambda: pt.monotonic(TOWNS, "town", label="lend"), "levels of 'town' have no order"),
        (lambda: pt.monotonic(GRAFTED, "debt", label="ok"), "Pass probability=False"),
    ],
)
def test_a_claim_that_would_be_about_something_else_is_an_error(proof, message):
    with pytest.raises(pt.PureTreeError, match=message):
        proof()


def test_without_a_schema_a_level_may_be_a_letter_from_another():
    tree = Split(OneOf("grade", {"AAA"}), LEND, REFUSE)
    assert pt.always(tree, "refuse", where=feature("grade") == "AA")
