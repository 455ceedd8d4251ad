"""Other numbers that people and libraries get for these losses, and numpy lines that give ours."""

from collections.abc import Iterator

import numpy as np

from core.arrays import Real
from core.maths import losses
from core.panel import Slip
from core.panels.losses.state import Losses
from core.state.display import Display

_PYTORCH_CAP = 100.0
_KERAS_EPSILON = 1e-7
_DOUBLE_EPSILON = float(np.finfo(np.float64).eps)


def slips(state: Losses, display: Display) -> Iterator[Slip]:
    if state.is_regression:
        yield from _squared_slips("squared", state.error, state.half)
        yield from _huber_slips(state.error, state.delta)
        return
    yield from _squared_slips("brier", state.probability - state.label, state.half)
    for value, cause in (
        *_cross_entropy_slips(state.label, state.probability),
        *_clamps(state.label, state.probability),
    ):
        yield Slip("bce", display.shown(float(value)), cause)
    if state.on_logits:
        slope = float(losses.binary_cross_entropy_slope(state.label, state.probability))
        cause = "That is the slope by the probability. By the logit, multiply it by the sigmoid's slope, p (1 − p)."
        yield Slip("bce_slope", display.shown(slope), cause)
        slope = float(losses.squared_slope(state.probability - state.label, state.half))
        yield Slip("brier_slope", slope, cause)
    else:
        cause = "That is p − y, the slope by the logit. This one is by the probability."
        yield Slip("bce_slope", display.shown(state.probability - state.label), cause)


def _squared_slips(name: str, error: float, half: bool) -> Iterator[Slip]:
    cause = (
        "That leaves out the ½, as PyTorch, Keras and scikit-learn do. This scene uses it."
        if half
        else "That includes the ½. This scene leaves it out, as the libraries do."
    )
    yield Slip(name, float(losses.squared(error, not half)), cause)
    if name == "squared":
        yield Slip("squared_slope", float(losses.squared_slope(error, not half)), cause)
    yield Slip(name, abs(error), "That is the size of the error, not its square: a root mean square gives this.")


def _huber_slips(error: float, delta: float) -> Iterator[Slip]:
    huber, size = float(losses.huber(error, delta)), abs(error)
    smooth = "That is smooth L1, PyTorch's SmoothL1Loss with beta = δ, which is Huber divided by δ."
    yield Slip("huber", huber / delta, smooth)
    yield Slip("huber_slope", float(losses.huber_slope(error, delta)) / delta, smooth)
    yield Slip("huber", 2 * huber, "That leaves out the ½, as scikit-learn's HuberRegressor does. Huber always has it.")
    if size > delta:
        parabola = "That stays on the parabola. Beyond δ, Huber follows a straight line."
        yield Slip("huber", size**2 / 2, parabola)
        yield Slip("huber_slope", error, parabola)
        yield Slip("huber", delta * size, "That forgets to take δ²/2 off the line, which makes it meet the parabola.")
    else:
        yield Slip("huber", delta * (size - delta / 2), "That is the straight line. Within δ, Huber is the parabola.")
    if delta != 1:
        yield Slip("huber", float(losses.huber(error, 1)), "That uses δ = 1, the libraries' default.")


def _cross_entropy_slips(label: float, probability: float) -> Iterator[tuple[Real, str]]:
    loss = losses.binary_cross_entropy
    yield loss(1 - label, probability), "That scores the other label: p is the probability of label 1."
    yield loss(probability, label), "The label and the prediction were swapped."
    yield losses.logit_cross_entropy(label, probability), "That takes p for a logit, so the sigmoid is applied twice."
    yield loss(0.5, probability) * 2, "That adds both terms in full. Each must be multiplied by its label's share."
    if 0 < label < 1:
        yield loss(round(label), probability), "That rounds the label. A soft label keeps both terms."
        yield losses.surprise(probability) * label, "That is the first term alone. A soft label keeps both."
        divergence = loss(label, probability) - loss(label, label)
        yield divergence, "That is the KL divergence: the cross-entropy less its floor, the label's entropy."
    else:
        yield abs(label - probability), "That is the probability given to the wrong label, with no log."


