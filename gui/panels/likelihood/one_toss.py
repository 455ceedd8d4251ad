"""The Bernoulli mass function: the two outcomes of one toss, and their probabilities."""

from core.panels.likelihood.state import Likelihood
from gui.panels.likelihood.shared import DATA, MEAN_LABEL, MODEL, patch
from gui.plot import Actions, Axis, Hue, Sheet, say


def draw(sheet: Sheet, state: Likelihood) -> None:
    sheet.sentence(say("One toss lands heads with probability {mean}, and tails with {tail_chance}."))
    sheet.formula(say(r"$P(\truth)$ = "), say(r"$\mu^{\truth}\,(1-\mu)^{1-\truth}$", MODEL))
    x = Axis(-0.7, 1.7, say(r"Outcome $\truth$"), ticks=((0, "0: tails"), (1, "1: heads")), grid=False)
    plot = sheet.plot("mass_plot", sheet.box, x, Axis(0, 1, say(r"Probability $P(\truth)$")))
    plot.bars("tail_chance", 0, 1 - state.mean, Hue.MUTED.faint(0.3), thickness=0.5)
    plot.bars("mean", 1, state.mean, DATA.faint(0.75), thickness=0.5)
    raising = Actions(drag=lambda at: patch(mean=at.y), axes="y")
    lowering = Actions(drag=lambda at: patch(mean=round(1 - at.y, 12)), axes="y")
    plot.handle("mean", "The probability of heads", 1, state.mean, Hue.TEXT, raising, label=MEAN_LABEL)
    label = say(r"$1-\mu$ = {tail_chance}")
    plot.handle("tail_chance", "The probability of tails", 0, 1 - state.mean, Hue.TEXT, lowering, label=label)
