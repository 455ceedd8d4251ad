"""What a picture is made of: immutable shapes in pixels that can be compared, cached and painted.

Coordinates are packed as bytes, so that two frames can be compared cheaply. Colours are ARGB.
"""

import math
import struct
from functools import cache, lru_cache
from typing import Any, NamedTuple, Protocol

import numpy as np
import pyqtgraph as pg
from numpy.typing import NDArray
from pyqtgraph.Qt.internals import PrimitiveArray
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPainterPath, QPen, QPixmap

from core.arrays import Array
from gui.plot import strokes, typeset
from gui.plot.box import Box
from gui.plot.fonts import ASCENT, DESCENT, Font, qt_font, text_width

NOWHERE = Box(0, 0, 0, 0)

_ROW = struct.Struct("4d")
_MOST_FINELY_PLACED_DOTS = 40
_PLACES_A_PIXEL = 4
_PIXELS_A_STRIP = 700_000
_MOST_STAMPED_DOTS = 4000
_CORNERS = {
    "square": ((-0.85, -0.85), (0.85, -0.85), (0.85, 0.85), (-0.85, 0.85)),
    "diamond": ((0, -1.2), (1.2, 0), (0, 1.2), (-1.2, 0)),
    "up": ((0, -1.2), (1.15, 0.85), (-1.15, 0.85)),
    "down": ((0, 1.2), (1.15, -0.85), (-1.15, -0.85)),
    "left": ((-1.2, 0), (0.85, 1.15), (0.85, -1.15)),
    "right": ((1.2, 0), (-0.85, 1.15), (-0.85, -1.15)),
}


type _Pixels = NDArray[np.signedinteger]


class Surface(NamedTuple):
    """Where shapes are painted. `exact` asks for true paths, as in an export, and no pixel shortcuts."""

    painter: QPainter
    scale: float = 1.0
    exact: bool = False
    outline_text: bool = False


class Shape(Protocol):
    def bounds(self) -> Box: ...

    def paint(self, surface: Surface) -> None: ...


def unpacked(packed: bytes, columns: int) -> Array:
    return np.frombuffer(packed).reshape(-1, columns)


@lru_cache(maxsize=1024)
def _color(argb: int) -> QColor:
    return QColor.fromRgba(argb)


@lru_cache(maxsize=256)
def _pen(argb: int, width: float) -> QPen:
    if not argb or not width:
        return QPen(Qt.PenStyle.NoPen)
    return QPen(_color(argb), width, Qt.PenStyle.SolidLine, Qt.PenCapStyle.FlatCap, Qt.PenJoinStyle.RoundJoin)


def _use(painter: QPainter, fill: int, edge: int, width: float) -> None:
    painter.setPen(_pen(edge, width))
    painter.setBrush(_color(fill) if fill else Qt.BrushStyle.NoBrush)


def _extent(coordinates: Array, margin: float) -> Box:
    if not coordinates.size:
        return NOWHERE
    flat = coordinates.ravel()
    if flat.size <= 64:  # numpy takes longer to start than Python to finish
        x, y = flat[::2].tolist(), flat[1::2].tolist()
        return Box(min(x), min(y), max(x), max(y)).grown(margin + 1)
    across, down = flat[::2], flat[1::2]
    return Box(float(across.min()), float(down.min()), float(across.max()), float(down.max())).grown(margin + 1)


_batches = cache(PrimitiveArray)


def _batch(kind: type, rows: Array) -> Any:
    """`rows` as a C array of Qt's own type, so that one call draws them all. It lasts until the next is made."""
    batch = _batches(kind, rows.shape[1])
    batch.resize(len(rows))
    batch.ndarray()[:] = rows
    return batch


def _paint_levels(painter: QPainter, box: Box, levels: NDArray[np.uint8], colors: list[int]) -> None:
    image = pg.functions.ndarray_to_qimage(np.ascontiguousarray(levels), QImage.Format.Format_Indexed8)
    image.setColorTable(colors)
    painter.drawImage(box.rect(), image.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied))


