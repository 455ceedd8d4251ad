"""The loss curve: batch loss and full cost against steps."""

import numpy as np

from core.arrays import Array
from core.panels.training.descent import batch_losses, full_costs
from core.panels.training.readouts import in_unit, unit_of
from core.panels.training.state import LOSSES, Training
from gui.panels.training.style import BATCH, run_styles
from gui.plot import DOTTED, Actions, Axis, Box, Hue, Plot, Sheet, fitted, plain, say


def draw_curve(sheet: Sheet, box: Box, state: Training) -> None:
    current, *kept = runs = run_styles(sheet, state)
    # Every run is scored by the current loss, or runs on different losses could not be compared.
    curves = [full_costs((run.plan, state.problem)) for run in runs]
    curves = [(steps, in_unit(state, sheet.display, costs)) for steps, costs in curves]
    own = sheet.shows("cost", "loss_curve")
    visible = [costs for run, (_, costs) in zip(runs, curves, strict=True) if (sheet.shows(run.id) if run.id else own)]
    if own and not sheet.shows("ahead"):
        visible[0] = visible[0][curves[0][0] <= state.steps]
    lowest = sheet.readings.value("lowest_cost") if sheet.shows("lowest_cost") else None
    x = Axis(0, state.last_step, "Step", whole=True)
    plot = sheet.plot("curve_plot", box, x, _cost_axis(sheet, state, visible, lowest), margin=3.2 * sheet.theme.small)

    if lowest is not None:
        plot.hline("lowest_cost", lowest, Hue.MUTED, dash=DOTTED)
    for number, (run, (steps, costs)) in enumerate(zip(kept, curves[1:], strict=True)):
        place, name = 0.75 - 0.2 * number, run.label or "Kept"
        plot.curve(run.id, steps, costs, run.hue, width=0.6, dash=run.dash, label=run.label, label_at=place, name=name)
    cost = sheet.readings.value("cost")
    if own:
        steps, costs = curves[0]
        plot.curve("ahead", steps, costs, current.hue.faint(0.4), width=0.5, name=current.label or "Cost")
        if not current.plan.is_full_batch and sheet.shows("batch_loss"):
            _draw_batch_losses(plot, in_unit(state, sheet.display, batch_losses(current.plan)[: state.steps + 1]))
        done = steps < state.steps
        ends = np.append(steps[done], state.steps), np.append(costs[done], np.nan if cost is None else cost)
        label = current.label or ("" if current.plan.is_full_batch else plain("full cost"))
        plot.curve("loss_curve", *ends, current.hue, label=label, label_at=0.6)
    if sheet.shows("steps"):
        scrub = Actions(drag=lambda at: {"training.steps": at.x}, axes="x")
        plot.grab_background("scrub", "Step", scrub)
        height = plot.y.low if not own else plot.y.high if cost is None else cost
        label = say("{cost}") if own and cost is not None else ""
        plot.handle("steps", "Step", state.steps, height, current.hue, scrub, label=label)


def _cost_axis(sheet: Sheet, state: Training, curves: list[Array], lowest: float | None) -> Axis:
    """A run that blows up leaves by the top, so that the others stay legible."""
    name = "Cross-entropy" if state.loss == "bce" else f"{LOSSES[state.loss]} cost"
    top = max((min(float(costs.max()), 4 * float(costs[0]) or np.inf) for costs in curves), default=1.0)
    if state.log_axis:
        bottom = min((float(costs.min()) for costs in curves), default=0.1)
        span = fitted(top, max(bottom, top * 1e-12), lowest or top, log=True)
    else:
        span = fitted(0, top or 1.0, margin=0.12)
    return Axis(*span, name, unit_of(state, sheet.display), log=state.log_axis)


def _draw_batch_losses(plot: Plot, losses: Array) -> None:
    steps, hue = np.arange(len(losses)), BATCH.faint(0.55)
    if plot.x.high <= plot.x.length:
        plot.dots("batch_loss", steps, losses, hue, size=0.5, marker="diamond", name="Batch loss")
    else:
        firsts = steps[:: int(plot.x.high / plot.x.length) + 1]
        spread = np.minimum.reduceat(losses, firsts), np.maximum.reduceat(losses, firsts)
        plot.envelope("batch_loss", firsts, *spread, BATCH.faint(0.3))
    if len(losses) > 0.3 * plot.x.high:
        recent = losses[len(losses) // 5 : len(losses) // 2 + 1]
        plot.label(
            "batch_loss",
            0.3 * len(losses),
            min(recent.max(), plot.y.high),
            "batch loss",
            BATCH,
            sides=("ne", "e", "se"),
        )
