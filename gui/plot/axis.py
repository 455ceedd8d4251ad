"""Axes: their ranges, their ticks, and the mapping between values and pixels."""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple, overload

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import Array
from core.numbers import format_number, round_step, snapped, unit_prefix
from gui.plot.fonts import Font, text_width
from gui.plot.prose import Label
from gui.plot.strokes import FAR

type Ticks = tuple[tuple[float, str], ...]


class Axis(NamedTuple):
    """`low` is at the left or the bottom, and may be the larger number.

    `ticks` replaces the automatic ones; () gives none. Ticks that would collide are left out.
    An axis that `holds` keeps its range during a drag. `limits` bound panning and zooming.
    """

    low: float
    high: float
    label: Label = ""
    unit: str = ""
    log: bool = False
    whole: bool = False
    ticks: Ticks | None = None
    grid: bool = True
    holds: bool = True
    limits: tuple[float, float] = (-1e300, 1e300)

    def drawable(self) -> Axis:
        """With a range that is finite, positive if logarithmic, and wide enough for floats to resolve."""
        floor = 1e-300 if self.log else -1e300
        low, high = (min(max(float(end), floor), 1e300) if end == end else 1.0 for end in self[:2])
        least = max(abs(low) * 1e-11, 1e-290)
        if abs(high - low) < least:
            reach = least if low != high else abs(low) / 2 or 1.0
            bottom, top = min(self.limits[0], low), max(self.limits[1], low)
            low, high = max(low - reach, floor, bottom), min(low + reach, top)
        return self._replace(low=low, high=high)

    def shown_unit(self) -> tuple[float, str]:
        return unit_prefix(max(abs(self.low), abs(self.high)), self.unit)


def fitted(*values: ArrayLike, margin: float = 0.1, log: bool = False) -> tuple[float, float]:
    """A round range around the finite `values`. An end at exactly 0 stays there."""
    arrays = [np.asarray(value, dtype=np.float64) for value in values]
    usable = [array[(np.abs(array) < 1e300) & (array > 0 if log else True)] for array in arrays]
    ends = [float(end) for array in usable if array.size for end in (array.min(), array.max())]
    low, high = (min(ends), max(ends)) if ends else (1.0, 1.0) if log else (0.0, 1.0)
    if log:
        low, high = math.log10(max(low, 1e-298)), math.log10(high)
        reach = (high - low) * margin / 2 or 0.5
        return 10 ** max(low - reach, -300), 10 ** min(high + reach, 300)
    span = high - low if high - low > max(abs(high) * 1e-9, 1e-280) else abs(high) or 1.0
    step = round_step(span / 20)
    return (
        math.floor((low - margin * span) / step) * step if low else 0.0,
        math.ceil((high + margin * span) / step) * step if high or not low else 0.0,
    )


class Scale:
    """An axis laid between two pixel positions."""

    def __init__(self, axis: Axis, start: float, end: float) -> None:
        self.axis, self.start, self.end = axis, start, end
        self.low, self.high = axis.low, axis.high
        self.length = abs(end - start)
        self.origin, last = (math.log10(axis.low), math.log10(axis.high)) if axis.log else axis[:2]
        self.per_unit = (end - start) / (last - self.origin)

    def pixel(self, value: float) -> float:
        value = float(value)
        if self.axis.log:
            value = math.log10(value) if value > 0 else -math.inf if value == 0 else math.nan
        position = self.start + (value - self.origin) * self.per_unit
        return FAR if position > FAR else -FAR if position < -FAR else position

    def pixels(self, values: ArrayLike) -> Array:
        return in_pixels([self], [values]).reshape(np.shape(values))

    @overload
    def value(self, pixel: float) -> float: ...
    @overload
    def value(self, pixel: Array) -> Array: ...
    def value(self, pixel: float | Array) -> float | Array:
        value = self.origin + (pixel - self.start) / self.per_unit
        return 10.0 ** np.clip(value, -300, 300) if self.axis.log else value

    def inside(self, pixel: float) -> float:
        return min(max(pixel, min(self.start, self.end)), max(self.start, self.end))

    def round_value(self, pixel: float, coarseness: float = 1.5) -> float:
        """The roundest value within about `coarseness` pixels. The ends of the axis are reached exactly."""
        if pixel in (self.start, self.end):
            value = self.low if pixel == self.start else self.high
            return float(round(value)) if self.axis.whole else value
        value = float(self.value(pixel))
        step = round_step(max(abs(float(self.value(pixel + coarseness)) - value), abs(value) * 1e-14, 1e-300))
        return snapped(value, max(step, 1) if self.axis.whole else step)

    def nudged(self, pixel: float, steps: int) -> float:
        """The pixel that `steps` presses of an arrow key lead to, rightwards or upwards."""
        forwards = math.copysign(1, self.end - self.start)
        if self.axis.log:
            return pixel + forwards * steps * max(self.length / 100, 4)
        step = max(round_step(abs(self.high - self.low) / 100), 1 if self.axis.whole else 0)
        step = max(step, round_step(1.5 / abs(self.per_unit)))
        return self.pixel(snapped(self.value(pixel) + math.copysign(step, self.high - self.low) * steps, step))


