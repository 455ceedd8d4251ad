"""The summed and the mean loss against the number of tosses."""

from core.panels.likelihood import coin
from core.panels.likelihood.state import Likelihood
from gui.panels.likelihood.shared import MODEL
from gui.plot import Axis, Box, Sheet, fitted, say

_MOST_POINTS = 600
_MOST_DOTS = 30


def draw(sheet: Sheet, state: Likelihood, boxes: list[Box]) -> None:
    n, sums, means = coin.running_losses(state, _MOST_POINTS)
    x = Axis(0, max(n[-1], 2), say("Tosses so far, $N$"), whole=True)
    plots = (("sum", "nll", "Summed loss", sums), ("mean", "mean_nll", "Mean loss", means))
    for box, (name, score, heading, nats) in zip(boxes, plots, strict=True):
        values, curve = sheet.display.shown(nats), f"running_{name}_curve"
        visible = sheet.shows(curve, score)
        y = Axis(*fitted(0, values if visible else 1, margin=0.25), heading, sheet.display.unit)
        plot = sheet.plot(f"running_{name}_plot", box, x, y)
        if visible:
            plot.curve(curve, n, values, MODEL, name=heading)
            if len(n) <= _MOST_DOTS:
                plot.dots(curve, n, values, MODEL, size=0.7)
        plot.point(score, n[-1], values[-1], MODEL, label=say(f"{{{score}}}"))
