"""The picture of a decision tree: a card for each node, joined by streams as wide as their rows."""

from collections.abc import Iterator, Mapping
from itertools import accumulate
from typing import TypeAlias

from puretree.core.tree import Leaf, Split, Tree, cut
from puretree.core.values import Label
from puretree.core.walk import labels, leaves
from puretree.core.words import plural, spell, spell_count, spell_name
from puretree.data.schema import Schema
from puretree.writing.outline import MISSING_MARK, Entry, caption, dissent, footnotes, outline
from puretree.writing.palette import DARK_GREY, LIGHT_GREY, PAPER, palette, tint
from puretree.writing.pictures.placement import Slot, centres
from puretree.writing.pictures.shapes import (
    MUTED,
    Figure,
    boxed,
    flow,
    number,
    stack,
    tag,
    text,
    tooltip,
)

Colours: TypeAlias = Mapping[Label, str]

_MOST_TIPS = 32
_MOST_DEPTH = 16
_MOST_COUNTS = 3
_STREAM_HEIGHT = 38
_BAR_HEIGHT = 8
_LEAST_BAR_WIDTH = 72


def decision_figure(tree: Tree, schema: Schema | None, max_depth: int | None) -> Figure:
    """Return the legend, the tree down to `max_depth` or as far as fits, and the footnotes."""
    max_depth = _depth_that_fits(tree) if max_depth is None else max_depth
    entries = outline(tree, schema, max_depth)
    colours = palette(tree)
    cards = [_card(entry.node, colours, entry.depth == max_depth) for entry in entries]
    body = _arrange(entries, cards)
    notes = list(footnotes(entries))
    if any(isinstance(entry.node, Split) and entry.depth == max_depth for entry in entries):
        notes.append(f"Dashed boxes stand for the tree below depth {max_depth}.")
    parts = [flow(_legend(tree, schema, colours), max(body.width, 420), 10, 6), body]
    if notes:
        parts.append(stack((text(note, 11, length=80, fill=MUTED) for note in notes), 2))
    return stack(parts, 20)


def _depth_that_fits(tree: Tree) -> int:
    level, tips = [tree], 1
    for depth in range(_MOST_DEPTH):
        splits = [node for node in level if isinstance(node, Split)]
        tips += len(splits)
        if tips > _MOST_TIPS:
            return depth
        level = [child for split in splits for child in (split.yes, split.no)]
    return _MOST_DEPTH


def _legend(tree: Tree, schema: Schema | None, colours: Colours) -> Iterator[Figure]:
    if schema and schema.label is not None:
        yield text(spell_name(schema.label), 12, length=60, font_weight="bold")
    for label, colour in colours.items():
        rows = f" ({spell_count(tree.counts[label])})" if tree.counts else ""
        yield _swatch([colour], spell(label), rows)
    if others := len(labels(tree)) - len(colours):
        yield _swatch([DARK_GREY, LIGHT_GREY], plural(others, "other label"))


def _swatch(fills: list[str], name: str, rows: str = "") -> Figure:
    squares = "".join(
        tag("rect", x=14 * place, y=2, width=12, height=12, rx=3, fill=fill)
        for place, fill in enumerate(fills)
    )
    words = text(name, 12, suffix=rows, length=60, text_anchor="start")
    start = 14 * len(fills) + 4
    return Figure(squares + words.at(start, 0), start + words.width, words.height)


def _card(node: Tree, colours: Colours, last: bool) -> Figure:
    """Return a node's box. A split on the `last` level stands for its whole subtree."""
    look: dict[str, str | float] = {"fill": PAPER, "stroke": DARK_GREY}
    if isinstance(node, Leaf):
        said = caption(node)
        others = dissent(node)
        if len(others) > _MOST_COUNTS:
            others[_MOST_COUNTS - 1 :] = [f"{len(others) - _MOST_COUNTS + 1} more labels"]
        shown = said[:2] + others
        colour = colours.get(node.label, DARK_GREY)
        look = {"fill": tint(colour), "stroke": colour, "stroke_width": 1.5}
    elif last:
        said = [f"{len(leaves(node))} leaves"]
        shown = said[:]
        if node.counts:
            label, rows, *rest = caption(cut(node))
            shown += label, rows
            said += label, rows, *rest
        look["stroke_dasharray"] = "4 3"
    else:
        said = shown = caption(node)
    title = text(shown[0], 13, font_weight="bold")
    details = stack((text(line, 11, fill=MUTED) for line in shown[1:]), 0)
    width = max(title.width, details.width, _LEAST_BAR_WIDTH)
    inside = stack([title, _bar(node, colours, width), details], 4) if node.counts else title
    card = boxed(inside, 9, 7, rx=7, **look)
    return card._replace(svg=tooltip(said) + card.svg)


