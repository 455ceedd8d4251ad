"""The coin: its likelihood over μ at each step, and its summed and mean loss against N."""

import math

import numpy as np

from core.arrays import Array, Real
from core.panels.likelihood import coin
from core.panels.likelihood.readouts import STAGE_READOUTS, power_of_ten
from core.panels.likelihood.state import Likelihood
from gui.panels.likelihood import coin_words, tosses, unlocked
from gui.panels.likelihood.shared import AREA, DRAG_MEAN, MEAN_LABEL, MODEL, SLOPE, label_best, mark_best
from gui.plot import Axis, Box, Hue, Plot, Sheet, fitted, plain, say

_HEADINGS = {"product": "Likelihood", "log": "Log-likelihood", "negate": "Summed loss", "divide": "Mean loss"}
_MOST_DOTS = 30


def draw(sheet: Sheet, state: Likelihood) -> None:
    coin_words.write(sheet, state)
    room, gap = tosses.draw(sheet, state, sheet.box), 0.6 * sheet.em
    if state.coin_plots == "growth":
        _draw_growth(sheet, state, room.split(1, 1, gap=gap))
        return
    if state.coin_plots == "both" and room.height >= 18 * sheet.em:
        room, rest = room.split(3, 2, gap=gap)
        _draw_growth(sheet, state, rest.split(1, 1, gap=gap))
    (unlocked.draw if state.unlocked else _draw_curve)(sheet, state, room)


def _vertical_axis(sheet: Sheet, state: Likelihood) -> tuple[Axis, int]:
    """The axis, and the power of ten that it counts in."""
    tally, heading = coin.counts(state), _HEADINGS[state.stage]
    fits_curve = sheet.shows("likelihood_curve")
    if state.stage != "product":
        # Three nats a toss: the same for any tosses, so the axis gives nothing away.
        end = float(coin.staged(state.stage, -3.0 * tally.total, tally.total, sheet.display))
        return Axis(min(end, 0), max(end, 0), heading, sheet.display.unit), 0
    bias = tally.estimate if fits_curve else state.mean if sheet.shows("likelihood", "mean") else 0.5
    log_top = float(tally.log_likelihood(bias))
    if math.exp(log_top) == 0 or not (fits_curve or sheet.shows("likelihood")):
        return Axis(0, 1, heading, ticks=((0, "0"),)), 0
    power = math.floor(log_top / math.log(10)) if log_top < math.log(1e-3) else 0
    top = fitted(0, math.exp(log_top - power * math.log(10)), margin=0.15)[1]
    return Axis(0, top, heading, power_of_ten(power) if power else ""), power


def _draw_curve(sheet: Sheet, state: Likelihood, box: Box) -> None:
    tally, score = coin.counts(state), STAGE_READOUTS[state.stage]
    y, power = _vertical_axis(sheet, state)
    x = Axis(0, 1, say(r"Bias $\mu$: the probability of heads"), limits=(0, 1))
    plot = sheet.plot("curve_plot", box, x, y, zoom="x", margin=3.6 * sheet.theme.small)

    def scaled(values: Real) -> Array:
        # In two steps, since 10³²⁰ itself is too large for a float.
        return np.asarray(values * 10.0 ** -(power // 2) * 10.0 ** (power // 2 - power))

    def height(bias: Real) -> Array:
        return scaled(coin.staged(state.stage, tally.log_likelihood(bias), tally.total, sheet.display))

    best = float(height(tally.estimate))
    if state.stage == "product" and sheet.shows("likelihood_curve"):
        if best == 0:
            plot.text("likelihood_curve", plot.x.value(plot.frame.center[0]), 0.55, "Every value rounds to 0", MODEL)
        elif state.shade_area:
            along = plot.xs(through=tally.estimate)
            plot.area("area_shade", along, 0, height(along), AREA.faint(0.25))
    name = plain(_HEADINGS[state.stage], shows=(score,))
    plot.graph("likelihood_curve", height, MODEL, through=tally.estimate, name=name)
    mark_best(sheet, plot, best)
    if state.reveal:
        plot.vline("true_bias", state.true_bias, Hue.RED)
    _mark_mean(sheet, plot, state, float(height(state.mean)), float(scaled(sheet.readings.value("slope"))))
    label_best(sheet, plot, 0.88 if state.stage in ("negate", "divide") else 0.12)
    if state.reveal:
        middle = (plot.y.low + plot.y.high) / 2
        plot.label("true_bias", state.true_bias, middle, say("true bias {true_bias}"), Hue.RED, sides=("w", "e"))
    if state.stage == "product" and state.shade_area and best and sheet.shows("likelihood_curve", "area_shade"):
        plot.label("area", tally.estimate, best / 2.5, say("area {area}"), AREA, sides=("w", "e"))


def _mark_mean(sheet: Sheet, plot: Plot, state: Likelihood, height: float, slope: float) -> None:
    """The handle rides on the curve, or waits on the axis while its height is masked."""
    if not sheet.shows("mean"):
        return
    mean, score = state.mean, STAGE_READOUTS[state.stage]
    plot.vline("mean", mean, Hue.MUTED)
    plot.grab_background("mean.anywhere", "The bias μ", DRAG_MEAN)
    if not sheet.shows(score):
        plot.handle("mean", "The bias μ", mean, plot.y.low, Hue.TEXT, DRAG_MEAN, label=MEAN_LABEL)
        return
    off_scale = not plot.y.low <= height <= plot.y.high
    label = say(rf"$\mu$ = {{mean}}: {{{score}}}") if off_scale else MEAN_LABEL
    plot.handle("mean", "The bias μ", mean, height, Hue.TEXT, DRAG_MEAN, label=label)
    if state.tangent and not off_scale and math.isfinite(slope):
        # The same length on the page, however steep.
        across, up = plot.x.length / (plot.x.high - plot.x.low), plot.y.length / (plot.y.high - plot.y.low)
        reach = min(7 * sheet.em, plot.x.length / 5) / math.hypot(across, slope * up)
        ends = mean - reach, height - slope * reach, mean + reach, height + slope * reach
        plot.segments("slope", *ends, SLOPE, width=0.7)
        plot.label("slope", *(ends[:2] if mean > 0.25 else ends[2:]), say("slope {slope}"), SLOPE)


def _draw_growth(sheet: Sheet, state: Likelihood, boxes: list[Box]) -> None:
    n, sums, means = coin.running_losses(state, 600)
    x = Axis(0, max(n[-1], 2), say("Tosses so far, $N$"), whole=True)
    plots = (("sum", "nll", "Summed loss", sums), ("mean", "mean_nll", "Mean loss", means))
    for box, (name, score, heading, nats) in zip(boxes, plots, strict=True):
        values, curve = sheet.display.shown(nats), f"running_{name}_curve"
        visible = sheet.shows(curve, score)
        y = Axis(*fitted(0, values if visible else 1, margin=0.2), heading, sheet.display.unit)
        plot = sheet.plot(f"running_{name}_plot", box, x, y, margin=3.6 * sheet.theme.small)
        if visible:
            plot.curve(curve, n, values, MODEL, width=0.8, name=heading)
            if len(n) <= _MOST_DOTS:
                plot.dots(curve, n, values, MODEL, size=0.7)
        plot.point(score, n[-1], values[-1], MODEL, label=say(f"{{{score}}}"))
