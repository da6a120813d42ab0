"""The whole text of the errors that people meet first."""

from datetime import date

import pytest

import puretree as pt
from puretree import AtMost, Leaf, OneOf, Split
from puretree.core.errors import note

A = Leaf("a")
X = Split(AtMost("x", 1), A, A)
LEVELS = Split(OneOf("x", ["p", "q"]), A, A)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (
            lambda: pt.predict(X, {}),
            "the tree asks about column 'x', which the data does not have. "
            "A missing cell is written as None.",
        ),
        (
            lambda: pt.predict(LEVELS, {"x": 7}),
            "the tree expects levels such as 'p' in column 'x', but a cell is 7.",
        ),
        (
            lambda: pt.predict(X, {"x": date(2020, 1, 2)}),
            "the tree expects numbers in column 'x', but a cell is datetime.date(2020, 1, 2).",
        ),
        (lambda: OneOf("x", []), "OneOf needs at least one level."),
        (lambda: pt.size(pt.Model(A)), "expected a Leaf or a Split, not Model. Pass its .tree."),
        (
            lambda: X.label,
            "this needs the training counts of every leaf, and the tree lacks some. "
            "recount(tree, rows) gives them, or write a leaf as Leaf('a', {'a': 3, 'b': 1}).",
        ),
        (
            lambda: pt.rules(Split(X.question, A, LEVELS)),
            "a feature has one kind, but 'x' is asked with AtMost on number and OneOf on text.",
        ),
        (lambda: pt.entropy([-1]), "a count must be a finite number, 0 or more, not -1."),
        (
            lambda: pt.entropy(1),
            "counts must be a sequence of numbers, or a mapping to numbers.",
        ),
        (
            lambda: pt.information_gain([[1], [1, 2]]),
            "every branch must list the same classes, or all must be mappings.",
        ),
        (
            lambda: A.counts.clear(),
            "this mapping can't be changed; dict(...) makes a copy that can.",
        ),
    ],
)
def test_messages(call, message):
    with pytest.raises((pt.PureTreeError, TypeError)) as raised:
        call()
    assert str(raised.value) == message


def test_a_number_out_of_range_is_not_of_the_wrong_kind():
    with pytest.raises(pt.PureTreeError) as raised:
        AtMost("x", float("inf"))
    assert not isinstance(raised.value, TypeError)


def test_a_note_points_at_the_code_that_gave_it():
    with pytest.warns(pt.Note) as notes:
        note("look")
    assert notes[0].filename == __file__
