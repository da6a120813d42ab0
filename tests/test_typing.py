import runpy
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

USE = Path(__file__).resolve().with_name("typed_use.py")


def test_ordinary_uses_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert runpy.run_path(str(USE))["leaves"] == 4


def test_ordinary_uses_pass_a_strict_type_check():
    command = [sys.executable, "-m", "mypy", "--strict", USE]
    done = subprocess.run(command, cwd=USE.parent.parent, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.mark.skipif(not shutil.which("node"), reason="pyright needs node")
def test_ordinary_uses_pass_pyright(monkeypatch):
    pytest.importorskip("pyright")
    monkeypatch.setenv("PYRIGHT_PYTHON_IGNORE_WARNINGS", "1")  # or it looks for a newer version
    command = [sys.executable, "-m", "pyright", "--pythonpath", sys.executable, USE]
    done = subprocess.run(command, cwd=USE.parent.parent, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
