"""Cost-complexity pruning: trading training mistakes against leaves."""

from collections.abc import Iterable
from fractions import Fraction
from heapq import heappop, heappush
from itertools import repeat
from typing import Any, NamedTuple, final

from attrs import frozen

from puretree.core.counts import NO_COUNTS, Counts, Weights, add, vote
from puretree.core.tree import Leaf, Split, Tree, counts_of, cut, rejoin
from puretree.core.values import Label, as_fraction
from puretree.core.walk import fold
from puretree.pruning.prune import mistakes


def prune_cost(tree: Tree, alpha: float | Fraction) -> Tree:
    """Return the smallest pruning that minimises ``mistakes + alpha * leaves``.

    Mistakes are training rows, weighted if the tree was fitted with class weights.

    Law: a larger alpha gives a pruning of a smaller alpha's result.
    Cost: O(nodes * labels); reads no rows.

    >>> from puretree import AtMost
    >>> tree = Split(AtMost("x", 1), Leaf("a", {"a": 3}), Leaf("b", {"b": 2}))
    >>> prune_cost(tree, 1.9) is tree, prune_cost(tree, 2)
    (True, Leaf('a', {'a': 3, 'b': 2}))
    """
    price, scale = as_fraction(alpha, "alpha").as_integer_ratio()
    counts_of(tree)

    def as_leaf(node: Tree) -> tuple[Tree, Any]:
        return node, mistakes(node.counts, node.label, node.weights) * scale + price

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
    leaves, wrong = 1, mistakes(counts_of(tree), tree.label, tree.weights)
    path: list[Pruning] = []
    for link in (*weakest_links(tree, tree.weights), Link(0, 0, 1, 0)):
        alpha = Fraction(link.saved) / link.leaves
        if not path or alpha < path[-1].alpha:
            path.append(Pruning(alpha, leaves, wrong if isinstance(wrong, int) else float(wrong)))
        leaves, wrong = leaves + link.leaves, wrong - link.saved
    return tuple(reversed(path))


class Link(NamedTuple):
    """Splits that are cut together, at an alpha of ``saved / leaves``."""

    order: int  # lower for a higher alpha
    saved: Any  # training mistakes that the splits prevent
    leaves: int  # leaves that they add
    held_out_saved: Any


_Subtree = tuple[list[Link], Counts, Counts, Any, Any]
"""A heap of links; the training and held-out counts; and the mistakes on each as a leaf."""


def weakest_links(
    tree: Tree, weights: Weights | None, held_out: Iterable[Counts] | None = None
) -> list[Link]:
    """Return the links that prevent a mistake, strongest first.

    `held_out` gives the labels of other rows at each leaf, so that each link can tell how many of
    their mistakes it prevents.
    """
    at_leaves = iter(held_out or repeat(NO_COUNTS))

    def wrong(counts: Counts, seen: Counts, label: Label) -> tuple[Any, Any]:
        return mistakes(counts, label, weights), mistakes(seen, label, weights)

    def leaf(node: Leaf) -> _Subtree:
        seen = next(at_leaves)
        return [], node.counts, seen, *wrong(node.counts, seen, node.label)

    def split(_: Split, yes: _Subtree, no: _Subtree) -> _Subtree:
        links, yes_counts, yes_seen, yes_wrong, yes_seen_wrong = yes
        fewer, no_counts, no_seen, no_wrong, no_seen_wrong = no
        if len(links) < len(fewer):
            links, fewer = fewer, links
        for link in fewer:
            heappush(links, link)
        counts, seen = add(yes_counts, no_counts), add(yes_seen, no_seen)
        own, own_seen = wrong(counts, seen, vote(counts, weights))
        saved, leaves = own - yes_wrong - no_wrong, 1
        seen_saved = own_seen - yes_seen_wrong - no_seen_wrong
        # A link below that is stronger than this one can't outlast it, so they are cut together.
        while links and links[0].saved * leaves >= saved * links[0].leaves:
            link = heappop(links)
            saved, leaves = saved + link.saved, leaves + link.leaves
            seen_saved += link.held_out_saved
        if saved > 0:
            heappush(links, Link(-saved * 2**128 // leaves, saved, leaves, seen_saved))
        return links, counts, seen, own, own_seen

    return sorted(fold(tree, leaf, split)[0])
