"""The colour of each label, the same in every picture."""

from puretree.core.tree import Tree
from puretree.core.values import Label, in_order
from puretree.core.walk import labels, leaves

# Okabe and Ito's colours, which stay distinct under the common kinds of colour blindness.
COLOURS = ("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#f0e442")
DARK_GREY = "#6e7781"
LIGHT_GREY = "#c9d0d7"
INK = "#1f2328"
PAPER = "#ffffff"


def palette(tree: Tree) -> dict[Label, str]:
    """Return as many colours as can be told apart, in label order.

    If there are more labels than colours, those predicted for the most rows get them.
    """
    predicted: dict[Label, float] = dict.fromkeys(labels(tree), 0)
    for leaf in leaves(tree):
        predicted[leaf.label] += leaf.counts.total or 1
    chosen = sorted(predicted, key=predicted.__getitem__, reverse=True)[: len(COLOURS)]
    return dict(zip(in_order(chosen), COLOURS, strict=False))


def tint(colour: str) -> str:
    """Return `colour` made pale enough to write on."""
    return "#" + bytes(255 - (255 - part) // 7 for part in bytes.fromhex(colour[1:])).hex()
