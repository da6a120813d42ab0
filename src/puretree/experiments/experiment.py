"""One experiment: a tree grown on some rows, and scored on those and on others."""

from typing import Any, NamedTuple, final

from attrs import frozen

from puretree.core.tree import Tree
from puretree.data.dataset import Dataset
from puretree.growing.grow import grow
from puretree.pruning.prune import prune
from puretree.scoring.score import score


class Parts(NamedTuple):
    """The rows to grow on, those to choose on, and those that decide nothing."""

    training: Dataset
    validation: Dataset | None
    test: Dataset | None


@final
@frozen
class Result:
    """A tree and its accuracies, or its R2s. Each is None where there are no such rows."""

    tree: Tree
    train: float
    validation: float | None
    test: Any


def experiment(parts: Parts, *, pruned: bool = False, **limits: Any) -> Result:
    """Grow a tree within `limits`, prune it on the validation rows if asked to, and score it."""
    tree = grow(parts.training, **limits)
    if pruned and parts.validation:
        tree = prune(tree, parts.validation)
    validated, tested = (score(tree, part) if part else None for part in parts[1:])
    return Result(tree, score(tree, parts.training), validated, tested)
