import subprocess
import sys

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


def test_the_options_for_kinds_reach_a_model_and_its_typed_rows(cli, tmp_path):
    rows = ["S,01/02/2024,7%,2,fits", '"M, tall",02/02/2024,8%,1,fits', "L,03/02/2024,9%,1,loose"]
    (tmp_path / "t.csv").write_text("\n".join(["size,day,rate,n,y", *rows]), "cp1252")
    common = "train t.csv --max-depth 1 --save m.json --weight n --encoding cp1252".split()  # noqa: SIM905
    common += ["--date-format", "%d/%m/%Y", "--order", 'size=S,"M, tall",L,XL']
    for ignored, cell in ("day,rate", "size=xl"), ("size,rate", "day=04/02/2024"):
        assert cli(*common, "--ignore", ignored).code == 0
        assert "predicts loose" in cli("explain", "m.json", cell).out
    assert cli(*common, "--ignore", "size,day").code == 0
    assert cli("explain", "m.json", "rate=9").err.startswith("error: column 'rate' holds numbers")
    assert "as in size=S,M,L" in cli("train", "t.csv", "--order", "size").err


def test_a_small_table_imports_neither_pyarrow_nor_chardet(penguins):
    program = (
        "import sys, puretree; puretree.read_table(sys.argv[1]);"
        "print({'pyarrow', 'chardet', 'pandas'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", program, penguins]).strip() == b"set()"
