"""Each loss and its slope as functions of the horizontal axis, and their values at the marked point."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from core.arrays import Array, Real
from core.maths import losses
from core.panels.losses.state import Losses
from core.state.display import Display


class Curve(NamedTuple):
    label: str
    loss: Callable[[Real], Array]
    slope: Callable[[Real], Array]
    unit: str = ""


def regression_curves(state: Losses) -> dict[str, Curve]:
    half, delta = state.half, state.delta
    return {
        "squared": Curve("Squared", lambda e: losses.squared(e, half), lambda e: losses.squared_slope(e, half)),
        "absolute": Curve("Absolute", losses.absolute, losses.absolute_slope),
        "huber": Curve("Huber", lambda e: losses.huber(e, delta), lambda e: losses.huber_slope(e, delta)),
    }


def log_loss_curve(label: float, on_logits: bool, display: Display) -> Curve:
    loss, slope = (
        (losses.logit_cross_entropy, losses.logit_cross_entropy_slope)
        if on_logits
        else (losses.binary_cross_entropy, losses.binary_cross_entropy_slope)
    )
    return Curve(
        "Cross-entropy",
        lambda x: display.shown(loss(label, x)),
        lambda x: display.shown(slope(label, x)),
        display.unit,
    )


def _through_sigmoid(curve: Curve) -> Curve:
    """A curve over the probability as one over the logit, by the chain rule."""
    return Curve(
        curve.label,
        lambda z: curve.loss(losses.sigmoid(z)),
        lambda z: curve.slope(losses.sigmoid(z)) * losses.sigmoid_slope(z),
    )


def classification_curves(state: Losses, display: Display, on_logits: bool) -> dict[str, Curve]:
    label, half = state.label, state.half
    others = {
        # The probability given to the wrong answer, which is 1 − p for label 1.
        "linear": Curve(
            "Linear",
            lambda p: np.asarray(label * (1 - p) + (1 - label) * p),
            lambda p: np.full(np.shape(p), 1 - 2 * label),
        ),
        # Exactly ½ predicts label 1.
        "zero_one": Curve(
            "0–1", lambda p: np.where(np.less(p, 0.5), label, 1 - label), lambda p: np.zeros(np.shape(p))
        ),
        "brier": Curve(
            "Squared", lambda p: losses.squared(p - label, half), lambda p: losses.squared_slope(p - label, half)
        ),
    }
    if on_logits:
        others = {name: _through_sigmoid(curve) for name, curve in others.items()}
    return {"bce": log_loss_curve(label, on_logits, display), **others}


def chosen_curves(state: Losses, display: Display, on_logits: bool = False) -> dict[str, Curve]:
    """Those that are switched on."""
    curves = regression_curves(state) if state.is_regression else classification_curves(state, display, on_logits)
    optional = state.is_regression or state.compare
    return {
        name: curve for name, curve in curves.items() if name == "bce" or (optional and getattr(state, f"show_{name}"))
    }


def to_axis(state: Losses, value: Real) -> Array:
    """Where an error or a probability lies on the horizontal axis."""
    return losses.logit_of(value) if state.on_logits else np.asarray(value)


def from_axis(state: Losses, position: float) -> float:
    return float(losses.sigmoid(position)) if state.on_logits else position
