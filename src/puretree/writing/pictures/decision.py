"""The picture of a decision tree: a card for each node, joined by streams as wide as their rows."""

from itertools import accumulate

from puretree.core.tree import Tree
from puretree.core.values import Label
from puretree.core.walk import leaves
from puretree.data.schema import Schema
from puretree.writing.captions import Captions, branch_label
from puretree.writing.outline import Entry, footnotes, outline, top_depth
from puretree.writing.palette import LIGHT_GREY
from puretree.writing.pictures.cards import Cards
from puretree.writing.pictures.figures import MUTED, Figure, flow, number, stack, tag, text, tooltip
from puretree.writing.pictures.placement import Slot, centres

_MOST_LEAVES = 32  # of a tree that is drawn whole
_TOP_ENDS = 16  # of a larger one
_MOST_DEPTH = 16
_STREAM_HEIGHT = 34
_ANSWER_LENGTH = 22


def decision_figure(
    tree: Tree, schema: Schema | None, max_depth: int | None, positive: Label | None
) -> Figure:
    """Return the legend, the tree down to `max_depth` or as far as fits, and the footnotes."""
    count = len(leaves(tree))
    if max_depth is None:
        max_depth = top_depth(tree, count if count <= _MOST_LEAVES else _TOP_ENDS, _MOST_DEPTH)
    entries = outline(tree, schema, max_depth)
    cards = Cards(entries, Captions(tree, schema, positive))
    body = _arrange(entries, list(map(cards.card, entries)))
    notes = list(footnotes(entries, "the right-hand branch"))
    if tree.moments:
        notes.insert(
            0, "Each bar shows the mean, give or take the spread (one standard deviation)."
        )
    if any(entry.cut for entry in entries):
        notes.append(
            f"This is the top of a tree with {count:,} leaves. Dashed boxes stand for the rest."
        )
    parts = [flow(cards.legend(), max(body.width, 420), 10, 6), body]
    if notes:
        parts.append(stack((text(note, 11, length=90, fill=MUTED) for note in notes), 2))
    return stack(parts, 20)


def _arrange(entries: list[Entry], cards: list[Figure]) -> Figure:
    """Put each answer above its card, where the card's own room keeps it clear of the others."""
    answers = [_answer(entry, entries[entry.parent]) for entry in entries]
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

    total = entries[0].node.summary.rows
    streams, figures = [], []
    for entry, card, answer, x in zip(entries, cards, answers, xs, strict=True):
        top = tops[entry.depth]
        figures.append(card.at(x - card.width / 2, top))
        if entry.depth:
            figures.append(answer.at(x - answer.width / 2, top - answer.height))
            source = tops[entry.depth - 1] + cards[entry.parent].height
            bend = top - above[entry.depth] - _STREAM_HEIGHT
            share = float(entry.node.summary.rows / total) if total else 0
            streams.append(_stream(xs[entry.parent], source, bend, x, top - answer.height, share))
    svg = "\n".join([tag("g", "".join(streams), fill="none", stroke=LIGHT_GREY), *figures])
    width = max(x + slot.width / 2 for x, slot in zip(xs, slots, strict=True))
    return Figure(svg, width, tops[-1] + tall[-1])


def _answer(entry: Entry, parent: Entry) -> Figure:
    if not entry.depth:
        return Figure("", 0, 0)
    words = text(branch_label(entry, parent), 12, suffix=entry.mark, length=_ANSWER_LENGTH)
    svg = tooltip([entry.answer + entry.mark]) + words.at(0, 2)
    return Figure(svg, words.width, words.height + 6)


def _stream(x0: float, y0: float, bend: float, x1: float, y1: float, share: float) -> str:
    """Return a line that drops from (x0, y0), crosses over just below `bend`, and drops again."""
    middle, end = number(bend + _STREAM_HEIGHT / 2), number(bend + _STREAM_HEIGHT)
    start, stop = number(x0), number(x1)
    curve = f"C{start} {middle} {stop} {middle} {stop} {end}"
    path = f"M{start} {number(y0)}V{number(bend)}{curve}V{number(y1)}"
    return tag("path", d=path, stroke_width=1.5 + 9 * share)
