"""What a compiled kernel promises, beyond its result."""

from unittest import mock

import numba
import numpy as np

from puretree.engine import compiling as runner
from puretree.engine.kernels.cost import fill_table

TABLE = np.zeros(3, np.int64)


def test_a_change_to_any_kernel_file_changes_the_cached_name(monkeypatch, tmp_path):
    monkeypatch.setattr(runner, "__file__", str(tmp_path / "runner.py"))
    with mock.patch("numba.njit") as njit:
        for text in "one", "one", "other":
            (tmp_path / "helper.py").write_text(text)
            runner._jit(fill_table, (TABLE,))
    first, same, changed = (call.args[0].__qualname__ for call in njit.call_args_list)
    assert first == same != changed


def test_kernels_let_other_threads_run_and_count_no_references():
    with mock.patch("numba.njit", wraps=numba.njit) as njit:
        _, dispatcher = runner._jit(fill_table, (TABLE,))
    assert dispatcher.targetoptions["nogil"] is True
    assert njit.call_args_list[0].kwargs["_nrt"] is False


def test_a_kernel_that_is_compiled_midway_gets_all_its_arguments_and_compiles_once(monkeypatch):
    jit = mock.Mock(return_value=(lambda *arguments: arguments, None))
    monkeypatch.setattr(runner, "_jit", jit)
    monkeypatch.setattr(runner, "_compiled", {})
    call = runner.bind(max, 1, 2)
    monkeypatch.setattr(runner, "_patience", 0)
    assert [call(3), call(4)] == [(1, 2, 3), (1, 2, 4)]
    jit.assert_called_once_with(max, (1, 2))
