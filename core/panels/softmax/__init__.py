"""The softmax editor: from logits to probabilities to cross-entropy, and the same loss as a code length."""

from core.panel import Panel
from core.panels.softmax.readouts import readouts
from core.panels.softmax.state import Softmax

PANEL = Panel("Softmax", (1, 0), Softmax, readouts)
