"""The lines in the spectrum of the samples, and of the wave that is rebuilt from them."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from core.arrays import Array, Real
from core.maths import sampling
from core.panels.sampler import chain
from core.panels.sampler.state import Sampler

HEARING = (20.0, 20_000.0)
MOST_LINES = 1200


class Lines(NamedTuple):
    frequency: Array
    amplitude: Array


@lru_cache(maxsize=4)
def in_band(state: Sampler) -> Lines:
    """From 0 to half the rate. Sines that land on one frequency add up there, or cancel."""
    frequency, amplitude, _ = sampling.combined(chain.output_partials(state))
    return Lines(frequency[amplitude > 0], amplitude[amplitude > 0])


def copies(state: Sampler, low: float, high: float) -> Lines | None:
    """The band mirrored about each multiple of the rate, between `low` and `high`. None if too many to draw."""
    band = in_band(state)
    first, last = max(math.floor(low / state.rate), 1), math.ceil(high / state.rate)
    if 2 * (last - first + 1) * max(len(band.frequency), 1) > MOST_LINES:
        return None
    centres = state.rate * np.arange(first, last + 1.0)[:, None]
    # A line at 0 or at half the rate is its own mirror image.
    mirrored = (band.frequency > 0) & (band.frequency < state.nyquist)
    frequency = centres + np.concatenate((band.frequency, -band.frequency[mirrored]))
    amplitude = np.broadcast_to(np.concatenate((band.amplitude, band.amplitude[mirrored])), frequency.shape)
    return Lines(frequency.ravel(), amplitude.ravel())


def rebuilding_gain(state: Sampler, frequency: Real) -> Array:
    """What hold or straight lines pass of each frequency: the transform of a box, or of a triangle."""
    return np.asarray(np.abs(np.sinc(np.divide(frequency, state.rate))) ** (1 if state.reconstruction == "hold" else 2))


def output(state: Sampler, low: float, high: float) -> Lines:
    """The ideal reconstruction keeps the band alone. Hold and straight lines dull it and let copies through."""
    band = in_band(state)
    if not state.has_corners:
        return band
    frequency, amplitude = np.hstack((band, copies(state, low, high) or np.empty((2, 0))))
    twins = np.where(sampling.settled(frequency / state.nyquist) % 2 == 1, 2, 1)
    return Lines(frequency, twins * amplitude * rebuilding_gain(state, frequency))


def fold_corners(rate: float, low: float, high: float) -> Array | None:
    """The frequencies between which the folding diagram is straight. None if too many to draw."""
    first, last = math.floor(2 * low / rate), math.ceil(2 * high / rate)
    return None if last - first > MOST_LINES / 6 else rate / 2 * np.arange(first, last + 1.0)
