"""The likelihood panel's picture and controls."""

from core.panels.likelihood.state import Likelihood
from gui.panels import PanelView
from gui.panels.likelihood import coin, measurements
from gui.panels.likelihood.controls import CONTROLS, pasted
from gui.panels.likelihood.shared import HUES
from gui.plot import Sheet


def draw(sheet: Sheet, state: Likelihood) -> None:
    (coin if state.is_coin else measurements).draw(sheet, state)


VIEW = PanelView(draw, CONTROLS, HUES, pasted)
