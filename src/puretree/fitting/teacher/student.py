"""The student: an ordinary tree, grown on made-up rows that the teacher has labelled."""

from math import ceil, inf
from typing import NamedTuple

import numpy as np

from puretree.core.frozen_map import FrozenMap
from puretree.core.limits import fits_by_chance
from puretree.core.tree import Tree
from puretree.core.values import Feature
from puretree.data.cells import Array, Cells, Coded, Floats, select
from puretree.data.dataset import Dataset, assemble, columns_of, weights_of
from puretree.data.table import Table
from puretree.engine.arrange import arrange
from puretree.engine.binned import Binned, binned
from puretree.engine.compiling import expect
from puretree.engine.workspace import Progress, Workspace
from puretree.fitting.folds import Round
from puretree.fitting.goals import Goal, Tally, soft_tallies
from puretree.fitting.hashes import by_content, example_hashes, generator
from puretree.fitting.learners import FINEST
from puretree.fitting.sizing import Grown
from puretree.fitting.teacher.boosting import boost
from puretree.fitting.teacher.made_up import made_up
from puretree.fitting.trial import Trial
from puretree.growing.grow import unfold
from puretree.scoring.route import reach

_MOST_CELLS = 1_000_000  # of the table, with a class counted as five columns
_FEWEST_ROWS = 500  # that a column costs as much as, for its bins
_MADE_UP = 5000  # rows, at least, and three times as many for the tree that is returned
_STEPS = 1024  # of a standard deviation, to which a numeric answer is rounded
_SURE = 1 / 8  # the share of the rows that are kept where two labels are equally likely


def can_teach(rows: Dataset) -> bool:
    """Return whether a table is small enough for a teacher. A larger one has rows to spare."""
    size, classes = max(len(rows), _FEWEST_ROWS), len(rows.schema.labels)
    columns = _teachable(rows)
    small = size * max(len(columns), 5 * classes) <= _MOST_CELLS
    return small and classes != 1 and len(by_content(columns)) > 1


def _teachable(rows: Dataset) -> dict[Feature, Cells]:
    """Leave out text of very many levels, which would only tell which row a made-up one is from."""
    many = {
        c.name
        for c in rows.schema.columns
        if c.kind == "text" and fits_by_chance(len(c.levels), len(rows))
    }
    return {name: cells for name, cells in columns_of(rows).items() if name not in many}


class Lesson(NamedTuple):
    """Made-up rows, the teacher's `answers` for them, and a number from 0 to 1 for each."""

    table: Table
    answers: Array
    chance: Array
    worth: float  # the weight of real rows that one of them stands for


class Student:
    """Grows a tree from a teacher for each round of a trial, and for all of its rows."""

    credit = 1  # a few folds can hide its lead

    def __init__(self, trial: Trial) -> None:
        rows = trial.study.rows
        columns = _teachable(rows)
        self._trial, self._columns = trial, {name: columns[name] for name in by_content(columns)}
        self._bins = list(map(binned, self._columns.values()))
        weights = weights_of(rows)
        self._units = weights.units if weights else np.ones(len(rows), np.int64)
        self._row = trial.study.row / float(weights.unit if weights else 1)
        self._hashes = example_hashes(rows)
        self._order = np.lexsort((self._units, self._hashes))  # so the order given can't matter
        self._lessons: dict[bytes | None, Lesson] = {}  # one serves both goals

    def lowest(self, goal: Goal) -> float:
        return float(self._trial.whole.mass) * FINEST

    def grown(self, goal: Goal, alpha: float, turn: Round | None, report: Progress | None) -> Grown:
        trial = self._trial
        key = turn and turn.train.tobytes()
        lesson = self._lessons[key] = self._lessons.get(key) or self._lesson(turn)
        second_half = report and (lambda share: report((1 + share) / 2))
        tree = self._tree(lesson, goal, alpha / goal.steepest, second_half)
        leaves, reached = reach(tree, lesson.table)
        weights = lesson.worth * trial.labelled.class_weights
        guide: list[Tally] = soft_tallies(reached, len(leaves), lesson.answers, weights)
        return trial.arrived(tree, turn)._replace(guide=guide)

    def _lesson(self, turn: Round | None) -> Lesson:
        expect(inf)
        at = self._order if turn is None else self._order[turn.train[self._order]]
        trial, units = self._trial, self._units[at]
        table = Binned(
            [select(c, at) for c in self._bins], units, self._row, generator(self._hashes[at])
        )
        targets, weights = trial.labelled.targets(at), units / self._row
        size = max(_MADE_UP, len(at)) * (3 if turn is None else 1)
        size = max(len(at), min(size, 2 * _MOST_CELLS // len(self._bins)))
        sources = made_up(table, targets, weights, size)
        answers = boost(table, targets, weights).answers(table, table.ranks_from(sources))
        columns = zip(self._columns.items(), sources, strict=True)
        cells = FrozenMap({name: select(cells, at[source]) for (name, cells), source in columns})
        worth = float(weights.sum()) * trial.study.row / size
        return Lesson(Table(cells, size), answers, table.draw.random(size), worth)

    def _tree(self, lesson: Lesson, goal: Goal, alpha: float, report: Progress | None) -> Tree:
        trial, (table, answers, chance, worth) = self._trial, lesson
        labels: Cells
        if goal.name is None:
            labels, tolerated = Floats(np.rint(answers[0] * _STEPS)), alpha / worth * _STEPS**2
        else:
            codes, kept = _classes(answers * trial.labelled.class_weights[:, None], chance, goal)
            labels = Coded(codes[kept], trial.study.rows.schema.labels, "text")
            worth *= table.size / len(labels.data)
            table, tolerated = table.select(kept), alpha / worth
        rows = assemble(table, labels, label=None)
        least = ceil(max(trial.limits.min_leaf, trial.study.row * (goal.name is None)) / worth)
        space = Workspace(
            rows,
            arrange(rows),
            trial.criterion,
            min_leaf=least,
            tolerated=tolerated,
            row=trial.study.row / worth,
            progress=report,
        )
        return unfold(space, trial.criterion, trial.limits)


def _classes(votes: Array, chance: Array, goal: Goal) -> tuple[Array, Array]:
    """Return a class for each made-up row, and the positions of those to grow on.

    For probabilities, it is drawn by them. For labels it is the likeliest, and a row counts for
    less where the next is nearly as likely, since a mistake there loses little.
    """
    if goal.name == "probabilities":
        ends = votes.cumsum(axis=0)
        return (ends[:-1] <= chance * ends[-1]).sum(axis=0), np.arange(len(chance))
    second, first = np.sort(votes, axis=0)[-2:]
    margin = (first - second) / max(float(np.quantile(first, 0.9)), 1e-300)
    kept = chance < _SURE + (1 - _SURE) * margin
    return votes.argmax(axis=0), np.flatnonzero(kept | ~kept.any())
