"""Cost-complexity pruning: trading training mistakes against leaves."""

from collections.abc import Iterable
from fractions import Fraction
from heapq import heappop, heappush
from itertools import repeat
from typing import Any, NamedTuple, final

from attrs import frozen

from puretree.core.summary import NO_ROWS, Summary
from puretree.core.tree import Leaf, Split, Tree, cut, rejoin, summary_of
from puretree.core.values import as_fraction
from puretree.core.walk import fold


def prune_cost(tree: Tree, alpha: float | Fraction) -> Tree:
    """Return the smallest pruning that minimises ``mistakes + alpha * leaves``.

    Mistakes are the training rows that get a wrong label, each at its weight. For a numeric label
    they are the sum of the squared errors.

    Law: a larger alpha gives a pruning of a smaller alpha's result.
    Cost: O(nodes * labels); reads no rows.

    >>> from puretree import AtMost
    >>> tree = Split(AtMost("x", 1), Leaf("a", {"a": 3}), Leaf("b", {"b": 2}))
    >>> prune_cost(tree, 1.9) is tree, prune_cost(tree, 2)
    (True, Leaf('a', {'a': 3, 'b': 2}))
    """
    price, scale = as_fraction(alpha, "alpha").as_integer_ratio()
    summary_of(tree)

    def as_leaf(node: Tree) -> tuple[Tree, Any]:
        return node, node.summary.loss(node.label) * scale + price

    def best(node: Split, yes: tuple[Tree, Any], no: tuple[Tree, Any]) -> tuple[Tree, Any]:
        if (cost := as_leaf(node)[1]) <= yes[1] + no[1]:
            return cut(node), cost
        return rejoin(node, yes[0], no[0]), yes[1] + no[1]

    return fold(tree, as_leaf, best)[0]


@final
@frozen
class Pruning:
    """What `prune_cost` gives from `alpha` up to the next alpha of the path."""

    alpha: Fraction
    leaves: int
    mistakes: float


def cost_path(tree: Tree) -> tuple[Pruning, ...]:
    """Return every alpha at which `prune_cost` changes its result, from 0 up, in one pass.

    Cost: O(nodes * (labels + log(nodes)**2)); reads no rows.

    >>> from puretree import AtMost
    >>> tree = Split(AtMost("x", 1), Leaf("a", {"a": 3}), Leaf("b", {"b": 2}))
    >>> [(float(step.alpha), step.leaves, step.mistakes) for step in cost_path(tree)]
    [(0.0, 2, 0), (2.0, 1, 2)]
    """
    leaves, wrong = 1, summary_of(tree).loss(tree.label)
    path: list[Pruning] = []
    for link in (*weakest_links(tree), Link(0, 0, 1, 0)):
        alpha = Fraction(link.saved) / link.leaves
        if not path or alpha < path[-1].alpha:
            path.append(Pruning(alpha, leaves, wrong if isinstance(wrong, int) else float(wrong)))
        leaves, wrong = leaves + link.leaves, wrong - link.saved
    return tuple(reversed(path))


class Link(NamedTuple):
    """Splits that are cut together, at an alpha of ``saved / leaves``."""

    order: Any  # lower for a higher alpha
    saved: Any  # training mistakes that the splits prevent
    leaves: int  # leaves that they add
    held_out_saved: Any


class _Subtree(NamedTuple):
    links: list[Link]  # a heap
    seen: Summary  # the held-out rows that reach it
    wrong: Any  # its training mistakes, were it a leaf
    seen_wrong: Any  # and its held-out ones


def weakest_links(tree: Tree, held_out: Iterable[Summary] | None = None) -> list[Link]:
    """Return the links that prevent a mistake, strongest first.

    `held_out` sums up other rows at each leaf, so that each link can tell how many of their
    mistakes it prevents.
    """
    at_leaves = iter(held_out or repeat(NO_ROWS))

    def as_leaf(node: Tree, seen: Summary, links: list[Link]) -> _Subtree:
        label = node.label
        return _Subtree(links, seen, node.summary.loss(label), seen.loss(label))

    def leaf(node: Leaf) -> _Subtree:
        return as_leaf(node, next(at_leaves), [])

    def split(node: Split, yes: _Subtree, no: _Subtree) -> _Subtree:
        fewer, links = sorted((yes.links, no.links), key=len)
        for link in fewer:
            heappush(links, link)
        own = as_leaf(node, yes.seen + no.seen, links)
        saved, leaves = own.wrong - yes.wrong - no.wrong, 1
        seen_saved = own.seen_wrong - yes.seen_wrong - no.seen_wrong
        # A link below that is stronger than this one can't outlast it, so they are cut together.
        while links and links[0].saved * leaves >= saved * links[0].leaves:
            link = heappop(links)
            saved, leaves = saved + link.saved, leaves + link.leaves
            seen_saved += link.held_out_saved
        if saved > 0:
            heappush(links, Link(_order(saved, leaves), saved, leaves, seen_saved))
        return own

    return sorted(fold(tree, leaf, split).links)


def _order(saved: Any, leaves: int) -> Any:
    """Return what sorts as ``-saved / leaves`` does, in an int where that is exact and quicker."""
    return -saved * 2**128 // leaves if type(saved) is int else -Fraction(saved) * 2**128 / leaves
