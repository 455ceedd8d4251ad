"""The cost over the weights, with the path of descent on it."""

import numpy as np

from core.arrays import Array
from core.panels.training.descent import path
from core.panels.training.optimum import optimum
from core.panels.training.readouts import in_unit, parts, unit_of
from core.panels.training.state import Training
from core.panels.training.surface import cost_along, natural_sizes, relief
from gui.panels.training.style import LOSS_HUES, RunStyle, run_styles, shows_ahead
from gui.panels.training.words import scored_by
from gui.plot import DOTTED, Actions, Axis, Box, Hue, Plot, Sheet, fitted, say

_MOST_CORNERS = 600
_MOST_DOTTED = 40


def draw_cost(sheet: Sheet, box: Box, state: Training) -> None:
    runs = run_styles(sheet, state) if state.descends else []
    spans = _spans(sheet, state, runs)
    if state.model == "constant":
        _draw_bowl(sheet, box, state, runs, spans[0])
    else:
        _draw_contours(sheet, box, state, runs, spans)


def _valleys(sheet: Sheet, state: Training) -> list[Array]:
    best = optimum(state.problem)
    return [best.weights, *best.other_valleys] if best.weights is not None and sheet.shows(*parts("optimum")) else []


def _spans(sheet: Sheet, state: Training, runs: list[RunStyle]) -> list[tuple[float, float]]:
    """Room for the starts, the valleys and as much of the paths as does not run away."""
    size = natural_sizes(state.problem)
    marks = [valley + side * 0.5 * size for valley in _valleys(sheet, state) for side in (-1, 1)]
    if state.model == "constant" and sheet.shows("points") and not marks:
        marks = [state.y.min(keepdims=True), state.y.max(keepdims=True)]
    marks = marks or [-size, size]
    if sheet.shows(*parts("start")):
        marks += [np.array(run.plan.start) for run in runs]
    low, high = np.min(marks, axis=0), np.max(marks, axis=0)
    if runs and sheet.shows("path") and shows_ahead(sheet):
        visited, spare = path(runs[0].plan), (high - low) * (0.4 if _valleys(sheet, state) else 20)
        low = np.clip(visited.min(axis=0), low - spare, low)
        high = np.clip(visited.max(axis=0), high, high + spare)
    room = 0.14 * (high - low)
    return [fitted(ends, margin=0) for ends in zip(low - room, high + room, strict=True)]


