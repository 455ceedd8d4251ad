"""The density over the measurements, with handles for its centre, width, peak and tails."""

import numpy as np

from core.numbers import format_number, round_step, snapped
from core.panels.likelihood import measurements
from core.panels.likelihood.noise import TAIL_MASS, Noise
from core.panels.likelihood.sample import sample_of
from core.panels.likelihood.state import MOST_POINTS, SCALES, Likelihood
from core.state.params import Patch
from gui.panels.likelihood.measurement_words import SCALE_SYMBOLS
from gui.panels.likelihood.shared import DATA, MASS, MEAN_LABEL, MODEL, drag_mean, label_best, mark_best, patch, within
from gui.plot import Actions, At, Axis, Box, Hue, Plot, Sheet, fitted, plain, say

MOST_STEMS = 40
_MOST_DOTS = 1000
_GOLDEN_RATIO = (1 + 5**0.5) / 2


def shows_model(sheet: Sheet) -> bool:
    """The curves would give away the mean and the scale."""
    return sheet.shows("mean", "scale")


def draw(sheet: Sheet, state: Likelihood, box: Box, x: Axis, margin: float | None) -> None:
    noise, mean, height = state.noise, state.mean, measurements.peak_density(state)
    visible = shows_model(sheet) and sheet.shows("density_curve")
    many = len(state.data) > MOST_STEMS
    tops = [height * (1.3 if state.model == "shaped" else 1.12)] if visible else [1 / (x.high - x.low)]
    if many and sheet.shows("data"):
        tops.append(float(sample_of(state.data).histogram(x.low, x.high)[1].max()))
    top = fitted(0, tops)[1]
    # The points have a lane of their own, below 0.
    lane = min(2 * sheet.em / max(box.height - 7 * sheet.em, 1), 0.3)
    y = Axis(-lane * top, top, say("Density $f(x)$"), ticks=_ticks(top) if sheet.shows("peak_density") else ((0, "0"),))
    plot = sheet.plot("density_plot", box, x, y, zoom="x", margin=margin)

    _draw_points(sheet, plot, state)
    mark_best(sheet, plot, None)
    if visible:
        if state.shows_mass:
            _shade(plot, state, "mass_shade", *measurements.interval(state), MASS)
        if not many:
            heights = noise.density(state.data - mean)
            plot.segments("data", state.data, 0, state.data, heights, DATA.faint(0.6))
        name = plain("Density", shows=("peak_density",))
        plot.graph(
            "density_curve", lambda at: noise.density(at - mean), MODEL, through=corners(state), width=1.2, name=name
        )
        _draw_handles(sheet, plot, state)
    label_best(sheet, plot, 0.95)


def corners(state: Likelihood) -> list[float]:
    """Places that a curve must pass through, however narrow the density is."""
    return [state.mean + state.scale * z for z in (-3, -1, 0, 1, 3)]


def _ticks(top: float) -> tuple[tuple[float, str], ...]:
    """None below 0, where the points lie."""
    step = round_step(top / 5)
    return tuple((count * step, format_number(snapped(count * step, step))) for count in range(6))


def _shade(plot: Plot, state: Likelihood, id: str, low: float, high: float, hue: Hue) -> None:
    along = plot.xs(0.5, through=(low, high, state.mean))
    along = along[(along >= low) & (along <= high)]
    plot.area(id, along, 0, state.noise.density(along - state.mean), hue.faint(0.22))


