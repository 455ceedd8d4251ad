"""Losses of one example, each beside its slope. An error is prediction − target; logs are natural."""

import numpy as np

from core.arrays import Array, Real


def squared(error: Real, half: bool) -> Array:
    return np.asarray(np.square(error) * (0.5 if half else 1.0))


def squared_slope(error: Real, half: bool) -> Array:
    return np.asarray(error * (1.0 if half else 2.0))


def absolute(error: Real) -> Array:
    return np.asarray(np.abs(error))


def absolute_slope(error: Real) -> Array:
    """At the corner any slope from −1 to 1 fits; like the libraries, take 0."""
    return np.asarray(np.sign(error))


def huber(error: Real, delta: float) -> Array:
    """Half the squared error within `delta` of zero, and its tangent lines beyond."""
    size = np.abs(error)
    inner = np.minimum(size, delta)
    return np.asarray(inner * (size - inner / 2))


def huber_slope(error: Real, delta: float) -> Array:
    return np.asarray(np.clip(error, -delta, delta))


def weighted(weight: Real, amount: Real) -> Array:
    """weight × amount, where a weight of 0 switches off even an infinite amount: 0 log 0 is 0."""
    return np.asarray(weight * np.where(np.equal(weight, 0), 0.0, amount) + 0.0)


def surprise(probability: Real) -> Array:
    """−log p, which is ∞ at 0."""
    with np.errstate(divide="ignore"):
        return np.asarray(0.0 - np.log(probability))


def surprise_of_other(probability: Real) -> Array:
    """−log(1 − p). Forming 1 − p first would round a tiny p away."""
    with np.errstate(divide="ignore"):
        return np.asarray(0.0 - np.log1p(-probability))


def binary_cross_entropy(label: Real, probability: Real) -> Array:
    return weighted(label, surprise(probability)) + weighted(1 - label, surprise_of_other(probability))


def binary_cross_entropy_slope(label: Real, probability: Real) -> Array:
    """By the probability: (p − y) / (p (1 − p)). A certain, right prediction gives 0/0, whose limit is ±1."""
    miss = np.subtract(probability, label)
    certain_and_right = (miss == 0) & (np.equal(label, 0) | np.equal(label, 1))
    with np.errstate(all="ignore"):
        return np.where(certain_and_right, 1 - 2 * label, miss / (probability * (1 - probability)))


def lesser_odds(logit: Real) -> Array:
    """e^−|z|, the odds of the less likely outcome. Unlike e^z, it never overflows."""
    return np.asarray(np.exp(np.copysign(logit, -1.0)))


def sigmoid_and_slope(logit: Real) -> tuple[Array, Array]:
    # 1 / (1 + e^−z) to the right of 0, and e^z / (1 + e^z) to the left.
    odds = lesser_odds(logit)
    total = 1.0 + odds
    return np.asarray(np.maximum(odds, np.sign(logit)) / total), np.asarray(odds / (total * total))


def sigmoid(logit: Real) -> Array:
    return sigmoid_and_slope(logit)[0]


def sigmoid_slope(logit: Real) -> Array:
    return sigmoid_and_slope(logit)[1]


def logit_of(probability: Real) -> Array:
    return surprise_of_other(probability) - surprise(probability)


def softplus(logit: Real) -> Array:
    """log(1 + e^z), which is −log sigmoid(−z)."""
    return np.asarray(np.maximum(logit, 0) + np.log1p(lesser_odds(logit)))


def logit_cross_entropy(label: Real, logit: Real) -> Array:
    """Binary cross-entropy of sigmoid(logit), exact even where the sigmoid rounds to 0 or 1."""
    return weighted(label, softplus(-logit)) + weighted(1 - label, softplus(logit))


def logit_cross_entropy_slope(label: Real, logit: Real) -> Array:
    """By the logit: p − y, in a form that keeps its digits as p nears 1."""
    odds, side = lesser_odds(logit), np.copysign(1.0, logit)
    return np.asarray(np.maximum(side, 0.0) - label - side * odds / (1.0 + odds))
