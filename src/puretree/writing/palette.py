"""The colour of each label and each end of a tree, the same in every picture."""

from collections.abc import Sequence

from puretree.core.tree import Tree
from puretree.core.values import Label, in_order
from puretree.core.walk import labels, task_of
from puretree.writing.captions import Captions
from puretree.writing.outline import Entry

# Okabe and Ito's colours, which stay distinct under the common kinds of colour blindness.
COLOURS = ("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#f0e442")
LOW, HIGH = COLOURS[0], COLOURS[5]
DARK_GREY = "#6e7781"
LIGHT_GREY = "#c9d0d7"
TRACK = "#e6eaee"  # behind a bar
INK = "#1f2328"
PAPER = "#ffffff"

_DEEPEST = 0.5  # the most of a colour that can still be written on


class Palette:
    """The colours of one outline.

    Where nodes have a risk or a mean, leaves are shaded by it: white at the `middle`, which is the
    whole table's, and deepest at the `least` and the `most`. Otherwise each label has a colour.
    """

    def __init__(self, entries: Sequence[Entry], captions: Captions) -> None:
        tree, self._value = entries[0].node, captions.value
        self.middle = captions.value(tree)
        ends = (captions.value(entry.node) for entry in entries if entry.leaves)
        values = [value for value in (*ends, self.middle) if value is not None] or [0]
        self.least, self.most = min(values), max(values)
        if self.middle is not None and captions.positive is not None:
            self.labels = {
                label: HIGH if label == captions.positive else TRACK for label in labels(tree)
            }
        else:
            self.labels = {} if task_of(tree) == "regression" else _by_label(entries)

    def shade(self, value: float) -> str:
        """Return the fill for a risk or a mean."""
        assert self.middle is not None
        end, colour = (self.most, HIGH) if value > self.middle else (self.least, LOW)
        gap, widest = value / 2 - self.middle / 2, end / 2 - self.middle / 2  # so none overflows
        return tint(colour, _DEEPEST * (gap / widest) if widest else 0)

    def look(self, node: Tree) -> tuple[str, str]:
        """Return the fill and the outline of an end."""
        if self.middle is not None and (value := self._value(node)) is not None:
            return self.shade(value), HIGH if value > self.middle else LOW
        colour = self.labels.get(node.label, DARK_GREY)
        return tint(colour), colour


def _by_label(entries: Sequence[Entry]) -> dict[Label, str]:
    """Return as many colours as can be told apart, in label order.

    If there are more labels than colours, those predicted for the most rows get them.
    """
    predicted: dict[Label, float] = dict.fromkeys(labels(entries[0].node), 0)
    for entry in entries:
        if entry.leaves and (entry.node.counts or not entry.cut):
            predicted[entry.node.label] += entry.node.counts.total or 1
    chosen = sorted(predicted, key=predicted.__getitem__, reverse=True)[: len(COLOURS)]
    return dict(zip(in_order(chosen), COLOURS, strict=False))


def tint(colour: str, strength: float = 1 / 7) -> str:
    """Return `colour` made pale enough to write on."""
    parts = bytes.fromhex(colour[1:])
    return "#" + bytes([255 - int((255 - part) * strength) for part in parts]).hex()
