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
from puretree.engine import compiling, machine_code
from puretree.engine.kernels.criteria import fill_table, unit_for
from puretree.engine.threads import in_thread


def loads_numba(code):
    script = f"import sys, puretree as pt\n{code}\nprint('numba' in sys.modules)"
    return subprocess.check_output([sys.executable, "-c", script], text=True) == "True\n"


def test_a_small_job_does_not_load_numba(penguins):
    assert not loads_numba("assert 'numpy' not in sys.modules")
    assert not loads_numba(
        f"pt.train(pt.read_table({str(penguins)!r}, label='species'), max_depth=3)"
    )


def test_tiny_jobs_never_wait_for_numba():
    assert not loads_numba("""
from puretree.engine import compiling
rows = pt.dataset([[n / 7, n % 3] for n in range(24)], [n % 2 for n in range(24)])
compiling._patience = 0.001
for _ in range(50):
    pt.predict_all(pt.grow(rows), rows)
compiling.expect(10**9)
pt.predict_all(pt.grow(rows), rows)
""")


def test_a_tiny_job_takes_a_kernel_that_is_already_compiled(monkeypatch):
    monkeypatch.setattr(compiling, "_patience", 0)
    monkeypatch.setattr(compiling, "_compiled", {})
    monkeypatch.setattr(compiling, "_jit", lambda kernel, _: (kernel, None))
    seen = [compiling.bind(type, np.zeros(3), cells=cells)() for cells in (3, 10**6, 3)]
    assert seen == [memoryview, np.ndarray, np.ndarray]


@pytest.fixture
def compilations(monkeypatch):
    seen = []
    monkeypatch.setattr(compiling, "_compile", lambda kernel, _: seen.append(kernel) or kernel)
    return seen


def test_a_large_job_is_compiled_from_the_start(compilations):
    compiling.expect(1000)
    compiling.bind(len, np.zeros(3))()
    assert compilations == []
    compiling.expect(10**9)
    assert compiling.bind(len, np.zeros(3))() == 3
    assert compilations == [len]


def test_many_small_jobs_are_compiled_in_the_end(compilations, monkeypatch):
    monkeypatch.setattr(compiling.time, "thread_time", iter(range(100)).__next__)
    call = compiling.bind(type, np.zeros(3))
    assert [call() for _ in range(7)] == [memoryview] * 5 + [np.ndarray] * 2


def test_it_compiles_where_no_cache_can_be_written(monkeypatch):
    def refuse(dispatcher):
        raise RuntimeError("no locator available")

    monkeypatch.setattr(numba.core.dispatcher.Dispatcher, "enable_caching", refuse)
    assert not filled()


def filled():
    """Compile a kernel afresh. Return whether it came from the cache, if its result is right."""
    table = np.zeros(5, np.int64)
    kernel, source = compiling._jit(fill_table, (table,))
    kernel(table, 1000)
    assert table.tolist() == [0, 0, 2000, 4755, 8000]
    return isinstance(source, numba.core.compiler.CompileResult)


@pytest.mark.parametrize(("files", "kept"), [("*.nbi", 0), ("*.nbc", 0), ("*.nbc", 300)])
@pytest.mark.parametrize("rest", [b"", b"garbage\n"])
def test_a_damaged_cache_is_replaced(monkeypatch, tmp_path, files, kept, rest):
    monkeypatch.setattr(numba.config, "CACHE_DIR", str(tmp_path))
    filled()
    [file] = tmp_path.rglob(files)
    file.write_bytes(file.read_bytes()[:kept] + rest)
    assert [filled(), filled()] == [False, True]


def test_it_runs_where_numba_is_switched_off(monkeypatch):
    monkeypatch.setattr(numba.config, "DISABLE_JIT", True)
    assert not filled()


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

    monkeypatch.setattr(compiling, "_jit", interrupted)
    monkeypatch.setattr(compiling, "_compiled", {})
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            compiling._compile(len, ())
    finally:
        signal.signal(signal.SIGINT, before)


def double(cells):
    return cells[0] * 2


def test_each_type_of_array_gets_its_own_machine_code(monkeypatch):
    monkeypatch.setattr(compiling, "_patience", 0)
    arrays = np.array([3], np.int64), np.array([1.25]), np.array([5], np.int8)
    assert [compiling.bind(double, cells)() for cells in arrays] == [6, 2.5, 10]


def test_a_change_to_any_file_that_kernels_use_is_not_met_from_the_cache(monkeypatch, tmp_path):
    monkeypatch.setattr(numba.config, "CACHE_DIR", str(tmp_path / "cache"))
    monkeypatch.setattr(machine_code, "__file__", str(tmp_path / "engine" / "compiling.py"))
    (deep := tmp_path / "engine" / "kernels" / "more").mkdir(parents=True)
    cached = []
    for text in "one", "one", "other":
        (deep / "helper.py").write_text(text)
        cached.append(filled())
    assert cached == [False, True, False]


def test_kernels_let_other_threads_run(monkeypatch, tmp_path):
    monkeypatch.setattr(numba.config, "CACHE_DIR", str(tmp_path))
    assert compiling._jit(fill_table, (np.zeros(3, np.int64),))[1].targetoptions["nogil"]


def test_a_tree_that_is_compiled_midway_is_the_same(monkeypatch, penguins):
    rows = pt.read_table(penguins, label="species")
    plain = pt.grow(rows)
    assert pt.grow(rows, progress=lambda _: monkeypatch.setattr(compiling, "_patience", 0)) == plain


def test_fit_works_in_a_thread_that_outlives_the_main_one():
    script = """
import threading, numpy as np, puretree as pt
def late():
    threading.main_thread().join()
    from puretree.engine import compiling
    compiling.expect(10**9)
    print(pt.fit(pt.dataset({"x": np.arange(60) / 7}, np.arange(60) > 29)).counts)
threading.Thread(target=late).start()
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("{False: 30, True: 30}\n", "")


def test_a_job_runs_in_place_where_no_thread_can_start(monkeypatch):
    def refuse(thread):
        raise RuntimeError("can't create new thread at interpreter shutdown")

    monkeypatch.setattr(threading.Thread, "start", refuse)
    assert in_thread(lambda: 7).result() == 7


@pytest.mark.parametrize("watched", [True, False])
def test_a_long_compilation_is_explained_once_on_a_terminal(monkeypatch, capsys, watched):
    monkeypatch.setattr(compiling, "_jit", lambda kernel, _: time.sleep(0.05) or (kernel, None))
    monkeypatch.setattr(compiling, "_compiled", {})
    monkeypatch.setattr(compiling, "_LOADING", 0)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: watched)
    compiling._explain_the_wait.cache_clear()
    assert [compiling._compile(kernel, ()) for kernel in (len, max)] == [len, max]
    assert capsys.readouterr().err.count("compiling its inner loops") == watched
