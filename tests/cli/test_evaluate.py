import json
from pathlib import Path

import pytest

import puretree as pt


@pytest.fixture
def model(cli, penguins):
    cli("train", penguins, "--label", "species", "--max-depth", 2, "--save", "model.json")
    return pt.load("model.json")


def test_it_prints_the_librarys_evaluation(cli, model, penguins):
    rows = pt.read_table(penguins, schema=model)
    assert cli("evaluate", "model.json", penguins).out == f"{pt.evaluate(model, rows)}\n"
    found = pt.evaluate(model, rows, positive="Chinstrap")
    words = "evaluate", "model.json", penguins, "--positive", "chinstrap"
    assert cli(*words, "--top", 1).out == f"{found.text(1)}\n"
    facts = json.loads(cli(*words, "--json", "--report", "audit.html").out)
    assert (facts["auc"], len(facts["leaves"])) == (found.auc, 4)
    assert facts["leaves"][0].items() >= {"predicts": "Chinstrap", "moved": False}.items()
    assert "Leaves, by their risk of Chinstrap" in Path("audit.html").read_text()


def test_train_measures_a_test_file_in_the_same_way(cli, model, penguins):
    trained = cli("train", penguins, penguins, "--label", "species", "--max-depth", 2, "--json")
    facts = json.loads(cli("evaluate", "model.json", penguins, "--json").out)
    del facts["leaves"]
    assert json.loads(trained.out)["test"] == facts


def test_what_is_refused(cli, model, penguins):
    Path("new.csv").write_text("flipper_length_mm,bill_length_mm,island\n190,40,Dream\n")
    for words, message in [
        (["new.csv"], "species"),
        ([penguins, "--positive", "Gento"], "Did you mean 'Gentoo'?"),
        ([penguins, "--report", "model.json"], "also an input"),
    ]:
        done = cli("evaluate", "model.json", *words)
        assert (done.code, done.out) == (2, "")
        assert message in done.err
