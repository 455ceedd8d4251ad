"""Cross-entropy and accuracy of N examples over K classes, in nats. `targets` are class indices from 0.

With a one-hot target the loss is −log(own / (own + others)) = log(1 + others / own), where `own` is the
true class's weight. In that form a loss of 4e-18 keeps its digits, and rows need not be normalised first.
"""

from collections.abc import Iterator

import numpy as np

from core.arrays import Array, Indices
from core.maths.losses import surprise
from core.maths.softmax import log_softmax

_BLOCK_CELLS = 60_000
"""Few enough to stay in the processor's cache from one operation to the next."""


def _blocks(scores: Array, targets: Indices) -> Iterator[tuple[slice, Array, Indices]]:
    """Runs of examples: which they are, a scratch copy with one row a class, and the true classes' places in it.

    numpy is quick along a long row and slow along a short one, hence the turn.
    """
    size = max(_BLOCK_CELLS // scores.shape[1], 1)
    for start in range(0, len(scores), size):
        rows = slice(start, start + size)
        block = scores[rows].T.astype(np.float64, order="C")
        count = block.shape[1]
        yield rows, block, targets[rows] * count + np.arange(count)


def losses_from_probabilities(probabilities: Array, targets: Indices) -> Array:
    """−log of each true class's share of its row. A share of 0 costs ∞: nothing is clipped."""
    losses = np.empty(len(probabilities))
    with np.errstate(divide="ignore", over="ignore"):
        for rows, block, true_cells in _blocks(probabilities, targets):
            own = block.take(true_cells)
            block.ravel()[true_cells] = 0
            np.log1p(block.sum(axis=0) / own, out=losses[rows])
    # others / own overflows below 1e-308, where the loss is still finite.
    far = np.flatnonzero(np.isinf(losses))
    losses[far] = surprise(probabilities[far, targets[far]] / probabilities[far].sum(axis=1))
    return losses


def losses_from_logits(logits: Array, targets: Indices) -> Array:
    """−log softmax at each true class. A logit of −∞ masks its class."""
    losses = np.empty(len(logits))
    with np.errstate(over="ignore", invalid="ignore"):
        for rows, block, true_cells in _blocks(logits, targets):
            block -= block.take(true_cells)
            np.exp(block, out=block)
            block.ravel()[true_cells] = 0
            np.log1p(block.sum(axis=0), out=losses[rows])
    # Measuring from the true logit saves finding the largest, but overflows for a loss above 709.
    far = np.flatnonzero(~np.isfinite(losses))
    losses[far] = -log_softmax(logits[far])[np.arange(len(far)), targets[far]]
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
