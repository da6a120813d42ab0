import os
from pathlib import Path
from types import SimpleNamespace
from unittest import mock

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "quick", derandomize=True, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.register_profile(
    "long", settings.get_profile("quick"), derandomize=False, max_examples=3000, print_blob=True
)
settings.load_profile(os.environ.get("PURETREE_PROFILE", "quick"))

collect_ignore = ["typed_use.py"]  # a program, which test_typing.py runs in a scratch folder


def pytest_configure(config):
    """A note that a test does not expect is a failure."""
    config.addinivalue_line("filterwarnings", "error::puretree.Note")


@pytest.fixture(scope="session")
def data():
    """The folder of course files and public tables, which are not part of the project."""
    folder = os.environ.get("PURETREE_DATA")
    if not folder or not Path(folder).is_dir():
        pytest.skip("PURETREE_DATA does not name the data folder")
    return Path(folder).resolve()


@pytest.fixture(scope="session")
def penguins():
    return Path(__file__).parent.parent.resolve() / "examples" / "penguins.csv"


@pytest.fixture
def cli(capsys, tmp_path, monkeypatch):
    """Run a command line in this process, in an empty folder."""
    from puretree_cli.app import run

    monkeypatch.chdir(tmp_path)

    def call(*arguments):
        code = run([str(argument) for argument in arguments])
        out, err = capsys.readouterr()
        return SimpleNamespace(code=code, out=out, err=err)

    return call


@pytest.fixture(autouse=True)
def _plain_kernels(monkeypatch, request):
    """Start each test with plain kernels, which coverage sees and whose indexes are checked.

    The tests of growing keep them for longest. The others are about what is built on it.
    """
    seconds = 5.0 if request.path.parent.name in ("engine", "growing") else 0.3
    monkeypatch.setattr("puretree.engine.compiling._patience", seconds)


@pytest.fixture
def always_compiled(_plain_kernels, monkeypatch):
    """Run the whole test with compiled kernels."""
    monkeypatch.setattr("puretree.engine.compiling._patience", 0)
    monkeypatch.setattr("puretree.engine.compiling._TINY", -1)


@pytest.fixture(scope="session")
def compiled():
    """Call a function with compiled kernels."""

    def call(function, *arguments, **options):
        with mock.patch.multiple("puretree.engine.compiling", _patience=0, _TINY=-1):
            return function(*arguments, **options)

    return call
