"""Trees for a rare class, whose leaves may differ only in their risk."""

import puretree as pt


def only_ranks(tree: "pt.Tree") -> bool:
    """Return whether the tree asks questions, and yet every leaf predicts the same class."""
    first, *others = pt.leaves(tree)
    return bool(others and first.counts) and all(other.label == first.label for other in others)


def every_leaf_predicts(tree: "pt.Tree") -> str:
    """Return the start of a note about a tree that only ranks."""
    return f"every leaf predicts {pt.output.spell(pt.leaves(tree)[0].label)}"
