"""The page that a figure draws on: a sentence, formulas, plots and tables."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from core.numbers import format_quantity
from core.readings import MASK, Readings
from gui.plot import frame as frames
from gui.plot.axis import Axis
from gui.plot.box import Box
from gui.plot.fonts import Font
from gui.plot.frame import Frame
from gui.plot.labels import Places
from gui.plot.plot import Plot
from gui.plot.prose import Block, Label, Run, Typist, Word, set_lines
from gui.plot.shapes import Layer, Rects
from gui.plot.targets import Target
from gui.theme import Color, Hue, Theme


@dataclass
class Layout:
    """Where things ended up. Handed to a later sheet, it keeps them there: `firm` holds every axis."""

    bands: dict[str, float] = field(default_factory=dict)
    frames: dict[str, Frame] = field(default_factory=dict)
    labels: dict[str, Places] = field(default_factory=dict)
    firm: bool = False


class Sheet:
    """Write the sentence and the formulas first; then divide what is left of `box` among the plots.

    Boxes must not overlap. Ids are relative to the panel, as in Readings.
    """

    def __init__(
        self,
        size: tuple[int, int],
        readings: Readings,
        theme: Theme,
        hues: Mapping[str, Hue],
        held: Layout | None = None,
    ) -> None:
        self.size, self.readings, self.theme, self.em = size, readings, theme, theme.em
        self.display = readings.scene.display
        self.typist = Typist(readings, theme, hues)
        self.box = Box(0, 0, *size).grown(-round(min(0.6 * theme.em, min(size) / 4)))
        self.layout = Layout()
        self.plots: list[Plot] = []
        self.formulas: list[list[Word]] = []
        self.description = ""
        self.layers: list[Layer] = []
        self._held = held or Layout()

    def shows(self, *ids: str) -> bool:
        """False if any is masked. Leave masked things out of axis ranges, and out of choices of words."""
        return not self.readings.hides(*ids)

    def number(self, id: str, value: float, unit: str = "", decimals: int = 3) -> str:
        """`value` as text, unless `id` is masked."""
        return format_quantity(float(value), unit, decimals) if self.shows(id) else MASK

    def sentence(self, *parts: Label) -> None:
        """What the picture shows now, along the top. Its id is `sentence`."""
        if self.shows("sentence"):
            words = self.typist.words(parts, Font(self.em))
            self.description += "".join(run.text for word in words for run in word)
            self.band("sentence", words)

    def formula(self, *terms: Label, id: str = "formula") -> None:
        """A row of terms under the sentence. Each stays whole; the row wraps between them."""
        if not self.shows("formula", id):
            return
        font = Font(round(1.2 * self.em if self.theme.small < self.em else 1.05 * self.em), serif=True)
        space = Run(" ", font, 0)
        words = [(*self.typist.runs(term, font), space) for term in terms]
        self.formulas.append(words)
        self.band(f"formula {len(self.formulas)}", tuple(words), align=0.5)

    def note(self, id: str, *parts: Label) -> None:
        """Small print along the bottom."""
        if self.shows(id):
            self.band(id, self.typist.words(parts, Font(self.theme.small), Hue.MUTED), at_bottom=True)

    def band(self, id: str, words: tuple[Word, ...], align: float = 0.0, at_bottom: bool = False) -> None:
        """Take a strip of `box` for text, with some slack so that changing numbers rarely move the plots."""
        width, gap = self.box.width, round(0.35 * self.em)
        height = self._held.bands.get(id) or min(set_lines(words, 0.94 * width).height, 0.35 * self.size[1])
        self.layout.bands[id] = height
        block = _fitted_block(words, width, height + gap)
        strip, self.box = (self.box.cut_bottom if at_bottom else self.box.cut_top)(height + gap)
        top = strip.top + max(height - block.height, 0) * align + (gap if at_bottom else 0)
        top = max(min(top, strip.bottom - block.height), strip.top)
        self.area(id, strip).on_top += block.shapes(strip.left + align * (width - block.width), top, align)

    def plot(
        self,
        id: str,
        box: Box,
        x: Axis,
        y: Axis,
        *,
        zoom: Literal["", "x", "xy"] = "",
        zoom_id: str = "",
        margin: float | None = None,
        square: bool = False,
    ) -> Plot:
        """Axes in `box`. Draw for `plot.x` and `plot.y`, which a drag or a zoom may keep from those asked for.

        `zoom` lets the user pan and zoom, together with the plots that share `zoom_id`. `margin` fixes
        the pixels left of the frame, to align stacked plots. `square` widens one axis to equal scales.
        """
        id, zoom_id = self.readings.full_id(id), self.readings.full_id(zoom_id or id)
        held = self._held.frames.get(id)
        if held and (held.x.label, held.y.label) != (x.label, y.label):
            held = None
        if held:
            x, y = self._kept(x, held.x), self._kept(y, held.y)
        if zoom and (zoomed := self.readings.scene.view.zoom_of(zoom_id)):
            x = _within_limits(x, *zoomed.x)
            y = _within_limits(y, *zoomed.y) if zoom == "xy" and zoomed.y is not None else y
        x, y = x.drawable(), y.drawable()
        inner = frames.inner_box(box, x, y, self.theme, margin)
        if held and (self._held.firm or box.encloses(held.box)):
            inner = held.box
        if square:
            x, y = _squared(x, y, inner)
        frame = self.layout.frames[id] = Frame(inner, x, y)
        names = frames.axis_name(x, self.typist, box.width, False), frames.axis_name(y, self.typist, box.width, True)
        plot = Plot(id, box, frame, self.typist, frames.furniture(box, frame, *names, self.theme))
        plot.zoom_axes, plot.zoom_id = zoom, zoom_id
        self.plots.append(plot)
        return plot

    def _kept(self, axis: Axis, held: Axis) -> Axis:
        keeps = (axis.holds or self._held.firm) and axis.log == held.log
        return axis._replace(low=held.low, high=held.high) if keeps else axis

    def area(self, id: str, box: Box) -> Plot:
        """A plot with no axes whose coordinates are the sheet's own pixels, for tables and diagrams."""
        box = Box(box.left, box.top, max(box.right, box.left + 1), max(box.bottom, box.top + 1))
        frame = Frame(box, Axis(box.left, box.right), Axis(box.bottom, box.top))
        self.plots.append(Plot(self.readings.full_id(id), box, frame, self.typist))
        return self.plots[-1]

    def paragraph(self, id: str, box: Box, *parts: Label, color: Color = Hue.TEXT, align: float = 0.0) -> None:
        """Wrapped text in `box`. With `align` 0.5 it is centred both ways."""
        if self.shows(id):
            block = _fitted_block(self.typist.words(parts, Font(self.em), color), box.width, box.height)
            left, top = box.left + align * (box.width - block.width), box.top + align * (box.height - block.height)
            self.area(id, box).on_top += block.shapes(left, max(top, box.top), align)

    @property
    def row_height(self) -> int:
        return round(1.55 * self.theme.small)

    def table(self, id: str, box: Box, rows: Sequence[Sequence[Label]]) -> Plot:
        """Right-aligned columns under a header, each row `row_height` high. Rows that do not fit are left out."""
        area, size, step = self.area(id, box), self.theme.small, self.row_height
        if not self.shows(id):
            return area
        column = min(box.width / len(rows[0]), 10 * size)
        left = box.center[0] - column * len(rows[0]) / 2
        rule = Box(left, box.top + step - 1, left + column * len(rows[0]), box.top + step)
        area.marks.append(Rects.one(rule, self.theme.solid(Hue.BORDER)))
        for number, row in enumerate(rows[: int(box.height // step)]):
            for place, cell in enumerate(row, 1):
                x, y = left + place * column, box.top + (number + 0.5) * step
                area.text(id, x, y, cell, align=(1, 0.5), width=column - size / 2, font=Font(size, not number))
        return area

    def finish(self) -> None:
        """Place the labels, and gather the shapes into `layers`."""
        self.layers = [plot.layer(self._held.labels.get(plot.id, ())) for plot in self.plots]
        self.layout.labels = {plot.id: plot.places for plot in self.plots}

    @property
    def targets(self) -> list[Target]:
        return [*plot.targets for plot in self.plots]

    def plot_at(self, x: float, y: float) -> Plot | None:
        return next((plot for plot in reversed(self.plots) if plot.box.contains(x, y)), None)


def _fitted_block(words: tuple[Word, ...], width: float, height: float) -> Block:
    """Set in lines, and smaller if that is the only way to fit."""
    block = set_lines(words, width)
    for factor in (0.92, 0.84, 0.75, 0.65, 0.55):
        if block.height <= height + 1:
            break
        smaller = (
            tuple(run._replace(font=run.font._replace(size=round(run.font.size * factor))) for run in word)
            for word in words
        )
        block = set_lines(tuple(smaller), width)
    return block


def _within_limits(axis: Axis, low: float, high: float) -> Axis:
    least, most = axis.limits
    if high - low >= most - least:
        low, high = least, most
    shift = max(least - low, 0) + min(most - high, 0)
    low, high = float(low + shift), float(high + shift)
    if axis.log and low <= 0:
        return axis
    return axis._replace(low=low, high=high) if axis.low < axis.high else axis._replace(low=high, high=low)


def _squared(x: Axis, y: Axis, box: Box) -> tuple[Axis, Axis]:
    per_pixel = max((x.high - x.low) / box.width, (y.high - y.low) / box.height)

    def widened(axis: Axis, length: float) -> Axis:
        spare = (per_pixel * length - (axis.high - axis.low)) / 2
        return axis._replace(low=axis.low - spare, high=axis.high + spare) if spare > per_pixel / 4 else axis

    return widened(x, box.width), widened(y, box.height)
