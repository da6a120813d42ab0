import pickle
from datetime import date, time
from fractions import Fraction

import pytest
from hypothesis import given

import puretree as pt
from brute_force import all_rows, any_trees, chain, numbered
from puretree import AtMost, Column, IsMissing, Leaf, OneOf, Schema, Split
from puretree.core.predict import leaf_for
from puretree.reason.condition import Condition

A, B, C = map(Leaf, "abc")


def printed(tree, **options):
    return list(map(str, pt.rules(tree, **options)))


@given(any_trees)
def test_exactly_one_rule_matches_each_row_and_each_rule_matches_some(tree):
    rules, places = pt.rules(tree), numbered(tree)
    used = set()
    for row in all_rows(tree):
        [rule] = [rule for rule in rules if row in rule.region]
        leaf = leaf_for(tree, row)
        assert (rule.label, rule.counts, rule.moments) == (leaf.label, leaf.counts, leaf.moments)
        assert rule.leaf == pt.predict(places, row)
        used.add(rule)
    assert len(used) == len(rules)


def test_conditions_merge_by_feature_and_dead_leaves_get_no_rule():
    inner = Split(AtMost("x", 45), B, Split(AtMost("x", 45), Leaf("dead"), C))
    assert printed(Split(AtMost("x", 30, missing=True), A, inner)) == [
        "if x <= 30 or missing then a",
        "if 30 < x <= 45 then b",
        "if x > 45 then c",
    ]


def test_a_side_that_only_a_missing_cell_takes():
    tree = Split(AtMost("x", 1), A, Split(AtMost("x", 0, missing=True), B, C))
    assert printed(tree)[1:] == ["if x is missing then b", "if x > 1 then c"]
    assert pt.rules(tree)[1].region.conditions == {"x": Condition(levels=frozenset())}


def test_a_boolean_has_no_third_level():
    tree = Split(OneOf("p", {True}, missing=True), A, Split(OneOf("p", {False}), B, C))
    assert printed(tree) == ["if p is True or missing then a", "if p is False then b"]


def test_a_schema_names_the_label_and_the_remaining_levels():
    tree = Split(OneOf("c", {"r", "g"}, missing=True), A, Split(IsMissing("m"), B, C))
    columns = [Column("c", "text", "bgr")]
    assert printed(tree)[1] == "if c not in {g, r} and m is missing then b"
    assert printed(tree, schema=Schema("y", columns))[1] == (
        "if (c = b or unseen) and m is missing then y = b"
    )
    assert printed(A, schema=Schema(4, columns)) == ["always a"]
    assert pt.rules(tree, schema=Schema("y", columns)) == pt.rules(tree)


def test_the_levels_that_a_tree_names_are_not_taken_for_all_there_are():
    tree = Split(OneOf("c", {"r", "g"}, missing=True), A, B)
    tree = Split(IsMissing("m"), Split(OneOf("c", {"b"}), A, B), tree)
    assert printed(tree)[-1] == "if m is not missing and c not in {g, r} then b"


@pytest.mark.parametrize(
    ("counts", "support", "confidence", "words"),
    [
        ({"a": 3, "b": 1}, 4, 0.75, "always a (3 of 4 rows; 25% b)"),
        ({"a": 1}, 1, 1, "always a (1 of 1 row, 100%)"),
        ({"a": 999, "b": 1}, 1000, 0.999, "always a (999 of 1,000 rows; 0.1% b)"),
        ({"a": 1, "b": 999}, 1000, 0.001, "always a (1 of 1,000 rows; 0.1% a)"),
        ({"b": 2}, 2, 0, "always a (0 of 2 rows; 0% a)"),
        ({"a": Fraction(3, 2), "b": 1}, 2.5, 0.6, "always a (1.5 of 2.5 rows; 40% b)"),
        ({}, None, None, "always a"),
    ],
)
def test_support_and_confidence(counts, support, confidence, words):
    [rule] = pt.rules(Leaf("a", counts))
    assert (rule.support, rule.confidence, str(rule)) == (support, confidence, words)


def test_large_regions_are_the_same_as_small_ones_and_are_values():
    rules = pt.rules(chain(lambda i: AtMost(i, 0, missing=True), 300))
    for place in 100, 299:
        expected = dict.fromkeys(range(place), Condition(low=0, missing=False))
        assert rules[place].region == pt.Region(expected | {place: Condition(high=0)})
    assert pickle.loads(pickle.dumps(rules[-1])) == rules[-1]


def test_bad_arguments():
    with pytest.raises(pt.KindError, match="'x' is asked with"):
        pt.rules(Split(AtMost("x", 1), A, Split(OneOf("x", {"r"}), B, C)))
    with pytest.raises(pt.KindError, match=r"must be a Schema.*not Model"):
        pt.rules(A, schema=pt.Model(A))


def test_a_rule_for_a_number_has_its_rows_and_their_spread():
    [rule] = pt.rules(Leaf(5076.016, moments=pt.Moments(123, 5076.016, 123 * 502**2)))
    assert (rule.support, rule.confidence, rule.when) == (123, None, "any row")
    assert str(rule) == "always 5,076 (123 rows; spread 502)"


def test_dates_times_and_ordered_levels_in_words():
    late = Split(AtMost("opens", time(9, 30)), B, C)
    tree = Split(AtMost("joined", date(2024, 2, 28), missing=True), A, late)
    assert printed(tree)[1] == "if joined > 2024-02-28 and opens <= 09:30 then b"
    schema = Schema(None, [Column("size", "ordered", ["XS", "S", "M", "L"])])
    assert printed(Split(OneOf("size", {"XS", "S"}), A, B), schema=schema) == [
        "if size <= S then a",
        "if size > S or missing then b",
    ]


def test_or_missing_is_said_only_of_a_column_that_had_gaps():
    tree = Split(AtMost("x", 1), A, Split(IsMissing("x"), B, C))
    whole, holed = (Schema(None, [Column("x", "number", gaps=gaps)]) for gaps in (False, True))
    assert printed(tree, schema=whole)[1] == "if x is missing then b"
    tree = Split(AtMost("x", 1), A, B)
    assert printed(tree, schema=holed)[1] == "if x > 1 or missing then b"
    assert printed(tree, schema=whole)[1] == "if x > 1 then b"
    assert {"x": None} in pt.rules(tree, schema=whole)[1].region


def test_a_yes_or_no_column_reads_as_one():
    rows = pt.dataset({"member": ["yes", "no"]}, ["stay", "leave"])
    found = pt.rules(pt.grow(rows), schema=rows.schema)
    assert {rule.when for rule in found} == {"member = yes", "member = no"}
