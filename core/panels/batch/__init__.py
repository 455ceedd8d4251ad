"""A batch: many examples' losses, and the one number that they become."""

from core.panel import Panel, SlowWork
from core.panels.batch.readouts import readouts
from core.panels.batch.source import is_ready, is_stale, prepare
from core.panels.batch.state import Batch

PANEL = Panel("Batch", (0, 2), Batch, readouts, SlowWork("Reading the predictions", is_ready, prepare, is_stale))
