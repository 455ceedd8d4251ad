"""The loss curves' picture and controls."""

from core.panels.losses.state import Losses
from gui.controls import Button, Control
from gui.panels import PanelView
from gui.panels.losses import classification, regression
from gui.panels.losses.shared import HUES, marked_value, pin, pins_key
from gui.plot import Sheet


def draw(sheet: Sheet, state: Losses) -> None:
    (regression if state.is_regression else classification).draw(sheet, state)


def _regression(state: Losses) -> bool:
    return state.is_regression


def _classification(state: Losses) -> bool:
    return not state.is_regression


CONTROLS = (
    Control("task"),
    Control("error", when=_regression),
    Control("probability", when=_classification),
    Control("delta", when=_regression),
    Control("label", when=_classification),
    Control("half", when=lambda state: state.is_regression or state.compare),
    Control("tangents", folded=True),
    Control("slopes", folded=True),
    Control("log_axis", folded=True),
    Control("compare", when=_classification, folded=True),
    Control("axis", label="Axis", when=_classification, folded=True),
    Button(
        "pin",
        "Pin this point",
        lambda state: pin(state, marked_value(state)),
        "Add the marked point to the table. A click on the plot pins that place.",
        folded=True,
    ),
    Button("unpin", "Clear pins", lambda state: {f"losses.{pins_key(state)}": []}, folded=True),
)

VIEW = PanelView(draw, CONTROLS, HUES)
