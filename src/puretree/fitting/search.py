"""The search that `fit` makes: settle the goal, then take the best learner at its best size."""

from collections.abc import Iterator
from functools import partial

from puretree.core.limits import EVERY_SET_UP_TO
from puretree.core.recursion import no_collection
from puretree.data.model import GoalName
from puretree.engine.workspace import Progress
from puretree.fitting.contest import SURE, Contest
from puretree.fitting.evidence import CrossValidation
from puretree.fitting.goals import LABELS
from puretree.fitting.learners import Greedy, Learner
from puretree.fitting.meter import Meter
from puretree.fitting.sizing import sizer_for
from puretree.fitting.teacher.student import Student, can_teach
from puretree.fitting.trial import Trial

_LIKELY = 1  # the lead that will do for labels, once the probabilities have shown a real pattern


def search(
    trial: Trial, goal: GoalName | None, most: int | None, progress: Progress | None
) -> CrossValidation:
    """Return the tree that does best on the study's rounds, with at `most` so many leaves."""
    if not trial.study.rounds:
        return _untested(trial, goal, most, progress)
    learners = list(_learners(trial))
    meter = Meter(len(learners) * len(trial.study.rounds) + 2, progress)
    contest = partial(Contest, trial, most, learners, meter)
    with no_collection():
        best = contest(goal)
        real = best.lead > SURE
        if best.goal is LABELS and not real:
            # Probabilities show a weak pattern, or a rare class, far more clearly than labels do.
            ranking = contest("probabilities")
            real = ranking.lead > SURE and best.lead > 0
            if goal is None and ranking.lead > SURE and best.lead <= _LIKELY:
                best, real = ranking, True
        found = best.applied(real)
    meter.finish()
    return found


def _learners(trial: Trial) -> Iterator[Learner]:
    rows = trial.study.rows
    yield Greedy(trial, wary=True)
    if any(c.kind == "text" and len(c.levels) > EVERY_SET_UP_TO for c in rows.schema.columns):
        yield Greedy(trial, wary=False)  # many levels may be worth more than they can pay
    if can_teach(rows):
        yield Student(trial)


def _untested(
    trial: Trial, goal: GoalName | None, most: int | None, progress: Progress | None
) -> CrossValidation:
    """Return the full tree, or the best part of it that is small enough."""
    tree = trial.grown(None, progress)
    if most:
        row = trial.study.row
        sizer = sizer_for(trial.labelled.goal(goal, row), float(trial.whole.mass), row, most, 0)
        tree = sizer.pruned(trial.arrived(tree, None), 0)
    return trial.evidence(tree, None, goal=goal)
