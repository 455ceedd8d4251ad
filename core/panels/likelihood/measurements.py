"""The loss of measurements under a density."""

import math
from functools import lru_cache

import numpy as np

from core.arrays import Array, frozen
from core.panels.likelihood.estimate import mean_penalties
from core.panels.likelihood.noise import Noise
from core.panels.likelihood.sample import Sample, sample_of
from core.panels.likelihood.state import SCALES, Likelihood

_mean_penalty = lru_cache(maxsize=8)(Sample.mean_penalty)


def mean_penalty(state: Likelihood, centre: float) -> float:
    return _mean_penalty(sample_of(state.data), state.noise, centre)


def mean_nll(state: Likelihood, centre: float) -> float:
    return mean_penalty(state, centre) + state.noise.constant


def error_unit(state: Likelihood) -> float:
    """What turns ρ into the familiar loss: σ² gives half the squared error, and b the absolute error."""
    return 1.0 if state.model == "shaped" else float(state.scale**state.noise.tails)


def pulls(state: Likelihood) -> Array:
    return state.noise.pull(state.data - state.mean)


def mean_pull(state: Likelihood) -> float:
    """Minus the slope of the mean loss. Pulls that cancel up to rounding give exactly 0."""
    each = sample_of(state.data).pulls(state.noise, state.mean)
    total = float(each.sum())
    return 0.0 if abs(total) <= 1e-11 * np.abs(each).sum() else total / len(state.data) / state.scale


def best_scale(state: Likelihood) -> float | None:
    """For the current mean: the root mean squared error, or the mean absolute one. None if that is 0."""
    if state.model == "shaped":
        return None
    power = state.noise.tails
    scale = float(np.mean(np.abs(state.data - state.mean) ** power) ** (1 / power))
    return scale if SCALES[0] <= scale <= SCALES[1] else None


def interval(state: Likelihood) -> tuple[float, float]:
    if state.interval is None:
        return state.mean - state.scale / 2, state.mean + state.scale / 2
    return float(state.interval.min()), float(state.interval.max())


def mass(state: Likelihood) -> float:
    low, high = interval(state)
    return state.noise.mass(low - state.mean, high - state.mean)


def binned_masses(state: Likelihood, low: float, high: float, most: int) -> tuple[Array, Array]:
    """Edges of bins from `low` to `high`, like the interval and in step with it, and each bin's probability.

    Where that makes more than `most` bins, each one given stands for a run of them.
    """
    start, end = interval(state)
    width = end - start
    if high - low < (most - 2) * width:
        edges = low - (low - start) % width + width * np.arange(math.ceil((high - low) / width) + 2)
    else:
        edges = np.linspace(low, high, most + 1)
    errors = (edges[:-1] + edges[1:]) / 2 - state.mean
    return edges, np.array([state.noise.mass(error - width / 2, error + width / 2) for error in errors.tolist()])


def peak_density(state: Likelihood) -> float:
    return math.exp(-state.noise.constant)


@lru_cache(maxsize=4)
def cost_curve(sample: Sample, noise: Noise, low: float, high: float) -> tuple[Array, Array]:
    """Centres from `low` to `high` and the mean loss at each, for drawing. Many points are taken in groups."""
    values, shares = sample.groups
    corners = values[(values > low) & (values < high)] if noise.tails < 2 else values[:0]
    centres = np.union1d(np.linspace(low, high, max(400 - 2 * len(values), 100)), corners)
    return frozen(centres), frozen(mean_penalties(centres, values, shares, noise) + noise.constant)
