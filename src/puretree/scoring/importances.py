"""Which features a tree leans on."""

from fractions import Fraction
from math import fsum, log2
from typing import Any

from puretree.core.counts import weighed
from puretree.core.summary import Moments
from puretree.core.tree import Split, Tree, summary_of
from puretree.core.values import Feature
from puretree.core.walk import top_down


def importances(tree: Tree) -> dict[Feature, float]:
    """Return each feature's share of what the tree gains, largest first.

    That is information for classes, and variance for numbers.

    Law: the shares sum to 1, unless the tree gains nothing.
    Cost: O(nodes * labels); reads no rows.

    >>> from puretree import AtMost, Leaf
    >>> importances(Split(AtMost("age", 17), Leaf("a", {"a": 1}), Leaf("b", {"b": 3})))
    {'age': 1.0}
    """
    whole = summary_of(tree)
    by_split: dict[Feature, list[float]] = {}
    for node in top_down(tree):
        if isinstance(node, Split):
            gained = _variance(node, whole) if isinstance(whole, Moments) else _information(node)
            by_split.setdefault(node.question.feature, []).append(gained)
    gains = {name: fsum(each) for name, each in by_split.items()}
    total = fsum(gains.values()) or 1
    return {name: gains[name] / total for name in sorted(gains, key=lambda name: -gains[name])}


def _variance(split: Split, whole: Moments) -> float:
    """Return the scatter that a split removes, as a share of it all so that no float overflows."""
    both, yes, no = (
        Fraction(node.moments.scatter if node.moments else 0)
        for node in (split, split.yes, split.no)
    )
    return float((both - yes - no) / Fraction(whole.scatter or 1))


def _information(split: Split) -> float:
    """Return a split's rows times its gain. A share needs no more than a float's logarithms."""
    both = weighed(split.counts, split.weights)
    mass = sum(both.values())
    bits: list[Any] = []
    for side in split.yes, split.no:
        votes = weighed(side.counts, split.weights)
        own = sum(votes.values())
        bits += (n * log2(n / own / (both[label] / mass)) for label, n in votes.items() if n)
    return max(0.0, fsum(bits))
