"""TensorBoard's smoothing: an exponential moving average, corrected for having started from zero."""

import math

import numpy as np

from core.arrays import Array

_BLOCK = 32


def smoothed(values: Array, weight: float) -> Array:
    """mₜ = w·mₜ₋₁ + (1 − w)·yₜ from m₀ = 0, divided by 1 − wᵗ. NaN and ∞ stay, and are not averaged."""
    if weight == 0:
        return values
    finite = np.isfinite(values)
    if not finite.all():
        result = values.copy()
        result[finite] = smoothed(values[finite], weight)
        return result
    with np.errstate(over="ignore", under="ignore", invalid="ignore"):
        average = _decaying_sums((1 - weight) * values, weight)
        # Further on, wᵗ is too small to change a float.
        early = min(len(values), math.ceil(-40 / math.log(weight)))
        average[:early] /= -np.expm1(np.arange(1, early + 1) * math.log(weight))
    # An average cannot leave the range of its values, though rounding may.
    return np.clip(average, values.min(initial=np.inf), values.max(initial=-np.inf), out=average)


def _decaying_sums(terms: Array, weight: float) -> Array:
    """sₜ = w·sₜ₋₁ + termₜ, with no loop in Python.

    Within a block the recurrence is one matrix product. What each block hands to the next obeys
    the same recurrence, with w to the power of the block's length.
    """
    blocks = np.zeros((-(-len(terms) // _BLOCK), _BLOCK))
    blocks.ravel()[: len(terms)] = terms
    lags = np.arange(_BLOCK) - np.arange(_BLOCK)[:, None]
    decay = np.triu(weight ** np.abs(lags))
    if len(blocks) > 1:
        block_ends = _decaying_sums(blocks @ decay[:, -1], weight**_BLOCK)
        blocks[1:, 0] += weight * block_ends[:-1]
    return np.asarray((blocks @ decay).ravel()[: len(terms)])
