"""The sampler as sound, at the rate of a device or a file, with no aliases but the sampler's own."""

import math
from dataclasses import dataclass

import numpy as np

from core.arrays import Array
from core.errors import InputError
from core.maths.sampling import Partials, Sweep
from core.numbers import format_quantity
from core.panels.sampler import chain
from core.panels.sampler.recording import converter_of, recording_of
from core.panels.sampler.state import Sampler
lazy from core.audio import conversion, resampling
lazy from core.audio.resampling import HOLD_ORDER, playable

AUDIBLE = (60.0, 200_000.0)
"""Tones in this range are played as they are. It takes in the ultrasound whose aliases can be heard."""

FASTEST = 1e6
"""The highest rate, as heard, whose samples are simulated one by one."""

_SWEEP_SECONDS = 4.0
_SWEEP_FADE = 0.01


def speed_of(state: Sampler) -> float:
    """The factor on every frequency and on the rate. Powers of 100 keep the numbers easy to convert."""
    if state.is_recording:
        return 1.0
    if state.speed is not None:
        return state.speed
    tones = state.tones if state.source == "tones" else state.tones[:1]
    top = max(state.sweep_start, state.sweep_end) if state.is_sweep else max(abs(tone.frequency) for tone in tones)
    top = top or state.nyquist
    if top <= AUDIBLE[0]:
        return 100.0 ** min(math.floor(math.log10(AUDIBLE[0]) / 2 - math.log10(top) / 2) + 1, 6)
    return 100.0 ** min(math.floor(math.log10(AUDIBLE[1] / top) / 2), 0)


@dataclass(frozen=True)
class Sound:
    """`part` is source, output or lost. There are `rate` frames a second."""

    state: Sampler
    part: str
    speed: float
    rate: int

    @property
    def seconds(self) -> float | None:
        """None for tones, which never end. A sweep keeps time enough to be followed by ear."""
        if self.state.is_recording:
            return recording_of(self.state).duration
        if self.state.is_sweep:
            return self.state.duration if self.speed == 1 and self.state.duration >= 1 else _SWEEP_SECONDS
        return None

    @property
    def height(self) -> float:
        """What the source never exceeds."""
        if self.state.is_recording:
            return recording_of(self.state).peak
        return 1.0 if self.state.is_sweep else float(chain.source_partials(self.state).amplitude.sum())

    def frames(self, first: int, count: int) -> Array:
        step = self.speed / self.rate
        if self.part == "lost":
            return self._source(first * step, step, count) - self._output(first * step, step, count)
        return (self._source if self.part == "source" else self._output)(first * step, step, count)

    def _source(self, start: float, step: float, count: int) -> Array:
        if self.state.is_recording:
            recording = recording_of(self.state)
            return resampling.rebuilt(recording.read, recording.rate, "ideal", start, step, count)
        if self.state.is_sweep:
            values, frequency = self._sweep(start + step * np.arange(count))
            return values * playable(frequency, step)
        return _played(chain.source_partials(self.state), start, step, count)

    def _output(self, start: float, step: float, count: int) -> Array:
        state, kind = self.state, self.state.reconstruction
        exact = not (state.is_recording or state.is_sweep or kind in HOLD_ORDER)
        if exact and not state.quantise:
            return _played(chain.output_partials(state), start, step, count)
        if state.rate * self.speed > FASTEST:
            raise InputError(f"this sound can be simulated at sample rates up to {format_quantity(FASTEST, 'Hz')}")
        if state.is_recording:
            return conversion.output(recording_of(state), converter_of(state), kind, start, step, count)
        if exact:
            rounding = resampling.rebuilt(self._rounding_error, state.rate, kind, start, step, count)
            return _played(chain.output_partials(state), start, step, count) + rounding
        return resampling.rebuilt(self._samples, state.rate, kind, start, step, count)

    def _sweep(self, time: Array) -> tuple[Array, Array]:
        """Its values and its frequencies. It fades at the ends, which would otherwise click."""
        assert self.seconds
        sweep = Sweep(self.state.sweep_start, self.state.sweep_end, self.seconds * self.speed)
        inside = np.minimum(time, sweep.duration - time) / (_SWEEP_FADE * self.speed)
        return sweep.at(time) * np.clip(inside, 0, 1), sweep.frequency(time)

    def _exact_samples(self, first: int, count: int) -> Array:
        if not self.state.is_sweep:
            return chain.output_partials(self.state).evenly(first / self.state.rate, 1 / self.state.rate, count)
        values, frequency = self._sweep(np.arange(first, first + count) / self.state.rate)
        return values * converter_of(self.state).gain(frequency)

    def _samples(self, first: int, count: int) -> Array:
        return converter_of(self.state).rounded(self._exact_samples(first, count))

    def _rounding_error(self, first: int, count: int) -> Array:
        exact = self._exact_samples(first, count)
        return converter_of(self.state).rounded(exact) - exact


def _played(partials: Partials, start: float, step: float, count: int) -> Array:
    return partials.scaled(playable(partials.frequency, step)).evenly(start, step, count)
