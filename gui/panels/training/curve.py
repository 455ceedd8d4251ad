"""The loss curve: batch loss and full cost against steps."""

from typing import NamedTuple

import numpy as np

from core.arrays import Array
from core.numbers import round_step
from core.panels.training.descent import batch_losses, full_costs
from core.panels.training.readouts import excess_over, in_unit, unit_of
from core.panels.training.state import Training
from gui.panels.training.style import BATCH, RunStyle, axis_with_room, run_styles, shows_ahead
from gui.panels.training.words import scored_by
from gui.plot import DOTTED, Actions, Axis, Box, Hue, Plot, Sheet, fitted, say
from gui.plot.fonts import Font, text_width


class Trace(NamedTuple):
    run: RunStyle
    steps: Array
    heights: Array


def draw_curve(sheet: Sheet, box: Box, state: Training) -> None:
    runs = run_styles(sheet, state)
    lowest = sheet.readings.value("lowest_cost") if sheet.shows("lowest_cost") else None
    above = state.curve == "excess" and lowest is not None

    def trace(run: RunStyle) -> Trace:
        # Every run is scored by the current loss, or runs on different losses could not be compared.
        steps, costs = full_costs((run.plan, state.problem))
        costs = in_unit(state, sheet.display, costs)
        return Trace(run, steps, excess_over(lowest, costs) if above and lowest is not None else costs)

    kept = [trace(run) for run in runs[1:] if sheet.shows(run.id)]
    whole = trace(runs[0])
    marked = "excess_cost" if above else "cost"
    now = sheet.readings.value(marked)
    done = whole.steps < state.steps
    so_far = Trace(
        whole.run,
        np.append(whole.steps[done], state.steps),
        np.append(whole.heights[done], np.nan if now is None else now),
    )
    own = [whole if shows_ahead(sheet) else so_far] if sheet.shows(marked, "loss_curve") else []
    batches = np.zeros(0)
    if own and not whole.run.plan.is_full_batch and not above and sheet.shows("batch_loss"):
        batches = in_unit(state, sheet.display, batch_losses(whole.run.plan))
    curves = [trace.heights for trace in (*own, *kept)]
    if len(batches):
        curves.append(np.array([whole.heights[0], *_usual_range(batches)]))
    y = _cost_axis(sheet, state, runs, curves, None if above else lowest, above)
    plot = sheet.plot("curve_plot", box, _step_axis(sheet, box, state, runs), y)

    if lowest is not None and not above:
        plot.segments("lowest_cost", 0, lowest, state.last_step, lowest, Hue.MUTED, dash=DOTTED)
    for run, steps, heights in kept:
        plot.curve(
            run.id, steps, heights, run.hue, width=0.75 if run.dash else 0.55, dash=run.dash, name=run.label or "Kept"
        )
    if own:
        run = whole.run
        if shows_ahead(sheet):
            plot.curve("ahead", whole.steps, whole.heights, run.hue.faint(0.45), width=0.5, name=run.label or "Cost")
        if len(batches):
            _draw_batch_losses(plot, batches[: state.steps + 1])
        plot.curve("loss_curve", so_far.steps, so_far.heights, run.hue, width=1 if run.plan.is_full_batch else 0.85)
    _name_curves(plot, state, [*own, *kept], bool(len(batches)))
    if sheet.shows("steps"):
        scrub = Actions(drag=lambda at: {"training.steps": min(at.x, state.last_step)}, axes="x")
        plot.grab_background("scrub", "Step", scrub)
        height = plot.y.low if not own else plot.y.high if now is None else now
        label = say(
            "step" if not own else "diverged" if now is None else f"{{{marked}}}",
            shows=("status",) if now is None else (),
        )
        among_names = kept and state.steps > 0.95 * state.last_step
        plot.handle("steps", "Step", state.steps, height, whole.run.hue, scrub, label="" if among_names else label)


def _usual_range(losses: Array) -> Array:
    """A lone point's loss can be nearly 0, or huge. The axis leaves out the rarest."""
    rare = len(losses) // 50
    return np.sort(losses)[[rare, -1 - rare]]


def _step_axis(sheet: Sheet, box: Box, state: Training, runs: list[RunStyle]) -> Axis:
    """With room on the right for the curves' names."""
    names = [run.label for run in runs] if len(runs) > 1 else [] if runs[0].plan.is_full_batch else ["batch loss"]
    step = int(round_step(max(state.last_step / 4, 1)))
    room = max((text_width(name, Font(100, bold=True)) / 100 + 1.2 for name in names), default=0.5)
    return axis_with_room(sheet, box, 0, state.last_step, "Step", range(0, state.last_step + 1, step), room)


def _cost_axis(
    sheet: Sheet, state: Training, runs: list[RunStyle], curves: list[Array], lowest: float | None, above: bool
) -> Axis:
    """A run that blows up leaves by the top, so that the others stay legible."""
    curves = [costs[np.isfinite(costs)] for costs in curves]
    top = max((min(float(costs.max()), 4 * float(costs[0]) or np.inf) for costs in curves), default=0.0) or 1.0
    log = above or state.curve == "log"
    if log:
        bottom = min((float(costs.min()) for costs in curves), default=0.1)
        span = fitted(top, max(bottom, top * (1e-6 if above else 1e-12)), lowest or top, log=True)
    else:
        span = fitted(0, top, margin=0.12)
    name = "Cost" + scored_by(state, runs) + (" above the lowest" if above else "")
    return Axis(*span, name, unit_of(state, sheet.display), log=log)


def _final_level(run: RunStyle, heights: Array) -> float:
    known = heights[np.isfinite(heights)]
    return float(known[-1] if run.plan.is_full_batch else np.median(known[len(known) * 3 // 4 :]))


def _name_curves(plot: Plot, state: Training, traces: list[Trace], with_batches: bool) -> None:
    """At the right, each at the level where its run ends up. Noisy curves have no clear place beside them."""
    names = [
        (plot.y.pixel(_final_level(run, heights)), run.id or "loss_curve", run.label, run.hue)
        for run, _, heights in traces
    ]
    if with_batches:
        level, id, name, hue = names[0]
        names[:1] = (level, id, name or "full cost", hue), (level - 1, "batch_loss", "batch loss", BATCH)
    size = plot.theme.small
    names = sorted((entry for entry in names if entry[2]), key=lambda entry: -entry[0])
    left, floor = plot.x.pixel(state.last_step) + 0.9 * size, plot.frame.bottom + 0.6 * size
    for above, (level, id, name, hue) in zip(range(len(names) - 1, -1, -1), names, strict=True):
        floor = min(max(level, plot.frame.top + (above + 0.5) * 1.2 * size), floor - 1.2 * size)
        plot.text(
            id, plot.x.value(left), plot.y.value(floor), name, hue,
            align=(0, 0.5), width=plot.box.right - left, font=Font(size, bold=True),
        )  # fmt: skip


def _draw_batch_losses(plot: Plot, losses: Array) -> None:
    steps = np.arange(len(losses))
    if plot.x.high <= plot.x.length:
        plot.dots("batch_loss", steps, losses, BATCH.faint(0.6), size=0.5, marker="diamond", name="Batch loss")
    else:
        firsts = steps[:: int(plot.x.high / plot.x.length) + 1]
        spread = np.minimum.reduceat(losses, firsts), np.maximum.reduceat(losses, firsts)
        plot.envelope("batch_loss", firsts, *spread, BATCH.faint(0.3))
