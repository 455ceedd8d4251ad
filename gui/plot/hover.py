"""What the pointer and the keyboard focus add on top of a picture."""

from collections.abc import Sequence

import numpy as np

from core.numbers import format_quantity
from gui.plot.box import Box
from gui.plot.fonts import Font
from gui.plot.plot import Plot, Series
from gui.plot.prose import Label, Run, Word, set_lines
from gui.plot.shapes import Dots, Rects, Shape
from gui.plot.sheet import Sheet
from gui.plot.targets import Hit
from gui.theme import Hue

_DECIMALS = 5
_MOST_LINES = 12


def highlight(sheet: Sheet, hit: Hit, focused: bool) -> list[Shape]:
    """A ring around a handle under the pointer, or around any item that has the keyboard."""
    theme, ink = sheet.theme, sheet.theme.solid(Hue.TEXT if focused else Hue.BORDER)
    if hit.target.handle:
        centre = np.array(hit.target.anchor(hit.item))
        return [Dots(centre.tobytes(), "circle", 0.5 * theme.em + 1.5 * theme.line, 0, ink, theme.line / 2)]
    return [Rects.one(hit.target.box(hit.item).grown(-1), 0, ink, theme.line / 2)] if focused else []


def tip(sheet: Sheet, x: float, y: float, lines: Sequence[Label]) -> list[Shape]:
    return _tip_box(sheet, x, y, [sheet.typist.runs(line, Font(sheet.theme.small)) for line in lines])


def _tip_box(sheet: Sheet, x: float, y: float, lines: Sequence[Word]) -> list[Shape]:
    if not lines:
        return []
    theme, (width, height) = sheet.theme, sheet.size
    pad = 0.45 * theme.small
    block = set_lines(tuple(*(line, ()) for line in lines[:_MOST_LINES])[:-1], width - 4 * pad)
    left = x + 1.6 * theme.em
    if left + block.width + 2 * pad > width:
        left = max(x - 1.6 * theme.em - block.width, 2 * pad)
    left, top = round(left), round(max(min(y + theme.em, height - block.height - 2 * pad), 2 * pad))
    box = Box(left, top, left + block.width, top + block.height).grown(pad)
    card = Rects.one(box, theme.solid(Hue.PAPER), theme.solid(Hue.BORDER), 1, pad)
    return [card, *block.shapes(left, top)]


def _reading(series: Series, at: float) -> tuple[float, float] | None:
    """The function's exact value at `at`, or the nearest point of the data."""
    if series.lookup:
        return series.lookup(at)
    if series.function:
        return at, float(series.function(np.array([at]))[0])
    x, y = (np.ravel(values) for values in np.broadcast_arrays(series.x, series.y))
    distances = np.where(np.isnan(x) | np.isnan(y), np.inf, np.abs(x - at))
    if not x.size or np.isinf(distances.min()):
        return None
    nearest = distances.argmin()
    return float(x[nearest]), float(y[nearest])


def values_under(sheet: Sheet, plot: Plot, x: float, y: float) -> list[Shape]:
    """A line through the pointer, with the value of every named curve there."""
    theme, font, typist = sheet.theme, Font(sheet.theme.small), sheet.typist
    at = plot.x.round_value(plot.x.inside(x))
    named = (series for series in plot.series if series.name and sheet.shows(*getattr(series.name, "shows", ())))
    found = [(series, point) for series in named if (point := _reading(series, at))]
    found = [(series, point) for series, point in found if point[1] == point[1]]
    if not found:
        return []
    at = min((point[0] for _, point in found), key=lambda value: abs(value - at))
    across, ink = round(plot.x.inside(plot.x.pixel(at))), theme.solid(Hue.TEXT)

    def amount(value: float, unit: str, before: str = "  ") -> Run:
        return Run(before + format_quantity(value, unit, _DECIMALS), font, ink)

    shapes: list[Shape] = [
        Rects.one(Box(across, plot.frame.top, across + 1, plot.frame.bottom), theme.solid(Hue.BORDER))
    ]
    lines = [(*typist.runs(plot.x.axis.label or "At", font, Hue.MUTED), amount(at, plot.x.axis.unit))]
    for series, (where, value) in found:
        centre = np.array([plot.x.pixel(where), plot.y.pixel(value)])
        if plot.frame.grown(1).contains(*centre):
            shapes.append(Dots(centre.tobytes(), "circle", 1.4 * theme.line, theme.solid(series.color), 0, 0))
        hue = series.color if isinstance(series.color, Hue) else series.color.hue
        line = (*typist.runs(series.name, font._replace(bold=True), hue), amount(value, plot.y.axis.unit))
        lines.append(line if where == at else (*line, amount(where, plot.x.axis.unit, " at ")))
    return shapes + _tip_box(sheet, x, y, lines)
