"""The search that `fit` makes: grow on every round, pick a size, and prune the tree of all rows."""

from fractions import Fraction
from functools import partial

import numpy as np

from puretree.core.summary import NO_ROWS, Moments
from puretree.core.tree import Leaf
from puretree.core.walk import leaves
from puretree.engine.workspace import Progress
from puretree.fitting.evidence import Candidate, CrossValidation
from puretree.fitting.folds import Round
from puretree.fitting.goals import GoalName, goal_for
from puretree.fitting.pool import FoldPool
from puretree.fitting.sizing import Grown, Sizer, alphas_for, near_best
from puretree.fitting.trial import Trial

_LARGE = 5000  # rows from which one round says enough about the lowest alphas


def _by_chance(sizer: Sizer, tests: list[Grown], at: int, row: float) -> bool:
    losses = np.sum([sizer.curve(each)[1] for each in tests], axis=0) / row
    return bool(losses[-1] - losses[at] <= np.sqrt(losses[-1]))


def search(
    trial: Trial, name: GoalName | None, most: int | None, threads: int, progress: Progress | None
) -> CrossValidation:
    """Return the tree of the size that does best on the study's rounds."""
    study, whole = trial.study, trial.whole
    numeric, plain = isinstance(whole, Moments), goal_for(None, whole)
    size = float(whole.mass) / study.row
    sizer = Sizer(
        goal_for(name, whole), alphas_for(2**-8 if numeric else 0.25, size, study.row), most
    )

    def grown(turn: Round | None, lowest: float, report: Progress | None) -> Grown:
        # No split of a node that loses so little can save more than the lowest alpha.
        tolerated = float(min(Fraction(lowest) * plain.unit, 10**300)) or -1
        tree = trial.grown(turn and turn.train, report, tolerated=tolerated, row=study.row)
        seen = trial.at_leaves(tree, study.rows[turn.test]) if turn else None
        return Grown(tree, seen or [NO_ROWS] * len(leaves(tree)))

    if not study.rounds:
        final = Grown(tree := trial.grown(None, progress), [NO_ROWS] * len(leaves(tree)))
        sizer = sizer._replace(alphas=np.zeros(1))
        return trial.evidence(sizer.pruned(final, 0) if most else tree, None, goal=name)

    pool = FoldPool(len(study.rounds) + 1, threads, progress)
    [first] = pool.run([partial(grown, study.rounds[0], sizer.alphas[0])])
    if size >= _LARGE:
        tested = size * study.rounds[0].test.mean()
        start = near_best(sizer.curve(first)[1] / study.row, tested, numeric)[0]
        sizer = sizer._replace(alphas=sizer.alphas[start:])
    tests = [first, *pool.run([partial(grown, t, sizer.alphas[0]) for t in study.rounds[1:]])]
    [final] = pool.run([partial(grown, None, sizer.alphas[0])])
    scale = trial.scale(study)

    def chosen(sizer: Sizer) -> int:
        losses = np.sum([sizer.curve(each)[1] for each in tests], axis=0)
        return near_best(losses / study.row, float(scale.mass) / study.row, numeric)[-1]

    tree = sizer.pruned(final, at := chosen(sizer))
    if name is None and not numeric and _by_chance(sizer, tests, at, study.row):
        tree = sizer.pruned(final, at := len(sizer.alphas) - 1)
        other = sizer._replace(goal=goal_for("probabilities", whole))
        if not isinstance(ranking := other.pruned(final, other_at := chosen(other)), Leaf):
            tree, at, sizer, name = ranking, other_at, other, "probabilities"
    judge = plain if name == "probabilities" else None
    losses = [
        Fraction(x) * plain.unit for x in np.sum([sizer.curve(t, judge)[1] for t in tests], axis=0)
    ]
    alphas = [float(min(Fraction(alpha) * plain.unit, 10**308)) for alpha in sizer.alphas]
    candidates = tuple(
        map(Candidate, alphas, sizer.curve(final)[0].tolist(), map(scale.score, losses))
    )
    later = None
    if dated := study.on_later_rows(tree):
        turns = [grown(turn, sizer.alphas[0], None) for turn in dated.rounds]
        lost = sum(sizer.curve(each, judge)[1][at] for each in turns)
        later = trial.scale(dated).score(Fraction(lost) * plain.unit)
    return trial.evidence(
        tree,
        losses[at],
        later=later,
        alpha=alphas[at],
        candidates=candidates,
        goal=None if numeric else name or "labels",
    )
