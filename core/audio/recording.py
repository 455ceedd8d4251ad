"""A sound in memory, with an index of its extremes so that any stretch can be drawn at once."""

import math
import weakref
from collections.abc import Callable, Hashable
from functools import cache, lru_cache, partial
from typing import cast

import numpy as np
from numpy.typing import NDArray

from core.arrays import Array, frozen
from core.audio.resampling import Floats
from core.audio.spectra import amplitudes
from core.progress import Progress, unwatched

MOST_MINUTES = 90


_BRANCHING = 8
_FINEST = 64
_WINDOW_SECONDS = 0.022
_WINDOWS_AT_ONCE = 128


class Recording:
    """One channel of samples, silent before its start and after its end. `remarks` are for the user.

    `energy` is the spectrum of the whole, from 0 to half the rate, taken `window` samples at a time.
    """

    def __init__(
        self, name: str, rate: float, samples: NDArray[np.float32], remarks: str = "", progress: Progress = unwatched
    ) -> None:
        self.name, self.rate, self.samples, self.remarks = name, rate, frozen(samples), remarks
        self.duration = len(samples) / rate
        self._levels = {1: (samples, samples)}
        size, lows, highs = 1, samples, samples
        while len(lows) > 1:
            step = _FINEST if size == 1 else _BRANCHING
            starts = np.arange(0, len(lows), step)
            size, lows, highs = size * step, np.minimum.reduceat(lows, starts), np.maximum.reduceat(highs, starts)
            self._levels[size] = lows, highs
        self.peak = float(max(-lows[0], highs[0]))
        self.window = 1 << min(max(round(math.log2(rate * _WINDOW_SECONDS)), 6), 12)
        self.energy = self._energy(progress)
        itself = weakref.proxy(self)
        self._caches = cache(lambda make, most: lru_cache(most)(partial(make, itself)))

    def _energy(self, progress: Progress) -> Array:
        # Three Hann windows over every instant give each the same weight.
        firsts = np.arange(-2, 3 * len(self.samples) // self.window + 1) * self.window // 3
        energy = np.zeros(self.window // 2 + 1)
        for done in range(0, len(firsts), _WINDOWS_AT_ONCE):
            progress(done / len(firsts))
            heights = amplitudes(self.rows(firsts[done : done + _WINDOWS_AT_ONCE], self.window))
            energy += np.einsum("ij,ij->j", heights, heights)
        energy[[0, -1]] *= 2
        return energy

    def remembered[T](self, make: Callable[..., T], *keys: Hashable, most: int) -> T:
        """`make(self, *keys)`, from a cache of the last `most` that is freed with the recording."""
        return cast(T, self._caches(make, most)(*keys))

    def read(self, first: int, count: int) -> NDArray[np.float32]:
        values = np.zeros(count, np.float32)
        part = self.samples[max(first, 0) : max(first + count, 0)]
        values[max(-first, 0) :][: len(part)] = part
        return values

    def rows(self, firsts: NDArray[np.int64], count: int) -> NDArray[np.float32]:
        """A row of `count` samples from each of `firsts`."""
        if firsts.min() >= 0 and firsts.max() + count <= len(self.samples):
            return np.lib.stride_tricks.sliding_window_view(self.samples, count)[firsts]
        return np.stack([self.read(int(first), count) for first in firsts])

    def extremes(self, start: float, end: float, columns: int) -> tuple[Floats, Floats, Floats]:
        """In at most about `columns` columns: the time, the lowest value and the highest.

        Columns are counted from the start of the recording, so they do not shimmer during a pan.
        """
        wanted = max((end - start) * self.rate / columns, 1)
        size = max(size for size in self._levels if size == 1 or 2 * size <= wanted)
        each = int(np.ceil(round(wanted / size, 6)))
        width, total = each * size, len(self.samples)
        first = min(max(int(start * self.rate) // width - 1, 0), (total - 1) // width)
        last = max(min(int(end * self.rate) // width + 1, (total - 1) // width), first)
        lows, highs = (level[first * each : (last + 1) * each] for level in self._levels[size])
        starts = np.arange(0, len(lows), each)
        middles = np.minimum((np.arange(first, last + 1) + 0.5) * width - 0.5, total - 1)
        return middles / self.rate, np.minimum.reduceat(lows, starts), np.maximum.reduceat(highs, starts)
