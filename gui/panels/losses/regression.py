"""Squared, absolute and Huber loss against the error."""

from core.panels.losses.curves import chosen_curves
from core.panels.losses.state import DELTAS, ERRORS, Losses
from gui.panels.losses.shared import draw_losses, draw_slopes, loss_plot, mark_point, mark_slopes
from gui.panels.losses.style import HUES
from gui.plot import DOTTED, Actions, Axis, Hue, Plot, Sheet, fitted, say

_LABELS = {"squared": ("Squared", 0.12), "absolute": ("Absolute", 0.1), "huber": ("Huber", 0.14)}
_COSTS = {"squared": "{squared} squared", "absolute": "{absolute} absolute", "huber": "{huber} by Huber"}


def draw(sheet: Sheet, state: Losses) -> None:
    _write_sentence(sheet, state)
    _write_formula(sheet, state)
    delta = state.delta
    has_delta = state.show_huber and sheet.shows("huber_curve", "delta")
    furthest = max(abs(state.error) if sheet.shows("error") else 0, delta if has_delta else 0)
    reach = 4.0 if furthest <= 4 else fitted(0, furthest)[1]
    x = Axis(-reach, reach, "Error: prediction − target", limits=ERRORS)
    # Without the ½ the axes stay as they are, so that the curve is seen to double, until its point would leave them.
    doubled = state.show_squared and not state.half and sheet.shows("error") and state.error**2 > reach**2 / 2
    stretch = 2 if doubled else 1
    top = stretch * reach**2 / 2 if state.show_squared or state.show_huber else reach
    y = Axis(top / 1e4, 2 * top, "Loss", log=True) if state.log_axis else Axis(0, top, "Loss")
    plot, slope_box = loss_plot(sheet, state, x, y)

    if has_delta:
        plot.rects("delta", -delta, plot.y.low, delta, plot.y.high, Hue.GREEN.faint(0.08))
        plot.vline("delta", delta, Hue.GREEN, dash=DOTTED)
    draw_losses(sheet, plot, state, 0, _LABELS)
    mark_point(sheet, plot, state, "$e$ = {error}")
    if has_delta:
        _draw_delta_handle(plot, delta)

    if slope_box:
        steepest = max(stretch * max(-plot.x.low, plot.x.high), 1.5)
        slopes = draw_slopes(sheet, slope_box, state, x, Axis(-steepest, steepest, "Slope"), jump=0)
        if state.show_absolute:
            slopes.dots("absolute_slope_curve", 0, (-1, 1), Hue.ORANGE, size=0.9, hollow=True)
        mark_slopes(sheet, slopes, state)
        _label_slopes(slopes, state, has_delta)


def _draw_delta_handle(plot: Plot, delta: float) -> None:
    least = max(abs(plot.x.round_value(plot.x.pixel(0) + 4)), DELTAS[0])
    drag = Actions(drag=lambda at: {"losses.delta": max(abs(at.x), least)}, axes="x")
    height = plot.y.value(plot.frame.top + 0.16 * plot.frame.height)
    plot.handle("delta", "Huber δ", delta, height, Hue.GREEN, drag, label=say(r"$\delta$ = {delta}"))


def _label_slopes(plot: Plot, state: Losses, has_delta: bool) -> None:
    left = plot.x.value(plot.frame.left + 0.14 * plot.frame.width)
    if has_delta and left < -state.delta:
        sides = ("n", "s") if state.delta <= 1 else ("s", "n")
        plot.label("huber_slope_curve", left, -state.delta, say(r"capped at $-\delta$"), Hue.GREEN, sides=sides)
    if state.show_absolute and plot.x.low < 0 < plot.x.high:
        plot.label("absolute_slope_curve", 0, 1, "corner", Hue.ORANGE, sides=("nw", "w"))


def _write_sentence(sheet: Sheet, state: Losses) -> None:
    costs = [_COSTS[name] for name in chosen_curves(state, sheet.display)]
    if not costs:
        sheet.sentence(say("Every loss is switched off."))
    elif state.error == 0 and sheet.shows("error", "squared", "absolute", "huber"):
        corner = " Absolute error has a corner here, and no slope." if state.show_absolute else ""
        sheet.sentence(say("A perfect prediction costs nothing."), say(corner, shows=("absolute_slope",)))
    else:
        listed = " and ".join(filter(None, (", ".join(costs[:-1]), costs[-1])))
        sheet.sentence(say(f"An error of {{error}} costs {listed}."))


def _write_formula(sheet: Sheet, state: Losses) -> None:
    huber = r"\tfrac12 e^2" if abs(state.error) <= state.delta else r"\delta\,(|e| - \tfrac12\delta)"
    formulas = {
        "squared": r"\tfrac12 e^2" if state.half else "e^2",
        "absolute": "|e|",
        # Which of its two pieces applies would give away the error or δ.
        "huber": huber if sheet.shows("error", "delta") else r"\mathrm{Huber}_\delta(e)",
    }
    if names := chosen_curves(state, sheet.display):
        sheet.formula(*(say(f"${formulas[name]}$ = {{{name}}}     ", HUES[name]) for name in names))
