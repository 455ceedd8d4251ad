"""Direct labels, placed so that they cover no other label and as little of the picture as they can."""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import islice, product, repeat
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from core.arrays import Array
from gui.plot import strokes
from gui.plot.box import Box
from gui.plot.prose import Block, Word, set_lines
from gui.plot.shapes import Dots, Lines, Rects, Shape, unpacked

SIDES = {
    "ne": (1, -1), "nw": (-1, -1), "se": (1, 1), "sw": (-1, 1),
    "n": (0, -1), "s": (0, 1), "e": (1, 0), "w": (-1, 0),
}  # fmt: skip

_MOST_OBSTACLES = 700
_TOLERANCE = 1.5
_SHIFTS = (0.0, -0.07, 0.07, -0.15, 0.15, -0.3, 0.3, -0.5, 0.5, -0.7)


class Wanted(NamedTuple):
    """A label, the points that it may stand beside and the sides that it may stand on, best first."""

    block: Block
    anchors: tuple[tuple[float, float], ...]
    sides: tuple[str, ...]
    gap: float
    curve: Lines | None = None


class Place(NamedTuple):
    """The rank of a label's box among those that it could have had, and how much it covered when it was chosen."""

    rank: int
    box: Box
    covered: int


type Places = Sequence[Place | None]
type _Pixels = NDArray[np.int16]


@lru_cache(maxsize=1024)
def fixed(
    runs: Word, x: float, y: float, align: tuple[float, float], width: float, room: Box
) -> tuple[Box, tuple[Shape, ...]]:
    """The box and the shapes of a line that stays where it is put, as far as `room` allows."""
    block = set_lines((runs,), min(width, room.width))
    left = max(min(x - align[0] * block.width, room.right - block.width), room.left)
    top = max(min(y - align[1] * block.height, room.bottom - block.height), room.top)
    return Box(left, top, left + block.width, top + block.height), block.shapes(left, top)


@lru_cache(maxsize=128)
def _footprint(shape: Lines | Dots, spacing: float) -> Array:
    points = strokes.along(shape.segments(), spacing) if isinstance(shape, Lines) else unpacked(shape.packed, 2)
    return points[:: len(points) // _MOST_OBSTACLES + 1]


@lru_cache(maxsize=64)
def spots_along(curve: Lines, share: float, spacing: float) -> tuple[tuple[float, float], ...]:
    """Points on a curve, the first about `share` of the way along it."""
    points = strokes.along(curve.segments(), spacing)
    places = [int(min(max(share + shift, 0.02), 0.98) * len(points)) for shift in _SHIFTS]
    return tuple(map(tuple, points[places].tolist())) if len(points) else ()


def _candidates(wanted: Wanted, room: Box, taken: Sequence[Box], first: int = 0) -> Iterator[tuple[int, Box]]:
    """Free boxes for a label, best first, each pushed inside `room`, with their ranks from `first` on."""
    _, width, height = wanted.block
    rings = (0.0, 0.7, 1.6) if len(wanted.anchors) == 1 else (0.0,)
    for rank, ((x, y), ring, side) in islice(enumerate(product(wanted.anchors, rings, wanted.sides)), first, None):
        across, down = SIDES[side]
        reach = wanted.gap * (0.6 if across and down else 1.0) + ring * height
        left = round(max(min(x + across * (reach + width / 2) - width / 2, room.right - width), room.left))
        top = round(max(min(y + down * (reach + height / 2) - height / 2, room.bottom - height), room.top))
        box = Box(left, top, left + width, top + height)
        if not any(map(box.overlaps, taken)):
            yield rank, box


def _clearest(candidates: Iterator[tuple[int, Box]], low: _Pixels, high: _Pixels) -> Place | None:
    """The first that covers the fewest obstacles, whose corners' rows are x and y. Most labels need only a few."""
    best = None
    for count in (2, 8, None):
        if some := list(islice(candidates, count)):
            edges = np.array([box for _, box in some]).astype(np.int16).T[..., None]
            inside = (high[0] > edges[0]) & (high[1] > edges[1]) & (low[0] < edges[2]) & (low[1] < edges[3])
            covered = np.bitwise_count(np.packbits(inside, axis=1)).sum(axis=1)  # far quicker than summing booleans
            first = int(covered.argmin())
            best = best if best and best.covered <= covered[first] else Place(*some[first], int(covered[first]))
            if not best.covered:
                break
    return best


def _place(
    wanted: Wanted, held: Place | None, room: Box, taken: Sequence[Box], low: _Pixels, high: _Pixels
) -> Place | None:
    """A `held` place is kept until it gets clearly worse, so that a label does not flit about during a drag."""
    if held:
        again = _clearest(islice(_candidates(wanted, room, taken, held.rank), 1), low, high)
        if again and again.rank == held.rank and again.covered <= _TOLERANCE * held.covered:
            return held._replace(box=again.box)
    return _clearest(_candidates(wanted, room, taken), low, high)


def _leader(wanted: Wanted, box: Box) -> list[Shape]:
    """A hairline to its point from a label that was pushed so far off that it could seem to name another."""
    (x, y), *others = wanted.anchors
    runs = wanted.block.lines[0].runs
    end = min(max(x, box.left), box.right), min(max(y, box.top), box.bottom)
    distance = math.dist((x, y), end)
    if others or not runs or distance < 1.4 * wanted.gap:
        return []
    share = 0.7 * wanted.gap / distance
    ends = np.array([x + (end[0] - x) * share, y + (end[1] - y) * share, *end], dtype=np.float64)
    return [Lines(ends.tobytes(), False, runs[0][1].color, max(wanted.gap / 16, 1), (), Box.around(0, 0, 1e5))]


def placed(labels: Sequence[Wanted], avoid: Sequence[Shape], taken: Sequence[Box], room: Box, held: Places) -> Places:
    """One that finds no free place is left out, so put those that matter first."""
    spacing = max(labels[0].block.height / 3, 4)
    obstacles = [shape for shape in avoid if isinstance(shape, Lines | Dots)]
    prints = [_footprint(shape, spacing) for shape in obstacles]
    points = np.ascontiguousarray(np.concatenate([np.empty((0, 2)), *prints]).T.round(), np.int16)
    owners = np.arange(len(prints)).repeat([len(each) for each in prints])
    boxes = [box.grown(2) for box in taken]
    places = []
    for wanted, before in zip(labels, held if len(held) == len(labels) else repeat(None), strict=False):
        # A curve's label keeps further from other curves, or it would seem to name one of them.
        margins = np.where(owners == obstacles.index(wanted.curve), 1, 2 * spacing) if wanted.curve else np.array(2)
        margins = margins.astype(np.int16)
        places.append(place := _place(wanted, before, room, boxes, points - margins, points + margins))
        if place:
            boxes.append(place.box.grown(2))
    return places


def drawn(wanted: Wanted, box: Box, backing: int) -> list[Shape]:
    behind = Rects.one(Box(box.left - 2, box.top, box.right + 2, box.bottom), backing)
    return [behind, *_leader(wanted, box), *wanted.block.shapes(box.left, box.top)]
