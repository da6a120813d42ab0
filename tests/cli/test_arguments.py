from pathlib import Path

import pytest

from puretree.output import Option
from puretree_cli.arguments import flag


@pytest.mark.parametrize("gap", ["\n", "\r\n", " \n"])
def test_advice_about_a_wrapped_heading_can_be_typed(cli, gap):
    rows = "".join(f"C-{i},{i % 7},{'ab'[i % 2]}\n" for i in range(40))
    Path("t.csv").write_bytes(f'"Full{gap}name","Monthly{gap}fee",y\n{rows}C-40,-,a\n'.encode())
    assert "--text 'Monthly fee'" in cli("train", "t.csv").err
    options = "--text", "Monthly fee", "--max-depth", 1
    assert "--use 'Full name' keeps it" in cli("train", "t.csv", *options).out
    done = cli("train", "t.csv", *options, "--use", "Full name")
    assert (done.code, "Left out" in done.out) == (0, False)
    as_printed = done.out.split('"')[1]
    assert as_printed.endswith("\\nname")
    assert cli("train", "t.csv", *options, "--use", as_printed).out == done.out


def test_a_line_break_in_a_cell_is_not_taken_for_a_space():
    assert flag(Option("missing", "not\nknown")) == "--missing ..."
