"""The box of each node in a decision tree's picture, and the legend that explains their colours."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import accumulate

from puretree.core.outcome import support
from puretree.core.tree import Leaf, Tree
from puretree.core.walk import labels
from puretree.core.words import percent, plural, spell, spell_measure
from puretree.writing.captions import Captions, dissent
from puretree.writing.outline import Entry
from puretree.writing.palette import DARK_GREY, HIGH, INK, LIGHT_GREY, PAPER, TRACK, Palette
from puretree.writing.pictures.figures import MUTED, Figure, boxed, flow, stack, tag, text, tooltip

_BAR_HEIGHT = 7
_LEAST_BAR_WIDTH = 72
_NAME_LENGTH = 20
_STEPS, _STEP_WIDTH = 6, 11  # of the legend's scale, on each side of its middle


class Cards:
    """The figures of one outline's nodes."""

    def __init__(self, entries: Sequence[Entry], captions: Captions) -> None:
        self._tree, self._captions = entries[0].node, captions
        self._palette = Palette(entries, captions)
        spans = [span for entry in entries if (span := _span(entry.node))]
        self._axis = min((a for a, _ in spans), default=0), max((b for _, b in spans), default=0)

    def card(self, entry: Entry) -> Figure:
        """Return a node's box. One that ends the picture is coloured, and has its number below."""
        node = entry.node
        heading, *facts = said = self._captions.box(entry)
        look: dict[str, str | float] = {"fill": PAPER, "stroke": DARK_GREY}
        if entry.leaves and (node.summary or isinstance(node, Leaf)):
            fill, stroke = self._palette.look(node)
            look = {"fill": fill, "stroke": stroke, "stroke_width": 1.5}
            if node.counts:
                said = [*said, f"{spell(node.label)}: {support(node)}", ", ".join(dissent(node))]
            if entry.cut and self._palette.middle is None:
                right = percent(node.counts[node.label] / node.counts.total)
                facts.insert(0, f"{right} {spell(node.label)}")
        if entry.cut:
            look["stroke_dasharray"] = "4 3"
        size = 15 if entry.leaves and not entry.cut else 13
        title = text(heading, size, length=_NAME_LENGTH, font_weight="bold")
        ink = INK if entry.leaves else MUTED
        details = stack((text(line, 11, fill=ink) for line in facts), 0)
        width = max(title.width, details.width, _LEAST_BAR_WIDTH)
        parts = [title, self._bar(node, width)] if node.summary else [title]
        inside = stack([*parts, details], 4) if node.summary or facts else title
        card = boxed(inside, 9, 7, rx=7, **look)
        card = card._replace(svg=tag("g", tooltip(filter(None, said)) + card.svg))
        if len(entry.leaves) == 1 and entry.depth:
            return stack([card, text(f"leaf {entry.leaves[0]}", 10, fill=MUTED)], 3)
        return card

    def _bar(self, node: Tree, width: float) -> Figure:
        parts = self._spread(node) if node.moments else self._shares(node)
        svg = "".join(
            tag("rect", x=start * width, width=size * width, height=_BAR_HEIGHT, fill=colour)
            for colour, start, size in parts
            if size
        )
        return Figure(svg, width, _BAR_HEIGHT)

    def _shares(self, node: Tree) -> Iterator[tuple[str, float, float]]:
        """Yield each label's share. Among labels with no colour, the node's own is darker grey."""
        colours, own = self._palette.labels, node.label
        risk_first = [] if self._palette.middle is None else [HIGH]
        shares = dict.fromkeys([*risk_first, *colours.values(), DARK_GREY, LIGHT_GREY], 0.0)
        for label, count in node.counts.items():
            colour = colours.get(label, DARK_GREY if label == own else LIGHT_GREY)
            shares[colour] += count / node.counts.total
        return zip(shares, accumulate(shares.values(), initial=0.0), shares.values(), strict=False)

    def _spread(self, node: Tree) -> list[tuple[str, float, float]]:
        """Return a track that all nodes share, the mean give or take the spread, and the mean."""
        least, most = self._axis
        low, high = (float((end - least) / (most - least or 1)) for end in _span(node))
        mean = min(max((low + high) / 2 - 0.015, 0), 0.97)
        return [(TRACK, 0, 1), (DARK_GREY + "99", low, high - low), (INK, mean, 0.03)]

    def legend(self) -> Iterator[Figure]:
        """Yield the label's name, and what the colours mean."""
        tree, palette, positive = self._tree, self._palette, self._captions.positive
        name = self._captions.target
        if palette.middle is not None:
            if positive is None:
                title = f"Mean {name}" if name else "Mean"
            else:
                title = f"Share of {f'rows with {name} = ' if name else ''}{spell(positive)}"
            yield stack([text(title, 14, length=60, font_weight="bold"), self._scale()], 6)
            return
        if name:
            yield text(name, 12, length=60, font_weight="bold")
        for label, colour in palette.labels.items():
            share = f" ({percent(tree.counts[label] / tree.counts.total)})" if tree.counts else ""
            yield _swatch([colour], spell(label), share)
        if palette.labels and (others := len(labels(tree)) - len(palette.labels)):
            yield _swatch([DARK_GREY, LIGHT_GREY], plural(others, "other label"))

    def _scale(self) -> Figure:
        """Return the shades from the lowest end to the highest, with the whole table's between."""
        palette, moments = self._palette, self._tree.moments
        least, middle, most = palette.least, palette.middle or 0, palette.most

        def words(value: float, suffix: str = "") -> Figure:
            unit = self._captions.unit
            said = spell_measure(value, moments.spread, unit) if moments else percent(value)
            return text(said + suffix, 11, fill=MUTED)

        def strip(start: float, stop: float) -> Figure:
            shares = (step / (_STEPS - 1) for step in range(_STEPS))
            values = (min(max(start * (1 - s) + stop * s, start), stop) for s in shares)
            svg = "".join(
                tag(
                    "rect", x=step * _STEP_WIDTH, y=2, width=_STEP_WIDTH, height=11, rx=2, fill=fill
                )
                for step, fill in enumerate(map(palette.shade, values))
            )
            return Figure(svg, _STEPS * _STEP_WIDTH, 14)

        lower = [words(least), strip(least, middle)] if least < middle else []
        upper = [strip(middle, most), words(most)] if middle < most else []
        return flow([*lower, words(middle, " overall"), *upper], 10_000, 5, 0)


def _span(node: Tree) -> tuple[Fraction, ...]:
    """Return a node's mean less and plus its spread, if it has them."""
    if not (moments := node.moments):
        return ()
    mean, spread = Fraction(moments.answer), Fraction(moments.spread)
    return mean - spread, mean + spread


def _swatch(fills: list[str], name: str, share: str = "") -> Figure:
    squares = "".join(
        tag("rect", x=14 * place, y=2, width=12, height=12, rx=3, fill=fill)
        for place, fill in enumerate(fills)
    )
    words = text(name, 12, suffix=share, length=60, text_anchor="start")
    start = 14 * len(fills) + 4
    return Figure(squares + words.at(start, 0), start + words.width, words.height)
