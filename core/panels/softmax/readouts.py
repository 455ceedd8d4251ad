"""The softmax editor's numbers, by name."""

import numpy as np

from core.arrays import Array
from core.maths import losses
from core.panel import Readout
from core.panels.softmax.message import message_of
from core.panels.softmax.stages import Stages, stages_of
from core.panels.softmax.state import Softmax
from core.state.display import Display

# Ids that stand for the same thing, so that masking one masks them all.
_PREDICTION = ("probabilities", "true_probability", "sigmoid")
_TRUTH = ("target", "shares", "true_class")


def in_unit(nats: Array, display: Display) -> Array:
    with np.errstate(over="ignore"):
        return display.shown(nats)


def readouts(state: Softmax, display: Display) -> dict[str, Readout]:
    stages = stages_of(state)
    found = _stage_readouts(stages) | _loss_readouts(stages, display) | _code_readouts(stages, display)
    return found | (_binary_readouts(stages, display) if state.count == 2 else {})


def _same_as_loss(stages: Stages) -> tuple[str, ...]:
    """With one true class, KL and that class's term and code length are the loss under other names."""
    true = stages.true_class
    return ("cross_entropy", "bce", *(() if true is None else ("kl", f"terms.{true + 1}", f"code_lengths.{true + 1}")))


def _stage_readouts(stages: Stages) -> dict[str, Readout]:
    state, true = stages.state, stages.true_class
    # Probabilities that were given are their own exponentials.
    scores = ("logits", *(() if state.probabilities is None else _PREDICTION))
    # And their logit, ln p, is the loss but for its sign.
    bare_logs = state.probabilities is not None and true is not None and not (state.shift or state.steps)
    return {
        "logits": Readout("Logits", stages.logits, reveals=_same_as_loss(stages) if bare_logs else ()),
        "exponentials": Readout("Exponentials", lambda: stages.exponentials, reveals=scores),
        "total": Readout("Sum of exponentials", lambda: float(stages.exponentials.sum()), reveals=("exponentials",)),
        "probabilities": Readout("Probabilities", stages.probabilities, reveals=_PREDICTION),
        "start_probabilities": Readout(
            "Probabilities before descent",
            lambda: stages.start_probabilities,
            reveals=() if state.steps else _PREDICTION,
        ),
        "shares": Readout("Target", stages.target, reveals=_TRUTH),
        "true_class": Readout("True class", None if true is None else state.classes[true], reveals=_TRUTH),
        "true_probability": Readout(
            "True class's probability",
            None if true is None else float(stages.probabilities[true]),
            reveals=(*_TRUTH, *_PREDICTION, *(() if true is None else (f"probabilities.{true + 1}",))),
        ),
    }


def _loss_readouts(stages: Stages, display: Display) -> dict[str, Readout]:
    unit, loss = display.unit, _same_as_loss(stages)
    return {
        "cross_entropy": Readout("Cross-entropy", display.shown(stages.cross_entropy), unit, loss),
        "entropy": Readout("Entropy", display.shown(stages.entropy), unit, _TRUTH),
        "kl": Readout("KL", display.shown(stages.kl), unit, (*loss, "entropy")),
        "gradient": Readout("Gradient", display.shown(stages.gradient), unit, (*_PREDICTION, *_TRUTH)),
        "terms": Readout("Terms of the cross-entropy", lambda: in_unit(stages.terms, display), unit, (*loss, *_TRUTH)),
        "start_cross_entropy": Readout(
            "Cross-entropy before descent",
            lambda: display.shown(float(stages.descent.losses[0])),
            unit,
            () if stages.state.steps else loss,
        ),
    }


def _code_readouts(stages: Stages, display: Display) -> dict[str, Readout]:
    state, unit, loss = stages.state, display.unit, _same_as_loss(stages)
    lengths = (*_PREDICTION, *(() if stages.true_class is None else loss))

    def excess(sign: int) -> float:
        with np.errstate(over="ignore"):
            return display.shown(float(np.maximum(sign * stages.extra_terms, 0).sum()))

    return {
        "code_lengths": Readout("Code lengths", lambda: in_unit(stages.surprises, display), unit, lengths),
        "best_lengths": Readout(
            "Code lengths for the target", lambda: display.shown(stages.target_surprises), unit, _TRUTH
        ),
        "wasted": Readout("Wasted on codes that are too long", lambda: excess(1), unit, (*loss, "kl", "entropy")),
        "saved": Readout("Saved on codes that are too short", lambda: excess(-1), unit, (*loss, "kl", "entropy")),
        "swapped_cross_entropy": Readout(
            "Cross-entropy, swapped", lambda: display.shown(stages.swapped_cross_entropy), unit
        ),
        "mean_length": Readout(
            "Mean code length",
            lambda: display.shown(float(message_of(state).running_mean[-1])) if state.symbols else None,
            unit,
            loss,
        ),
    }


def _binary_readouts(stages: Stages, display: Display) -> dict[str, Readout]:
    """The same two classes by way of one sigmoid, with the first class as label 1."""
    loss = float(losses.logit_cross_entropy(float(stages.target[0]), stages.margin))
    first = ("true_probability", "probabilities.1")
    return {
        "margin": Readout("Logit of the sigmoid", stages.margin, reveals=("logits.1", "logits.2")),
        "sigmoid": Readout("Sigmoid", float(losses.sigmoid(stages.margin)), reveals=first),
        "bce": Readout("Binary cross-entropy", display.shown(loss), display.unit, _same_as_loss(stages)),
    }
