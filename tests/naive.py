"""A learner that is slow and obviously right: every candidate is listed, and scored exactly."""

from collections import Counter
from fractions import Fraction
from itertools import pairwise, product
from math import prod

from puretree import AtMost, IsMissing, Leaf, OneOf, Split
from puretree.core.midpoint import midpoint

EVERY_SET_UP_TO = 12
MOST_ORDERS = 8


def grow(rows, max_depth=None, min_split=2, min_leaf=1, min_gain=None):
    counts = Counter(row.label for row in rows)
    leaf = Leaf(max(counts, key=lambda label: (counts[label], label)), counts)
    if len(counts) == 1 or max_depth == 0 or len(rows) < min_split:
        return leaf
    splits = [
        (question, yes, no)
        for feature in features(rows[0])
        for question in questions(rows, feature)
        for yes, no in [part(rows, question)]
        if min(len(yes), len(no)) >= min_leaf
    ]
    if not splits:
        return leaf
    # min keeps the first of equals, so the order of the candidates is the order of ties.
    question, yes, no = min(splits, key=lambda split: disorder(split[1]) * disorder(split[2]))
    if min_gain is not None:
        bits = Fraction(str(min_gain)) * len(rows)
        ratio = disorder(rows) / (disorder(yes) * disorder(no))
        if not ratio**bits.denominator > 2**bits.numerator:
            return leaf
    limits = None if max_depth is None else max_depth - 1, min_split, min_leaf, min_gain
    return Split(question, grow(yes, *limits), grow(no, *limits))


def disorder(rows):
    """2 ** (rows * entropy), which is a fraction."""
    counts = Counter(row.label for row in rows).values()
    return Fraction(len(rows) ** len(rows), prod(count**count for count in counts))


def features(row):
    return range(len(row.features)) if isinstance(row.features, tuple) else row.features


def says_yes(question, cell):
    match question:
        case IsMissing():
            return cell is None
        case _ if cell is None:
            return question.missing
        case AtMost(_, threshold):
            return cell <= threshold
        case OneOf(_, values):
            return cell in values


def part(rows, question):
    sides = {True: [], False: []}
    for row in rows:
        sides[says_yes(question, row.features[question.feature])].append(row)
    return sides[True], sides[False]


def questions(rows, feature):
    cells = [row.features[feature] for row in rows]
    values = sorted(set(cells) - {None})
    if any(isinstance(value, str | bool) for value in values):
        yield from level_questions(rows, feature, cells, values + [None] * (None in cells))
        return
    for low, high in pairwise(values):
        larger = 2 * sum(cell is not None and cell <= low for cell in cells) > len(cells)
        for missing in (False, True) if None in cells else (larger,):
            yield AtMost(feature, midpoint(low, high), missing=missing)
    yield IsMissing(feature)


def level_questions(rows, feature, cells, levels):
    for first in level_sets(rows, cells, levels):
        sides = first, [level for level in levels if level not in first]
        if [None] in sides:
            yield IsMissing(feature)
            continue
        yes = min(sides, key=lambda side: (sum(map(cells.count, side)), levels[0] not in side))
        yield OneOf(feature, set(yes) - {None}, missing=None in yes)


def level_sets(rows, cells, levels):
    counts = Counter(row.label for row in rows)
    pairs = Counter(zip(cells, (row.label for row in rows), strict=True))
    lines = [
        sorted(levels, key=lambda level: Fraction(pairs[level, label], cells.count(level)))
        for label in sorted(counts, key=lambda label: (-counts[label], label))
    ]
    if len(levels) <= EVERY_SET_UP_TO:
        head, *rest = lines[0]
        for keep in list(product((False, True), repeat=len(rest)))[:-1]:
            yield [head, *(level for level, kept in zip(rest, keep, strict=True) if kept)]
    else:
        for line in lines[: 1 if len(counts) == 2 else MOST_ORDERS]:
            yield from (line[:cut] for cut in range(1, len(line)))


def all_prunings(tree):
    if isinstance(tree, Leaf):
        return [tree]
    pairs = product(all_prunings(tree.yes), all_prunings(tree.no))
    as_leaf = Leaf(tree.label, tree.counts, weights=tree.weights)
    return [as_leaf, *(Split(tree.question, yes, no) for yes, no in pairs)]
