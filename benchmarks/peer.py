"""The same frames in matplotlib, in a real window of the same size.

matplotlib is given every advantage. Positions, ticks and layout come ready made, outside the timing. Artists are
reused, and it has no Axes to keep up. Blitting restores and repaints only the plots in which something moves.
"""

import time
import warnings
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from functools import cache

import numpy as np
from matplotlib.artist import Artist
from matplotlib.backends.backend_qtagg import FigureCanvasQTAgg
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.image import BboxImage
from matplotlib.lines import Line2D
from matplotlib.patches import PathPatch
from matplotlib.path import Path
from matplotlib.text import Text as TextArtist
from matplotlib.transforms import Affine2D, Bbox
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from core.resources import RESOURCES
from gui.plot import Box, Sheet, typeset
from gui.plot.fonts import Font
from gui.plot.shapes import Dots, Envelope, Lines, Math, Polygons, Rects, Shading, Shape, Text, unpacked

_MARKERS = {"circle": "o", "square": "s", "diamond": "D", "up": "^", "down": "v", "left": "<", "right": ">"}
_MAKERS: dict[str, Callable[[], Artist]] = {
    "line": lambda: Line2D([], []),
    "dots": lambda: Line2D([], [], linestyle="none"),
    "patch": lambda: PathPatch(Path(np.zeros((1, 2)))),
    "text": lambda: TextArtist(parse_math=False),
    "image": lambda: BboxImage(Bbox.unit(), interpolation="bilinear"),
}

type Setting = tuple[str, dict[str, object]]
"""A kind of artist, and the properties that make it show a shape."""


def _rgba(argb: int) -> tuple[float, ...]:
    alpha, *rgb = (part / 255 for part in argb.to_bytes(4))
    return *rgb, alpha


@cache
def _font(font: Font) -> FontProperties:
    if font.serif:
        return FontProperties("STIXGeneral", size=font.size)
    face = "Inter-SemiBold.otf" if font.bold else "Inter-Regular.otf"
    return FontProperties(fname=RESOURCES / "fonts" / face, size=font.size)


def _patch(polygons: np.ndarray, fill: int, edge: int = 0, width: float = 0) -> Setting:
    path = Path.make_compound_path_from_polys(polygons)
    return "patch", {"path": path, "facecolor": _rgba(fill), "edgecolor": _rgba(edge), "linewidth": width}


def _formula(shape: Math) -> Setting:
    """As outlines, since mathtext lacks some of the commands."""
    rings = [np.array([point.toTuple() for point in ring]) for ring in shape.outline().path.toSubpathPolygons()]
    placed = (Path(ring * shape.size / typeset.SIZE + shape[:2]) for ring in rings)
    return "patch", {"path": Path.make_compound_path(*placed), "facecolor": _rgba(shape.color), "linewidth": 0}