def _bar(node: Tree, colours: Colours, width: float) -> Figure:
    """Return each label's share. Among labels with no colour, the node's own is the darker grey."""
    rows: dict[str, float] = dict.fromkeys([*colours.values(), DARK_GREY, LIGHT_GREY], 0)
    own = node.label
    for label, count in node.counts.items():
        rows[colours.get(label, DARK_GREY if label == own else LIGHT_GREY)] += count
    scale = width / node.counts.total
    svg = "".join(
        tag("rect", x=start * scale, width=count * scale, height=_BAR_HEIGHT, fill=colour)
        for (colour, count), start in zip(
            rows.items(), accumulate(rows.values(), initial=0.0), strict=False
        )
        if count
    )
    return Figure(svg, width, _BAR_HEIGHT)


def _arrange(entries: list[Entry], cards: list[Figure]) -> Figure:
    """Put each answer above its card, where the card's own room keeps it clear of the others."""
    answers = [_answer(entry) for entry in entries]
    slots = [
        Slot(entry.parent, entry.parent == index - 1, max(card.width, answer.width))
        for index, (entry, card, answer) in enumerate(zip(entries, cards, answers, strict=True))
    ]
    xs = centres(slots, 14)
    levels = 1 + max(entry.depth for entry in entries)
    above, tall = [0.0] * levels, [0.0] * levels
    for entry, card, answer in zip(entries, cards, answers, strict=True):
        above[entry.depth] = max(above[entry.depth], answer.height)
        tall[entry.depth] = max(tall[entry.depth], card.height)
    steps = (
        height + _STREAM_HEIGHT + words for height, words in zip(tall, above[1:], strict=False)
    )
    tops = list(accumulate(steps, initial=0.0))

    total = entries[0].node.counts.total
    streams, figures = [], []
    for entry, card, answer, x in zip(entries, cards, answers, xs, strict=True):
        top = tops[entry.depth]
        figures.append(card.at(x - card.width / 2, top))
        if entry.depth:
            figures.append(answer.at(x - answer.width / 2, top - answer.height))
            source = tops[entry.depth - 1] + cards[entry.parent].height
            bend = top - above[entry.depth] - _STREAM_HEIGHT
            share = entry.node.counts.total / total if total else 0
            streams.append(_stream(xs[entry.parent], source, bend, x, top - answer.height, share))
    svg = "\n".join([tag("g", "".join(streams), fill="none", stroke=LIGHT_GREY), *figures])
    width = max(x + slot.width / 2 for x, slot in zip(xs, slots, strict=True))
    return Figure(svg, width, tops[-1] + tall[-1])


def _answer(entry: Entry) -> Figure:
    if not entry.depth:
        return Figure("", 0, 0)
    words = text(entry.answer, 12, suffix=MISSING_MARK * entry.takes_missing)
    return Figure(tooltip([entry.branch]) + words.at(0, 2), words.width, words.height + 6)


def _stream(x0: float, y0: float, bend: float, x1: float, y1: float, share: float) -> str:
    """Return a line that drops from (x0, y0), crosses over just below `bend`, and drops again."""
    middle, end = number(bend + _STREAM_HEIGHT / 2), number(bend + _STREAM_HEIGHT)
    start, stop = number(x0), number(x1)
    curve = f"C{start} {middle} {stop} {middle} {stop} {end}"
    path = f"M{start} {number(y0)}V{number(bend)}{curve}V{number(y1)}"
    return tag("path", d=path, stroke_width=1.5 + 9 * share)
