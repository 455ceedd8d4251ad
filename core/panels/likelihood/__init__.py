"""Likelihood: how a model of the data's noise turns into a loss."""

from core.panel import Panel, SlowWork
from core.panels.likelihood import estimate
from core.panels.likelihood.readouts import readouts
from core.panels.likelihood.state import Likelihood

PANEL = Panel(
    "Likelihood",
    (0, 1),
    Likelihood,
    readouts,
    SlowWork("Finding the best estimate", estimate.is_ready, estimate.best_centre),
)
