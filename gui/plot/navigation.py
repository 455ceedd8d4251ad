"""Panning and zooming. pyqtgraph's ViewBox interprets the mouse; the result becomes a patch."""

from collections.abc import Callable

import pyqtgraph as pg

from core.state.params import Patch
from core.state.view import View, Zoom
from gui.plot.axis import Scale
from gui.plot.box import Box
from gui.plot.plot import Plot

# pyqtgraph would otherwise drop mouse moves that come within 10 ms of each other.
pg.setConfigOption("mouseRateLimit", 0)


class Navigator:
    """Works in the pixels of the plot as it was when the gesture began, so log axes need nothing special."""

    def __init__(self, canvas: pg.GraphicsView, moved: Callable[[Plot, Box], None]) -> None:
        self._box = pg.ViewBox(enableMenu=False, invertY=True, defaultPadding=0)
        self._box.disableAutoRange()
        self._box.sigRangeChangedManually.connect(self._report)
        self._moved = moved
        self._plot: Plot | None = None
        canvas.addItem(self._box)

    def begin(self, plot: Plot) -> None:
        self._plot = plot
        self._box.setGeometry(plot.frame.rect())
        self._box.setMouseEnabled(True, plot.zoom_axes == "xy")
        self._box.setRange(plot.frame.rect(), padding=0)
        self._box.updateMatrix()

    def _report(self) -> None:
        (left, right), (top, bottom) = self._box.viewRange()
        if self._plot:
            self._moved(self._plot, Box(left, top, right, bottom))


def zoom_patch(view: View, plot: Plot, wanted: Box) -> Patch:
    """The patch that makes the pixels `wanted` fill the plot's frame."""
    y = _span(plot.y, wanted.bottom, wanted.top) if plot.zoom_axes == "xy" else None
    zoom = Zoom.from_table({"plot": plot.zoom_id, "x": _span(plot.x, wanted.left, wanted.right), "y": y})
    return view.zoomed(plot.zoom_id, zoom)


def _span(scale: Scale, first: float, second: float) -> list[float]:
    low, high = sorted(min(max(float(scale.value(pixel)), -1e299), 1e299) for pixel in (first, second))
    too_fine = high - low < max(abs(low) * 1e-10, 1e-200)
    return sorted((scale.low, scale.high)) if too_fine else [low, high]
