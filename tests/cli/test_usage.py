import re

import pytest

from puretree_cli.commands import COMMANDS

USAGES = {
    "inspect": "DATA [OUTPUT]",
    "train": "DATA [TEST]",
    "evaluate": "MODEL DATA",
    "prune": "MODEL [VALIDATION]",
    "predict": "MODEL DATA",
    "show": "MODEL",
    "explain": "MODEL [DATA] [NAME=VALUE]...",
    "diff": "A B",
    "curve": "TRAIN [TEST]",
    "bst": "KEYS... [--delete KEYS...] [--insert KEYS...]",
}


@pytest.mark.parametrize("command", COMMANDS)
def test_help_shows_the_arguments_as_they_are_typed_and_no_python_types(cli, command):
    usage, rest = cli(command, "--help").out.split("\n\n", 1)
    assert " ".join(usage.split()) == f"Usage: puretree {command} {USAGES[command]} [OPTIONS]"
    assert not re.search(r"<(str|int|float|path|list)\b", rest, re.IGNORECASE)


def test_help_describes_arguments_and_options(cli):
    text = " ".join(cli("evaluate", "--help").out.split())
    assert "Arguments: MODEL A file from train --save. DATA Labelled rows" in text
    assert "--label COLUMN The label's column, if it is not as in training." in text
    assert text.endswith("--help Show this message and exit.")


def test_a_missing_argument_shows_the_same_usage(cli):
    done = cli("predict")
    assert done.code == 2
    assert done.err.startswith("Usage: puretree predict MODEL DATA [OPTIONS]\n")


@pytest.mark.parametrize(
    ("command", "word", "advice"),
    [
        ("predict", "--save", "Did you mean --output?"),
        ("show", "-o", "Did you mean --output?"),
        ("train", "--output", "Did you mean --save?"),
        ("prune", "-o", "Did you mean --save?"),
        ("curve", "--save", "Did you mean --plot?"),
        ("inspect", "--target", "Did you mean --label?"),
        ("explain", "--rows", "Did you mean --row?"),
        ("evaluate", "--zzz", "--help lists them."),
    ],
)
def test_an_unknown_option_is_answered_with_the_commands_own(cli, command, word, advice):
    done = cli(command, "a", word, "b")
    assert (done.code, done.err) == (2, f"error: there is no option {word}. {advice}\n")
