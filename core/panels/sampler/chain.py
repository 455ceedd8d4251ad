"""A computed source at each stage of the chain. Recordings have a chain of their own, in core.audio."""

from functools import lru_cache

import numpy as np

from core.arrays import Array, Real, frozen
from core.maths import sampling
from core.maths.sampling import Partials
from core.panels.sampler.state import SHAPES, Sampler

NEGLIGIBLE_GAIN = 1e-3
"""60 dB down."""


def gain(state: Sampler, frequency: Real) -> Array:
    """The filter's response, wherever it stands."""
    return sampling.filter_gain(frequency, state.filter, state.cutoff_frequency, state.order)


def gain_met(state: Sampler, frequency: Real) -> Array:
    """The gain that a source frequency meets. After the sampler, the filter sees only its alias."""
    return gain(state, sampling.alias_frequency(frequency, state.rate) if state.filters_after else frequency)


@lru_cache(maxsize=8)
def source_partials(state: Sampler) -> Partials:
    """One sine a tone or harmonic. For a sweep, the sine that it is passing through at the probe."""
    if state.is_sweep:
        moment = min(max(state.probe, 0), state.duration)
        frequency = state.sweep.frequency(np.array([moment]))
        return Partials.of(frequency, [1], 360 * ((state.sweep.turns(moment) - frequency * moment) % 1))
    if state.source in SHAPES:
        tone = state.tones[0]
        k, weights = sampling.harmonics(state.source, state.harmonics)
        return Partials.of(k * tone.frequency, weights * tone.amplitude, k * tone.phase)
    return Partials.of(*zip(*((tone.frequency, tone.amplitude, tone.phase) for tone in state.tones), strict=True))


@lru_cache(maxsize=8)
def filtered_partials(state: Sampler) -> Partials:
    """What reaches the sampler."""
    source = source_partials(state)
    return source.scaled(gain(state, source.frequency)) if state.filters_before else source


@lru_cache(maxsize=8)
def output_partials(state: Sampler) -> Partials:
    """The ideal reconstruction before any rounding, with one sine for each of the source's."""
    source = source_partials(state)
    return sampling.folded(source.scaled(gain_met(state, source.frequency)), state.rate)


def source_at(state: Sampler, time: Real) -> Array:
    return state.sweep.at(time) if state.is_sweep else source_partials(state).at(time)


def exact_samples(state: Sampler, first: int, count: int) -> Array:
    """Samples `first` onwards, filtered but not rounded. Tones go on for ever; a sweep ends in silence."""
    if state.is_sweep:
        time = np.arange(first, first + count) / state.rate
        return state.sweep.at(time) * gain_met(state, state.sweep.frequency(time))
    output = output_partials(state)
    values = output.evenly(first / state.rate, 1 / state.rate, count)
    return without_dust(values, output, (first + count) / state.rate)


def without_dust(values: Real, wave: Partials, time: float) -> Array:
    """Zero in place of values that are smaller than the rounding error of `wave` at `time`."""
    error = 2e-15 * wave.amplitude @ (1 + np.minimum(wave.frequency * abs(time), 1e4))
    return np.where(np.abs(values) <= error, 0.0, values)


def rounded(state: Sampler, values: Array) -> Array:
    return sampling.quantised(values, state.bits) if state.quantise else values


@lru_cache(maxsize=2)
def samples(state: Sampler) -> Array:
    return frozen(rounded(state, exact_samples(state, 0, state.count)))


def output_at(state: Sampler, time: Real) -> Array:
    position = np.multiply(time, state.rate)
    if state.reconstruction == "hold":
        return sampling.held(samples(state), position)
    if state.reconstruction == "linear":
        return sampling.joined(samples(state), position)
    if state.reconstruction == "sinc" or state.is_sweep:
        return sampling.sinc_sum(samples(state), position)
    ideal = output_partials(state).at(time)
    if state.quantise:
        return ideal + sampling.sinc_sum(samples(state) - exact_samples(state, 0, state.count), position)
    return ideal


def top_frequency(state: Sampler) -> float:
    """The highest frequency that reaches the sampler less than 60 dB down."""
    if state.is_sweep:
        low, high = sorted((state.sweep_start, state.sweep_end))
        if not state.filters_before:
            return high
        cutoff = state.cutoff_frequency
        edge = cutoff * (1 - 1e-14 if state.filter == "ideal" else (NEGLIGIBLE_GAIN**-2 - 1) ** (0.5 / state.order))
        return min(high, edge) if low <= edge else 0.0
    source, filtered = source_partials(state), filtered_partials(state)
    return float(source.frequency.max(initial=0, where=filtered.amplitude > NEGLIGIBLE_GAIN * source.amplitude))


def status(state: Sampler) -> str:
    share = sampling.settled(top_frequency(state) / state.nyquist)
    return "ok" if share < 1 else "critical" if share == 1 else "aliased"
