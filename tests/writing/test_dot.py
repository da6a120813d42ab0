import re
import shutil
import subprocess
from xml.etree import ElementTree

import pytest

import puretree as pt
from puretree import AtMost, Leaf, OneOf, Split
from puretree.core.words import spell

AWKWARD = [
    '"',
    "a\\",
    "\\N",
    "\\l",
    "<b>x</b>",
    "&lt;",
    "two\nlines",
    "a,b",
    "日本語",
    "{a|b}",
    "\0",
]


def graphviz(tree):
    """Return the lines of text in the picture that real Graphviz makes."""
    if not shutil.which("dot"):
        pytest.skip("Graphviz is not installed")
    source = pt.to_dot(tree).encode()
    done = subprocess.run(["dot", "-Tsvg"], input=source, capture_output=True, check=True)
    texts = ElementTree.fromstring(done.stdout).iterfind(".//{*}text")
    return [text.text.strip() for text in texts]


def test_the_graph():
    tree = Split(AtMost("x", 2.5), Leaf("a", {"a": 3, "b": 1}), Leaf("b", {"b": 4}))
    graph = pt.to_dot(tree)
    assert re.findall(r'^  (.*) \[.*?label="(.*?)"', graph, re.MULTILINE) == [
        ("graph", r"\n* or missing"),
        ("n0", r"x\n38% a\n8 rows"),
        ("n1", r"75% a\npredicts a\n4 rows (50%)"),
        ("n0 -> n1", "  ≤ 2.5  "),
        ("n2", r"0% a\npredicts b\n4 rows (50%)"),
        ("n0 -> n2", "  > 2.5 *  "),
    ]
    assert len(set(re.findall(r'fillcolor="(.*?)"', graph))) == 3


def test_graphviz_shows_a_regression():
    low, high = (Leaf(mean, moments=pt.Moments(4, mean, 4)) for mean in (1.5, 2000.0))
    assert {"1.5", "2,000", "spread 1", "mean 1,001"} <= set(
        graphviz(Split(AtMost("x", 1), low, high))
    )


def test_graphviz_shows_awkward_text_as_it_is():
    tree = Leaf("end")
    for text in AWKWARD:
        tree = Split(OneOf(text, {text}), Leaf(text), tree)
    shown = graphviz(tree)
    for text in map(spell, AWKWARD):
        assert shown.count(text) == 3
        assert f"not {text} *" in shown


def test_graphviz_takes_thousands_of_levels():
    levels = {f"level{n}" for n in range(3000)}
    shown = " ".join(graphviz(Split(OneOf("c", levels), Leaf("a"), Leaf("b"))))
    assert levels <= {word.strip("{,}") for word in shown.split()}
