"""Slips that give another number in place of a readout, and numpy that gives the right one."""

from collections.abc import Iterator

import numpy as np

from core.arrays import Array
from core.maths import losses
from core.maths.softmax import cross_entropy, entropy, kl_divergence, normalised, softmax
from core.panel import Slip
from core.panels.softmax.readouts import readouts
from core.panels.softmax.stages import Stages, stages_of
from core.panels.softmax.state import Softmax
from core.state.display import Display

_FLOORS = (
    (np.exp(-100.0), "PyTorch's BCELoss clamps each log at −100. The true loss is larger."),
    (np.finfo(np.float64).eps, "scikit-learn's log_loss raises every probability to at least 2.2×10⁻¹⁶."),
    (1e-7, "Keras raises every probability to at least 10⁻⁷, unless it is given logits."),
)
_MOST_WRONG_CLASSES = 20
"""Among more, some class would give almost any number by chance."""


def slips(state: Softmax, display: Display) -> list[Slip]:
    stages = stages_of(state)
    with np.errstate(all="ignore"):
        found = [
            Slip(readout, display.shown(float(nats)), cause)
            for readout, nats, cause in (*_loss_slips(stages), *_split_slips(stages))
        ]
        for probabilities, cause in _wrong_probabilities(stages):
            found += _each("probabilities", probabilities, cause)
            if stages.true_class is not None:
                found.append(Slip("true_probability", float(probabilities[stages.true_class]), cause))
        for gradient, cause in _wrong_gradients(stages):
            found += _each("gradient", display.shown(gradient), cause)
        found += _each("code_lengths", display.shown(stages.target_surprises), "That is the target's own code.")
        found += _each("code_lengths", display.shown(stages.terms), "That is the length times how often it is sent.")
        found += _each("code_lengths", 1 / stages.probabilities, "That is 1/p. The length is its logarithm.")
    return found + [slip._replace(readout="bce") for slip in found if slip.readout == "cross_entropy"]


def _each(readout: str, values: Array, cause: str) -> list[Slip]:
    return [Slip(f"{readout}.{number}", value, cause) for number, value in enumerate(values.tolist(), 1)]


def _wrong_softmaxes(stages: Stages) -> Iterator[tuple[Array, str]]:
    logits, temperature = stages.logits, stages.state.temperature
    yield softmax(stages.probabilities), "Softmax was applied twice. PyTorch's CrossEntropyLoss expects logits."
    yield normalised(logits), "The logits were divided by their sum. Softmax takes their exponentials first."
    yield losses.sigmoid(logits), "Each logit went through a sigmoid of its own. Softmax makes the classes compete."
    if temperature != 1:
        yield softmax(logits), "The temperature was left out."
        yield softmax(logits, 1 / temperature), "The logits were multiplied by the temperature, not divided."


def _wrong_probabilities(stages: Stages) -> Iterator[tuple[Array, str]]:
    yield from _wrong_softmaxes(stages)
    yield stages.exponentials, "That is the exponential. It has yet to be divided by the sum of them all."


def _wrong_gradients(stages: Stages) -> Iterator[tuple[Array, str]]:
    yield -stages.target / stages.probabilities, "That is the slope by the probability, not by the logit."
    yield stages.probabilities / stages.state.temperature, "The target has yet to be subtracted."
    yield stages.gradient * stages.state.temperature, "The gradient has yet to be divided by the temperature."


def _loss_slips(stages: Stages) -> Iterator[tuple[str, float | Array, str]]:
    state, target, probabilities = stages.state, stages.target, stages.probabilities
    binary = losses.binary_cross_entropy(target, probabilities)
    wrong: list[tuple[float | Array, str]] = [
        *((cross_entropy(target, np.log(other)), cause) for other, cause in _wrong_softmaxes(stages)),
        *(
            (cross_entropy(target, np.log(np.maximum(probabilities, floor))), cause)
            for floor, cause in _FLOORS
            if probabilities[stages.possible].min() < floor
        ),
        (cross_entropy(target, np.log(stages.logits)), "The logits were used as if they were probabilities."),
        (binary.sum(), "Binary terms were summed over the classes. This loss has no log(1 − p) terms."),
        (binary.mean(), "Binary terms were averaged over the classes. This loss has no log(1 − p) terms."),
        (stages.cross_entropy / state.count, "That is the mean over the classes. Their terms are summed."),
        (stages.surprises.sum(), "Every class's −log p was added, without its weight from the target."),
        (stages.swapped_cross_entropy, "The target and the prediction were swapped."),
        (entropy(probabilities), "That is the prediction's own entropy. The weights come from the target."),
    ]
    if stages.true_class is None:
        wrong += [
            (stages.kl, "That is the KL divergence, which leaves out the target's entropy."),
            (stages.entropy, "That is the target's entropy. The logs are of the prediction."),
            (stages.surprises[target.argmax()], "The soft target was replaced by its likeliest class."),
        ]
    elif state.count <= _MOST_WRONG_CLASSES:
        wrong += [
            (stages.surprises[index], f"That takes the wrong class, {name}, as the true one.")
            for index, name in enumerate(state.classes)
            if index != stages.true_class
        ]
    return (("cross_entropy", nats, cause) for nats, cause in wrong)


