"""The plot of the training logs: its axes, and the marks on its curves."""

import math

from core.panels.logs.chart import Chart, Curve, chart_of
from core.panels.logs.readouts import latest, marked_x
from core.panels.logs.state import Logs
from gui.panels.logs import words
from gui.panels.logs.curves import add_hover, draw_backdrop, draw_divergence, draw_line
from gui.panels.logs.legend import draw_legend
from gui.panels.logs.styles import DIVERGED, Style, shortened, styles_of
from gui.plot import DOTTED, Actions, Axis, Hue, Plot, Sheet, fitted, say

_BLOW_UP = 10
"""A diverging curve may run off the top once it is this many times its first value."""


def draw(sheet: Sheet, state: Logs) -> None:
    chart = chart_of(state)
    styles = styles_of(chart)
    words.write(sheet, state, chart, styles)
    box = draw_legend(sheet, state, chart)
    shown = {curve: style for curve, style in styles.items() if sheet.shows(style.id)}

    # A zoom into the invented run, or by the other counter, must not carry over.
    zoom_id = ("by_epoch" if chart.counter == "epoch" else "by_step") + ("" if state.runs else "_invented")
    x = _x_axis(sheet, chart, zoom_id)
    plot = sheet.plot("plot", box, x, _y_axis(sheet, state, chart, list(shown), x), zoom="x", zoom_id=zoom_id)
    for curve, style in shown.items():
        draw_backdrop(plot, curve, style)
    for curve, style in shown.items():
        shows = (f"marked_{curve.series.split}", *(("best", "last") if curve is chart.leader else ()))
        draw_line(plot, curve, style)
        add_hover(plot, curve, style, shows)
        draw_divergence(plot, curve)
    if _has_chance(sheet, state, chart):
        _draw_chance(sheet, plot)
    _mark_divergence(sheet, plot, chart, shown)
    _mark_best(sheet, plot, chart, shown)
    if chart.curves and sheet.shows("marked_at"):
        _draw_marker(plot, state, chart, shown)


def _x_axis(sheet: Sheet, chart: Chart, zoom_id: str) -> Axis:
    first, last = chart.span
    margin = 0.02 * (last - first) or 1.0
    least, most = 0 if 0 < first < 0.1 * last else first - margin, last + margin
    low, high = least, most
    if zoom := sheet.readings.scene.view.zoom_of(sheet.readings.full_id(zoom_id)):
        width = min(float(zoom.x[1] - zoom.x[0]), most - least)
        low = min(max(float(zoom.x[0]), least), most - width)
        high = low + width
    whole = high - low >= 2 and first.is_integer() and last.is_integer()
    return Axis(low, high, chart.counter.capitalize(), whole=whole, grid=False, limits=(least, most))


def _y_axis(sheet: Sheet, state: Logs, chart: Chart, curves: list[Curve], x: Axis) -> Axis:
    """It fits what is in view, so zooming into the tail shows the tail's detail."""
    ends = [sheet.readings.value("chance")] if _has_chance(sheet, state, chart) else []
    for curve in curves:
        track = curve.raw
        if track.x[0] <= x.high and track.x[-1] >= x.low:
            low, high = track.extremes(x.low, x.high)
            start = abs(track.first)
            if state.log_axis and low <= 0 < high:
                low = track.least_positive
            elif not state.log_axis and len(track.diverged) and low < 2 * start and high > _BLOW_UP * start > 0:
                high = 2 * start
            ends += [low, high]
    low, high = fitted(ends, margin=0.16 if state.log_axis else 0.08, log=state.log_axis)
    if not state.log_axis and min((end for end in ends if not math.isnan(end)), default=0) >= 0:
        low = max(low, 0)
    name = "Loss" if chart.quantity == "loss" else shortened(chart.quantity)
    return Axis(low, high, name, log=state.log_axis)


def _has_chance(sheet: Sheet, state: Logs, chart: Chart) -> bool:
    return state.classes > 0 and chart.shows_losses and sheet.shows("chance")


def _draw_chance(sheet: Sheet, plot: Plot) -> None:
    level = sheet.readings.value("chance")
    plot.hline("chance", level, Hue.TEXT, width=0.7, dash=DOTTED)
    along = plot.x.value(plot.frame.left + 0.4 * plot.frame.width)
    plot.label("chance", along, level, say("chance: ln {classes} = {chance:unit}"), sides=("s", "n"), bold=False)


def _mark_divergence(sheet: Sheet, plot: Plot, chart: Chart, shown: dict[Curve, Style]) -> None:
    for curve, style in shown.items():
        if not len(curve.raw.diverged):
            continue
        start = float(curve.raw.diverged[0])
        plot.vline("diverged_at", start, style.hue, dash=DOTTED)
        if curve is chart.first_to_diverge and plot.x.low <= start <= plot.x.high:
            height = plot.y.value(plot.frame.top + 0.9 * sheet.em)
            plot.label("diverged_at", start, height, "diverged", DIVERGED, sides=("se", "sw"))
        if (
            curve.raw.highest > plot.y.high
            and plot.x.low <= (peak := curve.point_of(curve.raw.highest)).x <= plot.x.high
        ):
            plot.point(style.id, *peak, style.hue)


def _mark_best(sheet: Sheet, plot: Plot, chart: Chart, shown: dict[Curve, Style]) -> None:
    if not sheet.shows("best_at"):
        return
    for curve, style in shown.items():
        if curve.series.split == "validation" and (best := curve.best) and plot.x.low <= best.x <= plot.x.high:
            label = say("best {best}") if curve is chart.leader else ""
            plot.point("best", *best, style.hue, label=label, size=1.5, hollow=True)


def _draw_marker(plot: Plot, state: Logs, chart: Chart, shown: dict[Curve, Style]) -> None:
    x, (first, last) = marked_x(state, chart), chart.span
    plot.vline("marker", x, Hue.MUTED)
    for split in ("training", "validation"):
        curve = chart.beside_leader(split)
        if curve in shown and curve and (point := latest(curve, x)):
            plot.dots(f"marked_{split}", *point, shown[curve].hue, size=1.1, marker=shown[curve].marker)
    # At the end it is let go of, and so keeps up with a file that grows.
    drag = Actions(drag=lambda at: {"logs.marker": None if at.x >= last else max(at.x, first)}, axes="x")
    plot.handle("marker", "The marker", x, plot.y.low, Hue.TEXT, drag)
