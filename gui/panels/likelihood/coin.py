"""The coin: its likelihood over μ at each step."""

import math

import numpy as np

from core.arrays import Array, Real
from core.panels.likelihood import coin
from core.panels.likelihood.readouts import STAGE_READOUTS, power_of_ten
from core.panels.likelihood.state import Likelihood
from gui.panels.likelihood import coin_words, growth, one_toss, tosses, unlocked
from gui.panels.likelihood.shared import MEAN_LABEL, MODEL, SLOPE, drag_mean, label_best, mark_best
from gui.plot import Axis, Box, Hue, Plot, Sheet, fitted, plain, say

_HEADINGS = {"product": "Likelihood", "log": "Log-likelihood", "negate": "Summed loss", "divide": "Mean loss"}


def draw(sheet: Sheet, state: Likelihood) -> None:
    if state.coin_plots == "mass":
        one_toss.draw(sheet, state)
        return
    coin_words.write(sheet, state)
    room, gap = tosses.draw(sheet, state, sheet.box), 0.6 * sheet.em
    if state.coin_plots == "growth" or (state.coin_plots == "both" and room.height < 22 * sheet.em):
        growth.draw(sheet, state, room.split(1, 1, gap=gap))
        return
    if state.coin_plots == "both":
        room, rest = room.rows(3, 2, gap=gap)
        growth.draw(sheet, state, rest.split(1, 1, gap=gap))
    tally = coin.counts(state)
    if state.unlocked:
        unlocked.draw(sheet, state, room)
    elif state.stage == "product" and tally.underflows and sheet.shows("likelihood_curve"):
        of_product, of_log = room.split(1, 1.7, gap=gap)
        _draw_underflow(sheet, of_product)
        _draw_curve(sheet, state, "log", of_log)
    else:
        _draw_curve(sheet, state, state.stage, room)


def _horizontal_axis(box: Box, em: int) -> Axis:
    name = r"Bias $\mu$: the probability of heads" if box.width > 22 * em else r"Bias $\mu$"
    return Axis(0, 1, say(name), limits=(0, 1))


def _draw_underflow(sheet: Sheet, box: Box) -> None:
    y = Axis(0, 1, "Likelihood, as computed", ticks=((0, "0"),))
    plot = sheet.plot("underflow_plot", box, _horizontal_axis(box, sheet.em), y)
    plot.curve("likelihood_curve", (0, 1), 0, MODEL)
    plot.label("likelihood_curve", 0.5, 0, "0 for every μ", MODEL, sides=("n",))


def _vertical_axis(sheet: Sheet, state: Likelihood, stage: str) -> tuple[Axis, int]:
    """The axis, and the power of ten that it counts in."""
    tally, heading = coin.counts(state), _HEADINGS[stage]
    fits_curve = sheet.shows("likelihood_curve")
    if stage != "product":
        # Two nats a toss: the same for any tosses, so the axis gives nothing away.
        end = float(coin.staged(stage, -2.0 * tally.total, tally.total, sheet.display))
        return Axis(min(end, 0), max(end, 0), heading, sheet.display.unit), 0
    bias = tally.estimate if fits_curve else state.mean if sheet.shows("likelihood", "mean") else 0.5
    log_top = float(tally.log_likelihood(bias))
    if math.exp(log_top) == 0 or not (fits_curve or sheet.shows("likelihood")):
        return Axis(0, 1, heading, ticks=((0, "0"),)), 0
    power = math.floor(log_top / math.log(10)) if log_top < math.log(1e-3) else 0
    top = fitted(0, math.exp(log_top - power * math.log(10)), margin=0.15)[1]
    return Axis(0, top, heading, power_of_ten(power) if power else ""), power


