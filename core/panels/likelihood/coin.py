"""Tosses of a coin, and the steps that turn their likelihood into binary cross-entropy."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from core.arrays import Array, Real, frozen
from core.maths import losses
from core.panels.likelihood.state import MOST_SEED, Likelihood
from core.state.display import Display

LOG_SMALLEST = math.log(math.ulp(0.0))
"""The log of the smallest positive float. A product much below it rounds to 0."""


class Counts(NamedTuple):
    """All that the likelihood of one shared bias depends on."""

    heads: int
    tails: int

    @property
    def total(self) -> int:
        return self.heads + self.tails

    @property
    def estimate(self) -> float:
        return self.heads / self.total

    def log_likelihood(self, bias: Real) -> Array:
        of_heads = losses.weighted(self.heads, losses.surprise(bias))
        return 0.0 - of_heads - losses.weighted(self.tails, losses.surprise_of_other(bias))

    @property
    def underflows(self) -> bool:
        """Whether the product rounds to 0 even at its peak."""
        return math.exp(self.log_likelihood(self.estimate)) == 0

    def log_likelihood_slope(self, bias: float) -> float:
        """heads / μ − tails / (1 − μ). Over one denominator, it is exactly 0 at the estimate."""
        if 0 < bias < 1:
            return self.total * (self.estimate - bias) / bias / (1 - bias)
        return -self.total * float(losses.binary_cross_entropy_slope(self.estimate, bias))

    def likelihood_slope(self, bias: float) -> float:
        heads, tails = self
        if heads and tails:
            return self.total * (self.estimate - bias) * bias ** (heads - 1) * (1 - bias) ** (tails - 1) + 0.0
        return heads * bias ** (heads - 1) if heads else 0.0 - tails * (1 - bias) ** (tails - 1)

    @property
    def log_area(self) -> float:
        """The log of ∫ likelihood dμ, which is heads! tails! / (N + 1)!."""
        return math.lgamma(self.heads + 1) + math.lgamma(self.tails + 1) - math.lgamma(self.total + 2)


def tosses(state: Likelihood) -> Array:
    """The data, then the hidden coin's tosses."""
    if not state.tossed:
        return state.data
    return np.append(state.data, _hidden_tosses(state.seed, state.true_bias, len(state.data), state.tossed))


@lru_cache(maxsize=2)
def _hidden_tosses(seed: int, bias: float, skipped: int, count: int) -> Array:
    return frozen((np.random.default_rng(seed).random(skipped + count)[skipped:] < bias).astype(np.float64))


def new_coin(state: Likelihood) -> dict[str, object]:
    """The keys of another hidden coin, tossed once."""
    seed = (state.seed + 1) % (MOST_SEED + 1)
    bias = int(np.random.default_rng((seed, 1)).integers(2, 19)) / 20
    return {"seed": seed, "true_bias": bias, "data": _hidden_tosses(seed, bias, 0, 1), "biases": [], "reveal": False}


@lru_cache(maxsize=4)
def counts(state: Likelihood) -> Counts:
    outcomes = tosses(state)
    heads = int(outcomes.sum())
    return Counts(heads, len(outcomes) - heads)


def biases(state: Likelihood) -> Array:
    """The probability of heads that each toss is given."""
    each = np.full(len(state.data) + state.tossed, state.mean)
    if state.unlocked:
        each[: len(state.biases)] = state.biases[: len(each)]
    return each


@lru_cache(maxsize=2)
def toss_losses(state: Likelihood) -> Array:
    """−log of the probability that each toss is given."""
    if state.unlocked:
        return frozen(losses.binary_cross_entropy(tosses(state), biases(state)))
    return frozen(np.where(tosses(state) == 1, losses.surprise(state.mean), losses.surprise_of_other(state.mean)))


def log_likelihood(state: Likelihood) -> float:
    return float(0.0 - toss_losses(state).sum() if state.unlocked else counts(state).log_likelihood(state.mean))


def running_losses(state: Likelihood, most: int) -> tuple[Array, Array, Array]:
    """At most `most` values of n, with the summed and the mean loss of the first n tosses."""
    sums = np.cumsum(toss_losses(state))
    n = np.rint(np.linspace(1, len(sums), min(most, len(sums))))
    sums = sums[n.astype(np.intp) - 1]
    return n, sums, sums / n


def staged(stage: str, log_likelihood: Real, count: int, display: Display) -> Array:
    """What a step makes of a log-likelihood. Each step after the product is linear, so it suits slopes too."""
    if stage == "product":
        return np.asarray(np.exp(log_likelihood))
    factor = {"log": 1, "negate": -1, "divide": -1 / count}[stage]
    return display.shown(np.asarray(factor * log_likelihood + 0.0))


def stage_slope(state: Likelihood, display: Display) -> float:
    tally = counts(state)
    if state.stage == "product":
        return tally.likelihood_slope(state.mean)
    return float(staged(state.stage, tally.log_likelihood_slope(state.mean), tally.total, display))
