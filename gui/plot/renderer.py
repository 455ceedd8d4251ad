"""Paints as little as it can: only where shapes changed, over an image of those that did not."""

from collections.abc import Sequence

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRect
from PySide6.QtGui import QColor, QImage, QPainter, QRegion

from gui.plot.box import Box
from gui.plot.shapes import Dots, Layer, Math, Rects, Shape, Surface, Text, unpacked

_STEADY_FRAMES = 2
"""How many changes a shape must sit through before it is worth keeping in the image."""

_MOST_PLAIN_SHAPES = 40
"""So few rules and words are drawn on fresh paper sooner than an image of them is copied."""


class _Painted:
    """What is known about one layer from frame to frame."""

    def __init__(self, layer: Layer) -> None:
        self.layer = layer
        self.bounds: dict[Shape, Box] = {}
        self.image: QImage | None = None
        self.in_image = 0
        self.unchanged: list[int] = []

    def bounds_of(self, shape: Shape) -> Box:
        if (box := self.bounds.get(shape)) is None:
            box = self.bounds[shape] = shape.bounds()
        return box

    def change_to(self, layer: Layer) -> Box | None:
        """Take the new shapes, and return the box in which they differ."""
        old, new = self.layer.shapes, layer.shapes
        self.layer = layer
        if old == new:
            return None
        same = next((n for n, pair in enumerate(zip(old, new, strict=False)) if pair[0] != pair[1]), None)
        same = min(len(old), len(new)) if same is None else same
        self.unchanged = [*self.unchanged[1 - _STEADY_FRAMES :], same]
        if same < self.in_image:
            self.image, self.in_image = None, 0
        changed = set(old[same:]) ^ set(new[same:]) or set(new[same:]) | set(old[same:])
        for before, after in zip(old[same:], new[same:], strict=False):
            if before in changed and after in changed and (moved := _moved_parts(before, after)):
                changed = changed - {before, after} | moved
        boxes = [box for shape in changed if (box := self.bounds_of(shape)).width > 0]
        self.bounds = {shape: known for shape in new if (known := self.bounds.get(shape))}
        return Box.holding(boxes) if boxes else None

    def refresh_image(self, paper: int, scale: float) -> None:
        steady = min(self.unchanged) if len(self.unchanged) == _STEADY_FRAMES else 0
        if self.image is not None and self.image.devicePixelRatio() != scale:
            self.image, self.in_image = None, 0
        if steady <= self.in_image or (self.image is None and _are_plain(self.layer.shapes[:steady])):
            return
        area = self.layer.box.pixels()
        if self.image is None:
            # On whole device pixels, or fractional scaling would blur it.
            width, height = round(area.width() * scale) + 2, round(area.height() * scale) + 2
            # numpy asks for large pages, which the system hands over several times as fast.
            self.image = pg.functions.ndarray_to_qimage(
                np.empty((height, width), np.uint32), QImage.Format.Format_RGB32
            )
            self.image.setDevicePixelRatio(scale)
            self.image.fill(paper)
        with QPainter(self.image) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.translate(-self.corner(scale))
            for shape in self.layer.shapes[self.in_image : steady]:
                shape.paint(Surface(painter, scale))
        self.in_image = steady

    def corner(self, scale: float) -> QPointF:
        area = self.layer.box.pixels()
        return QPointF(int(area.left() * scale) / scale, int(area.top() * scale) / scale)


def _are_plain(shapes: Sequence[Shape]) -> bool:
    return len(shapes) <= _MOST_PLAIN_SHAPES and all(
        isinstance(shape, Text | Math) or (isinstance(shape, Rects) and shape.is_one) for shape in shapes
    )


def _moved_parts(before: Shape, after: Shape) -> set[Shape] | None:
    """Of two like sets of bars or dots, just those that differ."""
    if not (isinstance(before, Rects | Dots) and isinstance(after, type(before)) and before[1:] == after[1:]):
        return None
    if not 64 < len(before.packed) == len(after.packed):
        return None
    rows = [unpacked(shape.packed, 4 if isinstance(shape, Rects) else 2) for shape in (before, after)]
    differ = np.zeros(len(rows[0]), bool)
    differ[np.flatnonzero(rows[0] != rows[1]) // rows[0].shape[1]] = True  # `any` is slow along short rows
    return {before._replace(packed=each[differ].tobytes()) for each in rows}


class Renderer:
    def __init__(self) -> None:
        self._layers: dict[str, _Painted] = {}
        self._paper = 0

    def show(self, layers: Sequence[Layer], paper: int) -> QRegion | None:
        """Take a new frame, and return the region to repaint: None for everything."""
        known, self._layers = self._layers, {}
        everything = paper != self._paper
        self._paper = paper
        damage = QRegion()
        for layer in layers:
            painted = known.pop(layer.id, None)
            if painted and not everything and painted.layer.box == layer.box:
                if changed := painted.change_to(layer):
                    damage += changed.intersection(layer.box).pixels()
            else:
                damage += layer.box.union(painted.layer.box if painted else layer.box).pixels()
                painted = _Painted(layer)
            self._layers[layer.id if layer.id not in self._layers else f"{layer.id} {len(self._layers)}"] = painted
        for gone in known.values():
            damage += gone.layer.box.pixels()
        return None if everything else damage

    def paint(self, painter: QPainter, region: QRegion, scale: float) -> None:
        surface = Surface(painter, scale)
        jobs: list[tuple[_Painted, QRect]] = []
        if scale % 1:
            # Qt's own clip is rounded to device pixels, and every one of those must be painted whole.
            for rect in list(region):  # type: ignore[call-overload]
                region = region.united(rect.adjusted(-1, -1, 1, 1))
        bare = QRegion(region)
        for painted in self._layers.values():
            part = region.intersected(painted.layer.box.pixels()).boundingRect()
            if part.isEmpty():
                continue
            if not any(painted.layer.box.overlaps(below.layer.box) for below, _ in jobs):
                painted.refresh_image(self._paper, scale)
            else:
                painted.image, painted.in_image = None, 0  # an opaque image would hide the layer below
            if painted.image is not None:
                bare -= part
            jobs.append((painted, part))
        for rect in bare:  # type: ignore[attr-defined]
            painter.fillRect(rect, QColor.fromRgba(self._paper))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for painted, part in jobs:
            painter.setClipRect(part)
            if painted.image is not None:
                painter.drawImage(painted.corner(scale), painted.image)
            box = Box(part.x(), part.y(), part.x() + part.width(), part.y() + part.height())
            for shape in painted.layer.shapes[painted.in_image :]:
                if painted.bounds_of(shape).overlaps(box):
                    shape.paint(surface)

    def release_images(self) -> None:
        for painted in self._layers.values():
            painted.image, painted.in_image, painted.unchanged = None, 0, []