def _draw_curve(sheet: Sheet, state: Likelihood, stage: str, box: Box) -> None:
    tally, score = coin.counts(state), STAGE_READOUTS[stage]
    y, power = _vertical_axis(sheet, state, stage)
    plot = sheet.plot("curve_plot", box, _horizontal_axis(box, sheet.em), y, zoom="x")

    def scaled(values: Real) -> Array:
        # In two steps, since 10³²⁰ itself is too large for a float.
        return np.asarray(values * 10.0 ** -(power // 2) * 10.0 ** (power // 2 - power))

    def height(bias: Real) -> Array:
        return scaled(coin.staged(stage, tally.log_likelihood(bias), tally.total, sheet.display))

    best = float(height(tally.estimate))
    shaded = stage == "product" and state.shade_area and sheet.shows("likelihood_curve", "area_shade")
    if shaded:
        along = plot.xs(through=tally.estimate)
        plot.area("area_shade", along, 0, height(along), MODEL.faint(0.16))
    if stage == "log":
        _draw_float_limit(sheet, plot)
    name = plain(_HEADINGS[stage], shows=(score,))
    plot.graph("likelihood_curve", height, MODEL, through=tally.estimate, width=1.2, name=name)
    mark_best(sheet, plot, best if sheet.shows("likelihood_curve") else None)
    if state.reveal:
        plot.vline("true_bias", state.true_bias, Hue.RED)
    level = float(height(state.mean))
    _mark_mean(sheet, plot, state.mean, level, score)
    label_best(sheet, plot, 0.88 if stage in ("negate", "divide") else 0.12)
    if state.tangent and stage == state.stage and sheet.shows("mean", score):
        _draw_tangent(sheet, plot, state.mean, level, float(scaled(sheet.readings.value("slope"))))
    if state.reveal:
        middle = (plot.y.low + plot.y.high) / 2
        plot.label("true_bias", state.true_bias, middle, say("true bias {true_bias}"), Hue.RED, sides=("w", "e"))
    if shaded:
        plot.label("area", tally.estimate, best / 2.5, say("area {area}"), MODEL, sides=("w", "e"))


def _draw_float_limit(sheet: Sheet, plot: Plot) -> None:
    limit = sheet.display.shown(coin.LOG_SMALLEST)
    if plot.y.low < limit:
        plot.hline("float_limit", limit, Hue.RED)
        across = plot.x.value(plot.frame.left + 0.2 * sheet.em)
        plot.text("float_limit", across, limit, "log of the smallest float", Hue.RED, align=(0, 1.1))


def _mark_mean(sheet: Sheet, plot: Plot, mean: float, height: float, score: str) -> None:
    """The handle rides on the curve, or waits on the axis while its height is masked."""
    if not sheet.shows("mean"):
        return
    drag = drag_mean(sheet, plot)
    plot.vline("mean", mean, Hue.MUTED)
    plot.grab_background("mean.anywhere", "The bias μ", drag)
    if not sheet.shows(score):
        plot.handle("mean", "The bias μ", mean, plot.y.low, Hue.TEXT, drag, label=MEAN_LABEL)
        return
    off_scale = not plot.y.low <= height <= plot.y.high
    label = say(rf"$\mu$ = {{mean}}: {{{score}}}") if off_scale else MEAN_LABEL
    plot.handle("mean", "The bias μ", mean, height, Hue.TEXT, drag, label=label)


def _draw_tangent(sheet: Sheet, plot: Plot, mean: float, height: float, slope: float) -> None:
    if plot.y.low <= height <= plot.y.high and math.isfinite(slope):
        # The same length on the page, however steep.
        across, up = plot.x.length / (plot.x.high - plot.x.low), plot.y.length / (plot.y.high - plot.y.low)
        reach = min(7 * sheet.em, plot.x.length / 5) / math.hypot(across, slope * up)
        ends = mean - reach, height - slope * reach, mean + reach, height + slope * reach
        plot.segments("slope", *ends, SLOPE, width=0.8)
        plot.label("slope", *(ends[:2] if mean > 0.3 else ends[2:]), say("slope {slope}"), SLOPE)
