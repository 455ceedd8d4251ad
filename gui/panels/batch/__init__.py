"""The batch's picture and controls."""

import numpy as np

from core.maths.losses import surprise
from core.panels.batch.examples import typed_examples
from core.panels.batch.state import Batch
from gui.panels import PanelView
from gui.plot import Axis, Hue, Sheet, say


def draw(sheet: Sheet, state: Batch) -> None:
    sheet.sentence(say("The examples cost {mean_loss:unit} on average, and {accuracy} are right."))
    losses, shown = typed_examples(state, state.grid_key).losses, sheet.display.shown
    y = Axis(0, shown(4.0), "Loss", sheet.display.unit)
    plot = sheet.plot("curve_plot", sheet.box, Axis(0, 1, "Probability of the true class"), y)
    plot.graph("loss_curve", lambda p: shown(surprise(p)), Hue.BLUE)
    plot.dots("example_losses", np.exp(-losses), shown(losses), Hue.BLUE)


VIEW = PanelView(draw, ())
