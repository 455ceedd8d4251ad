"""A recording at each stage of the chain. It stands for the band-limited wave through its own samples."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from core.arrays import Array, Real, frozen
from core.audio import resampling
from core.audio.recording import Recording
from core.audio.resampling import SHARPNESS, Resampler, edge
from core.maths import sampling

_EDGE = 0.01
"""The share of its cutoff over which an ideal filter falls. A true step would ring for ever."""

_LONGEST_REACH = 1 << 16
_TILE = 1 << 15
_KEPT_TILES = 32
_MOST_AT_ONCE = 300_000


class Converter(NamedTuple):
    """The filter and the sampler. `bits` is 0 if samples are not rounded."""

    rate: float
    filter: str = "none"
    cutoff: float = 1.0
    order: int = 1
    after: bool = False
    bits: int = 0

    def gain(self, frequency: Real, narrowest: float = 0.0) -> Array:
        """The gain that a source frequency meets, with an ideal filter's edge at least `narrowest` Hz wide."""
        met = sampling.alias_frequency(frequency, self.rate) if self.after else frequency
        if self.filter != "ideal":
            return sampling.filter_gain(met, self.filter, self.cutoff, self.order)
        if self.after and self.cutoff > self.rate / 2:
            return np.ones_like(met)
        return edge(met, self.cutoff, max(_EDGE * self.cutoff, narrowest))

    @property
    def ringing(self) -> float:
        """Seconds until the filter's response to a click is 120 dB down."""
        return {"none": 0, "ideal": SHARPNESS / _EDGE, "butterworth": 1.5 * self.order + 1}[self.filter] / self.cutoff

    def rounded(self, values: Array) -> Array:
        return sampling.quantised(values, self.bits) if self.bits else values


@lru_cache(maxsize=8)
def _resampler(own_rate: float, converter: Converter, step: float, count: int) -> Resampler:
    width, longest = _EDGE * own_rate, _LONGEST_REACH / own_rate
    end = (own_rate + width) / 2

    def response(frequency: Array) -> Array:
        return edge(frequency, end, width) * converter.gain(frequency, SHARPNESS / longest)

    top = min(end, converter.cutoff) if converter.filter == "ideal" and not converter.after else end
    return Resampler(own_rate, response, top, SHARPNESS / width + min(converter.ringing, longest), step, count)


def wave(recording: Recording, start: float, step: float, count: int, through: Converter | None = None) -> Array:
    """The exact values at `count` instants, filtered if `through` says so. Whatever is left may alias."""
    return _resampler(recording.rate, through or Converter(1), step, count)(recording.read, start)


def sample_count(recording: Recording, converter: Converter) -> int:
    return sampling.sample_count(converter.rate, recording.duration)


def samples(recording: Recording, converter: Converter, first: int, count: int) -> Array:
    """Samples `first` onwards, which are 0 outside the recording."""
    span = max(_TILE / recording.rate, 2 * min(converter.ringing, _LONGEST_REACH / recording.rate))
    total, most = sample_count(recording, converter), min(max(int(span * converter.rate), 1), _TILE)
    size = math.ceil(total / (total // most + 1))  # so that the last tile is not mostly past the end
    low, high = max(first, 0), min(first + count, total)
    values = np.zeros(count)
    if low < high:
        numbers = range(low // size, math.ceil(high / size))
        unrounded = converter._replace(bits=0)
        tiles = [recording.remembered(_tile, unrounded, size, number, most=_KEPT_TILES) for number in numbers]
        values[low - first : high - first] = converter.rounded(np.concatenate(tiles)[low % size :][: high - low])
    return values


def sample_extremes(
    recording: Recording, converter: Converter, first: int, count: int, each: int
) -> tuple[Array, Array, Array]:
    """For every `each` samples and the next, which joins them up: the time, the lowest and the highest."""
    columns, first = count // each + 2, first - first % each
    values = samples(recording, converter._replace(bits=0), first, columns * each + 1)
    firsts, following = np.arange(columns) * each, values[each::each]
    # Rounding keeps values in order, so only the extremes need it.
    lows, highs = (pick(pick.reduceat(values[:-1], firsts), following) for pick in (np.minimum, np.maximum))
    return (first + firsts + each / 2) / converter.rate, converter.rounded(lows), converter.rounded(highs)


def _tile(recording: Recording, converter: Converter, size: int, number: int) -> Array:
    return frozen(wave(recording, number * size / converter.rate, 1 / converter.rate, size, converter))


def output(recording: Recording, converter: Converter, kind: str, start: float, step: float, count: int) -> Array:
    """The reconstruction `kind`, without what is too high to be read every `step` seconds."""
    # At a very low rate, the usual number of samples would take in minutes of the recording.
    reach = min(max(round(converter.rate / 4), 16), resampling.SINC_REACH)
    return resampling.rebuilt(reader(recording, converter), converter.rate, kind, start, step, count, reach)


def output_values(
    recording: Recording, converter: Converter, kind: str, start: float, step: float, count: int
) -> Array:
    """The reconstruction as it is drawn, for instants that are closer together than the samples."""
    if kind in resampling.HOLD_ORDER:
        return resampling.outline(reader(recording, converter), converter.rate, kind, start + step * np.arange(count))
    return output(recording, converter, kind, start, step, count)


def reader(recording: Recording, converter: Converter) -> resampling.Read:
    return lambda first, count: samples(recording, converter, first, count)


def is_quick(recording: Recording, converter: Converter, seconds: float) -> bool:
    """Whether the samples of that long a stretch can be computed between two frames."""
    return seconds * max(recording.rate, converter.rate) <= _MOST_AT_ONCE
