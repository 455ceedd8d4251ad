"""Measurements: their density, and beside it the loss, the pulls and the mean loss that follow from it."""

import numpy as np

from core.arrays import Array
from core.panels.likelihood import measurements
from core.panels.likelihood.sample import MOST_GROUPS, sample_of
from core.panels.likelihood.state import VALUES, Likelihood
from gui.panels.likelihood import density, measurement_words
from gui.panels.likelihood.density import MOST_STEMS, corners, shows_model
from gui.panels.likelihood.shared import DATA, DRAG_MEAN, MODEL, SLOPE, mark_best
from gui.plot import Axis, Box, Hue, Plot, Sheet, fitted, plain, say

_LOSS_NAMES = {"Gaussian": "squared error", "Laplace": "absolute error", "Huber": "Huber loss"}


def draw(sheet: Sheet, state: Likelihood) -> None:
    measurement_words.write(sheet, state)
    if len(state.data) > MOST_STEMS:
        sheet.note("thinned", say("Only some of the {count} points are drawn on the curves; all count."))
    x, boxes = _horizontal_axis(sheet, state), _boxes(sheet, state)
    for (name, box), has_name in zip(boxes.items(), _lowest(list(boxes.values())), strict=True):
        label = say(r"Centre $\mu$") if name == "cost" else say("Measurement $x$") if has_name else ""
        _PLOTTERS[name](sheet, state, box, x._replace(label=label))


def _lowest(boxes: list[Box]) -> list[bool]:
    """For each box, whether no plot of x stands under it, so that it needs the axis's name."""
    of_x = boxes[:3]
    return [not any(other.left == box.left and other.top > box.top for other in of_x) for box in boxes]


def _boxes(sheet: Sheet, state: Likelihood) -> dict[str, Box]:
    room, em, gap = sheet.box, sheet.em, 0.6 * sheet.em
    if state.plots == "density" or max(room.width / 26, room.height / 17) < em:
        return {"density": room}
    if state.plots == "all" and room.width >= 50 * em and room.height >= 27 * em:
        top, bottom = (row.columns(1, 1, gap=gap) for row in room.rows(3, 2.3, gap=gap))
        return {"density": top[0], "loss": top[1], "pull": bottom[0], "cost": bottom[1]}
    if state.plots == "all" and room.height >= 40 * em:
        return dict(zip(_PLOTTERS, room.rows(3.2, 2.1, 2.2, 2.2, gap=gap / 2), strict=True))
    second = "loss" if state.plots == "all" else state.plots
    return dict(zip(("density", second), room.split(1.15, 1, gap=gap), strict=True))


def _horizontal_axis(sheet: Sheet, state: Likelihood) -> Axis:
    ends = list(sample_of(state.data).ordered[[0, -1]]) if sheet.shows("data") else []
    if shows_model(sheet):
        tail = min(1.15 * state.noise.tail_start, 12 * state.scale) if state.model == "shaped" else 0
        ends += [state.mean - max(3 * state.scale, tail), state.mean + 3 * state.scale]
    low, high = fitted(ends, margin=0.05)
    # A point at 0 needs room too.
    low, high = low or -0.04 * high, high or -0.04 * low
    return Axis(max(low, 2 * VALUES[0]), min(high, 2 * VALUES[1]), limits=VALUES).drawable()


def _plot(sheet: Sheet, id: str, box: Box, x: Axis, y: Axis) -> Plot:
    return sheet.plot(id, box, x, y, zoom="x", zoom_id="density_plot", margin=3.4 * sheet.theme.small)


def _marked_points(state: Likelihood) -> Array:
    sample = sample_of(state.data)
    return sample.ordered[sample.ranks(MOST_STEMS)]


