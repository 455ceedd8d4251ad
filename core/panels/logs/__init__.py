"""Training logs: the loss curves that a student's own training run wrote."""

from core.panel import Panel, SlowWork
from core.panels.logs import chart
from core.panels.logs.readouts import readouts
from core.panels.logs.state import Logs

PANEL = Panel(
    "Training logs", (2, 2), Logs, readouts, SlowWork("Reading the logs", chart.is_ready, chart.prepare, chart.is_stale)
)
