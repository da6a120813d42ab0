import ctypes
import signal
import subprocess
import sys
import threading
import time

import numba
import numpy as np
import pytest

import puretree as pt
from puretree.engine import compiling as runner
from puretree.engine.kernels.cost import fill_table, unit_for


def loads_numba(code):
    script = f"import sys, puretree as pt\n{code}\nprint('numba' in sys.modules)"
    return subprocess.check_output([sys.executable, "-c", script], text=True) == "True\n"


def test_a_small_job_does_not_load_numba(penguins):
    assert not loads_numba("assert 'numpy' not in sys.modules")
    assert not loads_numba(f"pt.fit(pt.read_table({str(penguins)!r}, label='species'))")


@pytest.fixture
def compilations(monkeypatch):
    seen = []
    monkeypatch.setattr(runner, "_compile", lambda kernel, _: seen.append(kernel) or kernel)
    return seen


def test_a_large_job_is_compiled_from_the_start(compilations):
    runner.expect(1000)
    runner.bind(len, np.zeros(3))()
    assert compilations == []
    runner.expect(10**9)
    assert runner.bind(len, np.zeros(3))() == 3
    assert compilations == [len]


def test_many_small_jobs_are_compiled_in_the_end(compilations, monkeypatch):
    monkeypatch.setattr(runner.time, "thread_time", iter(range(100)).__next__)
    call = runner.bind(type, np.zeros(3))
    assert [call() for _ in range(7)] == [memoryview] * 5 + [np.ndarray] * 2


def test_it_compiles_where_no_cache_can_be_written(monkeypatch):
    def refuse(dispatcher):
        raise RuntimeError("no locator available")

    monkeypatch.setattr(numba.core.dispatcher.Dispatcher, "enable_caching", refuse)
    assert not filled()


def filled():
    """Compile a kernel afresh. Return whether it came from the cache, if its result is right."""
    table = np.zeros(5, np.int64)
    kernel, dispatcher = runner._jit(fill_table, (table,))
    kernel(table, 1000)
    assert table.tolist() == [0, 0, 2000, 4755, 8000]
    return bool(dispatcher and dispatcher.stats.cache_hits)


@pytest.mark.parametrize(("files", "kept"), [("*.nbi", 0), ("*.nbc", 300)])
def test_a_damaged_cache_is_replaced(monkeypatch, tmp_path, files, kept):
    monkeypatch.setattr(numba.config, "CACHE_DIR", str(tmp_path))
    filled()
    [file] = tmp_path.rglob(files)
    file.write_bytes(file.read_bytes()[:kept])
    assert [filled(), filled()] == [False, True]


def test_it_runs_where_numba_is_switched_off(monkeypatch):
    monkeypatch.setattr(numba.config, "DISABLE_JIT", True)
    assert not filled()


def test_logarithms_are_exactly_additive():
    table = np.zeros(901, np.int64)
    fill_table(table.data, unit_for(900))
    logs = [None, *(int(table[n]) // n for n in range(1, 901))]
    assert all(logs[a * b] == logs[a] + logs[b] for a in range(1, 31) for b in range(1, 31))
    assert logs[899] / unit_for(900) == pytest.approx(np.log2(899), abs=1e-13)


@pytest.mark.parametrize("rows", [1, 2, 1000, 2**20, 30_000_000])
def test_no_cost_overflows(rows):
    assert 2**31 <= unit_for(rows) < 2**63 / (rows * (np.log2(rows) + 2))


@pytest.mark.parametrize("order", "<>=")
@pytest.mark.parametrize("offset", [0, 1])
def test_floats_of_any_byte_order_and_alignment(order, offset, compiled):
    cells = np.zeros(17, np.uint8)[offset:][:16].view(np.dtype(float).newbyteorder(order))
    cells[:] = 0.25, 1.5
    X = cells.reshape(2, 1)
    tree = pt.grow(pt.dataset(X, ["a", "b"]))
    assert tree.question == pt.AtMost(0, 0.875)
    assert pt.predict_all(tree, X) == compiled(pt.predict_all, tree, X) == ("a", "b")


def test_an_interrupt_while_compiling_is_not_lost(monkeypatch):
    def interrupted(function, arrays):
        def callback():
            signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)
            time.sleep(0.1)

        ctypes.CFUNCTYPE(None)(callback)()
        return function, None

    monkeypatch.setattr(runner, "_jit", interrupted)
    monkeypatch.setattr(runner, "_compiled", {})
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            runner._compile(len, ())
    finally:
        signal.signal(signal.SIGINT, before)
