import pickle
import re
import struct
from datetime import date
from functools import partial, reduce
from itertools import combinations
from pathlib import Path
from xml.etree import ElementTree

import pytest
import resvg_py
from hypothesis import given

import puretree as pt
from puretree import AtMost, Column, IsMissing, Leaf, OneOf, Split, bst
from puretree.core.words import spell, spell_name
from puretree.strategies import bsts, trees
from puretree.writing.pictures import figures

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


@given(
    trees(awkward=True)
    | trees(counts=False)
    | trees(task="regression", awkward=True, weights=True)
    | bsts()
)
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
    assert all(name in "".join(words(svg, "title")) for name in names)


def fills(svg):
    """Return each box's red less its blue: warm is above 0, and cool below."""
    colours = (
        bytes.fromhex(r.get("fill")[1:]) for r, _, _ in placed(svg, "rect") if r.get("stroke")
    )
    return [red - blue for red, _, blue in colours]


def ladder(*leaves):
    return reduce(lambda tree, leaf: Split(AtMost("x", pt.size(tree)), tree, leaf), leaves)


def test_what_a_picture_of_classes_says():
    tree = Split(AtMost("x", 2.5), Leaf("a", {"a": 3, "c": 1}), Leaf("b", {"b": 4}))
    svg = pt.draw(tree, schema=pt.Schema("kind", []))
    assert words(svg) == [
        *["kind", "a (38%)", "b (50%)", "c (12%)", "x", "8 rows"],
        *["a", "75% correct", "4 rows (50%)", "leaf 1", "≤ 2.5"],
        *["b", "100% correct", "4 rows (50%)", "leaf 2", "> 2.5 *", "* or missing"],
    ]
    colours, _, widths = zip(*bars(svg), strict=True)
    assert colours[3:] == (colours[0], colours[2], colours[1])
    assert len(set(colours)) == 3
    assert [width / sum(widths[:3]) for width in widths[:3]] == pytest.approx([3 / 8, 4 / 8, 1 / 8])
    assert "a: 3 of 4 rows\nc: 1" in "".join(words(svg, "title"))
    root, yes, no = boxes(svg)
    assert yes[0] < root[0] < no[0]
    assert root[3] < yes[1] == no[1]


def test_leaves_that_share_a_label_are_shaded_by_their_risk():
    tree = ladder(*(Leaf("ok", {"ok": 1000 - bad, "bad": bad}) for bad in (2, 30, 100, 170)))
    svg = pt.draw(tree, schema=pt.Schema("loan", []))
    assert words(svg)[:4] == ["Share of rows with loan = bad", "0.2%", "7.5% overall", "17%"]
    assert {"0.2% bad", "17% bad", "predicts ok"} <= set(words(svg))
    a, b, c, d = fills(svg)[-4:]
    assert a < b < 0 < c < d
    a, b, c, d = fills(pt.draw(tree, positive="ok"))[-4:]
    assert a > b > 0 > c > d


def test_the_leaves_of_a_regression_are_shaded_by_their_mean():
    tree = ladder(*(Leaf(mean, moments=pt.Moments(4, mean, 400)) for mean in (1e3, 2e3, 9e3)))
    svg = pt.draw(tree, schema=pt.Schema("price", []))
    assert words(svg)[:4] == ["Mean price", "1,000", "4,000 overall", "9,000"]
    assert {"mean 1,500", "2,000", "spread 10", "4 rows (33%)"} <= set(words(svg))
    a, b, c = fills(svg)[-3:]
    assert a < b < 0 < c
    means = [start for _, start, _ in bars(svg)[2::3]][-3:]
    assert means == sorted(set(means))


@pytest.mark.parametrize(
    ("question", "column", "said"),
    [
        (OneOf("x", {True}), Column("x", "boolean"), ["x?", "yes", "no *"]),
        (AtMost("x", 0.5), Column("x", "number", binary=True), ["x?", "no (0)", "yes (1) *"]),
        (OneOf("x", {"Y"}), Column("x", "text", "NY"), ["x?", "Y", "N *"]),
        (OneOf("x?", {"Y"}), Column("x?", "text", "NY"), ["x?", "Y", "N *"]),
        (OneOf("x", {"u"}), Column("x", "text"), ["x", "u", "not u *"]),
        (OneOf("x", {"u", "v"}), Column("x", "text"), ["x", "u, v", "none of u, v *"]),
        (OneOf("x", {"S", "M"}), Column("x", "ordered", "SML"), ["x", "≤ M", "> M *"]),
        (
            AtMost("x", date(2024, 2, 28)),
            Column("x", "date"),
            ["x", "≤ 2024-02-28", "> 2024-02-28 *"],
        ),
    ],
)
def test_branches_are_in_plain_words(question, column, said):
    svg = pt.draw(Split(question, Leaf("a"), Leaf("a")), schema=pt.Schema(None, [column]))
    assert words(svg)[1:-1:3] == said


