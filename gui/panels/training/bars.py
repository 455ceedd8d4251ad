"""Each point's loss as a bar, and their mean."""

import numpy as np

from core.arrays import Array
from core.numbers import round_step
from core.panels.training.readouts import each_loss, in_unit, parts, shown_id, shown_weights, unit_of
from core.panels.training.state import Training
from gui.panels.training.style import LOSS_HUES, axis_with_room
from gui.plot import Actions, Axis, Box, Hue, Plot, Sheet, fitted, say
from gui.plot.fonts import Font, text_width

_MOST_BARS = 150


def draw_bars(sheet: Sheet, box: Box, state: Training) -> None:
    weights, count = shown_weights(state), len(state.x)
    losses = np.zeros(0)
    if weights is not None and sheet.shows("losses", *parts(shown_id(state))):
        losses = in_unit(state, sheet.display, each_loss(state.problem, weights))
        if state.example is not None and not sheet.shows("example_loss"):
            losses[state.example] = np.nan
    step = int(round_step(max(count / 10, 1)))
    x = axis_with_room(sheet, box, 0.3, count + 0.7, "Point", range(step, count + 1, step), room=3.6)
    y = Axis(*fitted(0, losses, margin=0.22), "Loss of each point", unit_of(state, sheet.display), holds=False)
    plot = sheet.plot("losses_plot", box, x._replace(grid=False), y)
    if not len(losses):
        return
    mean_id = "cost" if state.descends else "lowest_cost"
    mean = sheet.readings.value(mean_id)
    _draw_losses(sheet, plot, state, losses, plot.y.pixel(mean) if sheet.shows(mean_id) else -np.inf)
    plot.hline(mean_id, mean, Hue.TEXT)
    for line, label in enumerate(("mean", f"**{{{mean_id}}}**")):
        height = plot.y.value(min(plot.y.pixel(mean) - 2, plot.frame.bottom) - (1 - line) * 1.15 * sheet.theme.small)
        plot.text(mean_id, plot.x.high, height, say(label), align=(1, 1))


def _draw_losses(sheet: Sheet, plot: Plot, state: Training, losses: Array, mean_line: float) -> None:
    hue, numbers, chosen = LOSS_HUES[state.loss], np.arange(1, len(losses) + 1), state.example
    if len(losses) > _MOST_BARS:
        firsts = np.arange(0, len(losses), int(len(losses) / plot.x.length) + 1)
        plot.bars("losses", firsts + 1, np.fmax.reduceat(losses, firsts), hue.faint(0.45), thickness=1)
    else:
        plot.bars("losses", numbers, losses, hue.faint(0.45))
        select = Actions(
            click=lambda at: {"training.selected": at.item + 1},
            tip=lambda at: [f"Point {at.item + 1}: {_text(sheet, losses[at.item])}"],
        )
        plot.grab_rects("losses", "Each point's loss", numbers - 0.5, 0, numbers + 0.5, plot.y.high, select)
    if chosen is not None:
        plot.bars("example_loss", chosen + 1, losses[chosen], hue)
    pitch, font = plot.x.pixel(2) - plot.x.pixel(1), Font(sheet.theme.small)
    roomy = pitch > font.size and all(text_width(_text(sheet, loss), font) < pitch - 3 for loss in losses)
    for index in range(len(losses)) if roomy else [] if chosen is None else [chosen]:
        top = plot.y.pixel(np.nan_to_num(losses[index]))
        struck = 0 < top - mean_line < 1.2 * sheet.theme.small
        height = plot.y.value((mean_line if struck else top) - 1)
        plot.text("losses", index + 1, height, _text(sheet, losses[index]), hue, align=(0.5, 1))


def _text(sheet: Sheet, loss: float) -> str:
    """A masked loss is NaN, which draws no bar."""
    return sheet.number("example_loss" if np.isnan(loss) else "losses", loss)
