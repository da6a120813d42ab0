"""Line charts side by side, over one horizontal quantity."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from puretree.core.extras import needs

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

Lines = Mapping[str, Sequence[Any]]

# Okabe and Ito's colours, with a marker and a dash each so that a grey print-out still reads.
_STYLES = {
    "train": ("#0072B2", "o", "-"),
    "validation": ("#009E73", "^", ":"),
    "test": ("#D55E00", "s", "--"),
}
_PLAIN = ("#444444", "o", "-")
_MOST_MARKERS = 40
_MOST_TICKS = 13


def line_charts(
    title: str, x_name: str, xs: Sequence[float], charts: Mapping[str, Lines], chosen: float | None
) -> "Figure":
    """Return one chart for each name in `charts`, with a rule at the `chosen` x if there is one."""
    with needs("plot", "a plot"):
        from matplotlib.figure import Figure

    figure = Figure(figsize=(1.4 + 4.2 * len(charts), 4.2), dpi=150, layout="constrained")
    figure.suptitle(title, fontweight="bold", parse_math=False, wrap=True)
    for place, (y_name, lines) in enumerate(charts.items(), 1):
        axes = figure.add_subplot(1, len(charts), place)
        axes.set(title=y_name[0].upper() + y_name[1:], xlabel=x_name, ylabel=y_name, axisbelow=True)
        _scale_x(axes, xs)
        for name, ys in lines.items():
            colour, marker, dash = _STYLES.get(name, _PLAIN)
            marker = marker if len(xs) <= _MOST_MARKERS else ""
            axes.plot(xs, ys, label=name, color=colour, marker=marker, ms=5, ls=dash, clip_on=False)
        if chosen is not None:
            axes.axvline(chosen, color="#999999", lw=2, label=f"chosen: {chosen:g}", zorder=1)
        if place == 1:
            axes.legend()
        if all(isinstance(y, int) for ys in lines.values() for y in ys):
            axes.set_ylim(0, 1.08 * max(1, *(max(ys) for ys in lines.values())))
            axes.locator_params(axis="y", integer=True)
        axes.grid(color="#e6e6e6")
        axes.spines[["top", "right"]].set_visible(False)
    return figure


def _scale_x(axes: "Axes", xs: Sequence[float]) -> None:
    """Use a logarithmic axis where the values multiply, and tick the values if they are few."""
    positive = [x for x in xs if x > 0]
    if positive and positive[len(positive) // 2] * 4 < positive[-1]:
        axes.set_xscale("symlog", linthresh=positive[0], linscale=0.4)
        axes.minorticks_off()
        axes.tick_params(axis="x", labelrotation=45)
        axes.xaxis.set_major_formatter("{x:g}")
    elif all(isinstance(x, int) for x in xs):
        axes.locator_params(axis="x", integer=True)
    if len(xs) <= _MOST_TICKS:
        axes.set_xticks(xs, [f"{x:g}" for x in xs])
