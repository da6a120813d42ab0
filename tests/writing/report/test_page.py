from html.parser import HTMLParser
from pathlib import Path

import numpy as np
import pytest

import puretree as pt
from notation import chain
from puretree import AtMost, Leaf, OneOf, Split


class Page(HTMLParser):
    """A page's elements, its text and how deep it nests. Every element must be closed."""

    def __init__(self, html):
        super().__init__()
        self.tags, self.attributes, self.texts, self.open, self.depth = [], set(), [], [], 0
        self.feed(html)
        assert not self.open

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.attributes.update(name for name, _ in attributes)
        self.open += [tag] * (tag != "meta")
        self.depth = max(self.depth, len(self.open))

    def handle_endtag(self, tag):
        assert self.open.pop() == tag

    def handle_data(self, data):
        self.texts.append(data)

    def __contains__(self, words):
        return any(words in text for text in self.texts)


@pytest.fixture(scope="module")
def rows(penguins):
    return pt.read_table(penguins, label="species")


def test_the_page_of_a_training_run(cli):
    risk = np.random.default_rng(0).random(400) < np.arange(400) % 2 * 0.3
    lines = (f"c{n},{n % 2},{'bad' if bad else 'ok'}\n" for n, bad in enumerate(risk))
    Path("t.csv").write_text("name,late,status\n" + "".join(lines))
    out = cli("train", "t.csv", "--report", "report.html").out
    page = Page(Path("report.html").read_text())
    assert "svg" in page.tags
    for words in "What predicts status", "Leaves, by their risk of bad", "Highest risk of bad":
        assert words in page
    said = [line for line in out.split("\n\n")[-1].splitlines() if "Columns that" not in line]
    assert any(line.startswith("Left out: name") for line in said)
    assert [line for line in said if line.split(" (--")[0] not in page] == []


def test_with_rows_it_has_their_measures(rows):
    model = pt.Model(pt.grow(rows[::2], max_depth=2), rows.schema)
    found, page = pt.evaluate(model, rows[1::2]), Page(pt.to_html(model, rows[1::2]))
    assert all(sentence in page for sentence in found.sentences("Test"))
    assert all(line.rule.when in page for line in found.leaves)
    assert "Confusion matrix" in page
    assert "Confusion matrix" not in Page(pt.to_html(model))


def test_a_regression():
    rows = pt.dataset({"x": range(40)}, np.arange(40) * 1.5 - 9)
    found = pt.train(rows, max_depth=2)
    for html in pt.to_html(found.tree, rows), pt.Report(found.tree, found).html():
        page = Page(html)
        assert all(words in page for words in ("Typical error", "Leaves, by their mean"))
    assert "mean is off by 17.3)" in str(pt.Report(found.tree))


def test_it_loads_nothing_and_text_stays_text():
    name, label, level = "</title><script>", "<img src=x>", '"><a href=y>&amp;'
    tree = Leaf("other", {"other": 1})
    for n in range(13):
        tree = Split(OneOf(name, {f"{level}{n}"}), Leaf(label, {label: 2, "other": 1}), tree)
    rows = pt.dataset({name: [f"{level}0", "z"], label: [label, "other"]}, label=label)
    report = pt.Report(pt.Model(tree, rows.schema), test=pt.evaluate(tree, rows))
    page = Page(html := report.html())
    assert not {"script", "img", "a", "link", "iframe"} & set(page.tags)
    assert not {"src", "href"} & page.attributes
    assert "url(" not in html
    assert all(words in page for words in (name, label, "<a href=y>&amp;"))
    assert Page(report._repr_html_()).tags == ["iframe"]


def test_a_large_tree_folds_and_every_leaf_is_there():
    table = pt.dataset(np.random.default_rng(0).random((300, 20)), np.arange(300) % 26)
    tree = pt.grow(table, max_depth=6)
    page = Page(pt.to_html(tree, table))
    assert sum("->" in text for text in page.texts) == len(pt.leaves(tree)) > 40
    assert page.tags.count("details") >= len(pt.leaves(tree)) - 2
    assert f"{len(pt.leaves(tree)) - 10} more leaves" in page


