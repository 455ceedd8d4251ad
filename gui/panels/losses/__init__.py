"""The loss curves' picture and controls."""

from core.maths.losses import logit_of, sigmoid
from core.panels.losses.state import Losses
from core.state.kinds import Number
from gui.controls import Button, Control
from gui.panels import PanelView
from gui.panels.losses import classification, regression
from gui.panels.losses.pins import pinned, with_pins
from gui.panels.losses.style import HUES
from gui.plot import Sheet

# Further out, the probability that is stored is too near 1 to give the logit back.
_LOGIT = Number("Logit", "Set the probability through the sigmoid.", slider=(-6, 6), valid=(-700, 20))


def draw(sheet: Sheet, state: Losses) -> None:
    (regression if state.is_regression else classification).draw(sheet, state)


def _regression(state: Losses) -> bool:
    return state.is_regression


def _classification(state: Losses) -> bool:
    return not state.is_regression


def _comparing(state: Losses) -> bool:
    return not state.is_regression and state.compare


def _squaring(state: Losses) -> bool:
    return state.show_squared if state.is_regression else state.compare and state.show_brier


CONTROLS = (
    Control("task"),
    Control("error", when=_regression),
    Control("probability", when=_classification),
    Control("delta", when=lambda state: state.is_regression and state.show_huber),
    Control("label", when=_classification),
    Control("half", when=_squaring),
    Control("axis", label="Axis", when=_classification),
    Control(
        "logit", kind=_LOGIT, get=lambda state: float(logit_of(state.probability)),
        put=lambda _, logit: {"losses.probability": float(sigmoid(logit))},
        when=lambda state: state.on_logits, folded=True,
    ),
    Control("compare", when=_classification, folded=True),
    *(Control(f"show_{name}", when=_comparing, folded=True) for name in ("linear", "zero_one", "brier")),
    *(Control(f"show_{name}", when=_regression, folded=True) for name in ("squared", "absolute", "huber")),
    Control("tangents", folded=True),
    Control("slopes", folded=True),
    Control("log_axis", folded=True),
    Button(
        "pin", "Pin this point", lambda state: pinned(state, getattr(state, state.marked_key)),
        "Add the marked point to the table. A click on the plot pins that place.", folded=True,
    ),
    Button(
        "unpin", "Clear pins", lambda state: with_pins(state, []), "Empty the table.",
        enabled=lambda state: len(state.pins) > 0, folded=True,
    ),
)  # fmt: skip

VIEW = PanelView(draw, CONTROLS, HUES)
