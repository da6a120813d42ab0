"""Cost-complexity pruning: trading training mistakes against leaves."""

from collections.abc import Iterable
from fractions import Fraction
from heapq import heappop, heappush
from math import lcm
from typing import Any, NamedTuple, TypeAlias, final

from attrs import frozen

from puretree.core.recursion import no_collection
from puretree.core.summary import as_ratio
from puretree.core.tree import Leaf, Split, Tree, cut, rejoin, summary_of
from puretree.core.values import as_fraction
from puretree.core.walk import bottom_up, fold

Losses: TypeAlias = tuple[Any, Any]
"""A node's loss, were it a leaf, on its training rows and on held-out ones.

A tree's losses are listed in the order of `bottom_up`.
"""


@no_collection()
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
    price = as_fraction(alpha, "alpha")
    losses, scale = _own_losses(tree, price.denominator)
    return cheapest(tree, losses, int(price * scale))


def cheapest(tree: Tree, losses: Iterable[Losses], alpha: Any) -> Tree:
    """Return the smallest pruning that minimises ``loss + alpha * leaves``."""
    each = iter(losses)

    def best(node: Split, yes: tuple[Tree, Any], no: tuple[Tree, Any]) -> tuple[Tree, Any]:
        if (cost := next(each)[0] + alpha) <= yes[1] + no[1]:
            return cut(node), cost
        return rejoin(node, yes[0], no[0]), yes[1] + no[1]

    def leaf(node: Leaf) -> tuple[Tree, Any]:
        return node, next(each)[0] + alpha

    return fold(tree, leaf, best)[0]


def _own_losses(tree: Tree, denominator: int = 1) -> tuple[list[Losses], int]:
    """Return the training losses times a scale that makes them whole, and so quick to add.

    The scale comes second, and is a multiple of `denominator`.
    """
    summary_of(tree)
    ratios = [as_ratio(node.summary.loss(node.label)) for node in bottom_up(tree)]
    scale = lcm(denominator, *{under for _, under in ratios})
    return [(over * (scale // under), 0) for over, under in ratios], scale


@final
@frozen
class Pruning:
    """What `prune_cost` gives from `alpha` up to the next alpha of the path."""

    alpha: Fraction
    leaves: int
    mistakes: float


@no_collection()
def cost_path(tree: Tree) -> tuple[Pruning, ...]:
    """Return every alpha at which `prune_cost` changes its result, from 0 up, in one pass.

    Cost: O(nodes * (labels + log(nodes)**2)); reads no rows.

    >>> from puretree import AtMost
    >>> tree = Split(AtMost("x", 1), Leaf("a", {"a": 3}), Leaf("b", {"b": 2}))
    >>> [(float(step.alpha), step.leaves, step.mistakes) for step in cost_path(tree)]
    [(0.0, 2, 0), (2.0, 1, 2)]
    """
    losses, scale = _own_losses(tree)
    leaves, (wrong, _) = 1, losses[-1]
    path: list[Pruning] = []
    for link in (*weakest_links(tree, losses), Link(0, 0, 1, 0)):
        alpha = Fraction(link.saved, link.leaves * scale)
        if not path or alpha < path[-1].alpha:
            path.append(Pruning(alpha, leaves, wrong / scale if wrong % scale else wrong // scale))
        leaves, wrong = leaves + link.leaves, wrong - link.saved
    return tuple(reversed(path))


class Link(NamedTuple):
    """Splits that are cut together, at an alpha of ``saved / leaves``."""

    order: Any  # lower for a higher alpha
    saved: Any  # training mistakes that the splits prevent
    leaves: int  # leaves that they add
    held_out_saved: Any


_Subtree: TypeAlias = tuple[list[Link], Losses]  # its links, as a heap, and its losses as a leaf


def weakest_links(tree: Tree, losses: Iterable[Losses]) -> list[Link]:
    """Return the links that prevent a mistake, strongest first."""
    each = iter(losses)

    def split(_: Split, yes: _Subtree, no: _Subtree) -> _Subtree:
        (links, yes_losses), (fewer, no_losses), own = yes, no, next(each)
        if len(links) < len(fewer):
            links, fewer = fewer, links
        for link in fewer:
            heappush(links, link)
        saved, leaves = own[0] - yes_losses[0] - no_losses[0], 1
        seen_saved = own[1] - yes_losses[1] - no_losses[1]
        # A link below that is stronger than this one can't outlast it, so they are cut together.
        while links and links[0].saved * leaves >= saved * links[0].leaves:
            link = heappop(links)
            saved, leaves = saved + link.saved, leaves + link.leaves
            seen_saved += link.held_out_saved
        if saved > 0:
            heappush(links, Link(_order(saved, leaves), saved, leaves, seen_saved))
        return links, own

    return sorted(fold(tree, lambda _: ([], next(each)), split)[0])


def _order(saved: Any, leaves: int) -> Any:
    """Return what sorts as ``-saved / leaves`` does, in an int where that is exact and quicker."""
    return -saved * 2**128 // leaves if type(saved) is int else -saved * 2**128 / leaves
