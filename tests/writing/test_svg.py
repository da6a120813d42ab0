import pickle
import re
from itertools import combinations
from pathlib import Path
from xml.etree import ElementTree

import pytest
from hypothesis import given

import puretree as pt
from puretree import AtMost, IsMissing, Leaf, OneOf, Split, bst
from puretree.core.words import spell, spell_name
from puretree.strategies import bsts, trees
from puretree.writing.palette import COLOURS, DARK_GREY, LIGHT_GREY
from puretree.writing.pictures import shapes

README_PICTURE = Path(__file__).parents[2] / "docs" / "penguins.svg"


def placed(svg, name):
    """Return the elements of one kind, each with the point that it is drawn from."""

    def visit(element, x, y):
        if moved := element.get("transform"):
            dx, dy = map(float, re.findall(r"[-\d.]+", moved))
            x, y = x + dx, y + dy
        if element.tag == "{http://www.w3.org/2000/svg}" + name:
            yield element, x + float(element.get("x", 0)), y + float(element.get("y", 0))
        for child in element:
            yield from visit(child, x, y)

    return list(visit(ElementTree.fromstring(svg), 0, 0))


def words(svg, name="text"):
    return [element.text for element, _, _ in placed(svg, name)]


def boxes(svg):
    return [
        (x, y, x + float(rect.get("width")), y + float(rect.get("height")))
        for rect, x, y in placed(svg, "rect")
        if rect.get("stroke")
    ]


def bars(svg):
    rects = (rect for rect, _, _ in placed(svg, "rect") if not rect.get("rx"))
    return [(rect.get("fill"), float(rect.get("x")), float(rect.get("width"))) for rect in rects]


def full(depth):
    return Split(IsMissing(depth), full(depth - 1), full(depth - 1)) if depth else Leaf("a")


@given(trees(awkward=True) | trees(counts=False) | bsts())
def test_boxes_stay_on_the_page_and_apart(tree):
    svg = pt.draw(tree)
    page = ElementTree.fromstring(svg)
    found = boxes(svg)
    assert len(found) == (pt.size(tree) if isinstance(tree, pt.Tree) else len(bst.inorder(tree)))
    for left, top, right, bottom in found:
        assert 0 < left < right < float(page.get("width"))
        assert 0 < top < bottom < float(page.get("height"))
    for a, b in combinations(found, 2):
        assert a[2] < b[0] or b[2] < a[0] or a[3] < b[1] or b[3] < a[1]


@given(trees(awkward=True))
def test_awkward_text_stays_text(tree):
    svg = pt.draw(tree)
    kinds = {element.tag.partition("}")[2] for element in ElementTree.fromstring(svg).iter()}
    assert kinds <= {"svg", "g", "rect", "path", "text", "title"}
    names = pt.fold(
        tree,
        lambda leaf: {spell(leaf.label)},
        lambda split, yes, no: {spell_name(split.question.feature)} | yes | no,
    )
    assert names <= {title.split("\n")[0] for title in words(svg, "title")}


def test_what_a_picture_says():
    tree = Split(AtMost("x", 2.5), Leaf("a", {"a": 3, "b": 1}), Leaf("b", {"b": 4}))
    svg = pt.draw(tree, schema=pt.Schema("kind", []))
    assert words(svg) == [
        *["kind", "a (3)", "b (5)", "x", "8 rows"],
        *["a", "3 of 4 rows", "b: 1", "<= 2.5", "b", "4 rows", "> 2.5 *", "* or missing"],
    ]
    blue, orange = COLOURS[:2]
    assert bars(svg) == [
        (blue, 0, 27),
        (orange, 27, 45),
        (blue, 0, 54),
        (orange, 54, 18),
        (orange, 0, 72),
    ]
    root, yes, no = boxes(svg)
    assert yes[0] < root[0] < no[0]
    assert root[3] < yes[1] == no[1]


def test_a_tree_without_counts_has_no_bars():
    svg = pt.draw(Split(IsMissing("x"), Leaf("a"), Leaf("b")))
    assert words(svg) == ["a", "b", "x", "a", "is missing", "b", "is not missing"]
    assert bars(svg) == []


