"""The softmax editor's picture and controls."""

from core.panels.softmax.stages import stages_of
from core.panels.softmax.state import Softmax
from core.panels.softmax.typed import pasted
from gui.panels import PanelView
from gui.panels.softmax import layout, words
from gui.panels.softmax.controls import CONTROLS
from gui.panels.softmax.style import HUES
from gui.plot import Sheet


def draw(sheet: Sheet, state: Softmax) -> None:
    stages = stages_of(state)
    (words.for_bits if state.view == "bits" else words.for_stages)(sheet, stages)
    layout.draw(sheet, stages)


VIEW = PanelView(draw, CONTROLS, HUES, pasted)
