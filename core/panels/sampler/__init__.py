"""The sampler: a wave, its samples, and the wave that comes back from them."""

from core.panel import Panel
from core.panels.sampler.readouts import readouts
from core.panels.sampler.recording import SLOW
from core.panels.sampler.state import Sampler

PANEL = Panel("Sampler", (2, 0), Sampler, readouts, SLOW)
