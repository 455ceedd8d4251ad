"""Each wave as a plot needs it: a line computed for the visible range, or an envelope where cycles crowd.

A plot that took one value a pixel would be a sampler itself, and would show aliases of its own.
"""

import math
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from core.arrays import Array
from core.maths import sampling
from core.maths.sampling import Partials
from core.panels.sampler import chain
from core.panels.sampler.quick_sinc import quick_sinc
from core.panels.sampler.state import Sampler

CROWDED = 5.0
"""Pixels a cycle, below which the strokes of a line would merge."""

_POINTS_A_CYCLE = 56
_MOST_POINTS_A_PIXEL = 6
_MOST_EXACT_SAMPLES = 48
_MOST_CONVOLVED_SAMPLES = 1 << 17


class Window(NamedTuple):
    start: float
    end: float
    pixels: float

    @property
    def span(self) -> float:
        return self.end - self.start


class Wave(NamedTuple):
    """`on_grid` gives the wave at each start plus each offset, and `top` is its fastest visible frequency.

    A line must bend at `corners`. An envelope looks at the wave `looks` times in each column.
    """

    top: float
    on_grid: Callable[[Array, Array], Array]
    looks: int = 32
    corners: Array = np.empty(0)

    def pixels_a_cycle(self, window: Window) -> float:
        cycles = self.top * window.span
        return window.pixels / cycles if cycles > 1e-9 else math.inf


class Line(NamedTuple):
    time: Array
    value: Array

    def cycles(self) -> float:
        """How many full swings up and down the line's travel amounts to."""
        height = np.ptp(self.value)
        return float(np.abs(np.diff(self.value)).sum() / (2 * height)) if height else 0.0


class Envelope(NamedTuple):
    time: Array
    low: Array
    high: Array


def traced(wave: Wave, window: Window) -> Line | Envelope:
    return _line(wave, window) if wave.pixels_a_cycle(window) >= CROWDED else _envelope(wave, window)


def _line(wave: Wave, window: Window) -> Line:
    density = min(max(_POINTS_A_CYCLE / wave.pixels_a_cycle(window), 0.5), _MOST_POINTS_A_PIXEL)
    side = math.isqrt(int(density * window.pixels)) + 2
    offsets = np.arange(side, dtype=np.float64) * (window.span / (side * side - 1))
    starts = window.start + side * offsets
    time, value = (starts[:, None] + offsets).ravel(), wave.on_grid(starts, offsets).ravel()
    if not wave.corners.size:
        return Line(time, value)
    places = np.searchsorted(time, wave.corners)
    return Line(
        np.insert(time, places, wave.corners), np.insert(value, places, wave.on_grid(wave.corners, np.zeros(1))[:, 0])
    )


@lru_cache(maxsize=4)
def _scattered(count: int) -> Array:
    """Places from 0 to 1, one in each equal part. Their spacing is uneven, so no frequency can keep in step."""
    return (np.arange(count) + np.random.default_rng(0).random(count)) / count


def _envelope(wave: Wave, window: Window) -> Envelope:
    """Each point spans the two columns beside it, and so at least one whole cycle."""
    edges, width = np.linspace(window.start, window.end, max(int(2 * window.pixels / CROWDED), 2) + 1, retstep=True)
    values = wave.on_grid(edges[:-1], width * _scattered(wave.looks))
    low, high = values.min(axis=1), values.max(axis=1)
    low, high = np.minimum(low[:-1], low[1:]), np.maximum(high[:-1], high[1:])
    return Envelope(edges, np.pad(low, 1, "edge"), np.pad(high, 1, "edge"))


def of_partials(partials: Partials) -> Wave:
    visible = partials.amplitude > 2e-4 * partials.amplitude.sum()
    return Wave(
        float(partials.frequency.max(initial=0, where=visible)),
        partials.on_grid,
        looks=384,
    )


def _of_function(top: float, function: Callable[[Array], Array]) -> Wave:
    return Wave(top, lambda starts, offsets: function(starts[:, None] + offsets))


def _sum(first: Wave, second: Wave, sign: float = 1) -> Wave:
    def on_grid(starts: Array, offsets: Array) -> Array:
        return first.on_grid(starts, offsets) + sign * second.on_grid(starts, offsets)

    return Wave(max(first.top, second.top), on_grid, min(first.looks, second.looks), first.corners)


def source(state: Sampler, window: Window) -> Wave:
    if state.is_sweep:
        return _of_function(float(state.sweep.frequency(np.array(window[:2])).max()), state.sweep.at)
    return of_partials(chain.source_partials(state))


def filtered(state: Sampler, window: Window) -> Wave:
    if state.is_sweep:
        return _of_function(source(state, window).top, lambda time: chain.filtered_at(state, time))
    return of_partials(chain.filtered_partials(state))


def output(state: Sampler, window: Window) -> Wave:
    if state.has_corners:
        wave = _of_function(state.nyquist, lambda time: chain.output_at(state, time))
        if wave.pixels_a_cycle(window) < CROWDED:
            return wave
        instants = sample_numbers(state, window) / state.rate
        return wave._replace(corners=np.column_stack((instants * (1 - 1e-13), instants)).ravel())
    # With this many samples in view, a sinc sum's edge error lies within one pixel.
    crowded = state.rate * window.span > _MOST_CONVOLVED_SAMPLES
    if state.is_sweep or (state.reconstruction == "sinc" and not crowded):
        return _through(chain.samples, state, crowded)
    ideal = of_partials(sampling.combined(chain.output_partials(state)))
    return _sum(ideal, _through(chain.rounding_errors, state, crowded)) if state.quantise else ideal


def error(state: Sampler, window: Window) -> Wave:
    if state.reconstruction == "ideal" and not (state.quantise or state.is_sweep):
        return of_partials(sampling.combined(chain.output_partials(state), chain.source_partials(state).scaled(-1)))
    return _sum(output(state, window), source(state, window), -1)


@lru_cache(maxsize=2)
def _through(values_of: Callable[[Sampler], Array], state: Sampler, crowded: bool) -> Wave:
    """The band-limited wave through one value a sample or, where they are `crowded`, just those values."""
    values = values_of(state)
    if crowded or len(values) <= _MOST_EXACT_SAMPLES:
        between = sampling.held if crowded else sampling.sinc_sum
        return _of_function(state.nyquist, lambda time: between(values, time * state.rate))
    at = quick_sinc(values)
    return _of_function(state.nyquist, lambda time: at(time * state.rate))


def sample_numbers(state: Sampler, window: Window, beyond: int = 0) -> Array:
    """The n of each sample in the window, and of up to `beyond` more on each side."""
    first, last = math.ceil(window.start * state.rate - 1e-9), math.floor(window.end * state.rate + 1e-9)
    return np.arange(max(first - beyond, 0), min(last + 1 + beyond, state.count), dtype=np.float64)


def pulses(state: Sampler, window: Window) -> Line:
    """The nearby terms of the sinc sum, as one line with a NaN between each and the next."""
    numbers = sample_numbers(state, window, beyond=4)[:, None]
    time = np.append(np.linspace(window.start, window.end, int(window.pixels / 3) + 2), np.nan)
    values = chain.samples(state)[numbers.astype(np.intp)] * np.sinc(time * state.rate - numbers)
    return Line(np.tile(time, len(numbers)), values.ravel())
