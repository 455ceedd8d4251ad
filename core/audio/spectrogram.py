"""Spectrograms of the sampler's source and of its output."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from core.arrays import Array
from core.audio import conversion
from core.audio.recording import Recording
from core.audio.resampling import HOLD_ORDER, Floats, quick_size, with_copies
from core.audio.spectra import amplitudes
from core.maths import sampling
from core.maths.sampling import Partials, Sweep
from core.panels.sampler import chain
from core.panels.sampler.recording import converter_of, recording_of
from core.panels.sampler.state import Sampler

_COLUMNS = 192
_ROWS = 192
_MOST_ROWS = 1024
_FEWEST_SAMPLES = 8
_BLOCK, _KEPT_BLOCKS = 32, 128


class Spectrogram(NamedTuple):
    """`heights` has a row for each frequency from 0, `spacing` Hz apart, and a column for each of `times`."""

    times: Array
    spacing: float
    heights: Floats

    @property
    def frequencies(self) -> Array:
        return self.spacing * np.arange(len(self.heights), dtype=np.float64)

    def below(self, top: float) -> Spectrogram:
        return self._replace(heights=self.heights[: int(top / self.spacing) + 2])

    def shares(self, quietest: float, loudest: float) -> Floats:
        """Each level as a share of the way between two levels in decibels."""
        # In single precision, numpy's natural log is several times as fast as its log10.
        shares = np.log(self.heights + 1e-20)
        shares *= 20 / math.log(10) / (loudest - quietest)
        shares -= quietest / (loudest - quietest)
        return shares

    def average_decibels(self) -> Array:
        """Of the root mean square over time."""
        return sampling.decibels(np.sqrt(np.mean(np.square(self.heights, dtype=np.float64), axis=1)))


def top_frequency(state: Sampler) -> float:
    """As far as there is something to see, short of squeezing the output into a sliver."""
    if state.is_recording:
        return min(0.55 * recording_of(state).rate, max(1.25 * state.rate, 4000))
    highest = max(state.sweep[:2]) if state.is_sweep else float(chain.source_partials(state).frequency.max())
    return max(1.25 * state.nyquist, min(highest * (1 if state.is_sweep else 1.1), 4 * state.rate))


def decibel_range(state: Sampler) -> tuple[float, float]:
    """From no shade to the darkest. A sweep of few cycles is so blurred that only its ridge is shown."""
    if state.is_sweep:
        return -20.0 if max(state.sweep[:2]) * state.duration < 1000 else -80.0, 0.0
    height = recording_of(state).peak if state.is_recording else chain.source_partials(state).amplitude.max()
    loudest = 10.0 * round(2 * math.log10(max(height, 1e-12))) if height else 0.0
    return loudest - 80, loudest


@lru_cache(maxsize=2)
def _computed_source(wave: Sweep | bytes, start: float, end: float, top: float, window: float) -> Spectrogram:
    rate, times = 2.5 * top, np.linspace(start, end, _COLUMNS)
    size = round(window * rate)
    offsets = (np.arange(size) - size / 2) / rate
    if isinstance(wave, Sweep):
        time = np.add.outer(times, offsets)
        stretches = wave.at(time) * (wave.frequency(time) < rate / 2)
    else:
        partials = Partials(*np.frombuffer(wave).reshape(3, -1))
        stretches = partials.scaled(np.where(partials.frequency < rate / 2, 1.0, 0.0)).on_grid(times, offsets)
    padded = quick_size(max(size, 2.5 * _ROWS))
    return Spectrogram(times, rate / padded, amplitudes(stretches, padded).T)


def _window(state: Sampler, top: float) -> float:
    """In seconds. A longer one would smear a sweep, and a shorter one blur it."""
    if state.is_recording:
        return recording_of(state).window / recording_of(state).rate
    travel = abs(state.sweep_end - state.sweep_start) if state.is_sweep else 0
    window = math.sqrt(4 * state.duration / travel) if travel else math.inf
    return min(max(window, _FEWEST_SAMPLES / top), _ROWS / top)


def of_source(state: Sampler, start: float, end: float, top: float) -> Spectrogram:
    if state.is_recording:
        return _recorded(recording_of(state), start, end).below(top)
    wave = state.sweep if state.is_sweep else np.array(chain.source_partials(state)).tobytes()
    return _computed_source(wave, start, end, top, _window(state, top)).below(top)


def _recorded(recording: Recording, start: float, end: float) -> Spectrogram:
    """The columns lie a power of two apart and are kept in blocks, so a pan or a zoom reuses most of them."""
    hop = 1 << max(math.ceil(math.log2((end - start) * recording.rate / (2.5 * _COLUMNS))), 4)
    first, last = math.floor(start * recording.rate / hop), math.ceil(end * recording.rate / hop)
    numbers = range(first // _BLOCK, last // _BLOCK + 1)
    blocks = [recording.remembered(_block, hop, number, most=_KEPT_BLOCKS) for number in numbers]
    heights = np.concatenate(blocks)[first % _BLOCK :][: last - first + 1].T
    return Spectrogram(np.arange(first, last + 1) * hop / recording.rate, recording.rate / recording.window, heights)


def _block(recording: Recording, hop: int, number: int) -> Floats:
    centres = hop * np.arange(number * _BLOCK, (number + 1) * _BLOCK)
    return amplitudes(recording.rows(centres - recording.window // 2, recording.window))


def of_output(state: Sampler, start: float, end: float, top: float) -> Spectrogram:
    window = _window(state, top)
    size = min(max(round(window * state.rate), _FEWEST_SAMPLES), 4 * _MOST_ROWS)
    if state.is_recording:
        source = _recorded(recording_of(state), start, end)
        if not conversion.is_quick(recording_of(state), converter_of(state), np.ptp(source.times) + window):
            return _with_images(_folded(source, state), state, top)
        times = source.times
    else:
        times = np.linspace(start, end, _COLUMNS)
    stretches = _sampled_stretches(state, np.rint(times * state.rate - size / 2), size)
    padded = quick_size(max(size, min(_ROWS * state.rate / top, _MOST_ROWS)))
    return _with_images(Spectrogram(times, state.rate / padded, amplitudes(stretches, padded).T), state, top)


def _sampled_stretches(state: Sampler, firsts: Array, size: int) -> Floats:
    converter = converter_of(state)
    if state.is_recording:
        places = (firsts - firsts[0]).astype(np.intp)
        samples = conversion.samples(recording_of(state), converter, int(firsts[0]), int(places[-1]) + size)
        return np.asarray(np.lib.stride_tricks.sliding_window_view(samples.astype(np.float32), size)[places])
    starts, offsets = firsts / state.rate, np.arange(size) / state.rate
    if not state.is_sweep:
        return converter.rounded(chain.output_partials(state).on_grid(starts, offsets))
    time = np.add.outer(starts, offsets)
    values = state.sweep.at(time)
    return converter.rounded(values if state.filter == "none" else values * converter.gain(state.sweep.frequency(time)))


def _folded(source: Spectrogram, state: Sampler) -> Spectrogram:
    """For a stretch too long to sample: each row's power goes through the filter and is added to its alias's."""
    frequency, converter = source.frequencies, converter_of(state)
    highest = min(state.nyquist, 2 * frequency[-1])
    rows = max(round(highest / source.spacing), 1)
    aliases = np.rint(sampling.alias_frequency(frequency, state.rate) * rows / highest).astype(np.intp)
    folding = np.zeros((rows + 1, len(frequency)), np.float32)
    folding[aliases, np.arange(len(frequency))] = converter.gain(frequency) ** 2
    power = folding @ source.heights**2
    if state.quantise:
        # Rounding adds noise of power step²/12, spread evenly, unless everything rounds to 0.
        # Through a Hann window, the squared heights of a sound sum to 3 times its power.
        step = sampling.quantising_step(state.bits)
        noise = 3 * step**2 / 12 * source.spacing / state.nyquist
        power = (power + noise) * (power.sum(axis=0) / 3 > step**2 / 32)
    return Spectrogram(source.times, highest / rows, np.sqrt(power))


def _with_images(baseband: Spectrogram, state: Sampler, top: float) -> Spectrogram:
    """Holding and straight lines leave faded copies of the spectrum above half the rate."""
    if state.reconstruction not in HOLD_ORDER:
        return baseband.below(top)
    rows, period = min(int(top / baseband.spacing) + 2, _MOST_ROWS), len(baseband.heights) - 1
    number = np.arange(rows)
    # Above 0 Hz, two copies meet at each multiple of half the rate.
    meeting = 1 + ((number % period == 0) & (number > 0))
    droop = np.abs(np.sinc(number * baseband.spacing / state.rate)) ** HOLD_ORDER[state.reconstruction]
    return baseband._replace(heights=with_copies(baseband.heights, rows) * (meeting * droop)[:, None].astype("f4"))
