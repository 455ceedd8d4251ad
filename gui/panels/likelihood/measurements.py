"""Measurements: their density, and beside it the loss, the pulls and the mean loss that follow from it."""

from collections.abc import Callable
from functools import partial

import numpy as np

from core.arrays import Array
from core.panels.likelihood import measurements
from core.panels.likelihood.sample import MOST_GROUPS, sample_of
from core.panels.likelihood.state import VALUES, Likelihood
from gui.panels.likelihood import density, measurement_words
from gui.panels.likelihood.density import MOST_STEMS, corners, shows_model
from gui.panels.likelihood.shared import DATA, MASS, MODEL, SLOPE, drag_mean, mark_best
from gui.plot import DOTTED, Axis, Box, Hue, Plot, Sheet, fitted, plain, say

type _Axes = Callable[[Axis], Plot]
"""Makes a plot, given its vertical axis."""

_MOST_ARROWS = 12
_MOST_BINS = 80
_LOSS_NAMES = {"Gaussian": "squared error", "Laplace": "absolute error", "Huber": "Huber loss"}


def draw(sheet: Sheet, state: Likelihood) -> None:
    measurement_words.write(sheet, state)
    if len(state.data) > MOST_STEMS:
        sheet.note("thinned", say("Only some of the {count} points are drawn on the curves; all count."))
    x, boxes = _horizontal_axis(sheet, state), _boxes(sheet, state)
    # Stacked plots share a margin, so that they line up. Small densities and large losses have long ticks.
    stacked = len({box.top for box in boxes.values()}) > 1
    margin = (3.4 if 0.01 < state.scale < 15 else 5.2) * sheet.theme.small if stacked else None
    for (name, box), has_name in zip(boxes.items(), _lowest(list(boxes.values())), strict=True):
        label = say(r"Centre $\mu$") if name == "cost" else say("Measurement $x$") if has_name else ""
        if name == "density":
            density.draw(sheet, state, box, x._replace(label=label), margin)
        else:
            axes = partial(sheet.plot, f"{name}_plot", box, x._replace(label=label))
            _PLOTTERS[name](sheet, state, partial(axes, zoom="x", zoom_id="density_plot", margin=margin))


def _lowest(boxes: list[Box]) -> list[bool]:
    """For each box, whether no plot of x stands under it, so that it needs the axis's name."""
    of_x = boxes[:3]
    return [not any(other.left == box.left and other.top > box.top for other in of_x) for box in boxes]


def _boxes(sheet: Sheet, state: Likelihood) -> dict[str, Box]:
    room, em, gap = sheet.box, sheet.em, 0.6 * sheet.em
    plots = state.plots if state.plots != "auto" else "all" if state.model == "shaped" else "loss"
    if plots == "density" or max(room.width / 26, room.height / 17) < em:
        return {"density": room}
    if plots == "all" and room.width >= 50 * em and room.height >= 27 * em:
        top, bottom = (row.columns(1, 1, gap=gap) for row in room.rows(3, 2.3, gap=gap))
        return {"density": top[0], "loss": top[1], "pull": bottom[0], "cost": bottom[1]}
    if plots == "all" and room.height >= 36 * em:
        return dict(zip(("density", "loss", "pull"), room.rows(3.3, 2.4, 2.3, gap=gap / 2), strict=True))
    return dict(zip(("density", "loss" if plots == "all" else plots), room.split(1.15, 1, gap=gap), strict=True))


def _horizontal_axis(sheet: Sheet, state: Likelihood) -> Axis:
    ends = list(sample_of(state.data).ordered[[0, -1]]) if sheet.shows("data") else []
    if shows_model(sheet):
        tail = min(1.15 * state.noise.tail_start, 12 * state.scale) if state.model == "shaped" else 0
        ends += [state.mean - max(3 * state.scale, tail), state.mean + 3 * state.scale]
    low, high = fitted(ends, margin=0.05)
    # A point at 0 needs room too.
    low, high = low or -0.04 * high, high or -0.04 * low
    return Axis(max(low, 2 * VALUES[0]), min(high, 2 * VALUES[1]), limits=VALUES).drawable()


def _marked_points(state: Likelihood) -> Array:
    sample = sample_of(state.data)
    return sample.ordered[sample.ranks(MOST_STEMS)]


def _visible_range(sheet: Sheet) -> tuple[float, float]:
    x = sheet.layout.frames[sheet.readings.full_id("density_plot")].x
    return x.low, x.high


