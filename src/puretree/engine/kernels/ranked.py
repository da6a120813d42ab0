"""Sending rows of ranks down a tree whose questions are sets of ranks."""

from puretree.engine.compiling import Buffer


def route_ranks(ranks: Buffer, nodes: Buffer, reached: Buffer, width: int, depth: int) -> None:
    """Fill `reached` with each row's last node. `ranks` holds the rows one after another.

    A node is three numbers: its column, a bit for each rank that goes to its second child, and its
    first child. A leaf is its own first child. All rows go down a level at a time, so that the
    processor can overlap their steps.
    """
    for row in range(len(reached)):
        reached[row] = 0
    for _ in range(depth):
        for row in range(len(reached)):
            at = 3 * reached[row]
            rank = ranks[row * width + nodes[at]]
            reached[row] = nodes[at + 2] + (nodes[at + 1] >> rank & 1)