@pytest.mark.parametrize("most", [20_000, 50])
def test_a_tree_too_deep_or_large_for_a_browser_is_cut(monkeypatch, most):
    monkeypatch.setattr("puretree.writing.report.folding._MOST_NODES", most)
    page = Page(pt.to_html(chain(1200)))
    assert page.depth < min(120, most)
    assert " ... " in page


def test_a_tree_written_by_hand_has_a_page():
    tree = Split(AtMost("age", 17), Leaf("child"), Leaf("adult"))
    assert "Measures" not in Page(pt.to_html(tree))
    assert "Measures" in Page(pt.to_html(tree, pt.dataset({"age": [4]}, ["child"])))


def test_many_columns_are_cut_short():
    ids = {f"id_{n}": range(n, n + 40) for n in range(12)}
    table = pt.dataset(ids | {f"x{n}": np.arange(40) == n for n in range(20)}, np.arange(40) < 17)
    found = pt.train(table, full=True)
    text = str(pt.Report(found.tree, found))
    assert " and 9 more\n" in text
    assert "(use='id_9' keeps it)\nLeft out as well: id_10, id_11" in text
    assert "and 2 more" in Page(pt.to_html(found.tree))


def test_a_leaf_that_moved_is_in_the_headlines():
    tree = Split(AtMost(0, 0), Leaf("a", {"a": 50}), Leaf("b", {"b": 50}))
    assert "Leaves that moved" in Page(pt.to_html(tree, pt.dataset([[0]] * 9, ["b"] * 9)))
    assert "moved" not in Page(pt.to_html(tree, pt.dataset([[0]] * 9, ["a"] * 9))).texts


def test_a_saved_model_still_names_the_columns_that_were_left_out(cli):
    lines = (f"c{n},{n % 7},{'ab'[n % 7 < 3]}\n" for n in range(60))
    Path("t.csv").write_text("name,x,y\n" + "".join(lines))
    cli("train", "t.csv", "--save", "m.json")
    cli("prune", "m.json", "--max-depth", 0, "--save", "cut.json")
    assert pt.load("cut.json").left_out == {"name": "identifier"}
    assert "Left out: name" in Page(cli("show", "m.json", "--format", "html").out)
    assert "Left out: name" in Page(cli("show", "m.json", "--format", "html", "--max-depth", 0).out)


@pytest.mark.parametrize("task", ["regression", "classification"])
def test_a_label_that_never_varies_gets_no_perfect_score(task):
    found = pt.train(pt.dataset({"x": [1, 2, 3] * 10}, [2.5] * 30, task=task))
    report = pt.Report(found.tree, found)
    assert str(report).endswith("Every row has the same label: nothing was learned")
    assert "R2" not in Page(report.html())
    assert report.facts()["training_r2"] is report.facts()["estimated_r2"] is None


def test_errors_are_in_the_unit_of_the_label(tmp_path):
    (tmp_path / "t.csv").write_text("x,y\n" + "".join(f"{n},{n}.5%\n" for n in range(40)))
    rows = pt.read_table(tmp_path / "t.csv")
    found = pt.train(rows, max_depth=1)
    for evidence in found, None:
        report = pt.Report(pt.Model(found.tree, rows.schema), evidence)
        assert "the mean is off by 11.5%" in str(report)
        assert "Always answering the mean: 11.5%" in Page(report.html())


def test_a_regression_that_asks_about_a_date_is_scored_on_later_rows():
    days = np.datetime64("2024-01-01") + np.arange(200)
    found = pt.train(pt.dataset({"day": days}, np.arange(200) * 1.5), max_depth=2)
    said = str(pt.Report(found.tree, found))
    assert f"Estimated R2 on later rows: {found.later:.3f}" in said
    assert "tested on later rows (time= sizes it for those)" in said


def test_class_weights_leave_a_training_score_with_no_plain_baseline():
    said = str(pt.Report(Leaf("b", {"a": 3, "b": 1}, weights={"b": 9})))
    assert said.endswith("Accuracy on the training rows: 25.0%")
