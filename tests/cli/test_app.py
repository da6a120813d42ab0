import io
import os
import signal
import subprocess
import sys
import time
from pathlib import Path
from unittest import mock

import pytest

import puretree as pt
from puretree_cli import app
from puretree_cli.progress import progress_bar
from puretree_cli.standard_streams import buffer_output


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


def test_the_progress_bar_comes_late_on_a_terminal_and_is_wiped(monkeypatch):
    terminal = io.StringIO()
    terminal.isatty = lambda: True
    monkeypatch.setattr(sys, "stderr", terminal)
    with progress_bar("quick") as show:
        show(0.1)
    assert terminal.getvalue() == ""
    monkeypatch.setattr("puretree_cli.progress._DELAY", 0)
    with progress_bar("training") as show:
        show(0.5)
        show(0.6)
    first, *_, last, end = terminal.getvalue().split("\r")[1:]
    assert (first.split("|")[0].split(), last.strip(), end) == (["training", "50%"], "", "")


def test_a_launcher_puts_its_command_first_and_exits_cleanly(monkeypatch, capfd):
    for name in "gc.freeze", "os.dup2", "signal.signal":  # which would outlast the test
        monkeypatch.setattr(name, mock.Mock())
    monkeypatch.setattr("sys.argv", ["launcher.py", "7"])
    monkeypatch.setattr("sys.stdout", open(os.dup(1), "w"))  # noqa: SIM115
    with sys.stdout, pytest.raises(SystemExit, match=r"^0$"):
        app.main("bst")
    assert "inorder: 7" in capfd.readouterr().out
    with mock.patch.multiple(sys, stdout=None, stderr=None), pytest.raises(SystemExit, match="2"):
        app.main("bst")


@pytest.fixture
def model(cli):
    pt.save(pt.Split(pt.AtMost("x", 5), pt.Leaf("low" * 900), pt.Leaf("high")), "model.json")
    Path("new.csv").write_text("x\n1\n")


def shell(line):
    line = line.replace("puretree", '"$0" -m puretree_cli')
    return subprocess.run(["sh", "-c", line, sys.executable], capture_output=True, text=True)


@pytest.mark.parametrize(
    "words", ["predict model.json new.csv", "show model.json", "show model.json --format json"]
)
def test_a_write_that_falls_short_is_an_error_with_no_buffer_too(model, words):
    done = shell(f"ulimit -f 1; PYTHONDONTWRITEBYTECODE=1 PYTHONUNBUFFERED=1 puretree {words} >out")
    assert (done.returncode, done.stderr) == (2, "error: the output: File too large.\n")


def test_standard_output_by_name_is_appended_to(model, cli):
    Path("log").write_text("earlier\n")
    assert shell("puretree show model.json --output /dev/stdout >>log").returncode == 0
    assert Path("log").read_text() == "earlier\n" + cli("show", "model.json").out
    done = shell("puretree predict model.json new.csv --output /dev/stdout >>new.csv")
    assert "also an input" in done.stderr


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT])
def test_a_signal_leaves_no_draft_and_no_traceback(model, number):
    words = "-m", "puretree_cli", "predict", "model.json", "-", "--output", "out.csv"
    with subprocess.Popen(
        [sys.executable, *words],
        stdin=subprocess.PIPE,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(number, signal.SIG_DFL),
    ) as waiting:
        while len(os.listdir()) == 2 and waiting.poll() is None:
            time.sleep(0.01)
        waiting.send_signal(number)
        assert (waiting.wait(), waiting.stderr.read()) == (-number, b"")
    assert sorted(os.listdir()) == ["model.json", "new.csv"]


@pytest.mark.parametrize("module", ["puretree", "typer", "numpy"])
def test_ctrl_c_during_an_import_is_quiet(model, module):
    script = f"""
import signal, sys
signal.signal(signal.SIGINT, signal.default_int_handler)
sys.addaudithook(lambda _, of: of[:1] == ({module!r},) and signal.raise_signal(signal.SIGINT))
from puretree_cli.app import main
main("predict", "model.json", "new.csv")
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True)
    assert (done.returncode, done.stderr) == (-signal.SIGINT, b"")


def test_running_out_of_memory_is_an_error(cli, monkeypatch):
    monkeypatch.setattr("puretree.load", mock.Mock(side_effect=MemoryError))
    done = cli("show", "model.json")
    assert (done.code, done.err) == (2, "error: this needs more memory than the machine has.\n")


def test_output_with_no_buffer_is_given_one_and_still_comes_line_by_line(monkeypatch):
    class Grudging(io.RawIOBase):
        taken = b""

        def writable(self):
            return True

        def write(self, data):
            self.taken += bytes(data[:2])
            return len(data[:2])

    bare = io.TextIOWrapper(raw := Grudging(), "ascii", write_through=True)
    monkeypatch.setattr(sys, "stdout", bare)
    buffer_output()
    print("café")
    assert raw.taken == b"caf\\xe9\n"


def test_the_overview_gives_each_command_a_whole_sentence(cli):
    listed = cli("-h").out.partition("Commands:")[2]
    assert "explain" in listed
    assert "..." not in listed


@pytest.mark.parametrize("command", ["train", "show", "bst"])
def test_h_is_help(cli, command):
    assert cli(command, "-h").out == cli(command, "--help").out != ""
