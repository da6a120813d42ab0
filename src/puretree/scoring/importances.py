"""Which features a tree leans on."""

from math import fsum

from puretree.core.information import information_gain
from puretree.core.tree import Split, Tree, counts_of
from puretree.core.values import Feature
from puretree.core.walk import nodes


def importances(tree: Tree) -> dict[Feature, float]:
    """Return each feature's share of the information that the tree gains, largest first.

    Law: the shares sum to 1, unless the tree gains nothing.
    Cost: O(nodes * labels); reads no rows.

    >>> from puretree import AtMost, Leaf
    >>> importances(Split(AtMost("age", 17), Leaf("a", {"a": 1}), Leaf("b", {"b": 3})))
    {'age': 1.0}
    """
    counts_of(tree)
    bits: dict[Feature, float] = {}
    for node in nodes(tree):
        if isinstance(node, Split):
            gained = node.counts.total * information_gain((node.yes.counts, node.no.counts))
            bits[node.question.feature] = bits.get(node.question.feature, 0.0) + gained
    total = fsum(bits.values()) or 1
    return {feature: bits[feature] / total for feature in sorted(bits, key=lambda f: -bits[f])}
