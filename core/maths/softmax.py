"""Softmax and cross-entropy along the last axis, in nats. A logit of −∞ masks its class."""

import numpy as np
from numpy.typing import NDArray

from core.arrays import Array
from core.errors import InputError
from core.maths.losses import surprise, weighted

_BLOCK = 50_000
_MOST_ROUNDING = 0.1
"""A sum further than this from 1 is a mistake, however coarse its entries."""


def log_softmax(logits: Array, temperature: float = 1.0) -> Array:
    top = logits.argmax(axis=-1, keepdims=True)
    with np.errstate(over="ignore"):
        shifted = (logits - np.take_along_axis(logits, top, axis=-1)) / temperature
    # The top class adds exactly 1 to the sum. Leaving it to log1p keeps a loss of 4e-18 from rounding to 0.
    others = np.exp(shifted)
    np.put_along_axis(others, top, 0.0, axis=-1)
    return np.asarray(shifted - np.log1p(others.sum(axis=-1, keepdims=True)))


def softmax(logits: Array, temperature: float = 1.0) -> Array:
    return np.exp(log_softmax(logits, temperature))


def cross_entropy(target: Array, log_probabilities: Array) -> Array:
    return np.asarray(weighted(target, -log_probabilities).sum(axis=-1))


def entropy(distribution: Array) -> Array:
    return np.asarray(weighted(distribution, surprise(distribution)).sum(axis=-1))


def kl_terms(target: Array, log_probabilities: Array) -> Array:
    """t log(t/p) for each class."""
    return weighted(target, -_log_ratio(target, log_probabilities))


def kl_divergence(target: Array, log_probabilities: Array) -> Array:
    """Σ t log(t/p). Adding p − t, which sums to 0, to each term leaves none negative, so none cancel."""
    terms = kl_terms(target, log_probabilities) + _excess(target, log_probabilities)
    return np.asarray(np.maximum(terms, 0.0).sum(axis=-1))


def cross_entropy_gradient(target: Array, log_probabilities: Array, temperature: float = 1.0) -> Array:
    """By the logits: (p − t) / temperature."""
    return _excess(target, log_probabilities) / temperature


def _excess(target: Array, log_probabilities: Array) -> Array:
    """p − t. Where the two are close, t (p/t − 1) keeps the digits that the subtraction would lose."""
    gap = _log_ratio(target, log_probabilities)
    close = (target > 0) & (np.abs(gap) < 1)
    return np.where(close, target * np.expm1(np.clip(gap, -1, 1)), np.exp(log_probabilities) - target)


def _log_ratio(target: Array, log_probabilities: Array) -> Array:
    """log(p/t) where t > 0. It is exactly 0 where p and t differ only by the rounding of t and the logs."""
    log_target = np.log(np.where(target > 0, target, 1.0))
    gap = log_probabilities - log_target
    return np.where((log_target < 0) & (np.abs(gap) < 4e-15 * (1 - log_target)), 0.0, gap)


def check_distribution(probabilities: Array, key: str) -> None:
    """Refuse rows that miss 1 by more than their own rounding explains: 0.33, 0.33, 0.33 passes."""
    rows = np.atleast_2d(probabilities)
    totals = rows.sum(axis=1)
    # Single precision, which most models use, explains this much by itself.
    suspects = np.flatnonzero(np.abs(totals - 1) > 1e-6)
    # A block at a time, to stay within the processor's cache and to stop soon after a fault.
    block = max(_BLOCK // max(rows.shape[1], 1), 1)
    for start in range(0, len(suspects), block):
        indices = suspects[start : start + block]
        faults = indices[~_explained_by_rounding(rows[indices], totals[indices])]
        if faults.size:
            place = f"{key}.{faults[0] + 1}" if probabilities.ndim > 1 else key
            raise InputError(f"must sum to 1, not {totals[faults[0]]:.6g}", place)


def _explained_by_rounding(rows: Array, totals: Array) -> NDArray[np.bool_]:
    """Whether each row could sum to 1 had its entries not been rounded to the decimals that it shows."""
    miss = np.abs(totals - 1)
    # A zero cannot have been rounded up.
    entries = np.where(totals > 1, np.count_nonzero(rows, axis=1), rows.shape[1])
    # The most decimals at which half a digit on each entry more than covers the miss. The row must show no more.
    decimals = np.ceil(np.log10(entries / 2 / (miss + 1e-12))) - 1
    scaled = rows * 10.0 ** decimals[:, None]
    is_rounded = (np.abs(scaled - np.rint(scaled)) <= 1e-7 * scaled).all(axis=1)
    return np.asarray(is_rounded & (decimals >= 1) & (miss <= _MOST_ROUNDING + 1e-12))


def normalised(probabilities: Array) -> Array:
    return np.asarray(probabilities / probabilities.sum(axis=-1, keepdims=True))
