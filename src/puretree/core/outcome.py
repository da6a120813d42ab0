"""A leaf's answer in words, with the training rows behind it."""

from puretree.core.positive import Risk
from puretree.core.tree import Leaf, Tree
from puretree.core.words import percent, plural, spell, spell_count, spell_measure


def spell_answer(node: Tree, unit: str = "") -> str:
    """Return a node's label, or its mean to the digits that its spread makes worth reading."""
    if moments := node.moments:
        return spell_measure(float(node.label), moments.spread, unit)
    return spell(node.label)


def support(node: Tree) -> str:
    """Return how many of a node's training rows have its label: ``5 rows`` or ``5 of 7 rows``."""
    if node.moments:
        return plural(node.moments.rows, "row")
    counts = node.counts
    rows = plural(counts.total, "row")
    return rows if counts.keys() <= {node.label} else f"{spell_count(counts[node.label])} of {rows}"


def outcome(leaf: Leaf, unit: str = "", risk: Risk | None = None) -> str:
    """Return the answer with its evidence, if the leaf has any. `unit` is a numeric label's.

    >>> outcome(Leaf("a", {"a": 8, "b": 1}))
    'a (8 of 9 rows, 89%)'
    >>> outcome(Leaf("a", {"a": 8, "b": 1}), risk=Risk("b", "b"))
    'a (8 of 9 rows; 11% b)'
    """
    if moments := leaf.moments:
        spread = f"; spread {spell_measure(moments.spread, unit=unit)}" if moments.scatter else ""
        evidence = support(leaf) + spread
    elif leaf.counts and risk:
        pure = leaf.counts.keys() == {leaf.label}
        evidence = support(leaf) if pure else f"{support(leaf)}; {risk.at(leaf)}"
    elif leaf.counts:
        right, total = leaf.counts[leaf.label], leaf.counts.total
        evidence = f"{spell_count(right)} of {plural(total, 'row')}, {percent(right / total)}"
    elif leaf.empty:
        evidence = "no rows"
    else:
        return spell_answer(leaf, unit)
    return f"{spell_answer(leaf, unit)} ({evidence})"
