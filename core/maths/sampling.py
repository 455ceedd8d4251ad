"""Sampling: sums of sines, their aliases, low-pass filters, rounding, and ways to join the samples."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import Array, Real

_ROUNDING = 4 * np.finfo(np.float64).eps
_BLOCK = 1 << 15
"""Cells of a matrix that fit in the processor's cache."""


def settled(value: Real) -> Array:
    """Whole numbers that rounding has just missed, made whole: 0.07 × 100 is 7, not 7.000000000000001."""
    nearest = np.rint(value)
    return np.where(np.abs(value - nearest) <= _ROUNDING * np.abs(nearest), nearest, value)


def sample_count(rate: float, duration: float) -> int:
    """How many instants n / rate lie in 0 ≤ t < duration."""
    return math.ceil(settled(rate * duration))


def sine(turns: Real) -> Array:
    """sin(2π × turns), exactly 0 at every half turn."""
    part = np.subtract(turns, np.rint(turns))
    return np.asarray(np.sin(2 * np.pi * np.where(np.abs(part) > 0.25, np.copysign(0.5, part) - part, part)))


def _halves(value: Real) -> tuple[Array, Array]:
    """Two numbers of 26 bits each that add up to `value`, so that their products are exact."""
    spread = np.multiply(value, 2.0**27 + 1)
    high = spread - (spread - value)
    return high, value - high


def part_turns(time: Real, frequency: Array) -> Array:
    """Each time × each frequency, less its whole turns. A plain product would lose the phase of a late cycle."""
    (t, dt), (f, df), outer = _halves(time), _halves(frequency), np.multiply.outer
    terms = (outer(t, f), outer(t, df), outer(dt, f), outer(dt, df))
    return np.asarray(sum(term - np.rint(term) for term in terms))


class Partials(NamedTuple):
    """The wave Σ amplitude × sin(2π × frequency × t + phase°). No frequency or amplitude is negative."""

    frequency: Array
    amplitude: Array
    phase: Array

    @classmethod
    def of(cls, frequency: ArrayLike, amplitude: ArrayLike, phase: ArrayLike) -> Partials:
        """From sines of any sign, by sin(−x + φ) = sin(x + 180° − φ) and −sin x = sin(x + 180°)."""
        frequency, amplitude, phase = (np.asarray(each, dtype=np.float64) for each in (frequency, amplitude, phase))
        phase = np.where(frequency < 0, 180 - phase, phase) + 180 * (amplitude < 0)
        return cls(np.abs(frequency), np.abs(amplitude), phase - 360 * np.ceil(phase / 360 - 0.5))

    def scaled(self, gain: Real) -> Partials:
        return self._replace(amplitude=self.amplitude * gain)

    def at(self, time: Real) -> Array:
        return np.asarray(sine(part_turns(time, self.frequency) + self.phase / 360) @ self.amplitude)

    def on_grid(self, starts: Array, offsets: Array) -> Array:
        """The wave at each start plus each offset. sin(a + b) = sin a cos b + cos a sin b saves most sines."""
        a = 2 * np.pi * (part_turns(starts, self.frequency) + self.phase / 360)
        b = 2 * np.pi * part_turns(offsets, self.frequency)
        rows = np.hstack((self.amplitude * np.sin(a), self.amplitude * np.cos(a)))
        return np.asarray(rows @ np.hstack((np.cos(b), np.sin(b))).T)

    def evenly(self, start: float, step: float, count: int) -> Array:
        """The wave at `count` instants, `step` apart."""
        side = math.isqrt(count) + 1
        offsets = step * np.arange(side, dtype=np.float64)
        return self.on_grid(start + side * offsets, offsets).ravel()[:count]


def combined(*waves: Partials) -> Partials:
    """The sum of `waves`, with one sine for each frequency, rising. Sines of one frequency add as arrows."""
    frequency, amplitude, phase = (np.concatenate(parts) for parts in zip(*waves, strict=True))
    order = np.argsort(frequency)
    firsts = np.flatnonzero(np.diff(frequency[order], prepend=-np.inf) > 1e-12 * frequency.max())
    arrows = np.add.reduceat((amplitude * np.exp(1j * np.radians(phase)))[order], firsts)
    cancelled = np.abs(arrows) < 1e-12 * np.add.reduceat(amplitude[order], firsts)
    return Partials(frequency[order][firsts], np.where(cancelled, 0, np.abs(arrows)), np.degrees(np.angle(arrows)))


def periodic(values: Array, period: float) -> Partials:
    """The slowest wave that repeats every `period` and passes through `values`, which are evenly spaced in it."""
    arrows = np.fft.rfft(values) / len(values)
    k = np.arange(len(arrows))
    # A line has a twin at the negative frequency, except at 0 and at half the rate.
    twins = np.where((k == 0) | (2 * k == len(values)), 1, 2)
    return Partials.of(k / period, twins * np.abs(arrows), 90 + np.degrees(np.angle(arrows)))


