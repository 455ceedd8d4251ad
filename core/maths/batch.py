"""Cross-entropy and accuracy of N examples over K classes, in nats. `targets` are class indices from 0.

With a one-hot target the loss is −log(own / (own + others)) = log(1 + others / own), where `own` is the
true class's weight. In that form a loss of 4e-18 keeps its digits, and rows need not be normalised first.
"""

import numpy as np

from core.arrays import Array, Indices
from core.maths.losses import surprise
from core.maths.softmax import log_softmax

_BLOCK_CELLS = 60_000
"""Few enough to stay in the processor's cache from one operation to the next."""

_LEAST_EXACT = 1e-290
"""Smaller weights may have lost digits to underflow."""


def _weighed(scores: Array, targets: Indices, weigh: np.ufunc) -> tuple[Array, Indices]:
    """Each example's loss, and the examples whose weights are too large or too small for it to be trusted."""
    count, classes = scores.shape
    losses, trusted = np.empty(count), np.empty(count, np.bool_)
    size, ones = max(_BLOCK_CELLS // classes, 1), np.ones(classes)
    with np.errstate(all="ignore"):
        for start in range(0, count, size):
            rows = slice(start, start + size)
            weights = weigh(scores[rows], dtype=np.float64, order="C")
            true_cells = targets[rows] + np.arange(0, weights.size, classes)
            own = weights.take(true_cells)
            weights.ravel()[true_cells] = 0
            others = weights @ ones  # numpy's own sum is slow along short rows
            np.log1p(others / own, out=losses[rows])
            trusted[rows] = (np.minimum(own, others) > _LEAST_EXACT) & (own + losses[rows] < np.inf)
    return losses, np.flatnonzero(~trusted)


def losses_from_probabilities(probabilities: Array, targets: Indices) -> Array:
    """−log of each true class's share of its row. A share of 0 costs ∞: nothing is clipped."""
    losses, doubtful = _weighed(probabilities, targets, np.positive)
    # others / own overflows below 1e-308, where the loss is still finite.
    far = doubtful[np.isinf(losses[doubtful])]
    losses[far] = surprise(probabilities[far, targets[far]] / probabilities[far].sum(axis=1))
    return losses


def losses_from_logits(logits: Array, targets: Indices) -> Array:
    """−log softmax at each true class. A logit of −∞ masks its class."""
    # Few logits are beyond ±660, so only those rows pay for subtracting their largest.
    losses, far = _weighed(logits, targets, np.exp)
    losses[far] = 0.0 - log_softmax(logits[far])[np.arange(len(far)), targets[far]]
    return losses


def picks(scores: Array) -> Indices:
    """The class that each row of probabilities or logits favours. A tie goes to the first."""
    return np.asarray(scores.argmax(axis=1))


def accuracy(scores: Array, targets: Indices) -> float:
    return float(np.mean(picks(scores) == targets))


def total(losses: Array) -> float:
    with np.errstate(over="ignore"):
        return float(losses.sum())


def mean(losses: Array) -> float:
    """Finite whenever every loss is, even if their sum is not."""
    whole = total(losses)
    return whole / len(losses) if whole < np.inf else total(losses / len(losses))


def perplexity(mean_loss: float) -> float:
    """The number of equally likely choices that would cost as much."""
    with np.errstate(over="ignore"):
        return float(np.exp(mean_loss))
