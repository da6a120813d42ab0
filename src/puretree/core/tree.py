"""The decision tree: ``Tree = Leaf | Split``."""

from itertools import product
from typing import Any, TypeAlias, final, get_args

from attrs import field, frozen

from puretree.core.counts import NO_COUNTS, Counts, Weights, add, as_counts, as_weights, vote
from puretree.core.errors import KindError, NoCountsError
from puretree.core.questions import Question
from puretree.core.recursion import Branch
from puretree.core.values import Label, as_value


@final
@frozen(repr=False)
class Leaf:
    """An answer, with the training rows per label that led to it.

    A tree written by hand may leave `counts` out. `weights` holds the class weights of a tree
    fitted with them, so that whatever cuts the tree later votes as the leaves did.

    >>> Leaf("yes", {"yes": 3, "no": 1})
    Leaf('yes', {'no': 1, 'yes': 3})
    """

    label: Label = field(converter=as_value)
    counts: Counts = field(default=NO_COUNTS, converter=as_counts)
    weights: Weights | None = field(default=None, kw_only=True, converter=as_weights)

    def __repr__(self) -> str:
        counts = f", {self.counts!r}" if self.counts else ""
        weights = f", weights={self.weights!r}" if self.weights else ""
        return f"Leaf({self.label!r}{counts}{weights})"


class _Summed(Branch):
    """Room for a split to remember its sum. It is no field, since the subtrees determine it."""

    __slots__ = ("_sum",)
    _sum: tuple[Counts, Weights | None]


@final
@frozen(eq=False, repr=False)
class Split(_Summed):
    """A question, and the trees that answer for the rows that say yes and no to it.

    >>> from puretree import AtMost
    >>> tree = Split(AtMost("age", 17), Leaf("child", {"child": 1}), Leaf("adult", {"adult": 3}))
    >>> tree.label, tree.counts
    ('adult', {'adult': 3, 'child': 1})
    """

    question: Question
    yes: "Tree"
    no: "Tree"

    def __attrs_post_init__(self) -> None:
        if (type(self.question), type(self.yes), type(self.no)) not in _WELL_FORMED:
            given = ", ".join(type(part).__name__ for part in (self.question, self.yes, self.no))
            raise KindError(f"Split takes a question and two trees, not {given}.")

    @property
    def counts(self) -> Counts:
        """The sum of the subtrees' counts; empty if any leaf has none."""
        return _sum_of(self)[0]

    @property
    def weights(self) -> Weights | None:
        """The class weights of its leaves, if they have any."""
        return _sum_of(self)[1]

    @property
    def label(self) -> Label:
        """The answer that this split would give if it were cut to a leaf."""
        return vote(counts_of(self), self.weights)


Tree: TypeAlias = Leaf | Split
_WELL_FORMED = frozenset(product(get_args(Question), get_args(Tree), get_args(Tree)))


def _sum_of(split: Split) -> tuple[Counts, Weights | None]:
    """Add up every split at or below this one, once: growing and predicting never need to."""
    if not hasattr(split, "_sum"):
        unsummed = [split]
        for node in unsummed:
            for child in node.yes, node.no:
                if isinstance(child, Split) and not hasattr(child, "_sum"):
                    unsummed.append(child)
        for node in reversed(unsummed):
            yes, no = node.yes.counts, node.no.counts
            total = add(yes, no) if yes and no else NO_COUNTS
            object.__setattr__(node, "_sum", (total, node.yes.weights or node.no.weights))
    return split._sum


def as_tree(tree: Any) -> Tree:
    """Return `tree`, or explain that it is not one."""
    if isinstance(tree, Tree):
        return tree
    hint = " Pass its .tree." if isinstance(getattr(tree, "tree", None), Tree) else ""
    raise KindError(f"expected a Leaf or a Split, not {type(tree).__name__}.{hint}")


def counts_of(tree: Tree) -> Counts:
    """Return the counts of a tree that must have them."""
    if not as_tree(tree).counts:
        raise NoCountsError(
            "this needs the training counts of every leaf, and the tree lacks some. "
            "Write a leaf as Leaf('a', {'a': 3, 'b': 1})."
        )
    return tree.counts


def cut(tree: Tree) -> Leaf:
    """Return the leaf that would take the place of `tree`."""
    return tree if isinstance(tree, Leaf) else Leaf(tree.label, tree.counts, weights=tree.weights)


def rejoin(split: Split, yes: Tree, no: Tree) -> Split:
    """Return `split` with these subtrees; the very same object if they are its own."""
    return split if yes is split.yes and no is split.no else Split(split.question, yes, no)
