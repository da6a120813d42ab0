"""Refusing an output whose name promises a format that it would not be in."""

from pathlib import Path

import puretree as pt

NEVER_TEXT = {
    *(".png", ".jpg", ".jpeg", ".gif", ".webp", ".pdf", ".docx", ".pptx"),
    *(".xlsx", ".xls", ".ods", ".parquet", ".gz", ".zip"),
}
_FORMATS = {*NEVER_TEXT, ".csv", ".json", ".html", ".svg", ".sql", ".py"}


def check_ending(path: str | Path | None, ending: str, writes: str) -> None:
    """Refuse a path that ends as another format does. `writes` says what it would hold."""
    if path and (suffix := Path(path).suffix.lower()) in _FORMATS - {ending}:
        raise pt.PureTreeError(
            f"{writes}, not a {suffix} file.", f"Name it {Path(path).with_suffix(ending)}."
        )


def check_model_and_report(save: Path | None = None, report: str | Path | None = None) -> None:
    """Check the endings of --save and --report."""
    check_ending(save, ".json", "--save writes a model as JSON")
    check_ending(report, ".html", "--report writes an HTML page")
