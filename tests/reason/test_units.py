"""Every answer in words writes its numbers as the table did."""

import io

import pytest

import puretree as pt
from puretree import textbook

TABLE = "rate,price\n5%,$100\n7%,$120\n8%,$300\n9%,$340\n"


@pytest.fixture(scope="module")
def rows():
    return pt.read_table(io.BytesIO(TABLE.encode()), task="regression")


@pytest.fixture(scope="module")
def tree(rows):
    return pt.grow(rows, max_depth=1)


def test_rules_explanations_and_counterfactuals(rows, tree):
    schema = rows.schema
    rule = pt.rules(tree, schema=schema)[0]
    assert str(rule) == "if rate <= 7.5% then price = $110 (2 rows; spread $10)"
    why = str(pt.explain(tree, rows[0], schema=schema))
    assert "predicts $110 (2 rows; spread $10)" in why
    assert "rate is 5%, which is <= 7.5%" in why
    assert "It is enough that rate is 5%," in why
    change = pt.counterfactual(tree, rows[0], at_least=200, schema=schema)
    assert str(change) == "It would predict $320 if rate were 8% instead of 5%."


def test_verdicts(rows, tree):
    verdict = pt.always(tree, at_most=200, where=pt.feature("rate") < 0.1, schema=rows.schema)
    assert str(verdict) == (
        "It is false that the tree always predicts at most $200 for rate < 10%.\n"
        "It predicts $320 when rate is 8%."
    )
    verdict = pt.monotonic(tree, "rate", increasing=False, schema=rows.schema)
    assert str(verdict).endswith("It predicts $110 when rate is 7%, but $320 once rate is 8%.")


def test_differences(rows, tree):
    stump = pt.truncate(tree, 0)
    change = next(pt.diff(tree, stump, schema=rows.schema))
    assert str(change) == "$110 -> $215 (+$105) for rate <= 7.5%"
    models = pt.Model(tree, rows.schema), pt.Model(stump, rows.schema)
    assert "differ by more than $50 in 2 regions" in str(pt.compare(*models, tolerance=50))
    assert "The largest gap is $105:\n  $110 -> $215" in str(pt.compare(*models, tolerance=500))


def test_evaluations_surveys_and_workings(rows, tree):
    report = str(pt.evaluate(pt.Model(tree, rows.schema), rows))
    assert "Mean absolute error: $15\n" in report
    assert "$320 $320" in " ".join(report.split())
    assert "mean: $215\nstandard deviation: $106" in (facts := str(pt.survey(rows)))
    assert "<= 7.5%" in facts
    assert textbook.steps(rows, max_depth=1).outline().startswith("rate <= 7.5% -> $110 (2 rows)")