def harmonics(shape: str, highest: int) -> tuple[Array, Array]:
    """The Fourier sine series of a square, saw or triangle wave of height 1: harmonic numbers and weights."""
    k = np.arange(1.0, highest + 1, 1 if shape == "saw" else 2)
    if shape == "square":
        return k, 4 / (np.pi * k)
    if shape == "saw":
        return k, (-1) ** (k + 1) * 2 / (np.pi * k)
    return k, (-1) ** (k // 2) * 8 / (np.pi * k) ** 2


class Sweep(NamedTuple):
    """A sine whose frequency moves steadily from `start` to `end` in `duration`."""

    start: float
    end: float
    duration: float

    def frequency(self, time: Real) -> Array:
        return np.asarray(self.start + (self.end - self.start) * np.divide(time, self.duration))

    def turns(self, time: Real) -> Array:
        """The integral of the frequency."""
        return np.asarray((self.start + self.frequency(time)) / 2 * time)

    def at(self, time: Real) -> Array:
        """Silent before 0 and after `duration`."""
        return sine(self.turns(np.clip(time, 0, self.duration))) * np.less_equal(time, self.duration)


def signed_alias(frequency: Real, rate: float) -> Array:
    """The frequency less the nearest multiple of the rate. A sine of that frequency has the same samples."""
    halves = settled(np.multiply(frequency, 2) / rate)
    rest = np.fmod(frequency, rate)
    alias = rest - rate * np.rint(rest / rate)
    return np.where(halves % 1 == 0, halves % 2 * rate / 2, alias)


def alias_frequency(frequency: Real, rate: float) -> Array:
    """Where a frequency lands, from 0 to half the rate."""
    return np.abs(signed_alias(frequency, rate))


def folded(partials: Partials, rate: float) -> Partials:
    """The one wave with nothing above half the rate that has the same samples.

    At 0 and at half the rate the samples keep only the cosine part, A sin φ.
    """
    alias = signed_alias(partials.frequency, rate)
    edge = (alias == 0) | (alias == rate / 2)
    amplitude = partials.amplitude * np.where(edge, sine(partials.phase / 360), 1)
    return Partials.of(alias, amplitude, np.where(edge, 90, partials.phase))


def filter_gain(frequency: Real, kind: str, cutoff: float, order: int) -> Array:
    """The magnitude response of a low-pass filter: `none`, `ideal` or `butterworth`."""
    size = np.abs(np.asarray(frequency, dtype=np.float64))
    if kind == "none":
        return np.ones_like(size)
    if kind == "ideal":
        return np.where(size < cutoff, 1.0, 0.0)
    # 1 / √(1 + (f / cutoff)^2n), with the power kept below 1 so that it cannot overflow.
    power = (np.minimum(size, cutoff) / np.maximum(size, cutoff)) ** order
    return np.asarray(np.where(size <= cutoff, 1, power) / np.hypot(1, power))


def decibels(gain: Real) -> Array:
    with np.errstate(divide="ignore"):
        return np.asarray(20 * np.log10(gain))


def quantising_step(bits: int) -> float:
    return 2.0 ** (1 - bits)


def quantised(values: Real, bits: int) -> Array:
    """Rounded to the nearest of 2^bits levels. As in a WAV file, they run from −1 to one step below 1."""
    step = quantising_step(bits)
    levels = np.asarray(np.divide(values, step))
    np.rint(levels, out=levels)
    levels *= step
    return levels.clip(-1, 1 - step, out=levels)


def held(samples: Array, position: Real) -> Array:
    """The latest sample. `position` is time × rate, here and below."""
    return np.asarray(samples[np.clip(np.floor(settled(position)), 0, len(samples) - 1).astype(np.intp)])


def joined(samples: Array, position: Real) -> Array:
    """Straight lines between the samples, level beyond the ends."""
    place = np.clip(settled(position), 0, len(samples) - 1)
    before = place.astype(np.intp)
    after, share = np.minimum(before + 1, len(samples) - 1), place - before
    return np.asarray((1 - share) * samples[before] + share * samples[after])


def sinc_sum(samples: Array, position: Real) -> Array:
    """Σ samples[n] × sinc(position − n).

    sin π(t − n) = (−1)ⁿ sin πt, so the sum is (sin πt / π) Σ (−1)ⁿ samples[n] / (t − n): one sine a point.
    """
    t, n = settled(position).ravel(), np.arange(len(samples), dtype=np.float64)
    signed = samples.copy()
    signed[1::2] *= -1
    on_sample = np.abs(t - np.rint(t)) < 1e-100
    between = np.where(on_sample, 0.5, t)
    sums, rows = np.empty(len(t)), max(_BLOCK // len(n), 1)
    for first in range(0, len(t), rows):
        distances = between[first : first + rows, None] - n
        sums[first : first + rows] = np.reciprocal(distances, out=distances) @ signed
    sums *= sine(between / 2) / np.pi
    whole = np.rint(t[on_sample])
    sums[on_sample] = held(samples, whole) * ((whole >= 0) & (whole < len(n)))
    return sums.reshape(np.shape(position))