def _draw_points(sheet: Sheet, plot: Plot, state: Likelihood) -> None:
    values, lane = state.data, plot.y.low
    stride = -(-len(values) // _MOST_DOTS)
    drawn = values[::stride]
    if len(values) > MOST_STEMS:
        edges, shares = sample_of(values).histogram(plot.x.low, plot.x.high)
        plot.rects("data", edges[:-1], 0, edges[1:], shares, DATA.faint(0.22))
        levels = lane * (0.15 + 0.7 * (np.arange(len(drawn)) * _GOLDEN_RATIO % 1))
        plot.dots("data", drawn, levels, DATA.faint(0.7), size=0.35)
    else:
        levels = np.full(len(drawn), lane / 2)
        plot.dots("data", drawn, levels, DATA, size=1.25)

    def added(at: At) -> Patch | None:
        return patch(data=np.append(values, within(at.x))) if len(values) < MOST_POINTS else None

    adding = Actions(click=added, tip=lambda _: ["Click to add a point"])
    if sheet.shows("data"):
        plot.grab_rects("add", "Add a point", plot.x.low, lane, plot.x.high, 0, adding)
    moving = Actions(
        drag=lambda at: {f"likelihood.data.{at.item * stride + 1}": within(at.x)},
        axes="x",
        beyond=True,
        remove=lambda at: patch(data=np.delete(values, at.item * stride)) if len(values) > 1 else None,
        tip=lambda at: [f"{format_number(drawn[at.item], 5)}: drag to move, right-click to remove"],
    )
    plot.grab_points("data", "Measurements", drawn, levels, moving)


def _reshaped(noise: Noise) -> Patch:
    return patch(peak=noise.peak, tails=noise.tails)


def _draw_handles(sheet: Sheet, plot: Plot, state: Likelihood) -> None:
    noise, mean, scale = state.noise, state.mean, state.scale
    level, height = float(noise.density(scale)), measurements.peak_density(state)
    plot.segments("mean", mean, 0, mean, height, Hue.MUTED)
    plot.segments("scale", mean, level, mean + scale, level, Hue.MUTED)
    shaped = state.model == "shaped"
    # The shaped density's top has the peak's handle, so there μ is held by its foot.
    at_foot = shaped and plot.x.low <= mean <= plot.x.high
    label, drag = "" if at_foot else MEAN_LABEL, drag_mean(sheet, plot)
    plot.handle("mean", "The centre μ", mean, 0 if shaped else height, Hue.TEXT, drag, label=label)
    if at_foot:
        plot.label("mean", mean, 0, MEAN_LABEL, sides=("ne", "nw"))

    narrowest = plot.x.round_value(plot.x.pixel(mean) + 4) - mean
    widening = Actions(
        drag=lambda at: patch(scale=within(float(f"{max(at.x - mean, narrowest):.3g}"), SCALES)), axes="x", beyond=True
    )
    label = say(f"${SCALE_SYMBOLS[state.model]}$ = {{scale}}")
    plot.handle("scale", "The width", mean + scale, level, Hue.TEXT, widening, label=label)

    if shaped:
        sharpening = Actions(drag=lambda at: _reshaped(noise.with_height(at.y)), axes="y", beyond=True)
        plot.handle("peak", "The peak", mean, height, MODEL, sharpening, label=say(r"peak $\delta$ = {peak}"))
        start = mean - noise.tail_start
        _shade(plot, state, "tails", plot.x.low, start, MODEL)
        stretching = Actions(
            drag=lambda at: _reshaped(noise.with_tail_start(mean - at.x)),
            axes="x",
            beyond=True,
            tip=lambda _: [f"{TAIL_MASS:.0%} of the probability lies beyond. Drag outwards for heavier tails"],
        )
        level = float(noise.density(noise.tail_start))
        plot.handle("tails", "The tails", start, level, MODEL, stretching, label=say(r"tails $\alpha$ = {tails}"))
    if state.shows_mass:
        _draw_interval(plot, state)


def _draw_interval(plot: Plot, state: Likelihood) -> None:
    low, high = measurements.interval(state)
    for name, end, other in (("start", low, high), ("end", high, low)):

        def moved(at: At, other: float = other) -> Patch:
            return patch(interval=sorted((within(at.x), within(other))))

        plot.handle(f"interval.{name}", f"The interval's {name}", end, 0, MASS, Actions(drag=moved, axes="x"))
    level = float(state.noise.density(low - state.mean))
    plot.label("mass", low, level, say("area {mass}"), MASS, sides=("nw", "w", "n"))
