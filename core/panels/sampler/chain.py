"""A computed source at each stage of the chain. Recordings have a chain of their own, in core.audio."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from core.arrays import Array, Real, frozen
from core.maths import sampling
from core.maths.sampling import Partials
from core.panels.sampler.state import Sampler

Mask = NDArray[np.bool_]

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
    if state.is_shape:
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


def filtered_at(state: Sampler, time: Real) -> Array:
    """A sweep meets the gain of the frequency that it is passing through."""
    if state.is_sweep and state.filters_before:
        return state.sweep.at(time) * gain(state, state.sweep.frequency(time))
    return state.sweep.at(time) if state.is_sweep else filtered_partials(state).at(time)


def exact_samples(state: Sampler, first: int, count: int) -> Array:
    """Samples `first` onwards, filtered but not rounded. Tones go on for ever; a sweep ends in silence."""
    if state.is_sweep:
        time = np.arange(first, first + count) / state.rate
        return state.sweep.at(time) * gain_met(state, state.sweep.frequency(time))
    output = output_partials(state)
    values = output._replace(frequency=output.frequency / state.rate).evenly(first, 1, count)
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


@lru_cache(maxsize=2)
def rounding_errors(state: Sampler) -> Array:
    return frozen(samples(state) - exact_samples(state, 0, state.count))


def output_at(state: Sampler, time: Real) -> Array:
    position = np.multiply(time, state.rate)
    if state.reconstruction == "hold":
        return sampling.held(samples(state), position)
    if state.reconstruction == "linear":
        return sampling.joined(samples(state), position)
    # A sweep is silent outside the duration, so its sinc sum is already the ideal one.
    if state.reconstruction == "sinc" or state.is_sweep:
        return sampling.sinc_sum(samples(state), position)
    ideal = output_partials(state).at(time)
    return ideal + sampling.sinc_sum(rounding_errors(state), position) if state.quantise else ideal


def other_waves(state: Sampler) -> list[tuple[float, Partials]]:
    """More waves with the same samples, each with the signed frequency that stands for the tone in focus.

    Adding a multiple of the rate to a frequency adds whole turns between one sample and the next.
    """
    if state.is_sweep or not state.others:
        return []
    source, index = source_partials(state), focus(state)
    alias = sampling.signed_alias(source.frequency, state.rate)
    amplitude = source.amplitude * gain_met(state, source.frequency)
    shifts = [k * state.rate for k in (-1, 1, 2, -2) if k != folds(state, source.frequency[index])]
    return [
        (float(alias[index] + shift), Partials.of(alias + shift, amplitude, source.phase))
        for shift in shifts[: state.others]
    ]


def folds(state: Sampler, frequency: float) -> int:
    """How many times the rate is taken off `frequency` to reach its alias."""
    return round(float(frequency - sampling.signed_alias(frequency, state.rate)) / state.rate)


@lru_cache(maxsize=8)
def survives(state: Sampler) -> Mask:
    """Which of the source's sines come through less than 60 dB down."""
    source = source_partials(state)
    return (source.amplitude > 0) & (gain_met(state, source.frequency) > NEGLIGIBLE_GAIN)


@lru_cache(maxsize=8)
def is_too_high(state: Sampler) -> Mask:
    """Which of the source's sines lie above half the rate."""
    source = source_partials(state)
    return (source.amplitude > 0) & (sampling.settled(source.frequency / state.nyquist) > 1)


def stray(state: Sampler) -> int:
    """The index of a sine that makes a false tone: the one in focus if it does, otherwise the loudest."""
    strays, index = is_too_high(state) & survives(state), focus(state)
    return index if strays[index] else int(np.argmax(strays * (output_partials(state).amplitude + 1e-300)))


def beat(state: Sampler) -> float | None:
    """How often that false tone and a close neighbour swell together, if it has one within 5%."""
    output, index = output_partials(state), stray(state)
    gaps = np.abs(output.frequency - output.frequency[index])
    close = (gaps > 1e-9 * state.rate) & (gaps <= 0.05 * output.frequency[index]) & survives(state)
    return float(gaps[close].min()) if close.any() and is_too_high(state)[index] else None


def focus(state: Sampler) -> int:
    """The index of the sine that the formula works out: the chosen tone, or the first harmonic to alias."""
    return int(np.argmax(is_too_high(state))) if state.is_shape else state.tone_number - 1


def top_frequency(state: Sampler) -> float:
    """The highest frequency that comes through less than 60 dB down."""
    if state.is_sweep:
        low, high = sorted((state.sweep_start, state.sweep_end))
        if not state.filters_before:
            return high
        cutoff = state.cutoff_frequency
        edge = cutoff * (1 - 1e-14 if state.filter == "ideal" else (NEGLIGIBLE_GAIN**-2 - 1) ** (0.5 / state.order))
        return min(high, edge) if low <= edge else 0.0
    return float(source_partials(state).frequency.max(initial=0, where=survives(state)))


def status(state: Sampler) -> str:
    share = sampling.settled(top_frequency(state) / state.nyquist)
    return "ok" if share < 1 else "critical" if share == 1 else "aliased"