def _split_slips(stages: Stages) -> Iterator[tuple[str, float | Array, str]]:
    reverse = kl_divergence(stages.probabilities, -stages.target_surprises)
    yield "kl", reverse, "The target and the prediction were swapped."
    yield "kl", stages.cross_entropy, "That is the cross-entropy. KL is what is left after the entropy."
    yield "kl", stages.kl / stages.state.count, "PyTorch's KLDivLoss averages over the classes unless told batchmean."
    yield "entropy", entropy(stages.probabilities), "That is the prediction's entropy, not the target's."
    yield "entropy", stages.cross_entropy, "That is the cross-entropy. Entropy takes its logs from the target too."
    lengths = stages.target_surprises[stages.possible]
    yield "entropy", lengths.mean(), "The lengths were averaged without weighting them by how often each comes."
    yield "swapped_cross_entropy", stages.cross_entropy, "That is the cross-entropy before the swap."


def _literal(values: Array) -> str:
    return f"np.array({values.tolist()})".replace("inf", "np.inf")


def _opening(state: Softmax) -> list[str]:
    """Lines that define z, y, T and log_softmax, as they are before descent."""
    stages = stages_of(state)
    logits = _literal(stages.start)
    if state.probabilities is not None and state.probabilities.all():
        logits = f"np.log({normalised(state.probabilities).tolist()})"
    target = _literal(stages.target) if stages.true_class is None else f"np.eye({state.count})[{stages.true_class}]"
    return [
        "import numpy as np",
        f"z = {logits}  # logits",
        f"y = {target}  # target",
        f"T = {state.temperature}",
        "def log_softmax(z):",
        "    lowered = (z - z.max()) / T  # so that no exponential overflows",
        "    return lowered - np.logaddexp.reduce(lowered)",
    ]


def recipes(state: Softmax, display: Display) -> dict[str, str]:
    stages, opening = stages_of(state), _opening(state)
    descent = [f"for _ in range({state.steps}):", f"    z -= {state.learning_rate} * (np.exp(log_softmax(z)) - y) / T"]
    logits = f"z + {state.shift}" if state.shift else "z"
    exponentials = "np.exp((z - z.max()) / T)" if stages.is_lowered else f"np.exp(({logits}) / T)"
    on, extra = "on = y > 0  # the other terms are zero", "extra = y[on] * (np.log(y[on]) - log_p[on])"
    best = 'with np.errstate(divide="ignore"):\n    best = -np.log(y)'
    margin = "margin = (z[0] - z[1]) / T"
    draws = f"np.random.default_rng({state.seed}).random({state.symbols})"
    loss = (on, "-np.sum(y[on] * log_p[on])")
    endings = {
        "logits": (logits,),
        "exponentials": (exponentials,),
        "total": (f"np.sum({exponentials})",),
        "probabilities": ("np.exp(log_p)",),
        "start_probabilities": ("np.exp(log_p)",),
        "true_probability": ("np.exp(log_p[y.argmax()])",),
        "shares": ("y",),
        "cross_entropy": loss,
        "start_cross_entropy": loss,
        "entropy": (on, "np.sum(y[on] * np.log(1 / y[on]))"),
        "kl": (on, extra, "np.sum(extra)"),
        "wasted": (on, extra, "np.sum(extra[extra > 0])"),
        "saved": (on, extra, "np.sum(-extra[extra < 0])"),
        "gradient": ("(np.exp(log_p) - y) / T",),
        "terms": ("y * np.where(y > 0, -log_p, 0)",),
        "code_lengths": ("-log_p",),
        "best_lengths": (best, "best"),
        "swapped_cross_entropy": (best, "on = np.exp(log_p) > 0", "np.sum(np.exp(log_p[on]) * best[on])"),
        "mean_length": (f'sent = np.searchsorted(np.cumsum(y), {draws}, side="right")', "-np.mean(log_p[sent])"),
        "margin": (margin, "margin"),
        "sigmoid": (margin, "1 / (1 + np.exp(-margin))"),
        "bce": (margin, "costs = np.logaddexp(0, [-margin, margin])", on, "np.sum(y[on] * costs[on])"),
    }
    written = {}
    for id, readout in readouts(state, display).items():
        if id in endings and readout.value is not None:
            *steps, result = endings[id]
            moved = descent if state.steps and not id.startswith("start_") else []
            result = f"({result}) / np.log(2)" if readout.unit == "bits" else result
            written[id] = "\n".join([*opening, *moved, "log_p = log_softmax(z)", *steps, f"print({result})"])
    return written
