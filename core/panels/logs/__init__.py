"""Training logs: the loss curves that a student's own training run wrote."""

from core.panel import Panel, SlowWork
from core.panels.logs.readouts import readouts
from core.panels.logs.state import Logs
lazy from core.panels.logs.chart import is_ready, is_stale, prepare

# Naming the functions themselves would import the table readers at every start.
_SLOW = SlowWork[Logs](
    "Reading the logs",
    lambda state: is_ready(state),
    lambda state, progress: prepare(state, progress),
    lambda state: is_stale(state),
)
PANEL = Panel("Training logs", (2, 2), Logs, readouts, _SLOW)