def in_pixels(scales: Sequence[Scale], coordinates: Sequence[ArrayLike]) -> Array:
    """A column for each coordinate, on its own scale, all broadcast together."""
    pairs = list(zip(scales, coordinates, strict=False))
    # Most marks are single points, for which numpy's overhead is many times the arithmetic.
    if all(isinstance(values, float | int) for values in coordinates):
        point = [scale.pixel(value) for scale, value in pairs]  # type: ignore[arg-type]
        return np.array([point])
    columns = np.empty((len(pairs), np.broadcast(*coordinates).size))
    with np.errstate(all="ignore"):
        for column, (scale, values) in zip(columns, pairs, strict=True):
            if isinstance(values, float | int):
                column.fill(scale.pixel(values))
            else:
                flat = np.ravel(values)
                np.subtract(np.log10(flat) if scale.axis.log else flat, scale.origin, out=column)
                column *= scale.per_unit
                column += scale.start
    # Copying the transpose would take several times as long.
    return np.column_stack(tuple(columns.clip(-FAR, FAR, out=columns)))


@lru_cache(maxsize=256)
def ticks_for(axis: Axis, length: float, font: Font, horizontal: bool) -> Ticks:
    """Ticks whose labels fit along `length` pixels."""
    scale = Scale(axis, 0, max(length, 1))

    def room(text: str) -> float:
        return text_width(text, font) + 0.6 * font.size if horizontal else 1.15 * font.size

    if axis.ticks is not None:
        inside = [tick for tick in axis.ticks if -0.5 <= scale.pixel(tick[0]) <= length + 0.5]
        kept: list[tuple[float, str]] = []
        for value, text in inside:
            near = (abs(scale.pixel(value) - scale.pixel(at)) < (room(text) + room(name)) / 2 for at, name in kept)
            if not any(near):
                kept.append((value, text))
        return tuple(kept)
    count = max(length / (font.size * (5.5 if horizontal else 3.2)), 2.5)
    if len(_automatic(axis, min(count, 12))) < 3:
        count *= 1.5
    while True:
        ticks = _automatic(axis, min(count, 12))
        places = [scale.pixel(value) for value, _ in ticks]
        closest = min((abs(b - a) for a, b in pairwise(places)), default=math.inf)
        if count < 1 or closest >= max((room(text) for _, text in ticks), default=0):
            return ticks
        count /= 1.5


def _automatic(axis: Axis, count: float) -> Ticks:
    factor, _ = axis.shown_unit()
    low, high = sorted((axis.low / factor, axis.high / factor))
    if axis.log and high > 8 * low:
        first, last = math.floor(math.log10(low)), math.ceil(math.log10(high))
        decades = math.log10(high) - math.log10(low)
        stride = max(round(round_step(decades / count / 1.4)), 1)
        digits = (1, 2, 5) if 3 * decades <= 1.4 * count else (1,)
        powers = range(first - first % stride, min(last, 300) + 1, stride)
        values = [float(f"{digit}e{power}") for power in powers for digit in digits]
        return tuple(
            (value * factor, format_number(value).replace("1×", ""))
            for value in values
            if low * (1 - 1e-9) <= value <= high * (1 + 1e-9)
        )
    step = max(round_step((high - low) / count / 1.2), 1 if axis.whole else 0)
    multiples = range(math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9) + 1)
    values = [snapped(multiple * step, step) for multiple in multiples]
    return tuple((value * factor, _tick_text(value, step, max(abs(low), abs(high)))) for value in values)


def _tick_text(value: float, step: float, largest: float) -> str:
    if value and step >= 1000 and 1e4 < largest < 1e9:
        thousands, letter = (1e6, "M") if largest >= 1e6 else (1e3, "k")
        return f"{value / thousands:g}{letter}".replace("-", "−")
    if value and not 1e-4 <= largest < 1e9:
        return format_number(value, 2 + max(math.ceil(math.log10(largest / step)), 0))
    places = max(-math.floor(math.log10(step) + 1e-9), 0)
    return f"{value:.{places}f}".replace("-", "−") if value else "0"
