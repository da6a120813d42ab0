"""Finding a subtree by its path, and putting another in its place."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, TypeAlias, cast

from puretree.core.errors import KindError, PureTreeError
from puretree.core.tree import Split, Tree, as_tree, rejoin
from puretree.core.words import plural

Path: TypeAlias = tuple[bool, ...]

_SHORT = 1000  # answers in a path that is cheap to copy


class _DeepPath(Sequence[bool]):
    """A path that shares all but its last answer with its parent's, and acts as the tuple would.

    Tuples for every node of a chain would take time that grows with the square of its depth.
    """

    __slots__ = ("_above", "_last", "_length")

    def __init__(self, above: Sequence[bool], last: bool) -> None:
        self._above, self._last, self._length = above, last, len(above) + 1

    def _tuple(self) -> Path:
        upwards = []
        path: Sequence[bool] = self
        while isinstance(path, _DeepPath):
            upwards.append(path._last)
            path = path._above
        return (*path, *reversed(upwards))

    def __len__(self) -> int:
        return self._length

    def __getitem__(self, index: Any) -> Any:
        return self._tuple()[index]

    def __iter__(self) -> Iterator[bool]:
        return iter(self._tuple())

    def __reversed__(self) -> Iterator[bool]:
        return reversed(self._tuple())

    def __add__(self, more: Path) -> Path:
        return (*self, *more)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, tuple | _DeepPath) and self._tuple() == tuple(other)

    def __hash__(self) -> int:
        return hash(self._tuple())

    def __reduce__(self) -> tuple[Any, ...]:
        return tuple, (self._tuple(),)

    def __repr__(self) -> str:
        return repr(self._tuple())


def nodes(tree: Tree) -> Iterator[tuple[Path, Tree]]:
    """Yield each subtree in preorder, after its path: the answers that lead to it, True for yes.

    Law: ``replace(tree, path, subtree) is tree`` for each pair.
    Cost: O(nodes), since a path of over 1,000 answers is spelled out only when it is read.

    >>> from puretree import AtMost, Leaf
    >>> [path for path, _ in nodes(Split(AtMost("age", 17), Leaf("child"), Leaf("adult")))]
    [(), (True,), (False,)]
    """
    pending: list[tuple[Path, Tree]] = [((), as_tree(tree))]
    while pending:
        path, node = pending.pop()
        yield path, node
        if isinstance(node, Split):
            pending += (_longer(path, False), node.no), (_longer(path, True), node.yes)


def _longer(path: Path, answer: bool) -> Path:
    return (*path, answer) if len(path) < _SHORT else cast("Path", _DeepPath(path, answer))


def replace(tree: Tree, path: Iterable[bool], subtree: Tree) -> Tree:
    """Return `tree` with `subtree` at the end of `path`. `recount` then mends the counts.

    Law: every subtree off the path is shared with `tree`.
    Cost: O(length of the path).

    >>> from puretree import AtMost, Leaf
    >>> replace(Split(AtMost("age", 17), Leaf("child"), Leaf("adult")), (True,), Leaf("minor")).yes
    Leaf('minor')
    """
    node, new = as_tree(tree), as_tree(subtree)
    above: list[tuple[Split, bool]] = []
    for yes in path if isinstance(path, Iterable) else [None]:
        if yes not in (True, False):
            raise KindError(f"a path is a tuple of True for yes and False for no, not {path!r}.")
        if not isinstance(node, Split):
            reached = plural(len(above), "answer")
            raise PureTreeError(f"the path goes on past a leaf, which it reaches after {reached}.")
        above.append((node, bool(yes)))
        node = node.yes if yes else node.no
    for split, yes in reversed(above):
        new = rejoin(split, new, split.no) if yes else rejoin(split, split.yes, new)
    return new
