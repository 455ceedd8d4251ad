"""Loss curves: what one example costs, as a function of how wrong it is."""

from core.panel import Panel
from core.panels.losses.readouts import readouts
from core.panels.losses.state import Losses

PANEL = Panel("Loss curves", (0, 0), Losses, readouts)
