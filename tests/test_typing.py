import runpy
import subprocess
import sys
from pathlib import Path

USE = Path(__file__).resolve().with_name("typed_use.py")


def test_ordinary_uses_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert runpy.run_path(str(USE))["leaves"] == 4


def test_ordinary_uses_pass_a_strict_type_check():
    command = [sys.executable, "-m", "mypy", "--strict", USE]
    done = subprocess.run(command, cwd=USE.parent.parent, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
