"""One plot: marks given in the data's own coordinates, turned into shapes in pixels.

Every mark has an id, and a masked mark is not drawn. Marks are painted in the order given, with
handles and labels on top. Draw what rarely changes first: an unchanged start is kept as an image.
NaN breaks a line, and infinite or huge values are safe.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import Array
from core.numbers import format_number
from gui.plot import labels, strokes
from gui.plot.box import Box
from gui.plot.fonts import Font
from gui.plot.frame import Frame
from gui.plot.placing import Placing
from gui.plot.prose import Label, Typist
from gui.plot.shapes import Dots, Envelope, Layer, Lines, Polygons, Rects, Shading, Shape
from gui.plot.targets import Actions, Target
from gui.theme import Color, Hue

type Dash = tuple[float, ...]
SOLID: Dash = ()
DASHED: Dash = (3.2, 1.9)
DOTTED: Dash = (1.0, 1.3)


class Series(NamedTuple):
    """A mark's data, for hovering and for copying. Only one with a `name` answers to hovering.

    `lookup` gives the point nearest to an x, for data too long to search on every move of the mouse.
    """

    id: str
    x: ArrayLike
    y: ArrayLike
    color: Color
    name: Label = ""
    function: Callable[[Array], Array] | None = None
    lookup: Callable[[float], tuple[float, float]] | None = None


class Plot:
    """`x` and `y` map values to pixels; `frame` is the box that the data fills."""

    def __init__(self, id: str, box: Box, frame: Frame, typist: Typist, furniture: Sequence[Shape] = ()) -> None:
        self.id, self.box, self.frame, self.typist, self.theme = id, box, frame.box, typist, typist.theme
        self.x, self.y = frame.scales()
        self._place = Placing(frame)
        self.furniture = furniture
        self.marks: list[Shape] = []
        self.on_top: list[Shape] = []
        self.series: list[Series] = []
        self.targets: list[Target] = []
        self.zoom_axes, self.zoom_id = "", id
        self.places: labels.Places = ()
        self._labels: list[labels.Wanted] = []
        self._curve_labels: list[labels.Wanted] = []
        self._taken: list[Box] = []
        self._hides = typist.readings.hides

    def xs(self, per_pixel: float = 1.0, through: ArrayLike = ()) -> Array:
        """Evenly spaced values across the visible range, and those of `through` (corners, say) within it."""
        values = self.x.value(np.linspace(self.x.start, self.x.end, int(self.x.length * per_pixel) + 2))
        values[0], values[-1] = self.x.low, self.x.high
        extra = np.asarray(through, dtype=np.float64)
        if extra.size:
            return np.sort(np.append(values, extra[(extra > self.x.low) & (extra < self.x.high)]))
        return values

    def _lines(self, rows: Array, connected: bool, color: Color, width: float, dash: Dash) -> Lines:
        stroke = max(width * self.theme.line, 1.0)
        lines = Lines(rows.tobytes(), connected, self.theme.solid(color), stroke, dash, self.frame.grown(1))
        self.marks.append(lines)
        return lines

    def curve(
        self, id: str, x: ArrayLike, y: ArrayLike, color: Color, *,
        width: float = 1, dash: Dash = SOLID, label: Label = "", label_at: float = 0.9, name: Label = "",
    ) -> None:  # fmt: skip
        """A line through points. `width` is in theme line widths.

        `label` stands beside it, about `label_at` of the way along. `name` makes it answer to hovering.
        """
        if self._hides(id):
            return
        lines = self._lines(self._place.points(x, y), True, color, width, dash)
        self.series.append(Series(id, x, y, color, name))
        if label and (spots := labels.spots_along(lines, label_at, self.theme.em)):
            block = self.typist.line(label, Font(self.theme.small, bold=True), color, self.frame.width)
            sides = ("ne", "nw", "se", "sw", "n", "s")
            self._curve_labels.append(labels.Wanted(block, spots, sides, 2.2 * self.theme.line, lines))

    def graph(
        self, id: str, function: Callable[[Array], Array], color: Color, *, through: ArrayLike = (),
        width: float = 1, dash: Dash = SOLID, label: Label = "", label_at: float = 0.9, name: Label = "",
    ) -> None:  # fmt: skip
        """A function, computed for the visible range, so that zooming never shows a polygon."""
        if not self._hides(id):
            x = self.xs(through=through)
            self.curve(id, x, function(x), color, width=width, dash=dash, label=label, label_at=label_at, name=name)
            self.series[-1] = self.series[-1]._replace(function=function)

    def segments(
        self, id: str, x1: ArrayLike, y1: ArrayLike, x2: ArrayLike, y2: ArrayLike, color: Color, *,
        width: float = 0.5, dash: Dash = SOLID,
    ) -> None:  # fmt: skip
        if not self._hides(id):
            self._lines(self._place.points(x1, y1, x2, y2), False, color, width, dash)

    def vline(self, id: str, x: ArrayLike, color: Color, *, width: float = 0.5, dash: Dash = DASHED) -> None:
        self.segments(id, x, self.y.low, x, self.y.high, color, width=width, dash=dash)

    def hline(self, id: str, y: ArrayLike, color: Color, *, width: float = 0.5, dash: Dash = DASHED) -> None:
        self.segments(id, self.x.low, y, self.x.high, y, color, width=width, dash=dash)

    def arrows(
        self, id: str, x1: ArrayLike, y1: ArrayLike, x2: ArrayLike, y2: ArrayLike, color: Color, *,
        width: float = 0.8,
    ) -> None:  # fmt: skip
        if self._hides(id):
            return
        ends = strokes.clipped(self._place.points(x1, y1, x2, y2), self.frame.grown(1)).view(np.complex128)
        ends = ends[np.abs(ends[:, 1] - ends[:, 0]) > 1.5]
        tail, tip = ends.T
        length = np.abs(tip - tail)
        head = (tip - tail) / length * np.minimum(length, 4.2 * width * self.theme.line)
        self._lines(np.column_stack((tail, tip - 0.8 * head)).view(np.float64), False, color, width, SOLID)
        corners = np.column_stack((tip, tip - head * (1 + 0.5j), tip - head * (1 - 0.5j)))
        self.marks.append(Polygons(corners.tobytes(), 3, self.theme.solid(color)))

    def dots(
        self, id: str, x: ArrayLike, y: ArrayLike, color: Color, *,
        size: float = 1, marker: str = "circle", hollow: bool = False, name: Label = "",
    ) -> None:  # fmt: skip
        """Markers: circle, square, diamond, up, down, left or right. Those off the scale are left out."""
        if self._hides(id):
            return
        points, frame = self._place.points(x, y), self.frame.grown(1)
        across, down = points.T
        inside = (across >= frame.left) & (across <= frame.right) & (down >= frame.top) & (down <= frame.bottom)
        self.marks.append(self._dots(points if inside.all() else points[inside], color, size, marker, hollow))
        self.series.append(Series(id, x, y, color, name))

    def _dots(self, points: Array, color: Color, size: float, marker: str, hollow: bool) -> Dots:
        theme = self.theme
        radius, paper = size * (0.2 * theme.em + 0.8 * theme.line), theme.solid(Hue.PAPER)
        if hollow:
            return Dots(points.tobytes(), marker, radius * 0.85, paper, theme.solid(color), radius / 2.6)
        return Dots(points.tobytes(), marker, radius, theme.wash(color), paper if size >= 0.8 else 0, radius / 5)

    def rects(
        self, id: str, x1: ArrayLike, y1: ArrayLike, x2: ArrayLike, y2: ArrayLike, fill: Color | None, *,
        edge: Color | None = None, width: float = 0.5, radius: float = 0,
    ) -> None:  # fmt: skip
        """Bars, bands and squares, between opposite corners. A faint fill is translucent."""
        if self._hides(id):
            return
        rows = self._place.solid_boxes(x1, y1, x2, y2)
        colors = self.theme.wash(fill) if fill else 0, self.theme.solid(edge) if edge else 0
        self.marks.append(Rects(rows.tobytes(), *colors, max(width * self.theme.line, 1) if edge else 0, radius))

    def bars(
        self, id: str, at: ArrayLike, values: ArrayLike, fill: Color | None, *,
        thickness: float = 0.7, base: float = 0, edge: Color | None = None, sideways: bool = False,
    ) -> None:  # fmt: skip
        """Bars from `base` to `values`, never thinner than a pixel."""
        if self._hides(id):
            return
        across = self.y if sideways else self.x
        half = max(thickness, abs(across.high - across.low) / across.length) / 2
        middle = np.asarray(at)
        first, second = middle - half, middle + half
        if sideways:
            self.rects(id, base, first, values, second, fill, edge=edge)
        else:
            self.rects(id, first, base, second, values, fill, edge=edge)
        self.series.append(Series(id, at, values, fill or edge or Hue.TEXT))

    def area(self, id: str, x: ArrayLike, low: ArrayLike, high: ArrayLike, fill: Color) -> None:
        """The region between two smooth curves."""
        if not self._hides(id):
            rows = self._place.confined(x, low, x, high)
            rows = rows[~np.isnan(rows.sum(axis=1))]
            if len(rows) > 1:
                outline = np.concatenate((rows[:, :2], rows[::-1, 2:]))
                self.marks.append(Polygons(outline.tobytes(), len(outline), self.theme.wash(fill)))

    def envelope(self, id: str, x: ArrayLike, low: ArrayLike, high: ArrayLike, fill: Color) -> None:
        """The region that a line too dense to draw would cover, from its extremes at each rising x."""
        if self._hides(id):
            return
        rows = self._place.points(x, high, x, low) + np.array([0, -0.5, 0, 0.5]) * max(self.theme.line / 2, 1)
        rows = rows[~np.isnan(rows.sum(axis=1)) & (np.abs(rows[:, 0] - self.frame.center[0]) <= self.x.length / 2 + 1)]
        if len(rows) > 1:
            edges = strokes.confined(rows, self.frame)[:, [0, 1, 3]]
            self.marks.append(Envelope(edges.tobytes(), self.theme.wash(fill)))
        self.series += [Series(f"{id}.low", x, low, fill), Series(f"{id}.high", x, high, fill)]

    def shading(
        self, id: str, levels: ArrayLike, x: tuple[float, float], y: tuple[float, float], colors: Sequence[Color]
    ) -> None:
        """An image of `levels` from 0 to 1, whose first row lies at y[0], running through `colors`."""
        box = Box(self.x.pixel(x[0]), self.y.pixel(y[1]), self.x.pixel(x[1]), self.y.pixel(y[0]))
        grid = np.asarray(levels)
        if not self._hides(id) and grid.size and box.overlaps(self.frame) and max(box.width, box.height) < 1e6:
            steps = (grid.clip(0, 1) * 255).astype(np.uint8)[::-1]
            ramp = tuple(map(self.theme.wash, colors))
            self.marks.append(Shading(steps.tobytes(), steps.shape[1], box, ramp, self.frame))

    def text(
        self, id: str, x: float, y: float, label: Label, color: Color = Hue.TEXT, *,
        align: tuple[float, float] = (0.5, 0.5), width: float = 1e9, font: Font | None = None,
    ) -> None:  # fmt: skip
        """Text that stays where it is put, cut short at `width` pixels. `align` (0, 0) is its top left."""
        across, down = self.x.pixel(x), self.y.pixel(y)
        if self._hides(id) or not self.box.contains(across, down):
            return
        runs = self.typist.runs(label, font or Font(self.theme.small), color)
        box, shapes = labels.fixed(runs, across, down, align, width, self.box)
        self._taken.append(box)
        self.on_top += shapes

    def label(
        self, id: str, x: float, y: float, label: Label, color: Color = Hue.TEXT, *,
        sides: tuple[str, ...] = tuple(labels.SIDES), bold: bool = True,
    ) -> None:  # fmt: skip
        """Text beside a point, on the first free one of `sides` (n, ne, e …). Earlier labels choose first."""
        if not self._hides(id) and (spot := self._spot(x, y)):
            block = self.typist.line(label, Font(self.theme.small, bold), color, self.frame.width)
            self._labels.append(labels.Wanted(block, (spot[:2],), sides, 0.85 * self.theme.em))

    def _spot(self, x: float, y: float) -> tuple[float, float, str] | None:
        """The nearest pixel in the frame and, if the point is off the scale, the way that it lies."""
        across, down = self.x.pixel(x), self.y.pixel(y)
        if across != across or down != down:
            return None
        inside = self.x.inside(across), self.y.inside(down)
        off_x, off_y = across - inside[0], down - inside[1]
        way = "up" if off_y < -1 else "down" if off_y > 1 else "left" if off_x < -1 else "right" if off_x > 1 else ""
        return *inside, way

    def point(
        self, id: str, x: float, y: float, color: Color, *,
        label: Label = "", size: float = 1.1, marker: str = "circle", hollow: bool = False,
    ) -> None:  # fmt: skip
        """One marked value. Off the scale it becomes an arrow at the edge, with its number."""
        if self._hides(id) or not (spot := self._spot(x, y)):
            return
        across, down, way = spot
        dot = self._dots(np.array([across, down], dtype=np.float64), color, size, way or marker, hollow)
        self.marks.append(dot)
        self._taken.append(Box.around(across, down, 0.6 * dot.radius))
        self.series.append(Series(id, x, y, color))
        if label or way:
            self.label(id, x, y, label or format_number(y if way in ("up", "down") else x), color)

    def handle(
        self, id: str, name: str, x: float, y: float, color: Color, actions: Actions, *, label: Label = ""
    ) -> None:
        """A point that looks grabbable. Off the scale it waits at the edge. `name` is for screen readers."""
        if self._hides(id) or not (spot := self._spot(x, y)):
            return
        theme, (across, down, way) = self.theme, spot
        centre, radius = np.array([[across, down]], dtype=np.float64), 0.3 * theme.em + 0.9 * theme.line
        self.on_top += [
            Dots(centre.tobytes(), "circle", 1.6 * radius, theme.wash(_hue_of(color).faint(0.2)), 0, 0),
            Dots(centre.tobytes(), way or "circle", radius, theme.solid(Hue.PAPER), theme.solid(color), radius / 2.4),
        ]
        self._taken.append(Box.around(across, down, radius))
        reach = np.array([Box.around(across, down, 2.2 * radius)])
        self._target(id, name, reach, centre, actions, True)
        if label or way:
            self.label(id, x, y, label or format_number(y if way in ("up", "down") else x), color)

    def grab_points(self, id: str, name: str, x: ArrayLike, y: ArrayLike, actions: Actions) -> None:
        """Make points that are already drawn respond. `At.item` says which."""
        if not self._hides(id):
            anchors = self._place.confined(x, y)
            spots, corner = anchors.view(np.complex128).ravel(), 0.8 * self.theme.em * (1 + 1j)
            reach = np.column_stack((spots - corner, spots + corner)).view(np.float64)
            self._target(id, name, reach, anchors, actions, True)

    def grab_rects(
        self, id: str, name: str, x1: ArrayLike, y1: ArrayLike, x2: ArrayLike, y2: ArrayLike, actions: Actions, *,
        anchors: tuple[ArrayLike, ArrayLike] | None = None, reach: float = 0,
    ) -> None:  # fmt: skip
        """Make regions respond, out to `reach` pixels. The arrow keys start from `anchors`, or the centres."""
        if self._hides(id):
            return
        boxes = self._place.boxes(x1, y1, x2, y2)
        spots = self._place.confined(*anchors) if anchors else (boxes[:, :2] + boxes[:, 2:]) / 2
        self._target(id, name, boxes + np.array((-reach, -reach, reach, reach)), spots, actions, False)

    def grab_background(self, id: str, name: str, actions: Actions) -> None:
        """Make the whole frame respond. Call it first: what is grabbed later lies on top."""
        self.grab_rects(id, name, self.x.low, self.y.low, self.x.high, self.y.high, actions)

    def _target(self, id: str, name: str, boxes: Array, anchors: Array, actions: Actions, handle: bool) -> None:
        if len(boxes):
            full_id = self.typist.readings.full_id(id)
            self.targets.append(Target(full_id, name, self.x, self.y, boxes, anchors, actions, handle))

    def layer(self, held: labels.Places = ()) -> Layer:
        """Labels keep the places that they `held` if they can."""
        texts: list[Shape] = []
        if wanted := (*self._labels, *self._curve_labels):
            backing = self.theme.wash(Hue.PAPER.faint(0.8))
            room = self.frame._replace(top=max(self.frame.top - 0.5 * self.theme.small, self.box.top))
            self.places = labels.placed(wanted, self.marks, self._taken, room, held)
            for label, place in zip(wanted, self.places, strict=True):
                texts += labels.drawn(label, place.box, backing) if place else ()
        return Layer(self.id, self.box, [*self.furniture, *self.marks, *texts, *self.on_top])


def _hue_of(color: Color) -> Hue:
    return color if isinstance(color, Hue) else color.hue