def test_a_tree_without_counts_has_no_bars():
    svg = pt.draw(Split(IsMissing("x"), Leaf("a"), Leaf("b")))
    assert words(svg) == ["a", "b", "x", "a", "leaf 1", "missing", "b", "leaf 2", "not missing"]
    assert bars(svg) == []


def test_predicted_labels_get_the_colours_and_the_rest_are_grey():
    svg = pt.draw(Leaf(999, dict.fromkeys(range(1000), 1)))
    assert words(svg)[6:] == ["999 (0.1%)", "993 other labels", "999", "0.1% correct", "1,000 rows"]
    assert len({fill for fill, _, _ in bars(svg)}) == 8
    tree = ladder(Leaf(0, {0: 1, 8: 1}), *(Leaf(label, {label: 5}) for label in range(1, 8)))
    (own, _, _), (other, _, _) = bars(pt.draw(tree))[-9:-7]
    assert own < other  # the darker grey
    assert {own, other}.isdisjoint(fill for fill, _, _ in bars(pt.draw(tree))[-7:])


@pytest.mark.parametrize(
    "lines", [["number_customer_", "service_calls"], ["NumberOfCustomer", "ServiceCalls"]]
)
def test_names_wrap_at_word_breaks(lines):
    tree = Split(IsMissing("".join(lines)), Leaf("a"), Leaf("a"))
    assert words(pt.draw(tree))[1:3] == lines
    assert "<br>".join(lines) in pt.to_mermaid(tree).replace("#95;", "_")


def test_long_text_is_shortened_but_keeps_its_mark_and_its_tooltip():
    levels = {f"level{n}" for n in range(50)}
    svg = pt.draw(Split(OneOf("c", levels, missing=True), Leaf("a"), Leaf("b")))
    assert sum(line.endswith("… *") for line in words(svg)) == 1
    assert any(levels <= set(re.findall(r"\w+", title)) for title in words(svg, "title"))


def test_wide_characters_get_room():
    (wide,), (narrow,) = (boxes(pt.draw(Leaf(letter * 10))) for letter in "日n")
    assert wide[2] - wide[0] > 1.5 * (narrow[2] - narrow[0])


def test_a_large_tree_is_cut_and_summarised():
    assert not any("leaves" in line or "Dashed" in line for line in words(pt.draw(full(5))))
    said = words(pt.draw(full(7)))
    assert said.count("8 leaves") == 16
    assert said[-1] == "This is the top of a tree with 128 leaves. Dashed boxes stand for the rest."
    assert len(boxes(pt.draw(full(6), max_depth=6))) == 127
    tree = Split(IsMissing("x"), Leaf("a", {"a": 1}), Leaf("b", {"b": 2}))
    assert words(pt.draw(tree, max_depth=0))[2:5] == ["2 leaves", "33% a", "3 rows"]
    three = Split(IsMissing("y"), tree, Leaf("c", {"c": 1}))
    assert {"2 leaves", "67% b", "leaf 3"} <= set(words(pt.draw(three, max_depth=1)))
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
                assert sign * (child_x - x) > 0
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
    assert [figures.number(x) for x in (-1e-15, -0.06, 10.04)] == ["0", "-0.1", "10"]


def test_a_model_shows_as_its_picture_in_a_notebook():
    model = pt.Model(Leaf("a", {"a": 1}), pt.Schema("kind", []))
    assert model._repr_svg_() == pt.draw(model.tree, schema=model.schema)


def test_a_png_has_the_pictures_shape_and_its_words():
    one, other = (pt.draw(Leaf(label)) for label in ("ab", "ba"))
    width, height = struct.unpack(">II", one.png()[16:24])
    page = ElementTree.fromstring(one)
    assert width / height == float(page.get("width")) / float(page.get("height"))
    assert one.png() != other.png()


def test_a_png_that_would_be_vast_or_wordless_is_refused(monkeypatch):
    with pytest.raises(pt.PureTreeError, match="a PNG may have 64,000,000 pixels"):
        pt.draw(full(10), max_depth=10).png()
    fontless = partial(resvg_py.svg_to_bytes, skip_system_fonts=True)
    monkeypatch.setattr(resvg_py, "svg_to_bytes", fontless)
    with pytest.raises(pt.PureTreeError, match="needs one of these fonts"):
        pt.draw(Leaf("a")).png()
