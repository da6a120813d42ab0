"""Slow and obviously right answers that several tests compare with."""

from itertools import product

from puretree import Leaf, Split


def all_prunings(tree):
    if isinstance(tree, Leaf):
        return [tree]
    pairs = product(all_prunings(tree.yes), all_prunings(tree.no))
    as_leaf = Leaf(tree.label, tree.counts, weights=tree.weights, moments=tree.moments)
    return [as_leaf, *(Split(tree.question, yes, no) for yes, no in pairs)]