def _draw_loss(sheet: Sheet, state: Likelihood, box: Box, x: Axis) -> None:
    noise, points = state.noise, _marked_points(state)

    def loss(at: Array) -> Array:
        return sheet.display.shown(noise.loss(at - state.mean))

    visible = shows_model(sheet) and sheet.shows("loss_curve")
    in_view = np.append(points if sheet.shows("data") else [], corners(state))
    y = Axis(*fitted(0, loss(in_view) if visible else 1), say(r"Loss $-\log f(x)$"), sheet.display.unit)
    plot = _plot(sheet, "loss_plot", box, x, y)
    if visible:
        name = _LOSS_NAMES.get(noise.name, "") if sheet.shows("shape") else ""
        plot.vline("mean", state.mean, Hue.MUTED)
        plot.segments("data", points, 0, points, loss(points), DATA.faint(0.6))
        plot.graph(
            "loss_curve", loss, MODEL, through=corners(state), label=name, label_at=0.15,
            name=plain("Loss", shows=("mean_nll",)),
        )  # fmt: skip
        plot.dots("data", points, loss(points), DATA, size=0.9)


def _draw_pull(sheet: Sheet, state: Likelihood, box: Box, x: Axis) -> None:
    noise, mean, points = state.noise, state.mean, _marked_points(state)

    def pull(at: Array) -> Array:
        return sheet.display.shown(noise.pull(at - mean))

    visible = shows_model(sheet) and sheet.shows("pull_curve", "largest_pull")
    bend = mean + state.scale * max(min(noise.peak, 3), 0.1)
    in_view = np.append(points if sheet.shows("data") else [], [bend, *corners(state)])
    reach = fitted(0, np.abs(pull(in_view)) if visible else 1, margin=0.25)[1]
    plot = _plot(sheet, "pull_plot", box, x, Axis(-reach, reach, say(r"Pull on $\mu$: up is to the right")))
    if visible:
        near = 1e-9 * (plot.x.high - plot.x.low)
        along = plot.xs(through=(mean - near, mean, mean + near, bend, 2 * mean - bend))
        # A sharp peak makes the pull jump, so no line is drawn across it.
        broken = np.where((along == mean) & (noise.peak == 0 and noise.tails <= 1), np.nan, pull(along))
        plot.vline("mean", mean, Hue.MUTED)
        plot.segments("data", points, 0, points, pull(points), DATA.faint(0.6))
        plot.curve("pull_curve", along, broken, SLOPE, name="Pull")
        plot.dots("data", points, pull(points), DATA, size=0.9)
    plot.text("mean_pull", plot.x.high, plot.y.low, say("mean pull {mean_pull}"), SLOPE, align=(1.05, 1.2))


def _draw_cost(sheet: Sheet, state: Likelihood, box: Box, x: Axis) -> None:
    sample, shown, value = sample_of(state.data), sheet.display.shown, sheet.readings.value
    visible = sheet.shows("cost_curve", "scale")
    held = sheet.layout.frames[sheet.readings.full_id("density_plot")].x
    centres, nats = measurements.cost_curve(sample, state.noise, held.low, held.high)
    heights = [shown(nats) if visible else 1, value("mean_nll") if sheet.shows("mean_nll") else 0]
    plot = _plot(sheet, "cost_plot", box, x, Axis(*fitted(0, *heights), "Mean loss", sheet.display.unit))
    if visible:
        exact = len(state.data) <= MOST_GROUPS
        plot.curve(
            "cost_curve", centres, shown(nats), MODEL, name=plain("Mean loss", shows=("mean_nll",)) if exact else ""
        )
    mark_best(sheet, plot, value("best_nll"))
    if sheet.shows("mean"):
        plot.vline("mean", state.mean, Hue.MUTED)
        label = say("{mean_nll}", MODEL)
        plot.handle("mean_nll", "The centre μ", state.mean, value("mean_nll"), Hue.TEXT, DRAG_MEAN, label=label)


_PLOTTERS = {"density": density.draw, "loss": _draw_loss, "pull": _draw_pull, "cost": _draw_cost}
