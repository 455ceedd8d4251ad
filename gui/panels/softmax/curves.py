"""The plots beside the rows: the −log curve, the sigmoid, and the loss during descent."""

import numpy as np

from core.maths import losses
from core.panels.softmax import edits
from core.panels.softmax.descent import horizon
from core.panels.softmax.readouts import in_unit
from core.panels.softmax.stages import Stages
from gui.panels.softmax.masks import is_heated, visible_among
from gui.panels.softmax.style import LOSS, PREDICTION, TRUTH, UNIT_TICKS
from gui.plot import DOTTED, Actions, Axis, Box, Hue, Plot, Sheet, fitted, plain, say

_MOST_NAMED = 5


def draw_loss(sheet: Sheet, box: Box, stages: Stages) -> None:
    state, display, true = stages.state, sheet.display, stages.true_class
    shown = visible_among(sheet, stages.possible, "probabilities", "shares")
    heights = in_unit(stages.surprises, display)
    top = display.shown(4.0)
    if sheet.shows("cross_entropy") and top < (loss := display.shown(stages.cross_entropy)) < 5 * top:
        top = fitted(0, loss)[1]
    roomy = box.width > 19 * sheet.em
    x = Axis(0, 1, say(r"Probability $\pred$" + " of the true class" * (roomy and true is not None)))
    plot = sheet.plot("loss_plot", box, x, Axis(0, top, "Loss", display.unit))
    plot.graph(
        "cross_entropy_curve", lambda p: display.shown(losses.surprise(p)), LOSS, through=(1e-12,),
        label=say(r"$-\log \pred$"), label_at=0.2, name=plain("Loss", shows=("cross_entropy",)),
    )  # fmt: skip
    if true is None:
        shown = visible_among(sheet, shown, "code_lengths")
        if shown.size:
            level(plot, "cross_entropy", "weighted " * roomy + "mean {cross_entropy}", LOSS)
        plot.dots("code_lengths", stages.probabilities[shown], heights[shown], PREDICTION)
        for index in shown[np.argsort(-stages.target[shown], kind="stable")[: _MOST_NAMED * roomy]].tolist():
            label = say(f"{{classes.{index + 1}}} × {{shares.{index + 1}}}")
            plot.point("code_lengths", stages.probabilities[index], heights[index], PREDICTION, label=label)
    elif shown.size:
        probability, loss = float(stages.probabilities[true]), float(heights[true])
        drag = Actions(drag=lambda at: edits.set_probability(state, true, at.x), axes="x")
        name = "Probability of the true class"
        if sheet.shows("cross_entropy"):
            plot.segments("cross_entropy", probability, 0, probability, loss, PREDICTION, dash=DOTTED)
            plot.segments("cross_entropy", 0, loss, probability, loss, LOSS, dash=DOTTED)
            label = say("{true_class} costs {cross_entropy}")
            plot.handle("true_probability", name, probability, loss, LOSS, drag, label=label)
        else:
            plot.handle("true_probability", name, probability, 0, PREDICTION, drag, label=say("{true_probability}"))


def level(plot: Plot, id: str, label: str, color: Hue, sides: tuple[str, ...] = ("nw", "sw")) -> None:
    """A dashed line at a readout, named at its right end."""
    value = plot.typist.readings.value(id)
    plot.hline(id, value, color)
    plot.label(id, plot.x.high, value, say(label, color), sides=sides)


def draw_sigmoid(sheet: Sheet, box: Box, stages: Stages) -> None:
    state = stages.state
    x = Axis(-6, 6, say("$z = (z_1 - z_2)/T$" if is_heated(sheet, state) else "$z = z_1 - z_2$"))
    y = Axis(0, 1, say(r"Sigmoid $\sigma(z)$"), ticks=UNIT_TICKS)
    plot = sheet.plot("sigmoid_plot", box, x, y)
    plot.graph("sigmoid_curve", losses.sigmoid, PREDICTION, name=plain("Sigmoid", shows=("sigmoid",)))
    if sheet.shows("margin"):
        margin, height = stages.margin, sheet.readings.value("sigmoid")
        plot.segments("sigmoid", margin, 0, margin, height, PREDICTION, dash=DOTTED)
        drag = Actions(drag=lambda at: edits.set_margin(state, at.x), axes="x")
        label = say(r"$\sigma$({margin}) = {sigmoid}")
        plot.handle("sigmoid", "Logit of the sigmoid", margin, height, PREDICTION, drag, label=label)


def draw_trace(sheet: Sheet, box: Box, stages: Stages) -> None:
    steps, display = stages.state.steps, sheet.display
    known = sheet.shows("cross_entropy", "start_cross_entropy", "trace_curve", "steps")
    trace = in_unit(stages.descent.losses, display)
    x = Axis(0, horizon(steps if known else 0), "Steps", whole=True)
    y = Axis(0, fitted(0, trace if known else 1, margin=0.15)[1], "Loss during descent", display.unit)
    plot = sheet.plot("trace_plot", box, x, y)
    if known:
        plot.curve("trace_curve", np.arange(steps + 1), trace, LOSS, name="Loss")
        if steps <= 20:
            plot.dots("trace_curve", np.arange(steps + 1), trace, LOSS, size=0.8)
        drag = Actions(drag=lambda at: {"softmax.steps": round(at.x)}, axes="x")
        plot.handle("steps", "Steps", steps, trace[-1], LOSS, drag, label=say("{cross_entropy}"))
    if not steps:
        plot.text(
            "trace_curve", plot.x.high / 2, plot.y.high / 2, "Press Step or Play", Hue.MUTED, width=plot.frame.width
        )
    if stages.true_class is None:
        level(plot, "entropy", "floor {entropy}", TRUTH, ("sw", "nw"))