class Lines(NamedTuple):
    """One line through points or, unless `connected`, separate segments. `dash` is in line widths."""

    packed: bytes
    connected: bool
    color: int
    width: float
    dash: tuple[float, ...]
    clip: Box

    def segments(self) -> Array:
        return _segments(self.packed, self.connected, self.clip, tuple(self.width * part for part in self.dash))

    def bounds(self) -> Box:
        return _extent(self.segments(), self.width)

    def paint(self, surface: Surface) -> None:
        segments, painter = self.segments(), surface.painter
        if not len(segments):
            return
        if surface.exact:
            ends = segments.reshape(-1, 2)
            wanted = np.ones(len(ends), dtype=bool)
            wanted[2::2] = strokes.touching(segments) == 0
            onward = np.ones(len(ends), dtype=bool)
            onward[1:-1:2] = ~wanted[2::2]
            path = pg.arrayToQPath(*ends[wanted].T, connect=onward[wanted], finiteCheck=False)
            _use(painter, 0, self.color, self.width)
            painter.drawPath(path)
            return
        painter.setPen(_pen(self.color, self.width))
        if len(segments) == 1:
            painter.drawLine(QLineF(*segments[0].tolist()))
        else:
            batch = _batch(QLineF, strokes.overlapped(segments, self.width) if self.connected else segments)
            painter.drawLines(*batch.drawargs())


@lru_cache(maxsize=256)
def _segments(packed: bytes, connected: bool, clip: Box, dash: tuple[float, ...]) -> Array:
    whole = strokes.joined(strokes.thinned(unpacked(packed, 2))) if connected else unpacked(packed, 4)
    visible = strokes.clipped(whole, clip)
    return strokes.dashed(visible, *dash) if dash else visible


class Rects(NamedTuple):
    """Rows of left, top, right, bottom."""

    packed: bytes
    fill: int
    edge: int = 0
    width: float = 0
    radius: float = 0

    @classmethod
    def one(cls, box: Box, fill: int, edge: int = 0, width: float = 0, radius: float = 0) -> Rects:
        return cls(_ROW.pack(*box), fill, edge, width, radius)

    @property
    def is_one(self) -> bool:
        return len(self.packed) == _ROW.size

    def bounds(self) -> Box:
        return _extent(unpacked(self.packed, 4), self.width)

    def paint(self, surface: Surface) -> None:
        painter, scale = surface.painter, surface.scale
        if self.is_one and not (self.edge or self.radius or surface.exact):
            left, top, right, bottom = [round(edge * scale) / scale for edge in _ROW.unpack(self.packed)]
            painter.fillRect(QRectF(left, top, right - left, bottom - top), _color(self.fill))
            return
        rows = unpacked(self.packed, 4)
        if self.radius:
            _use(painter, self.fill, self.edge, self.width)
            for row in rows.tolist():
                painter.drawRoundedRect(Box(*row).rect(), self.radius, self.radius)
            return
        if not surface.exact:
            rows = np.rint(rows * scale) / scale  # whole pixels are crisper, and far quicker
        batch = _batch(QRectF, np.concatenate((rows[:, :2], rows[:, 2:] - rows[:, :2]), axis=1))
        _use(painter, self.fill, self.edge, self.width if surface.exact else round(self.width))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, surface.exact)
        if len(rows):
            painter.drawRects(*batch.drawargs())
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)


class Polygons(NamedTuple):
    """Filled polygons of `corners` points each."""

    packed: bytes
    corners: int
    fill: int

    def bounds(self) -> Box:
        return _extent(unpacked(self.packed, 2), 0)

    def paint(self, surface: Surface) -> None:
        _use(surface.painter, self.fill, 0, 0)
        for points in unpacked(self.packed, 2).reshape(-1, self.corners, 2):
            surface.painter.drawPolygon(pg.functions.arrayToQPolygonF(*strokes.thinned(points).T))


