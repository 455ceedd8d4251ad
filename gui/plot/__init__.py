"""The plotting layer. A figure is a function that draws a state on a Sheet; it imports from here."""

# PySide6 comes first, or pyqtgraph would prefer PyQt6.
import PySide6.QtCore  # noqa: F401

from gui.plot.axis import Axis, fitted
from gui.plot.box import Box
from gui.plot.plot import DASHED, DOTTED, SOLID, Plot, Series
from gui.plot.prose import Label, Phrase, plain, say
from gui.plot.sheet import Sheet
from gui.plot.targets import Actions, At, Entry
from gui.theme import SERIES, Color, Hue

__all__ = [
    "DASHED",
    "DOTTED",
    "SERIES",
    "SOLID",
    "Actions",
    "At",
    "Axis",
    "Box",
    "Color",
    "Entry",
    "Hue",
    "Label",
    "Phrase",
    "Plot",
    "Series",
    "Sheet",
    "fitted",
    "plain",
    "say",
]
