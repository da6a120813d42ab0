"""The decision tree: ``Tree = Leaf | Split``."""

from collections.abc import Callable
from functools import wraps
from itertools import product
from typing import Any, TypeAlias, TypeVar, final, get_args

from attrs import field, frozen

from puretree.core.counts import NO_COUNTS, Counts, Weights, as_counts, as_weights, vote
from puretree.core.drawn import Drawn
from puretree.core.errors import KindError, NoCountsError
from puretree.core.pickling import Rebuilt
from puretree.core.questions import Question
from puretree.core.recursion import Branch
from puretree.core.summary import Moments, Summary, Votes
from puretree.core.values import Label, as_value

T = TypeVar("T")


@final
@frozen(repr=False, getstate_setstate=False)
class Leaf(Rebuilt, Drawn):
    """An answer, with what is known of the training rows that led to it.

    That is `counts`, the rows per class, or `moments` for a numeric label. A tree written by hand
    may leave both out. `weights` holds the class weights of a tree fitted with them, so that
    whatever cuts the tree later votes as the leaves did. A leaf is `empty` if the rows were counted
    and none reached it, which only an edited tree has.

    >>> Leaf("yes", {"yes": 3, "no": 1})
    Leaf('yes', {'no': 1, 'yes': 3})
    """

    label: Label = field(converter=as_value)
    counts: Counts = field(default=NO_COUNTS, converter=as_counts)
    weights: Weights | None = field(default=None, kw_only=True, converter=as_weights)
    moments: Moments | None = field(default=None, kw_only=True)
    empty: bool = field(default=False, kw_only=True)

    def __attrs_post_init__(self) -> None:
        if self.moments is not None and (
            not isinstance(self.moments, Moments) or self.counts or isinstance(self.label, str)
        ):
            raise KindError("moments are a Moments, and go with a numeric label and no counts.")
        if self.empty and self.summary:
            raise KindError("an empty leaf has no counts and no moments.")

    @property
    def summary(self) -> Summary:
        """Its training rows, as votes or moments. It is false if they are not known."""
        return self.moments or Votes(self.counts, self.weights)

    def __repr__(self) -> str:
        counts = f", {self.counts!r}" if self.counts else ""
        weights = f", weights={self.weights!r}" if self.weights else ""
        moments = f", moments={self.moments!r}" if self.moments else ""
        return f"Leaf({self.label!r}{counts}{weights}{moments}{', empty=True' * self.empty})"


class _Summed(Branch, Drawn):
    """Room for a split to remember what its subtrees determine, and so is no field."""

    __slots__ = ("_derived", "_stand_in", "_sum")
    _derived: dict[Any, Any]
    _sum: Summary
    _stand_in: Leaf | None  # its last leaf, if all are empty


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
    def summary(self) -> Summary:
        """The sum of the subtrees' summaries; false if any leaf's rows are not known."""
        try:
            return self._sum
        except AttributeError:
            return _summed(self)

    @property
    def counts(self) -> Counts:
        """The sum of the subtrees' counts; empty if any leaf's rows are not known."""
        return self.summary.counts if isinstance(self.summary, Votes) else NO_COUNTS

    @property
    def weights(self) -> Weights | None:
        """The class weights of its leaves, if they have any."""
        return self.summary.weights if isinstance(self.summary, Votes) else None

    @property
    def moments(self) -> Moments | None:
        """The sum of the subtrees' moments, if the label is a number."""
        return self.summary if isinstance(self.summary, Moments) else None

    @property
    def empty(self) -> bool:
        """Whether the rows were counted, and none reached it."""
        return not self.summary and self._stand_in is not None

    @property
    def label(self) -> Label:
        """The answer that this split would give if it were cut to a leaf."""
        return self.summary.answer if self.summary else cut(self).label


Tree: TypeAlias = Leaf | Split
_WELL_FORMED = frozenset(product(get_args(Question), get_args(Tree), get_args(Tree)))


def _summed(split: Split) -> Summary:
    """Add up every split at or below this one, once: growing and predicting never need to."""
    unsummed = [split]
    for node in unsummed:
        for child in node.yes, node.no:
            if isinstance(child, Split) and not hasattr(child, "_sum"):
                unsummed.append(child)
    for node in reversed(unsummed):
        yes, no = node.yes.summary, node.no.summary
        counted = (yes or node.yes.empty) and (no or node.no.empty)
        total = yes + no if counted else Votes(NO_COUNTS, node.yes.weights or node.no.weights)
        object.__setattr__(node, "_stand_in", cut(node.no) if counted and not total else None)
        object.__setattr__(node, "_sum", total)
    return split._sum


def remembered(derive: Callable[[Tree], T]) -> Callable[[Tree], T]:
    """Make a function of a tree keep its result with the tree. Nobody may change that result."""

    @wraps(derive)
    def once(tree: Tree) -> T:
        if isinstance(tree := as_tree(tree), Leaf):
            return derive(tree)
        if not hasattr(tree, "_derived"):
            object.__setattr__(tree, "_derived", {})
        if derive not in tree._derived:
            tree._derived[derive] = derive(tree)
        return tree._derived[derive]  # type: ignore[no-any-return]

    return once


def as_tree(tree: Any) -> Tree:
    """Return `tree`, or explain that it is not one."""
    if isinstance(tree, Tree):
        return tree
    hint = " Pass its .tree." if isinstance(getattr(tree, "tree", None), Tree) else ""
    raise KindError(f"expected a Leaf or a Split, not {type(tree).__name__}.{hint}")


def summary_of(tree: Tree) -> Summary:
    """Return the summary of a tree that must have one."""
    if not (summary := as_tree(tree).summary):
        raise NoCountsError(
            "this needs the training counts of every leaf, and the tree lacks some. "
            "recount(tree, rows) gives them, or write a leaf as Leaf('a', {'a': 3, 'b': 1})."
        )
    return summary


def counts_of(tree: Tree) -> Counts:
    """Return the counts of a tree that must predict classes, and have them."""
    if isinstance(summary_of(tree), Moments):
        raise NoCountsError("this needs a tree of classes, and this one predicts numbers.")
    return tree.counts


def leaf_of(summary: Summary) -> Leaf:
    """Return the leaf for some rows, which gives their best answer."""
    if isinstance(summary, Moments):
        return Leaf(summary.answer, moments=summary)
    return Leaf(vote(summary.counts, summary.weights), summary.counts, weights=summary.weights)


def cut(tree: Tree) -> Leaf:
    """Return the leaf that would take the place of `tree`."""
    if isinstance(tree, Leaf):
        return tree
    return (tree.empty and tree._stand_in) or leaf_of(summary_of(tree))


def odds(leaf: Leaf) -> Counts:
    """Return what a leaf's probabilities are the shares of. An empty leaf is sure of its label."""
    return leaf.counts or Counts({leaf.label: 1})


def rejoin(split: Split, yes: Tree, no: Tree) -> Split:
    """Return `split` with these subtrees; the very same object if they are its own."""
    return split if yes is split.yes and no is split.no else Split(split.question, yes, no)
