import io
import subprocess
import sys
from xml.etree import ElementTree

import pytest

from puretree_cli.app import run

EXERCISE = ["bst", 58, 85, 93, 24, 19, 44, 13, 57, 37, 94, "--delete", "94,19,44,24,58", "--steps"]


def test_the_bilkent_exercise(cli):
    done = cli(*EXERCISE)
    assert (done.code, done.err) == (0, "")
    assert done.out.startswith("insert 58:\n58\n\ninsert 85:\n58_\n   \\\n   85\n\ninsert 93:\n")
    assert (done.out.count("insert "), done.out.count("delete ")) == (10, 5)
    assert done.out.count("preorder") == 2
    assert (
        "\n\npreorder: 58 24 19 13 44 37 57 85 93 94\ninorder: 13 19 24 37 44 57 58 85 93 94\n"
        "postorder: 13 19 37 57 44 24 94 93 85 58\n\ndelete 94:\n"
    ) in done.out
    assert done.out.endswith(
        "\npreorder: 85 37 13 57 93\ninorder: 13 37 57 85 93\npostorder: 13 57 37 93 85\n"
    )


def test_the_plain_form(cli):
    out = "  2\n / \\\n1   3\n\npreorder: 2 1 3\ninorder: 1 2 3\npostorder: 1 3 2\n"
    for keys in [2, 1, 3], ["2,1,3"], ["2,", "1,", "3"], ["2 1\n3"], ["--", 2, 1, 3]:
        assert cli("bst", *keys).out == out


@pytest.mark.parametrize(
    "deletion",
    [["--delete", 2, 1], ["--delete=2,1"], ["--delete=2", 1], ["--delete", 2, "--delete", 1]],
)
def test_every_key_after_delete_is_deleted(cli, deletion):
    done = cli("bst", 2, 1, *deletion)
    assert done.out.startswith("insert 2 1:\n")
    assert done.out.endswith("\n\ndelete 2 1:\n(empty)\n\npreorder:\ninorder:\npostorder:\n")


@pytest.mark.parametrize(
    ("keys", "inorder"),
    [
        (["-1e3", "10", "9", "-2.50", ".5", "\N{MINUS SIGN}7"], "-1e3 -7 -2.50 .5 9 10"),
        (["0.10000000000000000001", "0.1"], "0.1 0.10000000000000000001"),
        (["pear", "New York", "nan", "or"], '"New York" nan or pear'),
        (["10", "9", "--text"], "10 9"),
        (["b", "9", "--text"], "9 b"),
    ],
)
def test_keys_are_ordered_by_value_and_shown_as_typed(cli, keys, inorder):
    assert f"\ninorder: {inorder}\n" in cli("bst", *keys).out


@pytest.mark.parametrize("steps", [[], ["--steps"]])
def test_the_predecessor_may_take_a_deleted_node_s_place(cli, steps):
    keys = [4, 2, 6, 1, 3, 5, "--delete", 4, *steps]
    assert "preorder: 5 2 1 3 6\n" in cli("bst", *keys).out
    assert "preorder: 3 2 1 6 5\n" in cli("bst", *keys, "--predecessor").out


@pytest.mark.parametrize("steps", [[], ["--steps"]])
def test_insertions_may_follow_deletions(cli, steps):
    done = cli("bst", "--insert", 2, 1, 3, "--delete", 2, "--insert=2,-4", "--delete", 1, *steps)
    preorders = [line for line in done.out.splitlines() if line.startswith("preorder")]
    assert (done.code, done.err) == (0, "")
    assert [line[10:] for line in preorders] == ["2 1 3", "3 1", "3 1 -4 2", "3 2 -4"]


def test_keys_that_change_nothing_get_a_note(cli):
    done = cli("bst", 1, 2, "1.0", "--delete", -7, 2, 2)
    assert done.err == "note: already in the tree: 1.0\nnote: not in the tree to delete: -7 2\n"
    assert done.out.endswith("postorder: 1\n")


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ([], "give the keys to insert first"),
        (["--delete", 1, 2, 3], "give the keys to insert first"),
        ([1, "--delete"], "--delete needs keys"),
        ([1, "--delete", 1, "--insert"], "--insert needs keys"),
        ([1, "nan"], "mix numbers (1) with words ('nan'). Pass --text"),
        (["a", "--delete", 1], "mix numbers (1) with words ('a')"),
        (["a", "--stpes"], "'--stpes' is neither a number nor an option"),
        (["a\x1b[2J"], "'a\\x1b[2J' has a character that can't be shown"),
        ([1, "--plot", "tree.png"], "name it tree.svg"),
        ([1, "--plot", "nowhere/tree.svg"], "no folder nowhere"),
        ([*range(500), "--delete", 1, "--steps"], "at most 500 steps, and there are 501"),
    ],
)
def test_mistakes_are_named(cli, words, message):
    done = cli("bst", *words)
    assert (done.code, done.out) == (2, "")
    assert message in done.err


def test_a_tree_too_large_to_draw_still_gives_its_traversals(cli):
    lines = cli("bst", ",".join(map(str, range(5000)))).out.splitlines()
    assert lines[0].startswith("(too large to draw")
    assert lines[-1].split()[1:] == [str(key) for key in reversed(range(5000))]


def test_a_drawing_is_never_wider_than_the_terminal(cli, monkeypatch):
    monkeypatch.setenv("COLUMNS", "4")
    assert "too large" not in cli("bst", 2, 1, 3).out
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    assert "too large" in cli("bst", 2, 1, 3).out


def saved_words():
    return [text.text for text in ElementTree.parse("tree.svg").iterfind(".//{*}text")]


def test_steps_are_saved_as_one_picture(cli):
    assert cli("bst", 2, 1, "--delete", 2, "--steps", "--plot", "tree.svg").code == 0
    assert saved_words() == ["1. insert 2", "2", "2. insert 1", "2", "1", "3. delete 2", "1"]


def test_an_ascii_terminal_keeps_its_branches_straight(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(io.BytesIO(), "ascii", newline=""))
    assert run(["bst", "é", "ü", "--plot", "tree.svg"]) == 0
    assert sys.stdout.buffer.getvalue().startswith(b"\\xe9__\n      \\\n     \\xfc\n")
    assert saved_words() == ["é", "ü"]


def test_numpy_is_not_loaded(tmp_path):
    script = (
        "import sys; from puretree_cli.app import run; "
        "sys.exit(run(['bst', '1', '--plot', 'tree.svg']) or 'numpy' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], cwd=tmp_path, check=True, capture_output=True)