def _draw_loss(sheet: Sheet, state: Likelihood, axes: _Axes) -> None:
    noise, points = state.noise, _marked_points(state)

    def loss(at: Array) -> Array:
        return sheet.display.shown(noise.loss(at - state.mean))

    visible = shows_model(sheet) and sheet.shows("loss_curve")
    in_view = np.append(points if sheet.shows("data") else [], corners(state))
    plot = axes(Axis(*fitted(0, loss(in_view) if visible else 1), say(r"Loss, $-\log f(x)$ "), sheet.display.unit))
    if not visible:
        return
    constant, heights = sheet.readings.value("constant"), loss(points)
    plot.vline("mean", state.mean, Hue.MUTED)
    plot.hline("constant", constant, Hue.MUTED, width=0.35, dash=DOTTED)
    plot.segments("data", points, constant, points, heights, DATA.faint(0.6))
    plot.graph(
        "loss_curve", loss, MODEL, through=corners(state), width=1.2, name=plain("Loss", shows=("mean_nll",)),
        label=_LOSS_NAMES.get(noise.name, "") if sheet.shows("shape") else "", label_at=0.15,
    )  # fmt: skip
    if state.model == "shaped" and len(state.data) <= _MOST_ARROWS and sheet.shows("data", "largest_pull"):
        # The strongest pull reaches a fifth of the way across, or the furthest point if that is nearer.
        pulls = noise.pull(points - state.mean)
        if strongest := np.abs(pulls).max():
            reach = min(np.abs(points - state.mean).max(), 0.2 * (plot.x.high - plot.x.low))
            plot.arrows(
                "pull_arrows", state.mean, heights, state.mean + pulls / strongest * reach, heights, SLOPE, width=0.6
            )
    plot.dots("data", points, heights, DATA, size=0.9)
    plot.label("constant", plot.x.high, constant, say("constant {constant}"), Hue.MUTED, sides=("sw", "nw"), bold=False)


def _draw_mass(sheet: Sheet, state: Likelihood, axes: _Axes) -> None:
    """The density cut into bins like the interval. Their probabilities sum to 1, so none is above it."""
    edges, masses = measurements.binned_masses(state, *_visible_range(sheet), _MOST_BINS)
    visible = shows_model(sheet) and sheet.shows("mass_bars", "mass")
    plot = axes(Axis(0, min(fitted(0, masses, margin=0.25)[1], 1) if visible else 1, "Mass: each bin's probability"))
    if visible:
        (low, high), mass = measurements.interval(state), sheet.readings.value("mass")
        edge = Hue.PAPER if len(masses) < _MOST_BINS else None
        plot.rects("mass_bars", edges[:-1], 0, edges[1:], masses, MODEL.faint(0.45), edge=edge)
        plot.rects("mass", low, 0, high, mass, Hue.PAPER)
        plot.rects("mass", low, 0, high, mass, MASS.faint(0.35), edge=MASS)
        plot.label("mass", (low + high) / 2, mass, say("{mass}"), MASS, sides=("n", "nw", "ne"))


def _draw_pull(sheet: Sheet, state: Likelihood, axes: _Axes) -> None:
    noise, mean, points = state.noise, state.mean, _marked_points(state)

    def pull(at: Array) -> Array:
        return sheet.display.shown(noise.pull(at - mean))

    visible = shows_model(sheet) and sheet.shows("pull_curve", "largest_pull")
    bend = mean + state.scale * max(min(noise.peak, 3), 0.1)
    in_view = np.append(points if sheet.shows("data") else [], [bend, *corners(state)])
    reach = fitted(0, np.abs(pull(in_view)) if visible else 1, margin=0.25)[1]
    plot = axes(Axis(-reach, reach, say(r"Pull on $\mu$, to the right")))
    if visible:
        near = 1e-9 * (plot.x.high - plot.x.low)
        along = plot.xs(through=(mean - near, mean, mean + near, bend, 2 * mean - bend))
        # A sharp peak makes the pull jump, so no line is drawn across it.
        broken = np.where((along == mean) & (noise.peak == 0 and noise.tails <= 1), np.nan, pull(along))
        plot.vline("mean", mean, Hue.MUTED)
        plot.segments("data", points, 0, points, pull(points), DATA.faint(0.6))
        plot.curve("pull_curve", along, broken, SLOPE, width=1.2, name="Pull")
        plot.dots("data", points, pull(points), DATA, size=0.9)
    plot.text("mean_pull", plot.x.high, plot.y.low, say("mean pull {mean_pull}"), SLOPE, align=(1.05, 1.2))


def _draw_cost(sheet: Sheet, state: Likelihood, axes: _Axes) -> None:
    sample, shown, value = sample_of(state.data), sheet.display.shown, sheet.readings.value
    visible = sheet.shows("cost_curve", "scale")
    centres, nats = measurements.cost_curve(sample, state.noise, *_visible_range(sheet))
    heights = [shown(nats) if visible else (0, 1), value("mean_nll") if sheet.shows("mean_nll") else ()]
    plot = axes(Axis(*fitted(*heights, margin=0.15), "Mean loss", sheet.display.unit))
    if visible:
        # Many points are drawn from groups of them, which is too rough to read values from.
        name = plain("Mean loss", shows=("mean_nll",)) if len(state.data) <= MOST_GROUPS else ""
        plot.curve("cost_curve", centres, shown(nats), MODEL, width=1.2, name=name)
    mark_best(sheet, plot, value("best_nll") if visible else None)
    if sheet.shows("mean"):
        plot.vline("mean", state.mean, Hue.MUTED)
        label, drag = say("{mean_nll}", MODEL), drag_mean(sheet, plot)
        plot.handle("mean_nll", "The centre μ", state.mean, value("mean_nll"), Hue.TEXT, drag, label=label)


_PLOTTERS = {"loss": _draw_loss, "mass": _draw_mass, "pull": _draw_pull, "cost": _draw_cost}
