"""A wave given by samples, filtered and read at any other instants.

Any stretch can be computed without the ones before it, so a change is heard and seen at once.
"""

import math
from collections.abc import Callable
from functools import cache, lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray
lazy import scipy.fft

from core.arrays import Array, Real
from core.maths import sampling

type Floats = NDArray[np.floating[Any]]
type Read = Callable[[int, int], Floats]
"""Gives `count` samples from number `first` on."""

SHARPNESS = 3.9
"""An `edge` that is w Hz wide rings for SHARPNESS / w seconds."""

SINC_REACH = 780
"""Samples on each side that an ideal reconstruction uses."""

HOLD_ORDER = {"hold": 1, "linear": 2}
"""Holding multiplies the spectrum by sinc(f / rate), and straight lines do so twice."""

_BAND_EDGE = 0.05
_PIECES = 4
"""A long stretch is cut into this many, which the FFT works on side by side, several times as fast."""

_SPARSE = 1e-3
"""Samples a step below which the corners of a staircase have too little above the band to be worth removing."""


def fourier() -> Any:
    """SciPy's transforms. In single precision they are 2 to 3 times as fast as numpy's, but they are slow to import."""
    return scipy.fft


@cache
def _edge_shape() -> tuple[Array, Array]:
    kaiser = np.kaiser(4096, 12)
    return np.linspace(0, 1, 4097), np.append(0, np.cumsum(kaiser)) / kaiser.sum()


def edge(frequency: Real, end: float, width: float) -> Array:
    """A gain that falls smoothly from 1 at `end - width` to 0 at `end`."""
    return np.asarray(np.interp(np.subtract(end, frequency) / width, *_edge_shape()))


def playable(frequency: Real, step: float) -> Array:
    """The gain that keeps a wave which is read every `step` seconds from gaining aliases of its own."""
    return edge(frequency, 0.5 / step, _BAND_EDGE / step)


def quick_size(least: float) -> int:
    """An even length that the FFT is quick at."""
    return min(odd << max(math.ceil(math.log2(max(least, 1) / odd)), 1) for odd in (1, 3, 5, 9, 15))


def with_copies(spectrum: NDArray[Any], bins: int) -> NDArray[Any]:
    """The first `bins` of the endless spectrum of samples, from its part between 0 and half the rate."""
    if bins <= len(spectrum):
        return spectrum[:bins]
    period = np.concatenate((spectrum, spectrum[-2:0:-1][: bins - len(spectrum)].conj()))
    return period if len(period) == bins else period.take(np.arange(bins), axis=0, mode="wrap")


def _phasors(turns: Array) -> NDArray[np.complex64]:
    # Single precision is ten times as fast, and its error is 135 dB down.
    angle = (2 * np.pi * (turns - np.rint(turns))).astype(np.float32)
    phasors = np.empty(angle.shape, np.complex64)
    phasors.real, phasors.imag = np.cos(angle), np.sin(angle)
    return phasors


def _ramps(turns: Array, count: int) -> NDArray[np.complex64]:
    """For each of `turns`, a row of the phasors of its first `count` multiples. Products are quicker than sines."""
    fine = np.arange(float(math.isqrt(count) + 1))
    within, between = (_phasors(np.outer(turns, multiples)) for multiples in (fine, fine * len(fine)))
    return (between[:, :, None] * within[:, None, :]).reshape(len(turns), -1)[:, :count]


class Resampler:
    """Multiplies the spectrum of samples at `rate` by `response`, and reads `count` values `step` apart.

    The response is 0 above `top`, and rings for no more than `reach` seconds. The Fourier series is summed at
    the new instants by the chirp z-transform: kn = (k² + n² − (n − k)²) / 2 makes the sum a convolution.
    """

    def __init__(
        self, rate: float, response: Callable[[Array], NDArray[Any]], top: float, reach: float, step: float, count: int
    ) -> None:
        self._rate, self._reach, self.count = rate, reach, count
        pieces = _PIECES if (count - _PIECES) * step > _PIECES * reach else 1
        count = math.ceil(count / pieces)
        self._offsets = np.arange(pieces) * count * step
        self._size = quick_size(((count - 1) * step + 2 * reach) * rate + 2)
        bins = int(top * self._size / rate) + 1
        chirp = _phasors(np.arange(float(max(bins, count))) ** 2 * (step * rate / self._size / 2 % 1))
        weights = response(np.arange(float(bins)) * rate / self._size) * (2 / self._size) * chirp[:bins]
        self._weights = weights.astype(np.complex64)
        self._weights[0] /= 2
        kernel = np.zeros(quick_size(bins + count), np.complex64)
        kernel[:count], kernel[:-bins:-1] = chirp[:count], chirp[1:bins]
        self._kernel, self._chirp = fourier().fft(kernel.conj()), chirp[:count]

    def __call__(self, read: Read, start: float) -> Array:
        starts = (start + self._offsets) * self._rate
        firsts = np.floor(starts - self._reach * self._rate)
        places = (firsts - firsts[0]).astype(np.intp)
        samples = read(int(firsts[0]), int(places[-1]) + self._size).astype(np.float32, copy=False)
        pieces = np.array([samples[place : place + self._size] for place in places.tolist()])
        bins, terms = len(self._weights), np.zeros((len(pieces), len(self._kernel)), np.complex64)
        np.multiply(_ramps((starts - firsts) / self._size, bins), self._weights, out=terms[:, :bins])
        terms[:, :bins] *= with_copies(fourier().rfft(pieces).T, bins).T
        sums = fourier().fft(terms, overwrite_x=True)
        sums *= self._kernel
        values = fourier().ifft(sums, overwrite_x=True)[:, : len(self._chirp)] * self._chirp
        return np.array(values.real, np.float64).ravel()[: self.count]


def rebuilt(
    read: Read, rate: float, kind: str, start: float, step: float, count: int, reach: int = SINC_REACH
) -> Array:
    """The reconstruction `kind`, without what is too high to be read every `step` seconds."""
    if kind in HOLD_ORDER and rate * step < _SPARSE:
        return outline(read, rate, kind, start + step * np.arange(count))
    return _rebuilder(rate, kind, step, count, reach)(read, start)


def outline(read: Read, rate: float, kind: str, time: Array) -> Array:
    """The staircase or the straight lines themselves, corners and all."""
    first = math.floor(time[0] * rate)
    samples = read(first, math.ceil(time[-1] * rate) - first + 2).astype(np.float64)
    return (sampling.held if kind == "hold" else sampling.joined)(samples, sampling.settled(time * rate) - first)


@lru_cache(maxsize=8)
def _rebuilder(rate: float, kind: str, step: float, count: int, reach: int) -> Resampler:
    top, ringing = 0.5 / step, SHARPNESS / _BAND_EDGE * step
    if kind in HOLD_ORDER:

        def droop(frequency: Array) -> NDArray[Any]:
            gain = playable(frequency, step) * np.sinc(frequency / rate) ** HOLD_ORDER[kind]
            return gain * _phasors(-frequency / rate / 2) if kind == "hold" else gain

        return Resampler(rate, droop, top, ringing + 1 / rate, step, count)
    width = SHARPNESS / reach * rate
    end = (rate + width) / 2

    def band(frequency: Array) -> Array:
        return playable(frequency, step) * edge(frequency, end, width)

    return Resampler(rate, band, min(top, end), ringing + reach / rate, step, count)
