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
    lines = pt.to_dot(tree).splitlines()
    assert lines[1].endswith('label="* or missing"]')
    assert lines[4:] == [
        r'  n0 [label="x\n8 rows"]',
        r'  n1 [label="a\n3 of 4 rows\nb: 1", color="#0072b2", fillcolor="#dbebf4"]',
        r'  n0 -> n1 [label="  <= 2.5  "]',
        r'  n2 [label="b\n4 rows", color="#e69f00", fillcolor="#fcf2db"]',
        r'  n0 -> n2 [label="  > 2.5 *  "]',
        "}",
    ]


def test_graphviz_shows_awkward_text_as_it_is():
    tree = Leaf("end")
    for text in AWKWARD:
        tree = Split(OneOf(text, {text}), Leaf(text), tree)
    shown = graphviz(tree)
    for text in map(spell, AWKWARD):
        assert shown.count(text) == 2
        assert {f"= {text}", f"!= {text} *"} <= set(shown)


def test_graphviz_takes_thousands_of_levels():
    levels = {f"level{n}" for n in range(3000)}
    shown = " ".join(graphviz(Split(OneOf("c", levels), Leaf("a"), Leaf("b"))))
    assert levels <= {word.strip("{,}") for word in shown.split()}
