"""Every example in the README and the manual runs, and prints what it shows."""

import doctest
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import puretree as pt

ROOT = Path(__file__).resolve().parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
BLOCK = re.compile(r"^```(pycon|console)\n(.*?)^```", re.MULTILINE | re.DOTALL)


def run_console(block, cli):
    for step in re.split(r"^\$ ", block, flags=re.MULTILINE)[1:]:
        line, expected = re.split(r"(?<!\\)\n", step, maxsplit=1)
        line = line.replace("\\\n", " ")
        if line.startswith("puretree ") and not re.search(r"[|>;*]|\$\?|&&", line):
            done = cli(*shlex.split(os.path.expandvars(line), comments=True)[1:])
            out, err = done.out, done.err
        else:
            path = {"PATH": os.path.dirname(sys.executable) + os.pathsep + os.environ["PATH"]}
            done = subprocess.run(
                line, shell=True, capture_output=True, text=True, env=os.environ | path
            )
            out, err = done.stdout, done.stderr
        shown = err + out if re.match("error:|note:", expected) else out
        assert "error:" not in err or "error:" in expected, f"{line}\n{err}"
        assert doctest.OutputChecker().check_output(expected, shown, FLAGS), f"{line}\n{shown}"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples(page, cli, monkeypatch):
    shutil.copytree(ROOT / "examples", "examples")
    Path("cli").symlink_to(ROOT / "cli")
    names = {}
    for kind, block in BLOCK.findall(page.read_text(encoding="utf-8")):
        if "PURETREE_DATA" in block and not os.path.isdir(os.environ.get("PURETREE_DATA", "")):
            continue
        if kind == "console":
            run_console(block, cli)
            continue
        test = doctest.DocTestParser().get_doctest(block, names, page.name, str(page), 0)
        report = []
        result = doctest.DocTestRunner(optionflags=FLAGS).run(
            test, out=report.append, clear_globs=False
        )
        assert not result.failed, "".join(report)
        names = test.globs


@pytest.mark.parametrize(
    "page", [*PAGES, ROOT / "CONTRIBUTING.md", ROOT / "CHANGELOG.md"], ids=lambda page: page.name
)
def test_links_lead_somewhere(page):
    prose = re.sub(r"^```.*?^```", "", page.read_text(encoding="utf-8"), flags=re.M | re.S)
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / file if file else page
        assert target.exists(), file
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.M)
            slugs = [re.sub(r"[^\w\- ]", "", text).lower().replace(" ", "-") for text in headings]
            assert anchor in slugs


def test_every_public_name_is_in_the_manual():
    manual = "".join(page.read_text(encoding="utf-8") for page in PAGES)
    assert [name for name in pt.__all__ if not re.search(rf"[`.]{name}\b", manual)] == []
    assert all(getattr(pt, name) is not None for name in pt.__all__)
