"""What follows from the measurements alone, worked out once for each array of them."""

import math
from decimal import Context, Decimal
from functools import cached_property, lru_cache, reduce

import numpy as np
from numpy.typing import NDArray

from core.arrays import Array, Real
from core.panels.likelihood.noise import Noise
lazy from core.panels.likelihood.blocks import Blocks

MOST_GROUPS = 160
MOST_SINGLY = 8000


class Sample:
    """Compares by the identity of its read-only array, so that looking one up costs nothing."""

    def __init__(self, values: Array) -> None:
        self.values = values

    def __hash__(self) -> int:
        return id(self.values)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sample) and other.values is self.values

    @cached_property
    def ordered(self) -> Array:
        return np.sort(self.values)

    @cached_property
    def mean(self) -> float:
        total = float(self.values.sum())
        if abs(total) < 1e-6 * np.abs(self.values).sum():
            # Nearly all has cancelled, so add the numbers as they were written: 0.1 + 0.2 − 0.3 is 0.
            total = float(reduce(Context(prec=250).add, (Decimal(repr(value)) for value in self.values.tolist())))
        return float(np.clip(total / len(self.values), self.ordered[0], self.ordered[-1]))

    @property
    def middle(self) -> tuple[float, float]:
        """The two middle values, which are one value if the count is odd."""
        count = len(self.values)
        return float(self.ordered[(count - 1) // 2]), float(self.ordered[count // 2])

    @property
    def median(self) -> float:
        return sum(self.middle) / 2

    @cached_property
    def _blocks(self) -> Blocks:
        return Blocks(self.ordered)

    def _errors(self, noise: Noise, centre: float) -> tuple[Array, Real]:
        """Each x − `centre` with a weight of 1 or, where so many powers would be slow, fewer that sum the same."""
        if len(self.values) <= MOST_SINGLY or noise.tails in (1, 2):
            return self.ordered - centre, 1.0
        return self._blocks.errors(centre, noise.peak * noise.scale)

    def mean_penalty(self, noise: Noise, centre: float) -> float:
        errors, weights = self._errors(noise, centre)
        return float((weights * noise.penalty(errors / noise.scale)).sum()) / len(self.values)

    def pulls(self, noise: Noise, centre: float) -> Array:
        """Terms that add up to the total pull, times the scale."""
        errors, weights = self._errors(noise, centre)
        return weights * noise.penalty_slope(errors / noise.scale)

    def ranks(self, most: int) -> NDArray[np.intp]:
        """At most `most` evenly spaced places in `ordered`, with both ends."""
        count = len(self.values)
        return np.rint(np.linspace(0, count - 1, min(most, count))).astype(np.intp)

    @cached_property
    def groups(self) -> tuple[Array, Array]:
        """Neighbours merged for drawing: the centre of each group, and its share of the points."""
        ordered, count = self.ordered, len(self.values)
        starts = np.arange(count)
        if count > MOST_GROUPS:
            # Cut both by rank and by value, so that no group is crowded and none is wide.
            by_value = np.searchsorted(ordered, np.linspace(ordered[0], ordered[-1], MOST_GROUPS // 2))
            starts = np.union1d(self.ranks(MOST_GROUPS // 2), by_value)
        sizes = np.diff(starts, append=count)
        return np.add.reduceat(ordered, starts) / sizes, sizes / count

    def histogram(self, low: float, high: float) -> tuple[Array, Array]:
        """Bin edges from `low` to `high`, and each bin's share of the points per unit of x."""
        edges = np.linspace(low, high, min(round(2 * math.sqrt(len(self.values))), 80) + 1)
        counts = np.diff(np.searchsorted(self.ordered, edges))
        return edges, counts / len(self.values) / ((high - low) / len(counts))


@lru_cache(maxsize=4)
def _first_seen(sample: Sample) -> Sample:
    return sample


def sample_of(values: Array) -> Sample:
    return _first_seen(Sample(values))
