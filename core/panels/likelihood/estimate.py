"""The centre under which the measurements are most likely."""

import math
from collections import deque
from typing import NamedTuple

import numpy as np

from core.arrays import Array
from core.panels.likelihood.noise import Noise
from core.panels.likelihood.sample import MOST_SINGLY, Sample, sample_of
from core.panels.likelihood.state import Likelihood
from core.progress import Progress, unwatched

_MOST_POINTS_IN_A_FRAME = 1000
_BLOCK = 30_000
_SECANT_TRIES = 8


class Best(NamedTuple):
    """`tied` if other centres are just as likely."""

    centre: float
    tied: bool = False


_found: deque[tuple[Sample, Noise, Best]] = deque(maxlen=6)


def _known(state: Likelihood) -> Best | None:
    """The answer, if it has a formula or has been searched for already."""
    sample, noise = sample_of(state.data), state.noise
    if state.is_coin or noise.tails == 2:
        return Best(sample.mean)
    low, high = sample.middle
    if noise.tails == 1 and high - low >= 2 * noise.peak * noise.scale:
        # Every point pulls with the same force, so the pulls cancel anywhere between the middle two.
        return Best(sample.median, high - low > 2 * noise.peak * noise.scale)
    return next((best for *key, best in tuple(_found) if key == [sample, noise]), None)


def is_ready(state: Likelihood) -> bool:
    return state.model != "shaped" or len(state.data) <= _MOST_POINTS_IN_A_FRAME or _known(state) is not None


def best_centre(state: Likelihood, progress: Progress = unwatched) -> Best:
    if (best := _known(state)) is None:
        sample, noise = sample_of(state.data), state.noise
        values = sample.ordered
        if noise.tails >= 1:
            best = Best(_balance(sample, noise, float(values[0]), float(values[-1]), progress))
        else:
            best = _deepest_valley(sample, noise, progress)
        _found.append((sample, noise, best))
    return best


def mean_penalties(centres: Array, values: Array, shares: Array, noise: Noise, progress: Progress = unwatched) -> Array:
    """The mean of ρ over `values`, weighted by `shares`, for each of `centres`."""
    rows, means = max(_BLOCK // len(values), 1), np.empty(len(centres))
    for start in range(0, len(centres), rows):
        progress(start / len(centres))
        block = slice(start, start + rows)
        means[block] = noise.penalty((values - centres[block, None]) / noise.scale) @ shares
    return means


def _costs(sample: Sample, noise: Noise, centres: Array, progress: Progress) -> Array:
    count = len(sample.values)
    if count <= MOST_SINGLY:
        return mean_penalties(centres, sample.ordered, np.full(count, 1 / count), noise, progress)
    costs = np.empty(len(centres))
    for place, centre in enumerate(centres.tolist()):
        progress(place / len(centres))
        costs[place] = sample.mean_penalty(noise, centre)
    return costs


def _balance(sample: Sample, noise: Noise, low: float, high: float, progress: Progress) -> float:
    """Where the pulls cancel, given that they point right at `low` and left at `high`.

    By the secant through the last two tries, or by halving where that leaves the bracket or fails to narrow it.
    """
    resolution = 1e-14 * min(noise.scale, high - low)
    tries: list[tuple[float, float]] = []
    widths = []
    while high - low > resolution and low < (centre := (low + high) / 2) < high:
        progress(min(len(tries) / 15, 1))
        widths.append(high - low)
        if len(tries) > 1 and (len(widths) <= _SECANT_TRIES or widths[-1] < widths[-_SECANT_TRIES] / 2):
            guess = _secant(tries[-2], tries[-1], least_step=resolution / 2)
            centre = guess if low < guess < high else centre
        if (pull := float(sample.pulls(noise, centre).sum())) == 0:
            return centre
        tries.append((centre, pull))
        low, high = (centre, high) if pull > 0 else (low, centre)
    return 0.0 if abs(low) <= 4 * resolution else (low + high) / 2


def _secant(before: tuple[float, float], last: tuple[float, float], least_step: float) -> float:
    """Where the line through two tries has no pull. A least step passes the root, and so closes the bracket."""
    (centre, pull), rise = last, before[1] - last[1]
    step = pull * (centre - before[0]) / rise if rise else math.nan
    return centre + math.copysign(max(abs(step), least_step, math.ulp(centre)), pull)


def _deepest_valley(sample: Sample, noise: Noise, progress: Progress) -> Best:
    """Heavy tails can give each cluster a valley of its own. Branch and bound finds the deepest of all."""
    values, reach = sample.ordered, noise.peak * noise.scale
    places = np.union1d(values[:: max(len(values) // 16, 1)], values[-1:])
    costs = _costs(sample, noise, places, progress)
    while True:
        low, high = places[:-1], places[1:]
        # Outside its peak a point's loss is concave, so only near points can make the cost sag between two places.
        near = np.searchsorted(values, high + reach) - np.searchsorted(values, low - reach, side="right")
        width = (high - low) / noise.scale
        sag = np.minimum(noise.penalty(width), noise.curvature * np.minimum(width, 1e50) ** 2 / 8)
        hopeful = (near > 0) & (np.minimum(costs[:-1], costs[1:]) - sag * near / len(values) <= costs.min())
        cuts = _cuts(values, low[hopeful], high[hopeful])
        cuts = cuts[(cuts > low[hopeful]) & (cuts < high[hopeful]) & (width[hopeful] > noise.peak / 32)]
        if not cuts.size:
            break
        at = np.searchsorted(places, cuts)
        places = np.insert(places, at, cuts)
        costs = np.insert(costs, at, _costs(sample, noise, cuts, progress))

    floors = []
    for left, right in zip(low[hopeful].tolist(), high[hopeful].tolist(), strict=True):
        progress(1)
        if sample.pulls(noise, left).sum() > 0 >= sample.pulls(noise, right).sum():
            floors.append(_balance(sample, noise, left, right, progress))
    depths = np.append(_costs(sample, noise, np.array(floors), progress), costs)
    winners = np.append(floors, places)[depths <= depths.min() * (1 + 1e-13)]
    return Best(float(winners[0]), bool(np.ptp(winners) > reach / 16))


def _cuts(values: Array, low: Array, high: Array) -> Array:
    """Where to divide each stretch: at the middle one of its points, where a sharp peak has a valley, or in half."""
    first, after = np.searchsorted(values, low, side="right"), np.searchsorted(values, high)
    return np.where(first < after, values[(first + after - 1) // 2], (low + high) / 2)
