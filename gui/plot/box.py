"""Rectangles in pixels, and ways to divide them."""

import math
from collections.abc import Iterable
from itertools import accumulate, pairwise
from typing import NamedTuple

from PySide6.QtCore import QRect, QRectF


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def around(cls, x: float, y: float, radius: float) -> Box:
        return cls(x - radius, y - radius, x + radius, y + radius)

    @classmethod
    def holding(cls, boxes: Iterable[Box]) -> Box:
        lefts, tops, rights, bottoms = zip(*boxes, strict=True)
        return cls(min(lefts), min(tops), max(rights), max(bottoms))

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def center(self) -> tuple[float, float]:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2

    def rows(self, *weights: float, gap: float = 0) -> list[Box]:
        spans = _shares(self.top, self.bottom, weights, gap)
        return [Box(self.left, top, self.right, bottom) for top, bottom in spans]

    def columns(self, *weights: float, gap: float = 0) -> list[Box]:
        spans = _shares(self.left, self.right, weights, gap)
        return [Box(left, self.top, right, self.bottom) for left, right in spans]

    def split(self, *weights: float, gap: float = 0, wide: float = 1.3) -> list[Box]:
        """Columns if the box is at least `wide` times as wide as it is high, otherwise rows."""
        return (self.columns if self.width >= wide * self.height else self.rows)(*weights, gap=gap)

    def cut_top(self, height: float) -> tuple[Box, Box]:
        """The top strip and the rest."""
        edge = min(round(self.top + height), self.bottom)
        return self._replace(bottom=edge), self._replace(top=edge)

    def cut_bottom(self, height: float) -> tuple[Box, Box]:
        """The bottom strip and the rest."""
        rest, strip = self.cut_top(max(self.height - height, 0))
        return strip, rest

    def cut_left(self, width: float) -> tuple[Box, Box]:
        """The left strip and the rest."""
        edge = min(round(self.left + width), self.right)
        return self._replace(right=edge), self._replace(left=edge)

    def grown(self, margin: float) -> Box:
        return Box(self.left - margin, self.top - margin, self.right + margin, self.bottom + margin)

    def contains(self, x: float, y: float) -> bool:
        return self.left <= x <= self.right and self.top <= y <= self.bottom

    def encloses(self, other: Box) -> bool:
        return self.contains(other.left, other.top) and self.contains(other.right, other.bottom)

    def overlaps(self, other: Box) -> bool:
        return self[0] < other[2] and other[0] < self[2] and self[1] < other[3] and other[1] < self[3]

    def union(self, other: Box) -> Box:
        return Box.holding((self, other))

    def intersection(self, other: Box) -> Box:
        return Box(*map(max, self[:2], other[:2], strict=True), *map(min, self[2:], other[2:], strict=True))

    def rect(self) -> QRectF:
        return QRectF(self.left, self.top, self.width, self.height)

    def pixels(self) -> QRect:
        """The smallest whole-pixel rectangle that covers the box."""
        left, top = math.floor(self.left), math.floor(self.top)
        return QRect(left, top, math.ceil(self.right) - left, math.ceil(self.bottom) - top)


def _shares(start: float, end: float, weights: tuple[float, ...], gap: float) -> list[tuple[float, float]]:
    per_weight = (end - start + gap) / sum(weights)
    edges = [round(start + total * per_weight) for total in accumulate(weights, initial=0)]
    return [(first, max(round(second - gap), first)) for first, second in pairwise(edges)]
