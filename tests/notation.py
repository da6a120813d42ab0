"""Short ways to write the examples and trees of a test."""

from puretree import AtMost, Example, Leaf, Split


def rows(text):
    """`01>b` is the row (0, 1) with label b, and `_` is a missing cell."""
    pairs = (word.split(">") for word in text.split())
    return tuple(Example([None if c == "_" else int(c) for c in cells], y) for cells, y in pairs)


def column(cells, labels, name="x"):
    return tuple(Example({name: cell}, label) for cell, label in zip(cells, labels, strict=True))


def chain(depth):
    """The tree that tells x = 0, 1, 2, ... by its parity."""
    sides = Leaf(0, {0: 1}), Leaf(1, {1: 1})
    tree = sides[depth % 2]
    for x in reversed(range(depth)):
        tree = Split(AtMost("x", x + 0.5), sides[x % 2], tree)
    return tree
