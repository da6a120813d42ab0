"""Ordinary uses of the library, which test_typing.py runs and gives to mypy and pyright."""

# pyright: reportUnnecessaryTypeIgnoreComment=true

from typing import assert_never, assert_type

import puretree as pt
from puretree import AtMost, Example, IsMissing, Leaf, OneOf, Split, bst, strategies


def features(tree: pt.Tree) -> list[pt.Feature]:
    match tree:
        case Leaf():
            return []
        case Split(question, yes, no):
            match question:
                case AtMost(feature, _) | OneOf(feature, _) | IsMissing(feature):
                    return [feature, *features(yes), *features(no)]
                case _:
                    assert_never(question)
        case _:
            assert_never(tree)


def total(tree: bst.Tree[int]) -> int:
    match tree:
        case bst.Empty():
            return 0
        case bst.Node(key, left, right):
            return key + total(left) + total(right)
        case _:
            assert_never(tree)


# A mapping's key type is invariant, so variables are a harder test than literals.
counts, levels, row, names, values = {"b": 2}, {"x"}, {"x": 1}, {"x": "age"}, {"x": [0, 1]}
by_age = Split(AtMost("x", 1, missing=True), Leaf("a", {"a": 1}), Leaf("b", counts))
by_hand = Split(OneOf("c", {"x"}), by_age, Split(OneOf("c", levels), Leaf("a"), Leaf("b")))
examples = [Example(row, "a"), Example({"x": 2}, "b")]
learned = pt.grow(examples)

assert features(by_hand) == ["c", "x", "c"]
assert examples[0].features["x"] == Example([1, None], "a").features[0]
assert [change.a for change in pt.diff(by_age, learned)] == ["a", "b"]
assert pt.restrict(by_age, row) == Leaf("a", {"a": 1})
assert "age" in pt.to_sql(learned, columns=names)
leaves: int = pt.fold(by_hand, lambda leaf: 1, lambda split, yes, no: yes + no)
assert leaves == 4


def identity(tree: pt.Tree) -> pt.Tree:
    return pt.fold(tree, lambda leaf: leaf, lambda split, yes, no: Split(split.question, yes, no))


def tamper(tree: pt.Tree) -> None:
    """Both checkers are set to report an `ignore` that nothing needs, so these must be errors."""
    tree.counts["a"] = 1  # type: ignore[index]
    tree.counts.clear()  # type: ignore[attr-defined]


assert identity(by_hand) == by_hand
young = (pt.feature("x") < 1) & (pt.feature("x") != 0)
assert pt.always(by_age, "a", where=young)
assert pt.restrict(by_age, young) == by_age.yes
if (pair := pt.monotonic(by_age, "x", label="a").counterexample) is not None:
    assert [pt.predict(by_age, each) for each in pair] == ["a", "b"]
for path, subtree in pt.nodes(by_hand):
    assert_type(pt.replace(by_hand, path, subtree), pt.Tree)

keys = pt.bst.insert(bst.from_keys([2, 1]), 3)
assert_type(bst.inorder(keys), tuple[int, ...])
assert total(keys) == sum(keys) == 6
assert_type(bst.floor(keys, 2), int | None)
assert_type([key for key in bst.delete(keys, 2) if key in keys], list[int])

pictures = {"keys.svg": pt.draw(keys)}
pt.output.write_files(pictures)
strategies.examples(features=values, labels=["a", "b"]).validate()
