"""Each loss and its slope at the marked point."""

from core.maths import losses
from core.panel import Readout
from core.panels.losses.curves import classification_curves, regression_curves
from core.panels.losses.state import Losses
from core.state.display import Display


def readouts(state: Losses, display: Display) -> dict[str, Readout]:
    return _of_regression(state) if state.is_regression else _of_classification(state, display)


def _of_regression(state: Losses) -> dict[str, Readout]:
    values, error = {}, state.error
    for name, curve in regression_curves(state).items():
        at_corner = name == "absolute" and error == 0
        values[name] = Readout(curve.label, float(curve.loss(error)))
        values[f"{name}_slope"] = Readout(f"{curve.label} slope", None if at_corner else float(curve.slope(error)))
    return values


def _of_classification(state: Losses, display: Display) -> dict[str, Readout]:
    values, label, probability, unit = {}, state.label, state.probability, display.unit
    for name, curve in classification_curves(state, display, on_logits=False).items():
        slope = float(curve.slope(probability))
        if state.on_logits:
            # The sigmoid's own slope is p (1 − p). Only cross-entropy cancels it, which leaves p − y.
            through_sigmoid = slope * probability * (1 - probability) + 0.0
            slope = display.shown(probability - label) if name == "bce" else through_sigmoid
        at_jump = name == "zero_one" and probability == 0.5
        values[name] = Readout(curve.label, float(curve.loss(probability)), curve.unit)
        values[f"{name}_slope"] = Readout(f"{curve.label} slope", None if at_jump else slope, curve.unit)
    if_one, if_zero = float(losses.surprise(probability)), float(losses.surprise_of_other(probability))
    floor = float(losses.binary_cross_entropy(label, label))
    return values | {
        "logit": Readout("Logit", float(losses.logit_of(probability)), reveals=("probability",)),
        "other_probability": Readout("Probability of label 0", 1 - probability, reveals=("probability",)),
        "if_one": Readout("Loss if the label is 1", display.shown(if_one), unit, ("bce",)),
        "if_zero": Readout("Loss if the label is 0", display.shown(if_zero), unit, ("bce",)),
        "other_label": Readout("1 − label", 1 - label, reveals=("label",)),
        "floor": Readout("Lowest possible loss", display.shown(floor), unit),
    }