def test_predicted_labels_get_the_colours_and_the_rest_are_grey():
    counts = dict.fromkeys(range(1000), 1)
    svg = pt.draw(Leaf(999, counts))
    assert words(svg)[6:] == [
        *["999 (1)", "993 other labels"],
        *["999", "1 of 1,000 rows", "0: 1", "1: 1", "997 more labels"],
    ]
    assert [fill for fill, _, _ in bars(svg)] == [*COLOURS, LIGHT_GREY]
    tree = Leaf(0, {0: 1, 8: 1})
    for label in range(1, 8):
        tree = Split(IsMissing(label), Leaf(label, {label: 5}), tree)
    assert bars(pt.draw(tree))[-2:] == [(DARK_GREY, 0, 36), (LIGHT_GREY, 36, 36)]


def test_long_text_is_shortened_but_keeps_its_mark_and_its_tooltip():
    levels = {f"level{n}" for n in range(50)}
    svg = pt.draw(Split(OneOf("c", levels, missing=True), Leaf("a"), Leaf("b")))
    assert sum(line.endswith("… *") for line in words(svg)) == 1
    assert any(levels <= set(re.findall(r"\w+", title)) for title in words(svg, "title"))


def test_wide_characters_get_room():
    ((left, _, right, _),) = boxes(pt.draw(Leaf("日" * 10)))
    assert right - left > 10 * 13 + 10


def test_a_large_tree_is_cut_and_summarised():
    assert not any("leaves" in line or "Dashed" in line for line in words(pt.draw(full(5))))
    said = words(pt.draw(full(7)))
    assert said.count("4 leaves") == 32
    assert said[-1] == "Dashed boxes stand for the tree below depth 5."
    assert len(boxes(pt.draw(full(6), max_depth=6))) == 127
    tree = Split(IsMissing("x"), Leaf("a", {"a": 1}), Leaf("b", {"b": 2}))
    assert words(pt.draw(tree, max_depth=0))[2:5] == ["2 leaves", "b", "2 of 3 rows"]
    with pytest.raises(pt.PureTreeError, match="max_depth must be 0 or more"):
        pt.draw(tree, max_depth=-1)


@given(bsts())
def test_a_search_tree_shows_which_side_each_child_is_on(tree):
    texts = placed(pt.draw(tree), "text")
    assert [text.text for text, _, _ in texts] == (list(map(str, bst.preorder(tree))) or ["empty"])
    points = {text.text: (x, y) for text, x, y in texts}
    pending = [tree] if tree != bst.Empty() else []
    for node in pending:
        for child, sign in (node.left, -1), (node.right, 1):
            if isinstance(child, bst.Node):
                (x, y), (child_x, child_y) = points[str(node.key)], points[str(child.key)]
                assert sign * (child_x - x) > 15
                assert child_y > y
                pending.append(child)


def test_a_large_search_tree_is_cut_and_summarised():
    assert words(pt.draw(bst.from_keys(range(100_000))))[-2:] == ["39", "99,960 keys"]
    svg = pt.draw(bst.balance(bst.from_keys(range(255))))
    assert words(svg).count("3 keys") == 64
    assert "0 to 2" in words(svg, "title")
    assert words(pt.draw(bst.from_keys([2, 1, 3, 4]), max_depth=1)) == ["2", "1", "2 keys"]


def test_several_trees_share_a_page_in_rows():
    svg = pt.draw({f"step <{n}>\x1b": bst.Node(n) for n in range(12)})
    assert words(svg)[:4] == ["step <0>\\x1b", "0", "step <1>\\x1b", "1"]
    assert len({y for text, _, y in placed(svg, "text") if "step" in text.text}) == 2
    assert float(ElementTree.fromstring(svg).get("width")) <= 1140


def test_a_picture_is_a_string_that_a_notebook_shows():
    svg = pt.draw(Leaf("a"))
    assert isinstance(svg, str)
    assert svg._repr_svg_() == svg == pickle.loads(pickle.dumps(svg))


def test_the_readme_picture_is_current(penguins):
    table = pt.read_table(penguins, label="species")
    assert README_PICTURE.read_text("utf-8") == pt.draw(pt.fit(table), schema=table.schema), (
        "Redraw it: puretree train examples/penguins.csv --label species --save model.json && "
        "puretree show model.json --output docs/penguins.svg"
    )


def test_a_length_that_rounds_to_zero_has_no_sign():
    assert [shapes.number(x) for x in (-1e-15, -0.06, 10.04)] == ["0", "-0.1", "10"]
