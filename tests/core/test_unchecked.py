import pytest
from attrs.exceptions import FrozenInstanceError

from puretree import AtMost, Leaf, Split
from puretree.core import unchecked
from puretree.core.counts import Counts
from puretree.core.summary import Moments

LEAF = Leaf("a", {"a": 2})


@pytest.mark.parametrize(
    ("made", "checked"),
    [
        (unchecked.at_most("x", 2.0, True), AtMost("x", 2, missing=True)),
        (unchecked.leaf("a", Counts(a=2), None, None), LEAF),
        (unchecked.split(AtMost("x", 2), LEAF, LEAF), Split(AtMost("x", 2), LEAF, LEAF)),
        (unchecked.alike(3, 0.5), Moments(3, 0.5, 0)),
    ],
)
def test_an_unchecked_value_is_the_same_frozen_value(made, checked):
    assert (type(made), made, repr(made)) == (type(checked), checked, repr(checked))
    with pytest.raises(FrozenInstanceError):
        setattr(made, made.__match_args__[0], None)
