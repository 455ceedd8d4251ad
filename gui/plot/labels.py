"""Direct labels, placed so that they cover no other label and as little of the picture as they can."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from core.arrays import Array
from gui.plot import strokes
from gui.plot.box import Box
from gui.plot.prose import Block
from gui.plot.shapes import Dots, Lines, Rects, Shape, unpacked

SIDES = {
    "ne": (1, -1), "nw": (-1, -1), "se": (1, 1), "sw": (-1, 1),
    "n": (0, -1), "s": (0, 1), "e": (1, 0), "w": (-1, 0),
}  # fmt: skip

_MOST_OBSTACLES = 1500


class Wanted(NamedTuple):
    """A label, the points that it may stand beside and the sides that it may stand on, best first."""

    block: Block
    anchors: Sequence[tuple[float, float]]
    sides: tuple[str, ...]
    gap: float
    curve: Lines | None = None


@lru_cache(maxsize=128)
def _footprint(shape: Lines | Dots, spacing: float) -> Array:
    points = strokes.along(shape.segments(), spacing) if isinstance(shape, Lines) else unpacked(shape.packed, 2)
    return points[:: len(points) // _MOST_OBSTACLES + 1]


def _candidates(wanted: Wanted, room: Box) -> Array:
    """Boxes for a label, best first, each pushed inside `room`."""
    size = np.array((wanted.block.width, wanted.block.height))
    anchors = np.array(wanted.anchors)
    sides = np.array([SIDES[side] for side in wanted.sides], dtype=np.float64)
    reach = wanted.gap * np.where(sides.all(axis=1, keepdims=True), 0.6, 1.0)
    rings = np.array([0.0, 0.7, 1.6] if len(anchors) == 1 else [0.0])[:, None, None] * size[1]
    offsets = (sides * (reach + size / 2 + rings)).reshape(-1, 2) - size / 2
    corners = (anchors[:, None] + offsets).reshape(-1, 2)
    corners = np.rint(np.maximum(np.minimum(corners, np.array(room[2:]) - size), room[:2]))
    return np.concatenate((corners, corners + size), axis=1)


def placed(
    labels: Sequence[Wanted], avoid: Sequence[Shape], taken: Sequence[Box], room: Box, backing: int
) -> list[Shape]:
    """The labels' shapes. One that finds no free place is left out, so put those that matter first."""
    if not labels:
        return []
    spacing = max(labels[0].block.height / 3, 4)
    obstacles = [shape for shape in avoid if isinstance(shape, Lines | Dots)]
    prints = [_footprint(shape, spacing) for shape in obstacles]
    x, y = np.ascontiguousarray(np.concatenate([np.empty((0, 2)), *prints]).T)
    owners = np.repeat(np.arange(len(prints)), [len(points) for points in prints])
    boxes = list(taken)
    shapes: list[Shape] = []
    for wanted in labels:
        best: tuple[int, Box] | None = None
        # A curve's label keeps further from other curves, or it would seem to name one of them.
        margins = np.where(owners == obstacles.index(wanted.curve), 1, 2 * spacing) if wanted.curve else 2
        left, right, top, bottom = x + margins, x - margins, y + margins, y - margins
        for row in _candidates(wanted, room).tolist():
            box = Box(*row)
            if any(map(box.grown(2).overlaps, boxes)):
                continue
            covered = int(np.count_nonzero((left > box[0]) & (right < box[2]) & (top > box[1]) & (bottom < box[3])))
            if best is None or covered < best[0]:
                best = covered, box
            if not covered:
                break
        if best:
            covered, box = best
            boxes.append(box)
            shapes.append(Rects.one(Box(box.left - 2, box.top, box.right + 2, box.bottom), backing))
            shapes += wanted.block.shapes(box.left, box.top)
    return shapes
