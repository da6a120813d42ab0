import typer
from typer.testing import CliRunner

from puretree_cli.reading import Reader, table_options


def test_a_command_gets_just_the_options_that_were_given(tmp_path):
    seen = []

    @table_options
    def command(data: str, *, reader: Reader):
        seen.extend([reader.given, reader.table(data)])

    (path := tmp_path / "t.csv").write_text("a,1,2,-\nb,3,4,5\n")
    (app := typer.Typer()).command()(command)
    options = "--label 0 --ignore 1 --text 2 --missing - --no-header".split()  # noqa: SIM905
    assert CliRunner().invoke(app, [str(path), *options]).exit_code == 0
    given, rows = seen
    assert given == ["--label", "--ignore", "--text", "--missing", "--no-header"]
    assert (dict(rows[0].features), rows[0].label) == ({2: "2", 3: None}, "a")
