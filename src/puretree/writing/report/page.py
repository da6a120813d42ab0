"""The report as one HTML page: the verdict first, then the picture, then the evidence."""

from collections.abc import Iterator, Mapping, Sequence
from importlib.resources import files
from itertools import islice

from puretree.core import walk
from puretree.core.recursion import no_collection
from puretree.core.words import percent, plural, spell, spell_measure, spell_name
from puretree.data.model import Model
from puretree.fitting.evidence import CrossValidation
from puretree.scoring.evaluation import Evaluation
from puretree.scoring.exhibits import Exhibit, spell_score
from puretree.scoring.importances import importances
from puretree.writing.outline import top_depth
from puretree.writing.report import findings
from puretree.writing.report.folding import folding
from puretree.writing.report.markup import Content, Markup, element, joined
from puretree.writing.svg import draw

_DRAWN = 12  # boxes in a picture's last row that stay legible on a page
_LISTED = 16  # leaves, beyond which all but the first few fold away
_FIRST_LEAVES = 10
_MOST_LEAVES = 2_500
_MOST_COLUMNS = 15

_HEAD = Markup(
    '<meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">'
    '<meta http-equiv="Content-Security-Policy" '
    "content=\"default-src 'none'; style-src 'unsafe-inline'\">"
)


@no_collection()
def page(
    model: Model,
    training: Evaluation | None,
    found: CrossValidation | None,
    test: Evaluation | None,
) -> str:
    """Return the page. A tree with no counts has no `training` evaluation."""
    title = f"What predicts {findings.label_name(model.schema)}"
    source = f", learned from {plural(training.rows, 'row')}" if training else ""
    judged = test or training
    scores = findings.scores(model, training, found) if training else ()
    made = *findings.aim(model, judged and judged.positive), *findings.method(model, found)
    measures = [each.fact for each in scores] + list(test.sentences("Test") if test else ())
    body = (
        element("h1", title),
        element("p", f"A decision tree of {findings.shape(model.tree)}{source}.", kind="lead"),
        element("div", _tiles(training, found, test, model.schema.unit), kind="tiles"),
        _section("The tree", _picture(model, judged)),
        _leaves(judged) if judged else "",
        _section("Measures", _sentences(measures), _label_tables(test) if test else ""),
        _section("Columns that matter", _importances(model) if training else ""),
        _section("How it was made", _sentences([each.fact for each in made])),
    )
    style = Markup(files("puretree.writing.report").joinpath("page.css").read_text("utf-8"))
    head = element("head", _HEAD, element("title", title), element("style", style))
    return f"<!doctype html>\n{element('html', head, element('body', body), lang='en')}\n"


def framed(html: str) -> str:
    """Return a page in a frame, so that its style stays out of the notebook that shows it."""
    return element("iframe", srcdoc=html, width="100%", height="720", style="border: 0")


def _section(heading: str, *content: Content) -> Markup:
    body = joined(content)
    return element("section", element("h2", heading), body) if body else body


def _sentences(sentences: Sequence[str]) -> Content:
    return element("ul", (element("li", each) for each in sentences)) if sentences else ""


def _tiles(
    training: Evaluation | None, found: CrossValidation | None, test: Evaluation | None, unit: str
) -> Iterator[Markup]:
    """Yield the headline figures, each from the best evidence that there is for it."""
    if (judged := test or training) is None:
        return
    where = f"on {plural(test.rows, 'test row')}" if test else "on its own training rows"
    main: Evaluation | CrossValidation = judged
    source = where
    if test is None and found is not None and found.score is not None:
        main, source = found, "estimated for unseen rows"
    if main.rmse is not None and main.baseline_rmse is not None:
        plain = f"Always answering the mean: {spell_measure(main.baseline_rmse, unit=unit)}"
        yield _tile("Typical error", spell_measure(main.rmse, unit=unit), source, plain)
    if main.baseline_rmse:  # or every label is the same, and there is nothing to explain
        yield _tile("R2", f"{main.r2:z.3f}", source, "Always answering the mean: 0. Perfect: 1")
    if main.accuracy is not None and main.baseline is not None:
        plain = f"Always giving one answer: {spell_score(main.baseline)}"
        yield _tile("Accuracy", spell_score(main.accuracy), source, plain)
    auc, basis = (judged.auc, where) if main.auc is None else (main.auc, source)
    if auc is not None:
        yield _tile("AUC", f"{auc:.3f}", basis, "Chance: 0.5. A perfect ranking: 1")
    top = judged.leaves[0]
    if judged.positive is not None and top.now and top.catch and top.share < 1:
        name = spell(judged.positive)
        held = f"Leaf {top.number}: {percent(top.share)} of the rows, {percent(top.catch)} of all"
        yield _tile(f"Highest risk of {name}", percent(top.now), where, f"{held} {name} rows")
    if test is not None and (moved := sum(line.moved for line in test.leaves)):
        yield _tile("Leaves that moved", f"{moved:,}", where, "By more than chance, since training")


