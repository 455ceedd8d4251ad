"""Squared, absolute and Huber loss against the error."""

from core.panels.losses.curves import regression_curves
from core.panels.losses.state import DELTAS, Losses
from gui.panels.losses.shared import boxes, draw_losses, draw_slopes, mark_point, mark_slopes
from gui.plot import DOTTED, Actions, Axis, Hue, Sheet, fitted, say


def draw(sheet: Sheet, state: Losses) -> None:
    _words(sheet, state)
    curves = regression_curves(state)
    loss_box, slope_box = boxes(sheet, state, curves)
    shown = [abs(value) for key, value in (("error", state.error), ("delta", state.delta)) if sheet.shows(key)]
    reach = 4.0 if max(shown, default=0) <= 4 else fitted(0, shown)[1]
    x = Axis(-reach, reach, "Error: prediction − target")
    top = reach**2 / 2
    y = Axis(top / 1e4, 2 * top, "Loss", log=True) if state.log_axis else Axis(0, top, "Loss")
    plot = sheet.plot("loss_plot", loss_box, x, y, zoom="xy", margin=3.2 * sheet.theme.small)

    delta = state.delta
    label_at = {"squared": 0.12, "absolute": 0.1, "huber": 0.14}
    draw_losses(plot, state, curves, (-delta, 0, delta), label_at)
    if sheet.shows("huber_curve"):
        plot.rects("delta", -delta, plot.y.low, delta, plot.y.high, Hue.GREEN.faint(0.08))
    mark_point(sheet, plot, state, curves, "$e$ = {error}")
    if sheet.shows("huber_curve"):
        drag = Actions(
            drag=lambda at: {"losses.delta": max(abs(at.x), plot.x.round_value(plot.x.pixel(0) + 4), DELTAS[0])},
            axes="x",
        )
        height = plot.y.value(plot.frame.top + 0.22 * plot.frame.height)
        plot.vline("delta", delta, Hue.GREEN, dash=DOTTED)
        plot.handle("delta", "Huber δ", delta, height, Hue.GREEN, drag, label=say(r"$\delta$ = {delta}"))

    if slope_box:
        slopes = draw_slopes(sheet, slope_box, state, curves, x, Axis(-reach, reach, "Slope"), jump=0)
        slopes.dots("absolute_slope_curve", 0, (-1, 1), Hue.ORANGE, size=0.9, hollow=True)
        mark_slopes(sheet, slopes, state, curves)
        if sheet.shows("huber_slope_curve"):
            left = slopes.x.value(slopes.frame.left + 0.14 * slopes.frame.width)
            if left < -delta:
                slopes.label("delta", left, -delta, say(r"capped at $-\delta$"), Hue.GREEN, sides=("n", "s"))


def _words(sheet: Sheet, state: Losses) -> None:
    if state.error == 0:
        sheet.sentence(say("A perfect prediction costs nothing. Absolute error has a corner here.", shows=("error",)))
    else:
        sheet.sentence(say("An error of {error} costs {squared} squared, {absolute} absolute and {huber} by Huber."))
    inside = abs(state.error) <= state.delta
    huber = r"\tfrac12 e^2" if inside else r"\delta\,(|e| - \tfrac12\delta)"
    squared = r"\tfrac12 e^2" if state.half else "e^2"
    sheet.formula(
        say(f"${squared}$ = {{squared}}     ", Hue.BLUE),
        say("$|e|$ = {absolute}     ", Hue.ORANGE),
        say(f"${huber}$ = {{huber}}", Hue.GREEN),
    )
