"""The geometry of thick lines, in pixels.

Qt strokes a wide antialiased path 5 to 100 times slower than it draws the same line as separate
segments. So a curve is thinned to the few points that its bends need, and drawn as segments that
overlap just enough to close their joints. A segment is a row of x1, y1, x2, y2.
"""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from core.arrays import Array
from gui.plot.box import Box

FAR = 1e9
"""Where infinite and huge coordinates are put. NaN stays, and breaks the line."""

_TOLERANCE = 0.1
_FEW, _SPARSE = 200, 4
"""So few points, so many pixels apart, are drawn sooner than they are thinned."""


def thinned(points: Array) -> Array:
    """The points needed to stay within a fifth of a pixel of the line through all of them."""
    if len(points) < 16:
        return points
    spots = np.ascontiguousarray(points).view(np.complex128).ravel()
    steps = spots[1:] - spots[:-1]
    distances = np.abs(steps)
    if len(points) <= _FEW and distances.sum() > _SPARSE * len(points):
        return points
    turns = np.abs(np.angle(steps[1:] * steps[:-1].conj()))
    # An arc of length L that turns by θ strays from its chord by Lθ/8.
    need = np.sqrt(turns * distances[1:] / (8 * _TOLERANCE))
    spent = np.cumsum(np.fmin(need, 1.0) + 1 / 64).astype(np.intp)
    keep = np.ones(len(spots), dtype=bool)
    keep[2:-1] = spent[1:] > spent[:-1]
    # That estimate holds for smooth bends. Where a corner defeats it, keep the whole stretch.
    kept = spots[keep]
    stretch = np.cumsum(keep[:-1]) - 1
    chords = (kept[1:] - kept[:-1])[stretch]
    offsets = (spots[:-1] - kept[stretch]) * chords.conj()
    lengths = np.abs(chords)
    slack = 2 * _TOLERANCE * lengths
    strays = (np.abs(offsets.imag) > slack) | (np.abs(offsets.real - lengths**2 / 2) > lengths**2 / 2 + slack)
    if strays.any():
        keep[:-1] |= np.bincount(stretch, strays)[stretch] > 0
    return points[keep]


def joined(points: Array) -> Array:
    return np.concatenate((points[:-1], points[1:]), axis=1)


@lru_cache(maxsize=128)
def _limits(box: Box, points: int) -> tuple[Array, Array]:
    """The lowest and the highest that a row of so many points can be, inside `box`."""
    return np.array(box[:2] * points, dtype=np.float64), np.array(box[2:] * points, dtype=np.float64)


def confined(rows: Array, box: Box) -> Array:
    """Rows of points, with those outside `box` moved to its edge."""
    low, high = _limits(box, rows.shape[1] // 2)
    return np.asarray(np.minimum(np.maximum(rows, low), high))


def clipped(segments: Array, box: Box) -> Array:
    """The parts of `segments` inside `box`. Those with a NaN are dropped."""
    low, high = _limits(box, 2)
    if ((segments >= low) & (segments <= high)).all():
        return segments
    start, step = segments[:, :2], segments[:, 2:] - segments[:, :2]
    safe = np.where(np.abs(step) < 1e-12, 1e-12, step)
    to_low, to_high = (low[:2] - start) / safe, (high[:2] - start) / safe
    entering, leaving = np.minimum(to_low, to_high), np.maximum(to_low, to_high)
    enter = np.maximum(np.maximum(entering[:, 0], entering[:, 1]), 0)[:, None]
    leave = np.minimum(np.minimum(leaving[:, 0], leaving[:, 1]), 1)[:, None]
    inside = np.concatenate((start + enter * step, start + leave * step), axis=1)
    return np.asarray(inside[(enter < leave).ravel()])


def _lengths(segments: Array) -> Array:
    return np.hypot(segments[:, 2] - segments[:, 0], segments[:, 3] - segments[:, 1])


def _points_at(segments: Array, lengths: Array, index: NDArray[np.intp], distances: Array) -> Array:
    """For each of `index`, a row of the points on that segment at its `distances` along the whole line."""
    ends = np.ascontiguousarray(segments).view(np.complex128)
    directions = (ends[:, 1] - ends[:, 0]) / np.maximum(lengths, 1e-12)
    origins = ends[:, 1] - directions * lengths.cumsum()
    points: Array = (origins[index, None] + directions[index, None] * distances).view(np.float64)
    return points


def dashed(segments: Array, dash: float, gap: float) -> Array:
    """The drawn parts of a dash pattern that runs on from each segment to the next."""
    if not len(segments):
        return segments
    lengths = _lengths(segments)
    ends = lengths.cumsum()
    starts = np.arange(0, ends[-1], dash + gap)
    cuts = np.sort(np.concatenate((ends, starts, np.minimum(starts + dash, ends[-1]))))
    middles = (cuts[:-1] + cuts[1:]) / 2
    (drawn,) = ((middles % (dash + gap) < dash) & (cuts[1:] - cuts[:-1] > 1e-6)).nonzero()
    return _points_at(segments, lengths, ends.searchsorted(middles[drawn]), cuts[drawn[:, None] + (0, 1)])


def along(segments: Array, spacing: float) -> Array:
    """Points at most `spacing` apart that cover the segments."""
    if not len(segments):
        return np.empty((0, 2))
    lengths = _lengths(segments)
    ends = lengths.cumsum()
    distances = np.arange(0, ends[-1], spacing)
    return _points_at(segments, lengths, ends.searchsorted(distances), distances[:, None])


def touching(segments: Array) -> Array:
    """For each segment but the last, 1 if the next starts where it ends, otherwise 0."""
    ends = np.ascontiguousarray(segments).view(np.complex128)
    return np.asarray(np.abs(ends[1:, 0] - ends[:-1, 1]) < 1e-3, dtype=np.float64)


def overlapped(segments: Array, width: float) -> Array:
    """Each segment lengthened at its joints, by as much as the bend there would leave open."""
    ends = np.ascontiguousarray(segments).view(np.complex128).copy()
    steps = ends[:, 1] - ends[:, 0]
    directions = steps / np.maximum(np.abs(steps), 1e-12)
    bends = np.abs(directions[1:] - directions[:-1])
    reach = touching(segments) * (width / 4 * np.minimum(bends, 1.4) + 0.35)
    ends[:-1, 1] += directions[:-1] * reach
    ends[1:, 0] -= directions[1:] * reach
    return ends.view(np.float64)
