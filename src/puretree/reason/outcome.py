"""A leaf's answer in words, with the training rows behind it."""

from puretree.core.tree import Leaf
from puretree.core.words import percent, plural, spell, spell_count, spell_measure


def spell_answer(leaf: Leaf) -> str:
    """Return a leaf's label, or its mean to the digits that its spread makes worth reading."""
    if leaf.moments is None:
        return spell(leaf.label)
    return spell_measure(float(leaf.label), leaf.moments.spread)


def outcome(leaf: Leaf) -> str:
    """Return the answer with its evidence, if the leaf has any.

    >>> outcome(Leaf("a", {"a": 8, "b": 1}))
    'a (8 of 9 rows, 89%)'
    """
    if moments := leaf.moments:
        spread = f"; spread {spell_measure(moments.spread)}" if moments.scatter else ""
        evidence = plural(moments.rows, "row") + spread
    elif leaf.counts:
        right, total = leaf.counts[leaf.label], leaf.counts.total
        evidence = f"{spell_count(right)} of {plural(total, 'row')}, {percent(right / total)}"
    else:
        return spell_answer(leaf)
    return f"{spell_answer(leaf)} ({evidence})"
