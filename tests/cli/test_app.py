import os
import subprocess
import sys
from unittest import mock

import pytest

from puretree_cli import app
from puretree_cli.progress import progress_bar


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("bst 1 >&-", "error: standard output is closed.\n"),
        ("bst 1 >/dev/full", "error: the output: No space left on device.\n"),
        ("bst 1 a 2>/dev/full", ""),
        ("bst 1 a 2>&-", ""),
    ],
)
def test_a_closed_or_full_stream_ends_with_code_2(words, said):
    line = ["sh", "-c", f'"$0" -m puretree_cli {words}', sys.executable]
    done = subprocess.run(line, capture_output=True, text=True, check=False)
    assert (done.returncode, done.stdout, done.stderr) == (2, "", said)


@pytest.mark.parametrize(("columns", "bar"), [(21, "##  "), (0, "#" * 15 + " " * 15)])
def test_the_progress_bar_fits_its_terminal(monkeypatch, capfd, columns, bar):
    monkeypatch.setattr("puretree_cli.progress._DELAY", 0)
    monkeypatch.setattr("sys.stderr.isatty", lambda: True)
    monkeypatch.setattr("os.get_terminal_size", lambda _: os.terminal_size((columns, 9)))
    with progress_bar("training") as show:
        show(0.5)
    assert capfd.readouterr().err.split("\r")[1] == f"training [{bar}]  50%"


def test_a_launcher_puts_its_command_first_and_exits_cleanly(monkeypatch, capfd):
    for name in "gc.freeze", "os.dup2":
        monkeypatch.setattr(name, mock.Mock())
    monkeypatch.setattr("sys.argv", ["launcher.py", "7"])
    with pytest.raises(SystemExit, match=r"^0$"):
        app.main("bst")
    assert "inorder: 7" in capfd.readouterr().out
    with mock.patch.multiple(sys, stdout=None, stderr=None), pytest.raises(SystemExit, match="2"):
        app.main("bst")
    monkeypatch.setattr("puretree.bst.from_keys", mock.Mock(side_effect=KeyboardInterrupt))
    with mock.patch("os._exit") as at_once, pytest.raises(SystemExit):
        app.main("bst")
    at_once.assert_called_once_with(130)


def test_running_out_of_memory_is_an_error(cli, monkeypatch):
    monkeypatch.setattr("puretree.load", mock.Mock(side_effect=MemoryError))
    done = cli("show", "model.json")
    assert (done.code, done.err) == (2, "error: this needs more memory than the machine has.\n")
