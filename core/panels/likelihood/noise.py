"""One family of densities, f(x) = exp(−ρ(z)) / (scale · Z) with z = (x − μ) / scale, and their losses.

ρ is a parabola out to |z| = peak, and grows like |z|^tails / tails beyond. Tails of 2 give the Gaussian.
Tails of 1 give Huber's density, and the Laplace once the peak is 0.
"""

import math
from bisect import bisect_left
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from core.arrays import Array, Real

TAIL_MASS = 0.05
"""The tail is dragged by the point beyond which this much probability lies."""

# The trapezium rule over log u gives ∫ g(u) e^−u du, from 0 to ∞, to full precision.
_STEP = 0.25
_NODES = np.exp(np.arange(-76, 4.6, _STEP))
_WEIGHTS = _STEP * _NODES * np.exp(-_NODES)

_NO_PEAK = 1e-100
_DRAGGED_PEAKS = [step / 20 for step in range(61)]
_DRAGGED_TAILS = [step / 20 for step in range(5, 41)]


class Noise(NamedTuple):
    scale: float
    peak: float
    tails: float

    @property
    def name(self) -> str:
        if self.tails == 1:
            return "Huber" if self.peak else "Laplace"
        return "Gaussian" if self.tails == 2 else "heavy-tailed" if self.tails < 1 else "in-between"

    @property
    def curvature(self) -> float:
        """ρ″ within the peak. A sharp peak is taken as one too narrow to matter."""
        return float(max(self.peak, _NO_PEAK) ** (self.tails - 2))

    def penalty(self, z: Real) -> Array:
        """ρ(z)."""
        size, peak, tails = np.abs(z), self.peak, self.tails
        if tails == 2 or not peak:
            return np.asarray(size**tails / tails)
        within = self.curvature * np.minimum(size, peak) ** 2 / 2
        return np.asarray(within + (np.maximum(size, peak) ** tails - np.power(peak, tails)) / tails)

    def penalty_slope(self, z: Real) -> Array:
        """ρ′(z), taken as 0 at the tip of a sharp peak."""
        return np.asarray(z * np.maximum(np.abs(z), max(self.peak, _NO_PEAK)) ** (self.tails - 2))

    @property
    def constant(self) -> float:
        """log(scale · Z): the part of the loss that no choice of μ changes."""
        return math.log(self.scale) + math.log(_normaliser(self.peak, self.tails))

    def loss(self, error: Real) -> Array:
        """−log f at x − μ."""
        return self.penalty(error / self.scale) + self.constant

    def density(self, error: Real) -> Array:
        return np.exp(-self.loss(error))

    def pull(self, error: Real) -> Array:
        """How fast a point's loss falls as μ moves to the right."""
        return self.penalty_slope(error / self.scale) / self.scale

    def mass_beyond(self, error: float) -> float:
        """The probability that x − μ is above `error`."""
        tail = _area_beyond(abs(error) / self.scale, self.peak, self.tails) / _normaliser(self.peak, self.tails)
        return tail if error >= 0 else 1 - tail

    def mass(self, low: float, high: float) -> float:
        if low + high < 0:
            low, high = -high, -low  # in the right tail, where the two masses are small and keep their digits
        return max(self.mass_beyond(low) - self.mass_beyond(high), 0.0)

    @property
    def tail_start(self) -> float:
        return self.scale * _tail_start(self.peak, self.tails)

    def with_tail_start(self, error: float) -> Noise:
        """The round tails whose last TAIL_MASS starts nearest to `error`."""
        shapes = [self._replace(tails=tails) for tails in _DRAGGED_TAILS]
        return _nearest(shapes, lambda shape: -shape.mass_beyond(error), -TAIL_MASS)

    def with_height(self, height: float) -> Noise:
        """The round peak that is nearest to `height` tall. Past a sharp one, the tails go on to Laplace's."""
        sharper = [self._replace(peak=0.0, tails=tails) for tails in _DRAGGED_TAILS if 1 <= tails < self.tails]
        peaks = _DRAGGED_PEAKS if self.tails < 2 else [self.peak]
        shapes = sharper + [self._replace(peak=peak) for peak in peaks]
        return _nearest(shapes, lambda shape: -math.exp(-shape.constant), -height)


def _nearest(shapes: list[Noise], rising: Callable[[Noise], float], wanted: float) -> Noise:
    after = bisect_left(shapes, wanted, key=rising)
    return min(shapes[max(after - 1, 0) : after + 1], key=lambda shape: abs(rising(shape) - wanted))


def _area_beyond(z: float, peak: float, tails: float) -> float:
    """∫ exp(−ρ) from z ≥ 0 to ∞."""
    shape, start = Noise(1.0, peak, tails), max(z, peak)
    # Beyond the peak, substitute u = ρ − ρ(start). What is left is an incomplete gamma function.
    height = math.exp(-float(shape.penalty(start)))
    outer = height and height * float(_WEIGHTS @ (start**tails + tails * _NODES) ** (1 / tails - 1))
    root = math.sqrt(shape.curvature / 2)
    within = math.sqrt(math.pi) / (2 * root) * (math.erfc(root * min(z, peak)) - math.erfc(root * peak))
    return within + outer


@lru_cache(maxsize=256)
def _normaliser(peak: float, tails: float) -> float:
    """Z, the whole area under exp(−ρ)."""
    return (
        math.sqrt(2 * math.pi) if tails == 2 else 2.0 if (peak, tails) == (0, 1) else 2 * _area_beyond(0, peak, tails)
    )


@lru_cache(maxsize=64)
def _tail_start(peak: float, tails: float) -> float:
    # Newton's method. The mass beyond z is convex, so from 0 it never overshoots.
    shape, z = Noise(1.0, peak, tails), 0.0
    while (excess := shape.mass_beyond(z) - TAIL_MASS) > 1e-13:
        z += excess / float(shape.density(z))
    return z
