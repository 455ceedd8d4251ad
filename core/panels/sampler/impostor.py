"""Any wave drawn through the samples, and the one among them that stays below half the rate.

The window repeats, so every wave here is a sum of harmonics of one cycle a window.
"""

from functools import lru_cache

import numpy as np

from core.arrays import Array
from core.maths import sampling
from core.maths.sampling import Partials
from core.panels.sampler import chain
from core.panels.sampler.state import Sampler

POINTS = 512
"""Enough for the widest band around the most samples."""


def period(state: Sampler) -> float:
    return state.count / state.rate


def instants(state: Sampler) -> Array:
    return np.arange(POINTS, dtype=np.float64) * (period(state) / POINTS)


def legal_wave(state: Sampler) -> Partials:
    return sampling.periodic(chain.samples(state), period(state))


def drawn(state: Sampler) -> Array:
    """The drawing at `instants`. It starts as the legal wave."""
    if state.drawing is None:
        return legal_wave(state).evenly(0, period(state) / POINTS, POINTS)
    return np.interp(
        np.arange(POINTS) / POINTS, np.arange(len(state.drawing)) / len(state.drawing), state.drawing, period=1
    )


@lru_cache(maxsize=4)
def snapped(state: Sampler) -> Partials:
    """The drawing without what lies outside the band, plus the slowest wave that puts it back on the samples."""
    drawing = sampling.periodic(drawn(state), period(state))
    inside = np.count_nonzero(2 * np.arange(len(drawing.frequency)) < state.band * state.count)
    kept = Partials(*(part[:inside] for part in drawing))
    misses = chain.samples(state) - kept.evenly(0, 1 / state.rate, state.count)
    return sampling.combined(kept, sampling.periodic(misses, period(state)))


def distance(state: Sampler) -> float:
    """How far the impostor strays from the legal wave, at most."""
    apart = sampling.combined(snapped(state), legal_wave(state).scaled(-1)).evenly(0, period(state) / 4096, 4096)
    furthest, size = np.abs(apart).max(), np.abs(drawn(state)).max() + np.abs(chain.samples(state)).max()
    return float(furthest) if furthest > 1e-12 * size else 0.0


def with_stroke(state: Sampler, time: Array, value: Array) -> Array:
    """The drawing with a pen stroke on top. Where the stroke doubles back, its later part counts."""
    place = np.clip(time / period(state), 0, 1) * POINTS
    travelled = np.concatenate(([0], np.cumsum(np.abs(np.diff(place)))))
    steps = np.append(np.arange(0, travelled[-1], 0.5), travelled[-1])
    index = np.minimum(np.rint(np.interp(steps, travelled, place)).astype(np.intp), POINTS - 1)
    drawing = drawn(state)
    drawing[index] = np.interp(steps, travelled, value)
    return drawing


def scribble(state: Sampler, generator: np.random.Generator) -> Array:
    """A random drawing, with three bends a sample, for those without a mouse."""
    size = np.abs(chain.samples(state)).max() or 1.0
    return np.round(generator.uniform(-1.3, 1.3, 3 * state.count), 2) * size
