"""The points with the model through them."""

from functools import partial

import numpy as np

from core.arrays import Array
from core.errors import InputError
from core.numbers import format_entry, parse_numbers
from core.panels.training import edits
from core.panels.training.descent import weights_of
from core.panels.training.optimum import optimum
from core.panels.training.plan import batch_at, plan_of
from core.panels.training.readouts import parts, shown_id, shown_weights
from core.panels.training.state import LOSSES, Training
from core.state.params import Patch
from gui.panels.training.style import BATCH, LOSS_DASHES, LOSS_HUES
from gui.plot import DASHED, SOLID, Actions, At, Axis, Box, Entry, Hue, Label, Plot, Sheet, fitted, plain, say

_MOST_SQUARES = 40
_MOST_SQUARES_IN_A_CLOUD = 8
_MOST_RESIDUALS = 150
_MOST_TICKS = 2000
_MOST_GRABBED = 250_000


def draw_points(sheet: Sheet, box: Box, state: Training) -> None:
    plot = sheet.plot("data_plot", box, *_axes(sheet, state), zoom="xy")
    plot.grab_background("add", "Add a point", Actions(click=lambda at: edits.added(state, at.x, at.y)))
    weights = shown_weights(state) if sheet.shows(*parts(shown_id(state))) else None
    count = len(state.x)
    # A few points are drawn over their residuals. Many go first, where they are kept as an image.
    if count > _MOST_RESIDUALS:
        _dots(plot, state)
    if weights is not None and state.residuals and sheet.shows("points"):
        _residuals(sheet, plot, state, weights)
    _fits(sheet, plot, state, weights)
    if count <= _MOST_RESIDUALS:
        _dots(plot, state)
    if not sheet.shows("points"):
        return
    if state.descends and state.batch_count < count and weights_of(state) is not None:
        _mark_batch(sheet, plot, state)
    if (index := state.example) is not None:
        _mark_example(sheet, plot, state, index)
    if count <= _MOST_GRABBED:
        plot.grab_points("points", "Points", state.x, state.y, _point_actions(sheet, state))


def _axes(sheet: Sheet, state: Training) -> tuple[Axis, Axis]:
    def span(values: Array, spare: float) -> tuple[float, float]:
        if not sheet.shows("points"):
            return 0, 10
        low, high = float(values.min()), float(values.max())
        room = spare * (high - low) or abs(high) or 1
        return fitted(low - room, high + room, margin=0)

    x = Axis(
        *span(state.x, 0.08), say("Feature $x$" + (" (a constant ignores it)" if state.model == "constant" else ""))
    )
    if state.is_logistic:
        return x, Axis(
            -0.08, 1.08, say(r"Label $\truth$ and probability $\pred$"), ticks=((0, "0"), (0.5, "0.5"), (1, "1"))
        )
    heights = np.array([state.y.min(), state.y.max()])
    if state.descends and sheet.shows(*parts("start")):
        # The start belongs in the picture, unless it would squash the points.
        first = state.problem.predictions(state.start[: state.problem.size], state.x.mean())
        heights = np.append(heights, np.clip(first, heights[0] - np.ptp(heights), heights[1] + np.ptp(heights)))
    return x, Axis(*span(heights, 0.12), say(r"Target $\truth$"))


def _dot_size(count: int) -> float:
    return 1.15 if count <= _MOST_SQUARES else 0.8 if count <= _MOST_RESIDUALS else 0.42


