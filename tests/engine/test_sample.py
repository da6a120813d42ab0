"""A sample behaves as the tuple of examples that it stands for, or fails loudly."""

import pytest
from hypothesis import given

import puretree as pt
from notation import rows
from puretree.engine.arrange import arrange
from puretree.engine.sample import best, part, whole
from puretree.engine.workspace import Workspace
from puretree.strategies import datasets

TABLE = rows("00>a 01>b 10>b 11>a 11>b")


def sample_of(table):
    table = pt.dataset(table)
    criterion = "variance" if table.schema.task == "regression" else "entropy"
    return whole(Workspace(table, arrange(table), criterion))


@given(datasets(weights=[1, 0.5]) | datasets(task="regression"))
def test_every_summary_stays_true_however_the_rows_are_parted_below(table):
    samples, before = [sample_of(table)], []
    for sample in samples:  # breadth first, where `grow` goes depth first
        before.append(sample.summary)
        if not sample.pure and (choice := best(sample)):
            samples += part(sample, choice)
            assert samples[-1].summary + samples[-2].summary == before[-1]
    assert [sample.summary for sample in samples] == before
    assert (before[0], len(samples)) == (table.summary, pt.size(pt.grow(table)))


def test_best_only_reads():
    text = [pt.Example([p, q], y) for p, q, y in ["xpa", "xqb", "xra", "ypc", "yqc", "yrd"] * 2]
    root = sample_of(text)
    yes, no = part(root, best(root))
    first, second = best(yes), best(no)
    assert (best(yes), best(no)) == (first, second)
    expected = pt.grow(text).yes
    assert [side.summary for side in part(yes, first)] == [
        expected.yes.summary,
        expected.no.summary,
    ]


def test_misuse_fails_loudly():
    root = sample_of(TABLE)
    choice = best(root)
    yes, no = part(root, choice)
    for misuse in lambda: best(root), lambda: part(root, choice), lambda: part(no, best(yes)):
        with pytest.raises(RuntimeError, match="parted"):
            misuse()
    other = sample_of(TABLE)
    with pytest.raises(RuntimeError, match="last split"):
        best(part(other, best(other), last=True)[0])
    with pytest.raises(RuntimeError, match="pure"):
        best(sample_of(rows("0>a 1>a")))