class Envelope(NamedTuple):
    """The band between two jagged edges: rows of x, top, bottom, by rising x."""

    packed: bytes
    fill: int

    def outline(self) -> Array:
        rows = unpacked(self.packed, 3)
        return np.concatenate((rows[:, :2], rows[::-1, ::2]))

    def bounds(self) -> Box:
        return _extent(self.outline(), 0)

    def paint(self, surface: Surface) -> None:
        if surface.exact:
            points = self.outline()
            Polygons(points.tobytes(), len(points), self.fill).paint(surface)
            return
        # A polygon with thousands of spikes takes Qt seconds; one column of pixels at a time takes none.
        x, top, bottom = unpacked(self.packed, 3).T * surface.scale
        columns = np.arange(math.floor(x[0]), math.floor(x[-1]) + 1)
        firsts = np.minimum(np.searchsorted(x, columns), len(x) - 1)
        filled = np.diff(firsts, append=len(x)) > 0
        top = np.where(filled, np.minimum.reduceat(top, firsts), np.interp(columns, x, top))
        bottom = np.where(filled, np.maximum.reduceat(bottom, firsts), np.interp(columns, x, bottom))
        top, bottom = np.rint(top).astype(np.int16), np.rint(bottom).astype(np.int16)
        # An image too large for the allocator to reuse takes several times as long, so it goes in strips.
        width = _PIXELS_A_STRIP // max(int(bottom.max() - top.min()), 1)
        for first in range(0, len(columns), width):
            self._paint_strip(surface, *(each[first : first + width] for each in (columns, top, bottom)))

    def _paint_strip(self, surface: Surface, columns: _Pixels, top: _Pixels, bottom: _Pixels) -> None:
        rows = np.arange(top.min(), bottom.max(), dtype=np.int16)[:, None]
        # Qt fills a column ten times as slowly as it copies the same pixels from an image.
        if 10 * (bottom - top).mean() <= len(rows):
            strips = np.column_stack((columns, top, columns + 1, bottom)) / surface.scale
            Rects(strips.tobytes(), self.fill).paint(surface)
            return
        box = Box(*(np.array([columns[0], top.min(), columns[-1] + 1, bottom.max()]) / surface.scale).tolist())
        _paint_levels(surface.painter, box, ((rows >= top) & (rows < bottom)).view(np.uint8), [0, self.fill])


class Dots(NamedTuple):
    """`marker` is circle, square, diamond, up, down, left or right."""

    packed: bytes
    marker: str
    radius: float
    fill: int
    edge: int
    width: float

    def bounds(self) -> Box:
        return _extent(unpacked(self.packed, 2), 1.2 * self.radius + self.width)

    def paint(self, surface: Surface) -> None:
        points, painter = unpacked(self.packed, 2), surface.painter
        if len(points) > _MOST_STAMPED_DOTS:
            self._paint_as_cloud(painter, points)
        elif surface.exact:
            self.paint_each(painter, points)
        elif len(points) <= _MOST_FINELY_PLACED_DOTS:
            self._stamp_each(painter, points, surface.scale)
        else:
            stamp = _dot_stamp(self._replace(packed=b""), surface.scale, 0, 0)
            rows = np.empty((len(points), 10))
            rows[:, :2] = np.rint(points * surface.scale) / surface.scale
            rows[:, 2:] = (0, 0, stamp.width(), stamp.height(), 1 / surface.scale, 1 / surface.scale, 0, 1)
            batch = _batch(QPainter.PixmapFragment, rows)
            draw: Any = painter.drawPixmapFragments
            draw(*batch.drawargs(), stamp)

    def paint_each(self, painter: QPainter, points: Array) -> None:
        _use(painter, self.fill, self.edge, self.width)
        radius = self.radius
        for x, y in points.tolist():
            if self.marker == "circle":
                painter.drawEllipse(QPointF(x, y), radius, radius)
            else:
                painter.drawPolygon([QPointF(x + radius * u, y + radius * v) for u, v in _CORNERS[self.marker]])

    def _stamp_each(self, painter: QPainter, points: Array, scale: float) -> None:
        """From a stamp for each fraction of a pixel, so that a dot stays centred on its curve."""
        style, places = Dots(b"", *self[1:]), scale * _PLACES_A_PIXEL
        for point in points.tolist():
            x, right = divmod(round(point[0] * places), _PLACES_A_PIXEL)
            y, down = divmod(round(point[1] * places), _PLACES_A_PIXEL)
            stamp = _dot_stamp(style, scale, right, down)
            half = stamp.width() // 2
            painter.drawPixmap(QPointF((x - half) / scale, (y - half) / scale), stamp)

    def _paint_as_cloud(self, painter: QPainter, points: Array) -> None:
        """Too many to tell apart: shade each cell of two pixels by how many fall in it."""
        cells = (points / 2).astype(np.intp)
        x, y = cells[:, 0] - cells[:, 0].min(), cells[:, 1] - cells[:, 1].min()
        width, height = int(x.max()) + 1, int(y.max()) + 1
        counts = np.minimum(np.bincount(y * width + x, minlength=width * height), 7).astype(np.uint8)
        rgb = (self.fill or self.edge) & 0xFFFFFF
        colors = [0, *(alpha << 24 | rgb for alpha in range(135, 256, 20))]
        left, top = 2 * int(cells[0, 0] - x[0]), 2 * int(cells[0, 1] - y[0])
        box = Box(left, top, left + 2 * width, top + 2 * height)
        _paint_levels(painter, box, counts.reshape(height, width), colors)