def _dots(plot: Plot, state: Training) -> None:
    count = len(state.x)
    plot.dots("points", state.x, state.y, Hue.TEXT if count <= _MOST_RESIDUALS else Hue.BORDER, size=_dot_size(count))
    if state.is_logistic and count > _MOST_TICKS:
        # So many labels merge into two hairlines. Ticks for a sample show where they lie.
        x, y = (values[:: count // _MOST_TICKS + 1] for values in (state.x, state.y))
        plot.segments("points", x, y - 0.02, x, y + 0.02, Hue.BORDER, width=0.3)


def _residuals(sheet: Sheet, plot: Plot, state: Training, weights: Array) -> None:
    """Among many points, only the batch's or the selected one's."""
    x, y, hue = state.x, state.y, LOSS_HUES[state.loss]
    if len(x) > _MOST_RESIDUALS:
        small_batch = state.descends and state.batch_count <= _MOST_RESIDUALS
        chosen = batch_at(plan_of(state), state.steps) if small_batch else np.array([state.example or 0])
        if not small_batch and state.example is None:
            return
        x, y = x[chosen], y[chosen]
    predicted = state.problem.predictions(weights, x)
    if state.loss == "squared" and len(x) <= (_MOST_SQUARES if x is state.x else _MOST_SQUARES_IN_A_CLOUD):
        # Square on the page, whatever the axes. Each opens away from the line, or else towards the room.
        across = plot.x.pixels(x)
        side = np.abs(plot.y.pixels(predicted) - plot.y.pixels(y))
        way = np.where((predicted > y) == (weights[-1] >= 0), 1, -1)
        way = np.where(across + side > plot.frame.right, -1, np.where(across - side < plot.frame.left, 1, way))
        far = plot.x.value(across + way * side)
        # Large squares pile up, and must not darken the plot.
        crowding = min(max(2 * float(side @ side) / (plot.frame.width * plot.frame.height), 1), 4)
        plot.rects(
            "residuals", x, y, far, predicted, hue.faint(round(0.11 / crowding, 3)), edge=hue.faint(0.45), width=0.3
        )
    plot.segments("residuals", x, y, x, predicted, hue.faint(0.75), width=0.5 if len(x) <= _MOST_SQUARES else 0.3)


def _fits(sheet: Sheet, plot: Plot, state: Training, weights: Array | None) -> None:
    def draw(id: str, fit: Array, hue: Hue, label: str, at: float, width: float, dash: tuple[float, ...]) -> None:
        curve = partial(state.problem.predictions, fit)
        name = plain(label or "Prediction", shows=("prediction",))
        with np.errstate(all="ignore"):
            plot.graph(id, curve, hue, width=width, dash=dash, label=label, label_at=at, name=name)

    best = optimum(state.problem)
    if best.limit and sheet.shows("status", *parts("optimum")):
        at, left, right = best.limit
        hue = Hue.MUTED if state.descends else LOSS_HUES[state.loss]
        corners = (min(plot.x.low, at), at, at, max(plot.x.high, at)), (left, left, right, right)
        plot.curve("optimum_curve", *corners, hue, width=0.6, dash=DASHED, label="never reached", label_at=0.5)
    if state.descends:
        if best.weights is not None and sheet.shows(*parts("optimum")):
            draw("optimum_curve", best.weights, Hue.MUTED, "best fit", 0.88, 0.5, DASHED)
        if weights is not None:
            draw("weights_curve", weights, LOSS_HUES[state.loss], "", 0, 1, SOLID)
        return
    together = len(state.fitted_losses) > 1
    for number, loss in enumerate(state.fitted_losses):
        fit, name = optimum(state.problem_with(loss)).weights, "optimum" if loss == state.loss else f"{loss}_fit"
        if fit is not None and sheet.shows(*parts(name), *parts(f"{loss}_fit"), f"{name}_curve"):
            dash = LOSS_DASHES.get(loss, SOLID) if together else SOLID
            width = 1.3 if together and not number else 1  # so that it shows beneath one that agrees with it
            place = (0.92, 0.7, 0.45, 0.2)[number]
            draw(f"{loss}_fit_curve", fit, LOSS_HUES[loss], LOSSES[loss] if together else "", place, width, dash)


def _mark_batch(sheet: Sheet, plot: Plot, state: Training) -> None:
    batch = batch_at(plan_of(state), state.steps)
    x, y = state.x[batch], state.y[batch]
    plot.dots("batch", x, y, BATCH, size=max(1.3 * _dot_size(len(state.x)), 0.9), marker="diamond")
    left, level = plot.x.value(plot.frame.left + 0.4 * sheet.em), 0.9 if state.is_logistic else plot.y.high
    plot.text("batch", left, level, say(f"**batch of {sheet.number('batch_count', len(x))}**"), BATCH, align=(0, 0))


def _mark_example(sheet: Sheet, plot: Plot, state: Training, index: int) -> None:
    x, y = float(state.x[index]), float(state.y[index])
    plot.dots("example", x, y, Hue.TEXT, size=1.8, hollow=True)
    plot.dots("example", x, y, Hue.TEXT, size=0.7)
    if state.is_logistic and (prediction := sheet.readings.value("prediction")) is not None:
        plot.point("prediction", x, prediction, LOSS_HUES[state.loss], label=say(r"$\pred$ = {prediction}"))


def _point_actions(sheet: Sheet, state: Training) -> Actions:
    def drag(at: At) -> Patch:
        return edits.moved(state, at.item, at.x, at.y)

    def typed(item: int, text: str) -> Patch:
        numbers = parse_numbers(text)
        if len(numbers) != 2:
            raise InputError("Type two numbers: x and y.")
        return edits.placed(item, *numbers)

    def entry(at: At) -> Entry:
        return Entry(f"{format_entry(state.x[at.item])}; {format_entry(state.y[at.item])}", partial(typed, at.item))

    def tip(at: At) -> list[Label]:
        number = at.item + 1
        x, y = sheet.number(f"x.{number}", state.x[at.item]), sheet.number(f"y.{number}", state.y[at.item])
        return [f"Point {number}: {x}, {y}", plain("Drag, double-click to type, right-click to remove", Hue.MUTED)]

    return Actions(
        drag=drag,
        beyond=True,
        click=lambda at: {"training.selected": at.item + 1},
        remove=lambda at: edits.removed(state, at.item),
        entry=entry,
        tip=tip,
    )