def _clamps(label: float, probability: float) -> Iterator[tuple[Real, str]]:
    """Libraries never return ∞, and each avoids it in its own way."""
    terms = np.array([losses.surprise(probability), losses.surprise_of_other(probability)])
    shares = np.array([label, 1 - label])
    if terms.max() > _PYTORCH_CAP:
        yield shares @ np.minimum(terms, _PYTORCH_CAP), "That is PyTorch's BCELoss, which caps each −log at 100."
    if min(probability, 1 - probability) < _DOUBLE_EPSILON:
        clipped = np.clip(probability, _DOUBLE_EPSILON, 1 - _DOUBLE_EPSILON)
        cause = "That is scikit-learn's log_loss, which clips the probability 2.2×10⁻¹⁶ short of 0 and 1."
        yield losses.binary_cross_entropy(label, clipped), cause
    if min(probability, 1 - probability) < _KERAS_EPSILON:
        cause = "That is Keras's binary cross-entropy, which clips the probability 10⁻⁷ short of 0 and 1."
        # In Keras's single precision, 1 − 10⁻⁷ rounds to a little less.
        for highest in (1 - _KERAS_EPSILON, float(np.float32(1 - _KERAS_EPSILON))):
            yield losses.binary_cross_entropy(label, np.clip(probability, _KERAS_EPSILON, highest)), cause


def recipes(state: Losses, display: Display) -> dict[str, str]:
    lines = _regression_lines(state) if state.is_regression else _classification_lines(state, display)
    given = (
        f"error, delta = {state.error!r}, {state.delta!r}"
        if state.is_regression
        else f"y, p = {state.label!r}, np.float64({state.probability!r})"
    )
    return {name: f"import numpy as np\n{given}\nprint({line})" for name, line in lines.items()}


def _regression_lines(state: Losses) -> dict[str, str]:
    lines = {
        "squared": "error**2 / 2" if state.half else "error**2",
        "squared_slope": "error" if state.half else "2 * error",
        "absolute": "np.abs(error)",
        "huber": "error**2 / 2 if np.abs(error) <= delta else delta * (np.abs(error) - delta / 2)",
        "huber_slope": "np.clip(error, -delta, delta)",
    }
    return lines | ({"absolute_slope": "np.sign(error)"} if state.error else {})


def _classification_lines(state: Losses, display: Display) -> dict[str, str]:
    unit = " / np.log(2)" if display.unit == "bits" else ""
    one, zero = "-np.log(p)", "-np.log1p(-p)"
    # A term that the label switches off is left out, since 0 × ∞ would be NaN.
    bce = {1.0: one, 0.0: zero}.get(state.label, "(-y * np.log(p) - (1 - y) * np.log1p(-p))")
    by_probability = {1.0: "-1 / p", 0.0: "1 / (1 - p)"}.get(state.label, "(p - y) / (p * (1 - p))")
    chain = " * p * (1 - p)" if state.on_logits else ""
    return {
        "bce": bce + unit,
        "bce_slope": ("(p - y)" if state.on_logits else by_probability) + unit,
        "if_one": one + unit,
        "if_zero": zero + unit,
        "floor": ("(-y * np.log(y) - (1 - y) * np.log1p(-y))" + unit) if 0 < state.label < 1 else "0.0",
        "logit": "np.log(p) - np.log1p(-p)",
        "linear": "y * (1 - p) + (1 - y) * p",
        "linear_slope": "(1 - 2 * y)" + chain,
        "zero_one": "1 - y if p >= 0.5 else y",
        "brier": "(p - y) ** 2" + (" / 2" if state.half else ""),
        "brier_slope": ("(p - y)" if state.half else "2 * (p - y)") + chain,
    }
