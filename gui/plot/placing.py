"""Marks' coordinates, turned into rows of pixels. The rows are shared between frames, so never change one."""

from collections.abc import Callable
from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import Array, frozen
from gui.plot import strokes
from gui.plot.axis import Axis, Scale, in_pixels
from gui.plot.box import Box
from gui.plot.frame import Frame

_MOST_REMEMBERED = 64

type _Extent = tuple[Box, float, float, bool, float, float, bool]


class Placing:
    """Each method takes x and y in turn, broadcasts them together, and gives a column for each."""

    def __init__(self, frame: Frame) -> None:
        box, x, y = frame
        self._extent: _Extent = box, x.low, x.high, x.log, y.low, y.high, y.log

    def points(self, *coordinates: ArrayLike) -> Array:
        return self._placed(_points, coordinates)

    def confined(self, *coordinates: ArrayLike) -> Array:
        """Those outside the frame are moved to its edge."""
        return self._placed(_confined, coordinates)

    def boxes(self, x1: ArrayLike, y1: ArrayLike, x2: ArrayLike, y2: ArrayLike) -> Array:
        """Rows of left, top, right and bottom, within the frame."""
        return self._placed(_boxes, (x1, y1, x2, y2))

    def solid_boxes(self, x1: ArrayLike, y1: ArrayLike, x2: ArrayLike, y2: ArrayLike) -> Array:
        """Only those that have an area."""
        return self._placed(_solid_boxes, (x1, y1, x2, y2))

    def _placed(self, place: Callable[..., Array], coordinates: tuple[ArrayLike, ...]) -> Array:
        """Most marks are a few numbers that have not moved. Finding those again is far quicker than numpy."""
        key: list[float | bytes] = []
        for values in coordinates:
            if isinstance(values, float | int):
                key.append(values)
            elif (array := np.asarray(values, np.float64)).size <= _MOST_REMEMBERED:
                key.append(array.tobytes())
            else:
                return place(self._extent, *coordinates)
        return _remembered(place, self._extent, *key)


@lru_cache(maxsize=1024)
def _remembered(place: Callable[..., Array], extent: _Extent, *key: float | bytes) -> Array:
    return frozen(place(extent, *[np.frombuffer(part) if isinstance(part, bytes) else part for part in key]))


@lru_cache(maxsize=128)
def _scales(extent: _Extent) -> tuple[Scale, ...]:
    box, left, right, x_log, bottom, top, y_log = extent
    return Frame(box, Axis(left, right, log=x_log), Axis(bottom, top, log=y_log)).scales() * 2


def _points(extent: _Extent, *coordinates: ArrayLike) -> Array:
    return in_pixels(_scales(extent), coordinates)


def _confined(extent: _Extent, *coordinates: ArrayLike) -> Array:
    return strokes.confined(_points(extent, *coordinates), extent[0])


def _boxes(extent: _Extent, *coordinates: ArrayLike) -> Array:
    corners = _confined(extent, *coordinates)
    first, second = corners[:, :2], corners[:, 2:]
    return np.concatenate((np.minimum(first, second), np.maximum(first, second)), axis=1)


def _solid_boxes(extent: _Extent, *coordinates: ArrayLike) -> Array:
    rows = _boxes(extent, *coordinates)
    return np.asarray(rows[(rows[:, 2] > rows[:, 0]) & (rows[:, 3] > rows[:, 1])])
