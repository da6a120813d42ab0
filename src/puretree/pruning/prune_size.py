"""The best pruning of each size, up to some number of leaves."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from puretree.core.recursion import Recursion, run
from puretree.core.tree import Leaf, Split, Tree, cut, rejoin
from puretree.core.walk import fold
from puretree.pruning.prune_cost import Losses


class Plan(NamedTuple):
    """A pruning: its losses on the training and the held-out rows, and its two sides' plans."""

    wrong: Any
    seen_wrong: Any
    sides: "tuple[Plan, Plan] | None" = None


def best_by_size(tree: Tree, losses: Iterable[Losses], most: int) -> list[Plan]:
    """Return the pruning of least loss with one leaf, with two, and so on up to `most`.

    `losses` are those of each node as a leaf, children first. Cost: O(nodes * most).
    """
    each = iter(losses)

    def split(_: Split, yes: list[Plan], no: list[Plan]) -> list[Plan]:
        plans = [Plan(*next(each))]
        for size in range(2, min(len(yes) + len(no), most) + 1):
            shares = range(max(1, size - len(no)), min(len(yes), size - 1) + 1)
            share = min(shares, key=lambda n: yes[n - 1].wrong + no[size - n - 1].wrong)
            a, b = yes[share - 1], no[size - share - 1]
            plans.append(Plan(a.wrong + b.wrong, a.seen_wrong + b.seen_wrong, (a, b)))
        return plans

    return fold(tree, lambda _: [Plan(*next(each))], split)


def follow(tree: Tree, plan: Plan) -> Tree:
    """Return `tree`, pruned by a plan that was made for it."""

    def pruned(node: Tree, own: Plan) -> Recursion[Tree]:
        if isinstance(node, Leaf) or own.sides is None:
            return cut(node)
        yes, no = own.sides
        return rejoin(node, (yield pruned(node.yes, yes)), (yield pruned(node.no, no)))

    return run(pruned(tree, plan))
