"""A model, a loss and the points that they are fitted to.

Weights are [intercept] or [intercept, slope]. A point's score is intercept + slope · x. The constant and the
line predict the score itself; the logistic model takes it as a logit and predicts its sigmoid.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from core.arrays import Array, Real
from core.maths import losses

_BLOCK = 32_768
"""How many losses to work out at once, so that they stay in the processor's cache."""


def cauchy(error: Real, delta: float) -> Array:
    """Half the squared error near zero, but only logarithmic beyond `delta`."""
    return np.asarray(delta**2 / 2 * np.log1p(np.square(error / delta)))


def cauchy_slope(error: Real, delta: float) -> Array:
    return np.asarray(error / (1 + np.square(error / delta)))


class Loss(NamedTuple):
    name: str
    delta: float = 1.0
    half: bool = True

    def of(self, error: Array) -> Array:
        if self.name == "squared":
            return losses.squared(error, self.half)
        if self.name == "absolute":
            return losses.absolute(error)
        return losses.huber(error, self.delta) if self.name == "huber" else cauchy(error, self.delta)

    def slope(self, error: Array) -> Array:
        if self.name == "squared":
            return losses.squared_slope(error, self.half)
        if self.name == "absolute":
            return losses.absolute_slope(error)
        return losses.huber_slope(error, self.delta) if self.name == "huber" else cauchy_slope(error, self.delta)


def loss_named(name: str, delta: float, half: bool) -> Loss:
    """Without the settings that it ignores, so that changing those recomputes nothing."""
    return Loss(name, delta if name in ("huber", "cauchy") else 1.0, half or name != "squared")


@dataclass(frozen=True, eq=False)
class Points:
    """Compared by the identity of its arrays, which scenes share, so that it is a quick key for a cache."""

    x: Array
    y: Array

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Points) and self.x is other.x and self.y is other.y

    def __hash__(self) -> int:
        return hash((id(self.x), id(self.y)))

    def __len__(self) -> int:
        return len(self.x)


def scores(weights: Array, x: Real) -> Array:
    """One score for each x or, for rows of weights, one row of scores each."""
    slope = weights[..., 1:] if weights.shape[-1] == 2 else 0.0
    return np.asarray(weights[..., :1] + slope * x)


class Problem(NamedTuple):
    model: str
    loss: Loss
    points: Points

    @property
    def size(self) -> int:
        """The number of weights."""
        return 1 if self.model == "constant" else 2

    @property
    def is_convex(self) -> bool:
        return self.loss.name == "bce" if self.model == "logistic" else self.loss.name != "cauchy"

    @property
    def is_quadratic(self) -> bool:
        return self.model != "logistic" and self.loss.name == "squared"

    def predictions(self, weights: Array, x: Real) -> Array:
        score = scores(weights, x)
        return losses.sigmoid(score) if self.model == "logistic" else score

    def losses_at(self, score: Array, y: Array) -> Array:
        if self.loss.name == "bce":
            # softplus(score) (1 − y) + softplus(−score) y, with the one logarithm that they share
            return np.asarray(score * ((score > 0) - y) + np.log1p(losses.lesser_odds(score)))
        return self.loss.of((losses.sigmoid(score) if self.model == "logistic" else score) - y)

    def slopes_at(self, score: Array, y: Array) -> Array:
        """Each loss's derivative by its score."""
        if self.model != "logistic":
            return self.loss.slope(score - y)
        if self.loss.name == "bce":
            return losses.logit_cross_entropy_slope(y, score)
        prediction, gain = losses.sigmoid_and_slope(score)
        return self.loss.slope(prediction - y) * gain

    def losses(self, weights: Array) -> Array:
        return self.losses_at(scores(weights, self.points.x), self.points.y)

    def cost(self, weights: Array) -> float:
        """The mean loss."""
        return float(self.losses(weights).mean())

    def costs(self, rows: Array, shares: Array | None = None) -> Array:
        """The cost of each row of weights. `shares` weighs the points unequally."""
        count = len(self.points)
        shares = np.full(count, 1 / count) if shares is None else shares
        # One matrix product gives the scores several times as fast as broadcasting does.
        features, at_once = np.array((np.ones(count), self.points.x)[: self.size]), max(_BLOCK // count, 1)
        blocks = (rows[at : at + at_once] @ features for at in range(0, len(rows), at_once))
        return np.concatenate([self.losses_at(score, self.points.y) @ shares for score in blocks])

    def gradient(self, weights: Array) -> Array:
        """The cost's derivative by each weight."""
        x, y = self.points.x, self.points.y
        slopes = self.slopes_at(scores(weights, x), y)
        return np.array([slopes.mean(), (slopes * x).mean()][: self.size])


def steepest_curvature(model: str, x: Array) -> float:
    """The largest eigenvalue of the Hessian of half the mean squared error of the scores."""
    if model == "constant":
        return 1.0
    mean, mean_square = float(x.mean()), float(x @ x) / len(x)
    return (1 + mean_square) / 2 + float(np.hypot((1 - mean_square) / 2, mean))
