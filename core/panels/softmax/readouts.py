"""The softmax editor's numbers, by name."""

import numpy as np

from core.arrays import Array
from core.maths import losses
from core.panel import Readout
from core.panels.softmax.message import message_of
from core.panels.softmax.stages import Stages, stages_of
from core.panels.softmax.state import Softmax
from core.state.display import Display


def in_unit(nats: Array, display: Display) -> Array:
    with np.errstate(over="ignore"):
        return display.shown(nats)


def readouts(state: Softmax, display: Display) -> dict[str, Readout]:
    stages, unit = stages_of(state), display.unit
    true = stages.true_class
    # With one true class, KL and that class's code length are the loss itself.
    loss = () if true is None else ("cross_entropy",)
    # Probabilities that were given are their own exponentials.
    scores = ("logits",) if state.probabilities is None else ("logits", "probabilities")
    return {
        "logits": Readout("Logits", stages.logits),
        "exponentials": Readout("Exponentials", lambda: stages.exponentials, reveals=scores),
        "total": Readout("Sum of exponentials", lambda: float(stages.exponentials.sum()), reveals=("exponentials",)),
        "probabilities": Readout("Probabilities", stages.probabilities),
        "shares": Readout("Target", stages.target, reveals=("target",)),
        "cross_entropy": Readout("Cross-entropy", display.shown(stages.cross_entropy), unit),
        "entropy": Readout("Entropy", display.shown(stages.entropy), unit, ("target",)),
        "kl": Readout("KL", display.shown(stages.kl), unit, ("cross_entropy", "entropy")),
        "gradient": Readout("Gradient", display.shown(stages.gradient), unit, ("probabilities", "target")),
        "true_class": Readout("True class", None if true is None else state.classes[true], reveals=("target",)),
        "true_probability": Readout(
            "True class's probability",
            None if true is None else float(stages.probabilities[true]),
            reveals=("target", "probabilities" if true is None else f"probabilities.{true + 1}"),
        ),
        "start_probabilities": Readout("Probabilities before descent", lambda: stages.start_probabilities),
        "start_cross_entropy": Readout(
            "Cross-entropy before descent",
            lambda: display.shown(float(stages.descent.losses[0])),
            unit,
            () if state.steps else ("cross_entropy",),
        ),
        "code_lengths": Readout(
            "Code lengths", lambda: in_unit(stages.surprises, display), unit, ("probabilities", *loss)
        ),
        "best_lengths": Readout(
            "Code lengths for the target", lambda: display.shown(stages.target_surprises), unit, ("target",)
        ),
        "swapped_cross_entropy": Readout(
            "Cross-entropy, swapped", lambda: display.shown(stages.swapped_cross_entropy), unit
        ),
        "mean_length": Readout(
            "Mean code length",
            lambda: display.shown(float(message_of(state).running_mean[-1])) if state.symbols else None,
            unit,
            ("cross_entropy",),
        ),
    } | (_binary_readouts(stages, display) if state.count == 2 else {})


def _binary_readouts(stages: Stages, display: Display) -> dict[str, Readout]:
    """The same two classes by way of one sigmoid, with the first class as label 1."""
    loss = float(losses.logit_cross_entropy(float(stages.target[0]), stages.margin))
    return {
        "margin": Readout("Logit of the sigmoid", stages.margin, reveals=("logits.1", "logits.2")),
        "sigmoid": Readout("Sigmoid", float(losses.sigmoid(stages.margin)), reveals=("probabilities.1",)),
        "bce": Readout("Binary cross-entropy", display.shown(loss), display.unit, ("cross_entropy",)),
    }
