from pathlib import Path

import pytest

import puretree as pt
from puretree_cli.risk_trees import only_ranks

SAFE = pt.Leaf("good", {"good": 99, "bad": 1})
RISKY = pt.Leaf("good", {"good": 7, "bad": 3})
QUESTION = pt.AtMost("debt", 5)


@pytest.fixture
def model(cli):
    pt.save(pt.Split(QUESTION, SAFE, RISKY), "model.json")
    Path("new.csv").write_text("debt\n1\n9\n")
    return "model.json"


def test_only_a_counted_tree_with_questions_and_one_answer_only_ranks():
    assert only_ranks(pt.Split(QUESTION, SAFE, RISKY))
    assert not only_ranks(SAFE)
    assert not only_ranks(pt.Split(QUESTION, SAFE, pt.Leaf("bad", {"bad": 1})))
    assert not only_ranks(pt.Split(QUESTION, pt.Leaf("good"), pt.Leaf("good")))


def test_predict_points_to_the_probabilities(cli, model):
    done = cli("predict", model, "new.csv")
    assert done.out == "prediction\ngood\ngood\n"
    assert done.err == (
        "note: every leaf predicts good, so every row gets that answer.\n"
        "Pass --probabilities to rank the rows by risk.\n"
    )
    assert cli("predict", model, "new.csv", "--probabilities").err == ""


@pytest.mark.parametrize(
    ("options", "last"),
    [
        ("", "To aim at a probability, pass --to LABEL with --at-least or --at-most."),
        ("--to bad", "To aim at a probability, pass --to LABEL with --at-least or --at-most."),
        (
            "--to bad --at-least 20%",
            "It would predict good (P(bad) = 30%) if debt were 6 instead of 1.",
        ),
        ("--to bad --at-least 50%", "No realistic change gives bad a probability of at least 50%."),
    ],
)
def test_explain_points_to_a_probability_until_it_is_given_one(cli, model, options, last):
    assert cli("explain", model, "debt=1", *options.split()).out.splitlines()[-1] == last