class Peer:
    def __init__(self) -> None:
        warnings.filterwarnings("ignore", "Glyph")
        self.figure = Figure(dpi=72)  # so that a point is a pixel
        self.canvas = FigureCanvasQTAgg(self.figure)
        self._to_device = Affine2D()
        self._artists: dict[tuple[bool, str], list[Artist]] = defaultdict(list)
        self._last: dict[Artist, dict[str, object]] = {}

    def _bbox(self, box: Box) -> Bbox:
        return Bbox(self._to_device.transform([(box.left, box.bottom), (box.right, box.top)]))

    def _setting(self, shape: Shape) -> Setting:
        match shape:
            case Lines(packed, connected, color, width, dash, clip):
                rows = unpacked(packed, 2 if connected else 4)
                points = rows if connected else np.column_stack((rows, np.full((len(rows), 2), np.nan))).reshape(-1, 2)
                style = {"color": _rgba(color), "linewidth": width, "linestyle": (0, dash) if dash else "-"}
                return "line", {"data": points.T, "clip_box": self._bbox(clip), **style}
            case Dots(packed, marker, radius, fill, edge, width):
                look = {"marker": _MARKERS[marker], "markersize": 2 * radius, "markeredgewidth": width}
                colors = {"markerfacecolor": _rgba(fill), "markeredgecolor": _rgba(edge)}
                return "dots", {"data": unpacked(packed, 2).T, **look, **colors}
            case Rects(packed, fill, edge, width, _):
                return _patch(unpacked(packed, 4)[:, [0, 1, 2, 1, 2, 3, 0, 3]].reshape(-1, 4, 2), fill, edge, width)
            case Polygons(packed, corners, fill):
                return _patch(unpacked(packed, 2).reshape(-1, corners, 2), fill)
            case Envelope():
                return _patch(shape.outline()[None], shape.fill)
            case Text(x, y, text, font, color):
                return "text", {"position": (x, y), "text": text, "fontproperties": _font(font), "color": _rgba(color)}
            case Shading(levels, columns, box, colors, clip):
                grid = np.frombuffer(levels, np.uint8).reshape(-1, columns)
                ramp = LinearSegmentedColormap.from_list("", [_rgba(color) for color in colors])
                return "image", {"data": grid, "cmap": ramp, "bbox": self._bbox(box), "clip_box": self._bbox(clip)}
        assert isinstance(shape, Math)
        return _formula(shape)

    def _show(self, settings: Sequence[Setting], moving: bool) -> list[Artist]:
        """Sets only the properties that differ from the artist's last."""
        used, shown = Counter[str](), []
        for kind, properties in settings:
            pool = self._artists[moving, kind]
            if used[kind] == len(pool):
                pool.append(self.figure.add_artist(_MAKERS[kind]()))
                pool[-1].set(transform=self._to_device, zorder=int(moving))
            artist = pool[used[kind]]
            used[kind] += 1
            last, self._last[artist] = self._last.get(artist, {}), properties
            for name, value in properties.items():
                if name == "bbox":
                    artist.bbox = value
                elif isinstance(value, np.ndarray) or last.get(name) != value:
                    getattr(artist, f"set_{name}")(value)
            shown.append(artist)
        for (group, kind), pool in self._artists.items():
            for place, artist in enumerate(pool if group == moving else ()):
                if artist.get_visible() != (place < used[kind]):
                    artist.set_visible(place < used[kind])
        return shown

    def _prepare(self, sheets: Sequence[Sheet]) -> tuple[list[list[Setting]], list[Bbox]]:
        """Draws what never changes. Returns the rest of each frame, and the boxes that it lies in."""
        canvas, (width, height) = self.canvas, sheets[0].size
        canvas.setGeometry(0, 0, width, height)
        canvas.show()
        canvas.raise_()
        QTest.qWait(30)
        scale = canvas.devicePixelRatioF()
        self._to_device.clear().scale(scale, -scale).translate(0, height * scale)
        frames = [[(shape, layer.box) for layer in sheet.layers for shape in layer.shapes] for sheet in sheets]
        still = set.intersection(*map(set, frames))
        self._show([self._setting(shape) for shape, box in frames[0] if (shape, box) in still], moving=False)
        self._show([], moving=True)
        canvas.draw()
        moving = [[entry for entry in frame if entry not in still] for frame in frames]
        boxes = {box for frame in moving for _, box in frame}
        return [[self._setting(shape) for shape, _ in frame] for frame in moving], list(map(self._bbox, boxes))

    def milliseconds(self, sheets: Sequence[Sheet], redraws: int = 3) -> tuple[list[float], list[float]]:
        """The time of the first few frames redrawn, and of every other one blitted."""
        canvas, (frames, boxes) = self.canvas, self._prepare(sheets)
        backgrounds, whole = [canvas.copy_from_bbox(box) for box in boxes], Bbox.union(boxes or [Bbox.unit()])

        def blit(settings: Sequence[Setting]) -> None:
            for background in backgrounds:
                canvas.restore_region(background)
            for artist in self._show(settings, moving=True):
                self.figure.draw_artist(artist)
            canvas.blit(whole)

        def redraw(settings: Sequence[Setting]) -> None:
            self._show(settings, moving=True)
            canvas.draw()

        def timed(paint: Callable[[Sequence[Setting]], None], some: Sequence[Sequence[Setting]]) -> list[float]:
            times = []
            for settings in some:
                began = time.perf_counter()
                paint(settings)
                QApplication.processEvents()
                times.append(1000 * (time.perf_counter() - began))
            return times

        blitted, redrawn = timed(blit, frames[::2]), timed(redraw, frames[:redraws])
        canvas.hide()
        return redrawn, blitted
