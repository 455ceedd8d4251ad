"""Softmax and cross-entropy along the last axis, in nats. A logit of −∞ masks its class."""

import numpy as np

from core.arrays import Array
from core.errors import InputError
from core.maths.losses import surprise, weighted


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


def check_distribution(probabilities: Array, key: str) -> None:
    """Refuse rows that miss 1 by more than their own rounding explains: 0.33, 0.33, 0.33 passes."""
    rows = np.atleast_2d(probabilities)
    totals = rows.sum(axis=1)
    # Single precision, which most models use, explains this much by itself.
    for index in np.flatnonzero(np.abs(totals - 1) > 1e-6):
        if totals[index] == 0 or abs(totals[index] - 1) > _rounding_allowance(rows[index]):
            place = f"{key}.{index + 1}" if probabilities.ndim > 1 else key
            raise InputError(f"must sum to 1, not {totals[index]:.6g}", place)


def _rounding_allowance(row: Array) -> float:
    """How far the sum can be from 1 if each entry was rounded to the decimals that the row shows."""
    places = next((n for n in range(1, 16) if np.allclose(row.round(n), row, rtol=1e-7, atol=0)), 16)
    half_digit = 0.5 * 10.0**-places
    # A zero cannot have been rounded up. Rounding at every entry's very limit is no explanation either.
    entries = np.count_nonzero(row) if row.sum() > 1 else len(row)
    return min(entries * half_digit - 1e-12, 0.1 + 1e-12)


def normalised(probabilities: Array) -> Array:
    return np.asarray(probabilities / probabilities.sum(axis=-1, keepdims=True))
