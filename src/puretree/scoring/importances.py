"""Which features a tree leans on."""

from math import fsum

from puretree.core.criteria import gain, impurity
from puretree.core.tree import Split, Tree, summary_of
from puretree.core.values import Feature
from puretree.core.walk import nodes


def importances(tree: Tree) -> dict[Feature, float]:
    """Return each feature's share of what the tree gains, largest first.

    That is information for classes, and variance for numbers.

    Law: the shares sum to 1, unless the tree gains nothing.
    Cost: O(nodes * labels); reads no rows.

    >>> from puretree import AtMost, Leaf
    >>> importances(Split(AtMost("age", 17), Leaf("a", {"a": 1}), Leaf("b", {"b": 3})))
    {'age': 1.0}
    """
    whole = impurity("entropy", summary_of(tree)) or 1  # so that no variance overflows a float
    gains: dict[Feature, float] = {}
    for node in nodes(tree):
        if isinstance(node, Split):
            sides = node.yes.summary, node.no.summary
            gained = node.summary.mass * gain("entropy", sides) / whole if all(sides) else 0
            gains[node.question.feature] = gains.get(node.question.feature, 0.0) + gained
    total = fsum(gains.values()) or 1
    return {name: gains[name] / total for name in sorted(gains, key=lambda name: -gains[name])}