def _outline(visited: Array) -> Array:
    """A long path keeps its first steps, which are the large ones, and an odd interval of the rest."""
    if len(visited) <= _MOST_CORNERS:
        return visited
    first = _MOST_CORNERS // 2
    return np.concatenate((visited[:first], visited[first :: len(visited) // first | 1], visited[-1:]))


def _draw_paths(sheet: Sheet, plot: Plot, state: Training, runs: list[RunStyle]) -> None:
    def placed(visited: Array) -> tuple[Array, Array]:
        corners = _outline(visited)
        if state.model != "constant":
            return corners[:, 0], corners[:, 1]
        return corners[:, 0], in_unit(state, sheet.display, cost_along(state.problem, corners[:, 0]))

    if not runs or not sheet.shows("path", *parts("start")):
        return
    current, *kept = runs
    for run in kept:
        x, y = placed(path(run.plan))
        plot.curve(run.id, x, y, run.hue, width=0.45, label=run.label, label_at=0.45)
        plot.dots(run.id, x[-1], y[-1], run.hue, size=0.9, marker="square")
    if not sheet.shows(*parts("weights")) or (state.model == "constant" and not sheet.shows("cost")):
        return
    visited = path(current.plan)
    if shows_ahead(sheet):
        plot.curve("ahead", *placed(visited), current.hue.faint(0.5), width=0.33)
    x, y = placed(visited[: state.steps + 1])
    width = 0.7 if current.plan.is_full_batch or len(visited) <= _MOST_CORNERS else 0.3
    plot.curve("path", x, y, current.hue, width=width, label=current.label, label_at=0.5)
    if 0 < state.steps < len(visited):
        plot.dots("path", x[1:_MOST_DOTTED], y[1:_MOST_DOTTED], current.hue, size=0.55)
        away = not plot.frame.contains(plot.x.pixel(x[-1]), plot.y.pixel(y[-1]))
        plot.point("weights", x[-1], y[-1], current.hue, size=1.25, label=say("step {steps}") if away else "")


def _draw_contours(
    sheet: Sheet, box: Box, state: Training, runs: list[RunStyle], spans: list[tuple[float, float]]
) -> None:
    x, y = (
        Axis(*spans[0], say("Intercept $b$"), grid=False),
        Axis(*spans[1], say("Slope $w$; contours of cost" + scored_by(state, runs)), grid=False),
    )
    plot = sheet.plot("cost_plot", box, x, y, zoom="xy")
    if sheet.shows("cost_curve"):
        across, up = (plot.x.low, plot.x.high), (plot.y.low, plot.y.high)
        hue = LOSS_HUES[state.loss]
        heights, contours = relief(state.problem, across, up)
        plot.shading("cost_curve", heights, across, up, (hue.faint(0.2), hue.faint(0.06), hue.faint(0.0)))
        x1, y1, x2, y2 = contours.T
        plot.segments("cost_curve", x1, y1, x2, y2, hue.faint(0.48), width=0.25)
        # As part of the background, the contours push no label away from its point.
        plot.furniture, plot.marks = [*plot.furniture, *plot.marks], []
    _draw_paths(sheet, plot, state, runs)
    for number, valley in enumerate(_valleys(sheet, state)):
        _mark_valley(plot, valley[0], valley[1], deepest=not number)
    if runs and sheet.shows(*parts("start")):
        drag = Actions(drag=lambda at: {"training.start": (at.x, at.y)})
        plot.handle("start", "Start", state.start[0], state.start[1], Hue.TEXT, drag, label="start")


def _mark_valley(plot: Plot, x: float, y: float, deepest: bool) -> None:
    plot.dots("optimum", x, y, Hue.TEXT, marker="diamond", hollow=not deepest)
    if plot.frame.contains(plot.x.pixel(x), plot.y.pixel(y)):
        plot.label("optimum", x, y, "lowest" if deepest else "local minimum", sides=("s", "se", "sw", "n", "e", "w"))


def _draw_bowl(sheet: Sheet, box: Box, state: Training, runs: list[RunStyle], span: tuple[float, float]) -> None:
    def cost(values: Array) -> Array:
        return cost_along(state.problem, values)

    costs = cost(np.linspace(*span, 40)) if sheet.shows("cost_curve") else np.array([0.0, 1.0])
    floor = max(costs.min() - 0.25 * np.ptp(costs), 0)
    y = Axis(
        *fitted(floor, costs, margin=0.02),
        "Cost of each constant" + scored_by(state, runs),
        unit_of(state, sheet.display),
    )
    plot = sheet.plot("cost_plot", box, Axis(*span, say("Constant $b$")), y, zoom="xy")
    corners = state.y if len(state.y) <= _MOST_DOTTED else ()
    hue = Hue.MUTED if runs else LOSS_HUES[state.loss]
    plot.graph("cost_curve", cost, hue, through=corners, name="Cost" if sheet.shows("cost", "lowest_cost") else "")
    if sheet.shows("lowest_cost"):
        for number, valley in enumerate(_valleys(sheet, state)):
            _mark_valley(plot, valley[0], cost(valley)[0], deepest=not number)
    _draw_paths(sheet, plot, state, runs)
    if runs and sheet.shows("start.1"):
        start = state.start[:1]
        on_curve = sheet.shows("cost_curve", "cost")
        if not on_curve:
            plot.vline("start", start, Hue.MUTED, dash=DOTTED)
        drag = Actions(drag=lambda at: {"training.start.1": at.x}, axes="x")
        plot.handle(
            "start", "Start", start[0], cost(start)[0] if on_curve else plot.y.low, Hue.TEXT, drag, label="start"
        )