def _tile(name: str, figure: str, source: str, comparison: str) -> Markup:
    notes = (element("small", each) for each in (source, comparison))
    return element("div", element("span", name), element("b", figure), notes)


def _picture(model: Model, judged: Evaluation | None) -> Iterator[Markup]:
    schema = None if model.implied else model.schema
    positive = judged.positive if judged else None
    tree, large = model.tree, len(walk.leaves(model.tree)) > _DRAWN
    depth = top_depth(tree, _DRAWN, _DRAWN) if large else _DRAWN
    svg = draw(tree, schema=schema, positive=positive, max_depth=depth)
    yield element("figure", Markup(svg))
    if large:
        yield element("h3", "Every branch", element("small", " Click one to open it."))
        yield folding(tree, schema, positive)


def _leaves(judged: Evaluation) -> Markup:
    exhibit, lines = judged.leaf_exhibit(_MOST_LEAVES), judged.leaves[:_MOST_LEAVES]
    rates = [line.now for line in lines]
    known = [rate for rate in rates if rate is not None]
    low, high = min(0, *known) if known else 0, max(known, default=0)
    bars = [(rate - low) / (high - low) if rate is not None and high > low else 0 for rate in rates]
    heading = next(name for name in ("now", "risk", "mean", "right") if name in exhibit.columns)
    folds = len(lines) > _LISTED
    first = slice(_FIRST_LEAVES if folds else None)
    content = [_table(exhibit, {heading: bars}, first, kind="leaves")]
    if folds:
        rest = _table(exhibit, {heading: bars}, slice(_FIRST_LEAVES, None), kind="leaves")
        more = plural(len(lines) - _FIRST_LEAVES, "more leaf", "more leaves")
        content.append(element("details", element("summary", more), rest))
    return _section(exhibit.title, content, _notes(exhibit))


def _label_tables(test: Evaluation) -> Iterator[Content]:
    for exhibit in test.label_exhibits():
        wide = len(exhibit.columns) > _MOST_COLUMNS
        table = _table(exhibit, {}, kind="dense" if wide else "")
        yield element("div", element("h3", exhibit.title), table, _notes(exhibit), kind="exhibit")


def _importances(model: Model) -> Content:
    if not (shares := importances(model.tree)):
        return ""
    shown = dict(islice(shares.items(), _MOST_COLUMNS))
    columns = {"column": list(map(spell_name, shown)), "share": list(map(percent, shown.values()))}
    notes = [f"and {len(shares) - len(shown):,} more"] if len(shares) > len(shown) else []
    notes.append("share: how much of what the tree's questions gain comes from this column.")
    exhibit = Exhibit("", columns, ["column"], notes)
    bars = [share / (max(shown.values()) or 1) for share in shown.values()]
    return _table(exhibit, {"share": bars}, kind="columns"), _notes(exhibit)


def _table(
    exhibit: Exhibit, bars: Mapping[str, Sequence[float]], rows: slice = slice(None), kind: str = ""
) -> Markup:
    """Return some rows of a table. A column with `bars` shows each, from 0 to 1, in its cell."""

    def style(heading: str) -> str:
        return "words" if heading in exhibit.left else "bar" if heading in bars else ""

    def cell(heading: str, row: int) -> Markup:
        text = exhibit.columns[heading][row]
        bar = f"--bar: {bars[heading][row]:.1%}" if heading in bars else ""
        kind = style(heading)
        if text == "0":
            kind = "none"
        elif not heading:
            kind = "moved"
        elif not kind and heading == exhibit.columns[headings[0]][row]:
            kind = "diagonal"
        return element("td", text, kind=kind, style=bar)

    headings = list(exhibit.columns)
    head = element("tr", (element("th", heading, kind=style(heading)) for heading in headings))
    size = len(exhibit.columns[headings[0]])
    body = (element("tr", (cell(h, row) for h in headings)) for row in range(size)[rows])
    table = element("table", element("thead", head), element("tbody", body), kind=kind)
    return element("div", table, kind="scrolls")


def _notes(exhibit: Exhibit) -> Content:
    return [element("p", note, kind="note") for note in exhibit.notes]
