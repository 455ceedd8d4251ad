"""Training: what a loss does to a model, as its best fit and as gradient descent towards it."""

from core.panel import Panel, SlowWork
from core.panels.training.readouts import readouts
from core.panels.training.state import Training
from core.panels.training.work import is_ready, prepare

PANEL = Panel("Training", (1, 1), Training, readouts, SlowWork("Training", is_ready, prepare))
