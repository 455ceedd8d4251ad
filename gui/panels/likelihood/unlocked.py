"""A bias for each toss: a classifier's predictions, and what each costs."""

import numpy as np

from core.panels.likelihood import coin
from core.panels.likelihood.state import Likelihood
from core.state.params import Patch
from gui.panels.likelihood.shared import DATA, MODEL, patch
from gui.plot import Actions, At, Axis, Box, Hue, Sheet, fitted, say

_MOST_DRAWN = 200
_MOST_HANDLES = 30


def draw(sheet: Sheet, state: Likelihood, box: Box) -> None:
    biases = coin.biases(state)
    drawn = min(len(biases), _MOST_DRAWN)
    index, outcomes = np.arange(1.0, drawn + 1), coin.tosses(state)[:drawn]
    x = Axis(0.4, drawn + 0.6, "Toss" if drawn == len(biases) else f"The first {drawn} tosses", whole=True, grid=False)
    bias_box, loss_box = box.split(1, 1, gap=0.6 * sheet.em)
    margin = 3 * sheet.theme.small

    plot = sheet.plot("bias_plot", bias_box, x, Axis(-0.06, 1.06, say(r"Predicted bias $\pred_i$")), margin=margin)
    few = drawn <= _MOST_HANDLES
    plot.dots("data", index[outcomes == 1], 1, DATA, size=0.9 if few else 0.4, marker="square")
    plot.dots("data", index[outcomes == 0], 0, Hue.MUTED, size=0.9 if few else 0.4, marker="square", hollow=few)
    if sheet.shows("data"):
        plot.segments("biases", index, outcomes, index, biases[:drawn], MODEL.faint(0.45), width=0.6 if few else 0.3)
    plot.dots("biases", index, biases[:drawn], MODEL, size=1.5 if few else 0.5, hollow=few)

    def moved(at: At) -> Patch:
        changed = biases.copy()
        changed[at.item] = min(max(at.y, 0), 1)
        return patch(biases=changed)

    actions = Actions(drag=moved, axes="y", tip=lambda at: [f"Toss {at.item + 1}: bias {biases[at.item]:.4g}"])
    plot.grab_points("biases", "Each toss's bias", index, biases[:drawn], actions)

    losses = sheet.display.shown(coin.toss_losses(state)[:drawn])
    visible = sheet.shows("toss_losses", "mean_nll", "biases")
    top = fitted(0, sheet.display.shown(1.5), losses if visible else 0)[1]
    costs = sheet.plot("toss_loss_plot", loss_box, x, Axis(0, top, "Loss", sheet.display.unit), margin=margin)
    if visible:
        costs.bars("toss_losses", index, losses, MODEL.faint(0.55))
        for place in np.flatnonzero(losses > costs.y.high)[:_MOST_HANDLES].tolist():
            costs.point("toss_losses", place + 1, losses[place], MODEL)
    mean = sheet.readings.value("mean_nll")
    costs.hline("mean_nll", mean, MODEL, width=0.7)
    costs.text("mean_nll", x.high, top, say("mean {mean_nll}"), MODEL, align=(1, 1.3))
