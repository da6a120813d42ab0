import threading

import numpy as np
import pytest

import puretree as pt
from puretree.fitting.pool import FoldPool, threads_for


@pytest.mark.parametrize("failing", [0, 1])
def test_an_error_stops_the_other_threads(failing):
    running, steps = threading.Event(), []

    def fails(report):
        running.wait()
        raise KeyboardInterrupt

    def long(report):
        running.set()
        for step in range(2000):
            report(0)
            steps.append(step)
            threading.Event().wait(0.01)

    with pytest.raises(KeyboardInterrupt):
        FoldPool(2, 2, None).run([fails, long][:: 1 - 2 * failing])
    assert len(steps) < 2000


def test_each_job_reports_its_share():
    def job(report):
        for share in 0.005, 0.02, 0.025, 0.5:
            report(share)

    shares = []
    FoldPool(2, 1, shares.append).run([job])
    assert shares == [0.01, 0.25, 0.5]


def test_no_more_threads_are_used_than_were_allowed():
    def job(report):
        threading.Event().wait(0.01)
        return threading.get_ident()

    assert len(set(FoldPool(6, 2, None).run([job] * 6))) <= 2


@pytest.mark.parametrize(
    ("cores", "rows", "threads"),
    [(8, 99, 1), (8, 10_000, 2), (8, 40_000, 4), (3, 40_000, 3), (None, 40_000, 1)],
)
def test_threads_are_used_as_the_table_and_the_cores_allow(monkeypatch, cores, rows, threads):
    monkeypatch.setattr("os.cpu_count", lambda: cores)
    assert threads_for(pt.dataset(np.zeros((rows, 100), bool), [0] * rows), None) == threads
