import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

import puretree as pt
from puretree import Leaf, OneOf, Split
from puretree.core.words import spell


def label(text):
    return re.fullmatch(r'  n0\("(.*)"\):::c0', pt.to_mermaid(Leaf(text)).split("\n")[1])[1]


def test_the_flowchart():
    tree = Split(OneOf("c", {"r"}), Leaf("a", {"a": 3, "b": 1}), Leaf("b", {"b": 4}))
    schema = pt.Schema("y", [pt.Column("c", "text", "gr", gaps=False)])
    *chart, first, second = pt.to_mermaid(tree, schema=schema).replace("#37;", "%").splitlines()
    assert chart == [
        "flowchart TD",
        '  n0["c<br>38% a<br>8 rows"]',
        '  n0 -->|"r"| n1("75% a<br>predicts a<br>4 rows (50%)"):::c0',
        '  n0 -->|"g or any other #42;"| n2("0% a<br>predicts b<br>4 rows (50%)"):::c1',
        '  notes["#42; or missing"]',  # in a tie, since Mermaid may swap the branches
        "  style notes fill:none,stroke:none",
    ]
    assert first.removeprefix("  classDef c0") != second.removeprefix("  classDef c1")


def test_a_chart_that_mermaid_would_refuse_gets_a_note():
    with pytest.warns(pt.Note, match="Mermaid takes 50,000"):
        pt.to_mermaid(Leaf("a" * 50_000))


def test_so_does_a_short_chart_of_many_branches():
    tree = Leaf("a")
    for cut in range(251):
        tree = Split(pt.AtMost("x", -cut), Leaf("b"), tree)
    assert pt.to_mermaid(tree.no).count("-->") == 500
    with pytest.warns(pt.Note, match="502 branches"):
        pt.to_mermaid(tree)


@given(st.text(st.characters() | st.sampled_from('"<>&#;`*_$\\|%')))
def test_a_label_holds_no_markup_and_decodes_to_its_text(text):
    escaped = label(text)
    assert not set(re.sub(r"#\d+;", "", escaped)) & set('"<>&#;`*$\\|%[]')
    decoded = re.sub(r"#(\d+);", lambda code: chr(int(code[1])), escaped.replace("#8288;", ""))
    assert decoded == spell(text)


@pytest.mark.parametrize(
    ("text", "escaped"),
    [
        ("bill_length 1.5 (x-ray) 日本", "bill_length 1.5 (x-ray) 日本"),
        ("_a_", "#95;a#95;"),
        ("1. a", "1#46; a"),
        ("1) a", "1#41; a"),
        ("- a", "#45; a"),
        ("www.a", "www#46;a"),
        ("direction TB", "direction#32;TB"),
        ("$$", "#8288;#36;#8288;" * 2),
        ("fa:fa-user", "#34;fa#8288;#58;#8288;fa-user#34;"),
    ],
)
def test_only_what_mermaid_would_act_on_is_escaped(text, escaped):
    assert label(text) == escaped