def _blank(width: float, height: float) -> QPixmap:
    pixmap = QPixmap(math.ceil(width), math.ceil(height))
    pixmap.fill(Qt.GlobalColor.transparent)
    return pixmap


@lru_cache(maxsize=512)
def _dot_stamp(dots: Dots, scale: float, right: int, down: int) -> QPixmap:
    half = math.ceil((1.2 * dots.radius + dots.width) * scale) + 1
    stamp = _blank(2 * half, 2 * half)
    with QPainter(stamp) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(scale, scale)
        dots.paint_each(painter, (half + np.array([[right, down]]) / _PLACES_A_PIXEL) / scale)
    stamp.setDevicePixelRatio(scale)
    return stamp


class Shading(NamedTuple):
    """An image of levels 0 to 255, top row first, that runs through `colors`."""

    levels: bytes
    columns: int
    box: Box
    colors: tuple[int, ...]
    clip: Box

    def bounds(self) -> Box:
        return self.box.intersection(self.clip).grown(1)

    def paint(self, surface: Surface) -> None:
        painter = surface.painter
        painter.save()
        painter.setClipRect(self.clip.rect(), Qt.ClipOperation.IntersectClip)
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        levels = np.frombuffer(self.levels, dtype=np.uint8).reshape(-1, self.columns)
        _paint_levels(painter, self.box, levels, ramp(self.colors))
        painter.restore()


@lru_cache(maxsize=32)
def ramp(colors: tuple[int, ...]) -> list[int]:
    stops = pg.ColorMap(None, [_color(color) for color in colors])
    return [color.rgba() for color in stops.getLookupTable(nPts=256, mode=pg.ColorMap.QCOLOR)]


class Text(NamedTuple):
    """Plain text that starts at x, on the baseline y."""

    x: float
    y: float
    text: str
    font: Font
    color: int

    def bounds(self) -> Box:
        size = self.font.size
        right = self.x + text_width(self.text, self.font)
        return Box(self.x, self.y - ASCENT * size, right, self.y + DESCENT * size).grown(1 + size / 8)

    def paint(self, surface: Surface) -> None:
        painter = surface.painter
        painter.setFont(qt_font(self.font))
        painter.setPen(_color(self.color))
        if surface.outline_text:
            # The reader may lack the font: show its outlines, under unseen text that can be searched.
            path = QPainterPath()
            path.setFillRule(Qt.FillRule.WindingFill)
            path.addText(self.x, self.y, qt_font(self.font), self.text)
            painter.fillPath(path, _color(self.color))
            painter.setPen(_color(self.color & 0xFFFFFF))
        painter.drawText(QPointF(self.x, self.y), self.text)


class Math(NamedTuple):
    """Typeset LaTeX that starts at x, on the baseline y."""

    x: float
    y: float
    latex: str
    size: int
    color: int

    def outline(self) -> typeset.Outline:
        outline = typeset.outline(self.latex)
        assert outline, "prose shows what cannot be typeset as text"
        return outline

    def bounds(self) -> Box:
        _, width, ascent, descent, _ = self.outline()
        unit = self.size / typeset.SIZE
        box = Box(self.x, self.y - ascent * unit, self.x + width * unit, self.y + descent * unit)
        return box.grown(2 + self.size / 5)

    def paint(self, surface: Surface) -> None:
        painter, scale = surface.painter, surface.scale
        if surface.exact:
            painter.save()
            painter.translate(self.x, self.y)
            painter.scale(self.size / typeset.SIZE, self.size / typeset.SIZE)
            painter.fillPath(self.outline().path, _color(self.color))
            painter.restore()
        else:
            stamp, left, top = _math_stamp(self._replace(x=0, y=0), scale)
            corner = QPointF((round(self.x * scale) + left) / scale, (round(self.y * scale) + top) / scale)
            painter.drawPixmap(corner, stamp)


@lru_cache(maxsize=256)
def _math_stamp(shape: Math, scale: float) -> tuple[QPixmap, int, int]:
    box = shape.bounds()
    left, top = math.floor(box.left * scale), math.floor(box.top * scale)
    stamp = _blank(box.width * scale + 1, box.height * scale + 1)
    with QPainter(stamp) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(-left, -top)
        painter.scale(scale, scale)
        shape.paint(Surface(painter, exact=True))
    stamp.setDevicePixelRatio(scale)
    return stamp, left, top


class Layer(NamedTuple):
    """Shapes in painting order, and the box that they stay inside."""

    id: str
    box: Box
    shapes: list[Shape]
